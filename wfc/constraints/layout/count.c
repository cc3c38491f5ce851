// Count: the number of cells in a place that hold some tiles is within bounds.
//
// Deduction only bites once a bound is reached, which alone would leave a strip of the map to make
// up the number. So a few required tiles are sown at random first, and larger numbers are paced.
#include <weft/layout.h>

#include "../../map/way.h"
#include "pace.h"

enum {
    ALWAYS_FEW = 4,
    FEW_IN = 32,       // a number is few if it is at most one cell in this many
    DARTS = 8,         // thrown at the map before its cells are counted off
    CROWDED_AFTER = 8, // shortfalls, after which tiles are sown in rows, where more fit
};

typedef struct count_rule {
    region cells;
    value_split values;
    affinity toward;
    size_t words, cell_words;
    int64_t min, max;
    bool sown, rationed; // how the minimum is reached, and how the maximum is kept
} count_rule;

typedef enum standing { COUNTED, OPEN, RULED_OUT, STANDINGS } standing;

typedef struct count_state {
    uint64_t *cells[STANDINGS]; // a cell outside the place is in none
    int64_t sizes[STANDINGS];
    bool pacing;
    pacer enough, enough_others;
    ration spread;
    uint32_t shortfalls;
} count_state;

static void *create(const weft_call *call) {
    const count_rule *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    count_state state = {0};
    for (standing kind = 0; kind < STANDINGS; kind++)
        state.cells[kind] = WEFT_NEW(pool, uint64_t, rule->cell_words);
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static standing standing_of(const count_rule *rule, const uint64_t *domains, weft_cell cell) {
    const uint64_t *domain = domains + cell * rule->words;
    if (!weft_bits_meet(domain, rule->values.yes, rule->words))
        return RULED_OUT;
    return weft_bits_meet(domain, rule->values.no, rule->words) ? OPEN : COUNTED;
}

static void enter(count_state *state, weft_cell cell, standing kind) {
    weft_bits_add(state->cells[kind], cell);
    state->sizes[kind]++;
}

static void rebuild(const weft_call *call) {
    const count_rule *rule = call->data;
    count_state *state = call->state;
    const uint64_t *domains = cell_domains(call);
    for (standing kind = 0; kind < STANDINGS; kind++) {
        memset(state->cells[kind], 0, rule->cell_words * sizeof(uint64_t));
        state->sizes[kind] = 0;
    }
    state->pacing = false;
    state->shortfalls = 0;
    EACH_CELL (cell, rule->cells)
        enter(state, cell, standing_of(rule, domains, cell));
}

static void catch_up(const weft_call *call) {
    count_state *state = call->state;
    const uint64_t *domains = cell_domains(call);
    for (const uint32_t *cell = call->changed; cell < call->changed + call->changed_count; cell++) {
        standing now = standing_of(call->data, domains, *cell);
        if (weft_bits_has(state->cells[now], *cell))
            continue;
        for (standing was = 0; was < STANDINGS; was++)
            if (weft_bits_has(state->cells[was], *cell)) {
                weft_bits_remove(state->cells[was], *cell);
                state->sizes[was]--;
                enter(state, *cell, now);
                break;
            }
    }
}

// Any cell of a standing, with even chances. There must be one.
static weft_cell draw_cell(const weft_call *call, standing kind) {
    const count_rule *rule = call->data;
    const count_state *state = call->state;
    const uint64_t *cells = state->cells[kind];
    weft_random *random = weft_store_random(call->store);
    for (int dart = 0; dart < DARTS; dart++) {
        weft_cell cell = (weft_cell)weft_random_below(random, rule->cell_words * 64);
        if (weft_bits_has(cells, cell))
            return cell;
    }
    uint64_t skipped = weft_random_below(random, (uint64_t)state->sizes[kind]);
    size_t word = 0;
    for (; skipped >= weft_bits_count(cells + word, 1); word++)
        skipped -= weft_bits_count(cells + word, 1);
    weft_spend(call->store, word / 16);
    uint64_t bits = cells[word];
    for (; skipped > 0; skipped--)
        bits &= bits - 1;
    return (weft_cell)(word * 64) + (weft_cell)__builtin_ctzll(bits);
}

// There are too many cells of a standing. Either the latest of them is to blame, or it had no
// choice and a patch must make room somewhere else.
static bool too_many(const weft_call *call, standing kind) {
    count_state *state = call->state;
    const char *reason =
        kind == COUNTED ? "too many cells hold these tiles" : "too few cells can hold these tiles";
    state->shortfalls += kind == RULED_OUT;
    if (state->sizes[kind] == 0)
        return conflict_at(call, WEFT_NONE, reason);
    if (weft_random_below(weft_store_random(call->store), 2))
        for (size_t k = call->changed_count; k-- > 0;)
            if (weft_bits_has(state->cells[kind], call->changed[k]))
                return conflict_at(call, call->changed[k], reason);
    return conflict_at(call, draw_cell(call, kind), reason);
}

static bool settle_open_cells(const weft_call *call, const uint64_t *values) {
    const count_rule *rule = call->data;
    const count_state *state = call->state;
    weft_spend(call->store, (uint64_t)state->sizes[OPEN]);
    WEFT_EACH_BIT (cell, state->cells[OPEN], rule->cell_words)
        if (!narrow_cell(call, cell, values, WEFT_NONE))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const count_rule *rule = call->data;
    const count_state *state = call->state;
    catch_up(call);
    int64_t least = state->sizes[COUNTED], most = least + state->sizes[OPEN];
    if (call->relaxed)
        return true;
    if (rule->min > rule->max)
        return conflict_at(call, WEFT_NONE, "no number of these cells is within the bounds");
    if (least > rule->max || most < rule->min)
        return too_many(call, least > rule->max ? COUNTED : RULED_OUT);
    // Narrowing the whole map would outlive its cause when a patch takes that away. While there
    // are patches, `bias` does the job instead.
    if (least == most || weft_may_guess(call->store))
        return true;
    if (least == rule->max)
        return settle_open_cells(call, rule->values.no);
    return most > rule->min || settle_open_cells(call, rule->values.yes);
}

static bool check(const weft_call *call) {
    const count_rule *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    int64_t counted = 0;
    weft_cell spare = WEFT_NONE;
    EACH_CELL (cell, rule->cells) {
        if (standing_of(rule, domains, cell) != COUNTED)
            spare = cell;
        else if (++counted > rule->max)
            return conflict_at(call, cell, "too many cells hold these tiles");
    }
    return counted >= rule->min || conflict_at(call, spare, "too few cells hold these tiles");
}

static int64_t violation(const weft_call *call) {
    const count_rule *rule = call->data;
    int64_t counted = ((const count_state *)call->state)->sizes[COUNTED];
    return WEFT_UNIT_VIOLATION * WEFT_MAX(WEFT_MAX(rule->min - counted, counted - rule->max), 0);
}

static weft_var aim(const weft_call *call) {
    const count_state *state = call->state;
    standing excess =
        state->sizes[COUNTED] < ((const count_rule *)call->data)->min ? RULED_OUT : COUNTED;
    return state->sizes[excess] > 0 ? call->first + draw_cell(call, excess) : WEFT_NONE;
}

static bool steer(const weft_call *call) {
    const count_rule *rule = call->data;
    const count_state *state = call->state;
    if (!rule->sown || state->sizes[COUNTED] >= rule->min || state->sizes[OPEN] == 0)
        return true;
    bool crowded = state->shortfalls > CROWDED_AFTER && rule->min > ALWAYS_FEW;
    weft_cell cell =
        crowded ? weft_bits_next(state->cells[OPEN], rule->cell_words, 0) : draw_cell(call, OPEN);
    weft_propose(call->store, call->first + cell, rule->values.yes);
    return true;
}

// Pacing aims this far inside a bound, since the last cells of a map leave little choice.
static int64_t room_inside(const count_rule *rule, int64_t bound) {
    int64_t room = WEFT_MIN((rule->max - rule->min) / 3, bound / 4);
    int64_t ample = square_root((int64_t)rule->cells.cell_count);
    return WEFT_MIN(room, ample);
}

// A maximum is paced as a minimum of the other tiles.
static int64_t push_needed(const count_rule *rule, count_state *state) {
    tally these = {state->sizes[COUNTED], state->sizes[OPEN]};
    tally others = {state->sizes[RULED_OUT], state->sizes[OPEN]};
    int64_t least_others = (int64_t)rule->cells.cell_count - rule->max;
    if (!state->pacing) {
        state->pacing = true;
        state->enough = weft_pacer_start(rule->min + room_inside(rule, rule->min), these);
        state->enough_others = weft_pacer_start(
            least_others + room_inside(rule, WEFT_MIN(least_others, rule->max)), others);
        state->spread = (ration){.open = these.open};
    }
    int64_t push = rule->sown ? 0 : weft_pacer_push(&state->enough, these);
    if (!rule->rationed && least_others > 0)
        push -= weft_pacer_push(&state->enough_others, others);
    return push;
}

static void bias(const weft_call *call, weft_var var, weft_odds *odds) {
    const count_rule *rule = call->data;
    count_state *state = call->state;
    weft_cell cell = var - call->first;
    if (cell >= rule->cell_words * 64)
        return;
    bool open = weft_bits_has(state->cells[OPEN], cell);
    if (!open && !weft_bits_has(state->cells[COUNTED], cell) &&
        !weft_bits_has(state->cells[RULED_OUT], cell))
        return;
    int64_t least = state->sizes[COUNTED], most = least + state->sizes[OPEN];
    weft_affinity_push(&rule->toward, odds, push_needed(rule, state));
    if (open && (least == rule->max || most == rule->min))
        weft_odds_scale(odds, rule->values.yes, most == rule->min, least == rule->max);
    else if (open && rule->rationed)
        weft_ration_bias(&state->spread, odds, rule->values.yes, rule->max - least, most - least);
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
    .steer = steer,
    .bias = bias,
    .violation = violation,
    .aim = aim,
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
    size_t cells = rule->cells.cell_count;
    rule->min = WEFT_MAX(count_at_share(def->min_share, cells, false), def->min);
    rule->max = (int64_t)cells;
    if (def->has_max_share || def->max_share > 0)
        rule->max = count_at_share(def->max_share, cells, true) - 1;
    if (def->has_max || def->max > 0)
        rule->max = WEFT_MIN(rule->max, def->max);
}

static weft_constraint post(weft_map *map, const void *given) {
    const weft_count_def *def = given;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_count_def, def))
        return WEFT_NONE;
    if (!(def->min_share >= 0 && def->min_share <= 1 && def->max_share >= 0 && def->max_share <= 1))
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a share must be from 0 to 1");
    const uint64_t *values = weft_map_values(map, def->tiles);
    count_rule rule = {.words = map->words, .cell_words = (map->cell_count + 63) / 64};
    if (!weft_region_of(map, &def->place, &rule.cells))
        return WEFT_NONE;
    rule.values = weft_split_values(map, values);
    rule.toward = weft_affinity_of(map, values);
    set_bounds(&rule, def);
    int64_t few = WEFT_MAX((int64_t)rule.cells.cell_count / FEW_IN, ALWAYS_FEW);
    rule.sown = rule.min <= few || !has_weight(map, values);
    rule.rationed = rule.max <= few;
    return weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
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
