// A nogood being drafted: facts about domains that cannot all hold.
//
// A fact about a narrow variable is a set of values that it has lost, which covers =, !=, <= and >=
// alike. A wide variable has a fact about each bound. Facts about the same *slot* merge into one.
#ifndef WEFT_LEARN_DRAFT_H
#define WEFT_LEARN_DRAFT_H

#include "../store.h"

typedef uint32_t fact_slot; // twice the variable, plus 1 for a wide variable's upper bound

typedef struct draft {
    // Laid out as the domains are: the lost values, or how far each bound has moved in. 0 is no
    // fact.
    uint64_t *facts;
    uint8_t *marks;           // by slot
    fact_slot *slots, *fresh; // those that have had a fact, and those whose fact has just grown
    size_t count, fresh_count;
    uint64_t *spare; // room for any domain
} draft;

enum { SLOT_LISTED = 1, SLOT_FRESH = 2 };

bool weft_draft_init(draft *nogood, weft_store *store);
void weft_draft_clear(weft_store *store);

static inline uint64_t *fact_of(const weft_store *store, const var_block *block, fact_slot place) {
    return store->draft->facts + offset_of(block, place / 2) + place % 2;
}

static inline size_t fact_words(const var_block *block) {
    return block->wide ? 1 : block->words;
}

static inline void draft_note_growth(draft *nogood, fact_slot place) {
    uint8_t marks = nogood->marks[place];
    nogood->marks[place] = SLOT_LISTED | SLOT_FRESH;
    if (!(marks & SLOT_LISTED))
        nogood->slots[nogood->count++] = place;
    if (!(marks & SLOT_FRESH))
        nogood->fresh[nogood->fresh_count++] = place;
}

// Adds lost values in the word `at` of all the domains.
static inline void draft_add_word(draft *nogood, weft_var var, size_t at, uint64_t lost) {
    if (lost & ~nogood->facts[at]) {
        nogood->facts[at] |= lost;
        draft_note_growth(nogood, 2 * var);
    }
}

// Adds the fact that a decision makes true.
void weft_draft_choice(weft_store *store, choice decision);

#endif
