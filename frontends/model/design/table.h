// A table from strings of bytes to numbers, which start as WEFT_NONE.
#ifndef WEFT_DESIGN_TABLE_H
#define WEFT_DESIGN_TABLE_H

#include <weft/support.h>

// Start from `{.pool = pool}`. The pool owns all of its memory.
typedef struct weft_table {
    weft_pool *pool;
    struct weft_table_entry *entries;
} weft_table;

// Where the key's number is kept. Returns NULL if out of memory.
uint32_t *weft_table_at(weft_table *table, const void *key, size_t size);

// The same for a key that is known, and otherwise NULL.
uint32_t *weft_table_find(const weft_table *table, const void *key, size_t size);

#endif
