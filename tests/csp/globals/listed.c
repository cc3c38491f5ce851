// Constraints that list what they allow: tables, arrays and automata.
#include <string.h>

#include "given.h"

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

static instance_builder *const builders[] = {post_table, post_element, post_regular};

const family listed = {builders, WEFT_LENGTH(builders)};
