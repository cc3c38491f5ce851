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

// How far `values`, one for each variable of the scope, are from what is wanted: 0 at best, and at
// most WEFT_MAX_COST. The same is asked of it as of a predicate.
typedef int64_t weft_cost(const int64_t *values, size_t count, void *user);

// A preference written as a plain function. It forbids nothing: the search improves its first
// solution by the sum of all costs, calling those again whose variables have changed. If `vars` is
// NULL, they are the model's first `count`.
WEFT_API weft_constraint weft_post_cost(weft_model *model, const weft_var *vars, size_t count,
                                        weft_cost *function, void *user);

// The sum of coefficient times variable stands in `relation` to `constant`. NULL coefficients are
// all 1. A sum that could pass WEFT_MAX_VALUE is an error, never an overflow.
WEFT_API weft_constraint weft_post_linear(weft_model *model, const int64_t *coefficients,
                                          const weft_var *vars, size_t count,
                                          weft_relation relation, int64_t constant);

// The same whenever a literal holds, and exactly when it does.
WEFT_API weft_constraint weft_post_linear_if(weft_model *model, weft_literal condition,
                                             const int64_t *coefficients, const weft_var *vars,
                                             size_t count, weft_relation relation,
                                             int64_t constant);
WEFT_API weft_constraint weft_post_linear_iff(weft_model *model, weft_literal condition,
                                              const int64_t *coefficients, const weft_var *vars,
                                              size_t count, weft_relation relation,
                                              int64_t constant);

// At least one of the literals holds. A Boolean is a variable from 0 to 1.
WEFT_API weft_constraint weft_post_clause(weft_model *model, const weft_literal *literals,
                                          size_t count);

// `total` of the literals hold.
WEFT_API weft_constraint weft_post_count(weft_model *model, const weft_literal *literals,
                                         size_t count, weft_var total);

// Each of the values is taken by as many variables as its total says. Other values are free.
WEFT_API weft_constraint weft_post_cardinality(weft_model *model, const weft_var *vars,
                                               size_t count, const int64_t *values,
                                               const weft_var *totals, size_t value_count);

typedef enum weft_strength {
    WEFT_BY_VALUE,  // a value that is taken is removed from the others
    WEFT_BY_DOMAIN, // so is any that is in no solution, if all are narrow and span 1024 at most
} weft_strength;

WEFT_API weft_constraint weft_post_all_different(weft_model *model, const weft_var *vars,
                                                 size_t count, weft_strength strength);

// Each group takes each value once, as the rows, columns and boxes of a Sudoku do. The variables
// are of one block, with up to 64 values, and `groups` lists as many for each group, end to end.
// It is much faster than an all-different for each.
WEFT_API weft_constraint weft_post_permutations(weft_model *model, const weft_var *groups,
                                                size_t group_count);

// The same for any variables whose ranges lie within `min` to `max`, constants too. Each group
// takes each of those values once.
WEFT_API weft_constraint weft_post_permutations_of(weft_model *model, const weft_var *groups,
                                                   size_t group_count, int64_t min, int64_t max);

// The variables take the values of one of the rows, which lie end to end.
WEFT_API weft_constraint weft_post_table(weft_model *model, const weft_var *vars, size_t count,
                                         const int64_t *rows, size_t row_count);

// `result` is the array's item at `index`, where the first has the index `first`.
WEFT_API weft_constraint weft_post_element(weft_model *model, const weft_var *array, size_t count,
                                           int64_t first, weft_var index, weft_var result);

// The same for an array of numbers.
WEFT_API weft_constraint weft_post_lookup(weft_model *model, const int64_t *array, size_t count,
                                          int64_t first, weft_var index, weft_var result);

// States are numbered from 0, and symbols are consecutive values.
typedef struct weft_automaton {
    uint32_t state_count, symbol_count;
    int64_t first_symbol;
    const uint32_t *next; // by state, then symbol: a state, or WEFT_NONE to reject
    uint32_t start;
    const bool *accepting; // by state
} weft_automaton;

// The automaton accepts the variables' values, in order. It adds auxiliary variables.
WEFT_API weft_constraint weft_post_regular(weft_model *model, const weft_var *vars, size_t count,
                                           const weft_automaton *automaton);

// `result` is the least, or the greatest, of the variables. Of none there is no such value.
WEFT_API weft_constraint weft_post_minimum(weft_model *model, const weft_var *vars, size_t count,
                                           weft_var result);
WEFT_API weft_constraint weft_post_maximum(weft_model *model, const weft_var *vars, size_t count,
                                           weft_var result);

// A division by 0 has no result.
typedef enum weft_operation {
    WEFT_TIMES,
    WEFT_DIVIDE,          // towards 0, as in C
    WEFT_REMAINDER,       // with the sign of the dividend
    WEFT_FLOOR_DIVIDE,    // downwards, as in Python
    WEFT_FLOOR_REMAINDER, // with the sign of the divisor
    WEFT_POWER,           // to a negative exponent, 1 divided by the power; 0 to the 0 is 1
    WEFT_ABS,             // of `left` alone
} weft_operation;

// `result` is exactly what the operation gives; nothing wraps round.
WEFT_API weft_constraint weft_post_arithmetic(weft_model *model, weft_operation operation,
                                              weft_var left, weft_var right, weft_var result);

typedef struct weft_range {
    int64_t min, max;
} weft_range;

// Bounds on an operation's results, for making its result's variable. They are exact for single
// values, reversed if there is no result, and one past WEFT_MAX_VALUE where they would be further.
WEFT_API weft_range weft_operation_range(weft_operation operation, weft_range left,
                                         weft_range right);

// vars[i] is j exactly when others[j] is i. The arrays' indices start at `first` and
// `others_first`.
WEFT_API weft_constraint weft_post_inverse(weft_model *model, const weft_var *vars, int64_t first,
                                           const weft_var *others, int64_t others_first,
                                           size_t count);

// Each variable is the index of the next, from `first`, and they make one tour of them all.
WEFT_API weft_constraint weft_post_circuit(weft_model *model, const weft_var *next, size_t count,
                                           int64_t first);

typedef struct weft_task {
    weft_var start, duration, demand;
} weft_task;

// No duration or demand is negative, and at no time do the running tasks demand more than the
// capacity. Without tasks it always holds.
WEFT_API weft_constraint weft_post_cumulative(weft_model *model, const weft_task *tasks,
                                              size_t count, weft_var capacity);

WEFT_END_DECLS

#endif
