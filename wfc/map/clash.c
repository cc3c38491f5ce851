// Finds the cause of an impossible map: the constraints and painted cells to shrink a clash from.
#include <weft/clash.h>

#include "map_data.h"
#include "trial.h"

enum { USUAL_BUDGET = 20000000, BUDGET_PER_CELL = 400, TRIAL_SHARE = 8, MOST_PINS = 1 << 22 };

// Setting a trial up rebuilds the solver several times, which its own count of work leaves out.
enum { SETUP_WORK = 16 };

typedef struct candidate {
    weft_clash_member member;
    const uint64_t *values; // of a painted cell
} candidate;

typedef struct shrinker {
    weft_clash clash; // first, so that the caller's pointer leads back here
    weft_pool *pool;
    const weft_map *map;
    weft_solver *solver;
    const weft_interrupt *interrupt;
    uint64_t budget, spent;
    WEFT_ARRAY(candidate) candidates;
    WEFT_ARRAY(weft_literal) pins;
} shrinker;

static void add_pins(shrinker *job, candidate painted) {
    weft_var var = weft_map_var(job->map, painted.member.cell);
    if (weft_bits_count(painted.values, job->map->words) == 1) {
        weft_literal only = {var, WEFT_EQ, weft_bits_next(painted.values, job->map->words, 0)};
        (void)WEFT_PUSH(job->pool, job->pins, only);
        return;
    }
    for (uint32_t value = 0; value < job->map->rules->value_count; value++)
        if (!weft_bits_has(painted.values, value))
            (void)WEFT_PUSH(job->pool, job->pins, (weft_literal){var, WEFT_NE, value});
}

// Leaves on just these candidates.
static void set_stage(shrinker *job, const uint32_t *members, size_t member_count) {
    size_t count = weft_model_constraint_count(job->map->model);
    job->pins.count = 0;
    for (weft_constraint constraint = job->map->first_added; constraint < count; constraint++)
        weft_solver_enable(job->solver, constraint, false);
    for (size_t k = 0; k < member_count; k++) {
        candidate each = job->candidates.items[members[k]];
        if (each.values)
            add_pins(job, each);
        else
            weft_solver_enable(job->solver, each.member.constraint, true);
    }
    weft_map_drop_preferences(job->map, job->solver);
}

static weft_outcome try_members(void *user, const uint32_t *members, size_t count) {
    shrinker *job = user;
    if (job->spent < job->budget && weft_is_interrupted(job->interrupt))
        job->spent = job->budget;
    if (job->spent >= job->budget || weft_pool_error(job->pool))
        return WEFT_GAVE_UP;
    set_stage(job, members, count);
    weft_outcome outcome = weft_solve_with_pins(job->solver, job->pins.items, job->pins.count, 0);
    if (outcome == WEFT_RUNNING)
        job->spent = job->budget;
    weft_stats stats = weft_solver_stats(job->solver);
    job->spent += stats.work + SETUP_WORK * (job->map->cell_count + job->pins.count);
    if (weft_solver_error(job->solver))
        weft_pool_fail(job->pool, WEFT_ERROR_MEMORY, "out of memory");
    if (outcome == WEFT_IMPOSSIBLE)
        job->clash.fault = (weft_fault){weft_map_cell(job->map, stats.conflict_var),
                                        stats.conflict_constraint, stats.conflict_reason};
    return outcome;
}

// Paint that would take too many pins stays whole.
static const paint_rule *paint_to_split(const weft_map *map, weft_constraint constraint) {
    for (size_t k = 0; k < map->paints.count; k++) {
        const paint_rule *rule = map->paints.items[k];
        uint64_t pins = 0;
        if (rule->constraint != constraint)
            continue;
        for (size_t cell = 0; cell < rule->cells.count; cell++)
            pins += weft_bits_several(rule->cells.items[cell].values, map->words)
                        ? map->rules->value_count
                        : 1;
        return pins <= MOST_PINS ? rule : NULL;
    }
    return NULL;
}

static bool is_further_part(const weft_map *map, weft_constraint constraint) {
    for (size_t k = 0; k < map->parts.count; k++)
        if (map->parts.items[k] == constraint)
            return true;
    return false;
}

static void list_candidates(shrinker *job) {
    const weft_map *map = job->map;
    size_t count = weft_model_constraint_count(map->model);
    for (weft_constraint constraint = map->first_added; constraint < count; constraint++) {
        const paint_rule *paint = paint_to_split(map, constraint);
        for (size_t k = 0; paint && k < paint->cells.count; k++) {
            painted_cell painted = paint->cells.items[k];
            (void)WEFT_PUSH(job->pool, job->candidates,
                            (candidate){{constraint, painted.cell}, painted.values});
        }
        if (!paint && !is_further_part(map, constraint))
            (void)WEFT_PUSH(job->pool, job->candidates, (candidate){{constraint, WEFT_NONE}, NULL});
    }
}

static void find_clash(shrinker *job) {
    list_candidates(job);
    size_t count = job->candidates.count;
    uint32_t *kept = WEFT_NEW(job->pool, uint32_t, count);
    if (!kept)
        return;
    for (uint32_t k = 0; k < count; k++)
        kept[k] = k;
    if (try_members(job, kept, count) == WEFT_SOLVED) {
        weft_pool_fail(job->pool, WEFT_ERROR_INPUT, "the map can be solved, so nothing clashes");
        return;
    }
    job->clash.minimal = weft_shrink_clash(kept, &count, try_members, job);
    weft_clash_member *members = WEFT_NEW(job->pool, weft_clash_member, count);
    for (size_t k = 0; members && k < count; k++) {
        members[k] = job->candidates.items[kept[k]].member;
        if (job->clash.fault.cell == WEFT_NONE)
            job->clash.fault.cell = members[k].cell;
    }
    job->clash.members = members;
    job->clash.count = count;
}

weft_clash *weft_map_clash(const weft_map *map, uint64_t budget, weft_error *error) {
    return weft_map_clash_until(map, budget, NULL, error);
}

weft_clash *weft_map_clash_until(const weft_map *map, uint64_t budget,
                                 const weft_interrupt *interrupt, weft_error *error) {
    budget = budget ? budget : USUAL_BUDGET + (uint64_t)BUDGET_PER_CELL * map->cell_count;
    weft_options options = {.work_limit = budget / TRIAL_SHARE + 1};
    weft_solver *solver = weft_solver_new(map->model, &options, error);
    if (!solver)
        return NULL;
    weft_solver_set_interrupt(solver, interrupt);
    weft_pool *pool = weft_pool_new(weft_pool_allocator(map->pool));
    shrinker *job = pool ? WEFT_NEW(pool, shrinker, 1) : NULL;
    if (job) {
        *job = (shrinker){.clash.fault = {WEFT_NONE, WEFT_NONE, NULL},
                          .pool = pool,
                          .map = map,
                          .solver = solver,
                          .interrupt = interrupt,
                          .budget = budget};
        find_clash(job);
    }
    weft_solver_free(solver);
    if (weft_pool_ok(pool, error) && job)
        return &job->clash;
    weft_pool_free(pool);
    return NULL;
}

void weft_clash_free(weft_clash *clash) {
    if (clash)
        weft_pool_free(((shrinker *)clash)->pool);
}
