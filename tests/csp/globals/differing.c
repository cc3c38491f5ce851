// Constraints under which variables take different values.
#include "given.h"

static bool all_differ(const int64_t *values, size_t count, void *data) {
    (void)data;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++)
            if (values[a] == values[b])
                return false;
    return true;
}

static void post_all_different(instance *it) {
    scope vars = crowded_scope(it, 5, 0);
    weft_strength strength = random_one_in(&it->random, 4) ? WEFT_BY_VALUE : WEFT_BY_DOMAIN;
    instance_expect(it, weft_post_all_different(it->model, vars.vars, vars.count, strength), vars,
                    all_differ, NULL);
}

static bool groups_differ(const int64_t *values, size_t count, void *data) {
    size_t size = ((const given *)data)->count;
    for (size_t first = 0; first < count; first += size)
        if (!all_differ(values + first, size, NULL))
            return false;
    return true;
}

static void post_permutations(instance *it) {
    if (weft_model_var_count(it->model) > 0)
        return;
    size_t size = random_one_in(&it->random, 2) ? 3 : 4;
    given *rule = new_given(it, size);
    weft_var count = (weft_var)size + 2;
    for (weft_var var = 0; var < count; var++)
        instance_range(it, 1, (int64_t)size);
    scope vars = {.count = size * (size_t)random_between(&it->random, 1, 3)};
    for (size_t k = 0; k < vars.count; k++)
        vars.vars[k] = k % size ? (vars.vars[k - 1] + 1 + random_one_in(&it->random, 4)) % count
                                : (weft_var)weft_random_below(&it->random, count);
    instance_expect(it, weft_post_permutations(it->model, vars.vars, vars.count / size), vars,
                    groups_differ, rule);
}

// The ranges differ, and some are constants.
static void post_permutations_of(instance *it) {
    if (weft_model_var_count(it->model) > 0)
        return;
    int64_t size = random_one_in(&it->random, 4) ? 2 : 3 + random_one_in(&it->random, 2),
            min = small(it), max = min + size - 1;
    weft_var count = (weft_var)size + 3;
    for (weft_var var = 0; var < count; var++) {
        int64_t low = random_one_in(&it->random, 3) ? random_between(&it->random, min, max) : min;
        instance_range(it, low,
                       random_one_in(&it->random, 3) ? random_between(&it->random, low, max) : max);
    }
    scope vars = {.count = (size_t)(size * random_between(&it->random, 1, 3))};
    for (size_t k = 0; k < vars.count; k++)
        vars.vars[k] = k % (size_t)size
                           ? (vars.vars[k - 1] + 1 + random_one_in(&it->random, 4)) % count
                           : (weft_var)weft_random_below(&it->random, count);
    instance_expect(
        it, weft_post_permutations_of(it->model, vars.vars, vars.count / (size_t)size, min, max),
        vars, groups_differ, new_given(it, (size_t)size));
}

static bool inverse_holds(const int64_t *values, size_t count, void *data) {
    int64_t first = ((const given *)data)->first, half = (int64_t)count / 2;
    for (int64_t k = 0; k < half; k++)
        if (values[k] < 0 || values[k] >= half || values[half + values[k]] != first + k)
            return false;
    return true;
}

static void post_inverse(instance *it) {
    scope vars = crowded_scope(it, 6, 0);
    vars.count -= vars.count % 2;
    given *rule = new_given(it, 0);
    instance_expect(it,
                    weft_post_inverse(it->model, vars.vars, rule->first, vars.vars + vars.count / 2,
                                      0, vars.count / 2),
                    vars, inverse_holds, rule);
}

static bool circuit_holds(const int64_t *values, size_t count, void *data) {
    uint64_t at = 0;
    for (size_t steps = 1; steps <= count; steps++) {
        at = (uint64_t)(values[at] - ((const given *)data)->first);
        if (at >= count || (at == 0) != (steps == count))
            return false;
    }
    return true;
}

static void post_circuit(instance *it) {
    given *rule = new_given(it, 0);
    scope vars = crowded_scope(it, 5, rule->first);
    it->stops_early = true;
    instance_expect(it, weft_post_circuit(it->model, vars.vars, vars.count, rule->first), vars,
                    circuit_holds, rule);
}

static instance_builder *const builders[] = {post_all_different, post_permutations,
                                             post_permutations_of, post_inverse, post_circuit};

const family differing = {builders, WEFT_LENGTH(builders)};
