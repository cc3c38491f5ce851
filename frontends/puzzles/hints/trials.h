// Asks what follows from just some of a rulebook's clues.
#ifndef WEFT_HINTS_TRIALS_H
#define WEFT_HINTS_TRIALS_H

#include <weft/propagator.h>

#include "../rulebook.h"

typedef WEFT_ARRAY(uint32_t) number_list;
typedef WEFT_ARRAY(weft_literal) literal_list;

// Errors go to the book's pool, and so does an interrupt. Every trial then gives up at once.
typedef struct trials {
    const rulebook *book;
    weft_pool *pool;
    weft_solver *solver;
    weft_interrupt interrupt;
    number_list *constraints; // by clue
    number_list all, enabled; // clues
    literal_list pins;        // for the next trial
    uint64_t work;            // of the trials so far
} trials;

// A search gives up after `work_limit`.
bool weft_trials_open(trials *ask, const rulebook *book, uint64_t work_limit,
                      const weft_interrupt *interrupt);
void weft_trials_close(trials *ask);

// Leaves on these clues, and no others.
void weft_trials_use(trials *ask, const uint32_t *clues, size_t count);

// Starts anew with the pins. Without `searching` it stops short of any decision, and then gives
// WEFT_RUNNING unless the pins and the clues are at odds.
weft_outcome weft_trials_run(trials *ask, bool searching);

static inline bool weft_trials_ok(const trials *ask) {
    return !weft_pool_error(ask->pool);
}

#endif
