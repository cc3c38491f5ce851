// Which known word a mistyped one is taken for.
#include <weft/support.h>

#include "suite.h"

static const char *const known[] = {"x", "pin", "ban", "size", "grass", "neighbors", "Small one"};

static const struct {
    const char *typed, *meant;
} cases[] = {
    {"pni", "pin"},
    {"SIZE", "size"},
    {"X", "x"},
    {"siz", "size"},
    {"seiz", "size"},
    {"gras", "grass"},
    {"nieghbours", "neighbors"},
    {"Small", "Small one"},
    {"sizes!!", "size"},
    {"y", NULL},
    {"pot", NULL},
    {"side-on", NULL},
    {"sand", NULL},
    {"n", NULL},
    {"green", NULL},
    {"", NULL},
};

START_TEST(only_a_likely_word_is_suggested) {
    weft_suggestion suggestion = {.word = cases[_i].typed};
    for (size_t k = 0; k < WEFT_LENGTH(known); k++)
        weft_suggest(&suggestion, known[k]);
    ck_assert_pstr_eq(suggestion.nearest, cases[_i].meant);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, only_a_likely_word_is_suggested, 0, WEFT_LENGTH(cases));
}
