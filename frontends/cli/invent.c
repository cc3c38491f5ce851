// weft invent: a new puzzle with a single solution.
#include "solve.h"
#include "values.h"

exit_status command_invent(struct run *run) {
    static const struct choice kinds[] = {
        {"sudoku", WEFT_PUZZLE_SUDOKU}, {"slitherlink", WEFT_PUZZLE_SLITHERLINK}, {0}};
    weft_error error;
    const struct choice *kind = read_choice(run->settings.input, kinds, &error);
    if (!kind)
        return run_fail(run, &error);
    weft_point size = run->settings.overrides.size;
    if (size.z > 1) {
        console_say(&run->console, "--size: a puzzle is flat, so give a width and a height");
        return STATUS_BAD_INPUT;
    }
    if (size.x == 0)
        size.x = size.y = kind->value == WEFT_PUZZLE_SUDOKU ? 9 : 10;
    weft_puzzles *puzzles = weft_puzzles_invent(
        (uint32_t)size.x, (uint32_t)size.y, run_seed(run),
        &(weft_puzzle_options){.format = (weft_puzzle_format)kind->value}, &error);
    if (!puzzles)
        return run_fail(run, &error);
    struct puzzle_outputs outputs = {0};
    const weft_puzzle *puzzle = weft_puzzles_get(puzzles, 0);
    bool written = puzzle_outputs_open(&outputs, run, puzzle, false, &error) &&
                   puzzle_outputs_write(&outputs, puzzle, NULL, &error);
    written &= puzzle_outputs_close(&outputs, written, &error);
    weft_puzzles_free(puzzles);
    return written ? STATUS_SOLVED : run_fail(run, &error);
}
