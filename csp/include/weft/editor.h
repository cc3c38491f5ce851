// Narrowing without a call or a branch, for a propagator that changes a block's domains by the
// million. An editor writes straight into the store and its log of changes.
#ifndef WEFT_EDITOR_H
#define WEFT_EDITOR_H

#include <weft/propagator.h>

WEFT_BEGIN_DECLS

// Keep it in a local variable, so that its fields stay in registers.
typedef struct weft_editor {
    uint64_t *domains; // of the block, as in a weft_view
    uint32_t *changed; // the log: places in the block, which the caller may use as its queue
    uint64_t *earlier; // their domains before the change
    size_t count;
} weft_editor;

// Starts at most `edits` calls of weft_edit on the block of the narrow variable `var`. Nothing else
// may narrow until the editor is closed. `domains` is NULL if the search lends no editor, as when
// it needs the cause of each change: use weft_narrow then, and do not close it.
WEFT_API weft_editor weft_editor_open(weft_store *store, weft_var var, size_t edits);

// Hands the log over to the search, after a conflict too. It must not be read again.
WEFT_API void weft_editor_close(weft_store *store, weft_var var, size_t count);

// Narrows a domain and copies what it was. Returns -1 if no value would be left, and else whether
// it changed.
WEFT_INLINE int weft_bits_narrow(uint64_t *domain, const uint64_t *mask, uint64_t *earlier,
                                 size_t words) {
    if (words == 1) {
        uint64_t before = *domain, after = before & *mask;
        if (after == 0)
            return -1;
        *earlier = before;
        *domain = after;
        return after < before;
    }
#ifdef __AVX2__
    if (words == 2) {
        __m128i before = _mm_loadu_si128((const __m128i *)domain);
        __m128i kept = _mm_loadu_si128((const __m128i *)mask);
        if (_mm_testz_si128(kept, before))
            return -1;
        _mm_storeu_si128((__m128i *)earlier, before);
        _mm_storeu_si128((__m128i *)domain, _mm_and_si128(kept, before));
        return !_mm_testc_si128(kept, before);
    }
#endif
    if (!weft_bits_meet(domain, mask, words))
        return -1;
    bool changes = !weft_bits_within(domain, mask, words);
    weft_bits_copy(earlier, domain, words);
    weft_bits_and(domain, mask, words);
    return changes;
}

// Keeps only the values in `mask`, in the domain at a place in the block. Returns false, and
// changes nothing, if that would leave none.
//
// A change is logged only if bit 0 of `*unlisted` is set, and clears it. That bit must be set when
// the editor is opened, and the caller may set it again at any time.
WEFT_INLINE bool weft_edit(weft_editor *editor, uint32_t place, const uint64_t *mask,
                           uint8_t *unlisted, size_t words) {
    // Whether a domain changes is as good as random, so the entry is always written and the count
    // decides whether it stays. That costs less than a mispredicted branch.
    int changed = weft_bits_narrow(editor->domains + place * words, mask,
                                   editor->earlier + editor->count * words, words);
    if (__builtin_expect(changed < 0, 0))
        return false;
    editor->changed[editor->count] = place;
    size_t logged = (size_t)changed & *unlisted;
    editor->count += logged;
    *unlisted ^= (uint8_t)logged;
    return true;
}

WEFT_END_DECLS

#endif
