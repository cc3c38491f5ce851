// Setting a puzzle: from a solution with all its clues to as few as leave it the only one.
#ifndef WEFT_SETTING_SETTER_H
#define WEFT_SETTING_SETTER_H

#include "../hints/hints.h"
#include "../model/model.h"

// A variable that may be a clue.
typedef struct slot {
    weft_var var;
    uint32_t partner;         // the slot that is given or left out along with it; maybe itself
    const declaration *array; // if it has a blank, so that it is always given; otherwise NULL
} slot;

// The clues of a puzzle in the making, by variable.
typedef struct instance {
    int64_t *values;
    bool *is_given;
} instance;

// Errors go to the pool, and so does an interrupt. Every later question then gives up at once.
typedef struct setter {
    weft_pool *pool;
    const weft_invention *wanted;
    weft_random random;
    const weft_puzzle *rules; // whose own clues always hold
    size_t var_count;         // as far as any slot or answer goes
    weft_solver *checker;     // of the rules
    struct drafter *model;    // NULL for a grid puzzle
    WEFT_ARRAY(slot) slots;
    WEFT_ARRAY(weft_var) answers; // of a model; a grid puzzle needs none
    instance now;
    literal_list pins;
    uint64_t work;
} setter;

static inline bool is_setting(const setter *job) {
    return !weft_pool_error(job->pool);
}

// questions.c

// Makes a solver, which is the caller's to free. NULL on failure.
weft_solver *weft_setter_solver(setter *job, const weft_model *model, const weft_options *options);

// Makes the checker, in place of any earlier one.
bool weft_setter_check(setter *job, const weft_puzzle *rules);

// Adds slots for a grid of consecutive variables, or for a row, with their partners.
void weft_add_slots(setter *job, weft_var first, uint32_t width, uint32_t height,
                    const declaration *array);

// Makes the pins those of the rules. The second adds the clues that are given.
void weft_pin_rules(setter *job);
void weft_pin_clues(setter *job);
void weft_add_pin(setter *job, weft_literal pin);

// Starts anew with the pins. The second finds the first solution, and then each further one.
void weft_setter_start(setter *job, weft_solver *solver, uint64_t seed);
weft_outcome weft_setter_next(setter *job, weft_solver *solver);

// Whether the clues leave a solution other than the present one: WEFT_SOLVED, with that solution in
// the checker, WEFT_IMPOSSIBLE or WEFT_GAVE_UP.
weft_outcome weft_find_other(setter *job);

// thin.c

// One change of a slot and its partner, which can be taken back.
typedef struct move {
    uint32_t slot;
    int64_t values[2]; // before it
} move;

typedef WEFT_ARRAY(move) move_list;

// Takes clues away in random order, for as long as the solution stays the only one.
void weft_thin(setter *job, move_list *moves);
void weft_take_back(setter *job, const move *made);

// drafts.c

// What is kept between the drafts of one model.
typedef struct drafter {
    weft_puzzles *twin; // the model with its constraints for inventing
    weft_solver *maker;
    const declarations *declared;
    bool *is_clue, *is_data; // by declaration; the second are the clues that have a blank
    weft_puzzles *reading;   // the model with the latest values of those
} drafter;

// Finds the slots and the answers of a model.
void weft_drafter_open(setter *job, const weft_puzzles *model, drafter *made);
void weft_drafter_close(drafter *made);

// For a loose model: once the clues with a blank have changed, this makes the rules and the checker
// anew, with those as data.
void weft_drafter_update(setter *job);

// Looks for a solution that all its clues together define. Returns false if this attempt found
// none.
bool weft_draft(setter *job, drafter *model);

#endif
