// Sudoku. The variables are the cells, row by row.
#ifndef WEFT_PUZZLES_SUDOKU_H
#define WEFT_PUZZLES_SUDOKU_H

#include "../puzzles.h"

enum { LARGEST_SUDOKU = 25, MOST_SUDOKU_CELLS = LARGEST_SUDOKU * LARGEST_SUDOKU };

// How the values are spelt.
typedef enum alphabet { DIGITS_THEN_LETTERS, LETTERS, SPACED_NUMBERS } alphabet;

typedef struct sudoku {
    uint32_t size;
    alphabet spelling;
} sudoku;

// The height of a box, which is 1 if there is no Sudoku of that size.
uint32_t weft_sudoku_box_height(uint32_t size);

// `cells` has 0 where there is no clue.
void weft_sudoku_add(weft_puzzles *puzzles, sudoku shape, const uint8_t *cells, size_t line);

// Unless they are spelt as numbers.
char weft_sudoku_character(const sudoku *shape, int64_t value);

void weft_sudoku_read(weft_puzzles *puzzles, weft_text text);
void weft_sudoku_write_line(const sheet *out);
void weft_sudoku_write_boxes(const sheet *out);
void weft_sudoku_write_json(const sheet *out);
void weft_sudoku_write_png(const sheet *out);

#endif
