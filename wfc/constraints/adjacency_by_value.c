// Adjacency's inner loop for a search with a horizon. Only cells with few values are revised
// around, so their supports are the union of a few rows, one for each value.
#include "adjacency.h"

enum { MOST_REVISIONS = 64 }; // between looks at the budget

WEFT_INLINE bool revise_next(const weft_call *call, const uint64_t *domains, size_t words) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    weft_cell cell = dequeue(&state->queue);
    const uint64_t *domain = domains + cell * words;
    if (weft_bits_count(domain, words) > state->horizon)
        return true;
    state->revised++;
    unite_rows(rule, state->values, list_values(domain, NULL, words, state->values),
               state->supports);
    weft_narrowing list[WEFT_MAX_SIDES];
    const weft_narrowing *end =
        list_unsupported(list, domains, call->first, cell, links_of(&rule->links, cell),
                         state->supports, rule->links.side_count, words);
    for (const weft_narrowing *next = list; next < end; next++)
        enqueue(&state->queue, next->var - call->first);
    return end == list || weft_narrow_all(call->store, list, (size_t)(end - list));
}

WEFT_INLINE bool revise_some(const weft_call *call, const uint64_t *domains, size_t words) {
    const cell_queue *queue = &((adjacency_state *)call->state)->queue;
    for (int k = 0; k < MOST_REVISIONS && queue->head != queue->tail; k++)
        if (!revise_next(call, domains, words))
            return false;
    return true;
}

bool WEFT_VARIANT(weft_revise_near)(const weft_call *call) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    const uint64_t *domains = cell_domains(call);
    for (bool in_budget = true; state->queue.head != state->queue.tail;) {
        if (!in_budget)
            return weft_pause(call->store);
        state->revised = 0;
        bool consistent = rule->words == 4   ? revise_some(call, domains, 4)
                          : rule->words == 8 ? revise_some(call, domains, 8)
                                             : revise_some(call, domains, rule->words);
        in_budget = weft_spend(call->store, 1 + state->revised * (1 + rule->words / 8));
        if (!consistent)
            return false;
    }
    return true;
}
