// Turns a conflict into a nogood. The facts that the latest decision led to are replaced by their
// reasons, latest first, until a single slot is left at that level: the first unique implication
// point. The store is wound back on the way, so a constraint explains from the domains that it saw.
#include "learner.h"

typedef struct analysis {
    learner *state;
    weft_solver *solver;
    weft_store *store;
    uint32_t *made_by;
    trail_mark wound; // the store is as it was here
    uint32_t level;   // the highest of the conflict set's facts
    size_t open;      // how many of them are at that level
} analysis;

static bool holds_in(const var_block *block, const uint64_t *domain, fact_slot place,
                     const uint64_t *fact) {
    if (!block->wide)
        return !weft_bits_meet(domain, fact, block->words);
    return place % 2 ? (uint64_t)block->max - domain[1] >= *fact
                     : domain[0] - (uint64_t)block->min >= *fact;
}

// The entry that made a slot's fact true, or WEFT_NONE if it holds without any decision.
static uint32_t find_entry(const weft_store *store, fact_slot place) {
    const trail *log = &store->trail;
    const var_block *block = block_of(store->model, place / 2);
    const uint64_t *fact = fact_of(store, block, place);
    for (uint32_t entry = log->latest[place / 2]; entry != WEFT_NONE;) {
        const record *change = &log->records.items[entry];
        if (!holds_in(block, log->domains.items + change->domain_at, place, fact))
            return entry;
        entry = change->previous;
    }
    return WEFT_NONE;
}

static uint32_t level_of(const analysis *job, fact_slot place) {
    uint32_t entry = job->made_by[place];
    return entry == WEFT_NONE ? 0 : job->store->trail.records.items[entry].level;
}

static void locate(analysis *job, fact_slot place) {
    bool was_known = job->made_by[place] != WEFT_NONE;
    job->open -= level_of(job, place) == job->level;
    job->made_by[place] = find_entry(job->store, place);
    job->open += level_of(job, place) == job->level;
    if (!was_known && job->made_by[place] != WEFT_NONE)
        weft_activity_bump(&job->state->activity, job->store, place / 2);
}

static void locate_fresh(analysis *job) {
    conflict_set *nogood = job->store->conflict;
    job->store->work += nogood->fresh_count;
    while (nogood->fresh_count > 0) {
        fact_slot place = nogood->fresh[--nogood->fresh_count];
        nogood->marks[place] = SLOT_LISTED;
        locate(job, place);
    }
}

// A conflict that was noticed late has no fact at the latest level.
static void lower_level(analysis *job) {
    const conflict_set *nogood = job->store->conflict;
    job->level = 0;
    for (size_t k = 0; k < nogood->count; k++)
        job->level = WEFT_MAX(job->level, level_of(job, nogood->slots[k]));
    for (size_t k = 0; k < nogood->count; k++)
        job->open += level_of(job, nogood->slots[k]) == job->level;
}

static void resolve_latest(analysis *job) {
    const trail *log = &job->store->trail;
    fact_slot place = 0;
    do {
        weft_trail_wind_back(job->store, &job->wound);
        place = 2 * log->vars.items[job->wound.vars] + log->records.items[job->wound.vars].upper;
    } while (job->made_by[place] != job->wound.vars);
    weft_explain_entry(job->solver, job->wound.vars);
    locate(job, place);
    locate_fresh(job);
}

// Lists in `fresh` the slots that depend on a decision, the two latest first.
static size_t list_slots(analysis *job) {
    conflict_set *nogood = job->store->conflict;
    fact_slot *list = nogood->fresh;
    size_t count = 0;
    for (size_t k = 0; k < nogood->count; k++)
        if (job->made_by[nogood->slots[k]] != WEFT_NONE)
            list[count++] = nogood->slots[k];
    count = weft_minimize(job->solver, job->made_by, list, count, job->level);
    for (size_t front = 0; front < 2; front++)
        for (size_t k = front + 1; k < count; k++)
            if (job->made_by[list[k]] > job->made_by[list[front]]) {
                fact_slot later = list[k];
                list[k] = list[front];
                list[front] = later;
            }
    return count;
}

static uint32_t count_levels(analysis *job, const fact_slot *slots, size_t count) {
    learner *state = job->state;
    if (!WEFT_RESERVE(job->store->pool, state->level_seen, job->level + 1))
        return 1;
    uint8_t *seen = state->level_seen.items;
    uint32_t levels = 0;
    for (size_t k = 0; k < count; k++)
        seen[level_of(job, slots[k])] = false;
    for (size_t k = 0; k < count; k++) {
        levels += !seen[level_of(job, slots[k])];
        seen[level_of(job, slots[k])] = true;
    }
    return levels;
}

static void jump_back(analysis *job) {
    weft_solver *solver = job->solver;
    learner *state = job->state;
    nogoods *all = &solver->nogoods;
    const fact_slot *slots = all->conflict.fresh;
    size_t count = list_slots(job);
    uint32_t glue = count_levels(job, slots, count);
    clause_id id = weft_nogoods_add(all, job->store, slots, count, glue);
    if (id == WEFT_NONE)
        return;
    uint32_t kept = count > 1 ? level_of(job, slots[1]) : 0;
    state->jumps++;
    state->levels_undone += solver->history.levels.count - kept;
    clause_at(all, id)->used = (uint32_t)solver->stats.conflicts;
    solver->stats.backtracks++;
    solver->stats.nogoods++;
    weft_history_undo(solver, kept);
    if (count > 1)
        weft_nogoods_watch(all, job->store, id);
    all->attached = all->arena.count;
    solver->conflicted = !weft_nogoods_enforce(all, job->store, id);
}

static void clear_conflict_set(analysis *job) {
    const conflict_set *nogood = job->store->conflict;
    for (size_t k = 0; k < nogood->count; k++)
        job->made_by[nogood->slots[k]] = WEFT_NONE;
    weft_conflict_set_clear(job->store);
}

weft_outcome weft_learn(recovery *self, weft_solver *solver, const runner *culprit) {
    learner *state = (learner *)self;
    weft_store *store = &solver->store;
    uint32_t depth = (uint32_t)solver->history.levels.count;
    analysis job = {state, solver, store, state->made_by, trail_here(&store->trail), depth, 0};
    if (depth == 0)
        return weft_backtrack(solver);
    weft_learner_before_undo(self, solver, solver->history.levels.items[depth - 1].mark.vars);
    weft_explain_conflict(solver, culprit);
    locate_fresh(&job);
    for (;; resolve_latest(&job)) {
        if (job.open == 0)
            lower_level(&job);
        if (job.open == 1 || job.level == 0)
            break;
    }
    if (job.level > 0)
        jump_back(&job);
    else
        weft_history_undo(solver, 0);
    clear_conflict_set(&job);
    weft_activity_age(&state->activity, store);
    return job.level > 0 ? WEFT_RUNNING : weft_backtrack(solver);
}
