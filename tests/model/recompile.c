// A design that is compiled again is the design that a model with those changes would give.
#include <stdio.h>

#include <weft/spec.h>

#include "../../frontends/model/json/recompile.h"
#include "scarcity.h"
#include "suite.h"

enum { TEXT_SIZE = 1024 };

#define TILES \
    "'tiles': [{'name': 'sea', 'sockets': ['a', 'a', 'a', 'a']}, {'name': 'land', 'like': 'sea'}]"
#define OWN                                                                                     \
    "{'type': 'edge', 'side': 'north', 'socket': 'a'},"                                         \
    "{'type': 'weights', 'tiles': 'sea', 'factors': [[1, 3]]},"                                 \
    "{'type': 'path', 'tiles': 'land', 'from': {'at': [0, 0]}, 'to': {'tiles': 'land', 'side':" \
    " 'east'}, 'moves': [{'step': [1, 0], 'clear': [[0, 1]]}, {'step': [0, 1]}]}"
#define FURTHER "{'type': 'count', 'tiles': 'sea', 'max': 3}"
#define MODEL(more, constraints) "{" TILES ", " more ", 'constraints': [" constraints "]}"

static const char base_model[] = MODEL("'size': [4, 3]", OWN);

static weft_text unquoted(const char *quoted, char text[TEXT_SIZE]) {
    snprintf(text, TEXT_SIZE, "%s", quoted);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return (weft_text){text, strlen(text)};
}

static weft_design *try_parse(const char *quoted, const weft_allocator *allocator,
                              weft_error *error) {
    char room[TEXT_SIZE];
    weft_text text = unquoted(quoted, room);
    return weft_design_parse(text.bytes, text.size, NULL, allocator, error);
}

static weft_design *parse(const char *quoted) {
    weft_error error;
    weft_design *design = try_parse(quoted, NULL, &error);
    ck_assert_msg(design, "%s", error.message);
    return design;
}

static weft_design *recompile(const weft_design *base, weft_changes changes, const char *quoted,
                              weft_error *error) {
    char room[TEXT_SIZE];
    if (quoted)
        changes.constraints = unquoted(quoted, room);
    return weft_design_recompile(base, &changes, error);
}

static uint64_t digest_of_map(const weft_design *design) {
    const weft_map *map = weft_design_map(design);
    weft_solver *solver = weft_solver_new(weft_map_model(map), NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    uint64_t digest = 1;
    for (weft_cell cell = 0; cell < weft_topology_cell_count(weft_map_topology(map)); cell++)
        digest = 31 * digest + (uint64_t)weft_solver_value(solver, weft_map_var(map, cell));
    weft_solver_free(solver);
    return digest;
}

// Frees both.
static void assert_same_map(weft_design *design, weft_design *wanted) {
    ck_assert_ptr_nonnull(design);
    ck_assert_uint_eq(digest_of_map(design), digest_of_map(wanted));
    weft_design_free(design);
    weft_design_free(wanted);
}

START_TEST(size_wrap_and_constraints_can_change) {
    weft_design *base = parse(base_model);
    assert_same_map(recompile(base, (weft_changes){.size = {7, 6, 0}}, "[" FURTHER "]", NULL),
                    parse(MODEL("'size': [7, 6]", OWN "," FURTHER)));
    weft_design *wrapped = recompile(base, (weft_changes){.wrap = "x"}, NULL, NULL);
    ck_assert_uint_eq(weft_topology_wrap(weft_design_topology(wrapped)), WEFT_WRAP_X);
    assert_same_map(wrapped, parse(MODEL("'size': [4, 3], 'wrap': 'x'", OWN)));
    assert_same_map(base, parse(base_model));
}

START_TEST(constraints_keep_their_labels) {
    weft_design *base = parse(base_model);
    weft_design *design =
        recompile(base, (weft_changes){.name = "options.constraints"}, "[" FURTHER "]", NULL);
    const weft_map *map = weft_design_map(design);
    ck_assert_uint_eq(weft_map_spec_count(map), 4);
    ck_assert_str_eq(weft_map_spec(map, 2).label, "constraints[2] (path)");
    ck_assert_str_eq(weft_map_spec(map, 3).label, "options.constraints[0] (count)");
    weft_design_free(design);
    weft_design_free(base);
}

#define MASK "'mask': {'cells': [[1, 1, 0], [1, 1, 1]]}"
#define PAINT \
    "{'type': 'paint', 'palette': [[{'name': 'land'}]], 'cells': [[0, 0, null], [0, 0, 0]]}"

START_TEST(holes_stay_and_paint_can_be_added) {
    weft_design *base = parse(MODEL(MASK, ""));
    weft_design *design = recompile(base, (weft_changes){0}, "[" PAINT "]", NULL);
    ck_assert(weft_topology_is_hole(weft_design_topology(design), 2));
    assert_same_map(design, parse(MODEL(MASK, PAINT)));
    weft_design_free(base);
}

static const struct {
    const char *model, *further;
    weft_point size;
    const char *message;
} refusals[] = {
    {MODEL(MASK, ""), NULL, {5, 5, 0}, "mask: the map is 3x2, not 5x5"},
    {MODEL("'size': [3, 2]", PAINT), NULL, {2, 3, 0}, "constraints[0] (paint): it was painted for"},
    {MODEL("'size': [9, 9]", "{'type': 'pin', 'tiles': 'sea', 'at': [8, 8]}"),
     NULL,
     {5, 5, 0},
     "constraints[0] (pin): the cell [8, 8] is outside the 5x5 map"},
    {base_model, "[{'type': 'pni'}]", {0}, "extra[0].type: unknown type"},
    {base_model, "[{'type': 'ban', 'tiles': 'see'}]", {0}, "extra[0]: unknown tile or tag"},
    {base_model, "{}", {0}, "extra: expected a list"},
    {base_model, "[", {0}, "extra: line 1"},
};

START_TEST(errors_say_where) {
    weft_design *base = parse(refusals[_i].model);
    weft_error error;
    weft_changes changes = {.size = refusals[_i].size, .name = "extra"};
    ck_assert_ptr_null(recompile(base, changes, refusals[_i].further, &error));
    ck_assert_msg(strstr(error.message, refusals[_i].message) == error.message, "%s",
                  error.message);
    weft_design_free(base);
}

static bool parse_and_recompile(const weft_allocator *allocator, uint64_t *digest,
                                weft_error *error) {
    weft_design *base = try_parse(MODEL(MASK, OWN), allocator, error);
    weft_design *design = base ? recompile(base, (weft_changes){0}, "[" PAINT "]", error) : NULL;
    bool compiled = design != NULL;
    if (compiled)
        *digest = weft_model_constraint_count(weft_map_model(weft_design_map(design)));
    weft_design_free(design);
    weft_design_free(base);
    return compiled;
}

START_TEST(running_out_of_memory_is_a_clean_error) {
    fail_each_allocation(parse_and_recompile);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, size_wrap_and_constraints_can_change);
    tcase_add_test(tests, constraints_keep_their_labels);
    tcase_add_test(tests, holes_stay_and_paint_can_be_added);
    tcase_add_loop_test(tests, errors_say_where, 0, WEFT_LENGTH(refusals));
    tcase_add_test(tests, running_out_of_memory_is_a_clean_error);
}
