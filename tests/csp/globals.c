// The constraints of <weft/constraints.h>, against brute force. Their scopes have repeated
// variables, constants, holes, zeros and wide ranges, and may be empty.
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "suite.h"

enum { MOST_NUMBERS = 300 };

// What any of the constraints is given besides its variables.
typedef struct given {
    int64_t numbers[MOST_NUMBERS], first;
    size_t count;
    int kind;
    weft_literal literals[MAX_SCOPE];
    uint32_t next[MOST_NUMBERS];
    bool accepting[3];
} given;

static int64_t small(instance *it) {
    return random_between(&it->random, -1, 3);
}

static given *new_given(instance *it, size_t count) {
    given *made = WEFT_NEW(it->pool, given, 1);
    made->count = count;
    made->first = random_between(&it->random, -1, 1);
    for (size_t k = 0; k < MOST_NUMBERS; k++)
        made->numbers[k] = small(it);
    return made;
}

static void draw_literals(instance *it, given *made, scope vars) {
    for (size_t k = 0; k < vars.count; k++)
        made->literals[k] = (weft_literal){
            vars.vars[k], (weft_relation)random_between(&it->random, WEFT_EQ, WEFT_GE),
            random_one_in(&it->random, 20) ? INT64_MAX - (int64_t)k % 2 : small(it)};
}

static int64_t count_true(const given *rule, const int64_t *values, size_t count) {
    int64_t found = 0;
    for (size_t k = 0; k < count; k++)
        found += relation_holds(values[k], rule->literals[k].relation, rule->literals[k].value);
    return found;
}

static bool clause_holds(const int64_t *values, size_t count, void *data) {
    return count_true(data, values, count) > 0;
}

static void post_clause(instance *it) {
    scope vars = instance_scope(it, 0, 4);
    given *rule = new_given(it, 0);
    draw_literals(it, rule, vars);
    instance_expect(it, weft_post_clause(it->model, rule->literals, vars.count), vars, clause_holds,
                    rule);
}

static bool count_holds(const int64_t *values, size_t count, void *data) {
    return count_true(data, values, count - 1) == values[count - 1];
}

static void post_count(instance *it) {
    scope vars = instance_scope(it, 1, 5);
    given *rule = new_given(it, 0);
    draw_literals(it, rule, vars);
    instance_expect(
        it, weft_post_count(it->model, rule->literals, vars.count - 1, vars.vars[vars.count - 1]),
        vars, count_holds, rule);
}

static bool cardinality_holds(const int64_t *values, size_t count, void *data) {
    const given *rule = data;
    for (size_t index = 0; index < rule->count; index++) {
        int64_t found = 0;
        for (size_t k = rule->count; k < count; k++)
            found += values[k] == rule->numbers[index];
        if (found != values[index])
            return false;
    }
    return true;
}

static void post_cardinality(instance *it) {
    scope vars = instance_scope(it, 2, 5);
    given *rule = new_given(it, weft_random_below(&it->random, 3));
    instance_expect(it,
                    weft_post_cardinality(it->model, vars.vars + rule->count,
                                          vars.count - rule->count, rule->numbers, vars.vars,
                                          rule->count),
                    vars, cardinality_holds, rule);
}

static bool conditional_holds(const int64_t *values, size_t count, void *data) {
    const given *rule = data;
    int64_t sum = 0;
    for (size_t k = 1; k < count; k++)
        sum += rule->numbers[k] * values[k];
    bool condition = count_true(rule, values, 1),
         holds = relation_holds(sum, (weft_relation)rule->kind, rule->first);
    return rule->count ? condition == holds : !condition || holds;
}

static void post_conditional(instance *it) {
    bool is_offset = random_one_in(&it->random, 2);
    scope vars = instance_scope(it, is_offset ? 3 : 1, is_offset ? 3 : 4);
    given *rule = new_given(it, weft_random_below(&it->random, 2));
    draw_literals(it, rule, vars);
    rule->kind = (int)random_between(&it->random, WEFT_EQ, is_offset ? WEFT_NE : WEFT_GE);
    if (is_offset)
        memcpy(rule->numbers + 1, (int64_t[]){1, -1}, 2 * sizeof(int64_t));
    weft_constraint posted = (rule->count ? weft_post_linear_iff : weft_post_linear_if)(
        it->model, *rule->literals, rule->numbers + 1, vars.vars + 1, vars.count - 1,
        (weft_relation)rule->kind, rule->first);
    instance_expect(it, posted, vars, conditional_holds, rule);
}

static bool all_differ(const int64_t *values, size_t count, void *data) {
    (void)data;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++)
            if (values[a] == values[b])
                return false;
    return true;
}

// Few values for each variable, so that they compete.
static scope crowded_scope(instance *it, size_t most, int64_t first) {
    if (it->column_count > 0 || random_one_in(&it->random, 4))
        return instance_scope(it, 0, 3);
    scope vars = {.count = (size_t)random_between(&it->random, 1, (int64_t)most)};
    for (size_t k = 0; k < vars.count; k++) {
        int64_t min = first + random_between(&it->random, -1, 1);
        vars.vars[k] = instance_range(it, min, min + random_between(&it->random, 1, 3));
    }
    return vars;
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
    if (it->column_count > 0)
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

static bool table_holds(const int64_t *values, size_t count, void *data) {
    const given *rule = data;
    for (size_t row = 0; row < rule->count; row++)
        if (memcmp(rule->numbers + row * count, values, count * sizeof *values) == 0)
            return true;
    return false;
}

static void post_table(instance *it) {
    scope vars = instance_scope(it, 0, 3);
    given *rule = new_given(it, weft_random_below(&it->random, vars.count > 1 ? 90 : 4));
    instance_expect(it,
                    weft_post_table(it->model, vars.vars, vars.count, rule->numbers, rule->count),
                    vars, table_holds, rule);
}

static bool element_holds(const int64_t *values, size_t count, void *data) {
    const given *rule = data;
    uint64_t index = (uint64_t)(values[0] - rule->first);
    return index < rule->count && values[1] == (count > 2 ? values + 2 : rule->numbers)[index];
}

static void post_element(instance *it) {
    scope vars = instance_scope(it, 2, 5);
    given *rule =
        new_given(it, vars.count > 2 ? vars.count - 2 : weft_random_below(&it->random, 5));
    weft_constraint posted = vars.count > 2 || rule->count == 0
                                 ? weft_post_element(it->model, vars.vars + 2, rule->count,
                                                     rule->first, vars.vars[0], vars.vars[1])
                                 : weft_post_lookup(it->model, rule->numbers, rule->count,
                                                    rule->first, vars.vars[0], vars.vars[1]);
    instance_expect(it, posted, vars, element_holds, rule);
}

static bool regular_holds(const int64_t *values, size_t count, void *data) {
    const given *rule = data;
    uint32_t state = 1;
    for (size_t k = 0; k < count && state != WEFT_NONE; k++) {
        uint64_t symbol = (uint64_t)(values[k] - rule->first);
        state = symbol < rule->count ? rule->next[state * rule->count + symbol] : WEFT_NONE;
    }
    return state != WEFT_NONE && rule->accepting[state];
}

static void post_regular(instance *it) {
    if (it->expectation_count > 0)
        return;
    scope vars = instance_scope(it, 0, 3);
    given *rule = new_given(it, random_one_in(&it->random, 4) ? 70 : 3);
    for (size_t k = 0; k < MOST_NUMBERS; k++) {
        rule->next[k] = (uint32_t)random_between(&it->random, -1, 2);
        rule->accepting[k % 3] = !random_one_in(&it->random, 3);
    }
    weft_automaton machine = {3, (uint32_t)rule->count, rule->first, rule->next,
                              1, rule->accepting};
    instance_expect(it, weft_post_regular(it->model, vars.vars, vars.count, &machine), vars,
                    regular_holds, rule);
}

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

static instance_builder *const builders[] = {
    post_clause,       post_count,   post_cardinality, post_conditional, post_all_different,
    post_permutations, post_table,   post_element,     post_regular,     post_extremum,
    post_arithmetic,   post_inverse, post_circuit,     post_cumulative};

static void post_any(instance *it) {
    builders[weft_random_below(&it->random, WEFT_LENGTH(builders))](it);
}

START_TEST(each_agrees_with_brute_force) {
    harness_check(builders[_i]);
}

START_TEST(they_agree_in_combination) {
    harness_check(post_any);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_agrees_with_brute_force, 0, WEFT_LENGTH(builders));
    tcase_add_test(tests, they_agree_in_combination);
}
