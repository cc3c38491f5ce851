// Makes a new map for a design, from the specs of its old one.
#include "recompile.h"

#include "model.h"

// The further constraints look up tiles by name, and need to know no more of them.
static bool name_tiles(weft_draft *draft, const weft_design *base) {
    for (size_t tile = 0; tile < base->tiles.count; tile++)
        if (weft_draft_add_tile(draft, &(weft_tile_def){.name = base->tiles.items[tile].name},
                                (weft_look){0}) == WEFT_NONE)
            return false;
    draft->named_by_color = base->named_by_color;
    return true;
}

static bool keep_holes(weft_draft *draft, const weft_topology *old) {
    size_t count = weft_topology_cell_count(old);
    weft_cell first = 0;
    while (first < count && !weft_topology_is_hole(old, first))
        first++;
    if (first == count)
        return true;
    uint32_t *cells = WEFT_NEW(draft->scratch, uint32_t, count);
    for (weft_cell cell = 0; cells && cell < count; cell++)
        cells[cell] = !weft_topology_is_hole(old, cell);
    return cells && weft_draft_set_mask(draft, draft->scratch, cells, weft_topology_size(old));
}

static bool make_topology(weft_draft *draft, const weft_topology *old) {
    weft_point size = weft_topology_size(old);
    draft->grid = weft_topology_grid(old);
    draft->stagger_even = weft_topology_stagger_even(old);
    draft->wrap = weft_topology_wrap(old);
    draft->width = (uint32_t)size.x;
    draft->height = (uint32_t)size.y;
    draft->depth = (uint32_t)size.z;
    return keep_holes(draft, old) && weft_draft_make_topology(draft);
}

// Shares all but the pool, the topology, the map and the list of inputs, which may grow.
static bool share_tiles(weft_draft *draft, const weft_design *base) {
    weft_design own = *draft->design, *design = draft->design;
    *design = *base;
    design->borrows = true;
    design->pool = own.pool;
    design->topology = own.topology;
    design->inputs = own.inputs;
    design->map = weft_map_new(design->rules, design->topology, &draft->error);
    for (weft_names input = base->inputs.items; *input; input++)
        if (!weft_draft_add_input(draft, *input))
            return false;
    return design->map != NULL;
}

static bool add_old_constraints(weft_draft *draft, const weft_map *old) {
    for (size_t k = 0; k < weft_map_spec_count(old); k++) {
        weft_spec spec = weft_map_spec(old, k);
        weft_map_add(draft->design->map, &spec);
        if (!weft_draft_map_ok(draft))
            return weft_error_prefix(&draft->error, "%s", spec.label);
    }
    return true;
}

static bool add_new_constraints(weft_draft *draft, const weft_changes *changes) {
    if (!changes->constraints.bytes)
        return true;
    weft_json json;
    weft_reader reader = {&json, draft, changes->origin ? changes->origin : "", changes->sources};
    const char *name = changes->name ? changes->name : "constraints";
    draft->sources = changes->sources;
    if (!weft_json_open(&json, changes->constraints, weft_pool_allocator(draft->pool))) {
        weft_json_close(&json, &draft->error);
        return weft_error_prefix(&draft->error, "%s", name);
    }
    json.name = name;
    weft_read_constraints(&reader, json.root);
    return weft_json_close(&json, &draft->error);
}

weft_design *weft_design_recompile(const weft_design *base, const weft_changes *changes,
                                   weft_error *error) {
    weft_draft draft;
    weft_overrides overrides = {.size = changes->size, .wrap = changes->wrap};
    bool compiled = weft_draft_open(&draft, &overrides, weft_pool_allocator(base->pool)) &&
                    name_tiles(&draft, base) && make_topology(&draft, base->topology) &&
                    share_tiles(&draft, base) && add_old_constraints(&draft, base->map) &&
                    add_new_constraints(&draft, changes);
    return weft_draft_close(&draft, compiled, error);
}
