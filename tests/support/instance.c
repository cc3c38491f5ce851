// Makes an instance's variables: few values for brute force, spread over awkward ranges.
#include "instance.h"

#include <stdarg.h>
#include <stdio.h>

#include <check.h>
#include <weft/propagator.h>

enum { FEW_VALUES = 4, SMALL_SPACE = 200, LARGE_SPACE = 2200 };

int64_t random_between(weft_random *random, int64_t min, int64_t max) {
    return min + (int64_t)weft_random_below(random, (uint64_t)(max - min) + 1);
}

bool random_one_in(weft_random *random, uint64_t chances) {
    return weft_random_below(random, chances) == 0;
}

bool relation_holds(int64_t left, weft_relation relation, int64_t right) {
    const bool truths[] = {[WEFT_EQ] = left == right,
                           [WEFT_NE] = left != right,
                           [WEFT_LE] = left <= right,
                           [WEFT_GE] = left >= right};
    return truths[relation];
}

void instance_log(const instance *it, const char *format, ...) {
    if (!it->verbose)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

// Holes are a constraint that keeps a variable to the values of its column.

static bool column_has(const column *kept, int64_t value) {
    for (size_t i = 0; i < kept->values.count; i++)
        if (kept->values.items[i] == value)
            return true;
    return false;
}

static bool check_holes(const weft_call *call) {
    const column *kept = call->data;
    return column_has(kept, weft_min(call->store, kept->var));
}

static bool cut_holes(const weft_call *call) {
    const column *kept = call->data;
    weft_store *store = call->store;
    int64_t min = WEFT_MAX_VALUE, max = -WEFT_MAX_VALUE;
    for (size_t i = 0; i < kept->values.count; i++)
        if (weft_has(store, kept->var, kept->values.items[i])) {
            min = WEFT_MIN(min, kept->values.items[i]);
            max = kept->values.items[i];
        }
    if (min > max || !weft_set_min(store, kept->var, min, 0) ||
        !weft_set_max(store, kept->var, max, 0))
        return false;
    if (!weft_view_of(store, kept->var).bits)
        return true;
    for (int64_t value = min; value != WEFT_NO_VALUE; value = weft_next(store, kept->var, value))
        if (!column_has(kept, value) && !weft_remove(store, kept->var, value, 0))
            return false;
    return true;
}

static const weft_propagator holes = {
    .name = "holes",
    .check = check_holes,
    .propagate = cut_holes,
    .priority = WEFT_PRIORITY_EARLY,
    .idempotent = true,
    .knows_levels = true,
};

static void keep_value(instance *it, column *kept, int64_t value) {
    if (column_has(kept, value))
        return;
    ck_assert(WEFT_PUSH(it->pool, kept->values, value));
    int64_t *values = kept->values.items;
    for (size_t i = kept->values.count - 1; i > 0 && values[i - 1] > value; i--) {
        values[i] = values[i - 1];
        values[i - 1] = value;
    }
}

// Values at the ends of the range try the edges of words, and those near 0 let variables meet.
static void keep_some_values(instance *it, column *kept, int64_t min, int64_t max) {
    for (int draws = it->space > SMALL_SPACE ? 1 : FEW_VALUES + 1; draws > 0; draws--) {
        int64_t near_zero = random_between(&it->random, -1, 3);
        const int64_t choices[] = {min, max, random_between(&it->random, min, max), near_zero,
                                   near_zero};
        int64_t value = choices[weft_random_below(&it->random, WEFT_LENGTH(choices))];
        keep_value(it, kept, WEFT_MAX(min, WEFT_MIN(value, max)));
    }
    weft_post(it->model, &(weft_constraint_def){
                             .propagator = &holes, .data = kept, .vars = &kept->var, .count = 1});
}

static void weigh_at_random(instance *it, weft_var var, uint64_t width) {
    double *weights = WEFT_NEW(it->pool, double, width);
    for (uint64_t i = 0; i < width; i++)
        weights[i] = (double)weft_random_below(&it->random, 4);
    weft_model_weights(it->model, var, weights);
}

weft_var instance_range(instance *it, int64_t min, int64_t max) {
    ck_assert_uint_lt(it->column_count, MAX_SCOPE);
    column *added = &it->columns[it->column_count++];
    uint64_t width = (uint64_t)(max - min) + 1;
    if (width <= WEFT_NARROW_VALUES && random_one_in(&it->random, 3)) {
        added->var = weft_model_block(it->model, 1, min, max);
        weigh_at_random(it, added->var, width);
    } else {
        added->var = weft_model_int(it->model, min, max);
    }
    it->has_wide |= width > WEFT_NARROW_VALUES;
    bool few = width <= FEW_VALUES && it->space <= SMALL_SPACE;
    if (few || (width <= LARGE_SPACE / it->space && random_one_in(&it->random, 6))) {
        for (int64_t value = min; value <= max; value++)
            ck_assert(WEFT_PUSH(it->pool, added->values, value));
    } else {
        keep_some_values(it, added, min, max);
    }
    it->space *= added->values.count;
    instance_log(it, "variable %u: %zu values from %lld to %lld", added->var, added->values.count,
                 (long long)min, (long long)max);
    return added->var;
}

weft_var instance_var(instance *it) {
    static const int64_t widths[] = {
        1, 2, 2, 3, 3, 4, 4, 63, 64, 65, 129, WEFT_NARROW_VALUES + 1, INT64_C(1) << 40};
    size_t existing = it->column_count - it->cell_count;
    if (weft_random_below(&it->random, 6) < existing)
        return it->columns[it->cell_count + weft_random_below(&it->random, existing)].var;
    int64_t width = widths[weft_random_below(&it->random, WEFT_LENGTH(widths))];
    int64_t min = random_between(&it->random, -1, 1);
    if (width > FEW_VALUES && random_one_in(&it->random, 2))
        min += FEW_VALUES - width;
    return instance_range(it, min, min + width - 1);
}

scope instance_scope(instance *it, size_t fewest, size_t most) {
    ck_assert_uint_le(most, MAX_SCOPE);
    scope vars = {.count = (size_t)random_between(&it->random, (int64_t)fewest, (int64_t)most)};
    for (size_t i = 0; i < vars.count; i++)
        vars.vars[i] = instance_var(it);
    return vars;
}

void instance_expect(instance *it, weft_constraint constraint, scope vars, weft_predicate *holds,
                     void *data) {
    ck_assert_uint_lt(it->expectation_count, MAX_EXPECTATIONS);
    it->expectations[it->expectation_count++] = (expectation){constraint, vars, holds, data};
    instance_log(it, "constraint %u on %zu variables", constraint, vars.count);
}
