// Steers an attempt: it completes the regions that pins have begun, sows more, and then keeps the
// tiles out of all other cells. Each region is proposed before the next is planned, so that the
// plan sees what the rules make of it. Cells that are retracted later go back to the plan if they
// can.
#include "sowing.h"

enum {
    CROWDED_AFTER = 8, // outlines in a row that did not fit
    GIVE_UP_AFTER = 32,
    MOST_PATCHES = 2, // after which a cell is free of the plan
    FIRM_ATTEMPTS = 8,
    SELDOM = 4,
};

static void *create(const weft_call *call) {
    const sowing_rule *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    sowing state = {.rule = rule, .store = call->store, .asked = weft_sowing_setting(rule, pool)};
    if (rule->late == state.asked.after_paths) {
        state.plans = WEFT_NEW(pool, uint8_t, rule->map->cell_count);
        state.patches = WEFT_NEW(pool, uint8_t, rule->map->cell_count);
        if (rule->map->varies_weights)
            state.favor = WEFT_NEW(pool, uint16_t, rule->map->cell_count);
    }
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

// Planning

// Once an attempt has failed in earnest, the other methods get their turns too.
static void choose_method(sowing *state) {
    uint64_t restarts = weft_store_restarts(state->store);
    state->repaired &= restarts > 0;
    state->firm = restarts < FIRM_ATTEMPTS && !state->repaired;
    state->method = state->asked.likeliest;
    if (state->firm)
        return;
    state->firm = draw(state, 2);
    uint32_t methods = state->rule->thin ? SOLID : SOLID + 1;
    if (draw(state, state->method == SOLID ? SELDOM : 2) == 0)
        state->method = (state->method + 1 + draw(state, methods - 1)) % methods;
}

static void start(sowing *state) {
    const weft_map *map = state->rule->map;
    choose_method(state);
    state->stage = state->method == PLAIN ? IDLE : ADOPTING;
    if (state->stage == IDLE)
        return;
    memset(state->plans, UNPLANNED, map->cell_count);
    memset(state->patches, 0, map->cell_count);
    for (weft_cell cell = 0; state->favor && cell < map->cell_count; cell++) {
        uint32_t chance =
            weft_prior_chance(state->store, map->first + cell, state->rule->values.yes);
        state->favor[cell] = (uint16_t)WEFT_MIN(chance, UINT16_MAX);
    }
    state->density = state->method == ZONED ? WEFT_MAX(state->asked.share, WHOLE / 2) : WHOLE;
    state->left = weft_sowing_quota(state);
    state->cursor = state->failures = 0;
    state->crowded = false;
}

static void plan_rim(sowing *state, size_t first, size_t end, plan marked) {
    for (size_t k = first; k < end; k++)
        EACH_NEIGHBOR(next, state, state->agenda.items[k]) {
            if (state->plans[next] != UNPLANNED && state->plans[next] != NEARBY)
                continue;
            state->plans[next] = (uint8_t)marked;
            if (marked == BORDER)
                push_cell(state, &state->agenda, next);
        }
}

// Returns how many regions the outline and its images make.
static uint32_t plan_images(sowing *state) {
    const weft_map *map = state->rule->map;
    uint32_t count = 1;
    WEFT_EACH_BIT (symmetry, &(uint64_t){map->symmetries}, 1) {
        size_t before = state->agenda.count;
        for (size_t k = 0; k < before; k++) {
            weft_cell image = weft_topology_image(map->topology, state->agenda.items[k], symmetry);
            if (state->plans[image] != INSIDE && push_cell(state, &state->agenda, image))
                state->plans[image] = INSIDE;
        }
        count *= state->agenda.count == 2 * before ? 2 : 1;
    }
    return count;
}

static bool sow_at(sowing *state, weft_cell seed, uint32_t size) {
    if (seed == WEFT_NONE || !weft_sowing_outline(state, seed, size))
        return false;
    for (size_t k = 0; k < state->outline.count; k++)
        push_cell(state, &state->agenda, state->outline.items[k]);
    state->left.sown_count += plan_images(state);
    size_t inside = state->agenda.count;
    if (inside == 0) // out of memory
        return false;
    plan_rim(state, 0, inside, BORDER);
    plan_rim(state, inside, state->agenda.count, NEARBY);
    state->left.sown_area += (uint32_t)((uint64_t)inside * state->density / WHOLE);
    return true;
}

static uint32_t draw_extent(const sowing *state) {
    uint64_t extent = (uint64_t)weft_sowing_size(state) * WHOLE / state->density;
    return (uint32_t)WEFT_MIN(extent, state->rule->map->cell_count);
}

static void adopt_next(sowing *state) {
    for (; state->cursor < state->rule->map->cell_count; state->cursor++) {
        plan planned = state->plans[state->cursor];
        if (planned != INSIDE && planned != BORDER && must_be_inside(state, state->cursor)) {
            sow_at(state, state->cursor++, draw_extent(state));
            return;
        }
    }
    state->stage = SOWING;
    state->cursor = 0;
}

static void sow_next(sowing *state) {
    if (!weft_sowing_wants_more(state) || state->failures >= GIVE_UP_AFTER) {
        state->stage = FILLING;
        return;
    }
    uint32_t size = draw_extent(state);
    state->failures = sow_at(state, weft_sowing_seed(state, size), size) ? 0 : state->failures + 1;
    state->crowded |= state->failures >= CROWDED_AFTER;
}

// Proposing

static bool propose(const weft_call *call, weft_cell cell) {
    const sowing *state = call->state;
    const value_split *values = &state->rule->values;
    if (state->method == ZONED && state->plans[cell] == INSIDE)
        return false;
    return (state->firm || state->patches[cell] <= MOST_PATCHES) &&
           weft_propose(call->store, call->first + cell,
                        state->plans[cell] == INSIDE ? values->yes : values->no);
}

static bool steer(const weft_call *call) {
    sowing *state = call->state;
    while (state->proposed < state->agenda.count)
        if (propose(call, state->agenda.items[state->proposed++]))
            return true;
    state->proposed = state->agenda.count = 0;
    state->domains = cell_domains(call);
    while (state->stage == FILLING && state->cursor < state->rule->map->cell_count)
        if (propose(call, state->cursor++))
            return true;
    if (state->stage == STARTING)
        start(state);
    else if (state->stage == ADOPTING)
        adopt_next(state);
    else if (state->stage == SOWING)
        sow_next(state);
    else
        return true;
    weft_spend(call->store, 1);
    return weft_pause(call->store);
}

static void enter(const weft_call *call, weft_phase phase) {
    sowing *state = call->state;
    if (phase == WEFT_PHASE_DECIDE)
        return;
    state->phase = phase;
    state->repaired |= phase == WEFT_PHASE_IMPROVE;
    if (phase != WEFT_PHASE_REPAIR)
        state->proposed = state->agenda.count = 0;
    if (state->plans && (phase == WEFT_PHASE_ROOT || phase == WEFT_PHASE_START))
        state->stage = STARTING;
}

// Some rounds do without the plan, which may be what stands in their way.
static void retract(const weft_call *call) {
    sowing *state = call->state;
    bool patching = state->phase == WEFT_PHASE_REPAIR;
    if (state->stage == IDLE || state->stage == STARTING ||
        (!patching && (call->relaxed || !state->firm) && draw(state, 2)))
        return;
    for (size_t k = 0; k < call->changed_count; k++) {
        weft_cell cell = call->changed[k];
        if (patching && state->patches[cell] <= MOST_PATCHES)
            state->patches[cell]++;
        if (state->stage == FILLING || state->plans[cell] == INSIDE || state->plans[cell] == BORDER)
            push_cell(state, &state->agenda, cell);
    }
}

// Any cell may have been retracted.
static void rebuild(const weft_call *call) {
    sowing *state = call->state;
    state->proposed = state->agenda.count = 0;
    if (state->stage == IDLE || state->stage == STARTING)
        return;
    for (weft_cell cell = 0; cell < state->rule->map->cell_count; cell++)
        if (state->plans[cell] == INSIDE || state->plans[cell] == BORDER)
            push_cell(state, &state->agenda, cell);
    state->cursor = state->stage == FILLING ? 0 : state->cursor;
}

static bool agree(const weft_call *call) {
    (void)call;
    return true;
}

#define SOWING_HOOKS                                                                             \
    .name = "regions", .check = agree, .propagate = agree, .create = create, .rebuild = rebuild, \
    .retract = retract, .enter = enter, .steer = steer, .exact = true

static const weft_propagator before_paths = {SOWING_HOOKS, .priority = WEFT_PRIORITY_EARLY};
static const weft_propagator after_paths = {SOWING_HOOKS, .priority = WEFT_PRIORITY_LATE};

static uint32_t maximum(uint32_t max, bool given) {
    return given || max > 0 ? max : UINT32_MAX;
}

void weft_post_sowing(weft_map *map, const weft_regions_def *def, const way *walked) {
    sowing_rule rule = {
        .map = map,
        .links = walked->links,
        .values = walked->any_lane,
        .count = {def->min, maximum(def->max, def->has_max)},
        .size = {def->min_cells, maximum(def->max_cells, def->has_max_cells)},
        .shape = def->shape,
        .thin = walked->by_sides || def->no_loops,
    };
    if (rule.count.least == 0 && rule.count.most == UINT32_MAX && rule.size.least <= 1 &&
        !def->shape)
        return;
    weft_map_post_part(map, &before_paths, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
    weft_post_corridors(map, &rule);
    rule.late = true;
    weft_map_post_part(map, &after_paths, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
    weft_post_corridors(map, &rule);
}
