// Catalogs, as uthash tables in a pool.

#include <string.h>

#define uthash_malloc(size) weft_resize(known->pool, NULL, 1, size)
#define uthash_free(block, size) weft_release(known->pool, block)
#include <uthash.h>

#include <weft/catalog.h>

typedef struct weft_catalog_entry {
    UT_hash_handle hh;
    uint32_t number, value;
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

static catalog_entry *new_entry(weft_catalog *known, size_t key_size) {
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

static catalog_entry *look_up(const weft_catalog *known, const void *key, size_t size,
                              unsigned hash) {
    catalog_entry *entry = NULL;
    HASH_FIND_BYHASHVALUE(hh, known->table, key, (unsigned)size, hash, entry);
    return entry;
}

static bool insert(weft_catalog *known, catalog_entry *entry, size_t size, unsigned hash) {
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, known->table, entry->key, (unsigned)size, hash, entry);
    return entry->hh.tbl != NULL;
}

// NOLINTEND(readability-function-cognitive-complexity,readability-function-size)

// Returns NULL if out of memory.
static catalog_entry *intern(weft_catalog *known, const void *key, size_t size) {
    unsigned hash = hash_of(key, size);
    catalog_entry *entry = look_up(known, key, size, hash);
    if (entry)
        return entry;
    entry = new_entry(known, size);
    if (!entry || !WEFT_RESERVE(known->pool, known->keys, known->keys.count + 1))
        return NULL;
    entry->number = (uint32_t)known->keys.count;
    entry->value = WEFT_NONE;
    memcpy(entry->key, key, size);
    if (!insert(known, entry, size, hash))
        return NULL;
    known->keys.items[known->keys.count++] = entry->key;
    return entry;
}

uint32_t weft_catalog_add(weft_catalog *known, const void *key, size_t size) {
    const catalog_entry *entry = intern(known, key, size);
    return entry ? entry->number : WEFT_NONE;
}

uint32_t weft_catalog_find(const weft_catalog *known, const void *key, size_t size) {
    const catalog_entry *entry = look_up(known, key, size, hash_of(key, size));
    return entry ? entry->number : WEFT_NONE;
}

uint32_t *weft_catalog_at(weft_catalog *known, const void *key, size_t size) {
    catalog_entry *entry = intern(known, key, size);
    return entry ? &entry->value : NULL;
}

const uint32_t *weft_catalog_value(const weft_catalog *known, const void *key, size_t size) {
    const catalog_entry *entry = look_up(known, key, size, hash_of(key, size));
    return entry ? &entry->value : NULL;
}
