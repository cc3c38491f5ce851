// Shortens a nogood: a fact is dropped if clauses lead to it from earlier facts of the nogood.
// Constraints are not asked, since that would take winding the store back further.
#include "learner.h"

enum { MOST_VISITS = 64 }; // of clauses, for each fact

// That a variable of one word has lost some values.
typedef struct loss {
    weft_var var;
    uint64_t values;
} loss;

// The entry that completed the loss, or WEFT_NONE if it needs no decision.
static uint32_t entry_of(const trail *log, loss lost) {
    uint32_t entry = log->latest[lost.var];
    while (entry != WEFT_NONE &&
           !(log->domains.items[log->records.items[entry].domain_at] & lost.values))
        entry = log->records.items[entry].previous;
    return entry;
}

// A decision has the author of whatever ran last, but is the first entry of its level.
static const clause *clause_behind(const weft_solver *solver, uint32_t entry) {
    const record *change = &solver->store.trail.records.items[entry];
    if (change->author != BY_NOGOOD ||
        solver->history.levels.items[change->level - 1].mark.vars == entry)
        return NULL;
    const clause *reason = clause_at(&solver->nogoods, change->claim.cause);
    return reason->literals->kind == IN_WORD ? reason : NULL;
}

// `before` keeps two facts from each being dropped for the sake of the other.
static bool is_implied(weft_solver *solver, const uint32_t *made_by, loss goal, uint32_t before) {
    weft_store *store = &solver->store;
    loss open[MOST_VISITS] = {goal};
    for (size_t count = 1, done = 0; done < count; done++, store->work++) {
        uint32_t entry = entry_of(&store->trail, open[done]);
        const clause *reason = entry == WEFT_NONE ? NULL : clause_behind(solver, entry);
        if (entry != WEFT_NONE && (!reason || reason->literals->bits & open[done].values))
            return false;
        for (uint32_t k = 1; reason && k < reason->count; k++) {
            const clause_literal *denied = &reason->literals[k];
            if (denied->kind != IN_WORD)
                return false;
            bool usable = made_by[2 * (size_t)denied->var] < before;
            loss rest = {denied->var,
                         denied->bits & ~(usable ? store->conflict->facts[denied->at] : 0)};
            if (rest.values && count == MOST_VISITS)
                return false;
            if (rest.values)
                open[count++] = rest;
        }
    }
    return true;
}

size_t weft_minimize(weft_solver *solver, const uint32_t *made_by, fact_slot *slots, size_t count,
                     uint32_t top) {
    const weft_store *store = &solver->store;
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        const var_block *block = block_of(store->model, slots[k] / 2);
        bool asserting = store->trail.records.items[made_by[slots[k]]].level == top;
        if (asserting || block->words != 1 ||
            !is_implied(solver, made_by, (loss){slots[k] / 2, *fact_of(store, block, slots[k])},
                        made_by[slots[k]]))
            slots[kept++] = slots[k];
    }
    return kept;
}
