// Tables, as uthash tables in a pool.
#include "table.h"

#define uthash_malloc(size) weft_resize(table->pool, NULL, 1, size)
#define uthash_free(block, size) weft_release(table->pool, block)
#include <uthash.h>

typedef struct weft_table_entry {
    UT_hash_handle hh;
    uint32_t number;
    char key[];
} entry;

uint32_t *weft_table_find(const weft_table *table, const void *key, size_t size) {
    entry *found = NULL;
    HASH_FIND(hh, table->entries, key, (unsigned)size, found);
    return found ? &found->number : NULL;
}

uint32_t *weft_table_at(weft_table *table, const void *key, size_t size) {
    uint32_t *known = weft_table_find(table, key, size);
    if (known)
        return known;
    entry *found = weft_alloc(table->pool, 1, sizeof *found + size);
    if (!found)
        return NULL;
    found->number = WEFT_NONE;
    memcpy(found->key, key, size);
    HASH_ADD_KEYPTR(hh, table->entries, found->key, (unsigned)size, found);
    return found->hh.tbl ? &found->number : NULL;
}
