// Relaxes constraints, with all their parts, and enforces them again.
#include "relax.h"

enum {
    FAIR_SHARE = 16,
    MOST_WEIGHT = 1 << 10,
    // A kind is taken as a whole if it has many constraints, and several of them are in trouble.
    MANY = 48,
    SEVERAL = 3,
};

// The parts of one constraint.
typedef struct parts {
    runner *first, *end;
    uint64_t conflicts;
    bool may_relax;
} parts;

static parts parts_from(const queue *work, runner *first) {
    parts found = {.first = first, .end = first};
    do {
        found.conflicts += found.end->conflicts;
        found.may_relax |= found.end->propagator->violation && !found.end->relaxed;
    } while (++found.end < work->runners + work->count && found.end->def->continues);
    return found;
}

static void relax(queue *work, weft_pool *pool, parts relaxed) {
    for (runner *part = relaxed.first; part < relaxed.end; part++) {
        part->relaxed = true;
        part->weight = 1;
        if (part->propagator->violation)
            (void)WEFT_PUSH(pool, work->relaxed, part);
    }
}

// The constraints of one kind, those of them that are relaxed or have met conflicts, and how many.
typedef struct trouble {
    uint64_t constraints, troubled, conflicts;
} trouble;

static trouble trouble_of_kind(const queue *work, const weft_propagator *kind) {
    trouble found = {0};
    for (parts each = {.end = work->runners}; each.end < work->runners + work->count;) {
        each = parts_from(work, each.end);
        if (each.first->propagator != kind)
            continue;
        found.constraints++;
        found.troubled += each.first->relaxed || each.conflicts > 0;
        found.conflicts += each.may_relax ? each.conflicts : 0;
    }
    return found;
}

// Hundreds of small constraints would otherwise stall the search one after another.
static void relax_kind(queue *work, weft_pool *pool, const weft_propagator *kind) {
    for (parts each = {.end = work->runners}; each.end < work->runners + work->count;) {
        each = parts_from(work, each.end);
        if (each.first->propagator == kind && each.may_relax)
            relax(work, pool, each);
    }
}

// The choices that one constraint makes for the search may be the cause of another's conflicts.
static bool relax_steerer(queue *work, weft_pool *pool) {
    for (parts each = {.end = work->runners}; each.end < work->runners + work->count;) {
        each = parts_from(work, each.end);
        for (const runner *part = each.first; each.may_relax && part < each.end; part++)
            if (part->enabled && part->propagator->steer) {
                relax(work, pool, each);
                return true;
            }
    }
    return false;
}

bool weft_relax_culprit(weft_solver *solver) {
    queue *work = &solver->queue;
    parts worst = {0};
    uint64_t total = 0;
    if (solver->store.wants_repair && work->latest)
        work->latest->conflicts = UINT32_MAX;
    for (parts each = {.end = work->runners}; each.end < work->runners + work->count;) {
        each = parts_from(work, each.end);
        total += each.conflicts;
        worst = each.may_relax && each.conflicts > worst.conflicts ? each : worst;
    }
    trouble kin = worst.first ? trouble_of_kind(work, worst.first->propagator) : (trouble){0};
    bool as_kind = kin.constraints >= MANY && kin.troubled >= SEVERAL;
    worst.conflicts = as_kind ? kin.conflicts : worst.conflicts;
    for (size_t k = 0; k < work->count; k++)
        work->runners[k].conflicts = 0;
    solver->store.work += work->count;
    bool to_blame = worst.conflicts > 0 && worst.conflicts * FAIR_SHARE >= total &&
                    solver->store.options.propagation == WEFT_PROPAGATE_FULL;
    if (to_blame && as_kind)
        relax_kind(work, solver->store.pool, worst.first->propagator);
    else if (to_blame)
        relax(work, solver->store.pool, worst);
    return to_blame || (work->relaxed.count > 0 && relax_steerer(work, solver->store.pool));
}

void weft_weigh_violations(weft_solver *solver) {
    const runner_list *relaxed = &solver->queue.relaxed;
    for (size_t k = 0; k < relaxed->count; k++) {
        runner *each = relaxed->items[k];
        if (each->cost > 0)
            each->weight = WEFT_MIN(2 * each->weight, MOST_WEIGHT);
    }
}

void weft_enforce_all(weft_solver *solver) {
    queue *work = &solver->queue;
    for (size_t k = 0; k < work->count; k++) {
        runner *each = &work->runners[k];
        each->cost = each->relaxed ? 0 : each->cost;
        each->relaxed = false;
        each->conflicts = 0;
    }
    work->relaxed.count = 0;
}
