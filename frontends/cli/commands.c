// The table of commands.
#include "run.h"

const struct command commands[] = {
    {
        .name = "generate",
        .operand = "INPUT",
        .summary = "make maps from a model (.json), a sample or a tileset, such as Tiled's",
        .bit = FOR_GENERATE,
        .perform = command_generate,
        .examples =
            WEFT_NAMES("roads.json --size 60x20", "roads.json --seed 7 -o roads.png -o roads.csv",
                       "cave.png --pattern 3 --wrap xy --scale 4 -o big-cave.png",
                       "meadow.tsx --size 64x64 -o level.tmx",
                       "meadow.tsx --fill level.tmx --redo 8,8,16x16 -o new.tmx",
                       "castle.xml --maps 10 -o 'maps/castle-{seed}.png'"),
    },
    {
        .name = "batch",
        .operand = "SAMPLES.xml",
        .summary = "run the jobs of a classic samples.xml",
        .bit = FOR_BATCH,
        .perform = command_batch,
        .examples = WEFT_NAMES("samples.xml -o maps", "samples.xml --only 3 --maps 100 --stats"),
    },
    {
        .name = "check",
        .operand = "INPUT",
        .summary = "say what is wrong or odd in a set of rules, and how to mend it",
        .bit = FOR_CHECK,
        .perform = command_check,
        .examples = WEFT_NAMES("roads.json", "meadow.tsx -o poses.png"),
    },
    {
        .name = "verify",
        .operand = "MODEL MAP",
        .summary = "say whether a map obeys a model, and if not, which cell is at fault",
        .bit = FOR_VERIFY,
        .takes_two = true,
        .perform = command_verify,
        .examples = WEFT_NAMES("roads.json map.json"),
    },
    {
        .name = "solve",
        .operand = "FILE",
        .summary = "solve a model (.json .fzn), Sudokus, nonograms or Slitherlinks",
        .bit = FOR_SOLVE,
        .perform = command_solve,
        .examples = WEFT_NAMES("sudoku.sdk --unique -o answer.png"),
    },
    {
        .name = "invent",
        .operand = "sudoku|slitherlink",
        .summary = "make a puzzle that has exactly one solution",
        .bit = FOR_INVENT,
        .perform = command_invent,
        .examples = WEFT_NAMES("slitherlink --size 7x7 --seed 3 -o puzzle.png"),
    },
    {
        .name = "flatzinc",
        .operand = "FILE",
        .summary = "solve a FlatZinc model, as MiniZinc expects of a solver",
        .bit = FOR_FLATZINC,
        .perform = command_flatzinc,
        .examples = (const char *const[]){NULL},
    },
    {0},
};
