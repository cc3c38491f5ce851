// An empty model for each test, which is freed afterwards along with the test's solver.
#ifndef WEFT_TESTS_FIXTURE_H
#define WEFT_TESTS_FIXTURE_H

#include <weft/csp.h>

#include "suite.h"

static weft_model *model;
static weft_solver *solver;

static inline void new_model(void) {
    model = weft_model_new(NULL);
    solver = NULL;
}

static inline void free_both(void) {
    weft_solver_free(solver);
    weft_model_free(model);
}

#endif
