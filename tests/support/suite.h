// Each test program defines add_tests; main.c runs them.
#ifndef WEFT_TESTS_SUITE_H
#define WEFT_TESTS_SUITE_H

#include <check.h>

void add_tests(TCase *tests);

#endif
