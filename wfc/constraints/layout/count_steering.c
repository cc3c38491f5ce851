// Leads the search to a count's bounds.
//
// Deduction only bites once a bound is reached, which alone would leave a strip of the map to make
// up the number. So a few required tiles are sown at random first, and larger numbers are paced.
#include "count.h"

enum {
    BINDING_PUSH = 3 * PUSH_UNIT, // more than chance is likely to call for
    SOW_AFTER = 8,                // futile pushes
};

// Odds cannot start a blob where the search keeps to the cells that have no choice of it.
static void sow_where_behind(const weft_call *call) {
    count_state *state = call->state;
    weft_var var = weft_census_draw_near(&state->cells, call->store, state->behind);
    state->futile = 0;
    if (var != WEFT_NONE)
        weft_propose(call->store, var, state->wanted);
}

static bool is_begun(const weft_call *call, weft_var var) {
    const count_rule *rule = call->data;
    const uint64_t *domain = weft_view_of(call->store, var).bits;
    return weft_bits_within(domain, rule->covering, rule->cells.words) &&
           weft_bits_several(domain, rule->cells.words);
}

void weft_count_note_begun(const weft_call *call, uint32_t position) {
    const count_rule *rule = call->data;
    count_state *state = call->state;
    weft_var var = census_var(&rule->cells, position);
    if (rule->sown && state->cells.sizes[COUNTED] < rule->min && is_begun(call, var))
        (void)WEFT_PUSH(weft_store_pool(call->store), state->begun, var);
}

// A pin or a route may ask for any piece of a large tile. That tile is not yet counted, and would
// be one too many after the sowing.
static bool settle_begun(const weft_call *call) {
    count_state *state = call->state;
    for (; state->begun.count > 0; state->begun.count--) {
        weft_var var = state->begun.items[state->begun.count - 1];
        if (is_begun(call, var))
            return weft_propose(call->store, var, NULL);
    }
    return false;
}

bool weft_count_steer(const weft_call *call) {
    const count_rule *rule = call->data;
    const census *cells = census_of(call);
    if (settle_begun(call))
        return true;
    if (rule->sown && cells->sizes[COUNTED] < rule->min && cells->sizes[OPEN] > 0)
        weft_propose(call->store, weft_census_draw(cells, call->store, OPEN),
                     rule->cells.values.yes);
    else if (((const count_state *)call->state)->futile >= SOW_AFTER)
        sow_where_behind(call);
    return true;
}

// Pacing aims this far inside a bound, since the last cells of a map leave little choice.
static int64_t room_inside(const count_rule *rule, int64_t bound) {
    int64_t room = WEFT_MIN((rule->max - rule->min) / 3, bound / 4);
    int64_t ample = square_root((int64_t)rule->cells.count);
    return WEFT_MIN(room, ample);
}

// A maximum is paced as a minimum of the other tiles.
static int64_t push_needed(const count_rule *rule, count_state *state) {
    tally these = {state->cells.sizes[COUNTED], state->cells.sizes[OPEN]};
    tally others = {state->cells.sizes[RULED_OUT], state->cells.sizes[OPEN]};
    int64_t least_others = (int64_t)rule->cells.count - rule->max;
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

// A push that is the same everywhere lets the search put the tiles off, or use them up, wherever
// they are cheapest. So each part of the place is held to the share that the whole has had so far,
// or to the nearest that is within the bounds.
static int64_t push_to_level(const weft_call *call, weft_var var) {
    const count_rule *rule = call->data;
    count_state *state = call->state;
    census *cells = &state->cells;
    plot around = weft_census_around(cells, call->store, var);
    const int64_t *root = cells->root_sizes;
    int64_t settled = WEFT_MAX(root[OPEN] - cells->sizes[OPEN], 1);
    int64_t expected = (cells->sizes[COUNTED] - root[COUNTED]) * root[OPEN] / settled;
    int64_t least = state->enough.aim - root[COUNTED];
    int64_t most = rule->cells.count - state->enough_others.aim - root[COUNTED];
    return weft_level_push(WEFT_MIN(WEFT_MAX(expected, least), most), root[OPEN], around,
                           rule->cells.grid.plot_cells);
}

static void note_if_futile(const weft_call *call, weft_var var, int64_t push) {
    const affinity *toward = &((const count_rule *)call->data)->toward;
    count_state *state = call->state;
    if (push <= FULL_PUSH && push >= -FULL_PUSH)
        return;
    state->futile++;
    state->behind = var;
    state->wanted = push > 0 ? toward->nearest : toward->furthest;
}

// Any piece of a large tile brings the first one with it.
static void hold_back_pieces(const count_rule *rule, count_state *state, weft_odds *odds,
                             int64_t left, int64_t open) {
    if (left <= 0)
        weft_odds_scale(odds, rule->covering, 0, 1);
    else if (rule->rationed)
        weft_ration_bias(&state->spread, odds, rule->covering, left, open);
}

void weft_count_bias(const weft_call *call, weft_var var, weft_odds *odds) {
    const count_rule *rule = call->data;
    count_state *state = call->state;
    uint32_t position = weft_census_position(&rule->cells, var);
    if (position == WEFT_NONE)
        return;
    bool open = weft_bits_has(state->cells.positions[OPEN], position);
    int64_t least = state->cells.sizes[COUNTED], most = least + state->cells.sizes[OPEN];
    int64_t push = push_needed(rule, state);
    state->binds |= push >= BINDING_PUSH || push <= -BINDING_PUSH;
    if (state->binds && state->levels) {
        push += push_to_level(call, var);
        note_if_futile(call, var, push);
    }
    weft_affinity_push(&rule->toward, odds, push);
    if (rule->covering && most > rule->min) {
        hold_back_pieces(rule, state, odds, rule->max - least, most - least);
        return;
    }
    if (open && (least == rule->max || most == rule->min))
        weft_odds_scale(odds, rule->cells.values.yes, most == rule->min, least == rule->max);
    else if (open && rule->rationed)
        weft_ration_bias(&state->spread, odds, rule->cells.values.yes, rule->max - least,
                         most - least);
}
