// The constraints that come with the core. Each function copies the arrays that it is given, allows
// a variable to appear more than once, and returns WEFT_NONE once the model has an error.
#ifndef WEFT_CONSTRAINTS_H
#define WEFT_CONSTRAINTS_H

#include <weft/solver.h>

WEFT_BEGIN_DECLS

// Says whether `values`, one for each variable of the scope, are allowed together. It must give the
// same answer for the same values, and may be called from every thread that runs a solver.
typedef bool weft_predicate(const int64_t *values, size_t count, void *user);

// A constraint written as a plain function. It is forward-checked: once a single variable is
// undecided, the values that the function rejects are removed. `user` must outlive the model.
WEFT_API weft_constraint weft_post_predicate(weft_model *model, const weft_var *vars, size_t count,
                                             weft_predicate *predicate, void *user);

// The sum of coefficient times variable stands in `relation` to `constant`. NULL coefficients are
// all 1. A sum that could pass WEFT_MAX_VALUE is an error, never an overflow.
WEFT_API weft_constraint weft_post_linear(weft_model *model, const int64_t *coefficients,
                                          const weft_var *vars, size_t count,
                                          weft_relation relation, int64_t constant);

WEFT_END_DECLS

#endif
