// A board: the domains of small permutations, turned about so that all groups are revised at once.
//
// Each value has a plane of bits. In it each group has a field, with a slot for each of its
// variables, which is set while that variable may take the value. So a variable has a slot in each
// of its groups. No field crosses from one word to the next, and arithmetic on a word therefore
// tells which of its fields are empty, and which have one slot left.
#ifndef WEFT_CONSTRAINTS_PERMUTATIONS_BOARD_H
#define WEFT_CONSTRAINTS_PERMUTATIONS_BOARD_H

#include "permutations.h"

enum {
    LANES = 4,
    MOST_BOARD_VALUES = 16,
    MOST_VECTORS = 3,
    MOST_PLANE_WORDS = MOST_VECTORS * LANES
};

// Each mask is as long as a plane. The overlaps of a group are numbered, and those with the same
// number in their groups make a layer.
typedef struct board_layout {
    uint32_t vectors, layers;   // the first in a plane
    uint64_t *slots;            // all of them
    uint64_t *lowest, *highest; // one slot of each field
    uint64_t *homes;            // one slot of each variable
    uint64_t *outside;          // by layer: the slots outside the overlap, or the whole field
    uint64_t *own, *peers; // by index: a variable's slots, and those of all it must differ from
    uint64_t *locked_out;  // by overlap and side: who loses a value that has none of those
    uint32_t *index_of;    // by position; 0 if it is in no group
    uint32_t position_at[MOST_PLANE_WORDS * 64]; // by slot
    uint16_t index_at[MOST_PLANE_WORDS * 64];    // by slot
    uint16_t side_at[MOST_PLANE_WORDS * 64];     // by field and, from its highest slot down, layer
} board_layout;

// The board after each call on the way to the present domains. Backtracking puts back the depth.
typedef struct board_stack {
    WEFT_ARRAY(uint64_t) words;
    uint64_t depth;
    uint64_t is_current; // the top board has seen every change up to the last call
} board_stack;

// Returns NULL if the groups do not fit on a board, or if out of memory.
const board_layout *weft_lay_out_board(weft_pool *pool, const permutations *data);

// Propagates without giving causes. A conflict leaves the domains as they were.
bool weft_revise_board(const weft_call *call, board_stack *stack);
bool weft_revise_board_avx2(const weft_call *call, board_stack *stack);

#endif
