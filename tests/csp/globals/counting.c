// Constraints on literals: clauses, counts and sums under a condition.
#include <string.h>

#include "given.h"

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

static instance_builder *const builders[] = {post_clause, post_count, post_cardinality,
                                             post_conditional};

const family counting = {builders, WEFT_LENGTH(builders)};
