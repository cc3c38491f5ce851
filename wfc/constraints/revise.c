// Adjacency's inner loop, unrolled for the common widths of domain.
#include "adjacency.h"

enum { BATCH = 32 };
_Static_assert(BATCH <= WEFT_MEMO_SPAN, "a batch's supports must stay in the memo");

WEFT_INLINE const uint64_t *supports_of(const adjacency *rule, adjacency_state *state,
                                        const uint64_t *domain, size_t words) {
    uint64_t *supports = NULL;
    if (!weft_memo_find(&state->supports, domain, words, &supports))
        WEFT_VARIANT(weft_find_supports)(rule, state, domain, supports);
    return supports;
}

static const uint64_t *supports(const adjacency *rule, adjacency_state *state,
                                const uint64_t *domain) {
    return supports_of(rule, state, domain, rule->words);
}

// Adds to the list those of a cell's neighbours that have values which it does not support.
WEFT_INLINE weft_narrowing *list_unsupported(weft_narrowing *end, const uint64_t *domains,
                                             weft_cell cell, const link_row *row,
                                             const uint64_t *mask, uint32_t sides, size_t words) {
    uint32_t present = row->present;
    for (uint32_t side = 0; side < sides; side++, mask += words, present >>= 1) {
        weft_cell other = cell + row->offsets[side];
        *end = (weft_narrowing){other, cell, mask};
        end += present & !weft_bits_within(domains + other * words, mask, words);
    }
    return end;
}

WEFT_INLINE bool revise_queued(const weft_call *call, uint32_t sides, size_t words) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    const uint64_t *domains = cell_domains(call->store);
    const links neighbors = rule->links;
    cell_queue queue = state->queue;
    weft_narrowing list[BATCH * WEFT_MAX_SIDES];
    bool consistent = true, in_budget = true;
    while (queue.head != queue.tail && consistent && in_budget) {
        uint32_t batch = WEFT_MIN(queue.tail - queue.head, BATCH);
        weft_narrowing *end = list;
        for (uint32_t k = 0; k < batch; k++) {
            weft_cell cell = dequeue(&queue);
            const uint64_t *mask = supports_of(rule, state, domains + cell * words, words);
            end = list_unsupported(end, domains, cell, links_of(&neighbors, cell), mask, sides,
                                   words);
        }
        in_budget = weft_spend(call->store, batch * (1 + words / 8));
        consistent = weft_narrow_all(call->store, list, (size_t)(end - list));
        for (const weft_narrowing *narrowed = list; narrowed < end; narrowed++)
            enqueue(&queue, narrowed->var);
    }
    state->queue = queue;
    return consistent && (queue.head == queue.tail || weft_pause(call->store));
}

static bool revise(const weft_call *call) {
    const adjacency *rule = call->data;
    if (rule->links.side_count == 4)
        return WEFT_UNROLLED(rule->words, revise_queued, call, 4);
    return WEFT_UNROLLED(rule->words, revise_queued, call, rule->links.side_count);
}

WEFT_INLINE bool check_cells(const weft_call *call, uint32_t sides, size_t words) {
    const adjacency *rule = call->data;
    const uint64_t *domains = cell_domains(call->store);
    weft_narrowing list[WEFT_MAX_SIDES];
    for (weft_cell cell = 0; cell < rule->cell_count; cell++) {
        const uint64_t *mask = supports_of(rule, call->state, domains + cell * words, words);
        const link_row *row = links_of(&rule->links, cell);
        if (list_unsupported(list, domains, cell, row, mask, sides, words) != list)
            return weft_conflict(call->store, list->var);
    }
    return true;
}

static bool check(const weft_call *call) {
    const adjacency *rule = call->data;
    if (rule->links.side_count == 4)
        return WEFT_UNROLLED(rule->words, check_cells, call, 4);
    return check_cells(call, rule->links.side_count, rule->words);
}

const adjacency_kernels WEFT_VARIANT(weft_adjacency_kernels) = {supports, revise, check};
