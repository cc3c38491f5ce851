// Records a fixpoint as the literals that describe it, and pins a new solver to them.
#include "audit.h"

#include <check.h>

#include "fixpoint.h"

struct audit {
    instance *it;
    WEFT_ARRAY(weft_literal) domains; // empty if there is nothing to check
    bool replaying;
    uint64_t size; // the number of values in all the domains
};

static uint64_t total_size(const weft_model *model, const weft_store *store) {
    uint64_t size = 0;
    for (weft_var var = 0; var < weft_model_var_count(model); var++)
        size += weft_size(store, var);
    return size;
}

static void note(audit *records, weft_var var, weft_relation relation, int64_t value) {
    if (!WEFT_PUSH(records->it->pool, records->domains, (weft_literal){var, relation, value}))
        ck_abort_msg("out of memory");
}

static void record_domain(audit *records, const weft_store *store, weft_var var) {
    int64_t min = weft_min(store, var), max = weft_max(store, var);
    note(records, var, WEFT_GE, min);
    note(records, var, WEFT_LE, max);
    if (weft_size(store, var) > (uint64_t)(max - min))
        return;
    for (int64_t value = min; value < max; value++)
        if (!weft_has(store, var, value))
            note(records, var, WEFT_NE, value);
}

static bool record(weft_store *store, void *user) {
    audit *records = user;
    const weft_model *model = records->it->model;
    if (records->replaying)
        return true;
    audit_forget(records);
    records->size = total_size(model, store);
    // A full assignment has yet to face the checks, which may be stricter than propagation.
    if (records->size > weft_model_var_count(model))
        for (weft_var var = 0; var < weft_model_var_count(model); var++)
            record_domain(records, store, var);
    return true;
}

audit *audit_new(instance *it) {
    audit *records = WEFT_NEW(it->pool, audit, 1);
    records->it = it;
    watch_fixpoints(it->model, record, records);
    return records;
}

void audit_forget(audit *records) {
    records->domains.count = 0;
}

// The total size of the domains that a new solver deduces from those recorded, or 0 on a conflict.
static uint64_t rebuilt_size(audit *records, uint32_t enabled) {
    const instance *it = records->it;
    records->replaying = true;
    weft_solver *solver =
        weft_solver_new(it->model, &(weft_options){.propagation = WEFT_PROPAGATE_FULL}, NULL);
    for (size_t k = 0; k < it->expectation_count; k++)
        weft_solver_enable(solver, it->expectations[k].constraint, (enabled >> k) & 1);
    bool consistent = weft_solver_pin(solver, records->domains.items, records->domains.count, NULL);
    uint64_t size = consistent ? total_size(it->model, weft_solver_store(solver)) : 0;
    weft_solver_free(solver);
    records->replaying = false;
    return size;
}

static bool sizes_agree(uint64_t size, uint64_t rebuilt, weft_error *fault) {
    return size == rebuilt ||
           weft_error_set(fault, WEFT_ERROR_INPUT,
                          "a fixpoint has %llu values, but a rebuild leaves %llu",
                          (unsigned long long)size, (unsigned long long)rebuilt);
}

bool audit_latest(audit *records, uint32_t enabled, weft_error *fault) {
    return records->domains.count == 0 ||
           sizes_agree(records->size, rebuilt_size(records, enabled), fault);
}

bool audit_retraction(audit *records, weft_solver *solver, uint32_t enabled, weft_error *fault) {
    const weft_model *model = records->it->model;
    const weft_store *store = weft_solver_store(solver);
    audit_forget(records);
    for (weft_var var = 0; var < weft_model_var_count(model); var++)
        record_domain(records, store, var);
    uint64_t rebuilt = rebuilt_size(records, enabled);
    uint64_t conflicts = weft_solver_stats(solver).conflicts;
    if (rebuilt == 0 || weft_solver_propagate(solver) != WEFT_RUNNING)
        return true;
    bool consistent = weft_solver_stats(solver).conflicts == conflicts;
    return sizes_agree(consistent ? total_size(model, store) : 0, rebuilt, fault);
}
