// For writing a constraint that narrows domains itself. weft's own use nothing else.
//
// A propagator's duties:
//  - Remove only values that are in no solution of the constraint, given the present domains.
//  - Have a `check` that is exact. It alone decides what a solution is, so `propagate` may be as
//    weak as it likes.
//  - Leave `data` alone, because solvers share it. What changes lives in `state`.
//  - Depend on nothing but the domains, the state and weft_store_random.
//
// For speed, the functions on a store check no argument: a variable must exist, and have the kind
// of domain that the function asks for.
#ifndef WEFT_PROPAGATOR_H
#define WEFT_PROPAGATOR_H

#include <weft/bits.h>
#include <weft/solver.h>
#include <weft/support.h>

WEFT_BEGIN_DECLS

// One solver's domains.
typedef struct weft_store weft_store;

// What every hook of a propagator is given. It lasts for that one call.
typedef struct weft_call {
    weft_store *store;
    const uint64_t *domains; // for <weft/refs.h>
    const void *data;        // from the constraint's definition
    void *state;             // from `create`
    // Positions in the scope whose domains have changed since the last call, possibly repeated.
    // `propagate` gets them if it set `wants_changes`; `undo` and `retract` always do.
    const uint32_t *changed;
    size_t changed_count;
    bool from_scratch; // `changed` is no guide: anything may have
    bool resumed;      // this call continues one that ended with weft_pause
    // For `steer`: by variable, the conflicts that its constraints have met. NULL unless variables
    // are ordered by failures or by activity.
    const uint32_t *failures;
    weft_var first; // from the constraint's definition
    bool relaxed;   // see `violation`
} weft_call;

// The chances of the values of a variable that is about to be decided.
typedef struct weft_odds weft_odds;

// What a propagator is asked to explain: why `var` can take none of some values, which are among
// those that one of its calls ruled out. For a call of weft_fail, only `cause` is set, and `var` is
// WEFT_NONE.
typedef struct weft_deduction {
    weft_var var;
    uint32_t cause;         // as the call gave it
    weft_relation relation; // the call: EQ assigned, NE removed or masked, GE and LE set a bound
    int64_t low, high;      // the least and the greatest of the values
    const uint64_t *lost;   // which of those, laid out as the domain. NULL, for all, if it is wide
} weft_deduction;

// Waiting propagators run in this order.
typedef enum weft_priority {
    WEFT_PRIORITY_FIRST = -2, // it propagates among the early ones, but steers before them
    WEFT_PRIORITY_EARLY,
    WEFT_PRIORITY_NORMAL,
    WEFT_PRIORITY_LATE,
    WEFT_PRIORITY_LAST,
} weft_priority;

// About what one misplaced value should count for in a `violation`.
#define WEFT_UNIT_VIOLATION 16

// What the search is doing. Later releases may add phases, which a propagator should ignore.
typedef enum weft_phase {
    WEFT_PHASE_ROOT,    // working out what the model and the pins imply by themselves
    WEFT_PHASE_START,   // starting from there, with a new seed or anew; no decision is left
    WEFT_PHASE_REPAIR,  // some variables have been retracted, and nothing is decided since
    WEFT_PHASE_DECIDE,  // deciding: from the propagator's first turn to steer after any other phase
    WEFT_PHASE_IMPROVE, // a window of a solution has been retracted, to look for a better one
    WEFT_PHASE_RESTORE, // that came to nothing, and the window gets its old values back
} weft_phase;

// A setting of a constraint, by the name that its user knows.
typedef struct weft_bound {
    const char *key;
    int64_t value;
} weft_bound;

// A kind of constraint. Only `name` and `check` are required.
typedef struct weft_propagator {
    const char *name;

    // Whether the constraint holds, when all its variables are decided. In a round of improving
    // `from_scratch` is false: it held before the round, and has been propagated since.
    bool (*check)(const weft_call *call);

    // Narrows domains, and returns false on a conflict.
    bool (*propagate)(const weft_call *call);

    // Allocates one solver's state from weft_store_pool. Returns NULL if out of memory.
    void *(*create)(const weft_call *call);

    // Computes the state anew from the domains, before a search starts.
    void (*rebuild)(const weft_call *call);

    // Backtracking has put the changed variables back as they were at an earlier fixpoint. State
    // that is kept with weft_save needs no such hook.
    void (*undo)(const weft_call *call);

    // Retraction has reset the changed variables and left the rest, a mix that the propagator has
    // never seen; `propagate` follows. The default is to rebuild and propagate from scratch.
    void (*retract)(const weft_call *call);

    // Names, with the weft_because functions, facts that imply a deduction under this constraint
    // alone. The fewer and weaker they are, the more is learnt. Domains, and words kept with
    // weft_save, are as they were just before the call; other state is not. If the deduction rested
    // on the variable's own domain, say so too. Returning false, like having no such hook, blames
    // every domain in the scope.
    bool (*explain)(const weft_call *call, const weft_deduction *deduction);

    // Runs at a fixpoint, before the search chooses: by priority, then in the model's order. It may
    // choose with weft_propose, or return false for a conflict, but must not narrow. To be asked
    // again, it may weft_pause after a fixed amount of work, whatever weft_spend says.
    bool (*steer)(const weft_call *call);

    // Changes the odds of a narrow variable's values, when they are drawn by weight.
    void (*bias)(const weft_call *call, weft_var var, weft_odds *odds);

    // If the constraint says no more than that one of some literals holds, returns those. The
    // search may then watch it among its nogoods, which is faster than calling it.
    const weft_literal *(*as_clause)(const void *data, size_t *count);

    weft_priority priority;
    bool wants_changes; // `propagate` reads `changed`
    bool idempotent;    // its own narrowing need not wake it
    // It runs at every propagation level, and asks weft_store_options how much to deduce. Others
    // are woken only by decided variables at the forward level, and only checked at the lowest.
    bool knows_levels;
    // Once all its variables are decided, `propagate` fails unless the constraint holds, whatever
    // was retracted before. A round of improving then need not `check` it.
    bool exact;

    // Is told that a phase begins, before the `rebuild`, `retract` or `steer` that goes with it.
    void (*enter)(const weft_call *call, weft_phase phase);

    const char *reason; // a few words for the conflicts that give none of their own, or NULL

    // Makes this a preference: how far a full assignment is from what is wanted, from 0 up to
    // WEFT_MAX_COST. The search improves its first solution by the sum of the costs, and `bias` and
    // `steer` may help it. `changed` covers what differs from the last call.
    int64_t (*cost)(const weft_call *call);

    // Lets a search that is stuck on this constraint *relax* it: do without it until every variable
    // is decided, and then repair the assignment by this measure. It is 0 if the constraint holds,
    // and should fall with each step towards that; WEFT_MAX_COST has the search start again. While
    // a call is `relaxed`, `propagate` should report no conflict. `changed` is as for `cost`.
    int64_t (*violation)(const weft_call *call);

    // With either of those: a variable near which the assignment may be improved, or WEFT_NONE.
    weft_var (*aim)(const weft_call *call);

    // Follows a `check` that has failed: the one setting with which it would have passed. The key
    // is NULL if there is none.
    weft_bound (*loosen)(const weft_call *call);

    union {
        // Unless it is confined, `bias` is asked after the others and sees their odds.
        bool biases_last;
        uint64_t flags_room;
    };
    uint64_t reserved[1];
} weft_propagator;

// The changes that wake a constraint.
typedef enum weft_wake {
    WEFT_WAKE_ON_CHANGE,
    WEFT_WAKE_ON_BOUNDS,
    WEFT_WAKE_ON_DECIDED,
    WEFT_WAKE_NEVER, // it has had its say once it has run from scratch, and in its `check`
} weft_wake;

typedef struct weft_constraint_def {
    const weft_propagator *propagator; // must outlive the model
    const void *data;                  // likewise: take it from weft_model_pool
    // The scope: `count` variables from `vars`, which is copied. If `vars` is NULL they are
    // consecutive from `first`, cost no memory each, and wake the constraint on any change.
    const weft_var *vars;
    size_t count;
    weft_var first;
    weft_wake wake;
    // It is a part of the constraint before it, which lends it its label and its switch, and is
    // named for its conflicts.
    bool continues;
    // For a preference that rests on structures larger than a window: the first rounds of improving
    // solve the whole model again, if it is small enough.
    bool fresh_starts;
    uint64_t reserved[4];
} weft_constraint_def;

// Building

// Adds a constraint. Returns WEFT_NONE if the model has an error, or has one now.
WEFT_API weft_constraint weft_post(weft_model *model, const weft_constraint_def *def);

// Promises that a constraint minds its own scope, so that thousands of small ones cost no more than
// one large one. Its `bias` need not be asked about other variables. And once its `steer` has
// proposed nothing, that need not be asked again until `bias` has been, or a variable of the scope
// is widened, or the state is rebuilt.
WEFT_API void weft_model_confine(weft_model *model, weft_constraint constraint);

// Memory that lives as long as the model, which must not be NULL. An error in this pool is the
// model's error.
WEFT_API weft_pool *weft_model_pool(weft_model *model);

// Whether the model has no error and has all these variables. If not, it has an error now.
WEFT_API bool weft_model_has_vars(weft_model *model, const weft_var *vars, size_t count);

// What a constraint's `create` made for this solver, or NULL. The constraint must exist.
WEFT_API const void *weft_solver_state(const weft_solver *solver, weft_constraint constraint);

// Lists, each once, the variables within `radius` of `centre`, itself included, and returns their
// number. `vars` has room for all the model's variables.
typedef size_t weft_neighborhood(const void *data, weft_var centre, uint32_t radius,
                                 weft_var *vars);

// Tells patch recovery what is near a conflict. By default that is whatever shares a constraint.
// `data` must outlive the model, and `list` is called from every thread that runs a solver.
WEFT_API void weft_model_neighborhood(weft_model *model, weft_neighborhood *list, const void *data);

// Says that the model's large blocks are grids with rows of this length. The search takes such a
// block a band at a time, and can then give the bands ragged edges, which leave no straight seam.
WEFT_API void weft_model_row_length(weft_model *model, uint32_t length);

// Says that what some constraint allows depends on the seed in weft_store_options. A solver then
// works out its root again for each seed.
WEFT_API void weft_model_depend_on_seed(weft_model *model);

// Reading domains

WEFT_API int64_t weft_min(const weft_store *store, weft_var var);
WEFT_API int64_t weft_max(const weft_store *store, weft_var var);
WEFT_API uint64_t weft_size(const weft_store *store, weft_var var);
WEFT_API bool weft_is_decided(const weft_store *store, weft_var var);
WEFT_API bool weft_has(const weft_store *store, weft_var var, int64_t value);

// The least value above `value`, or WEFT_NO_VALUE.
#define WEFT_NO_VALUE INT64_MAX
WEFT_API int64_t weft_next(const weft_store *store, weft_var var, int64_t value);

// The bitsets of a narrow variable and of those after it in its block: the k-th starts at
// `bits + k * words`, and its bit 0 stands for `base`. The view is live, and valid for as long as
// the solver is. A wide variable has no bits.
typedef struct weft_view {
    const uint64_t *bits;
    size_t words;
    int64_t base;
} weft_view;

WEFT_API weft_view weft_view_of(const weft_store *store, weft_var var);

// The bits that a narrow variable has before any decision. It is for the hooks of a search that is
// under way, and valid until the next pin or switch.
WEFT_API const uint64_t *weft_root_bits(const weft_store *store, weft_var var);

// Narrowing. Each function returns false on a conflict, and `propagate` must then return false.
// `cause` is the propagator's own note for `explain`, such as which variable forced the change.

WEFT_API bool weft_assign(weft_store *store, weft_var var, int64_t value, uint32_t cause);
WEFT_API bool weft_set_min(weft_store *store, weft_var var, int64_t value, uint32_t cause);
WEFT_API bool weft_set_max(weft_store *store, weft_var var, int64_t value, uint32_t cause);

// Leaves a wide variable as it is, unless the value is one of its bounds.
WEFT_API bool weft_remove(weft_store *store, weft_var var, int64_t value, uint32_t cause);

// Whichever of those four makes the literal hold.
WEFT_API bool weft_enforce(weft_store *store, weft_literal literal, uint32_t cause);

// Keeps only the values in `mask`, which is laid out as the narrow variable's bits are.
WEFT_API bool weft_narrow(weft_store *store, weft_var var, const uint64_t *mask, uint32_t cause);

typedef struct weft_narrowing {
    weft_var var;
    uint32_t cause;
    const uint64_t *mask;
} weft_narrowing;

// weft_narrow for many variables of one block, at a fraction of the cost.
WEFT_API bool weft_narrow_all(weft_store *store, const weft_narrowing *list, size_t count);

// Returns false, having noted which variable a conflict or a failed check is about, if not
// WEFT_NONE. Patch recovery retracts around it. It may follow a narrowing that has failed.
WEFT_API bool weft_conflict(weft_store *store, weft_var var);

// The same, with a few words on what is wrong there. The text must outlive the solver.
WEFT_API bool weft_conflict_because(weft_store *store, weft_var var, const char *reason);

// The same, from a constraint with a `violation`, for a conflict that no patch is likely to mend.
// A search that can relax the constraint does so without trying any.
WEFT_API bool weft_conflict_for_repair(weft_store *store, weft_var var, const char *reason);

// Returns false, for a conflict that `explain` will be asked about.
WEFT_API bool weft_fail(weft_store *store, uint32_t cause);

// Explaining. Each function is for `explain` alone, and names a fact that must be true.

WEFT_API void weft_because(weft_store *store, weft_literal literal);
WEFT_API void weft_because_at_least(weft_store *store, weft_var var, int64_t min);
WEFT_API void weft_because_at_most(weft_store *store, weft_var var, int64_t max);
WEFT_API void weft_because_not(weft_store *store, weft_var var, int64_t value);

// A narrow variable has none of `mask`, or nothing else.
WEFT_API void weft_because_lost(weft_store *store, weft_var var, const uint64_t *mask);
WEFT_API void weft_because_within(weft_store *store, weft_var var, const uint64_t *mask);

// The variable has no more than it has now.
WEFT_API void weft_because_domain(weft_store *store, weft_var var);

// Steering

// From `steer`: has the search decide that a narrow variable takes one of `mask`, a decision that
// it may refute like any other. With NULL the search picks the value. The mask must stay as it is
// for as long as the solver lives. Returns false, and does nothing, if no choice is left to make.
WEFT_API bool weft_propose(weft_store *store, weft_var var, const uint64_t *mask);

// The same for a literal. For a wide variable it must be a bound.
WEFT_API bool weft_propose_literal(weft_store *store, weft_literal literal);

// From `aim`: has the next round retract these variables, in place of a random window. They are
// copied, and must all differ.
WEFT_API void weft_propose_window(weft_store *store, const weft_var *vars, size_t count);

// Asks leave to report a conflict, or to narrow, without proof. It is given while the search is
// only after some solution, which then proves nothing until it starts over. Do without if refused.
WEFT_API bool weft_guess(weft_store *store);

// Whether weft_guess would agree.
WEFT_API bool weft_may_guess(const weft_store *store);

// A variable with more values than this is unlikely to be decided soon, so `propagate` may leave
// out what follows from its changes. It is at least 1, and UINT32_MAX where the whole fixpoint is
// wanted: at the root, in a proof, after a caller's own decision or a weft_propose with a mask, and
// if the options name a level.
WEFT_API uint32_t weft_horizon(const weft_store *store);

// From `bias`: the weight of the values that are left in `mask`, or of all with NULL. Only ratios
// mean anything; the total is below 2^47.
WEFT_API uint64_t weft_odds_weight(const weft_odds *odds, const uint64_t *mask);

// From `bias`: multiplies the weights in `mask` by `inside` and the others by `outside`. It does
// nothing if no value would keep any weight.
WEFT_API void weft_odds_scale(weft_odds *odds, const uint64_t *mask, uint32_t inside,
                              uint32_t outside);

// From `bias`: multiplies each value's weight by its own factor, which are listed by bit. It does
// nothing if no value would keep any weight.
WEFT_API void weft_odds_multiply(weft_odds *odds, const uint32_t *factors);

// The chance, in 65536ths, that a narrow variable would be given one of `mask` if it were decided
// first. Of the `bias` hooks, only those of constraints that have no state are asked.
WEFT_API uint32_t weft_prior_chance(weft_store *store, weft_var var, const uint64_t *mask);

// Services

// Memory that lives as long as the solver. An error in this pool makes the search fail.
WEFT_API weft_pool *weft_store_pool(weft_store *store);

// The solver's options, with the defaults filled in.
WEFT_API const weft_options *weft_store_options(const weft_store *store);

// The search's generator, which a reset seeds again.
WEFT_API weft_random *weft_store_random(weft_store *store);

// How often the search has restarted, for a constraint that steers only in some of its descents.
WEFT_API uint64_t weft_store_restarts(const weft_store *store);

// Whether code compiled for AVX2, BMI2 and POPCNT may run in this solver.
WEFT_API bool weft_store_has_avx2(const weft_store *store);

// Call before changing a word of state, and backtracking will put it back.
WEFT_API void weft_save(weft_store *store, uint64_t *word);

// Counts work towards limits and budgets. Returns false once the step's budget is spent, and a
// long propagation should then end with `return weft_pause(store)`.
WEFT_API bool weft_spend(weft_store *store, uint64_t work);

// Returns true, and has the propagator resumed before anything else runs. It must go on exactly as
// if it had not paused. Only a `rebuild` can come first, and voids the paused work.
WEFT_API bool weft_pause(weft_store *store);

WEFT_END_DECLS

#endif
