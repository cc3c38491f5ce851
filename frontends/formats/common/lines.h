// Paintings in lines of text. Editors and spreadsheets trim the ends of lines, so short rows are
// filled up. Empty lines between equal blocks of rows part layers. Errors go to the painting's
// pool.
#ifndef WEFT_COMMON_LINES_H
#define WEFT_COMMON_LINES_H

#include "reading.h"

typedef struct weft_line {
    size_t first, count; // among the cells
} weft_line;

typedef struct weft_lines {
    weft_painting *painting;
    weft_catalog entries;
    WEFT_ARRAY(uint32_t) cells;
    WEFT_ARRAY(weft_line) rows;
    WEFT_ARRAY(char) field;
    char separator; // of CSV, or else NUL
} weft_lines;

static inline bool weft_ends_line(char letter) {
    return letter == '\0' || letter == '\r' || letter == '\n';
}

// Reads one cell, and returns what follows it.
typedef const char *weft_field_reader(weft_lines *lines, const char *at);

void weft_lines_read(weft_lines *lines, const char *at, weft_field_reader *read_cell);

// Makes the lines the painting's cells. Short rows are filled up with the entry `filler`.
void weft_lines_lay_out(weft_lines *lines, uint32_t filler);

#endif
