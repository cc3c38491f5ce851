// The regions that a way's decided cells form so far. Each lane of a cell is a node of its own.
#include <string.h>

#include <weft/bits.h>

#include "module.h"

typedef struct survey {
    const wasm_design *design;
    const uint32_t *poses;
    uint32_t side_count;
    uint32_t *open;    // by pose: a bit for each side that can be walked through
    bool *walkable;    // by pose
    uint32_t *parents; // by node: a forest in which each root is its region's first node
} survey;

// In a socket of three words the outer two are corners, which nobody walks through.
static bool leads_via(weft_names socket, const char *via) {
    if (socket && socket[0] && socket[1] && socket[2] && !socket[3])
        return strcmp(socket[1], via) == 0;
    for (; socket && *socket; socket++)
        if (strcmp(*socket, via) == 0)
            return true;
    return false;
}

// `values` may be NULL, for any.
static void find_open_sides(const survey *found, const uint64_t *values, const char *via) {
    const weft_rules *rules = found->design->rules;
    for (uint32_t value = 0; value < weft_rules_value_count(rules); value++) {
        if (values && !weft_bits_has(values, value))
            continue;
        uint32_t pose = weft_rules_value_pose(rules, value);
        for (uint32_t side = 0; side < found->side_count; side++)
            if (!*via || leads_via(weft_rules_socket(rules, pose, side), via))
                found->open[pose] |= 1U << side;
        found->walkable[pose] = values || found->open[pose];
    }
}

static uint32_t root_of(uint32_t *parents, uint32_t node) {
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

// The node that has this side of a cell, or WEFT_NONE if the side is shut.
static uint32_t node_at(const survey *found, weft_cell cell, uint32_t side) {
    uint32_t pose = cell == WEFT_NONE ? WEFT_NONE : found->poses[cell];
    if (pose == WEFT_NONE || !((found->open[pose] >> side) & 1))
        return WEFT_NONE;
    return cell * WEFT_MAX_LANES + weft_rules_lane(found->design->rules, pose, side);
}

static void join_neighbors(const survey *found, weft_cell cell) {
    const weft_topology *topology = found->design->topology;
    for (uint32_t side = 0; side < found->side_count; side++) {
        uint32_t here = node_at(found, cell, side);
        uint32_t there = node_at(found, weft_topology_neighbor(topology, cell, side),
                                 weft_topology_opposite(topology, side));
        if (here == WEFT_NONE || there == WEFT_NONE)
            continue;
        here = root_of(found->parents, here);
        there = root_of(found->parents, there);
        found->parents[WEFT_MAX(here, there)] = WEFT_MIN(here, there);
    }
}

// A cell with several lanes goes with that of its first open side.
static uint32_t region_of(const survey *found, weft_cell cell) {
    uint32_t pose = found->poses[cell];
    if (pose == WEFT_NONE || !found->walkable[pose])
        return WEFT_NONE;
    if (!found->open[pose])
        return cell * WEFT_MAX_LANES;
    return root_of(found->parents,
                   node_at(found, cell, (uint32_t)__builtin_ctz(found->open[pose])));
}

static bool find_regions(wasm_solver *solver, const char *tiles, const char *via, uint32_t *regions,
                         weft_pool *scratch) {
    const wasm_design *design = solver->owner;
    survey found = {
        .design = design,
        .poses = wasm_cells(solver),
        .side_count = weft_topology_side_count(design->topology),
        .open = WEFT_NEW(scratch, uint32_t, design->pose_count),
        .walkable = WEFT_NEW(scratch, bool, design->pose_count),
        .parents = WEFT_NEW(scratch, uint32_t, design->cell_count * WEFT_MAX_LANES),
    };
    weft_names names = wasm_split_names(scratch, tiles);
    uint64_t *values =
        WEFT_NEW(scratch, uint64_t, weft_bits_words(weft_rules_value_count(design->rules)));
    if (!weft_pool_ok(scratch, wasm_error()) ||
        (*tiles && !weft_rules_select(design->rules, names, values, wasm_error())))
        return false;
    find_open_sides(&found, *tiles ? values : NULL, via);
    for (uint32_t node = 0; node < design->cell_count * WEFT_MAX_LANES; node++)
        found.parents[node] = node;
    for (weft_cell cell = 0; cell < design->cell_count; cell++)
        join_neighbors(&found, cell);
    for (weft_cell cell = 0; cell < design->cell_count; cell++)
        regions[cell] = region_of(&found, cell);
    return true;
}

bool wasm_regions(wasm_solver *solver, const char *tiles, const char *via, uint32_t *regions) {
    weft_pool *scratch = weft_pool_new(NULL);
    bool found =
        scratch ? find_regions(solver, tiles, via, regions, scratch) : wasm_out_of_memory();
    weft_pool_free(scratch);
    return found;
}
