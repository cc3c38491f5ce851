// Revises a large part of a map at once, as the root must.
//
// A queue would carry each border's consequences inwards in many thin waves. Going through the
// cells in order, forwards and then backwards, carries them across the map in one pass. And most
// cells have the same domain as one that was revised before, whose supports are remembered.
#include "adjacency.h"

enum { KNOWN_BITS = 9, KNOWN = 1 << KNOWN_BITS };

static size_t known_words(const adjacency *rule) {
    return rule->words + rule->support_words;
}

void weft_sweeper_init(sweeper *made, const adjacency *rule, weft_pool *pool) {
    *made = (sweeper){.waiting = WEFT_NEW(pool, uint64_t, rule->cell_count / 64 + 1),
                      .known = weft_alloc_words(pool, KNOWN * known_words(rule)),
                      .filled = WEFT_NEW(pool, uint64_t, KNOWN / 64)};
}

void weft_sweeper_clear(sweeper *sweep, const adjacency *rule) {
    if (sweep->count > 0)
        memset(sweep->waiting, 0, (rule->cell_count / 64 + 1) * sizeof *sweep->waiting);
    sweep->count = 0;
}

static void add_cell(sweeper *sweep, weft_cell cell) {
    sweep->count += !weft_bits_has(sweep->waiting, cell);
    weft_bits_add(sweep->waiting, cell);
}

static const uint64_t *supports_of(const adjacency *rule, adjacency_state *state,
                                   const uint64_t *domain) {
    uint64_t hash = 0;
    for (size_t word = 0; word < rule->words; word++)
        hash += domain[word] * (2 * word + 1) + (domain[word] >> 32);
    size_t slot = (size_t)(hash * UINT64_C(0x9e3779b97f4a7c15) >> (64 - KNOWN_BITS));
    uint64_t *known = state->sweep.known + slot * known_words(rule);
    if (!weft_bits_has(state->sweep.filled, slot) || !weft_bits_equal(known, domain, rule->words)) {
        weft_bits_add(state->sweep.filled, slot);
        weft_bits_copy(known, domain, rule->words);
        weft_bits_copy(known + rule->words, state->kernels->supports(rule, state, domain),
                       rule->support_words);
    }
    return known + rule->words;
}

// The last waiting cell that is not after `from`, or WEFT_NONE.
static weft_cell waiting_before(const sweeper *sweep, weft_cell from) {
    uint64_t bits = sweep->waiting[from / 64] << (63 - from % 64);
    return bits ? from - (weft_cell)__builtin_clzll(bits)
                : weft_bits_last(sweep->waiting, from / 64);
}

// A cell that has just been passed is gone back to, so that a row settles before the next begins.
static weft_cell take_next(sweeper *sweep, uint32_t cell_count) {
    weft_cell cell = WEFT_NONE;
    for (weft_cell from = sweep->next;; sweep->backwards = !sweep->backwards) {
        cell = sweep->backwards
                   ? waiting_before(sweep, WEFT_MIN(from + 1, cell_count - 1))
                   : weft_bits_next(sweep->waiting, cell_count / 64 + 1, from - (from > 0));
        if (cell != WEFT_NONE)
            break;
    }
    weft_bits_remove(sweep->waiting, cell);
    sweep->count--;
    return sweep->next = cell;
}

static bool revise_next(const weft_call *call, const uint64_t *domains) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    weft_cell cell = take_next(&state->sweep, rule->cell_count);
    weft_narrowing list[WEFT_MAX_SIDES];
    const weft_narrowing *end =
        list_unsupported(list, domains, call->first, cell, links_of(&rule->links, cell),
                         supports_of(rule, state, domains + cell * rule->words),
                         rule->links.side_count, rule->words);
    for (const weft_narrowing *next = list; next < end; next++)
        add_cell(&state->sweep, next->var - call->first);
    return weft_narrow_all(call->store, list, (size_t)(end - list));
}

bool weft_sweep(const weft_call *call) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    sweeper *sweep = &state->sweep;
    if (!call->resumed) {
        sweep->next = 0;
        sweep->backwards = false;
    }
    while (state->queue.head != state->queue.tail)
        add_cell(sweep, dequeue(&state->queue));
    while (state->unswept > 0)
        add_cell(sweep, --state->unswept);
    const uint64_t *domains = cell_domains(call);
    for (bool in_budget = true; sweep->count > 0;) {
        if (!in_budget)
            return weft_pause(call->store);
        in_budget = weft_spend(call->store, 1 + rule->words / 8);
        if (!revise_next(call, domains))
            return false;
    }
    return true;
}
