// A puzzle as a person reads it: clues in words, each of which stands for some of a model's
// constraints, and the unknowns that an answer names. Hints and clashes are told in these terms.
#ifndef WEFT_PUZZLES_RULEBOOK_H
#define WEFT_PUZZLES_RULEBOOK_H

#include <weft/puzzle.h>
#include <weft/support.h>

// Variables that all differ. A person strikes a value out of the others without thinking.
typedef struct distinct_group {
    const weft_var *vars;
    size_t count;
    uint32_t clue;
    size_t constraint_count; // that it takes in the model
} distinct_group;

typedef struct rulebook rulebook;

// Both give a text in the book's pool, or NULL if out of memory.
typedef const char *var_namer(const rulebook *book, weft_var var);
typedef const char *value_namer(const rulebook *book, weft_var var, int64_t value);

struct rulebook {
    weft_pool *pool;       // it has the errors too
    weft_puzzles *puzzles; // which own the model and the pool
    const weft_model *model;
    WEFT_ARRAY(const char *) clues;
    // By constraint: its clue, or WEFT_NONE if it only says what an auxiliary variable means.
    WEFT_ARRAY(uint32_t) owners;
    uint32_t owner; // of the constraints that are being posted
    WEFT_ARRAY(distinct_group) groups;
    WEFT_ARRAY(weft_var) unknowns;
    const weft_literal *givens;
    size_t given_count;
    var_namer *name;
    value_namer *spell; // NULL for numbers
    const void *details;
};

// Makes the puzzle's model again, with its clues kept apart. Returns NULL on failure.
rulebook *weft_rulebook_open(const weft_puzzles *puzzles, size_t index, weft_error *error);
void weft_rulebook_close(rulebook *book);

// For those who build a model. These do nothing if `book` is NULL, as it is for solving.

// The constraints that are posted from now on belong to that clue. Returns the one before.
uint32_t weft_rulebook_own(rulebook *book, uint32_t clue);

// Likewise, to a new clue.
void weft_rulebook_begin(rulebook *book, const char *format, ...) WEFT_PRINTF(2, 3);

// Posts an all-different as part of the present clue.
void weft_rulebook_distinct(rulebook *book, const weft_var *vars, size_t count,
                            weft_strength strength);

// Such as "blue is 2" or "height[0, 3] is not 1". It is "" if out of memory.
const char *weft_rulebook_say(const rulebook *book, weft_literal literal);
const char *weft_rulebook_spell(const rulebook *book, weft_var var, int64_t value);

#endif
