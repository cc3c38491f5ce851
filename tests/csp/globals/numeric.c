// Constraints on magnitudes: extremes, arithmetic and shared resources.
#include <stdlib.h>
#include <string.h>

#include "given.h"

static bool extremum_holds(const int64_t *values, size_t count, void *data) {
    bool found = false;
    for (size_t k = 1; k < count; k++) {
        if (((const given *)data)->count ? values[k] > values[0] : values[k] < values[0])
            return false;
        found |= values[k] == values[0];
    }
    return found;
}

static void post_extremum(instance *it) {
    scope vars = instance_scope(it, 1, 4);
    given *rule = new_given(it, weft_random_below(&it->random, 2));
    instance_expect(it,
                    (rule->count ? weft_post_maximum : weft_post_minimum)(
                        it->model, vars.vars + 1, vars.count - 1, vars.vars[0]),
                    vars, extremum_holds, rule);
}

static bool is_power(int64_t base, int64_t exponent, int64_t result) {
    if (llabs(base) == 1)
        return result == (exponent % 2 ? base : 1);
    if (base == 0 || exponent < 0)
        return base == 0 ? exponent >= 0 && result == (exponent == 0) : result == 0;
    for (; exponent > 0 && result != 0 && result % base == 0; exponent--)
        result /= base;
    return exponent == 0 && result == 1;
}

static bool arithmetic_holds(const int64_t *values, size_t count, void *data) {
    int64_t x = values[0], y = values[1], z = values[count - 1], product = 0;
    int kind = ((const given *)data)->kind;
    if (kind == WEFT_TIMES)
        return !__builtin_mul_overflow(x, y, &product) && product == z;
    if (kind == WEFT_POWER || kind == WEFT_ABS)
        return kind == WEFT_ABS ? z == llabs(x) : is_power(x, y, z);
    if (y == 0)
        return false;
    int64_t floored = (x % y + y) % y;
    return z == (const int64_t[]){x / y, x % y, (x - floored) / y, floored}[kind - WEFT_DIVIDE];
}

static void post_arithmetic(instance *it) {
    scope vars = instance_scope(it, 3, 3);
    if (it->space < 40)
        vars.vars[weft_random_below(&it->random, 3)] = instance_range(it, -7, 7);
    given *rule = new_given(it, 0);
    rule->kind = (int)random_between(&it->random, WEFT_TIMES, WEFT_ABS);
    it->stops_early = true;
    instance_expect(it,
                    weft_post_arithmetic(it->model, (weft_operation)rule->kind, vars.vars[0],
                                         vars.vars[1], vars.vars[2]),
                    vars, arithmetic_holds, rule);
}

static bool cumulative_holds(const int64_t *values, size_t count, void *data) {
    (void)data;
    for (const int64_t *at = values + 1; at < values + count; at += 3) {
        int64_t load = 0;
        for (const int64_t *task = values + 1; task < values + count; task += 3)
            load += task[0] <= at[0] && at[0] < task[0] + task[1] ? task[2] : 0;
        if (at[1] < 0 || at[2] < 0 || WEFT_MAX(load, 0) > values[0])
            return false;
    }
    return true;
}

static void post_cumulative(instance *it) {
    if (it->column_count > 0)
        return;
    weft_task tasks[3];
    scope vars = {{instance_range(it, small(it) % 2 + 1, 2)}, 1};
    size_t count = weft_random_below(&it->random, 4);
    for (size_t k = 0; k < count; k++) {
        int64_t duration = small(it) + 1, demand = random_between(&it->random, 0, 2);
        tasks[k].start =
            random_one_in(&it->random, 6) ? instance_var(it) : instance_range(it, 0, 3);
        tasks[k].duration = instance_range(it, duration - random_one_in(&it->random, 5), duration);
        tasks[k].demand = instance_range(it, demand - random_one_in(&it->random, 5), demand);
        memcpy(vars.vars + vars.count, &tasks[k], sizeof tasks[k]);
        vars.count += 3;
    }
    instance_expect(it, weft_post_cumulative(it->model, tasks, count, vars.vars[0]), vars,
                    cumulative_holds, NULL);
}

static instance_builder *const builders[] = {post_extremum, post_arithmetic, post_cumulative};

const family numeric = {builders, WEFT_LENGTH(builders)};
