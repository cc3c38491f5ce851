// Slitherlink. The first variables say which cells are inside the loop, row by row, on a grid with
// a rim of cells that are outside. The next count the loop's edges round each cell within the rim.
#ifndef WEFT_PUZZLES_SLITHERLINK_H
#define WEFT_PUZZLES_SLITHERLINK_H

#include "../puzzles.h"

enum { NO_CLUE = -1 };

typedef struct slitherlink {
    uint32_t width, height;
} slitherlink;

// -1 is on the rim, and so are the width and the height.
static inline weft_var inside_var(slitherlink size, int64_t x, int64_t y) {
    return (weft_var)((y + 1) * (size.width + 2) + x + 1);
}

static inline weft_var count_var(slitherlink size, size_t cell) {
    return (size.width + 2) * (size.height + 2) + (weft_var)cell;
}

void weft_slitherlink_add(weft_puzzles *puzzles, slitherlink size, const int8_t *cells,
                          size_t line);

void weft_slitherlink_read(weft_puzzles *puzzles, weft_text text);
void weft_slitherlink_write_plain(const sheet *out);
void weft_slitherlink_write_lines(const sheet *out);
void weft_slitherlink_write_json(const sheet *out);
void weft_slitherlink_write_png(const sheet *out);

#endif
