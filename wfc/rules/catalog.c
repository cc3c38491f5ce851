// Catalogs, as uthash tables in a pool.
#include "catalog.h"

#include <string.h>

#define uthash_malloc(size) weft_resize(known->pool, NULL, 1, size)
#define uthash_free(block, size) weft_release(known->pool, block)
#include <uthash.h>

typedef struct catalog_entry {
    UT_hash_handle hh;
    uint32_t number;
    uint64_t key[];
} catalog_entry;

enum { WORD = sizeof(uint64_t), FEWEST_ENTRIES = 16, BLOCK_SIZE = 32 * 1024 };

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 32);
}

// Takes a word at a time, where uthash's own functions take a byte.
static unsigned hash_of(const void *key, size_t size) {
    const unsigned char *bytes = key;
    uint64_t hash = size, word = 0;
    if (size < WORD) {
        for (size_t k = 0; k < size; k++)
            word = word << 8 | bytes[k];
    } else {
        for (size_t k = 0; k + WORD < size; k += WORD) {
            memcpy(&word, bytes + k, WORD);
            hash = mix(hash, word);
        }
        memcpy(&word, bytes + size - WORD, WORD);
    }
    return (unsigned)mix(mix(hash, word), 0);
}

static catalog_entry *new_entry(catalog *known, size_t key_size) {
    size_t size = sizeof(catalog_entry) + (key_size + WORD - 1) / WORD * WORD;
    if (known->spare_size < size) {
        size_t entries =
            WEFT_MIN(WEFT_MAX(known->keys.count, FEWEST_ENTRIES), BLOCK_SIZE / size + 1);
        char *block = weft_resize(known->pool, NULL, entries, size);
        if (!block)
            return NULL;
        known->spare = block;
        known->spare_size = entries * size;
    }
    void *entry = known->spare;
    known->spare += size;
    known->spare_size -= size;
    return entry;
}

// NOLINTBEGIN(readability-function-cognitive-complexity,readability-function-size): uthash's macros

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
    catalog_entry *entry = new_entry(known, size);
    if (!entry || !WEFT_RESERVE(known->pool, known->keys, known->keys.count + 1))
        return WEFT_NONE;
    entry->number = (uint32_t)known->keys.count;
    memcpy(entry->key, key, size);
    if (!insert(known, entry, size, hash))
        return WEFT_NONE;
    known->keys.items[known->keys.count++] = entry->key;
    return entry->number;
}
