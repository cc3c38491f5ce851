// A catalog: a hash table that numbers distinct strings of bytes from 0, in order of first sight.
// It can also keep a value of the caller's with each.
#ifndef WEFT_CATALOG_H
#define WEFT_CATALOG_H

#include <weft/support.h>

WEFT_BEGIN_DECLS

// Start from `{.pool = pool}`. The pool owns all of its memory.
typedef struct weft_catalog {
    weft_pool *pool;
    WEFT_ARRAY(const void *) keys; // by number: a copy that never moves, aligned for any integer
    // The rest is the library's own.
    struct weft_catalog_entry *table;
    char *spare; // room for entries, which are allocated many at a time
    size_t spare_size;
} weft_catalog;

// The key's number, which is new if the key is. Returns WEFT_NONE if out of memory.
WEFT_API uint32_t weft_catalog_add(weft_catalog *known, const void *key, size_t size);

// The key's number, or WEFT_NONE.
WEFT_API uint32_t weft_catalog_find(const weft_catalog *known, const void *key, size_t size);

// Where the key's value is kept, which never moves. A new key is added with the value WEFT_NONE.
// Returns NULL if out of memory.
WEFT_API uint32_t *weft_catalog_at(weft_catalog *known, const void *key, size_t size);

// The same for a key that is known, and otherwise NULL.
WEFT_API const uint32_t *weft_catalog_value(const weft_catalog *known, const void *key,
                                            size_t size);

WEFT_END_DECLS

#endif
