// States the classic problems as pairwise differences.
#include "problems.h"

#include <check.h>

static void differ(weft_model *model, weft_var a, weft_var b, int64_t offset) {
    weft_post_linear(model, (int64_t[]){1, -1}, (weft_var[]){a, b}, 2, WEFT_NE, offset);
}

weft_model *queens(weft_model *model, uint32_t size) {
    weft_model_block(model, size, 0, size - 1);
    for (weft_var row = 0; row < size; row++)
        for (weft_var earlier = 0; earlier < row; earlier++)
            for (int64_t slope = -1; slope <= 1; slope++)
                differ(model, row, earlier, slope * (row - earlier));
    return model;
}

weft_model *latin_square(weft_model *model, uint32_t size) {
    weft_model_block(model, (size_t)size * size, 1, size);
    for (weft_var cell = 0; cell < size * size; cell++)
        for (weft_var earlier = 0; earlier < cell; earlier++)
            if (cell / size == earlier / size || cell % size == earlier % size)
                differ(model, cell, earlier, 0);
    return model;
}

weft_model *pigeons(weft_model *model, uint32_t holes) {
    weft_model_block(model, holes + 1, 1, holes);
    for (weft_var pigeon = 0; pigeon <= holes; pigeon++)
        for (weft_var earlier = 0; earlier < pigeon; earlier++)
            differ(model, pigeon, earlier, 0);
    return model;
}

uint64_t count_solutions(weft_solver *solver) {
    uint64_t count = 0;
    while (weft_solver_next(solver) == WEFT_SOLVED)
        count++;
    weft_outcome outcome = weft_solver_solve(solver);
    ck_assert_msg(outcome == WEFT_EXHAUSTED || (outcome == WEFT_IMPOSSIBLE && count == 0),
                  "outcome %d after %llu solutions", outcome, (unsigned long long)count);
    return count;
}

uint64_t count_model(const weft_model *model, const weft_options *options) {
    weft_error error = {0};
    weft_solver *solver = weft_solver_new(model, options, &error);
    ck_assert_msg(solver, "%s", error.message);
    uint64_t count = count_solutions(solver);
    ck_assert_uint_eq(weft_solver_stats(solver).solutions, count);
    ck_assert_int_eq(weft_solver_solve(solver), count ? WEFT_EXHAUSTED : WEFT_IMPOSSIBLE);
    weft_solver_free(solver);
    return count;
}

weft_options strategy(int number) {
    return (weft_options){.seed = (uint64_t)number,
                          .propagation = (weft_propagation)(WEFT_PROPAGATE_CHECK + number / 3),
                          .recovery = (weft_recovery)(WEFT_RECOVER_BACKTRACK + number % 3)};
}
