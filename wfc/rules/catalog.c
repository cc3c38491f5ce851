// Catalogs, as uthash tables in a pool.
#include "catalog.h"

#define uthash_malloc(size) weft_resize(known->pool, NULL, 1, size)
#define uthash_free(block, size) weft_release(known->pool, block)
#include <uthash.h>

typedef struct catalog_entry {
    UT_hash_handle hh;
    uint32_t number;
    uint64_t key[];
} catalog_entry;

// NOLINTBEGIN(readability-function-cognitive-complexity,readability-function-size): uthash's macros

static unsigned hash_of(const void *key, size_t size) {
    unsigned hash = 0;
    HASH_VALUE(key, (unsigned)size, hash);
    return hash;
}

static uint32_t look_up(const catalog *known, const void *key, size_t size, unsigned hash) {
    const catalog_entry *entry = NULL;
    HASH_FIND_BYHASHVALUE(hh, known->table, key, (unsigned)size, hash, entry);
    return entry ? entry->number : WEFT_NONE;
}

static bool insert(catalog *known, catalog_entry *entry, size_t size, unsigned hash) {
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, known->table, entry->key, (unsigned)size, hash, entry);
    return entry->hh.tbl != NULL;
}

// NOLINTEND(readability-function-cognitive-complexity,readability-function-size)

uint32_t weft_catalog_find(const catalog *known, const void *key, size_t size) {
    return look_up(known, key, size, hash_of(key, size));
}

uint32_t weft_catalog_add(catalog *known, const void *key, size_t size) {
    unsigned hash = hash_of(key, size);
    uint32_t number = look_up(known, key, size, hash);
    if (number != WEFT_NONE)
        return number;
    catalog_entry *entry = weft_resize(known->pool, NULL, 1, sizeof *entry + size);
    if (!entry || !WEFT_RESERVE(known->pool, known->keys, known->keys.count + 1))
        return WEFT_NONE;
    entry->number = (uint32_t)known->keys.count;
    memcpy(entry->key, key, size);
    if (!insert(known, entry, size, hash))
        return WEFT_NONE;
    known->keys.items[known->keys.count++] = entry->key;
    return entry->number;
}
