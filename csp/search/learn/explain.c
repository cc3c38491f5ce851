// Asks constraints why they narrowed a domain, or failed.
#include "learner.h"

static void ask(weft_store *store, const runner *asked, const weft_deduction *deduction) {
    weft_call call = plain_call(asked, store);
    const weft_propagator *propagator = asked->propagator;
    if (deduction && propagator->explain && asked->mode == RUN_INCREMENTAL &&
        propagator->explain(&call, deduction))
        return;
    store->work += asked->def->count;
    for (size_t position = 0; position < asked->def->count; position++)
        weft_because_domain(store, scope_var(asked->def, position));
}

static void ask_about_set(weft_store *store, const runner *asked, weft_deduction deduction) {
    const var_block *block = block_of(store->model, deduction.var);
    deduction.low = block->min + weft_bits_next(deduction.lost, block->words, 0);
    deduction.high = block->min + weft_bits_last(deduction.lost, block->words);
    ask(store, asked, &deduction);
}

// Fills `set` with the values that a claim rules out. A mask answers only for those in the domain.
static void fill_ruled_out(uint64_t *set, const var_block *block, const uint64_t *domain,
                           claim made) {
    size_t size = (size_t)(block->max - block->min) + 1;
    size_t bit = (size_t)(WEFT_MIN(WEFT_MAX(made.value, block->min), block->max) - block->min);
    if (made.by_mask)
        weft_bits_copy(set, domain, block->words);
    else if (made.relation == WEFT_NE)
        weft_bits_range(set, block->words, bit, bit + 1);
    else
        weft_bits_range(set, block->words, made.relation == WEFT_LE ? bit + 1 : 0,
                        made.relation == WEFT_GE ? bit : size);
    if (made.relation == WEFT_EQ && block->min + (int64_t)bit == made.value)
        weft_bits_remove(set, bit);
}

// A claim that fails rules out all that the variable has left.
static void explain_failed_claim(weft_store *store, const runner *culprit, weft_var var,
                                 claim made) {
    const var_block *block = block_of(store->model, var);
    weft_deduction deduction = {.var = var, .cause = made.cause, .relation = made.relation};
    if (made.by_mask || (!block->wide && made.relation == WEFT_EQ)) {
        deduction.lost = store->conflict->spare;
        fill_ruled_out(store->conflict->spare, block, domain_of(store, block, var), made);
        weft_because_within(store, var, deduction.lost);
        ask_about_set(store, culprit, deduction);
        return;
    }
    int64_t min = weft_min(store, var), max = weft_max(store, var);
    bool too_low = made.relation == WEFT_GE || (made.relation == WEFT_EQ && made.value > max);
    deduction.low = too_low ? block->min : min;
    deduction.high = too_low || made.relation == WEFT_NE ? max : block->max;
    weft_because_at_least(store, var, deduction.low);
    weft_because_at_most(store, var, deduction.high);
    if (!block->wide) {
        deduction.lost = store->conflict->spare;
        weft_bits_range(store->conflict->spare, block->words, (size_t)(deduction.low - block->min),
                        (size_t)(deduction.high - block->min) + 1);
    }
    ask(store, culprit, &deduction);
}

static void explain_nogood(weft_solver *solver, clause_id id, size_t first) {
    clause *reason = clause_at(&solver->nogoods, id);
    solver->nogoods.reuses += reason->glue > 0;
    reason->used = (uint32_t)solver->stats.conflicts;
    solver->store.work += reason->count / 2;
    weft_nogoods_explain(reason, &solver->store, first);
}

void weft_explain_conflict(weft_solver *solver, const runner *culprit) {
    weft_store *store = &solver->store;
    const failure *failed = &store->failure;
    if (!culprit)
        explain_nogood(solver, failed->claim.cause, 0);
    else if (failed->kind == FAILED_CLAIM)
        explain_failed_claim(store, culprit, failed->var, failed->claim);
    else if (failed->kind == FAILED_WITH_CAUSE)
        ask(store, culprit, &(weft_deduction){.var = WEFT_NONE, .cause = failed->claim.cause});
    else
        ask(store, culprit, NULL);
}

static void explain_bound(weft_store *store, const runner *asked, fact_slot place, claim made) {
    const var_block *block = block_of(store->model, place / 2);
    uint64_t *fact = fact_of(store, block, place);
    weft_deduction deduction = {
        .var = place / 2,
        .cause = made.cause,
        .relation = made.relation,
        .low = place % 2 ? block->max - (int64_t)*fact + 1 : block->min,
        .high = place % 2 ? block->max : block->min + (int64_t)*fact - 1,
    };
    *fact = 0;
    if (made.relation == WEFT_NE) {
        // The bound moved only because it stood at the value that was removed.
        deduction.low = deduction.high = made.value;
        weft_because(store, (weft_literal){place / 2, place % 2 ? WEFT_LE : WEFT_GE, made.value});
    }
    ask(store, asked, &deduction);
}

// A clause answers for everything that its first literal leaves out.
static void clear_what_nogood_made(weft_solver *solver, fact_slot place, clause_id id) {
    const var_block *block = block_of(solver->store.model, place / 2);
    const clause *reason = clause_at(&solver->nogoods, id);
    uint64_t *fact = fact_of(&solver->store, block, place);
    if (block->wide)
        *fact = 0;
    else if (block->words == 1)
        *fact &= reason->literals->bits;
    else
        weft_bits_and(fact, set_of(reason, reason->literals), block->words);
}

void weft_explain_entry(weft_solver *solver, size_t entry) {
    weft_store *store = &solver->store;
    const record *change = &store->trail.records.items[entry];
    weft_var var = store->trail.vars.items[entry];
    const var_block *block = block_of(store->model, var);
    fact_slot place = 2 * var + change->upper;
    if (change->author == BY_NOGOOD) {
        clear_what_nogood_made(solver, place, change->claim.cause);
        explain_nogood(solver, change->claim.cause, 1);
        return;
    }
    const runner *author = &solver->queue.runners[change->author];
    if (block->wide) {
        explain_bound(store, author, place, change->claim);
        return;
    }
    uint64_t *fact = fact_of(store, block, place), *lost = store->conflict->spare;
    fill_ruled_out(lost, block, domain_of(store, block, var), change->claim);
    weft_bits_and(lost, fact, block->words);
    weft_bits_minus(fact, fact, lost, block->words);
    ask_about_set(store, author,
                  (weft_deduction){.var = var,
                                   .cause = change->claim.cause,
                                   .relation = change->claim.relation,
                                   .lost = lost});
}
