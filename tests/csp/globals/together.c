// Constraints of all the families in one model, against brute force.
#include "given.h"
#include "suite.h"

static void post_any(instance *it) {
    static const family *const families[] = {&counting, &differing, &listed, &numeric};
    const family *drawn = families[weft_random_below(&it->random, WEFT_LENGTH(families))];
    drawn->builders[weft_random_below(&it->random, drawn->count)](it);
}

START_TEST(they_agree_in_combination) {
    harness_check(post_any);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, they_agree_in_combination);
}
