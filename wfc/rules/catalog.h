// A catalog numbers distinct strings of bytes from 0, in order of first sight.
#ifndef WEFT_RULES_CATALOG_H
#define WEFT_RULES_CATALOG_H

#include <weft/support.h>

// Start from `{.pool = pool}`. The pool owns all of its memory.
typedef struct catalog {
    weft_pool *pool;
    struct catalog_entry *table;
    WEFT_ARRAY(const void *) keys; // by number: a copy that never moves, aligned for any integer
    char *spare;                   // room for entries, which are allocated many at a time
    size_t spare_size;
} catalog;

// The key's number, which is new if the key is. Returns WEFT_NONE if out of memory.
uint32_t weft_catalog_add(catalog *known, const void *key, size_t size);

// The key's number, or WEFT_NONE.
uint32_t weft_catalog_find(const catalog *known, const void *key, size_t size);

#endif
