// A FlatZinc model: as it is parsed, and while it is turned into one of weft's.
#ifndef WEFT_PUZZLES_FLATZINC_H
#define WEFT_PUZZLES_FLATZINC_H

#include "../logic.h"
#include "../puzzles.h"

// A variable without bounds is searched within plus and minus this.
#define CLAMP (INT64_C(1) << 40)

typedef enum term_kind { TERM_NUMBER, TERM_VAR, TERM_SET, TERM_ARRAY, TERM_ANNOTATION } term_kind;

typedef struct term {
    term_kind kind;
    uint32_t count; // of ranges, items or arguments
    union {
        int64_t number; // or the index of a variable. A Boolean is 0 or 1
        const char *name;
    };
    union {
        const weft_range *ranges;
        const struct term *items;
    };
} term;

typedef struct variable {
    weft_range range; // beyond WEFT_MAX_VALUE where there is no bound
    weft_range kept;  // that, while a narrower one is tried out
    term holes;       // its domain, if that is a set of several ranges
    bool is_bool, is_shown;
    bool by_values;                  // some constraint cares for more than its bounds
    uint32_t degree;                 // how many constraints it is in
    const struct statement *counted; // the latest of those
    weft_var var;                    // WEFT_NONE until it is needed
    weft_literal truth; // that a Boolean stands for; its variable is WEFT_NONE until then
} variable;

typedef struct statement {
    const struct builtin *builtin;
    const term *arguments;
    uint32_t line;
    bool wants_domain, posted;
} statement;

typedef struct shown {
    const char *name;
    term value;
    term index_sets; // of an array
    bool is_bool;
    const weft_var *vars;
    const term *sets; // in place of `vars`, if its values are sets; those are always constants
} shown;

typedef WEFT_ARRAY(shown) shown_list;

typedef struct flatzinc {
    weft_puzzles *puzzles;
    weft_pool *pool; // lasts until the model is built, and has the first error
    WEFT_ARRAY(variable) variables;
    WEFT_ARRAY(statement) statements;
    shown_list outputs; // in the puzzles' pool
    term annotations, objective;
    int direction; // 1 to maximise, -1 to minimise
    logic encoder;
} flatzinc;

// How a builtin's last argument is bounded by the others.
typedef enum bounding { BOUNDS_NOTHING, BOUNDS_LINEAR, BOUNDS_OPERATION, BOUNDS_HULL } bounding;

typedef struct builtin {
    const char *name;
    // A letter for each argument: n a number, s a set, b a Boolean, i an integer, and v one whose
    // single values matter. A capital is an array of them.
    const char *signature;
    void (*post)(flatzinc *model, const statement *given);
    int detail; // a relation or an operation
    bounding bounds;
} builtin;

// parse.c

void weft_flatzinc_parse(flatzinc *model, weft_text text);

// builtins.c

const builtin *weft_find_builtin(const char *name, size_t argument_count);

// The sum and the constant of a linear builtin or a comparison, with terms for its variables.
typedef struct comparison {
    WEFT_ARRAY(int64_t) coefficients;
    WEFT_ARRAY(term) terms;
    weft_relation relation;
    int64_t constant;
} comparison;

comparison weft_comparison_of(flatzinc *model, const statement *given);
void weft_comparison_free(flatzinc *model, comparison *made);

// Lets the Booleans that only name a literal be that literal.
void weft_flatzinc_find_aliases(flatzinc *model);

// globals.c

extern const builtin weft_global_builtins[]; // ends with one that has no name

// terms.c. Variables are made when they are first needed.

weft_range weft_term_range(const flatzinc *model, term given);
weft_var weft_term_var(flatzinc *model, term given);
weft_literal weft_term_truth(flatzinc *model, term given);

// These are NULL if out of memory.
weft_var *weft_term_vars(flatzinc *model, term array);
weft_literal *weft_term_truths(flatzinc *model, term array);
int64_t *weft_term_numbers(flatzinc *model, term array);

// bounds.c

// Gives bounds to the variables that have none, where the constraints imply some.
void weft_flatzinc_infer_bounds(flatzinc *model);

// An optimum that is nearer to 0 than this has no better solution beyond the clamp. It may be 0.
int64_t weft_flatzinc_safe_optimum(flatzinc *model);

// search.c

// Notes which variables the annotations need the single values of.
void weft_flatzinc_mark_search(flatzinc *model);

void weft_flatzinc_post_search(flatzinc *model);

#endif
