// Serves each needy cell as soon as it is placed, while there is still a choice of where. If that
// keeps being refuted, as when a count of the others is used up, the needy tiles are kept to the
// cells that are served already.
#include "near.h"

enum { MOST_TRIES = 3, MOST_REFUSALS = 3, CANDIDATES = 4, DRAWS = 16 };

void weft_near_enter(const weft_call *call, weft_phase phase) {
    near_state *state = call->state;
    if (phase == WEFT_PHASE_DECIDE)
        return;
    state->client = WEFT_NONE;
    state->swept = phase == WEFT_PHASE_REPAIR ? state->swept : WEFT_NONE;
    if (phase == WEFT_PHASE_ROOT || phase == WEFT_PHASE_START)
        state->refusals = 0;
}

static bool is_welcome(const weft_call *call, weft_cell cell) {
    const near_rule *rule = call->data;
    return !rule->map->varies_weights ||
           weft_prior_chance(call->store, call->first + cell, rule->others.yes) > 0;
}

// Lists the cells within reach that may hold one of the others, and returns their number.
static size_t list_candidates(const weft_call *call, weft_cell centre) {
    const near_rule *rule = call->data;
    near_state *state = call->state;
    weft_pool *pool = weft_store_pool(call->store);
    size_t done = 0, kept = 0;
    state->around.count = 0;
    state->listed[centre] = WEFT_PUSH(pool, state->around, centre);
    for (uint32_t ring = 0; ring < rule->reach; ring++)
        for (size_t end = state->around.count; done < end; done++) {
            const link_row *row = links_of(&rule->links, state->around.items[done]);
            for (uint32_t side = 0; side < rule->links.side_count; side++) {
                weft_cell cell = state->around.items[done] + row->offsets[side];
                if (!state->listed[cell])
                    state->listed[cell] = WEFT_PUSH(pool, state->around, cell);
            }
        }
    for (size_t k = 0; k < state->around.count; k++) {
        weft_cell cell = state->around.items[k];
        state->listed[cell] = false;
        if (state->possible.steps[cell] == 0)
            state->around.items[kept++] = cell;
    }
    weft_spend(call->store, state->around.count / 4);
    return kept;
}

// Of a few at random, the furthest from those that are placed, since it will serve most new cells.
static weft_cell draw_candidate(const weft_call *call, weft_cell client, bool picky) {
    const near_state *state = call->state;
    size_t count = list_candidates(call, client);
    weft_cell best = WEFT_NONE;
    for (uint32_t k = 0, found = 0; count > 0 && k < DRAWS && found < CANDIDATES; k++) {
        weft_cell cell =
            state->around.items[weft_random_below(weft_store_random(call->store), count)];
        if (picky && !is_welcome(call, cell))
            continue;
        if (found++ == 0 || state->certain.steps[cell] > state->certain.steps[best])
            best = cell;
    }
    return best;
}

// Whether the search could do without a needy tile in the cell.
static bool may_give_up(const weft_call *call, weft_cell client) {
    const near_rule *rule = call->data;
    return !call->relaxed && weft_may_guess(call->store) &&
           weft_bits_meet(weft_root_bits(call->store, call->first + client), rule->needy.no,
                          rule->map->words);
}

static bool serve(const weft_call *call, weft_cell client) {
    near_state *state = call->state;
    state->tries = client == state->client ? state->tries + 1 : 0;
    state->client = client;
    if (state->tries == MOST_TRIES && ++state->refusals % MOST_REFUSALS == 0)
        state->swept = 0;
    weft_cell server = state->tries < MOST_TRIES
                           ? draw_candidate(call, client, may_give_up(call, client))
                           : WEFT_NONE;
    return server != WEFT_NONE && weft_propose(call->store, call->first + server,
                                               ((const near_rule *)call->data)->others.yes);
}

static void sweep(const weft_call *call) {
    const near_rule *rule = call->data;
    near_state *state = call->state;
    while (state->swept < rule->map->cell_count) {
        weft_cell cell = state->swept++;
        if (state->certain.steps[cell] > rule->reach &&
            weft_propose(call->store, call->first + cell, rule->needy.no))
            return;
    }
}

bool weft_near_steer(const weft_call *call) {
    near_state *state = call->state;
    const near_rule *rule = call->data;
    if (state->client != WEFT_NONE && state->certain.steps[state->client] <= rule->reach) {
        state->client = WEFT_NONE;
        state->refusals = 0;
    }
    for (; state->pending.count > 0; state->pending.count--) {
        weft_cell client = state->pending.items[state->pending.count - 1];
        if (state->places[client] == 0)
            continue;
        if (serve(call, client))
            return true;
        if (may_give_up(call, client) && weft_guess(call->store))
            return conflict_at(call, client, weft_too_far);
    }
    sweep(call);
    return true;
}

void weft_near_bias(const weft_call *call, weft_var var, weft_odds *odds) {
    const near_rule *rule = call->data;
    const near_state *state = call->state;
    weft_cell cell = weft_map_cell(rule->map, var);
    if (cell == WEFT_NONE || state->certain.steps[cell] <= rule->reach ||
        !near_may_take(call, cell, rule->needy.yes))
        return;
    if (state->refusals >= MOST_REFUSALS || state->possible.steps[cell] > rule->reach ||
        !is_welcome(call, cell))
        weft_odds_scale(odds, rule->needy.yes, 0, 1);
}

weft_var weft_near_aim(const weft_call *call) {
    near_state *state = call->state;
    if (state->unserved_count == 0)
        return WEFT_NONE;
    weft_cell cell =
        state->unserved[weft_random_below(weft_store_random(call->store), state->unserved_count)];
    (void)WEFT_PUSH(weft_store_pool(call->store), state->pending, cell);
    return call->first + cell;
}
