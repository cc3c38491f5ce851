// Adds facts to the conflict set.
#include "conflict_set.h"

bool weft_conflict_set_init(conflict_set *nogood, weft_store *store) {
    const weft_model *model = store->model;
    size_t slot_count = 2 * (size_t)model->var_count;
    *nogood = (conflict_set){
        .facts = WEFT_NEW(store->pool, uint64_t, model->word_count),
        .marks = WEFT_NEW(store->pool, uint8_t, slot_count),
        .slots = WEFT_NEW(store->pool, fact_slot, slot_count),
        .fresh = WEFT_NEW(store->pool, fact_slot, slot_count),
        .spare = WEFT_NEW(store->pool, uint64_t, model->most_words),
    };
    store->conflict = nogood;
    return weft_pool_ok(store->pool, NULL);
}

void weft_conflict_set_clear(weft_store *store) {
    conflict_set *nogood = store->conflict;
    for (size_t k = 0; k < nogood->count; k++) {
        fact_slot place = nogood->slots[k];
        const var_block *block = block_of(store->model, place / 2);
        uint64_t *fact = fact_of(store, block, place);
        for (size_t word = fact_words(block); word-- > 0;)
            fact[word] = 0;
        nogood->marks[place] = 0;
    }
    nogood->count = nogood->fresh_count = 0;
}

// The bits of one word that stand for the values from bit `first` to bit `last`.
static uint64_t bits_between(size_t word, size_t first, size_t last) {
    return (word == first / 64 ? UINT64_MAX << (first % 64) : UINT64_MAX) &
           (word == last / 64 ? UINT64_MAX >> (63 - last % 64) : UINT64_MAX);
}

static void add_lost_range(weft_store *store, const var_block *block, weft_var var, int64_t low,
                           int64_t high) {
    low = WEFT_MAX(low, block->min);
    high = WEFT_MIN(high, block->max);
    if (low > high)
        return;
    size_t first = (size_t)(low - block->min), last = (size_t)(high - block->min);
    for (size_t word = first / 64; word <= last / 64; word++)
        conflict_add_word(store->conflict, var, offset_of(block, var) + word,
                          bits_between(word, first, last));
}

static void add_bound(weft_store *store, const var_block *block, fact_slot place,
                      int64_t moved_in) {
    uint64_t *fact = fact_of(store, block, place);
    if (moved_in > (int64_t)*fact) {
        *fact = (uint64_t)moved_in;
        conflict_note_growth(store->conflict, place);
    }
}

void weft_because_at_least(weft_store *store, weft_var var, int64_t min) {
    const var_block *block = block_of(store->model, var);
    if (min <= block->min)
        return;
    if (block->wide)
        add_bound(store, block, 2 * var, min - block->min);
    else
        add_lost_range(store, block, var, block->min, min - 1);
}

void weft_because_at_most(weft_store *store, weft_var var, int64_t max) {
    const var_block *block = block_of(store->model, var);
    if (max >= block->max)
        return;
    if (block->wide)
        add_bound(store, block, 2 * var + 1, block->max - max);
    else
        add_lost_range(store, block, var, max + 1, block->max);
}

void weft_because_not(weft_store *store, weft_var var, int64_t value) {
    const var_block *block = block_of(store->model, var);
    if (!block->wide)
        add_lost_range(store, block, var, value, value);
    else if (value < weft_min(store, var))
        weft_because_at_least(store, var, value + 1);
    else
        weft_because_at_most(store, var, value - 1);
}

void weft_because(weft_store *store, weft_literal literal) {
    if (literal.relation == WEFT_NE)
        weft_because_not(store, literal.var, literal.value);
    if (literal.relation == WEFT_EQ || literal.relation == WEFT_GE)
        weft_because_at_least(store, literal.var, literal.value);
    if (literal.relation == WEFT_EQ || literal.relation == WEFT_LE)
        weft_because_at_most(store, literal.var, literal.value);
}

static void add_mask(weft_store *store, weft_var var, const uint64_t *mask, uint64_t inverted) {
    const var_block *block = block_of(store->model, var);
    size_t last = (size_t)(block->max - block->min), at = offset_of(block, var);
    for (size_t word = 0; word <= last / 64; word++)
        conflict_add_word(store->conflict, var, at + word,
                          (mask[word] ^ inverted) & bits_between(word, 0, last));
}

void weft_because_lost(weft_store *store, weft_var var, const uint64_t *mask) {
    add_mask(store, var, mask, 0);
}

void weft_because_within(weft_store *store, weft_var var, const uint64_t *mask) {
    add_mask(store, var, mask, UINT64_MAX);
}

void weft_because_domain(weft_store *store, weft_var var) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *domain = domain_of(store, block, var);
    if (block->wide) {
        weft_because_at_least(store, var, (int64_t)domain[0]);
        weft_because_at_most(store, var, (int64_t)domain[1]);
    } else {
        weft_because_within(store, var, domain);
    }
}

void weft_conflict_set_choice(weft_store *store, choice decision) {
    if (decision.mask)
        weft_because_within(store, decision.literal.var, decision.mask);
    else
        weft_because(store, decision.literal);
}
