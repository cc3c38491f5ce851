// A solver: one search through a model. It belongs to one thread at a time.
//
// The same model, options and calls give the same results on every machine, however the work is
// sliced into steps.
#ifndef WEFT_SOLVER_H
#define WEFT_SOLVER_H

#include <weft/model.h>

WEFT_BEGIN_DECLS

#define WEFT_UNLIMITED UINT64_MAX
#define WEFT_MAX_EFFORT 1000000
#define WEFT_MAX_COST (INT64_C(1) << 48) // of one preference; a greater one counts as this

typedef struct weft_solver weft_solver;

// How much is deduced after each choice. It never changes the set of solutions.
typedef enum weft_propagation {
    WEFT_PROPAGATE_DEFAULT, // as FULL, but a search by patches may put off what cannot matter yet
    WEFT_PROPAGATE_CHECK,   // nothing: decided variables are tested
    WEFT_PROPAGATE_FORWARD, // what follows from decided variables
    WEFT_PROPAGATE_FULL,    // what follows from any change, until nothing more does
} weft_propagation;

// Which variable is decided next. The first two break ties at random.
typedef enum weft_var_order {
    WEFT_VARS_DEFAULT,
    WEFT_VARS_ENTROPY,  // the least entropy of its values' weights
    WEFT_VARS_FEWEST,   // the fewest values
    WEFT_VARS_IN_ORDER, // the first that is undecided
    WEFT_VARS_FAILURES, // the fewest values for the conflicts that it has been in
    WEFT_VARS_ACTIVITY, // the most involved in recent nogoods; by failures while not learning
} weft_var_order;

// Which value it gets. A wide variable gets half its range: a random half, or the lower.
typedef enum weft_value_order {
    WEFT_VALUES_DEFAULT,
    WEFT_VALUES_WEIGHTED, // at random, by weight
    WEFT_VALUES_IN_ORDER, // the least
    WEFT_VALUES_SAVED,    // the value that it had before a backjump, or else the least
    WEFT_VALUES_SEEDED,   // likewise, but with any seed except 0 it draws in place of the least
} weft_value_order;

// What happens after a conflict. Each of them can prove a model impossible.
typedef enum weft_recovery {
    WEFT_RECOVER_DEFAULT,
    WEFT_RECOVER_BACKTRACK, // undo the latest decision and rule it out
    WEFT_RECOVER_RESTART,   // backtrack, but start again at growing intervals
    WEFT_RECOVER_PATCH,     // backtrack a little, then retract the conflict's neighbourhood
    WEFT_RECOVER_LEARN,     // learn a nogood, jump back to where it applies, and restart at times
    WEFT_RECOVER_ADAPT,     // take turns at backtracking and learning, and favour what pays
} weft_recovery;

// What is left zero comes from the model's own defaults (see weft_model_defaults), and failing that
// is full propagation, activity order, saved values, adaptive recovery and no limits.
typedef struct weft_options {
    uint64_t seed;
    weft_propagation propagation;
    weft_var_order var_order;
    weft_value_order value_order;
    weft_recovery recovery;
    // How many of the latest decisions can at least be undone, or WEFT_UNLIMITED. It bounds the
    // memory of patch recovery; the other kinds need, and keep, the whole history.
    uint64_t history;
    // The search gives up beyond any of these, unless it has a solution and is improving that.
    // WEFT_UNLIMITED lifts a model's default.
    uint64_t work_limit, decision_limit, conflict_limit;
    double time_limit; // seconds spent in steps since the last reset; INFINITY lifts a default
    bool scalar;       // leave the processor's wider vector instructions unused
    // A model with costs has its first solution improved, for `effort` times the usual work. The
    // default is 1. Cancelling or the time limit ends that early, with the solution as it stands.
    double effort;
    // A search that learns, by activity and saved values, also improves an objective by large steps
    // and by solving windows of the best solution again. Anything but 0 leaves those out, so that
    // solutions come in the order that a constraint which steers gives them.
    uint64_t branch_and_bound;
    uint64_t reserved[6];
} weft_options;

typedef enum weft_outcome {
    WEFT_RUNNING,    // the step's budget is spent
    WEFT_SOLVED,     // every variable has a value, and every constraint has checked them
    WEFT_IMPOSSIBLE, // proved: there is no solution
    WEFT_EXHAUSTED,  // proved: there is none beyond those already found
    WEFT_GAVE_UP,    // a limit was reached or the search was cancelled; see weft_stats.stop
    WEFT_FAILED,     // out of memory; see weft_solver_error. The solver can only be freed
} weft_outcome;

typedef enum weft_stop {
    WEFT_STOP_NONE,
    WEFT_STOP_WORK,
    WEFT_STOP_DECISIONS,
    WEFT_STOP_CONFLICTS,
    WEFT_STOP_TIME,
    WEFT_STOP_CANCELLED,
} weft_stop;

// Counts since the last reset. All but `seconds` are the same on every machine.
typedef struct weft_stats {
    uint64_t decisions, conflicts, backtracks, restarts, retractions, nogoods, solutions;
    uint64_t work; // the unit of budgets: about one variable looked at by one constraint
    double seconds;
    weft_stop stop;
    // Where the latest conflict showed, and the constraint that met it; either may be WEFT_NONE.
    weft_var conflict_var;
    weft_constraint conflict_constraint;
    const char *conflict_reason; // a few words on what was wrong there, or NULL
    // The windows that were solved again, and those that bettered the cost or the objective.
    uint64_t rounds, improvements;
    double improved; // the share of the work of improving that is done, from 0 to 1
    uint64_t reserved[5];
} weft_stats;

typedef enum weft_relation { WEFT_EQ, WEFT_NE, WEFT_LE, WEFT_GE } weft_relation;

// A statement about one variable, such as x <= 3.
typedef struct weft_literal {
    weft_var var;
    weft_relation relation;
    int64_t value;
} weft_literal;

// The opposite statement. The value must be within WEFT_MAX_VALUE, or one beyond.
static inline weft_literal weft_negated(weft_literal literal) {
    literal.value += (literal.relation == WEFT_LE) - (literal.relation == WEFT_GE);
    literal.relation = (weft_relation)(literal.relation ^ 1);
    return literal;
}

// Sets what the model's solvers use for the options that they leave zero.
WEFT_API void weft_model_defaults(weft_model *model, const weft_options *defaults);

// `options` may be NULL. Returns NULL if the model has an error, an option makes no sense or memory
// runs out. The model must outlive the solver.
WEFT_API weft_solver *weft_solver_new(const weft_model *model, const weft_options *options,
                                      weft_error *error);
WEFT_API void weft_solver_free(weft_solver *solver);

// Starts again as a new solver with this seed would, at a fraction of the cost. Pins stay, and so
// do constraints that are switched off.
WEFT_API void weft_solver_reset(weft_solver *solver, uint64_t seed);

// Searching

// Searches for about `budget` units of work, and always gets somewhere. After any outcome but
// WEFT_RUNNING it returns that outcome again.
WEFT_API weft_outcome weft_solver_step(weft_solver *solver, uint64_t budget);

// Steps until there is an outcome.
WEFT_API weft_outcome weft_solver_solve(weft_solver *solver);

// Finishes the propagation that is under way, with any backtracking that it takes, and stops short
// of the next decision. Limits do not apply.
WEFT_API weft_outcome weft_solver_propagate(weft_solver *solver);

// Moves on from the solution just found, so that stepping looks for another or, if the model has an
// objective, for a better one: the last before WEFT_EXHAUSTED is then the best. None comes twice,
// unless undoing, retraction, a pin or a switch breaks off the enumeration.
WEFT_API void weft_solver_reject(weft_solver *solver);

// Finds the first solution, and on each further call the next.
WEFT_API weft_outcome weft_solver_next(weft_solver *solver);

// Makes the search give up soon, and until a reset. Safe to call from another thread or a signal
// handler.
WEFT_API void weft_solver_cancel(weft_solver *solver);

// Reading. Between steps these show the search as it stands.

// The variable's value; if it is undecided, the least that is left. The variable must exist.
WEFT_API int64_t weft_solver_value(const weft_solver *solver, weft_var var);

// The live domains, for the reading functions of <weft/propagator.h>.
WEFT_API const struct weft_store *weft_solver_store(const weft_solver *solver);

// How many variables have a single value. It looks at all of them.
WEFT_API size_t weft_solver_decided(const weft_solver *solver);

WEFT_API weft_stats weft_solver_stats(const weft_solver *solver);

// The cost of the latest solution by one preference or, for WEFT_NONE, by all of them. It is 0 for
// any other constraint, and until there is a solution.
WEFT_API int64_t weft_solver_cost(const weft_solver *solver, weft_constraint constraint);

// Why the outcome is WEFT_FAILED, or NULL.
WEFT_API const weft_error *weft_solver_error(const weft_solver *solver);

// Interaction. These may be called between any two steps.

// Makes a decision for the search, which propagates it in the next step and may refute it like one
// of its own. Fails with WEFT_ERROR_REFUSED if the literal is false already.
WEFT_API bool weft_solver_decide(weft_solver *solver, weft_literal literal, weft_error *error);

// Takes back the latest decision without ruling it out. Returns false if the history has none.
WEFT_API bool weft_solver_undo(weft_solver *solver);

// Makes the literals hold until they are unpinned. Values that were decided stay where they still
// can. If propagation shows that the pins contradict the model or earlier pins, none of them is
// set and the error is WEFT_ERROR_REFUSED. A wide variable cannot be pinned with WEFT_NE.
//
// Pinning, unpinning and switching constraints make a new problem: solutions that were found
// before may be found again.
WEFT_API bool weft_solver_pin(weft_solver *solver, const weft_literal *literals, size_t count,
                              weft_error *error);

// Removes the pins on a variable, or all pins if `var` is WEFT_NONE.
WEFT_API void weft_solver_unpin(weft_solver *solver, weft_var var);

// Switches a constraint off or on, for this solver only. One that does not exist is ignored.
WEFT_API void weft_solver_enable(weft_solver *solver, weft_constraint constraint, bool enabled);

// Gives the variables back all the values that the model and the pins allow, and leaves the others
// as they are. It does nothing if one of them does not exist, or the problem is proved impossible.
WEFT_API void weft_solver_retract(weft_solver *solver, const weft_var *vars, size_t count);

WEFT_END_DECLS

#endif
