// Has the search lay the plan, and decides when that is mended, varied or made anew.
#include "steering.h"

enum {
    ATTEMPTS = 12, // at a whole plan
    // Those that fail may have this much work in one search.
    LEAST_WASTE = 1 << 19,
    WASTE_PER_NODE = 32,
    MENDINGS = 12,       // before one decision
    PATCHES_PER_PLAN = 6 // that may be tried where it cannot be mended
};

// Call before rerouting.
static void keep_if_trying(route *state) {
    if (state->trying && !state->kept)
        weft_route_keep(&state->plan);
    state->kept = state->trying;
}

// Ends the job with a conflict at the trouble, if guessing is allowed.
static bool guess_conflict(route *state) {
    state->conflicted = state->trouble != WEFT_NONE && weft_guess(state->plan.store);
    return state->conflicted;
}

// A new plan

static void adopt_makeshift(planner *plan) {
    route *state = (route *)plan;
    state->conflicted = !plan->succeeded;
    if (plan->succeeded)
        weft_route_list_requirements(state);
}

// A walk without its detours and doors would only run into the barriers. Conflicts that come at
// once have the search relax the path much sooner.
static bool should_give_up(const route *state) {
    return state->plan.strict && !state->makeshift && !state->trying &&
           weft_may_guess(state->plan.store) &&
           weft_store_options(state->plan.store)->propagation == WEFT_PROPAGATE_FULL;
}

static bool is_worn_out(const route *state) {
    return state->wasted >
           LEAST_WASTE + WASTE_PER_NODE * (uint64_t)state->plan.rule->way.node_count;
}

// A patch at the trouble may make room for a plan.
static void do_without_plan(route *state) {
    state->hopeless = (state->trouble == WEFT_NONE || is_worn_out(state)) && should_give_up(state);
    if (state->hopeless || guess_conflict(state))
        return;
    state->makeshift = true;
    weft_route_plan_shortest(&state->plan, adopt_makeshift);
}

static void judge_attempt(planner *plan);

static void attempt(route *state) {
    state->began = state->plan.spent;
    weft_route_plan(&state->plan, judge_attempt);
}

static void attempt_again(route *state) {
    state->wasted += state->plan.spent - state->began;
    if (!state->makeshift && state->attempts < ATTEMPTS && !is_worn_out(state))
        attempt(state);
    else
        do_without_plan(state);
}

static void judge_refutation(planner *plan) {
    route *state = (route *)plan;
    state->conflicted = plan->result != WEFT_NONE;
    if (!state->conflicted)
        attempt_again(state);
    else if (state->trouble == WEFT_NONE)
        state->trouble = cell_of(plan, plan->result);
}

static void judge_attempt(planner *plan) {
    route *state = (route *)plan;
    if (plan->succeeded) {
        state->makeshift = false;
        weft_route_list_requirements(state);
    } else if (++state->attempts == 1) {
        weft_route_refute(plan, judge_refutation);
    } else {
        attempt_again(state);
    }
}

static void plan_anew(route *state) {
    // A round of improving is given up sooner than the plan, which the rest of the map follows.
    if (state->trying && !state->makeshift && !needs_only_ends(state->plan.rule) &&
        guess_conflict(state))
        return;
    state->kept = false;
    state->attempts = 0;
    weft_route_clear_requirements(state);
    attempt(state);
}

// Changes to a plan

static void judge_mending(planner *plan) {
    route *state = (route *)plan;
    weft_route_list_requirements(state);
    if (!plan->succeeded && !(++state->setbacks % PATCHES_PER_PLAN != 0 && guess_conflict(state)))
        plan_anew(state);
}

static void mend(route *state, requirement broken) {
    state->trouble = broken.cell;
    if (broken.leg == WEFT_NONE || state->makeshift) {
        plan_anew(state);
        return;
    }
    keep_if_trying(state);
    weft_route_mend(&state->plan, broken.leg, broken.step, judge_mending);
}

static void list_if_changed(planner *plan) {
    if (plan->succeeded)
        weft_route_list_requirements((route *)plan);
}

// The route itself may have been what called for a patch, so it crosses the patch another way.
// Not so a strict one that has been laid: the map round it leaves no room for another, which would
// open a shortcut.
static void vary(route *state) {
    planner *plan = &state->plan;
    const requirement *first = weft_route_next_requirement(state);
    state->loosened = false;
    bool settled = state->laid && plan->strict && !state->trying;
    if (settled || !first || first->leg == WEFT_NONE || draw(plan, 2) == 0)
        return;
    const requirement *end = state->requirements.items + state->requirements.count;
    leg_part part = {first->leg, first->step, first->step + 1};
    for (const requirement *each = first; each < end && each->leg == part.leg; each++)
        if (each->step <= part.end + 2 && !weft_route_is_done_with(plan, each))
            part.end = each->step + 1;
    uint32_t steps = part.end - part.first;
    uint32_t spare =
        weft_route_length(plan) - WEFT_MIN(weft_route_length(plan), plan->rule->min_steps);
    plan->salt = weft_random_next(weft_store_random(plan->store));
    keep_if_trying(state);
    uint32_t roughness = state->trying ? ROUGHEST * draw(plan, 2) : ROUGHEST;
    reroute_def def = {WEFT_NONE, roughness, UINT32_MAX, 64 * (uint64_t)WEFT_MIN(steps, 64),
                       .least = steps - WEFT_MIN(steps, spare)};
    weft_route_reroute(plan, part, def, list_if_changed);
}

// Steering

// Returns false if the search is to decide now, with or without a proposal.
static bool find_job(const weft_call *call) {
    route *state = call->state;
    state->trouble = WEFT_NONE;
    if (state->hopeless && should_give_up(state)) {
        state->trouble = draw(&state->plan, state->plan.rule->way.cell_count);
        return guess_conflict(state);
    }
    if (state->requirements.count == 0 || (state->loosened && needs_only_ends(state->plan.rule))) {
        state->loosened &= !needs_only_ends(state->plan.rule);
        plan_anew(state);
    } else if (state->loosened) {
        vary(state);
    } else {
        // Mending makes a broken step possible, but may plan others that are not.
        const requirement *next = weft_route_next_requirement(state);
        state->laid |= !next;
        if (!next || weft_propose(call->store, call->first + next->cell, next->values) ||
            ++state->mendings > MENDINGS)
            return false;
        mend(state, *next);
    }
    return true;
}

bool weft_route_steer(const weft_call *call) {
    route *state = call->state;
    planner *plan = &state->plan;
    if (call->relaxed && state->trying)
        return true;
    plan->todo.work = 0;
    state->conflicted = false;
    while (!state->conflicted && (is_busy(plan) || find_job(call)) && weft_route_work(plan))
        continue;
    weft_spend(call->store, plan->todo.work);
    if (is_busy(plan))
        return weft_pause(call->store);
    state->mendings = 0;
    if (!state->conflicted)
        return true;
    return weft_conflict(call->store,
                         state->trouble == WEFT_NONE ? WEFT_NONE : call->first + state->trouble);
}
