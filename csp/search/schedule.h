// The schedules, and what they have in common.
#ifndef WEFT_SEARCH_SCHEDULE_H
#define WEFT_SEARCH_SCHEDULE_H

#include "branchers.h"
#include "learn/learner.h"
#include "recoveries.h"

typedef struct schedule_base {
    schedule hooks;
    strategy plain; // the orders that the options ask for, with backtracking and without an end
    recovery backtracker;
    learner learner; // any search needs one to shut out solutions, and it costs nothing till then
} schedule_base;

// What makes a schedule returns NULL, or false, if out of memory.

// `room` is as for weft_brancher_by_rank.
bool weft_schedule_init(schedule_base *made, weft_solver *solver, schedule hooks, size_t room);

// Patches, with turns of complete search when they are stuck.
schedule *weft_patching_schedule(weft_solver *solver);

// Learning: from the start, or if `adaptive`, in turns with backtracking.
schedule *weft_learning_schedule(weft_solver *solver, bool adaptive);

// Leaves the first solution to another schedule, and then improves it by the preferences' costs.
schedule *weft_improving_schedule(weft_solver *solver, schedule_base *first);

// Has a learning schedule take turns with large-neighbourhood search on the objective.
schedule *weft_optimizing_schedule(weft_solver *solver, schedule_base *complete);

// enumerate.c

// Whether backtracking from the present solution will find each of the others once. If so, it has
// undone the decisions that made no difference.
bool weft_may_backtrack_on(weft_solver *solver);

// Otherwise this shuts out the solution by a nogood, or all that are no better by a bound.
weft_outcome weft_exclude_solution(learner *state, weft_solver *solver);

// One or the other.
weft_outcome weft_leave_solution(learner *state, weft_solver *solver);

#endif
