// Connected without end. The base is connected when it is unrolled, and each block keeps it so.
//
// What is walkable in a window falls into pieces, which are joined outside it. All but the largest
// are fixed, and the rest of the window must form one piece without their help. Then cells of the
// rim that were joined inside the window still are, and everything new is joined to them, whatever
// the other blocks do. The old values show that there is a solution.
#include <weft/constraints.h>
#include <weft/graph.h>

#include "world_data.h"

// A graph for the core while it is drawn. Beyond the grid's sides it has spare ones, which are open
// whenever their lane is walkable, for links that stand for nothing on the map.
typedef struct drawing {
    weft_map *map;
    const world_network *network;
    const area *cells;
    uint32_t side_count, site_count;
    uint32_t *site_of; // by cell; WEFT_NONE if it is left out
    uint32_t *shut;    // by cell: a bit for each side that is not to be linked
    weft_var *vars;    // by site
    weft_graph_link *links;
} drawing;

static uint32_t lanes_of(const drawing *graph) {
    return 1U << graph->network->walked->lane_bits;
}

static bool open_drawing(drawing *graph, weft_map *map, const world_network *network,
                         const area *cells, uint32_t spare_sides) {
    size_t count = cells->topology->cell_count;
    uint32_t side_count = cells->links.side_count + spare_sides;
    *graph = (drawing){
        .map = map,
        .network = network,
        .cells = cells,
        .side_count = side_count,
        .site_of = WEFT_NEW(map->pool, uint32_t, count),
        .shut = WEFT_NEW(map->pool, uint32_t, count),
        .vars = WEFT_NEW(map->pool, weft_var, count),
        .links = WEFT_NEW(map->pool, weft_graph_link, count * side_count),
    };
    return graph->site_of && graph->shut && graph->vars && graph->links;
}

static void add_site(drawing *graph, weft_cell cell, weft_var var) {
    graph->site_of[cell] = graph->site_count;
    graph->vars[graph->site_count++] = var;
}

static weft_graph_link *links_at(const drawing *graph, weft_cell cell) {
    return graph->links + (size_t)graph->site_of[cell] * graph->side_count;
}

static void link_neighbors(const drawing *graph, weft_cell cell) {
    const links *grid = &graph->cells->links;
    weft_graph_link *own = links_at(graph, cell);
    for (uint32_t side = 0; side < graph->side_count; side++) {
        weft_cell other = side < grid->side_count ? link_at(grid, cell, side) : WEFT_NONE;
        own[side].back = WEFT_NONE;
        if (other == WEFT_NONE || graph->site_of[other] == WEFT_NONE)
            continue;
        uint32_t back = links_of(grid, cell)->backs[side];
        if (!(graph->shut[cell] >> side & 1) && !(graph->shut[other] >> back & 1))
            own[side] = (weft_graph_link){graph->site_of[other] - graph->site_of[cell], back};
    }
}

static void link_to_itself(const drawing *graph, weft_cell cell, uint32_t side, uint32_t other) {
    links_at(graph, cell)[side] = (weft_graph_link){0, other};
    links_at(graph, cell)[other] = (weft_graph_link){0, side};
}

static void post_drawing(const drawing *graph) {
    const way *walked = graph->network->walked;
    uint32_t lanes = lanes_of(graph), real = graph->cells->links.side_count;
    const uint64_t *present[WEFT_MAX_LANES], *open[WEFT_MAX_LANES * WEFT_GRAPH_MAX_SIDES];
    for (uint32_t lane = 0; lane < lanes; lane++) {
        present[lane] = walked->walkable[lane].yes;
        for (uint32_t side = 0; side < graph->side_count; side++)
            open[lane * graph->side_count + side] = side < real ? walked->open[lane][side].yes
                                                    : (side - real) % lanes == lane ? present[lane]
                                                                                    : NULL;
    }
    weft_graph_def def = {
        .vars = graph->vars,
        .count = graph->site_count,
        .links = graph->links,
        .side_count = graph->side_count,
        .lane_count = lanes,
        .words = graph->map->words,
        .present = present,
        .open = walked->by_sides ? open : NULL,
    };
    weft_post_connected(graph->map->model, &def,
                        &(weft_connected_options){.no_dead_ends = graph->network->no_dead_ends});
}

// In a window

// A cell's lanes, a bit for each, that are in the largest piece and that are in others.
typedef struct lane_sets {
    uint32_t main, fixed;
} lane_sets;

static lane_sets sort_lanes(const drawing *graph, const pieces *found, weft_cell cell) {
    lane_sets sets = {0};
    for (uint32_t lane = 0; lane < lanes_of(graph); lane++) {
        uint32_t piece = found->piece_of[node_at(graph->network->walked, cell, lane)];
        if (piece != WEFT_NONE)
            *(piece == found->largest ? &sets.main : &sets.fixed) |= 1U << lane;
    }
    return sets;
}

static uint32_t sides_of_lanes(const drawing *graph, cell_value value, uint32_t lanes) {
    uint32_t sides = 0;
    for (uint32_t side = 0; side < graph->cells->links.side_count; side++) {
        uint32_t lane = weft_open_lane(graph->network->walked, value, side);
        sides |= lane == WEFT_NONE ? 0 : (lanes >> lane & 1) << side;
    }
    return sides;
}

// Where a fixed piece crosses the largest on a bridge, the cell cannot be left out. Its fixed lanes
// hang from a main one instead, and lead nowhere.
static void hang_fixed_lanes(const drawing *graph, weft_cell cell, cell_value value,
                             lane_sets sets) {
    uint32_t from = (uint32_t)__builtin_ctz(sets.main);
    WEFT_EACH_BIT (lane, &(uint64_t){sets.fixed}, 1) {
        uint32_t side = (uint32_t)__builtin_ctz(sides_of_lanes(graph, value, 1U << lane));
        link_to_itself(graph, cell, graph->cells->links.side_count + from, side);
        from = lane;
    }
}

// A cell at the window's border has ways out that the graph does not show. A loop stands for them.
static void excuse_border(const drawing *graph, weft_cell cell) {
    const weft_topology *window = graph->cells->topology;
    weft_point at = weft_topology_point(window, cell);
    uint32_t spare = graph->cells->links.side_count;
    if (WEFT_MIN(at.x, at.y) == 0 || WEFT_MAX(at.x, at.y) == window->size.x - 1)
        link_to_itself(graph, cell, spare, spare + 1);
}

static void link_window(const drawing *graph, const pieces *found, const cell_value *values) {
    for (weft_cell cell = 0; cell < graph->cells->topology->cell_count; cell++) {
        if (graph->site_of[cell] == WEFT_NONE)
            continue;
        link_neighbors(graph, cell);
        if (graph->shut[cell])
            hang_fixed_lanes(graph, cell, values[cell], sort_lanes(graph, found, cell));
        if (graph->network->no_dead_ends)
            excuse_border(graph, cell);
    }
}

static uint32_t spare_sides_for(const world_network *network) {
    uint32_t lane_bits = network->walked->lane_bits;
    return lane_bits > 0 ? 1U << lane_bits : network->no_dead_ends ? 2 : 0;
}

// With nothing walkable in the window, there is nothing for a new way to join.
static void keep_empty(const weft_world *world, weft_map *map, const way *walked) {
    region all = {0};
    if (weft_region_box(map, (weft_point){0}, world->window.topology->size, &all))
        weft_post_allowed(map, all, walked->any_lane.no, "connected");
}

void weft_network_keep(const weft_world *world, const world_network *network,
                       const cell_value *values, weft_map *map, hold *holds) {
    pieces found;
    drawing graph;
    if (!weft_find_pieces(&found, map->pool, network->walked, &world->window, values) ||
        !open_drawing(&graph, map, network, &world->window, spare_sides_for(network)))
        return;
    if (found.largest == WEFT_NONE) {
        keep_empty(world, map, network->walked);
        return;
    }
    for (weft_cell cell = 0; cell < world->window.topology->cell_count; cell++) {
        lane_sets sets = sort_lanes(&graph, &found, cell);
        hold needed = sets.fixed ? HOLD_ALWAYS : sets.main ? HOLD_ON_RETRY : HOLD_NEVER;
        holds[cell] = WEFT_MAX(holds[cell], needed);
        graph.site_of[cell] = WEFT_NONE;
        if (sets.main || !sets.fixed)
            add_site(&graph, cell, world->var_of[cell]);
        if (sets.main && sets.fixed)
            graph.shut[cell] = sides_of_lanes(&graph, values[cell], sets.fixed);
    }
    link_window(&graph, &found, values);
    post_drawing(&graph);
}

// In the base

static bool has_walkable(const int64_t *values, size_t count, void *walkable) {
    for (size_t k = 0; k < count; k++)
        if (weft_bits_has(walkable, (size_t)values[k]))
            return true;
    return false;
}

// Asks for two by two copies to be connected, which rules out islands and endless stripes.
static void connect_copies(weft_map *map, const world_network *network, const area *copies) {
    drawing graph;
    if (!open_drawing(&graph, map, network, copies, 0))
        return;
    for (weft_cell cell = 0; cell < copies->topology->cell_count; cell++)
        add_site(&graph, cell,
                 weft_topology_cell(map->topology, weft_topology_point(copies->topology, cell)));
    for (weft_cell cell = 0; cell < copies->topology->cell_count; cell++)
        link_neighbors(&graph, cell);
    post_drawing(&graph);
    for (weft_var var = 0; var < map->cell_count; var++)
        graph.vars[var] = var;
    weft_post_predicate(map->model, graph.vars, map->cell_count, has_walkable,
                        (void *)network->walked->any_lane.yes);
}

void weft_network_seek(const weft_world *world, const world_network *network, weft_map *map) {
    weft_point size = map->topology->size;
    area copies = {0};
    weft_error error = {0};
    if (weft_area_open(&copies, world, 2 * size.x, 2 * size.y, map->topology->wrap, &error))
        connect_copies(map, network, &copies);
    else
        weft_pool_fail(map->pool, error.status, "%s", error.message);
    weft_topology_free(copies.topology);
}

// Whether, among three by three copies, the largest piece has all of the middle one and reaches the
// same place in those east and south of it. Then every copy is in one piece, and joined to its
// neighbours.
static bool joins_copies(const pieces *found, const way *walked, const area *copies,
                         weft_point size) {
    bool any = false;
    for (way_node node = 0; node < copies->topology->cell_count << walked->lane_bits; node++) {
        weft_point at = weft_topology_point(copies->topology, cell_of_node(walked, node));
        int32_t column = at.x / size.x, row = at.y / size.y;
        if (column != 1 || row != 1 || found->piece_of[node] == WEFT_NONE)
            continue;
        if (found->piece_of[node] != found->largest)
            return false;
        way_node east = node + node_at(walked, (weft_cell)size.x, 0);
        way_node south = node + node_at(walked, (weft_cell)(size.y * 3 * size.x), 0);
        any |= found->piece_of[east] == found->largest && found->piece_of[south] == found->largest;
    }
    return any;
}

bool weft_network_is_endless(const weft_world *world, const world_network *network,
                             const slab *tiling, weft_pool *pool) {
    slab unrolled = {.size = {3 * tiling->size.x, 3 * tiling->size.y, tiling->size.z}};
    area copies = {0};
    pieces found = {0};
    weft_error error = {0};
    bool endless = false;
    unrolled.values = WEFT_NEW(pool, cell_value, cells_in(unrolled.size));
    if (!weft_area_open(&copies, world, unrolled.size.x, unrolled.size.y, 0, &error)) {
        weft_pool_fail(pool, error.status, "%s", error.message);
    } else if (unrolled.values) {
        weft_unroll(tiling, &unrolled);
        endless = weft_find_pieces(&found, pool, network->walked, &copies, unrolled.values) &&
                  joins_copies(&found, network->walked, &copies, tiling->size);
    }
    weft_topology_free(copies.topology);
    weft_release(pool, unrolled.values);
    weft_release(pool, found.piece_of);
    return endless;
}
