// Permutations of a Sudoku's size, which brute force cannot reach, against a slow and obvious twin.
#include <weft/csp.h>
#include <weft/propagator.h>

#include "suite.h"

enum { MOST_SIZE = 20, MOST_CELLS = MOST_SIZE * MOST_SIZE, MOST_GROUPS = 3 * MOST_SIZE + 2 };

typedef struct grid {
    uint32_t size, group_count;
    weft_var groups[MOST_GROUPS * MOST_SIZE];
} grid;

// Boards of one, two and three vectors, and a grid that is too large for any.
static const struct {
    uint32_t box_width, box_height;
    bool diagonals;
} shapes[] = {{2, 2, true},  {3, 2, false}, {3, 3, false}, {3, 3, true},
              {4, 3, false}, {4, 4, false}, {5, 4, false}};

static grid grid_of(uint32_t width, uint32_t height, bool diagonals) {
    uint32_t size = width * height, cells = size * size;
    grid made = {.size = size, .group_count = 3 * size + 2 * diagonals};
    for (uint32_t y = 0; y < size; y++) {
        for (uint32_t x = 0; x < size; x++) {
            uint32_t box = y / height * height + x / width, place = y % height * width + x % width;
            made.groups[y * size + x] = made.groups[cells + x * size + y] =
                made.groups[2 * cells + box * size + place] = y * size + x;
        }
        made.groups[3 * cells + y] = y * size + y;
        made.groups[3 * cells + size + y] = y * size + size - 1 - y;
    }
    return made;
}

// Whether a group has a value only in cells of another, and that one has it elsewhere too.
static bool is_locked(const grid *all, const uint64_t *domains, const weft_var *one,
                      const weft_var *other) {
    uint64_t only_one = 0, only_other = 0;
    uint32_t shared = 0;
    bool in_one[MOST_CELLS] = {0}, in_other[MOST_CELLS] = {0};
    for (uint32_t k = 0; k < all->size; k++)
        in_one[one[k]] = in_other[other[k]] = true;
    for (uint32_t k = 0; k < all->size; k++) {
        shared += in_other[one[k]];
        only_one |= in_other[one[k]] ? 0 : domains[one[k]];
        only_other |= in_one[other[k]] ? 0 : domains[other[k]];
    }
    return shared > 1 && only_one != only_other;
}

// Each value has a place, and it has just one exactly when it is that cell's only value.
static bool is_settled(const grid *all, const uint64_t *domains, const weft_var *group) {
    for (uint64_t value = 1; value >> all->size == 0; value *= 2) {
        uint32_t places = 0, takers = 0;
        for (uint32_t k = 0; k < all->size; k++) {
            places += (domains[group[k]] & value) != 0;
            takers += domains[group[k]] == value;
        }
        if (places == 0 || (places == 1) != (takers > 0))
            return false;
    }
    return true;
}

static bool audit_fixpoint(const weft_call *call) {
    const grid *all = call->data;
    const uint64_t *domains = weft_view_of(call->store, 0).bits;
    const weft_var *end = all->groups + (size_t)all->group_count * all->size;
    bool settled = true;
    for (const weft_var *group = all->groups; group < end; group += all->size) {
        settled &= is_settled(all, domains, group);
        for (const weft_var *other = all->groups; other < group; other += all->size)
            settled &= !is_locked(all, domains, group, other);
    }
    ck_assert(settled);
    return true;
}

static bool accept(const weft_call *call) {
    (void)call;
    return true;
}

static const weft_propagator auditor = {
    .name = "auditor", .check = accept, .steer = audit_fixpoint};

static weft_model *model_of(const grid *all, bool as_one) {
    weft_model *model = weft_model_new(NULL);
    weft_model_block(model, (size_t)all->size * all->size, 1, all->size);
    for (size_t k = 0; !as_one && k < all->group_count; k++)
        weft_post_all_different(model, all->groups + k * all->size, all->size, WEFT_BY_DOMAIN);
    if (as_one) {
        weft_post_permutations(model, all->groups, all->group_count);
        weft_post(model, &(weft_constraint_def){.propagator = &auditor, .data = all});
    }
    return model;
}

// Keeps about half the cells of a solution.
static size_t draw_clues(const grid *all, uint64_t seed, weft_literal *clues) {
    weft_model *model = model_of(all, false);
    weft_solver *solver = weft_solver_new(
        model, &(weft_options){.seed = seed, .value_order = WEFT_VALUES_SEEDED}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    weft_random random = {seed};
    size_t count = 0;
    for (weft_var var = 0; var < all->size * all->size; var++)
        if (weft_random_below(&random, 100) < 18 + 2 * all->size)
            clues[count++] = (weft_literal){var, WEFT_EQ, weft_solver_value(solver, var)};
    weft_solver_free(solver);
    weft_model_free(model);
    return count;
}

static uint64_t count_solutions(const grid *all, bool as_one, const weft_literal *clues,
                                size_t count, weft_options options) {
    weft_model *model = model_of(all, as_one);
    weft_solver *solver = weft_solver_new(model, &options, NULL);
    weft_solver_start_with_clues(solver, clues, count, 0, NULL);
    uint64_t found = 0;
    while (found < 300 && weft_solver_next(solver) == WEFT_SOLVED)
        found++;
    weft_solver_free(solver);
    weft_model_free(model);
    return found;
}

START_TEST(every_way_reaches_the_fixpoint_and_loses_no_solution) {
    grid all = grid_of(shapes[_i].box_width, shapes[_i].box_height, shapes[_i].diagonals);
    const weft_options ways[] = {{.recovery = WEFT_RECOVER_BACKTRACK},
                                 {.recovery = WEFT_RECOVER_BACKTRACK, .scalar = true},
                                 {.recovery = WEFT_RECOVER_LEARN}};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        weft_literal clues[MOST_CELLS];
        size_t count = draw_clues(&all, seed, clues);
        uint64_t expected = count_solutions(&all, false, clues, count, ways[0]);
        ck_assert_uint_gt(expected, 0);
        for (size_t way = 0; way < WEFT_LENGTH(ways); way++)
            ck_assert_uint_eq(count_solutions(&all, true, clues, count, ways[way]), expected);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_way_reaches_the_fixpoint_and_loses_no_solution, 0,
                        WEFT_LENGTH(shapes));
}
