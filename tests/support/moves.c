// The moves of an interactive search, each made on both the solver and the oracle.
#include "moves.h"

#include <weft/propagator.h>

enum { MOVES = 30, MAX_LITERALS = 2 };

typedef struct game {
    instance *it;
    oracle *truth;
    weft_solver *solver;
    audit *records;
    weft_error *fault;
} game;

static size_t random_place(game *play) {
    return weft_random_below(&play->it->random, play->it->column_count);
}

static weft_literal random_literal(game *play, size_t place) {
    instance *it = play->it;
    const column *about = &it->columns[place];
    weft_literal literal = {about->var, (weft_relation)weft_random_below(&it->random, 4), 0};
    if (place < it->cell_count)
        literal.value = random_between(&it->random, 0, weft_model_max(it->model, about->var));
    else
        literal.value = about->values.items[weft_random_below(&it->random, about->values.count)];
    if (random_one_in(&it->random, 8))
        literal.value += random_between(&it->random, -2, 2);
    literal.value = WEFT_MAX(-WEFT_MAX_VALUE, WEFT_MIN(literal.value, WEFT_MAX_VALUE));
    if (literal.relation == WEFT_NE &&
        !weft_view_of(weft_solver_store(play->solver), about->var).bits)
        literal.relation = WEFT_GE;
    instance_log(it, "  variable %u %s %lld", literal.var,
                 (const char *[]){"=", "!=", "<=", ">="}[literal.relation],
                 (long long)literal.value);
    return literal;
}

static void end_enumeration(game *play) {
    for (size_t i = 0; i < play->truth->rows.count; i++)
        if (play->truth->rows.items[i].state == ROW_SEEN)
            play->truth->rows.items[i].state = ROW_SEEN_EARLIER;
}

static bool step_by(game *play, uint64_t budget) {
    if (play->records)
        audit_forget(play->records);
    weft_outcome outcome = weft_solver_step(play->solver, budget);
    instance_log(play->it, "  budget %lld, outcome %d", (long long)budget, outcome);
    if (!oracle_judge(play->truth, play->solver, outcome, play->fault))
        return false;
    if (outcome == WEFT_SOLVED && random_one_in(&play->it->random, 3)) {
        instance_log(play->it, "reject");
        play->truth->current->state = ROW_SEEN;
        weft_solver_reject(play->solver);
    }
    return !play->records || audit_latest(play->records, play->truth->enabled, play->fault);
}

static bool step(game *play) {
    static const uint64_t budgets[] = {1, 1, 7, 40, WEFT_UNLIMITED};
    return step_by(play, budgets[weft_random_below(&play->it->random, WEFT_LENGTH(budgets))]);
}

static bool decide(game *play) {
    weft_error error = {0};
    return weft_solver_decide(play->solver, random_literal(play, random_place(play)), &error) ||
           error.status == WEFT_ERROR_REFUSED ||
           weft_error_set(play->fault, error.status, "a decision failed: %s", error.message);
}

static bool undo(game *play) {
    if (weft_solver_undo(play->solver))
        end_enumeration(play);
    return true;
}

static bool retract(game *play) {
    if (random_one_in(&play->it->random, 2) && !step_by(play, WEFT_UNLIMITED))
        return false;
    weft_var vars[2 * MAX_SCOPE];
    size_t count = weft_random_below(&play->it->random, 2 * play->it->column_count + 1);
    for (size_t i = 0; i < count; i++) {
        vars[i] = play->it->columns[random_place(play)].var;
        instance_log(play->it, "  variable %u", vars[i]);
    }
    weft_solver_retract(play->solver, vars, count);
    end_enumeration(play);
    // The audit finishes the propagation, and other moves must also meet it unfinished.
    return !play->records || random_one_in(&play->it->random, 3) ||
           audit_retraction(play->records, play->solver, play->truth->enabled, play->fault);
}

// One call's pins: on a cell, or else literals.
typedef struct pins {
    size_t places[MAX_LITERALS], count;
    weft_literal literals[MAX_LITERALS];
    uint64_t shown;
} pins;

static uint32_t pins_broken_by(const game *play, const pins *set, const row *candidate) {
    uint32_t broken = 0;
    for (size_t i = 0; i < set->count; i++) {
        int64_t value = candidate->values[set->places[i]];
        bool holds = set->places[i] < play->it->cell_count
                         ? (set->shown >> value) & 1
                         : relation_holds(value, set->literals[i].relation, set->literals[i].value);
        broken |= (uint32_t)!holds << set->places[i];
    }
    return broken;
}

static bool try_pins(game *play, pins *set, weft_error *error) {
    instance *it = play->it;
    *set = (pins){.places = {random_place(play), random_place(play)}, .count = 1};
    if (set->places[0] < it->cell_count)
        return it->hooks->pin(it, play->solver, set->places[0], &set->shown, error);
    if (set->places[1] >= it->cell_count && random_one_in(&it->random, 3))
        set->count++;
    for (size_t i = 0; i < set->count; i++)
        set->literals[i] = random_literal(play, set->places[i]);
    return weft_solver_pin(play->solver, set->literals, set->count, error);
}

static bool pin(game *play) {
    pins set;
    weft_error error = {0};
    bool accepted = try_pins(play, &set, &error);
    instance_log(play->it, "  %s", accepted ? "accepted" : error.message);
    if (!accepted && error.status != WEFT_ERROR_REFUSED)
        return weft_error_set(play->fault, error.status, "a pin failed: %s", error.message);
    for (size_t i = 0; i < play->truth->rows.count; i++) {
        row *candidate = &play->truth->rows.items[i];
        uint32_t broken = pins_broken_by(play, &set, candidate);
        if (accepted)
            candidate->pinned |= broken;
        else if (!broken && oracle_allows(play->truth, candidate))
            return weft_error_set(play->fault, error.status, "a possible pin was refused: %s",
                                  error.message);
    }
    end_enumeration(play);
    return true;
}

static bool unpin(game *play) {
    size_t place = random_place(play);
    bool all = random_one_in(&play->it->random, 3);
    weft_var var = all ? WEFT_NONE : play->it->columns[place].var;
    instance_log(play->it, "  variable %d", (int)var);
    weft_solver_unpin(play->solver, var);
    for (size_t i = 0; i < play->truth->rows.count; i++)
        play->truth->rows.items[i].pinned &= all ? 0 : ~(UINT32_C(1) << place);
    end_enumeration(play);
    return true;
}

static bool toggle(game *play) {
    instance *it = play->it;
    if (it->expectation_count == 0)
        return true;
    size_t k = weft_random_below(&it->random, it->expectation_count);
    play->truth->enabled ^= UINT32_C(1) << k;
    bool enabled = (play->truth->enabled >> k) & 1;
    instance_log(it, "  constraint %u %s", it->expectations[k].constraint, enabled ? "on" : "off");
    weft_solver_enable(play->solver, it->expectations[k].constraint, enabled);
    end_enumeration(play);
    return true;
}

static bool reset(game *play) {
    weft_solver_reset(play->solver, weft_random_next(&play->it->random));
    for (size_t i = 0; i < play->truth->rows.count; i++)
        play->truth->rows.items[i].state = ROW_UNSEEN;
    return true;
}

static bool make_moves(game *play) {
    static const struct {
        const char *name;
        bool (*make)(game *play);
    } moves[] = {
        {"step", step},       {"step", step},       {"step", step},     {"step", step},
        {"step", step},       {"decide", decide},   {"decide", decide}, {"undo", undo},
        {"retract", retract}, {"retract", retract}, {"pin", pin},       {"pin", pin},
        {"unpin", unpin},     {"switch", toggle},   {"reset", reset},
    };
    if (play->it->column_count == 0)
        return true;
    for (uint64_t left = weft_random_below(&play->it->random, MOVES) + 1; left > 0; left--) {
        size_t choice = weft_random_below(&play->it->random, WEFT_LENGTH(moves));
        instance_log(play->it, "%s", moves[choice].name);
        if (!moves[choice].make(play))
            return weft_error_prefix(play->fault, "%s", moves[choice].name);
    }
    return true;
}

// Whatever the moves left behind must not show once they are all taken back.
static bool resets_cleanly(game *play, const weft_options *options) {
    const instance *it = play->it;
    weft_solver *used = play->solver, *fresh = weft_solver_new(it->model, options, NULL);
    weft_solver_unpin(used, WEFT_NONE);
    for (size_t k = 0; k < it->expectation_count; k++)
        weft_solver_enable(used, it->expectations[k].constraint, true);
    weft_solver_reset(used, options->seed);
    weft_outcome outcome = weft_solver_solve(fresh);
    bool same = weft_solver_solve(used) == outcome;
    weft_stats ours = weft_solver_stats(used), theirs = weft_solver_stats(fresh);
    same &= ours.decisions == theirs.decisions && ours.conflicts == theirs.conflicts &&
            ours.work == theirs.work;
    for (weft_var var = 0; outcome == WEFT_SOLVED && var < weft_model_var_count(it->model); var++)
        same &= weft_solver_value(used, var) == weft_solver_value(fresh, var);
    weft_solver_free(fresh);
    return same || weft_error_set(play->fault, WEFT_ERROR_INPUT,
                                  "after a reset the search differs from a new solver's");
}

bool play_moves(oracle *truth, const weft_options *options, audit *records, weft_error *fault) {
    game play = {truth->it, truth, weft_solver_new(truth->it->model, options, fault), records,
                 fault};
    bool ok = play.solver && make_moves(&play) &&
              (oracle_enumerate(truth, play.solver, WEFT_UNLIMITED, fault) ||
               weft_error_prefix(fault, "after the moves")) &&
              resets_cleanly(&play, options);
    weft_solver_free(play.solver);
    return ok;
}
