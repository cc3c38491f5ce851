// Draws the numbers and scopes that several kinds of constraint need.
#include "given.h"

int64_t small(instance *it) {
    return random_between(&it->random, -1, 3);
}

given *new_given(instance *it, size_t count) {
    given *made = WEFT_NEW(it->pool, given, 1);
    made->count = count;
    made->first = random_between(&it->random, -1, 1);
    for (size_t k = 0; k < MOST_NUMBERS; k++)
        made->numbers[k] = small(it);
    return made;
}

scope crowded_scope(instance *it, size_t most, int64_t first) {
    if (it->column_count > 0 || random_one_in(&it->random, 4))
        return instance_scope(it, 0, 3);
    scope vars = {.count = (size_t)random_between(&it->random, 1, (int64_t)most)};
    for (size_t k = 0; k < vars.count; k++) {
        int64_t min = first + random_between(&it->random, -1, 1);
        vars.vars[k] = instance_range(it, min, min + random_between(&it->random, 1, 3));
    }
    return vars;
}
