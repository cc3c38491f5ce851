// A model: variables, their domains, and the constraints between them.
//
// Building never needs a check after each call. The first error sticks to the model, later calls
// do nothing and return WEFT_NONE, and weft_solver_new reports it. To those calls a NULL model is
// one that has run out of memory. Once a solver has been made the model must not change; any number
// of solvers, on any threads, may then share it.
#ifndef WEFT_MODEL_H
#define WEFT_MODEL_H

#include <weft/base.h>

WEFT_BEGIN_DECLS

// Values lie within plus and minus this, so that the difference of two never overflows.
#define WEFT_MAX_VALUE ((INT64_C(1) << 62) - 1)
#define WEFT_MAX_VARS (UINT32_C(1) << 28)
// The most values that a variable of a block can have.
#define WEFT_MAX_BLOCK_VALUES 65536
// The most values that weft_model_int keeps track of one by one.
#define WEFT_NARROW_VALUES 1024

typedef struct weft_model weft_model;
typedef uint32_t weft_var;        // numbered from 0 in order of creation
typedef uint32_t weft_constraint; // likewise

// Returns NULL if out of memory. The model's solvers use the same allocator.
WEFT_API weft_model *weft_model_new(const weft_allocator *allocator);

// Free the model's solvers first.
WEFT_API void weft_model_free(weft_model *model);

// The first error in building the model, or NULL.
WEFT_API const weft_error *weft_model_error(const weft_model *model);

// Variables

// Adds a variable that takes a value from `min` to `max`. With more than WEFT_NARROW_VALUES values
// it is *wide*: the solver tracks only its bounds, and cannot remove a value between them.
WEFT_API weft_var weft_model_int(weft_model *model, int64_t min, int64_t max);

// Adds a wide variable, however few its values. Where only bounds matter, that is faster.
WEFT_API weft_var weft_model_wide(weft_model *model, int64_t min, int64_t max);

// Adds `count` consecutive narrow variables and returns the first. Their domains are bitsets in
// one flat array, with bit 0 for `min`.
WEFT_API weft_var weft_model_block(weft_model *model, size_t count, int64_t min, int64_t max);

// Says how often each value of the block that holds `var` should be chosen, from its least value
// up. Only ratios matter. A value of weight 0 is chosen only when no other is left. The weights are
// copied.
WEFT_API void weft_model_weights(weft_model *model, weft_var var, const double *weights);

// After that: sorts the values into groups, which are numbered below the count of values. The
// entropy that orders a variable is then that of the choice among groups until one is left, so
// dividing a value into variants does not put off the variables that may take it.
WEFT_API void weft_model_weight_groups(weft_model *model, weft_var var, const uint32_t *group_of);

// Has the search decide a variable last, unless conflicts point to it.
WEFT_API void weft_model_defer(weft_model *model, weft_var var);

// Marks a variable as a means to an end. It is deferred, and solutions that differ only in such
// variables count as one.
WEFT_API void weft_model_auxiliary(weft_model *model, weft_var var);

// Sets the objective: each solution after the first must make the variable smaller, or greater.
WEFT_API void weft_model_minimize(weft_model *model, weft_var var);
WEFT_API void weft_model_maximize(weft_model *model, weft_var var);

WEFT_API size_t weft_model_var_count(const weft_model *model);

// The range that a variable was created with. The variable must exist.
WEFT_API int64_t weft_model_min(const weft_model *model, weft_var var);
WEFT_API int64_t weft_model_max(const weft_model *model, weft_var var);

// Constraints are added by the functions of <weft/constraints.h> and <weft/propagator.h>.

WEFT_API size_t weft_model_constraint_count(const weft_model *model);

// The variable at a position of a constraint's scope, or WEFT_NONE beyond its last.
WEFT_API weft_var weft_model_scope(const weft_model *model, weft_constraint constraint,
                                   size_t position);

// Names a constraint in messages. The text is copied.
WEFT_API void weft_model_set_label(weft_model *model, weft_constraint constraint,
                                   const char *label);

// The constraint's label, or else the name of its kind; for WEFT_NONE, "the search". The model owns
// the text.
WEFT_API const char *weft_model_label(const weft_model *model, weft_constraint constraint);

WEFT_END_DECLS

#endif
