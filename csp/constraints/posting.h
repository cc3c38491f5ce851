// What the constraints share in being posted.
#ifndef WEFT_CONSTRAINTS_POSTING_H
#define WEFT_CONSTRAINTS_POSTING_H

#include <weft/constraints.h>
#include <weft/refs.h>

// A literal whose truth can be read without a call.
typedef struct fact {
    weft_ref ref;
    weft_literal literal; // its value is at most one beyond the variable's range
} fact;

typedef enum truth { FAILS, HOLDS, OPEN } truth;

WEFT_INLINE truth truth_of(const weft_call *call, const fact *said) {
    int64_t value = said->literal.value;
    truth plain = OPEN; // of the relation = or <=
    if (said->literal.relation <= WEFT_NE) {
        if (!weft_ref_has(call, said->ref, value))
            plain = FAILS;
        else if (weft_ref_is_decided(call, said->ref))
            plain = HOLDS;
    } else {
        value -= said->literal.relation == WEFT_GE;
        if (weft_ref_min(call, said->ref) > value)
            plain = FAILS;
        else if (weft_ref_max(call, said->ref) <= value)
            plain = HOLDS;
    }
    return plain == OPEN ? OPEN : (truth)(plain ^ (said->literal.relation & 1));
}

// Returns NULL if the model has an error, or has one now because a literal makes no sense.
fact *weft_facts_of(weft_model *model, const weft_literal *literals, size_t count);

// The changes that can settle a fact, or let it be enforced.
weft_wake weft_wake_for(weft_model *model, const fact *said);

// For a constraint that acts once a single variable is undecided. A narrow one loses its forbidden
// values once and for all. A wide one can lose them only as its bounds reach them.
weft_wake weft_forward_wake(const weft_ref *refs, size_t count);

// Whether the model has no error, and that many indices from `first` are values. If not, it has an
// error now.
bool weft_check_indices(weft_model *model, int64_t first, size_t count);

// A constraint that is about to be posted.
typedef struct posting {
    weft_model *model;
    weft_constraint_def def;
    WEFT_ARRAY(weft_var) scope;
} posting;

void weft_posting_add(posting *post, const weft_ref *refs, size_t count);

// Copies the data.
weft_constraint weft_posting_finish(posting *post, const void *data, size_t size);

// weft_post_linear and its kin. `condition` may be NULL.
typedef struct linear_def {
    const int64_t *coefficients;
    const weft_var *vars;
    size_t count;
    weft_relation relation;
    int64_t constant;
    const weft_literal *condition;
    bool continues;
} linear_def;

weft_constraint weft_post_linear_def(weft_model *model, linear_def def);

// `left` is `right` plus the offset, if the condition, which may be NULL, holds.
weft_constraint weft_post_offset(weft_model *model, weft_ref left, weft_ref right, int64_t offset,
                                 const fact *condition, bool continues);

// weft_post_table, and weft_post_all_different by value, as further parts.
void weft_post_table_part(weft_model *model, const weft_var *vars, size_t count,
                          const int64_t *rows, size_t row_count);
void weft_post_distinct_part(weft_model *model, const weft_ref *refs, size_t count);

#endif
