// Revises a board, with few branches: which value or variable comes next is as good as random.
#include "permutations_board.h"

// Vectors go by pointer, since the baseline processor has no register for one.
typedef uint64_t vector __attribute__((vector_size(LANES * 8), aligned(8), may_alias));

enum { MOST_PLANES = 2 * MOST_BOARD_VALUES + 1, ROUND_WORK = 4 };

typedef struct board {
    const board_layout *layout;
    size_t size, vectors;
    vector *planes;  // by value
    vector *applied; // by value: the overlaps that it is known to be locked in, as in `side_at`
    vector *open;    // the slots of the variables whose peers have yet to lose their value
} board;

// A bit for each word that is not 0.
WEFT_INLINE uint64_t lanes_in(const vector *bits) {
#ifdef __AVX2__
    return (uint64_t)_mm256_movemask_pd((__m256d)(*bits == 0)) ^ 15;
#else
    uint64_t lanes = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        lanes |= (uint64_t)((*bits)[lane] != 0) << lane;
    return lanes;
#endif
}

WEFT_INLINE const vector *mask_at(board on, const uint64_t *masks, size_t index) {
    return (const vector *)masks + index * on.vectors;
}

// Leaves only the highest slot of each field, set if the field had any.
WEFT_INLINE void flag_fields(board on, size_t part, vector *bits) {
    vector highest = mask_at(on, on.layout->highest, 0)[part];
    vector rest = mask_at(on, on.layout->slots, 0)[part] ^ highest;
    *bits = (((*bits & rest) + rest) | *bits) & highest;
}

WEFT_INLINE void fill_flagged_fields(board on, vector *flags) {
    *flags |= *flags - (*flags >> (on.size - 1));
}

// Slots in one vector of each plane.
typedef struct findings {
    vector *slots;    // by value
    uint64_t pending; // a bit for each of their words that is not 0
} findings;

WEFT_INLINE void note(findings *found, size_t value, const vector *slots) {
    found->slots[value] = *slots;
    found->pending |= lanes_in(slots) << value * LANES;
}

// Removes one finding, and returns its slot within the vector.
WEFT_INLINE size_t take(findings *found, size_t *value) {
    size_t at = (size_t)__builtin_ctzll(found->pending);
    uint64_t *words = (uint64_t *)found->slots, word = words[at];
    words[at] = word & (word - 1);
    found->pending &= found->pending - (words[at] == 0);
    *value = at / LANES;
    return at % LANES * 64 + (size_t)__builtin_ctzll(word);
}

// Finds the open variables that have one value left, or are a value's only place in a group.
// `faults` gets the slots of variables with no value, and a slot of any group that lacks one.
WEFT_INLINE void find_singles(board on, size_t part, findings *found, vector *faults) {
    vector once = {0}, twice = {0}, lacking = {0};
    vector lowest = mask_at(on, on.layout->lowest, 0)[part];
#pragma GCC unroll 9
    for (size_t value = 0; value < on.size; value++) {
        vector plane = on.planes[value * on.vectors + part];
        twice |= once & plane;
        once |= plane;
        lacking |= (plane - lowest) & ~plane;
    }
    *faults = (mask_at(on, on.layout->slots, 0)[part] & ~once) |
              (lacking & mask_at(on, on.layout->highest, 0)[part]);
    vector decided = mask_at(on, on.layout->homes, 0)[part] & ~twice;
#pragma GCC unroll 9
    for (size_t value = 0; value < on.size; value++) {
        vector plane = on.planes[value * on.vectors + part], several = plane & (plane - lowest);
        flag_fields(on, part, &several);
        fill_flagged_fields(on, &several);
        vector singles = plane & on.open[part] & (decided | ~several);
        note(found, value, &singles);
    }
}

WEFT_INLINE void place(board on, size_t slot, size_t value) {
    size_t index = on.layout->index_at[slot];
    for (size_t part = 0; part < on.vectors; part++) {
        vector others = ~mask_at(on, on.layout->own, index)[part];
        vector kept =
            on.planes[value * on.vectors + part] & ~mask_at(on, on.layout->peers, index)[part];
#pragma GCC unroll 9
        for (size_t each = 0; each < on.size; each++)
            on.planes[each * on.vectors + part] &= others;
        on.planes[value * on.vectors + part] = kept;
        on.open[part] &= others;
    }
}

// Finds the overlaps in which a value that is not yet placed has newly become locked.
WEFT_INLINE void find_locked(board on, size_t part, findings *found) {
    vector highest = mask_at(on, on.layout->highest, 0)[part], locked[MOST_BOARD_VALUES];
#pragma GCC unroll 9
    for (size_t value = 0; value < on.size; value++)
        locked[value] = (vector){0};
    for (size_t layer = on.layout->layers; layer-- > 0;) {
#pragma GCC unroll 9
        for (size_t value = 0; value < on.size; value++) {
            vector outside =
                on.planes[value * on.vectors + part] & mask_at(on, on.layout->outside, layer)[part];
            flag_fields(on, part, &outside);
            locked[value] = locked[value] >> 1 | (outside ^ highest);
        }
    }
#pragma GCC unroll 9
    for (size_t value = 0; value < on.size; value++) {
        size_t at = value * on.vectors + part;
        vector unplaced = on.planes[at] & on.open[part];
        flag_fields(on, part, &unplaced);
        fill_flagged_fields(on, &unplaced);
        vector fresh = locked[value] & unplaced & ~on.applied[at];
        on.applied[at] |= fresh;
        note(found, value, &fresh);
    }
}

// Returns whether any value was lost.
WEFT_INLINE bool revise_overlaps(board on) {
    vector lost = {0}, slots[MOST_BOARD_VALUES];
    for (size_t part = 0; part < on.vectors; part++) {
        findings found = {slots, 0};
        find_locked(on, part, &found);
        for (size_t value = 0; found.pending;) {
            size_t side = on.layout->side_at[part * LANES * 64 + take(&found, &value)];
            for (size_t k = 0; k < on.vectors; k++) {
                vector out = mask_at(on, on.layout->locked_out, side)[k];
                lost |= on.planes[value * on.vectors + k] & out;
                on.planes[value * on.vectors + k] &= ~out;
            }
        }
    }
    return lanes_in(&lost) != 0;
}

WEFT_INLINE bool fail_at(const weft_call *call, board on, size_t part, const vector *faults) {
    size_t lane = (size_t)__builtin_ctzll(lanes_in(faults));
    size_t slot = (part * LANES + lane) * 64 + (size_t)__builtin_ctzll((*faults)[lane]);
    const permutations *data = call->data;
    return weft_conflict(call->store, data->cells[on.layout->position_at[slot]].var);
}

WEFT_INLINE bool reach_fixpoint(const weft_call *call, board on) {
    for (uint64_t work = ROUND_WORK;; work += ROUND_WORK) {
        bool placed = false;
        for (size_t part = 0; part < on.vectors; part++) {
            vector faults, slots[MOST_BOARD_VALUES];
            findings found = {slots, 0};
            find_singles(on, part, &found, &faults);
            if (lanes_in(&faults)) {
                weft_spend(call->store, work);
                return fail_at(call, on, part, &faults);
            }
            placed |= found.pending != 0;
            for (size_t value = 0; found.pending; work++) {
                size_t slot = part * LANES * 64 + take(&found, &value);
                place(on, slot, value);
            }
        }
        if (!placed && !revise_overlaps(on)) {
            weft_spend(call->store, work);
            return true;
        }
    }
}

WEFT_INLINE void read_cell(const weft_call *call, board on, uint32_t position) {
    const permutations *data = call->data;
    if (on.layout->index_of[position] == 0)
        return;
    uint64_t lost = data->all_values & ~values_in(call, position);
    const vector *own = mask_at(on, on.layout->own, on.layout->index_of[position]);
    for (size_t part = 0; lost && part < on.vectors; part++)
#pragma GCC unroll 9
        for (size_t value = 0; value < on.size; value++)
            on.planes[value * on.vectors + part] &= ~(own[part] & -(lost >> value & 1));
}

WEFT_INLINE void read_all(const weft_call *call, board on) {
    for (size_t part = 0; part < on.vectors; part++) {
        on.open[part] = mask_at(on, on.layout->slots, 0)[part];
        for (size_t value = 0; value < on.size; value++) {
            on.planes[value * on.vectors + part] = on.open[part];
            on.applied[value * on.vectors + part] = (vector){0};
        }
    }
    for (uint32_t position = 0; position < ((const permutations *)call->data)->cell_count;
         position++)
        read_cell(call, on, position);
}

// Narrows the variables whose slots differ from those in the planes `before`.
WEFT_INLINE bool write_cells(const weft_call *call, board on, const vector *before) {
    for (size_t part = 0; part < on.vectors; part++) {
        vector changed = {0};
        for (size_t value = 0; value < on.size; value++)
            changed |= on.planes[value * on.vectors + part] ^ before[value * on.vectors + part];
        changed &= mask_at(on, on.layout->homes, 0)[part];
        findings found = {&changed, lanes_in(&changed)};
        for (size_t unused = 0; found.pending;) {
            size_t slot = part * LANES * 64 + take(&found, &unused);
            const uint64_t *words = (const uint64_t *)on.planes + slot / 64;
            uint64_t values = 0;
#pragma GCC unroll 9
            for (size_t value = on.size; value-- > 0;)
                values = 2 * values + (words[value * on.vectors * LANES] >> slot % 64 & 1);
            if (!narrow_cell(call, on.layout->position_at[slot], values, 0))
                return false;
        }
    }
    return true;
}

WEFT_INLINE void copy_vectors(vector *to, const vector *from, size_t count) {
#pragma GCC unroll 19
    for (size_t k = 0; k < count; k++)
        to[k] = from[k];
}

WEFT_INLINE bool push(const weft_call *call, board_stack *stack, const vector *planes,
                      size_t count) {
    size_t used = (size_t)stack->depth * count * LANES;
    stack->words.count = used;
    if (!WEFT_RESERVE(weft_store_pool(call->store), stack->words, used + count * LANES))
        return false;
    copy_vectors((vector *)(stack->words.items + used), planes, count);
    weft_save(call->store, &stack->depth);
    stack->depth++;
    if (!stack->is_current)
        weft_save(call->store, &stack->is_current);
    stack->is_current = true;
    return true;
}

WEFT_INLINE bool revise(const weft_call *call, board_stack *stack, size_t size, size_t vectors) {
    _Alignas(sizeof(vector)) vector planes[MOST_PLANES * MOST_VECTORS];
    _Alignas(sizeof(vector)) vector before[MOST_BOARD_VALUES * MOST_VECTORS];
    size_t count = (2 * size + 1) * vectors;
    board on = {((const permutations *)call->data)->layout,
                size,
                vectors,
                planes,
                planes + size * vectors,
                planes + 2 * size * vectors};
    if (call->from_scratch || !stack->is_current) {
        read_all(call, on);
    } else {
        copy_vectors(planes, (const vector *)stack->words.items + (stack->depth - 1) * count,
                     count);
        for (size_t k = 0; k < call->changed_count; k++)
            read_cell(call, on, call->changed[k]);
    }
    copy_vectors(before, planes, size * vectors);
    return reach_fixpoint(call, on) && write_cells(call, on, before) &&
           push(call, stack, planes, count);
}

// Loops are unrolled for an ordinary Sudoku.
bool WEFT_VARIANT(weft_revise_board)(const weft_call *call, board_stack *stack) {
    const permutations *data = call->data;
    return data->size == 9 && data->layout->vectors == 1
               ? revise(call, stack, 9, 1)
               : revise(call, stack, data->size, data->layout->vectors);
}
