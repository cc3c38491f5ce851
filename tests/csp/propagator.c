// An incremental propagator passes the harness, and each way of breaking it is caught.
#include <string.h>

#include <weft/propagator.h>

#include "harness.h"
#include "suite.h"

typedef enum flaw {
    FLAW_NONE,
    FLAW_EAGER,        // removes one value too many
    FLAW_LENIENT,      // accepts what it should not
    FLAW_UNSAVED,      // changes its state without weft_save
    FLAW_NO_RETRACT,   // keeps its state through a retraction
    FLAW_FIRST_CHANGE, // reads only the first of a batch of changes
    FLAW_SLEEPY,       // does not wake for bounds, so a rebuild deduces more
    FLAW_ONE_WORD,     // takes every domain for a single word
} flaw;

// At most `limit` of the variables are above 0.
typedef struct quota {
    scope vars;
    uint64_t limit;
    flaw flaw;
} quota;

static bool holds(const int64_t *values, size_t count, void *data) {
    uint64_t positive = 0;
    for (size_t i = 0; i < count; i++)
        positive += values[i] > 0;
    return positive <= ((const quota *)data)->limit;
}

static uint64_t positive_positions(const weft_call *call) {
    const quota *data = call->data;
    uint64_t positions = 0;
    for (size_t i = 0; i < data->vars.count; i++)
        positions |= (uint64_t)(weft_min(call->store, data->vars.vars[i]) > 0) << i;
    return positions;
}

static bool check(const weft_call *call) {
    const quota *data = call->data;
    uint64_t positions = positive_positions(call);
    return weft_bits_count(&positions, 1) <= data->limit + (data->flaw == FLAW_LENIENT);
}

// The state is the set of positions that are known to be positive.
static void *create(const weft_call *call) {
    return WEFT_NEW(weft_store_pool(call->store), uint64_t, 1);
}

static void rebuild(const weft_call *call) {
    *(uint64_t *)call->state = positive_positions(call);
}

static void retract(const weft_call *call) {
    const quota *data = call->data;
    for (size_t k = 0; k < call->changed_count && data->flaw != FLAW_NO_RETRACT; k++) {
        weft_bits_remove(call->state, call->changed[k]);
        if (weft_min(call->store, data->vars.vars[call->changed[k]]) > 0)
            weft_bits_add(call->state, call->changed[k]);
    }
}

static void note_changes(const weft_call *call) {
    const quota *data = call->data;
    if (data->flaw != FLAW_UNSAVED)
        weft_save(call->store, call->state);
    if (call->from_scratch)
        *(uint64_t *)call->state |= positive_positions(call);
    size_t count =
        data->flaw == FLAW_FIRST_CHANGE ? WEFT_MIN(call->changed_count, 1) : call->changed_count;
    for (size_t k = 0; k < count; k++)
        if (weft_min(call->store, data->vars.vars[call->changed[k]]) > 0)
            weft_bits_add(call->state, call->changed[k]);
}

static bool keep_from_rising(const weft_call *call, weft_var var) {
    const quota *data = call->data;
    weft_view view = weft_view_of(call->store, var);
    if (data->flaw == FLAW_ONE_WORD && view.words == 2 &&
        !weft_narrow(call->store, var, (uint64_t[]){UINT64_MAX >> 4, 0}, 0))
        return false;
    return weft_set_max(call->store, var, data->flaw == FLAW_EAGER ? -1 : 0, 0);
}

static bool propagate(const weft_call *call) {
    const quota *data = call->data;
    note_changes(call);
    uint64_t positive = weft_bits_count(call->state, 1);
    if (positive != data->limit + (data->flaw == FLAW_LENIENT))
        return positive <= data->limit;
    for (size_t i = 0; i < data->vars.count; i++)
        if (!weft_bits_has(call->state, i) && !keep_from_rising(call, data->vars.vars[i]))
            return false;
    return true;
}

static const weft_propagator propagator = {
    .name = "quota",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .retract = retract,
    .wants_changes = true,
};

static const weft_propagator check_only = {.name = "quota", .check = check};

static flaw planted;
static const weft_propagator *kind = &propagator;

static bool is_positive(const int64_t *values, size_t count, void *user) {
    (void)count, (void)user;
    return values[0] > 0;
}

// Raises a bound without deciding the variable, which decisions alone seldom do.
static void post_riser(instance *it, scope vars) {
    vars.count = 1;
    instance_expect(it, weft_post_predicate(it->model, vars.vars, 1, is_positive, NULL), vars,
                    is_positive, NULL);
}

static void post_quota(instance *it) {
    quota *data = WEFT_NEW(it->pool, quota, 1);
    data->vars = instance_scope(it, 2, 5);
    data->limit = planted == FLAW_SLEEPY ? 1 : weft_random_below(&it->random, 3);
    data->flaw = planted;
    weft_constraint_def def = {
        .propagator = kind,
        .data = data,
        .vars = data->vars.vars,
        .count = data->vars.count,
        .wake = planted == FLAW_SLEEPY ? WEFT_WAKE_ON_DECIDED : WEFT_WAKE_ON_BOUNDS,
    };
    instance_expect(it, weft_post(it->model, &def), data->vars, holds, data);
    if (planted == FLAW_SLEEPY && it->expectation_count == 1)
        post_riser(it, data->vars);
}

START_TEST(a_sound_propagator_passes) {
    planted = FLAW_NONE;
    kind = _i ? &check_only : &propagator;
    harness_check(post_quota);
}

START_TEST(a_broken_propagator_is_caught) {
    planted = (flaw)_i;
    kind = &propagator;
    weft_error fault = {0};
    ck_assert(!harness_run(NULL, post_quota, &fault));
    ck_assert_msg(strstr(fault.message, "WEFT_SEED="), "%s", fault.message);
}

static void post_idle_quota(instance *it) {
    quota *data = WEFT_NEW(it->pool, quota, 1);
    *data = (quota){.vars = instance_scope(it, 1, 1), .limit = 1};
    instance_expect(it, weft_post_predicate(it->model, data->vars.vars, 1, holds, data), data->vars,
                    holds, data);
}

START_TEST(instances_that_test_nothing_are_caught) {
    weft_error fault = {0};
    ck_assert(!harness_run(NULL, post_idle_quota, &fault));
    ck_assert_msg(strstr(fault.message, "0 forbid anything"), "%s", fault.message);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_sound_propagator_passes, 0, 2);
    tcase_add_loop_test(tests, a_broken_propagator_is_caught, FLAW_EAGER, FLAW_ONE_WORD + 1);
    tcase_add_test(tests, instances_that_test_nothing_are_caught);
}
