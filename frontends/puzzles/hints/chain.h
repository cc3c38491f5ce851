// A chain of deductions in the making: what is known so far, and why.
//
// It always takes the easiest kind of step that it finds. In order, those are: a value that has one
// place left among variables that all differ; a variable that has one value left; what one clue
// says; what it rules out when a value is tried; what all the ways to meet it have in common; what
// two clues rule out when a value is tried; the same with all clues; and a search.
#ifndef WEFT_HINTS_CHAIN_H
#define WEFT_HINTS_CHAIN_H

#include "hints.h"

// Difficulties, in tenths. A step that tries a value costs more with each clue that it takes.
enum {
    ONLY_PLACE = 10,
    ONLY_VALUE = 15,
    ONE_CLUE = 20,
    SUPPOSING = 30,
    ALL_WAYS = 35,
    SEARCHING = 25
};

// In place of a fact, for a value that is still open and for one that never was.
#define OPEN WEFT_NONE
#define NEVER (WEFT_NONE - 1)

typedef enum reason_kind {
    BY_GIVEN,
    BY_ROUTINE, // another variable of a group has the value. Nobody needs a hint for that
    BY_PLACE,   // no other variable of a group can have it
    BY_VALUE,   // the variable has no other left
    BY_CLUES,   // the opposite fails once those are propagated
    BY_SEARCH,
} reason_kind;

typedef struct fact {
    weft_literal literal;
    reason_kind kind;
    uint32_t unknown; // or WEFT_NONE for a given of a variable that is no part of the answer
    uint32_t group;   // of a routine fact or an only place
    uint32_t source;  // the fact that a routine one follows from
    uint32_t earlier; // the fact that had ruled the same value out, or OPEN
    uint32_t known;   // how many facts there were when it was found
    number_list clues;
    uint32_t difficulty;
    bool is_told;
} fact;

typedef struct unknown {
    weft_var var;
    int64_t min, answer;
    uint32_t *removals; // by value from `min`: the fact that rules it out. NULL if it is wide
    uint32_t size, left;
    uint32_t placing; // the fact that gives its value, or OPEN
    bool is_free;     // the puzzle has answers in which it differs
    number_list groups, clues;
} unknown;

typedef struct clue_state {
    number_list scope; // the unknowns that it is about
    uint32_t changed;  // how many facts there were after the last about those
    uint32_t tried[4]; // likewise, when it was last looked at in each way
    bool is_group;     // it says only that some unknowns differ
} clue_state;

typedef struct chain {
    trials ask;
    const rulebook *book;
    weft_pool *pool;
    WEFT_ARRAY(unknown) unknowns;
    uint32_t *unknown_of;           // by variable, or WEFT_NONE
    WEFT_ARRAY(number_list) groups; // of unknowns, numbered as the book's; empty if of others too
    clue_state *clues;
    number_list order; // of the clues, the narrowest first
    WEFT_ARRAY(fact) facts;
    uint32_t pinned; // how many facts the trials' pins were made from, or WEFT_NONE
    size_t open_count;
    number_list efforts; // the difficulty of each time that the chain got further
} chain;

static inline bool has_number(const number_list *list, uint32_t number) {
    for (size_t k = 0; k < list->count; k++)
        if (list->items[k] == number)
            return true;
    return false;
}

// facts.c

// Returns false unless the puzzle has an answer and all is well. `end` then says which.
bool weft_chain_open(chain *links, const rulebook *book, const weft_interrupt *interrupt,
                     chain_end *end);

// Adds a fact about an unknown, and the routine ones that follow, unless it is known already.
void weft_chain_add(chain *links, fact added);

// The latest of the first so many facts that rules a value out, or OPEN or NEVER.
uint32_t weft_chain_removal(const chain *links, const unknown *each, uint32_t offset,
                            uint32_t known);

// Whether a fact is worth a pin, among the first so many: it is not outdone by a later one.
bool weft_chain_is_live(const chain *links, uint32_t index, uint32_t known);

// Has the next trial start from all that is known.
void weft_chain_pin(chain *links);

static inline bool is_open(const unknown *each, uint32_t offset) {
    return each->placing == OPEN && each->removals[offset] == OPEN;
}

static inline bool can_lose(const unknown *each, int64_t value) {
    return each->removals && value >= each->min && value - each->min < each->size &&
           is_open(each, (uint32_t)(value - each->min));
}

// scopes.c

void weft_chain_find_scopes(chain *links);

// The first three each add what follows by one kind of step, and return whether anything did.

// singles.c

bool weft_deduce_single(chain *links);

// local.c

bool weft_deduce_locally(chain *links);

// The difficulty of trying a value against these clues.
uint32_t weft_difficulty_of(const chain *links, const number_list *clues);

// Whether trying a value leads to a conflict, in the trial that has just been run. It leaves the
// trial as it was, and gives the work that it took.
bool weft_chain_probe(chain *links, weft_literal tried, uint64_t *work);

// global.c

bool weft_deduce_globally(chain *links);

// Whether the clues in use and the pins force the literal.
weft_outcome weft_chain_refute(chain *links, weft_literal forced, bool searching);

// telling.c

// Adds the hint for a fact, after those for the facts that it rests on.
void weft_chain_tell(chain *links, uint32_t index, explanation *told);

#endif
