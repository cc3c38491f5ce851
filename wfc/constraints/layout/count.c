// Count: the number of cells in a place that hold some tiles is within bounds.
#include <weft/layout.h>

#include "../../map/large_tiles.h"
#include "count.h"

enum {
    ALWAYS_FEW = 4,
    FEW_IN = 32, // a number is few if it is at most one cell in this many
};

static const char too_many_hold[] = "too many cells hold these tiles";

static void *create(const weft_call *call) {
    const count_rule *rule = call->data;
    count_state *state = WEFT_NEW(weft_store_pool(call->store), count_state, 1);
    if (!state || !weft_census_init(&state->cells, &rule->cells, call->store))
        return NULL;
    // Whoever varies the weights over a map does not want it even.
    state->levels = state->cells.plots && !rule->map->varies_weights;
    return state;
}

static void rebuild(const weft_call *call) {
    const count_rule *rule = call->data;
    count_state *state = call->state;
    weft_census_take(&state->cells);
    state->pacing = state->binds = false;
    state->futile = 0;
    state->begun.count = 0;
    for (uint32_t position = 0; rule->covering && position < rule->cells.count; position++)
        weft_count_note_begun(call, position);
}

static void catch_up(const weft_call *call) {
    const count_rule *rule = call->data;
    weft_census_update(&((count_state *)call->state)->cells, call);
    for (size_t k = 0; rule->covering && k < call->changed_count; k++)
        weft_count_note_begun(call, call->changed[k]);
}

// There are too many cells of a standing. Either the latest of them is to blame, or it had no
// choice and a patch must make room somewhere else.
static weft_var blame(const weft_call *call, standing kind) {
    const census *cells = census_of(call);
    if (cells->sizes[kind] == 0)
        return WEFT_NONE;
    if (weft_random_below(weft_store_random(call->store), 2))
        for (size_t k = call->changed_count; k-- > 0;)
            if (weft_bits_has(cells->positions[kind], call->changed[k]))
                return census_var(cells->rule, call->changed[k]);
    return weft_census_draw(cells, call->store, kind);
}

static bool settle_open_cells(const weft_call *call, const uint64_t *values) {
    const census *cells = census_of(call);
    weft_spend(call->store, (uint64_t)cells->sizes[OPEN]);
    WEFT_EACH_BIT (position, cells->positions[OPEN], weft_bits_words(cells->rule->count))
        if (!weft_narrow(call->store, census_var(cells->rule, position), values, WEFT_NONE))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const count_rule *rule = call->data;
    catch_up(call);
    int64_t least = census_of(call)->sizes[COUNTED], most = least + census_of(call)->sizes[OPEN];
    if (call->relaxed)
        return true;
    if (rule->min > rule->max)
        return weft_conflict_because(call->store, WEFT_NONE,
                                     "no number of these cells is within the bounds");
    if (least > rule->max)
        return weft_conflict_because(call->store, blame(call, COUNTED), too_many_hold);
    if (most < rule->min)
        return weft_conflict_because(call->store, blame(call, RULED_OUT),
                                     "too few cells can hold these tiles");
    // Narrowing the whole map would outlive its cause when a patch takes that away. While there
    // are patches, `bias` does the job instead.
    if (least == most || weft_may_guess(call->store))
        return true;
    if (least == rule->max)
        return settle_open_cells(call, rule->cells.values.no);
    return most > rule->min || settle_open_cells(call, rule->cells.values.yes);
}

static bool check(const weft_call *call) {
    const count_rule *rule = call->data;
    int64_t counted = 0;
    weft_var spare = WEFT_NONE;
    for (uint32_t position = 0; position < rule->cells.count; position++) {
        weft_var var = census_var(&rule->cells, position);
        if (standing_at(census_of(call), position) != COUNTED)
            spare = var;
        else if (++counted > rule->max)
            return weft_conflict_because(call->store, var, too_many_hold);
    }
    return counted >= rule->min ||
           weft_conflict_because(call->store, spare, "too few cells hold these tiles");
}

static int64_t violation(const weft_call *call) {
    const count_rule *rule = call->data;
    int64_t counted = census_of(call)->sizes[COUNTED];
    return WEFT_UNIT_VIOLATION * WEFT_MAX(WEFT_MAX(rule->min - counted, counted - rule->max), 0);
}

static weft_bound loosen(const weft_call *call) {
    const count_rule *rule = call->data;
    int64_t counted = 0;
    for (uint32_t position = 0; position < rule->cells.count; position++)
        counted += standing_at(census_of(call), position) == COUNTED;
    if (rule->min > rule->max)
        return (weft_bound){0};
    return (weft_bound){counted < rule->min ? "min" : "max", counted};
}

static weft_var aim(const weft_call *call) {
    const count_rule *rule = call->data;
    const census *cells = census_of(call);
    standing excess = cells->sizes[COUNTED] < rule->min ? RULED_OUT : COUNTED;
    return cells->sizes[excess] > 0 ? weft_census_draw(cells, call->store, excess) : WEFT_NONE;
}

// It steers last, so that a constraint that cares where a tile goes can place it first.
static const weft_propagator propagator = {
    .name = "count",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .undo = catch_up,
    .retract = catch_up,
    .steer = weft_count_steer,
    .bias = weft_count_bias,
    .violation = violation,
    .aim = aim,
    .loosen = loosen,
    .priority = WEFT_PRIORITY_LAST,
    .wants_changes = true,
    .exact = true,
};

// The least count whose share is at least, or with `beyond` more than, this one. Division decides,
// since 0.07 * 100 is more than 7 and yet 7 / 100 is 0.07.
static int64_t count_at_share(double share, size_t cell_count, bool beyond) {
    double cells = (double)WEFT_MAX(cell_count, 1);
    int64_t count = WEFT_MAX((int64_t)(share * cells) - 1, 0);
    while ((double)count / cells < share || (beyond && (double)count / cells == share))
        count++;
    return count;
}

static bool has_weight(const weft_map *map, const uint64_t *values) {
    WEFT_EACH_BIT (value, values, map->words)
        if (map->rules->weights[value] > 0)
            return true;
    return false;
}

static void set_bounds(count_rule *rule, const weft_count_def *def) {
    size_t cells = rule->cells.count;
    rule->min = WEFT_MAX(count_at_share(def->min_share, cells, false), def->min);
    rule->max = (int64_t)cells;
    if (def->has_max_share || def->max_share > 0)
        rule->max = count_at_share(def->max_share, cells, true) - 1;
    if (def->has_max || def->max > 0)
        rule->max = WEFT_MIN(rule->max, def->max);
}

static weft_constraint post_rule(weft_map *map, const count_rule *rule) {
    weft_constraint_def def = {.propagator = &propagator,
                               .data = weft_copy(map->pool, rule, 1, sizeof *rule),
                               .vars = rule->cells.vars,
                               .first = rule->cells.first,
                               .count = rule->cells.count};
    weft_constraint posted = weft_post(map->model, &def);
    weft_model_confine(map->model, posted);
    return posted;
}

// A share is one of the cells, but a number is one of tiles, however large.
static const uint64_t *values_to_count(weft_map *map, const weft_count_def *def,
                                       const uint64_t *values) {
    const uint64_t *counted = weft_counted_values(map, def->tiles, values);
    bool by_share = def->min_share > 0 || def->max_share > 0 || def->has_max_share;
    if (by_share && counted != values && (def->min > 0 || def->max > 0 || def->has_max))
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                       "a large tile counts as one in a number, but by its cells in a share; give "
                       "each its own constraint");
    return by_share ? values : counted;
}

static weft_constraint post(weft_map *map, const void *given) {
    const weft_count_def *def = given;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_count_def, def))
        return WEFT_NONE;
    if (!(def->min_share >= 0 && def->min_share <= 1 && def->max_share >= 0 && def->max_share <= 1))
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a share must be from 0 to 1");
    const uint64_t *values = weft_map_values(map, def->tiles);
    const uint64_t *counted = values_to_count(map, def, values);
    region place = {0};
    if (!weft_region_of(map, &def->place, &place))
        return WEFT_NONE;
    count_rule rule = {.map = map, .cells = weft_census_rule(map, place, counted)};
    rule.covering = counted == values ? NULL : values;
    rule.toward = weft_affinity_of(map, values);
    set_bounds(&rule, def);
    int64_t few = WEFT_MAX((int64_t)rule.cells.count / FEW_IN, ALWAYS_FEW);
    rule.sown = rule.min <= few || !has_weight(map, values);
    rule.rationed = rule.max <= few;
    count_note whole = {values, (uint32_t)rule.min,
                        def->place.kind == WEFT_EVERYWHERE ? (uint32_t)rule.max : UINT32_MAX};
    (void)WEFT_PUSH(map->pool, map->counts, whole);
    return post_rule(map, &rule);
}

static const weft_field fields[] = {
    {.type = WEFT_FIELD_PLACE, .offset = offsetof(weft_count_def, place)},
    {.key = "tiles",
     .type = WEFT_FIELD_TILES,
     .offset = offsetof(weft_count_def, tiles),
     .presence = WEFT_REQUIRED},
    {.key = "min",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_count_def, min),
     .presence = WEFT_ALTERNATIVE},
    {.key = "max",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_count_def, max),
     .presence = WEFT_ALTERNATIVE,
     .companion = offsetof(weft_count_def, has_max)},
    {.key = "min_share",
     .type = WEFT_FIELD_SHARE,
     .offset = offsetof(weft_count_def, min_share),
     .presence = WEFT_ALTERNATIVE},
    {.key = "max_share",
     .type = WEFT_FIELD_SHARE,
     .offset = offsetof(weft_count_def, max_share),
     .presence = WEFT_ALTERNATIVE,
     .companion = offsetof(weft_count_def, has_max_share)},
    {0},
};

const weft_kind weft_count_kind = {
    .name = "count",
    .fields = fields,
    .size = sizeof(weft_count_def),
    .post = post,
};

weft_constraint weft_map_count(weft_map *map, const weft_count_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_count_kind, .def = def});
}
