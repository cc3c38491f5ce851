// Compiles expressions into constraints, by evaluating them with values that may be unknown.
//
// After an error every function returns at once with a harmless value.
#ifndef WEFT_MODEL_COMPILER_H
#define WEFT_MODEL_COMPILER_H

#include <weft/tileset.h>

#include "../logic.h"
#include "../puzzles.h"
#include "syntax.h"

enum { MOST_STEPS = 4000000 }; // of evaluation, and items of lists, in a whole model

typedef enum value_kind {
    VALUE_SUM,  // `constant` plus `count` terms
    VALUE_WORD, // likewise, but it is the number of a word that some variable can take
    VALUE_TEXT,
    VALUE_TRUTH,
    VALUE_LIST,
} value_kind;

typedef struct value {
    value_kind kind;
    uint32_t count;
    union {
        struct {
            int64_t constant, *coefficients;
            weft_var *vars;
        };
        const char *text;
        weft_literal truth;
        const struct value *items;
    };
} value;

typedef WEFT_ARRAY(value) value_list;

typedef struct binding {
    const char *name;
    value value;
} binding;

// What has to hold for Python to evaluate an expression at all, as a chain of truths.
typedef struct guard {
    weft_literal truth;
    const struct guard *outer;
} guard;

typedef struct compiler {
    logic maker;
    source in;                    // its pool lasts for one constraint
    weft_pool *lasting;           // has the bindings
    WEFT_ARRAY(binding) bindings; // the innermost last
    WEFT_ARRAY(const char *) words;
    const guard *guard;
    uint64_t steps;
} compiler;

static inline bool has_failed(const compiler *job) {
    return weft_pool_error(job->in.pool) != NULL;
}

static inline value number_value(int64_t number) {
    return (value){VALUE_SUM, .constant = number};
}

static inline value truth_value(weft_literal truth) {
    return (value){VALUE_TRUTH, .truth = truth};
}

static inline value list_value(const value *items, size_t count) {
    return (value){VALUE_LIST, items ? (uint32_t)count : 0, .items = items};
}

// values.c. `at` is the place to blame.

// Counts work, and returns whether all is well.
bool weft_take_steps(compiler *job, const char *at, uint64_t steps);

value weft_var_value(compiler *job, weft_var var);
value weft_as_sum(compiler *job, const char *at, value given);
value weft_as_word(compiler *job, const char *at, value given);
value weft_as_list(compiler *job, const char *at, value given);
int64_t weft_as_known(compiler *job, const char *at, value given);
weft_literal weft_as_truth(compiler *job, const char *at, value given);
weft_var weft_as_var(compiler *job, const char *at, value given);

// The items of a list, and of the lists in it.
value weft_flattened(compiler *job, const char *at, value given);
weft_var *weft_as_vars(compiler *job, const char *at, value list);

// numbers.c

// The sum of the items, each times its factor. NULL factors are all 1.
value weft_sum(compiler *job, const char *at, const value *items, const int64_t *factors,
               size_t count);
weft_range weft_range_of(compiler *job, const char *at, value sum);
value weft_operate(compiler *job, const char *at, weft_operation operation, value left,
                   value right);

// With `required`, these post the constraint and return a truth that holds.
weft_literal weft_compare(compiler *job, const char *at, value left, const char *sign, value right,
                          bool required);
weft_literal weft_any(compiler *job, const weft_literal *truths, size_t count, bool required);
weft_literal weft_all(compiler *job, weft_literal *truths, size_t count, bool required);

// A variable that is `var` wherever the guard holds, and `otherwise` where it does not.
weft_var weft_guarded(compiler *job, weft_var var, int64_t otherwise);

// lists.c

value weft_index(compiler *job, const node *tree);
value weft_pick(compiler *job, const char *at, value list, value index);

// evaluate.c

value weft_evaluate(compiler *job, const node *tree, bool required);

// The items of a list or a comprehension. With `required`, each is required and none is kept.
value weft_evaluate_items(compiler *job, const node *tree, bool required);

// functions.c

value weft_call_function(compiler *job, const node *call, bool required);

// globals.c: the functions that are the core's constraints.

typedef struct function_call {
    compiler *job;
    const char *at;
    const value *arguments;
    size_t count;
    bool required;
} function_call;

typedef struct function {
    const char *name;
    size_t fewest, most; // arguments
    value (*call)(const function_call *call);
    bool only_required;
} function;

extern const function weft_global_functions[]; // ends with one that has no name

#endif
