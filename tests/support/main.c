// Runs one program's tests.
#include <stdlib.h>

#include "suite.h"

int main(int argc, char **argv) {
    Suite *suite = suite_create(argc > 0 ? argv[0] : "weft");
    TCase *tests = tcase_create("all");
    // Only a guard against hangs, with room for sanitizers on a busy machine.
    tcase_set_timeout(tests, 300);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
