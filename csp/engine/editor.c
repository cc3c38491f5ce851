// Lends the end of the trail to a propagator, which then narrows and logs by itself.
#include <weft/editor.h>

#include "store.h"

// An editor may log a variable again and again. That is rare and harmless in a short round, where
// looking for it would cost more, but it must not let a long round's trail grow without bound.
enum { UNSIFTED_EDITS = 1024 };

weft_editor weft_editor_open(weft_store *store, weft_var var, size_t edits) {
    const var_block *block = block_of(store->model, var);
    trail *log = &store->trail;
    if (store->recording || !trail_reserve(store, edits, block->words))
        return (weft_editor){0};
    return (weft_editor){.domains = store->words + block->offset,
                         .changed = log->vars.items + log->vars.count,
                         .earlier = log->domains.items + log->domains.count};
}

// Keeps the new entries whose variables are not known to be logged in this round.
static size_t sift(trail *log, size_t count, size_t words) {
    weft_var *vars = log->vars.items + log->vars.count;
    uint64_t *earlier = log->domains.items + log->domains.count;
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        weft_var var = vars[kept] = vars[k];
        weft_bits_copy(earlier + kept * words, earlier + k * words, words);
        kept += log->logged_in[var] != log->round;
        log->logged_in[var] = log->round;
    }
    return kept;
}

void weft_editor_close(weft_store *store, weft_var var, size_t count) {
    const var_block *block = block_of(store->model, var);
    trail *log = &store->trail;
    for (size_t k = 0; block->first > 0 && k < count; k++)
        log->vars.items[log->vars.count + k] += block->first;
    log->edits += count;
    if (log->edits > UNSIFTED_EDITS)
        count = sift(log, count, block->words);
    log->vars.count += count;
    log->domains.count += count * block->words;
}
