// Large-neighbourhood search: round after round, a random window of a full assignment is solved
// again, and the result is kept unless it costs more. Results that cost the same let it drift out
// of a rut. The schedule that owns the rounds says when each begins.
#ifndef WEFT_SEARCH_ROUNDS_H
#define WEFT_SEARCH_ROUNDS_H

#include "bandit.h"
#include "window.h"

typedef struct rounds rounds;

// A round that took this much work is over, and every variable is decided. The owner must begin
// another, finish, or set a strategy of its own.
typedef void round_ended(schedule *owner, weft_solver *solver, uint64_t work);

struct rounds {
    recovery base; // it is stuck only if a constraint has called itself `exact` in error
    schedule *owner;
    round_ended *ended;
    strategy strategy;
    window open;
    bandit sizes;
    bool restoring; // the window is getting its old values back
    bool failed;    // because no other values were found for it
    bool over;      // the assignment stays as it is
    bool proposed;  // by a constraint, and so of no size that the bandit chose
    uint32_t arm;
    uint64_t count, began;         // the latter is the work at the start of this round
    uint64_t conflicts_left, ends; // after either, the latter in work, the round is given up
    int64_t cost, gain;            // of the assignment, and by the latest round
};

// The windows are solved with the orders of `plain`.
void weft_rounds_init(rounds *made, schedule *owner, round_ended *ended, strategy plain);

// Forgets which sizes of window have paid. They will be compared over about this much work.
void weft_rounds_reset(rounds *state, uint64_t memory);

// Takes the present assignment as the one to improve, or works out its cost anew.
void weft_rounds_start(rounds *state, weft_solver *solver);

void weft_rounds_begin(rounds *state, weft_solver *solver);

// The same, with a window of the owner's choice.
void weft_rounds_begin_at(rounds *state, weft_solver *solver, weft_var centre, uint32_t radius);

// The window is the whole model, and is given up after that much work.
void weft_rounds_begin_afresh(rounds *state, weft_solver *solver, uint64_t work);

// Leaves the search with the present assignment.
void weft_rounds_finish(rounds *state, weft_solver *solver);

// Call when every variable is decided again.
void weft_rounds_judge(rounds *state, weft_solver *solver);

static inline bool in_round(const rounds *state, const weft_solver *solver) {
    return solver->strategy.recovery == &state->base;
}

#endif
