// Run: the straight lines of cells that hold some tiles. The limit on their length is kept here.
#include "run.h"

// The cells on one side of a cell that must hold the tiles.
typedef struct stretch {
    uint32_t length; // at most the limit, which a line that comes round to its start also gets
    weft_cell end;   // the cell after them, if there is one
} stretch;

static const char too_long[] = "the run of these tiles is too long";

static bool holds(const run_rule *rule, const uint64_t *domains, weft_cell cell) {
    return !is_hole(rule->topology, cell) &&
           weft_bits_within(domains + cell * rule->words, rule->values.yes, rule->words);
}

static stretch stretch_from(const run_rule *rule, const uint64_t *domains, weft_cell start,
                            uint32_t side) {
    stretch found = {0, link_at(&rule->links, start, side)};
    for (; found.length < rule->max && found.end != WEFT_NONE; found.length++) {
        if (found.end == start)
            return (stretch){rule->max, WEFT_NONE};
        if (!holds(rule, domains, found.end))
            break;
        found.end = link_at(&rule->links, found.end, side);
    }
    return found;
}

// Keeps the tiles out of a cell where they would make too long a run. `ends` gets the cells at
// which that run would stop.
static bool limit(const weft_call *call, const uint64_t *domains, weft_cell cell, axis along,
                  weft_cell ends[2]) {
    const run_rule *rule = call->data;
    ends[0] = ends[1] = WEFT_NONE;
    if (cell == WEFT_NONE || is_hole(rule->topology, cell) ||
        !weft_bits_meet(domains + cell * rule->words, rule->values.yes, rule->words))
        return true;
    stretch ahead = stretch_from(rule, domains, cell, along.ahead);
    stretch behind = stretch_from(rule, domains, cell, along.behind);
    weft_spend(call->store, (ahead.length + behind.length) / 8);
    if (ahead.length + behind.length >= rule->max)
        return narrow_cell(call, cell, rule->values.no, WEFT_NONE) ||
               conflict_at(call, cell, too_long);
    ends[0] = ahead.end;
    ends[1] = behind.end;
    return true;
}

static bool revise(const weft_call *call, const uint64_t *domains, weft_cell cell, axis along) {
    weft_cell ends[2], beyond[2];
    if (!limit(call, domains, cell, along, ends))
        return false;
    return !holds(call->data, domains, cell) || (limit(call, domains, ends[0], along, beyond) &&
                                                 limit(call, domains, ends[1], along, beyond));
}

static bool propagate(const weft_call *call) {
    const run_rule *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    size_t count = call->from_scratch ? rule->cell_count : call->changed_count;
    for (size_t k = 0; k < count; k++)
        for (const axis *along = rule->axes; along < rule->axes + rule->axis_count; along++)
            if (!revise(call, domains, call->from_scratch ? (weft_cell)k : call->changed[k],
                        *along))
                return false;
    return true;
}

// There is no state, and revising the cells that were reset is enough.
static void retract(const weft_call *call) {
    (void)call;
}

static bool check(const weft_call *call) {
    const run_rule *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    for (weft_cell cell = 0; cell < rule->cell_count; cell++)
        for (const axis *along = rule->axes; along < rule->axes + rule->axis_count; along++)
            if (holds(rule, domains, cell) &&
                stretch_from(rule, domains, cell, along->ahead).length == rule->max)
                return conflict_at(call, cell, too_long);
    return true;
}

static const weft_propagator propagator = {
    .name = "run",
    .check = check,
    .propagate = propagate,
    .retract = retract,
    .wants_changes = true,
    .exact = true,
    .idempotent = true,
};

// The straight lines of each grid: a side that leads along each, and the axis that names it.
static const struct {
    uint32_t count, sides[AXES], axes[AXES];
} lines[] = {
    [WEFT_GRID_SQUARE] = {2, {WEFT_EAST, WEFT_SOUTH}, {WEFT_AXIS_X, WEFT_AXIS_Y}},
    [WEFT_GRID_HEX_POINTY] = {3, {0, 1, 2}, {0, WEFT_AXIS_X, 0}},
    [WEFT_GRID_HEX_FLAT] = {3, {0, 1, 2}, {WEFT_AXIS_Y, 0, 0}},
    [WEFT_GRID_CUBE] = {3,
                        {WEFT_EAST, WEFT_SOUTH, WEFT_UP},
                        {WEFT_AXIS_X, WEFT_AXIS_Y, WEFT_AXIS_Z}},
    [WEFT_GRID_GRAPH] = {0},
};

static void choose_axes(weft_map *map, uint32_t axes, run_rule *rule) {
    weft_grid grid = map->topology->grid;
    uint32_t missing = axes;
    for (uint32_t k = 0; k < lines[grid].count; k++) {
        uint32_t side = lines[grid].sides[k];
        if (!axes || axes & lines[grid].axes[k])
            rule->axes[rule->axis_count++] =
                (axis){side, opposite_side(grid, side),
                       map->is_excerpt && lines[grid].axes[k] != WEFT_AXIS_Z};
        missing &= ~lines[grid].axes[k];
    }
    if (grid == WEFT_GRID_GRAPH)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a graph has no straight runs");
    if (missing)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "the map has no such axis%s",
                       weft_grid_is_hex(grid) ? "; name none, to cover all three lines of hexagons"
                                              : "");
}

static weft_constraint post(weft_map *map, const void *given) {
    const weft_run_def *def = given;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_run_def, def))
        return WEFT_NONE;
    const uint64_t *values = weft_map_values(map, def->tiles);
    run_rule rule = {.topology = map->topology,
                     .cell_count = map->cell_count,
                     .min = def->min,
                     .max = WEFT_MIN(def->max, map->cell_count),
                     .words = map->words};
    if (!values || !weft_links_of_all(&rule.links, map->pool, map->topology))
        return WEFT_NONE;
    rule.values = weft_split_values(map, values);
    choose_axes(map, def->axes, &rule);
    if (!run_has_max(def))
        return weft_map_post(map, &weft_run_min_propagator, &rule, sizeof rule,
                             WEFT_WAKE_ON_CHANGE);
    if (def->min > def->max)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "min is more than max");
    weft_constraint posted =
        weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
    if (def->min > 1)
        weft_map_post_part(map, &weft_run_min_propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
    return posted;
}

static weft_reach reach(const void *given) {
    const weft_run_def *def = given;
    return (weft_reach){.cells = def->axes == WEFT_AXIS_Z ? 0 : WEFT_MAX(def->min, def->max)};
}

static const weft_field fields[] = {
    {.key = "tiles",
     .type = WEFT_FIELD_TILES,
     .offset = offsetof(weft_run_def, tiles),
     .presence = WEFT_REQUIRED},
    {.key = "max",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_run_def, max),
     .presence = WEFT_ALTERNATIVE,
     .companion = offsetof(weft_run_def, has_max)},
    {.key = "min",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_run_def, min),
     .presence = WEFT_ALTERNATIVE,
     .companion = offsetof(weft_run_def, has_min)},
    {.key = "axes",
     .type = WEFT_FIELD_CHOICE,
     .offset = offsetof(weft_run_def, axes),
     .words = WEFT_NAMES("x", "y", "xy", "z", "xz", "yz", "xyz")},
    {0},
};

const weft_kind weft_run_kind = {
    .name = "run",
    .fields = fields,
    .size = sizeof(weft_run_def),
    .post = post,
    .reach = reach,
};

weft_constraint weft_map_run(weft_map *map, const weft_run_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_run_kind, .def = def});
}
