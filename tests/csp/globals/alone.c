// Each constraint of the family that the build names in FAMILY, against brute force.
#include "given.h"
#include "suite.h"

START_TEST(each_agrees_with_brute_force) {
    harness_check(FAMILY.builders[_i]);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_agrees_with_brute_force, 0, (int)FAMILY.count);
}
