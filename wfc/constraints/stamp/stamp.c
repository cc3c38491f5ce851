// Stamp: the number of times that a drawing occurs in a place is within bounds.
#include "stamp.h"

// A missing stamp counts for as many misplaced tiles as it has, up to this number.
enum { HEAVIEST = 8 };

static const char too_often[] = "the drawing occurs too often";

static void *create(const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    stamp_state *state = WEFT_NEW(pool, stamp_state, 1);
    return state && weft_stamp_matches_init(&state->matches, call->data, pool) ? state : NULL;
}

static void enter(const weft_call *call, weft_phase phase) {
    stamp_state *state = call->state;
    state->phase = phase;
    if (phase != WEFT_PHASE_DECIDE)
        state->improving = phase == WEFT_PHASE_IMPROVE;
}

// What was seen of the domains while choosing a site is void once they widen.
static void break_off(stamp_state *state) {
    state->pressing = false;
    state->choice.scanned = WEFT_NONE;
}

static void rebuild(const weft_call *call) {
    stamp_state *state = call->state;
    weft_stamp_match_all(call);
    break_off(state);
    state->laying = WEFT_NONE;
    state->exhausted = false;
    state->opened.count = 0;
    if (state->phase != WEFT_PHASE_ROOT && state->phase != WEFT_PHASE_START)
        return;
    state->matches.lost.count = state->chosen = 0;
    state->trouble = WEFT_NONE;
}

static void undo(const weft_call *call) {
    weft_stamp_match_widened(call);
    break_off(call->state);
}

static void retract(const weft_call *call) {
    stamp_state *state = call->state;
    undo(call);
    state->exhausted = false;
    state->opened.count = 0;
    for (size_t k = 0; k < call->changed_count; k++)
        (void)WEFT_PUSH(weft_store_pool(call->store), state->opened, call->changed[k]);
}

static const char *why_too_rare(const stamp_rule *rule) {
    if (rule->image_count == 0)
        return rule->misfit;
    return rule->end == 0 ? "the drawing does not fit in its place"
                          : "there is no room for the drawing to occur so often";
}

// Sites that are the only ones left are part of the root, where no patch takes them up.
static bool settle_scarce_sites(const weft_call *call) {
    const stamp_rule *rule = call->data;
    int64_t possible = 0;
    EACH_SITE(site, rule)
    if (weft_stamp_is_possible(call, site, false) && ++possible > rule->min)
        return true;
    if (possible < rule->min)
        return conflict_at(call, WEFT_NONE, why_too_rare(rule));
    EACH_SITE(site, rule)
    if (weft_stamp_is_possible(call, site, false) && !weft_stamp_press(call, site))
        return false;
    return true;
}

// Either the latest match is to blame, or it had no choice and another must go.
static weft_cell blame(const weft_call *call) {
    stamp_site site = ((const stamp_state *)call->state)->matches.latest;
    if (!is_matched(call, site) || weft_random_below(weft_store_random(call->store), 2))
        site = weft_stamp_draw_site(call, true);
    return middle_of(call->data, site);
}

static bool propagate(const weft_call *call) {
    const stamp_rule *rule = call->data;
    stamp_state *state = call->state;
    bool pressing = state->pressing;
    break_off(state);
    weft_stamp_match_narrowed(call);
    if (rule->min > rule->max && !call->relaxed)
        return conflict_at(call, WEFT_NONE, "no number of drawings is within the bounds");
    if (state->matches.count > rule->max && !call->relaxed)
        return conflict_at(call, blame(call), too_often);
    if (state->phase == WEFT_PHASE_ROOT && state->matches.count < rule->min)
        return settle_scarce_sites(call);
    // With all its cells behind one decision, a stamp that fails is taken back without a trace.
    return !pressing || !weft_guess(call->store) || weft_stamp_press(call, state->laying);
}

// Also gives the first site beyond the maximum.
static int64_t count_anew(const weft_call *call, stamp_site *excess) {
    const stamp_rule *rule = call->data;
    int64_t count = 0;
    EACH_SITE(site, rule) {
        placement at = placement_of(rule, site);
        if (weft_stamp_open_part(call, at, at.image->rarest) == MATCHED && count++ == rule->max)
            *excess = site;
    }
    return count;
}

static bool check(const weft_call *call) {
    const stamp_rule *rule = call->data;
    const stamp_state *state = call->state;
    bool is_current =
        !call->from_scratch && weft_store_options(call->store)->propagation == WEFT_PROPAGATE_FULL;
    if (is_current && state->matches.count >= rule->min && state->matches.count <= rule->max)
        return true;
    stamp_site excess = WEFT_NONE;
    int64_t count = count_anew(call, &excess);
    if (count > rule->max)
        return conflict_at(call, middle_of(rule, excess), too_often);
    return count >= rule->min ||
           conflict_at(call, WEFT_NONE,
                       rule->end == 0 ? why_too_rare(rule) : "the drawing occurs too seldom");
}

static int64_t violation(const weft_call *call) {
    const stamp_rule *rule = call->data;
    int64_t count = ((const stamp_state *)call->state)->matches.count;
    int64_t missing = WEFT_MAX(rule->min - count, 0) * WEFT_MIN(rule->part_count, HEAVIEST);
    return WEFT_MIN(WEFT_UNIT_VIOLATION * (missing + WEFT_MAX(count - rule->max, 0)),
                    WEFT_MAX_COST);
}

static weft_var aim(const weft_call *call) {
    const stamp_rule *rule = call->data;
    stamp_site site =
        weft_stamp_draw_site(call, ((const stamp_state *)call->state)->matches.count > rule->max);
    return site == WEFT_NONE ? site : call->first + middle_of(rule, site);
}

static weft_bound loosen(const weft_call *call) {
    const stamp_rule *rule = call->data;
    int64_t count = count_anew(call, &(stamp_site){0});
    if (rule->min > rule->max)
        return (weft_bound){0};
    return (weft_bound){count < rule->min ? "min" : "max", count};
}

// It steers first, so that regions are planned around it, and routes through its doors.
static const weft_propagator propagator = {
    .name = "stamp",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .undo = undo,
    .retract = retract,
    .steer = weft_stamp_steer,
    .bias = weft_stamp_bias,
    .enter = enter,
    .violation = violation,
    .aim = aim,
    .loosen = loosen,
    .priority = WEFT_PRIORITY_FIRST,
    .wants_changes = true,
};

static weft_constraint post(weft_map *map, const void *given) {
    const weft_stamp_def *def = given;
    stamp_rule rule = {
        .map = map, .min = def->min, .max = def->has_max || def->max > 0 ? def->max : INT64_MAX};
    if (weft_pool_error(map->pool) || !WEFT_POOL_CHECK_RESERVED(map->pool, weft_stamp_def, def) ||
        !weft_stamp_find_images(map, def, &rule) || !weft_stamp_find_sites(map, &def->place, &rule))
        return WEFT_NONE;
    return weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}

static const weft_field fields[] = {
    {.type = WEFT_FIELD_DRAWING, .offset = offsetof(weft_stamp_def, drawing)},
    {.type = WEFT_FIELD_PLACE, .offset = offsetof(weft_stamp_def, place)},
    {.key = "min",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_stamp_def, min),
     .presence = WEFT_ALTERNATIVE},
    {.key = "max",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_stamp_def, max),
     .presence = WEFT_ALTERNATIVE,
     .companion = offsetof(weft_stamp_def, has_max)},
    {.key = "rotate", .type = WEFT_FIELD_FLAG, .offset = offsetof(weft_stamp_def, rotate)},
    {.key = "mirror", .type = WEFT_FIELD_FLAG, .offset = offsetof(weft_stamp_def, mirror)},
    {0},
};

const weft_kind weft_stamp_kind = {
    .name = "stamp",
    .fields = fields,
    .size = sizeof(weft_stamp_def),
    .post = post,
};

weft_constraint weft_map_stamp(weft_map *map, const weft_stamp_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_stamp_kind, .def = def});
}
