// A packed model loads from memory, and gives the map of its source.
#include <stdlib.h>
#include <string.h>

#include <weft/load.h>
#include <weft/spec.h>

#include "scarcity.h"
#include "suite.h"

static const char model[] =
    "{\"tiles\": [{\"name\": \"sea\"}, {\"name\": \"land\"}], \"mask\": {\"cells\": [[1, 1, 0]]},"
    " \"learn\": [{\"palette\": [\"land\", \"sea\"], \"cells\": [[0, 1]], \"neighbors\": 4}],"
    " \"constraints\": [{\"type\": \"paint\", \"palette\": [[{\"name\": \"land\"}]],"
    " \"cells\": [[0, null, null]]}]}";

static uint64_t digest_of_map(const weft_design *design) {
    weft_solver *solver = weft_solver_new(weft_map_model(weft_design_map(design)), NULL, NULL);
    ck_assert_ptr_nonnull(solver);
    weft_solver_reset(solver, 7);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    uint64_t digest = 0;
    for (weft_cell cell = 0; cell < weft_topology_cell_count(weft_design_topology(design)); cell++)
        digest = 31 * digest + (uint64_t)weft_solver_value(solver, cell);
    weft_solver_free(solver);
    return digest;
}

static const char *const sources[] = {EXAMPLES "/pipes.json", EXAMPLES "/dungeon/sample.png",
                                      EXAMPLES "/meadow/meadow.tsx", EXAMPLES "/island.json",
                                      EXAMPLES "/towers.json"};

START_TEST(a_packed_model_gives_the_same_map_from_memory) {
    const char *text = NULL;
    weft_error error;
    weft_design *source = weft_design_pack(sources[_i], NULL, NULL, &text, &error);
    ck_assert_msg(source, "%s", error.message);
    weft_design *parsed = weft_design_parse(text, strlen(text), NULL, NULL, &error);
    ck_assert_msg(parsed, "%s", error.message);
    uint64_t wanted = digest_of_map(source);
    weft_design_free(source);
    ck_assert_ptr_null(weft_design_inputs(parsed)[0]);
    ck_assert_uint_eq(digest_of_map(parsed), wanted);
    weft_design_free(parsed);
}

START_TEST(the_text_needs_no_nul_and_takes_overrides) {
    static const char text[] = "{\"tiles\": [{\"name\": \"a\"}], \"allow\": []}and more";
    weft_design *design = weft_design_parse(text, strlen(text) - strlen("and more"),
                                            &(weft_overrides){.size = {5, 3, 0}}, NULL, NULL);
    ck_assert_ptr_nonnull(design);
    ck_assert_uint_eq(weft_topology_cell_count(weft_design_topology(design)), 15);
    weft_design_free(design);
}

// Packing keeps the preference that the override adds, and a second override adds no other.
START_TEST(resembling_is_packed_once_and_needs_a_sample) {
    const weft_overrides wanted = {.size = {24, 16, 0}, .resemble = true};
    const char *text = NULL;
    weft_error error;
    weft_design *source = weft_design_pack(EXAMPLES "/harbour.json", &wanted, NULL, &text, &error);
    ck_assert_msg(source, "%s", error.message);
    ck_assert_ptr_nonnull(strstr(text, "\"resemble\""));
    weft_design *parsed = weft_design_parse(text, strlen(text), &wanted, NULL, &error);
    ck_assert_msg(parsed, "%s", error.message);
    ck_assert_uint_eq(weft_map_spec_count(weft_design_map(parsed)), 1);
    ck_assert_uint_eq(digest_of_map(parsed), digest_of_map(source));
    weft_design_free(parsed);
    weft_design_free(source);
    ck_assert_ptr_null(weft_design_pack(EXAMPLES "/pipes.json", &wanted, NULL, &text, &error));
    ck_assert_msg(strstr(error.message, "resemble applies to a sample"), "%s", error.message);
}

static void refuses(const char *text, size_t size, const char *phrase) {
    weft_error error;
    ck_assert_ptr_null(weft_design_parse(text, size, NULL, NULL, &error));
    ck_assert_msg(strstr(error.message, phrase), "%s", error.message);
}

START_TEST(bad_texts_are_refused) {
    static const char with_file[] = "{\"sample\": {\"file\": \"cave.png\"}}";
    refuses(with_file, strlen(with_file), "sample.file: this program cannot read other files");
    refuses(NULL, 0, "empty");
    refuses(model, strlen(model) - 1, "line 1");
    char *huge = calloc(WEFT_MAX_FILE_BYTES + 1, 1);
    refuses(huge, WEFT_MAX_FILE_BYTES + 1, "16 MiB");
    free(huge);
}

static bool parse_model(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_design *design = weft_design_parse(model, strlen(model), NULL, allocator, error);
    bool parsed = design != NULL;
    if (parsed)
        *digest = weft_model_constraint_count(weft_map_model(weft_design_map(design)));
    weft_design_free(design);
    return parsed;
}

static bool pack_model(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    const char *text = NULL;
    weft_design *design =
        weft_design_pack(EXAMPLES "/constraints/weights.json", &(weft_overrides){.size = {4, 4, 0}},
                         allocator, &text, error);
    bool packed = design != NULL;
    if (packed)
        *digest = strlen(text);
    weft_design_free(design);
    return packed;
}

START_TEST(running_out_of_memory_is_a_clean_error) {
    fail_each_allocation(parse_model);
    fail_each_allocation(pack_model);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_packed_model_gives_the_same_map_from_memory, 0,
                        sizeof sources / sizeof *sources);
    tcase_add_test(tests, the_text_needs_no_nul_and_takes_overrides);
    tcase_add_test(tests, resembling_is_packed_once_and_needs_a_sample);
    tcase_add_test(tests, bad_texts_are_refused);
    tcase_add_test(tests, running_out_of_memory_is_a_clean_error);
}
