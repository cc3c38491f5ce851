// Adjacency's inner loop for sets of up to 512 values. A cell's supports are a union of rows of the
// table, one for each digit of its domain. That takes no branch that could be mispredicted, and is
// cheaper than looking the domain up in a cache.
#include "adjacency.h"

enum {
    MOST_REVISIONS = 256, // between looks at the budget
    MOST_QUADS = WEFT_MAX_SIDES * MOST_TABLE_WORDS / 4,
};

// gcc needs the hint to keep a row in registers. clang does so unasked, and given a count it
// unrolls too late for that.
#ifdef __clang__
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 8")
#endif

// Where the supports of one domain are worked out. A mask is read at the width of a domain, so it
// may run on into the next, or into the spare quad, where the domain has no values.
typedef union support_row {
    weft_quad quads[MOST_QUADS + 1];
    uint64_t words[4 * (MOST_QUADS + 1)];
} support_row;

// The shape of the rules. Each loop below is unrolled for those that are common.
typedef struct row_shape {
    uint32_t sides;
    size_t used_words;
} row_shape;

#define FOR_SHAPE(rule, function, call)                         \
    (IS_SHAPE(rule, 4, 1)   ? function(call, (row_shape){4, 1}) \
     : IS_SHAPE(rule, 4, 2) ? function(call, (row_shape){4, 2}) \
     : IS_SHAPE(rule, 6, 1) ? function(call, (row_shape){6, 1}) \
     : IS_SHAPE(rule, 6, 2) ? function(call, (row_shape){6, 2}) \
                            : FOR_WIDE_SHAPE(rule, function, call))

// Wide sets are mostly revised within a horizon, elsewhere. So a page, which must load quickly,
// does without these copies.
#ifdef __wasm__
#define FOR_WIDE_SHAPE(rule, function, call) function(call, shape_of(rule))
#else
#define FOR_WIDE_SHAPE(rule, function, call)                    \
    (IS_SHAPE(rule, 4, 3)   ? function(call, (row_shape){4, 3}) \
     : IS_SHAPE(rule, 4, 4) ? function(call, (row_shape){4, 4}) \
     : IS_SHAPE(rule, 4, 5) ? function(call, (row_shape){4, 5}) \
     : IS_SHAPE(rule, 4, 6) ? function(call, (row_shape){4, 6}) \
     : IS_SHAPE(rule, 4, 7) ? function(call, (row_shape){4, 7}) \
     : IS_SHAPE(rule, 4, 8) ? function(call, (row_shape){4, 8}) \
                            : function(call, shape_of(rule)))
#endif

#define IS_SHAPE(rule, sides, used) \
    ((rule)->links.side_count == (sides) && (rule)->table.used_words == (used))

WEFT_INLINE row_shape shape_of(const adjacency *rule) {
    return (row_shape){rule->links.side_count, rule->table.used_words};
}

WEFT_INLINE size_t domain_words(row_shape form) {
    return form.used_words <= 1 ? 1 : weft_bits_words(64 * form.used_words);
}

WEFT_INLINE size_t row_words(row_shape form) {
    return table_row_words(form.sides, form.used_words);
}

WEFT_INLINE void add_row(weft_quad *sums, const uint64_t *row, row_shape form) {
    UNROLLED
    for (size_t k = 0; k < row_words(form) / 4; k++)
        sums[k] |= WEFT_QUAD(row, 4 * k);
}

// Adds the rows for the first `digits` bytes of a word.
WEFT_INLINE void add_bytes(weft_quad *sums, const uint64_t *rows, uint64_t word, size_t digits,
                           row_shape form) {
#pragma GCC unroll 4
    for (size_t digit = 0; digit < 8; digit += 2) {
        if (digit > 0 && digit == digits)
            break;
        const uint64_t *pair = rows + digit * 256 * row_words(form);
        add_row(sums, pair + ((word >> digit * 8) & 255) * row_words(form), form);
        add_row(sums, pair + (256 + ((word >> (digit + 1) * 8) & 255)) * row_words(form), form);
    }
}

// The same for nibbles, whose rows are too long for unrolling to pay.
WEFT_INLINE void add_nibbles(weft_quad *sums, const uint64_t *rows, uint64_t word, size_t digits,
                             row_shape form) {
    const uint64_t *end = rows + digits * 16 * row_words(form);
#pragma GCC unroll 1
    for (; word && rows != end; rows += 32 * row_words(form), word >>= 8) {
        add_row(sums, rows + (word & 15) * row_words(form), form);
        add_row(sums, rows + (16 + ((word >> 4) & 15)) * row_words(form), form);
    }
}

// Sides that are not `present` support everything.
WEFT_INLINE void find_supports(support_row *found, const support_table *table,
                               const uint64_t *domain, uint32_t present, row_shape form) {
    weft_quad sums[MOST_QUADS];
    size_t quads = row_words(form) / 4, last = form.used_words - 1;
    UNROLLED
    for (size_t k = 0; k < quads; k++)
        sums[k] = WEFT_QUAD(table->absent + present * row_words(form), 4 * k);
    size_t bits = table_digit_bits(form.used_words);
    for (size_t word = 0; word <= last; word++) {
        const uint64_t *rows = table->rows + (word * 64 / bits << bits) * row_words(form);
        size_t digits = word == last ? table->last_digits : 64 / bits;
        if (bits == 8)
            add_bytes(sums, rows, domain[word], digits, form);
        else
            add_nibbles(sums, rows, domain[word], digits, form);
    }
    UNROLLED
    for (size_t k = 0; k < quads; k++)
        found->quads[k] = sums[k];
    if (form.used_words < domain_words(form))
        found->quads[quads] = (weft_quad){0};
}

static const uint64_t *supports(const adjacency *rule, adjacency_state *state,
                                const uint64_t *domain) {
    row_shape form = shape_of(rule);
    support_row found;
    find_supports(&found, &rule->table, domain, (1U << form.sides) - 1, form);
    for (uint32_t side = 0; side < form.sides; side++)
        for (size_t word = 0; word < rule->words; word++)
            state->supports[side * rule->words + word] =
                word < form.used_words ? found.words[side * form.used_words + word] : 0;
    return state->supports;
}

// What revising reads and writes, gathered so that it can stay in registers.
typedef struct reviser {
    weft_editor editor;
    support_table table;
    links neighbors;
    uint8_t *flags;
    weft_cell emptied;
    uint32_t horizon;
} reviser;

// Returns false, having noted the neighbour that is left with nothing, on a conflict.
WEFT_INLINE bool revise_around(reviser *at, weft_cell cell, row_shape form) {
    size_t words = domain_words(form);
    const link_row *row = links_of(&at->neighbors, cell);
    support_row found;
    const uint64_t *domain = at->editor.domains + cell * words;
    at->flags[cell] = IDLE;
    if (words <= 2 && at->horizon != UINT32_MAX && weft_bits_count(domain, words) > at->horizon)
        return true;
    find_supports(&found, &at->table, domain, row->present, form);
    UNROLLED
    for (uint32_t side = 0; side < form.sides; side++) {
        weft_cell other = cell + row->offsets[side];
        const uint64_t *mask = found.words + side * form.used_words;
        if (!weft_edit(&at->editor, other, mask, &at->flags[other], words)) {
            at->emptied = other;
            return false;
        }
    }
    return true;
}

// Revises around the queue's cells and then around those that this changes, for which the editor's
// log serves as the queue. What is left of the log goes to the real one.
WEFT_INLINE bool revise_some(const weft_call *call, row_shape form) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    cell_queue *queue = &state->queue;
    reviser at = {weft_editor_open(call->store, call->first, (size_t)MOST_REVISIONS * form.sides),
                  rule->table,
                  rule->links,
                  queue->queued,
                  WEFT_NONE,
                  state->horizon};
    if (!at.editor.domains)
        return weft_revise_plainly(call);
    size_t taken = 0, next = 0;
    bool consistent = true;
    for (; consistent && queue->head != queue->tail && taken < MOST_REVISIONS; taken++)
        consistent = revise_around(&at, dequeue(queue), form);
    while (consistent && next < at.editor.count && next < MOST_REVISIONS - taken)
        consistent = revise_around(&at, at.editor.changed[next++], form);
    state->revised = taken + next;
    for (; next < at.editor.count; next++)
        enqueue(queue, at.editor.changed[next]);
    weft_editor_close(call->store, call->first, at.editor.count);
    return consistent || conflict_at(call, at.emptied, NULL);
}

static bool revise(const weft_call *call) {
    const adjacency *rule = call->data;
    const adjacency_state *state = call->state;
    for (bool in_budget = true; state->queue.head != state->queue.tail;) {
        if (!in_budget)
            return weft_pause(call->store);
        bool consistent = FOR_SHAPE(rule, revise_some, call);
        in_budget = weft_spend(call->store, state->revised * (1 + rule->words / 8));
        if (!consistent)
            return false;
    }
    return true;
}

// A decided cell has one digit that is not 0, and so its supports are one row.
WEFT_INLINE bool check_cells(const weft_call *call, row_shape form) {
    const adjacency *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    size_t words = domain_words(form);
    for (weft_cell cell = 0; cell < rule->cell_count; cell++) {
        size_t value = weft_bits_next(domains + cell * words, words, 0);
        const uint64_t *masks =
            rule->table.rows + table_row_of(value, form.used_words) * row_words(form);
        const link_row *row = links_of(&rule->links, cell);
        const uint64_t *absent = rule->table.absent + row->present * row_words(form);
        UNROLLED
        for (uint32_t side = 0; side < form.sides; side++) {
            weft_cell other = cell + row->offsets[side];
            uint64_t unfit = 0;
            for (size_t word = 0; word < form.used_words; word++)
                unfit |= domains[other * words + word] & ~masks[side * form.used_words + word];
            if (unfit & ~absent[side * form.used_words])
                return conflict_at(call, other, NULL);
        }
    }
    return true;
}

static bool check(const weft_call *call) {
    const adjacency *rule = call->data;
    return FOR_SHAPE(rule, check_cells, call);
}

const adjacency_kernels WEFT_VARIANT(weft_table_kernels) = {supports, revise, check};
