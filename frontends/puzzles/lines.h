// Reading a text line by line.
#ifndef WEFT_PUZZLES_LINES_H
#define WEFT_PUZZLES_LINES_H

#include "puzzles.h"

typedef struct line_reader {
    weft_puzzles *puzzles;
    const char *rest;
    const char *start, *end; // of the line, without blanks round it
    size_t number;
    bool tabs_part_fields; // and so are no blanks
} line_reader;

// Returns false at the end of the text, or after an error.
bool weft_next_line(line_reader *lines);

// Records an error at the line, and returns false.
bool weft_line_fail(const line_reader *lines, const char *format, ...) WEFT_PRINTF(2, 3);

// Whether the rest of the text is a table from a spreadsheet, which leaves its blank cells empty.
// One that marks them with any of `blanks` may have empty fields for layout. If tabs part the
// table's cells, each of at most `widest` characters, the reader keeps them from here on.
bool weft_detect_table(line_reader *lines, const char *blanks, size_t widest);

// Whether a field with nothing in it ends here, which may be the end of the line.
bool weft_ends_empty_field(const line_reader *lines, const char *at);

// Reads digits and moves past them. A number beyond 32 bits gives UINT32_MAX.
uint32_t weft_take_number(const char **at);

#endif
