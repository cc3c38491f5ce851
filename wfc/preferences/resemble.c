// A map that resembles its sample: it has the same mix of motifs. The search is steered to lay
// pieces of the sample wherever they fit, and between those it favours the motifs that are lacking.
#include "resemble.h"

enum {
    EVEN_FACTOR = 1 << 12, // for a motif of which the map has just enough
    MOST_FACTOR = 1 << 30,
    VALUES_PER_WORK = 8,
    ROUNDS_PER_PLAIN_ONE = 4,
    CELLS_TO_AIM_AMONG = 4,
    CHANCE_PARTS = 1 << 16,
};

typedef struct resemble_state {
    preference_state base;
    mix counts;
    piece piece;
    bool lays_pieces;  // in this round
    weft_cell start;   // where the first piece is to go, or WEFT_NONE
    placing proposed;  // its cell is WEFT_NONE if there is none
    uint32_t *factors; // by value
    uint64_t *values;  // room for a set of them
} resemble_state;

static void *create(const weft_call *call) {
    const resemble_rule *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    size_t values = rule->map->rules->value_count;
    resemble_state made = {.piece.candidates = WEFT_NEW(pool, uint16_t, values),
                           .factors = WEFT_NEW(pool, uint32_t, values),
                           .values = WEFT_NEW(pool, uint64_t, rule->map->words)};
    return weft_mix_init(&made.counts, rule, pool) && !weft_pool_error(pool)
               ? weft_copy(pool, &made, 1, sizeof made)
               : NULL;
}

// Counting

static void follow(const weft_call *call) {
    resemble_state *state = call->state;
    const uint64_t *domains = cell_domains(call);
    if (call->from_scratch)
        weft_mix_recount(&state->counts, call->data, domains);
    else
        for (size_t k = 0; k < call->changed_count; k++)
            weft_mix_update(&state->counts, call->data, domains, call->changed[k]);
}

static bool propagate(const weft_call *call) {
    follow(call);
    return true;
}

static int64_t cost(const weft_call *call) {
    resemble_state *state = call->state;
    follow(call);
    state->base.measure = weft_mix_distance(&state->counts, call->data);
    return state->counts.cost;
}

// Where to work

static weft_cell cell_between(const weft_map *map, weft_cell first, weft_cell last) {
    weft_point a = weft_topology_point(map->topology, first);
    weft_point b = weft_topology_point(map->topology, last);
    return cell_number(map->topology,
                       (weft_point){(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2});
}

// Some rounds go without, which leaves them to the other preferences. So does a search that has had
// to start over, since it has trouble enough to find any map.
static bool lays_pieces_in(weft_store *store, weft_phase phase) {
    if (phase == WEFT_PHASE_IMPROVE)
        return weft_random_below(weft_store_random(store), ROUNDS_PER_PLAIN_ONE) > 0;
    return (phase == WEFT_PHASE_START || phase == WEFT_PHASE_REPAIR) &&
           weft_store_restarts(store) == 0;
}

// A map begins in its middle. The least entropy is at an edge, where the patterns of the sample's
// own edge would then set the course for all the rest.
static void enter(const weft_call *call, weft_phase phase) {
    const weft_map *map = ((const resemble_rule *)call->data)->map;
    resemble_state *state = call->state;
    if (phase == WEFT_PHASE_DECIDE)
        return;
    state->piece.left.count = 0;
    state->start =
        phase == WEFT_PHASE_START ? cell_between(map, 0, map->cell_count - 1) : WEFT_NONE;
    state->lays_pieces = lays_pieces_in(call->store, phase);
}

// A window that is filled from its rim carries on what is there, and one that is filled from its
// middle gets something new. Both are needed.
static void retract(const weft_call *call) {
    const resemble_rule *rule = call->data;
    resemble_state *state = call->state;
    follow(call);
    if (call->changed_count == 0)
        return;
    bool is_empty = state->counts.total == 0;
    state->lays_pieces |= is_empty;
    if (is_empty || weft_random_below(weft_store_random(call->store), 2))
        state->start =
            cell_between(rule->map, call->changed[0], call->changed[call->changed_count - 1]);
}

static weft_var aim_at_excess(const weft_call *call) {
    const resemble_rule *rule = call->data;
    const mix *counts = &((const resemble_state *)call->state)->counts;
    weft_var worst = WEFT_NONE;
    double most = 0;
    for (size_t k = 0; k < CELLS_TO_AIM_AMONG; k++) {
        weft_cell cell =
            (weft_cell)weft_random_below(weft_store_random(call->store), rule->map->cell_count);
        uint32_t motif = counts->motif_at[cell];
        double excess = motif == NO_MOTIF ? 0 : counts->present[motif] / (rule->wanted[motif] + 1);
        if (excess > most) {
            most = excess;
            worst = call->first + cell;
        }
    }
    return worst;
}

// Choosing values

// A search for a proof keeps to its own order of cells.
static bool is_laying(const weft_call *call) {
    return ((const resemble_state *)call->state)->lays_pieces && weft_may_guess(call->store);
}

// Only the cell is proposed, and `bias` then sees to its value.
static bool steer(const weft_call *call) {
    size_t words = ((const resemble_rule *)call->data)->map->words;
    resemble_state *state = call->state;
    weft_cell start = state->start;
    state->start = state->proposed.cell = WEFT_NONE;
    if (!is_laying(call) ||
        (start != WEFT_NONE && weft_propose(call->store, call->first + start, NULL)))
        return true;
    while (state->piece.left.count > 0 && state->proposed.cell == WEFT_NONE) {
        placing next = state->piece.left.items[--state->piece.left.count];
        if (weft_bits_has(cell_domains(call) + next.cell * words, next.motif) &&
            weft_propose(call->store, call->first + next.cell, NULL))
            state->proposed = next;
    }
    return true;
}

// Other constraints may have lowered the motif's chance at this cell, to paint weights or to meet a
// count. A piece then gives way to them as often.
static bool insist_on(const weft_call *call, const uint64_t *domain, uint32_t motif,
                      weft_odds *odds) {
    const resemble_rule *rule = call->data;
    uint64_t *values = ((resemble_state *)call->state)->values;
    const double *weights = rule->map->rules->weights;
    double own = 0, all = 0;
    memset(values, 0, rule->map->words * sizeof *values);
    WEFT_EACH_BIT (value, domain, rule->map->words) {
        all += weights[value];
        if (rule->samples.motif_of[value] == motif) {
            own += weights[value];
            weft_bits_add(values, value);
        }
    }
    double biased = (double)weft_odds_weight(odds, values) / (double)weft_odds_weight(odds, NULL);
    double dart = (double)weft_random_below(weft_store_random(call->store), CHANCE_PARTS);
    if (own == 0 || dart * (own / all) >= biased * CHANCE_PARTS)
        return false;
    weft_odds_scale(odds, values, 1, 0);
    return true;
}

static void favour_the_lacking(const weft_call *call, const uint64_t *domain, weft_odds *odds) {
    const resemble_rule *rule = call->data;
    resemble_state *state = call->state;
    double pace = weft_mix_pace(&state->counts, rule);
    WEFT_EACH_BIT (value, domain, rule->map->words) {
        uint32_t motif = rule->samples.motif_of[value];
        double lack = (rule->wanted[motif] * pace + 0.5) / (state->counts.present[motif] + 0.5);
        double factor = lack * lack * EVEN_FACTOR + 1;
        state->factors[value] = factor < MOST_FACTOR ? (uint32_t)factor : MOST_FACTOR;
    }
    weft_odds_multiply(odds, state->factors);
}

static void bias(const weft_call *call, weft_var var, weft_odds *odds) {
    const resemble_rule *rule = call->data;
    resemble_state *state = call->state;
    weft_cell cell = weft_map_cell(rule->map, var);
    if (cell == WEFT_NONE || !weft_bits_has(rule->anchors, cell))
        return;
    const uint64_t *domain = cell_domains(call) + cell * rule->map->words;
    weft_spend(call->store, 1 + weft_bits_count(domain, rule->map->words) / VALUES_PER_WORK);
    placing due = state->proposed;
    state->proposed.cell = WEFT_NONE;
    if (due.cell != cell && is_laying(call)) {
        weft_piece_choose(&state->piece, call, &state->counts, cell);
        if (state->piece.left.count > 0)
            due = state->piece.left.items[--state->piece.left.count];
    }
    if (due.cell != cell || !insist_on(call, domain, due.motif, odds))
        favour_the_lacking(call, domain, odds);
}

// The kind

static const weft_propagator propagator = {
    .name = "resemble",
    .check = weft_preference_allow,
    .propagate = propagate,
    .create = create,
    .rebuild = follow,
    .undo = follow,
    .retract = retract,
    .enter = enter,
    .steer = steer,
    .bias = bias,
    .cost = cost,
    .aim = aim_at_excess,
    .priority = WEFT_PRIORITY_LAST,
    .wants_changes = true,
    .knows_levels = true,
    .exact = true,
};

static weft_constraint post(weft_map *map, const void *def) {
    resemble_rule rule = {.map = map, .unit = weft_preference_unit(map, def)};
    if (map->rules->sample_count == 0)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                       "resemble applies to a sample, and there is none here");
    if (weft_pool_error(map->pool) || !weft_sheets_build(&rule.samples, map->rules, map->pool) ||
        !weft_mix_describe(&rule, map->pool))
        return WEFT_NONE;
    rule.reach = weft_piece_reach(&rule);
    return weft_post(map->model,
                     &(weft_constraint_def){.propagator = &propagator,
                                            .data = weft_copy(map->pool, &rule, 1, sizeof rule),
                                            .count = map->cell_count,
                                            .first = map->first,
                                            .fresh_starts = true});
}

static const weft_field fields[] = {STRENGTH_FIELD, {0}};

const weft_kind weft_resemble_kind = PREFERENCE_KIND("resemble", fields, post);
