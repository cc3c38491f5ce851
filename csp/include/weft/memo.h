// A cache from domains to whatever is costly to work out from them. A search meets the same few
// thousand domains again and again.
//
// Hits and misses must not show in results, so count the same work for both.
#ifndef WEFT_MEMO_H
#define WEFT_MEMO_H

#include <weft/bits.h>
#include <weft/support.h>

WEFT_BEGIN_DECLS

// An answer stays where it is for at least this many further lookups.
#define WEFT_MEMO_SPAN 64

// Entries are written round a ring, so memory is touched only as it is needed and the oldest entry
// goes first. The index may be stale: a lookup compares the whole key.
typedef struct weft_memo {
    uint64_t *entries; // each a key, then its answer
    uint16_t *index;   // by hash
    uint32_t stride, last, next, shift;
} weft_memo;

// Makes a cache of about `bytes`. Returns false if out of memory.
static inline bool weft_memo_init(weft_memo *memo, weft_pool *pool, size_t key_words,
                                  size_t answer_words, size_t bytes) {
    size_t stride = key_words + answer_words;
    uint32_t bits = 8;
    while (bits < 16 && (stride * sizeof(uint64_t) << bits) < bytes)
        bits++;
    memo->entries = weft_alloc_words(pool, stride << bits);
    memo->index = WEFT_NEW(pool, uint16_t, (size_t)4 << bits);
    memo->stride = (uint32_t)stride;
    memo->last = (UINT32_C(1) << bits) - 1;
    memo->next = 1;
    memo->shift = 64 - (bits + 2);
    if (!memo->entries || !memo->index)
        return false;
    // The whole index points at this entry, and no domain is empty.
    memset(memo->entries, 0, key_words * sizeof(uint64_t));
    return true;
}

WEFT_INLINE uint64_t weft_bits_hash(const uint64_t *set, size_t words) {
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t sum = 0;
    for (size_t word = 0; word < words; word++)
        sum += (set[word] ^ (set[word] >> 31)) * (odd * (2 * word * odd + 1));
    return (sum ^ (sum >> 32)) * odd;
}

// Points `answer` at the answer for a set that is not empty. If it returns false the set is new,
// and the caller must fill the answer in.
WEFT_INLINE bool weft_memo_find(weft_memo *memo, const uint64_t *key, size_t words,
                                uint64_t **answer) {
    uint16_t *slot = &memo->index[weft_bits_hash(key, words) >> memo->shift];
    uint64_t *entry = memo->entries + (size_t)*slot * memo->stride;
    bool lasting = ((*slot - memo->next) & memo->last) >= WEFT_MEMO_SPAN;
    bool found = lasting && weft_bits_equal(entry, key, words);
    if (!found) {
        *slot = (uint16_t)memo->next;
        entry = memo->entries + (size_t)memo->next * memo->stride;
        memo->next = (memo->next + 1) & memo->last;
        weft_bits_copy(entry, key, words);
    }
    *answer = entry + words;
    return found;
}

WEFT_END_DECLS

#endif
