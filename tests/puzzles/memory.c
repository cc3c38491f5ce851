// Reading, solving, inventing and writing a puzzle survive the failure of any allocation.
#include <string.h>

#include <weft/puzzle.h>
#include <weft/support.h>

#include "scarcity.h"
#include "suite.h"

enum { MOST_VARIABLES = 128 };

static const struct sample {
    weft_puzzle_format format;
    const char *text;
} samples[] = {
    {WEFT_PUZZLE_JSON,
     "{\"weft\": 1, \"variables\": [{\"names\": [\"a\", \"b\", \"c\"], \"min\": 1, \"max\": 9}],"
     "\"constraints\": [\"all_different(a, b, c)\", \"a * b == c + 1\", \"abs(a - b) > 2\"]}"},
    {WEFT_PUZZLE_SUDOKU, "1.....2..3.....4"},
    {WEFT_PUZZLE_NONOGRAM, "width 3\nheight 2\nrows\n1,1\n3\ncolumns\n2\n1\n2\n"},
    {WEFT_PUZZLE_SLITHERLINK, "3x3t0:2a2c2a2"},
    {WEFT_PUZZLE_FLATZINC, "var 1..5: a; var 1..5: b; var bool: low;"
                           "constraint int_lin_le_reif([1, 2], [a, b], 4, low);"
                           "constraint int_ne(a, b); solve maximize a;"},
};

static const struct sample *chosen;

static bool write_styles(const weft_puzzle *puzzle, const int64_t *values, uint64_t *digest,
                         weft_error *error) {
    FILE *stream = tmpfile();
    bool written = true;
    for (weft_puzzle_style style = WEFT_STYLE_PLAIN; written && style <= WEFT_STYLE_PNG; style++)
        written = !weft_puzzle_check_style(puzzle, style, NULL) ||
                  weft_puzzle_write(stream, puzzle, values, style, error);
    rewind(stream);
    for (int byte = 0; (byte = getc(stream)) != EOF;)
        *digest = *digest * 31 + (uint64_t)byte;
    fclose(stream);
    return written;
}

static bool solve(const weft_puzzle *puzzle, uint64_t *digest, weft_error *error) {
    weft_solver *solver = weft_solver_new(puzzle->model, NULL, error);
    if (!solver)
        return false;
    weft_outcome outcome =
        weft_solver_start_with_clues(solver, puzzle->clues, puzzle->clue_count, 1, error);
    if (outcome == WEFT_RUNNING)
        outcome = weft_solver_solve(solver);
    if (weft_solver_error(solver))
        *error = *weft_solver_error(solver);
    int64_t values[MOST_VARIABLES];
    ck_assert_uint_le(weft_model_var_count(puzzle->model), MOST_VARIABLES);
    for (weft_var var = 0; outcome == WEFT_SOLVED && var < weft_model_var_count(puzzle->model);
         var++)
        values[var] = weft_solver_value(solver, var);
    weft_solver_free(solver);
    return outcome == WEFT_SOLVED && write_styles(puzzle, values, digest, error);
}

static bool read_and_solve(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_puzzle_options options = {.format = chosen->format, .allocator = allocator};
    weft_puzzles *puzzles = weft_puzzles_parse(chosen->text, strlen(chosen->text), &options, error);
    bool solved = puzzles && solve(weft_puzzles_get(puzzles, 0), digest, error);
    weft_puzzles_free(puzzles);
    return solved;
}

START_TEST(any_allocation_may_fail) {
    chosen = &samples[_i];
    fail_each_allocation(read_and_solve);
}

static bool invent(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_puzzle_options options = {.format = WEFT_PUZZLE_SUDOKU, .allocator = allocator};
    weft_puzzles *puzzles = weft_puzzles_invent(4, 4, 1, &options, error);
    bool written = puzzles && write_styles(weft_puzzles_get(puzzles, 0), NULL, digest, error);
    weft_puzzles_free(puzzles);
    return written;
}

START_TEST(any_allocation_may_fail_while_inventing) {
    fail_each_allocation(invent);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, any_allocation_may_fail_while_inventing);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, WEFT_LENGTH(samples));
}
