// A conflict set: facts about domains that cannot all hold, from which a nogood is made.
//
// A fact about a narrow variable is a set of values that it has lost, which covers =, !=, <= and >=
// alike. A wide variable has a fact about each bound. Facts about the same *slot* merge into one.
#ifndef WEFT_ENGINE_CONFLICT_SET_H
#define WEFT_ENGINE_CONFLICT_SET_H

#include "store.h"

typedef uint32_t fact_slot; // twice the variable, plus 1 for a wide variable's upper bound

typedef struct conflict_set {
    // Laid out as the domains are: the lost values, or how far each bound has moved in. 0 is no
    // fact.
    uint64_t *facts;
    uint8_t *marks;           // by slot
    fact_slot *slots, *fresh; // those that have had a fact, and those whose fact has just grown
    size_t count, fresh_count;
    uint64_t *spare; // room for any domain
} conflict_set;

enum { SLOT_LISTED = 1, SLOT_FRESH = 2 };

bool weft_conflict_set_init(conflict_set *nogood, weft_store *store);
void weft_conflict_set_clear(weft_store *store);

static inline uint64_t *fact_of(const weft_store *store, const var_block *block, fact_slot place) {
    return store->conflict->facts + offset_of(block, place / 2) + place % 2;
}

static inline size_t fact_words(const var_block *block) {
    return block->wide ? 1 : block->words;
}

static inline void conflict_note_growth(conflict_set *nogood, fact_slot place) {
    uint8_t marks = nogood->marks[place];
    nogood->marks[place] = SLOT_LISTED | SLOT_FRESH;
    if (!(marks & SLOT_LISTED))
        nogood->slots[nogood->count++] = place;
    if (!(marks & SLOT_FRESH))
        nogood->fresh[nogood->fresh_count++] = place;
}

// Adds lost values in the word `at` of all the domains.
static inline void conflict_add_word(conflict_set *nogood, weft_var var, size_t at, uint64_t lost) {
    if (lost & ~nogood->facts[at]) {
        nogood->facts[at] |= lost;
        conflict_note_growth(nogood, 2 * var);
    }
}

// Adds the fact that a decision makes true.
void weft_conflict_set_choice(weft_store *store, choice decision);

#endif
