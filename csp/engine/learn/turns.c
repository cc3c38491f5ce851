// When to learn, to restart and to forget.
//
// Learning makes a conflict several times dearer, and pays only where its nogoods let the search
// jump over decisions that backtracking would have tried again, or where they build on each other.
// So the search starts with plain backtracking, which settles most small problems, and from then on
// gives the longer turns to whichever suits the nogoods it finds.
#include "../search.h"

enum {
    FIRST_TURN = 200000,
    LONGER = 16,               // the better suited turn, over the other
    USEFUL_JUMP_PERCENT = 108, // the mean number of decisions that a conflict takes back
    USEFUL_REUSES = 4,         // of earlier nogoods, in making a new one
    RESTART_CONFLICTS = 12,
    FIRST_MOST_LEARNT = 4000,
    MOST_LEARNT_STEP = 300,
};

bool weft_learning_open(weft_solver *solver) {
    learning *state = &solver->learning;
    weft_store *store = &solver->store;
    size_t var_count = store->model->var_count;
    if (state->opened)
        return true;
    if (!state->saved) {
        state->saved = WEFT_NEW(store->pool, int64_t, var_count);
        state->made_by = WEFT_NEW(store->pool, uint32_t, 2 * var_count);
        state->nogoods.watches = WEFT_NEW(store->pool, watch_list, 2 * var_count);
        store->trail.latest = WEFT_NEW(store->pool, uint32_t, var_count);
        weft_draft_init(&state->draft, store);
        weft_activity_init(&state->activity, store);
    }
    if (weft_pool_error(store->pool))
        return false;
    memset(state->made_by, 0xff, 2 * var_count * sizeof *state->made_by);
    state->opened = true;
    weft_activity_reset(&state->activity, store);
    for (weft_var var = 0; var < var_count; var++)
        state->saved[var] = WEFT_NO_VALUE;
    return true;
}

void weft_learning_pause(weft_solver *solver) {
    turns *turn = &solver->learning.turns;
    bool adaptive = solver->store.options.recovery == WEFT_RECOVER_ADAPT;
    solver->store.recording = false;
    turn->ends = adaptive ? solver->store.work + turn->length : 0;
}

void weft_learning_drop(weft_solver *solver) {
    weft_nogoods_clear(&solver->learning.nogoods, &solver->store);
    weft_learning_adopt(solver, false);
    solver->learning.nogoods.seen = (trail_mark){0};
    solver->history.refuted.count = 0;
    weft_learning_pause(solver);
}

void weft_learning_reset(weft_solver *solver) {
    solver->learning.opened = solver->learning.shunning = false;
    solver->learning.turns = (turns){.length = FIRST_TURN, .most_learnt = FIRST_MOST_LEARNT};
    weft_learning_drop(solver);
}

// A refuted decision cannot hold together with the decisions above it.
static void keep_refutations(weft_solver *solver) {
    weft_store *store = &solver->store;
    const history *past = &solver->history;
    for (size_t k = 0; k < past->refuted.count; k++) {
        const refutation *refuted = &past->refuted.items[k];
        for (size_t depth = 0; depth < refuted->depth; depth++)
            weft_draft_choice(store, past->levels.items[depth].decision);
        weft_draft_choice(store, refuted->decision);
        weft_nogoods_add(&solver->learning.nogoods, store, store->draft->slots, store->draft->count,
                         0);
        weft_draft_clear(store);
    }
}

void weft_learning_restart(weft_solver *solver) {
    keep_refutations(solver);
    weft_history_undo(solver, 0);
    weft_learning_adopt(solver, true);
    trail_next_round(&solver->store);
    solver->conflicted = !weft_nogoods_attach(&solver->learning.nogoods, &solver->store);
}

static void thin_out(weft_solver *solver, size_t kept) {
    solver->conflicted =
        solver->conflicted || !weft_nogoods_thin(&solver->learning.nogoods, &solver->store, kept,
                                                 (uint32_t)solver->stats.conflicts);
}

static void restart(weft_solver *solver) {
    turns *turn = &solver->learning.turns;
    weft_learning_restart(solver);
    turn->restart_at =
        solver->stats.conflicts + RESTART_CONFLICTS * weft_luby(++solver->stats.restarts);
    if (solver->learning.nogoods.learnt_count > turn->most_learnt) {
        thin_out(solver, turn->most_learnt / 2);
        turn->most_learnt += MOST_LEARNT_STEP;
    }
}

static void start_learning(weft_solver *solver) {
    weft_store *store = &solver->store;
    turns *turn = &solver->learning.turns;
    if (!weft_learning_open(solver))
        return;
    restart(solver);
    for (weft_var var = 0; var < store->model->var_count; var++) {
        store->trail.latest[var] = WEFT_NONE;
        weft_activity_offer(&solver->learning.activity, var);
    }
    store->recording = true;
    turn->ends = store->options.recovery == WEFT_RECOVER_ADAPT ? store->work + 2 * turn->length
                                                               : WEFT_UNLIMITED;
}

static void review_learning(weft_solver *solver) {
    turns *turn = &solver->learning.turns;
    uint64_t work = solver->store.work;
    bool pays = turn->levels_undone * 100 >= turn->jumps * USEFUL_JUMP_PERCENT ||
                turn->reuses >= turn->jumps * USEFUL_REUSES;
    if (pays && !turn->extended) {
        turn->ends = work + LONGER * turn->length;
        turn->extended = true;
        return;
    }
    weft_learning_restart(solver);
    weft_learning_pause(solver);
    if (!pays) {
        thin_out(solver, solver->learning.nogoods.learnt_count / LONGER);
        turn->ends = work + LONGER * turn->length;
    }
    turn->extended = false;
    turn->length *= 2;
}

bool weft_learning_take_turn(weft_solver *solver) {
    const weft_store *store = &solver->store;
    const learning *state = &solver->learning;
    if (store->work < state->turns.ends) {
        bool due = store->recording && (solver->stats.conflicts >= state->turns.restart_at ||
                                        state->nogoods.learnt_count > 2 * state->turns.most_learnt);
        if (due)
            restart(solver);
        return due;
    }
    if (store->recording)
        review_learning(solver);
    else
        start_learning(solver);
    return true;
}
