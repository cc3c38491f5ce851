// A seed gives one search, whatever the instructions, the steps and the solver's past.
#include "problems.h"
#include "replay.h"
#include "suite.h"

START_TEST(a_search_replays) {
    weft_model *model = queens(weft_model_new(NULL), 9);
    weft_options options = strategy(_i);
    options.value_order = WEFT_VALUES_WEIGHTED;
    for (int order = WEFT_VARS_ENTROPY; order <= WEFT_VARS_FAILURES; order++) {
        options.var_order = (weft_var_order)order;
        uint64_t hash = replayed_hash(model, options);
        options.seed++;
        ck_assert_uint_ne(replayed_hash(model, options), hash);
    }
    weft_model_free(model);
}

START_TEST(a_search_gives_up_at_the_same_point) {
    weft_model *model = pigeons(weft_model_new(NULL), 12);
    weft_options options = strategy(_i);
    options.work_limit = 30000;
    uint64_t hash = replayed_hash(model, options);
    options.work_limit *= 2;
    ck_assert_uint_ne(replayed_hash(model, options), hash);
    weft_model_free(model);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_search_replays, 0, STRATEGIES);
    tcase_add_loop_test(tests, a_search_gives_up_at_the_same_point, 0, STRATEGIES);
}
