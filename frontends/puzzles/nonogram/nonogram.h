// Nonograms. The first variables are the cells, row by row, with 1 for a filled one.
#ifndef WEFT_PUZZLES_NONOGRAM_H
#define WEFT_PUZZLES_NONOGRAM_H

#include "../puzzles.h"

enum { ROWS, COLUMNS };

// The lengths of a line's runs of filled cells.
typedef WEFT_ARRAY(uint32_t) run_list;

typedef struct nonogram {
    uint32_t counts[2]; // of rows and of columns
    run_list *lines[2];
} nonogram;

void weft_nonogram_add(weft_puzzles *puzzles, const nonogram *clues, size_t line);

void weft_nonogram_read(weft_puzzles *puzzles, weft_text text);
void weft_nonogram_write_marks(const sheet *out);
void weft_nonogram_write_blocks(const sheet *out);
void weft_nonogram_write_json(const sheet *out);
void weft_nonogram_write_png(const sheet *out);

#endif
