// Adjacency's inner loop for sets of up to 512 values: supports come from a memo, or else from the
// nibble table. It is unrolled for each width of domain.
#include "adjacency.h"

enum { BATCH = 32, MOST_NIBBLES = 8 * 16 };
_Static_assert(BATCH <= WEFT_MEMO_SPAN, "a batch's supports must stay in the memo");

// Sets `to` to the union of the rows, `quads` vectors of them from word `first`.
WEFT_INLINE void unite(uint64_t *to, const uint64_t *const *rows, size_t count, size_t first,
                       size_t quads) {
    weft_quad sums[8] = {0};
    for (size_t row = 0; row < count; row++)
        for (size_t k = 0; k < quads; k++)
            sums[k] |= WEFT_QUAD(rows[row], first + 4 * k);
    for (size_t k = 0; k < quads; k++)
        *(weft_quad *)(to + first + 4 * k) = sums[k];
}

static void find_supports(const adjacency *rule, const uint64_t *domain, uint64_t *supports) {
    const uint64_t *rows[MOST_NIBBLES];
    size_t count = 0, row_words = rule->support_words;
    for (size_t word = 0; word < rule->words; word++) {
        uint64_t bits = domain[word], used = bits | bits >> 1;
        for (used = (used | used >> 2) & UINT64_C(0x1111111111111111); used; used &= used - 1) {
            size_t shift = (size_t)__builtin_ctzll(used);
            size_t row = word * 256 + shift * 4 + ((bits >> shift) & 15);
            rows[count++] = rule->nibble_table + row * row_words;
        }
    }
    size_t first = 0;
    for (; first + 32 <= row_words; first += 32)
        unite(supports, rows, count, first, 8);
    for (; first + 16 <= row_words; first += 16)
        unite(supports, rows, count, first, 4);
    for (; first < row_words; first += 4)
        unite(supports, rows, count, first, 1);
}

WEFT_INLINE const uint64_t *supports_of(const adjacency *rule, adjacency_state *state,
                                        const uint64_t *domain, size_t words) {
    uint64_t *supports = NULL;
    if (!weft_memo_find(&state->memo, domain, words, &supports))
        find_supports(rule, domain, supports);
    return supports;
}

static const uint64_t *supports(const adjacency *rule, adjacency_state *state,
                                const uint64_t *domain) {
    return supports_of(rule, state, domain, rule->words);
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

const adjacency_kernels WEFT_VARIANT(weft_table_kernels) = {supports, revise, check};
