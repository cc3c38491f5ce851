// The propagation queue: which constraints a change wakes, and running them to a fixpoint.
#ifndef WEFT_ENGINE_QUEUE_H
#define WEFT_ENGINE_QUEUE_H

#include "roster.h"
#include "store.h"

enum { PRIORITIES = WEFT_PRIORITY_LAST - WEFT_PRIORITY_EARLY + 1 };

// What the propagation level makes of a propagator.
typedef enum run_mode {
    RUN_INCREMENTAL,
    RUN_FROM_SCRATCH, // it misses changes, so its state is rebuilt for each run
    RUN_CHECK,
} run_mode;

// One constraint in one solver.
typedef struct runner {
    const weft_constraint_def *def;
    const weft_propagator *propagator;
    void *state;
    struct runner *next;        // in its waiting line
    WEFT_ARRAY(uint32_t) inbox; // changed positions
    uint8_t line, wake, mode;
    uint8_t phase; // the latest that it was told of
    bool enabled, waiting, wants_changes, from_scratch;
    bool adopted; // a nogood does its work
    bool relaxed;
    bool biases_scope;  // it is found among a variable's watchers when that is to be biased
    bool rests;         // it goes off duty when it has nothing to propose
    uint32_t turn;      // its place among the steerers
    uint32_t conflicts; // that it has met, since the schedule last cleared this
    uint32_t weight;    // of its violation
    int64_t cost;       // or that weighted violation, when it was last asked
} runner;

static inline weft_call plain_call(const runner *called, weft_store *store) {
    return (weft_call){.store = store,
                       .domains = store->words,
                       .data = called->def->data,
                       .state = called->state,
                       .first = called->def->first,
                       .relaxed = called->relaxed};
}

static inline void runner_enter(runner *told, weft_store *store, weft_phase phase) {
    weft_call call = plain_call(told, store);
    told->phase = (uint8_t)phase;
    if (told->enabled && told->propagator->enter)
        told->propagator->enter(&call, phase);
}

typedef struct watcher {
    weft_constraint constraint;
    uint32_t position : 28, wake : 4;
} watcher;

typedef struct waiting_line {
    runner *first, **end;
} waiting_line;

typedef WEFT_ARRAY(runner *) runner_list;

typedef struct queue {
    runner *runners; // by constraint
    size_t count;
    // Constraints that list their scope are found by variable: those of `var` are from
    // watchers[watch_starts[var]] up to the next start. Both are NULL if there are none.
    uint32_t *watch_starts;
    watcher *watchers;
    runner_list ranges;            // the constraints on consecutive variables
    runner_list stateful;          // those with a `rebuild`
    runner_list undoers;           // those with an `undo`
    runner_list final;             // those that say nothing until all variables are decided
    runner_list preferences;       // those with a `cost`
    runner_list relaxed;           // those with a `violation` that are relaxed now
    runner_list phased;            // those with an `enter`
    runner_list steerers, biasers; // and so on, in order of priority
    roster on_duty;                // the steerers that may have something to propose
    bool scopes_biased;            // some runner `biases_scope`, and so is not among the biasers
    bool any_rests;
    waiting_line lines[PRIORITIES];
    int64_t cost;         // the sum of the preferences'
    trail_mark announced; // the changes before it have woken their constraints
    runner *latest;       // what ran last, until its changes are announced or its conflict is read
} queue;

typedef enum progress { PROGRESS_FIXPOINT, PROGRESS_CONFLICT, PROGRESS_PAUSED } progress;

// watch.c

bool weft_queue_init(queue *work, weft_store *store);

// Lists the watchers anew, without those that are adopted.
void weft_queue_index(queue *work, const weft_store *store);

// Wakes the constraints on what has changed since the last call.
void weft_queue_announce(queue *work, weft_store *store);

// Fills the inboxes, with no regard to what wakes them, of the enabled constraints on these
// variables, and puts those in line.
void weft_queue_deliver(queue *work, weft_store *store, const weft_var *vars, size_t count);

// The same for the constraints that nothing wakes, and that do not propagate.
void weft_queue_deliver_final(queue *work, weft_store *store, const weft_var *vars, size_t count);

// The constraints that an assignment's cost comes from at present.
static inline const runner_list *costing(const queue *work) {
    return work->relaxed.count > 0 ? &work->relaxed : &work->preferences;
}

// Whether it may steer or bias. Preferences wait until no constraint is relaxed.
static inline bool has_say(const queue *work, const runner *asked) {
    return asked->enabled && !(work->relaxed.count > 0 && asked->propagator->cost);
}

// For when a constraint may have something to propose again.
static inline void recall_to_duty(queue *work, const runner *recalled) {
    if (recalled->rests)
        roster_add(&work->on_duty, recalled->turn);
}

static inline void queue_add(queue *work, runner *added) {
    if (added->waiting)
        return;
    waiting_line *line = &work->lines[added->line];
    added->waiting = true;
    added->next = NULL;
    *line->end = added;
    line->end = &added->next;
}

static inline weft_call call_of(const runner *called, weft_store *store) {
    weft_call call = plain_call(called, store);
    call.changed = called->inbox.items;
    call.changed_count = called->inbox.count;
    call.from_scratch = called->from_scratch;
    return call;
}

static inline void empty_inbox(runner *emptied) {
    emptied->inbox.count = 0;
    emptied->from_scratch = false;
}

static inline runner *take_next(queue *work) {
    for (waiting_line *line = work->lines; line < work->lines + PRIORITIES; line++) {
        runner *first = line->first;
        if (!first)
            continue;
        line->first = first->next;
        if (!line->first)
            line->end = &line->first;
        first->waiting = false;
        return first;
    }
    return NULL;
}

// propagate.c

// Runs the next waiting propagator, or reports the fixpoint. After any run without a conflict it is
// PAUSED.
progress weft_queue_run(queue *work, weft_store *store);

// Empties the queue, and voids any paused work.
void weft_queue_clear(queue *work, weft_store *store);

// Tells the propagators that a phase begins.
void weft_queue_enter(queue *work, weft_store *store, weft_phase phase);

// Has every propagator compute its state anew, and if `wake`, propagate from scratch.
void weft_queue_rebuild(queue *work, weft_store *store, bool wake);

// Tell the propagators that backtracking, or retraction, has widened these variables.
void weft_queue_undone(queue *work, weft_store *store, const weft_var *vars, size_t count);
void weft_queue_retracted(queue *work, weft_store *store, const weft_var *vars, size_t count);

// assess.c. All of these need a full assignment, at a fixpoint.

// Checks it against every constraint. On failure `latest` is the one that failed.
bool weft_queue_check(queue *work, weft_store *store);

// The same, if it differs from a solution in these variables alone.
bool weft_queue_recheck(queue *work, weft_store *store, const weft_var *vars, size_t count);

// Works out its cost, which is the sum of the violations while any constraint is relaxed: anew, or
// from the variables that differ from the last time.
int64_t weft_queue_cost(queue *work, weft_store *store);
int64_t weft_queue_update_cost(queue *work, weft_store *store, const weft_var *vars, size_t count);

#endif
