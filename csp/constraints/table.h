// A table as its propagator sees it.
#ifndef WEFT_CONSTRAINTS_TABLE_H
#define WEFT_CONSTRAINTS_TABLE_H

#include "window.h"

typedef struct column {
    weft_ref ref;
    const int64_t *values; // ascending
    size_t count;
    const uint64_t *rows; // by value
} column;

typedef struct table_data {
    const column *columns;
    size_t count, row_count, words;
} table_data;

extern const weft_propagator weft_table_propagator;

#endif
