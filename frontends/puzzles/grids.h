// The values of a grid puzzle, and writing them as text.
#ifndef WEFT_PUZZLES_GRIDS_H
#define WEFT_PUZZLES_GRIDS_H

#include "puzzles.h"

// The values as rows of `#` and `.`, and as a JSON object with the rows under "grid".
typedef struct value_grid {
    const int64_t *values;
    uint32_t width, height, stride;
} value_grid;

void weft_write_marks(const sheet *out, value_grid grid);
void weft_write_grid_json(const sheet *out, value_grid grid);

// A puzzle's clues by variable, with `blank` for the others. Returns NULL if out of memory.
const int64_t *weft_clue_values(const sheet *out, int64_t blank);

#endif
