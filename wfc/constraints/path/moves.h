// Compiling the moves of a path.
#ifndef WEFT_PATH_MOVES_H
#define WEFT_PATH_MOVES_H

#include "path.h"

typedef struct tagged_move {
    weft_move move;
    weft_names tags; // or NULL
} tagged_move;

typedef WEFT_ARRAY(tagged_move) move_list;

// These return false, and leave an error in the pool, if the definition makes no sense.

// Compiles the moves, the ground and the bounds on moves, for a rule that has its way.
bool weft_compile_moves(weft_map *map, const weft_path_def *def, const weft_path_options *options,
                        path_rule *rule);

bool weft_add_jump_moves(weft_pool *pool, weft_jump jump, move_list *moves);

#endif
