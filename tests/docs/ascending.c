// The constraint that docs/writing-a-constraint.md develops, and its test.
#include <weft/propagator.h>

#include "harness.h"
#include "suite.h"

static bool ascending(const int64_t *values, size_t count, void *user) {
    (void)user;
    for (size_t i = 1; i < count; i++)
        if (values[i - 1] > values[i])
            return false;
    return true;
}

typedef struct chain {
    const weft_var *vars;
    size_t count;
} chain;

static bool check(const weft_call *call) {
    const chain *rule = call->data;
    for (size_t i = 1; i < rule->count; i++)
        if (weft_min(call->store, rule->vars[i - 1]) > weft_min(call->store, rule->vars[i]))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const chain *rule = call->data;
    weft_store *store = call->store;
    for (size_t i = 1; i < rule->count; i++) {
        weft_var low = rule->vars[i - 1], high = rule->vars[i];
        if (!weft_set_min(store, high, weft_min(store, low), WEFT_NONE) ||
            !weft_set_max(store, low, weft_max(store, high), WEFT_NONE))
            return false;
    }
    return true;
}

static const weft_propagator ascent = {.name = "ascending", .check = check, .propagate = propagate};

static weft_constraint post_ascending(weft_model *model, const weft_var *vars, size_t count) {
    weft_pool *pool = weft_model_pool(model);
    chain rule = {weft_copy(pool, vars, count, sizeof *vars), count};
    const chain *data = weft_copy(pool, &rule, 1, sizeof rule);
    weft_constraint_def def = {.propagator = &ascent, .data = data, .vars = vars, .count = count};
    return weft_post(model, &def);
}

static void post_random(instance *it) {
    scope vars = instance_scope(it, 1, 4);
    instance_expect(it, post_ascending(it->model, vars.vars, vars.count), vars, ascending, NULL);
}

START_TEST(agrees_with_brute_force) {
    harness_check(post_random);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, agrees_with_brute_force);
}
