// Lists an instance's assignments, and judges a solver's outcomes against them.
#include "oracle.h"

#include <stdio.h>
#include <stdlib.h>

#include <check.h>

enum { MAX_ROWS = 3000 };

static int64_t value_of(const instance *it, const int64_t *values, weft_var var) {
    size_t place = 0;
    while (place < it->column_count && it->columns[place].var != var)
        place++;
    if (place == it->column_count)
        ck_abort_msg("variable %u is in a scope, but the instance did not make it", var);
    return values[place];
}

static uint32_t broken_expectations(const instance *it, const int64_t *values) {
    uint32_t broken = 0;
    for (size_t k = 0; k < it->expectation_count; k++) {
        const expectation *expected = &it->expectations[k];
        int64_t shown[MAX_SCOPE] = {0};
        for (size_t i = 0; i < expected->vars.count; i++)
            shown[i] = value_of(it, values, expected->vars.vars[i]);
        if (!expected->holds(shown, expected->vars.count, expected->data))
            broken |= UINT32_C(1) << k;
    }
    return broken;
}

// NOLINTNEXTLINE(misc-no-recursion): one level for each of a few columns
static bool list_rows(oracle *truth, int64_t *values, size_t place) {
    instance *it = truth->it;
    if (place == it->column_count) {
        row added = {.values = weft_copy(it->pool, values, MAX_SCOPE, sizeof *values),
                     .broken = broken_expectations(it, values)};
        return WEFT_PUSH(it->pool, truth->rows, added) && truth->rows.count <= MAX_ROWS;
    }
    for (size_t i = 0; i < it->columns[place].values.count; i++) {
        values[place] = it->columns[place].values.items[i];
        bool fits = place >= it->cell_count || it->hooks->fits(it, values, place);
        if (fits && !list_rows(truth, values, place + 1))
            return false;
    }
    return true;
}

bool oracle_init(oracle *truth, instance *it) {
    *truth = (oracle){.it = it, .enabled = UINT32_MAX};
    int64_t values[MAX_SCOPE] = {0};
    return list_rows(truth, values, 0);
}

void oracle_clear(oracle *truth) {
    truth->enabled = UINT32_MAX;
    for (size_t i = 0; i < truth->rows.count; i++) {
        truth->rows.items[i].pinned = 0;
        truth->rows.items[i].state = ROW_UNSEEN;
    }
}

bool oracle_allows(const oracle *truth, const row *candidate) {
    return !(candidate->broken & truth->enabled) && !candidate->pinned;
}

size_t oracle_count(const oracle *truth) {
    size_t count = 0;
    for (size_t i = 0; i < truth->rows.count; i++)
        count += oracle_allows(truth, &truth->rows.items[i]);
    return count;
}

static bool blame_row(const oracle *truth, const int64_t *values, const char *what,
                      weft_error *fault) {
    char text[MAX_SCOPE * 22] = "";
    for (size_t i = 0, used = 0; i < truth->it->column_count; i++)
        used += (size_t)snprintf(text + used, sizeof text - used, " %lld", (long long)values[i]);
    weft_error_set(fault, WEFT_ERROR_INPUT, "%s:%s", what, text);
    return false;
}

static int compare_with_row(const void *key, const void *item) {
    const int64_t *values = key, *others = ((const row *)item)->values;
    for (size_t i = 0; i < MAX_SCOPE; i++)
        if (values[i] != others[i])
            return values[i] < others[i] ? -1 : 1;
    return 0;
}

static bool judge_solution(oracle *truth, const weft_solver *solver, weft_error *fault) {
    const instance *it = truth->it;
    int64_t values[MAX_SCOPE] = {0};
    if (it->hooks)
        it->hooks->read(it, solver, values);
    for (size_t i = it->cell_count; i < it->column_count; i++)
        values[i] = weft_solver_value(solver, it->columns[i].var);
    if (weft_solver_decided(solver) != weft_model_var_count(it->model))
        return blame_row(truth, values, "a solution with undecided variables", fault);
    truth->current = truth->rows.count ? bsearch(values, truth->rows.items, truth->rows.count,
                                                 sizeof(row), compare_with_row)
                                       : NULL;
    if (!truth->current || !oracle_allows(truth, truth->current))
        return blame_row(truth, values, "a wrong solution", fault);
    if (truth->current->state == ROW_SEEN)
        return blame_row(truth, values, "a repeated solution", fault);
    return true;
}

static bool judge_proof(const oracle *truth, weft_outcome outcome, weft_error *fault) {
    for (size_t i = 0; i < truth->rows.count; i++) {
        const row *candidate = &truth->rows.items[i];
        if (!oracle_allows(truth, candidate))
            continue;
        if (outcome == WEFT_IMPOSSIBLE)
            return blame_row(truth, candidate->values, "a lost solution (impossible)", fault);
        if (candidate->state == ROW_UNSEEN)
            return blame_row(truth, candidate->values, "a lost solution (exhausted)", fault);
    }
    return true;
}

bool oracle_judge(oracle *truth, const weft_solver *solver, weft_outcome outcome,
                  weft_error *fault) {
    switch (outcome) {
    case WEFT_RUNNING:
        return true;
    case WEFT_SOLVED:
        return judge_solution(truth, solver, fault);
    case WEFT_IMPOSSIBLE:
    case WEFT_EXHAUSTED:
        return judge_proof(truth, outcome, fault);
    default:
        return weft_error_set(fault, WEFT_ERROR_INPUT, "the search gave up or failed");
    }
}

bool oracle_enumerate(oracle *truth, weft_solver *solver, uint64_t budget, weft_error *fault) {
    for (;;) {
        weft_outcome outcome = weft_solver_step(solver, budget);
        if (!oracle_judge(truth, solver, outcome, fault))
            return false;
        if (outcome == WEFT_SOLVED && truth->current) {
            truth->current->state = ROW_SEEN;
            weft_solver_reject(solver);
        } else if (outcome != WEFT_RUNNING) {
            return true;
        }
    }
}
