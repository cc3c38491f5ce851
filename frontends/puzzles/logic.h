// Building a model out of truths and sums, as a compiler does. A truth is a literal, so most
// comparisons need no variable of their own. Errors stick to the model.
#ifndef WEFT_PUZZLES_LOGIC_H
#define WEFT_PUZZLES_LOGIC_H

#include <weft/csp.h>
#include <weft/refs.h>

#include "rulebook.h"

typedef struct logic {
    weft_model *model;
    weft_pool *pool; // the model's
    weft_literal yes, no;
    struct known_var *known;
    WEFT_ARRAY(weft_literal) spare;
    WEFT_ARRAY(struct permutation) permutations; // not yet posted
    WEFT_ARRAY(struct difference) differences;
    rulebook *book; // or NULL; set it after opening
} logic;

typedef struct linear_sum {
    const int64_t *coefficients;
    const weft_var *vars;
    size_t count;
} linear_sum;

void weft_logic_open(logic *encoder, weft_model *model);
void weft_logic_close(logic *encoder);

// These variables are auxiliary.
weft_var weft_logic_constant(logic *encoder, int64_t value);
weft_var weft_logic_new_var(logic *encoder, weft_range range);
weft_literal weft_logic_new_truth(logic *encoder);

// A variable that is 1 if the literal holds, and otherwise 0.
weft_var weft_logic_var_of(logic *encoder, weft_literal truth);

// The range that it was created with, or just 0 once the model has an error.
weft_range weft_logic_range(const logic *encoder, weft_var var);

// Whether the ranges that the variables were created with settle it.
bool weft_logic_holds(const logic *encoder, weft_literal truth);

void weft_logic_clause(logic *encoder, const weft_literal *truths, size_t count);

// `result` holds exactly when some of the truths, or all of them, do.
void weft_logic_any(logic *encoder, const weft_literal *truths, size_t count, weft_literal result);
void weft_logic_all(logic *encoder, const weft_literal *truths, size_t count, weft_literal result);

// `result` holds exactly when one of the two does and the other not.
void weft_logic_differ(logic *encoder, weft_literal one, weft_literal other, weft_literal result);

// Returns false unless the comparison is about one variable at most, and so is a literal.
bool weft_logic_as_literal(logic *encoder, linear_sum sum, weft_relation relation, int64_t constant,
                           weft_literal *truth);

// `result` holds exactly when the comparison does.
void weft_logic_compare(logic *encoder, linear_sum sum, weft_relation relation, int64_t constant,
                        weft_literal result);

// `result` holds exactly when the variable is in one of the ranges, which ascend and do not touch.
void weft_logic_member(logic *encoder, weft_var var, const weft_range *ranges, size_t count,
                       weft_literal result);

// No two of the variables are equal. If they must use up all their values, the constraint waits
// for weft_logic_close, which posts those that overlap as one.
void weft_logic_all_different(logic *encoder, const weft_var *vars, size_t count,
                              weft_strength strength);
void weft_logic_post_permutations(logic *encoder);

// Notes a comparison that always holds. If some are at odds in a circle, as a < b < c < a is, then
// closing says so: on wide variables the solver would take a step for each of their values.
void weft_logic_note_difference(logic *encoder, linear_sum sum, weft_relation relation,
                                int64_t constant);
void weft_logic_check_differences(logic *encoder);

// Sorts single values into such ranges, in place, and returns their number.
size_t weft_merge_ranges(weft_range *ranges, size_t count);

#endif
