// Going back along the trail, and forgetting its beginning.
#include "store.h"

void weft_save(weft_store *store, uint64_t *word) {
    // A failure stays in the pool, and ends the search before it next backtracks.
    saved_word saved = {.value = *word};
    saved.word = word;
    (void)WEFT_PUSH(store->pool, store->trail.saves, saved);
}

void weft_trail_undo(weft_store *store, trail_mark mark) {
    trail *log = &store->trail;
    while (log->vars.count > mark.vars) {
        weft_var var = log->vars.items[--log->vars.count];
        const var_block *block = block_of(store->model, var);
        log->domains.count -= block->words;
        if (store->recording && log->latest[var] == log->vars.count)
            log->latest[var] = log->records.items[log->vars.count].previous;
        weft_bits_copy(domain_of(store, block, var), log->domains.items + log->domains.count,
                       block->words);
    }
    while (log->saves.count > mark.saves) {
        saved_word saved = log->saves.items[--log->saves.count];
        *saved.word = saved.value;
    }
    trail_next_round(store);
}

void weft_trail_wind_back(weft_store *store, trail_mark *here) {
    trail *log = &store->trail;
    const record *change = &log->records.items[--here->vars];
    weft_var var = log->vars.items[here->vars];
    const var_block *block = block_of(store->model, var);
    weft_bits_copy(domain_of(store, block, var), log->domains.items + change->domain_at,
                   block->words);
    log->latest[var] = change->previous;
    while (here->saves > change->saves) {
        saved_word saved = log->saves.items[--here->saves];
        *saved.word = saved.value;
    }
}

static void drop_front(void *items, size_t *count, size_t dropped, size_t size) {
    *count -= dropped;
    if (dropped > 0 && *count > 0)
        memmove(items, (char *)items + dropped * size, *count * size);
}

void weft_trail_forget(weft_store *store, trail_mark mark) {
    trail *log = &store->trail;
    drop_front(log->vars.items, &log->vars.count, mark.vars, sizeof(weft_var));
    drop_front(log->domains.items, &log->domains.count, mark.domains, sizeof(uint64_t));
    drop_front(log->saves.items, &log->saves.count, mark.saves, sizeof(saved_word));
    trail_next_round(store);
}
