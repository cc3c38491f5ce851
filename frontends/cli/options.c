// The table of options.
#include "setters.h"

static bool set_help(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    settings->help = true;
    return true;
}

static bool set_version(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    settings->version = true;
    return true;
}

const struct option all_options[] = {
    {"--size", NULL, "WxH", OPTION_VALUE, (FOR_DESIGNS & ~FOR_WORLD) | FOR_INVENT, set_size,
     .help = "the size in cells (default: the model's, or 48x48);\nWxHxD for cubes",
     .repeat = REPEAT_REPLACES, .needs = NEEDS_GRID},
    {"--wrap", NULL, "AXES", OPTION_VALUE, FOR_DESIGNS & ~FOR_WORLD, set_wrap,
     .help = "join opposite edges of the map: x, y, xy or none", .repeat = REPEAT_REPLACES},
    {"--seed", "-r", "N", OPTION_VALUE, FOR_SEARCHES | FOR_INVENT | FOR_WORLD, set_seed,
     .help =
         "the seed, or that of the first map (default: drawn and\nreported; 0 for solving puzzles)",
     .repeat = REPEAT_REPLACES},
    {"--maps", NULL, "N", OPTION_VALUE, FOR_MAPS | FOR_INVENT, set_maps,
     .help = "make N maps or puzzles, with consecutive seeds", .repeat = REPEAT_REPLACES},
    {"--best", NULL, "K", OPTION_VALUE, FOR_GENERATE, set_best,
     .help = "keep the K best of those by the model's preferences", .repeat = REPEAT_REPLACES,
     .needs = NEEDS_MAPS | NEEDS_PREFERENCE},
    {"--only", NULL, "K", OPTION_VALUE, FOR_BATCH, set_only,
     .help = "run only job K of a batch, counting from 1"},

    {"--output", "-o", "PATH", OPTION_VALUE,
     FOR_MAPS | FOR_SOLVE | FOR_INVENT | FOR_WORLD | FOR_CHECK | FOR_PACK, add_output,
     .help = "write a .png, .json, .csv, .txt, .tmx, .tmj, .vox or\n"
             ".gif file, with {seed} replaced; repeatable. For a\n"
             "batch, a folder; for check, a sheet of poses; for\n"
             "pack, a .json model; for puzzles, a .txt, .sdk,\n"
             ".loopy, .json or .png file, with {n} numbering pictures",
     .repeat = REPEAT_ADDS},
    {"--to", NULL, "FORMAT", OPTION_VALUE, FOR_GENERATE | FOR_SOLVE | FOR_INVENT | FOR_WORLD,
     set_to,
     .help = "write one of those, or classic, to standard output\n(default without -o: text); grid "
             "draws a puzzle"},
    {"--sheet", NULL, "FILE", OPTION_VALUE, FOR_GENERATE, set_sheet,
     .help = "with --maps, one .png of them all, each with its seed", .needs = NEEDS_MAPS},
    {"--scale", NULL, "N", OPTION_VALUE, FOR_MAPS | FOR_WORLD, set_scale,
     .help = "enlarge pictures N times", .repeat = REPEAT_REPLACES, .needs = NEEDS_PICTURE},
    {"--walks", NULL, NULL, OPTION_FLAG, FOR_GENERATE, set_walks,
     .help = "draw the walk of each path on pictures", .needs = NEEDS_PICTURE | NEEDS_PATH},
    {"--partial", NULL, "PATH", OPTION_VALUE, FOR_GENERATE, add_partial,
     .help = "if a map fails, write how far it got, with the trouble\nmarked; repeatable",
     .repeat = REPEAT_ADDS},
    {"--duration", NULL, "S", OPTION_VALUE, FOR_GENERATE, set_duration,
     .help = "how long a GIF takes over the search (default: 4)", .repeat = REPEAT_REPLACES,
     .needs = NEEDS_GIF},
    {"--fps", NULL, "N", OPTION_VALUE, FOR_GENERATE, set_fps,
     .help = "its frames a second, up to 50 (default: 20)", .repeat = REPEAT_REPLACES,
     .needs = NEEDS_GIF},
    {"--stats", NULL, "FILE", OPTION_OPTIONAL, FOR_MAPS | FOR_SOLVE | FOR_WORLD, set_stats,
     .help = "write a JSON line per map or puzzle to standard error\nor FILE",
     .needs = NEEDS_SEARCH},

    {"--subset", NULL, "NAME", OPTION_VALUE, FOR_DESIGNS, set_subset,
     .help = "use one subset, or Wang set, of a tileset", .needs = NEEDS_TILED_JOB},
    {"--as", NULL, "USE", OPTION_VALUE, FOR_BOUNDED | FOR_WORLD, set_as,
     .help = "read a Tiled map or a picture as a sample (default)\nor as a tileset",
     .repeat = REPEAT_REPLACES},
    {"--tile-size", NULL, "WxH", OPTION_VALUE, FOR_BOUNDED | FOR_WORLD, set_tile_size,
     .help = "cut a sheet of tiles, or with --as sample a picture\nof a level, into tiles of that "
             "many pixels",
     .repeat = REPEAT_REPLACES},
    {"--layer", NULL, "NAME", OPTION_VALUE, FOR_BOUNDED | FOR_WORLD, set_layer,
     .help = "the one layer of a Tiled map to learn from or to fill"},
    {"--pattern", NULL, "N", OPTION_VALUE, FOR_DESIGNS, set_pattern,
     .help = "learn NxN patterns from the sample", .repeat = REPEAT_REPLACES,
     .needs = NEEDS_SAMPLE_JOB},
    {"--neighbors", NULL, "4|6|8", OPTION_VALUE, FOR_DESIGNS, set_neighbors,
     .help = "learn pairs of neighbours instead of patterns", .repeat = REPEAT_REPLACES,
     .needs = NEEDS_SAMPLE_JOB},
    {"--symmetry", NULL, "K", OPTION_VALUE, FOR_DESIGNS, set_symmetry,
     .help = "also learn the sample mirrored and turned: 1 to 8,\nnone, mirror, rotate or all",
     .repeat = REPEAT_REPLACES, .needs = NEEDS_SAMPLE_JOB},
    {"--sample-wrap", NULL, "false", OPTION_SWITCH, FOR_DESIGNS, set_sample_wrap,
     .help = "learn across the sample's edges", .repeat = REPEAT_REPLACES,
     .needs = NEEDS_SAMPLE_JOB},
    {"--ground", NULL, "false", OPTION_SWITCH, FOR_DESIGNS, set_ground,
     .help = "keep the sample's ground along the bottom", .repeat = REPEAT_REPLACES,
     .needs = NEEDS_SAMPLE_JOB},
    {"--resemble", NULL, NULL, OPTION_FLAG, FOR_GENERATE | FOR_PACK, set_resemble,
     .help = "improve the map towards the sample's mix of patterns"},
    {"--connected", NULL, "TILES", OPTION_VALUE, FOR_DESIGNS, set_connected,
     .help = "keep these tiles, tags or colours in one region;\ncommas part them"},

    {"--fill", NULL, "MAP", OPTION_VALUE, FOR_GENERATE | FOR_CHECK | FOR_PACK, set_fill,
     .help = "complete a partly painted map"},
    {"--redo", NULL, "X,Y,WxH", OPTION_VALUE, FOR_GENERATE | FOR_CHECK | FOR_PACK, add_redo,
     .help = "clear that part of it first; repeatable", .repeat = REPEAT_ADDS},
    {"--mask", NULL, "MAP", OPTION_VALUE, FOR_BOUNDED, set_mask,
     .help = "leave holes where that map is blank"},
    {"--classes", NULL, "MAP", OPTION_VALUE, FOR_BOUNDED, set_classes,
     .help = "give each cell a tile of the class painted there"},

    {"--effort", NULL, "N", OPTION_VALUE, FOR_GENERATE, set_effort,
     .help = "how long a map is improved by its preferences, in work\n(default: 1; fractions too)",
     .repeat = REPEAT_REPLACES, .needs = NEEDS_PREFERENCE},
    {"--time-limit", NULL, "S", OPTION_VALUE, FOR_SEARCHES | FOR_INVENT, set_time_limit,
     .help = "give up on a map after S seconds, instead of after a\nfixed amount of work",
     .repeat = REPEAT_REPLACES},
    {"--threads", "-p", "N", OPTION_VALUE, FOR_SEARCHES | FOR_WORLD | FOR_INVENT, set_threads,
     .help = "use at most N threads; never changes a result", .repeat = REPEAT_REPLACES},
    {"--propagation", NULL, "LEVEL", OPTION_VALUE, FOR_SEARCHES, set_propagation,
     .help = "what is deduced: check, forward or full\n(default: full, where that pays)",
     .repeat = REPEAT_REPLACES, .needs = NEEDS_SEARCH},
    {"--order", NULL, "ORDER", OPTION_VALUE, FOR_SEARCHES, set_order,
     .help = "the next variable: fewest, scanline, entropy\n(default for maps) or activity (for "
             "puzzles)",
     .repeat = REPEAT_REPLACES, .needs = NEEDS_SEARCH},
    {"--recovery", NULL, "KIND", OPTION_VALUE, FOR_SEARCHES, set_recovery,
     .help = "on a conflict: backtrack, restart, learn, patch\n(default for maps) or adapt (for "
             "puzzles)",
     .repeat = REPEAT_REPLACES, .needs = NEEDS_SEARCH},
    {"--region", NULL, "X,Y,WxH", OPTION_VALUE, FOR_WORLD, set_region,
     .help = "the part of a world to write (default: 0,0,48x48);\nX,Y,WxHxD for cubes"},
    {"--block-size", NULL, "N", OPTION_VALUE, FOR_WORLD, set_block_size,
     .help = "solve a world in blocks of NxN cells (default: 32)", .repeat = REPEAT_REPLACES},
    {"--max-period", NULL, "N", OPTION_VALUE, FOR_WORLD, set_max_period,
     .help = "the longest period of the tiling under a world\n(default: 32)",
     .repeat = REPEAT_REPLACES},

    {"--format", NULL, "KIND", OPTION_VALUE, FOR_SOLVE, set_format,
     .help = "sudoku, nonogram, slitherlink, json or flatzinc", .repeat = REPEAT_REPLACES},
    {"--data", NULL, "FILE", OPTION_VALUE, FOR_SOLVE | FOR_INVENT, set_data,
     .help = "a JSON object that adds to a model's data: a file, or\nthe text itself",
     .needs = NEEDS_RULES},
    {"--all", "-a", NULL, OPTION_FLAG, FOR_PUZZLES, set_all,
     .help = "print every solution, or every better one"},
    {"--solutions", "-n", "N", OPTION_VALUE, FOR_PUZZLES, set_solutions,
     .help = "print, or count, at most N solutions", .repeat = REPEAT_REPLACES,
     .needs = NEEDS_SEARCH},
    {"--count", NULL, NULL, OPTION_FLAG, FOR_SOLVE, set_count,
     .help = "print the number of solutions", .needs = NEEDS_TEXT | NEEDS_SEARCH},
    {"--unique", NULL, NULL, OPTION_FLAG, FOR_SOLVE, set_unique,
     .help = "fail unless there is exactly one solution", .needs = NEEDS_SEARCH},
    {"--hint", NULL, NULL, OPTION_FLAG, FOR_SOLVE, set_hint,
     .help = "print the simplest next deduction; with --all, each", .needs = NEEDS_TEXT},
    {"--grade", NULL, "GRADE", OPTION_OPTIONAL, FOR_SOLVE | FOR_INVENT, set_grade,
     .help = "print how hard each puzzle is. For invent, the grade:\neasy, medium, hard, fiendish "
             "or a range such as 3-4.5",
     .repeat = REPEAT_REPLACES, .valued_for = FOR_INVENT},
    {"--clues", NULL, "NAMES", OPTION_VALUE, FOR_INVENT, add_clues,
     .help = "the model's variables that are the clues;\ncommas part them", .repeat = REPEAT_ADDS,
     .needs = NEEDS_RULES},
    {"--symmetric", NULL, "HOW", OPTION_OPTIONAL, FOR_INVENT, set_symmetric,
     .help =
         "lay the clues alike after a half turn (default), or\nmirrored left-right or top-bottom",
     .repeat = REPEAT_REPLACES},
    {"--free", "-f", NULL, OPTION_FLAG, FOR_PUZZLES, set_free,
     .help = "alternate search annotations with weft's own order",
     .needs = NEEDS_FLATZINC | NEEDS_SEARCH},
    {"--improving", "-i", NULL, OPTION_FLAG, FOR_FLATZINC, set_improving,
     .help = "print every better solution"},
    {"--statistics", "-s", NULL, OPTION_FLAG, FOR_FLATZINC, set_statistics,
     .help = "print statistics as MiniZinc reads them"},
    {"--milliseconds", "-t", "N", OPTION_VALUE, FOR_FLATZINC, set_milliseconds,
     .help = "give up after that long", .repeat = REPEAT_REPLACES},
    {"--verbose", "-v", NULL, OPTION_FLAG, FOR_FLATZINC, set_verbose,
     .help = "report the model's size and each solution's time"},

    {"--help", "-h", NULL, OPTION_FLAG, FOR_ALL, set_help, .help = "show this help"},
    {"--version", NULL, NULL, OPTION_FLAG, FOR_ALL, set_version, .help = "show the version"},
    {0},
};
