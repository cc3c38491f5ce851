// Adjacency: every two neighbouring cells hold values that fit. One propagator serves the whole
// map, with its own queue of the cells whose neighbours must be revised.
#ifndef WEFT_CONSTRAINTS_ADJACENCY_H
#define WEFT_CONSTRAINTS_ADJACENCY_H

#include <weft/editor.h>

#include "../map/map_data.h"

// Values in fours, so that a short list takes no loop. The last four are filled up with repeats.
typedef struct value_four {
    uint16_t values[4];
} value_four;

typedef struct four_list {
    value_four first;
    uint32_t more, end; // any others, in `adjacency.fours`
} four_list;

// The values that behave alike on one side, and those that may lie beyond them.
typedef struct value_class {
    four_list members, partners;
    // Where a list is long it is also kept as a set, which is quicker. These are 0 or say where.
    uint32_t member_set, partner_set;
} value_class;

// What the loss of a value means on one side. In a large set most classes have at most two members
// and two partners, and this says all there is to know of them.
typedef struct loss {
    uint16_t sibling;     // while this is left, nothing is lost. The value itself, if it has none
    uint16_t partners[2]; // or else these lose their support,
    uint16_t intricate;   // unless this is 1: then the class must be looked at
} loss;

// The *supports* of a domain are, side after side, the sets of values that may lie beyond it.

// A domain is read as a number with digits of 8 or 4 bits, and each value of each digit has a row
// of supports. The table grows with the square of the number of values, so large sets have none.
typedef struct support_table {
    const uint64_t *rows;   // by digit, then its value
    const uint64_t *absent; // by a cell's `present` sides: a row with everything on the others
    size_t used_words;      // of a domain that can have values, and so of each side of a row
    size_t last_digits;     // in the last of those: an even number
} support_table;

enum { MOST_TABLE_WORDS = 8 };

// Without a table, rules that are not matched are many times slower. So adjacency leaves out the
// layers that make them so, and layer_adjacency.c sees to those.
static inline bool has_loose_adjacency(const weft_map *map) {
    return map->rules->loose && map->words > MOST_TABLE_WORDS;
}

// Wide digits mean fewer rows to unite, for as long as the table stays in the processor's cache.
WEFT_INLINE size_t table_digit_bits(size_t used_words) {
    return used_words <= 2 ? 8 : 4;
}

WEFT_INLINE size_t table_row_words(size_t sides, size_t used_words) {
    return (sides * used_words + 3) / 4 * 4;
}

// The row that has the supports of one value.
WEFT_INLINE size_t table_row_of(size_t value, size_t used_words) {
    size_t bits = table_digit_bits(used_words);
    return (value / bits << bits) + ((size_t)1 << value % bits);
}

// The supports of a few values are united this many words at a time, which fit in registers.
enum { CHUNK_WORDS = 16 };

static inline size_t chunked(size_t words) {
    return (words + CHUNK_WORDS - 1) / CHUNK_WORDS * CHUNK_WORDS;
}

typedef struct adjacency {
    const weft_rules *rules;
    links links;
    uint32_t cell_count;
    size_t words, support_words;
    support_table table; // if it has no rows, there is the rest
    // By value: its supports, in rows of whole chunks. NULL for a set that is small or vast.
    const uint64_t *value_rows;
    const uint64_t *all_values, *all_supports;
    const uint32_t *class_of; // by side, then value: its class, or 0 if nothing fits there
    const loss *losses;       // likewise
    const value_class *classes;
    const value_four *fours;
    const uint64_t *sets;
    size_t class_count;
} adjacency;

typedef struct cell_queue {
    weft_cell *ring;
    uint32_t head, tail, last; // the first two only grow, and `last` masks them
    uint8_t *queued;           // by cell
} cell_queue;

// In a large set a cell loses a few values at a time. The front of the queue keeps each cell's
// domain from before, so that only those need looking at.
enum { KEPT_DOMAINS = 512 };

// The flags of a cell. An editor needs bit 0, so IDLE and QUEUED both have it.
enum { UNLISTED = 1, IDLE = UNLISTED, QUEUED = UNLISTED | 2, QUEUED_WITH_DOMAIN = QUEUED | 4 };

// Revises the neighbours of queued cells until the queue is empty, or pauses.
typedef bool revision(const weft_call *call);

// Revises many cells of a large set in the order of the map, to and fro.
typedef struct sweeper {
    uint64_t *waiting; // a set of cells; NULL for small sets, which do without
    size_t count;
    weft_cell next;
    bool backwards;
    uint64_t *known;  // by a hash of a domain: that domain, and its supports
    uint64_t *filled; // which of those there are
} sweeper;

typedef struct adjacency_state {
    const struct adjacency_kernels *kernels;
    revision *revise_near;
    weft_propagation level;
    cell_queue queue;
    uint32_t unswept; // how many cells, at the end of the map, a pass over all has yet to queue
    uint32_t horizon; // no cell with more values than this is revised around
    sweeper sweep;
    size_t revised;    // cells, in the latest stretch
    uint64_t *earlier; // by place in the queue, modulo KEPT_DOMAINS
    uint64_t *supports;
    uint32_t *classes;            // room for a list of them
    uint16_t *values, *intricate; // and for two of values
    uint8_t *listed;              // by class; all 0 between uses
} adjacency_state;

// Compiled once for each instruction set, with equal results.
typedef struct adjacency_kernels {
    const uint64_t *(*supports)(const adjacency *rule, adjacency_state *state,
                                const uint64_t *domain);
    revision *revise;
    bool (*check)(const weft_call *call);
} adjacency_kernels;

// Does the work of `revise` for the cells within a horizon, by the rows of their values.
revision weft_revise_near, weft_revise_near_avx2;

extern const adjacency_kernels weft_table_kernels, weft_table_kernels_avx2;
extern const adjacency_kernels weft_class_kernels, weft_class_kernels_avx2;

// Gives a constraint whose other fields are set the tables for one of those kernels.
void weft_adjacency_tables(adjacency *rule, weft_pool *pool);

// Revises around the next cell in the queue, with a cause for each change.
bool weft_revise_plainly(const weft_call *call);

// adjacency_sweep.c

void weft_sweeper_init(sweeper *made, const adjacency *rule, weft_pool *pool);
void weft_sweeper_clear(sweeper *sweep, const adjacency *rule);

// Takes over the cells of the queue, and those that a pass over all has yet to queue. Goes on until
// none is left, or pauses.
bool weft_sweep(const weft_call *call);

// Whether a cell is queued already is as good as random, so there is no branch on it.
WEFT_INLINE void enqueue(cell_queue *queue, weft_cell cell) {
    uint32_t added = queue->queued[cell] <= IDLE;
    queue->ring[queue->tail & queue->last] = cell;
    queue->tail += added;
    queue->queued[cell] = QUEUED;
}

WEFT_INLINE weft_cell dequeue(cell_queue *queue) {
    weft_cell cell = queue->ring[queue->head++ & queue->last];
    queue->queued[cell] = IDLE;
    return cell;
}

// Lists the values that are in `set` and not in `except`, which may be NULL.
WEFT_INLINE size_t list_values(const uint64_t *set, const uint64_t *except, size_t words,
                               uint16_t *values) {
    uint16_t *end = values;
    for (size_t word = 0; word < words; word++) {
        uint64_t bits = set[word] & ~(except ? except[word] : 0);
        uint16_t *next = end;
        end += __builtin_popcountll(bits);
        // Most words have two members at most, and then take no branch that could be mispredicted.
        do {
            for (int k = 0; k < 2; k++, bits &= bits - 1)
                *next++ = (uint16_t)(word * 64 + (size_t)__builtin_ctzll(bits | UINT64_C(1) << 63));
        } while (bits);
    }
    return (size_t)(end - values);
}

// The supports of the listed values, from their rows.
WEFT_INLINE void unite_rows(const adjacency *rule, const uint16_t *values, size_t count,
                            uint64_t *supports) {
    size_t row_words = chunked(rule->support_words);
    for (size_t word = 0; word < row_words; word += CHUNK_WORDS) {
        weft_quad a = {0}, b = {0}, c = {0}, d = {0};
        for (size_t k = 0; k < count; k++) {
            const uint64_t *row = rule->value_rows + values[k] * row_words + word;
            a |= WEFT_QUAD(row, 0);
            b |= WEFT_QUAD(row, 4);
            c |= WEFT_QUAD(row, 8);
            d |= WEFT_QUAD(row, 12);
        }
        weft_quad *to = (weft_quad *)(supports + word);
        to[0] = a;
        to[1] = b;
        to[2] = c;
        to[3] = d;
    }
}

// Adds to the list those of a cell's neighbours that have values which it does not support.
WEFT_INLINE weft_narrowing *list_unsupported(weft_narrowing *end, const uint64_t *domains,
                                             weft_var first, weft_cell cell, const link_row *row,
                                             const uint64_t *mask, uint32_t sides, size_t words) {
    uint32_t present = row->present;
    for (uint32_t side = 0; side < sides; side++, mask += words, present >>= 1) {
        weft_cell other = cell + row->offsets[side];
        *end = (weft_narrowing){first + other, cell, mask};
        end += present & !weft_bits_within(domains + other * words, mask, words);
    }
    return end;
}

#endif
