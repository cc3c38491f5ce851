// The host's own functions as constraints, and its own files over those on disk.
#include <stdlib.h>

#include "api_support.h"
#include "scarcity.h"

// Function 0 accepts two arguments that differ, and function 1 two that are alike.
static bool compare(void *user, size_t function, const char *arguments) {
    (void)user;
    const char *first = arguments + 1, *second = strchr(arguments, ',') + 1;
    size_t length = (size_t)(second - first - 1);
    bool alike = strlen(second) == length + 1 && strncmp(first, second, length) == 0;
    return alike == (function == 1);
}

static weft_context *comparing(const weft_allocator *allocator, weft_error *error) {
    weft_context *context = weft_context_new(allocator, error);
    weft_context_set_functions(context, compare, NULL);
    return context;
}

static bool make_map(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    const char *options = json("{'functions': [{'name': 'varied', 'around': ['here', 'east']},"
                               " {'name': 'fair', 'cells': [[0, 0], [-1, -1]]}]}");
    weft_context *context = comparing(allocator, error);
    weft_generator *generator = context ? weft_generator_parse(context, json(roads_model),
                                                               strlen(roads_model), options, error)
                                        : NULL;
    weft_wave *wave = generator ? weft_wave_new(generator, 1, NULL, error) : NULL;
    uint32_t cells[CELLS];
    bool made = wave && weft_wave_solve(wave, error) == WEFT_STATE_SOLVED &&
                weft_wave_cells(wave, cells, CELLS, error);
    for (size_t cell = 1; made && cell < CELLS; cell++) {
        ck_assert(cell % WIDTH == 0 || cells[cell] != cells[cell - 1]);
        ck_assert_uint_eq(cells[0], cells[CELLS - 1]);
        *digest = *digest * 31 + cells[cell];
    }
    weft_wave_free(wave);
    weft_generator_free(generator);
    weft_context_free(context);
    return made;
}

static bool count_solutions(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    const char *model = json("{'variables': [{'names': 'n', 'shape': [2], 'min': 9, 'max': 11},"
                             " {'names': ['v', 'w'], 'values': ['up', 'down']}],"
                             " 'constraints': ['differ(n[0], n[1]) or same(v, w)']}");
    weft_context *context = comparing(allocator, error);
    weft_puzzle_file *file =
        context ? weft_puzzle_file_parse(context, model, strlen(model),
                                         json("{'functions': ['differ', 'same']}"), error)
                : NULL;
    weft_puzzle_search *search = file ? weft_puzzle_search_new(file, NULL, error) : NULL;
    weft_state state = WEFT_STATE_FAILED;
    for (*digest = 0;
         search && (state = weft_puzzle_search_next(search, error)) == WEFT_STATE_SOLVED;)
        ++*digest;
    ck_assert(state == WEFT_STATE_FAILED || *digest == 6 * 4 + 3 * 2);
    weft_puzzle_search_free(search);
    weft_puzzle_file_free(file);
    weft_context_free(context);
    return state == WEFT_STATE_EXHAUSTED;
}

START_TEST(functions_hold_and_each_allocation_may_fail) {
    fail_each_allocation(_i == 0 ? make_map : count_solutions);
}
END_TEST

static weft_generator *load_roads(const weft_context *context, const char *options,
                                  weft_error *error) {
    return weft_generator_load(context, EXAMPLES "/roads.json", json(options), error);
}

START_TEST(a_function_needs_a_callback_and_cells) {
    weft_context *context = comparing(NULL, NULL);
    ASSERT_FAILS(!load_roads(NULL, "{'functions': [{}]}", &error), WEFT_ERROR_INPUT,
                 "weft_context_set_functions");
    ASSERT_FAILS(!load_roads(context, "{'functions': [{'name': 'f', 'around': []}]}", &error),
                 WEFT_ERROR_INPUT, "at least one cell");
    ASSERT_FAILS(!load_roads(context, "{'functions': [{'name': 'f', 'around': ['up']}]}", &error),
                 WEFT_ERROR_INPUT, "\"up\"");
    ASSERT_FAILS(!load_roads(context, "{'functions': [{'name': 'f', 'cells': [[0, 99]]}]}", &error),
                 WEFT_ERROR_INPUT, "no such cell");
    weft_context_free(context);
}
END_TEST

START_TEST(an_overlay_leaves_other_files_to_the_disk) {
    static const hosted_file files[] = {{"mask.txt", "###\n## \n", 0}, {0}};
    weft_context *context = weft_context_new(NULL, NULL);
    weft_context_set_overlay(context, read_hosted, (void *)files);
    weft_generator *generator = load_roads(context, "{'mask': 'mask.txt', 'size': [3, 2]}", NULL);
    ck_assert_uint_eq(weft_generator_cell_count(generator), 6);
    weft_generator_free(generator);
    weft_context_set_reader(context, read_hosted, (void *)files);
    ASSERT_FAILS(!load_roads(context, NULL, &error), WEFT_ERROR_FILE, "cannot open");
    weft_context_free(context);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, functions_hold_and_each_allocation_may_fail, 0, 2);
    tcase_add_test(tests, a_function_needs_a_callback_and_cells);
    tcase_add_test(tests, an_overlay_leaves_other_files_to_the_disk);
}
