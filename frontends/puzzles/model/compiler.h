// Compiles expressions into constraints, by evaluating them with values that may be unknown.
//
// After an error every function returns at once with a harmless value.
#ifndef WEFT_MODEL_COMPILER_H
#define WEFT_MODEL_COMPILER_H

#include <weft/catalog.h>
#include <weft/tileset.h>

#include "../logic.h"
#include "../puzzles.h"
#include "syntax.h"

enum { MOST_STEPS = 8000000 }; // of evaluation, and items of lists, in a whole model
enum { MOST_DEPTH = 1000 };    // of evaluation, through definitions that use each other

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
    struct guard *outer;
    bool is_joined; // the truth includes those of the outer guards
} guard;

// A named expression, perhaps with parameters.
typedef struct definition {
    const char *name, *text;
    const node *body;
    node *parameters; // a NODE_FOR that binds their list, or NULL if it is not called
    uint32_t parameter_count;
} definition;

typedef struct compiler {
    logic encoder;
    source in;                    // its pool lasts for one constraint
    WEFT_ARRAY(binding) bindings; // the data and the variables
    WEFT_ARRAY(const char *) words;
    bool are_words_in_order; // every list of words has them in the order of their numbers
    WEFT_ARRAY(definition) definitions;
    weft_catalog uses; // of definitions, each with its arguments: its place among the results
    value_list results;
    const char *description; // of the constraint, if it has one
    const char *whole;       // its expression
    bool is_in_clue, has_items;
    weft_host_functions hosted;
    const char **quoted_words; // the words as JSON, once a call of those has needed them
    struct loop *scope;        // the innermost `for`, or NULL
    guard *guard;              // NULL where evaluation is certain to get
    uint64_t steps, guard_uses;
    uint32_t depth;
    bool is_loose; // a weak constraint stands in for one whose data is unknown
} compiler;

static inline bool has_failed(const compiler *job) {
    return job->in.raised || weft_pool_error(job->in.pool) != NULL;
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

// A number, a word or a text that depends on no variable.
static inline bool is_constant(value given) {
    return given.kind != VALUE_LIST && given.kind != VALUE_TRUTH && given.count == 0;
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

// guards.c

// What follows is evaluated only where the truth holds.
void weft_push_guard(compiler *job, weft_literal truth);

// Goes back to an outer guard. Returns whether an error was raised under those that it drops.
bool weft_pop_guards(compiler *job, guard *outer);

// A variable that is `var` wherever the guard holds, and `otherwise` where it does not.
weft_var weft_guarded(compiler *job, weft_var var, int64_t otherwise);

// Python raises an error here, whatever the variables are. Under a guard, the values that get here
// are no solution, and evaluation unwinds to weft_pop_guards. Under none, the model is at fault.
void weft_raise(compiler *job, const char *at, const char *format, ...) WEFT_PRINTF(3, 4);

// A disjunction or a conjunction that short-circuits: each operand guards those after it.
typedef struct cascade {
    WEFT_ARRAY(weft_literal) settling; // for each operand, that it settles the result
    guard *outer;
    bool is_conjunction;
} cascade;

cascade weft_cascade_open(const compiler *job, bool is_conjunction);

// Returns whether a further operand could be reached.
bool weft_cascade_add(compiler *job, cascade *operands, weft_literal truth);
weft_literal weft_cascade_close(compiler *job, cascade *operands, bool required);

// iterate.c. With `required`, each item that is spelt out or comprehended is required.

typedef struct iterator iterator;

iterator *weft_iterate(compiler *job, const node *tree, bool required);

// Returns false at the end, and after an error.
bool weft_next_item(compiler *job, iterator *over, value *item);

// All that iterating over the tree gives, as a list.
value weft_collect(compiler *job, const node *tree);

// The items of a list or a comprehension, all at once.
value weft_evaluate_items(compiler *job, const node *tree, bool required);

// Evaluates a tree with the names of a NODE_FOR bound to an item, and no other loop in scope.
value weft_evaluate_with(compiler *job, const node *tree, const node *clause, value item,
                         bool required);

// Writes ", with r = 2, c = 3" for the loops in scope, as far as they have plain values.
void weft_put_loop_values(const compiler *job, weft_sink *sink);

// What the loops in scope bind the name to, or NULL.
const value *weft_loop_value(const compiler *job, const char *name);
void weft_suggest_loop_names(const compiler *job, weft_suggestion *suggestion);

// lists.c

value weft_index(compiler *job, const node *tree);
value weft_pick(compiler *job, const char *at, value list, value index);

// evaluate.c

value weft_evaluate(compiler *job, const node *tree, bool required);
weft_literal weft_truth_of(compiler *job, const node *tree, bool required);

// functions.c

value weft_call_function(compiler *job, const node *call, bool required);

// definitions.c

const definition *weft_find_definition(const compiler *job, const char *name);
value weft_use_definition(compiler *job, const node *use, const definition *used, value arguments,
                          bool required);

// clues.c

// Requires a whole constraint, or one item of its comprehension. For a rulebook, each is a clue.
value weft_require_clue(compiler *job, const node *tree, bool is_item);

// Parses the expressions in the braces of a description, to find mistakes in them early.
void weft_check_description(compiler *job, const char *description);

// Writes a value that is known, unless the sink is NULL. Returns false if it is not, or is a list.
bool weft_put_known(const compiler *job, weft_sink *sink, value given);

// hosted.c

// The host's function of that name, or WEFT_NONE.
uint32_t weft_find_hosted(const compiler *job, const char *name);
value weft_call_hosted(compiler *job, const node *call, value arguments, bool required);

// globals.c: the functions that are the core's constraints.

typedef struct function_call {
    compiler *job;
    const char *at;
    const value *arguments;
    size_t count;
    bool required;
    const node *tree;
} function_call;

typedef enum function_kind {
    FUNCTION_PLAIN,
    FUNCTION_REQUIRED, // it has no truth of its own, and can only be required
    FUNCTION_LAZY,     // it gets no arguments, and evaluates what it needs from the tree
} function_kind;

typedef struct function {
    const char *name;
    size_t fewest, most; // arguments
    value (*call)(const function_call *call);
    function_kind kind;
} function;

// Each ends with one that has no name. The others are in graphs.c and regions.c.
extern const function weft_global_functions[], weft_graph_functions[], weft_region_functions[];

// An argument that is a list of equally long rows.
typedef struct grid_value {
    value cells; // row by row
    uint32_t width, height;
} grid_value;

grid_value weft_grid_argument(const function_call *call, size_t index);

// A Boolean in a block of them, for a graph's site. It says no more than the truth does.
void weft_tie_site(compiler *job, weft_var site, weft_literal truth);

// islands.c

// Each region of land has one cell with a size above 0, which is its area.
void weft_post_loose_islands(compiler *job, const weft_literal *is_land, const weft_var *sizes,
                             uint32_t width, uint32_t height);

#endif
