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

const struct option options[] = {
    {"--size", NULL, "WxH", OPTION_VALUE, (FOR_DESIGNS & ~FOR_WORLD) | FOR_INVENT, set_size,
     "the size in cells (default: the model's, or 48x48);\nWxHxD for cubes"},
    {"--wrap", NULL, "AXES", OPTION_VALUE, FOR_DESIGNS & ~FOR_WORLD, set_wrap,
     "join opposite edges of the map: x, y, xy or none"},
    {"--seed", "-r", "N", OPTION_VALUE, FOR_SEARCHES | FOR_INVENT | FOR_WORLD, set_seed,
     "the seed, or that of the first map (default: drawn and\nreported; 0 for solving puzzles)"},
    {"--maps", NULL, "N", OPTION_VALUE, FOR_MAPS, set_maps, "make N maps, with consecutive seeds"},
    {"--only", NULL, "K", OPTION_VALUE, FOR_BATCH, set_only,
     "run only job K of a batch, counting from 1"},

    {"--output", "-o", "PATH", OPTION_VALUE,
     FOR_MAPS | FOR_SOLVE | FOR_INVENT | FOR_WORLD | FOR_CHECK | FOR_PACK, add_output,
     "write a .png, .json, .csv, .txt, .tmx, .tmj, .vox or\n"
     ".gif file, with {seed} replaced; repeatable. For a\n"
     "batch, a folder; for check, a sheet of poses; for\n"
     "pack, a .json model; for puzzles, a .txt, .sdk,\n"
     ".loopy, .json or .png file, with {n} numbering pictures"},
    {"--to", NULL, "FORMAT", OPTION_VALUE, FOR_GENERATE | FOR_SOLVE | FOR_INVENT | FOR_WORLD,
     set_to, "write one of those, or classic, to standard output\n(default without -o: text)"},
    {"--scale", NULL, "N", OPTION_VALUE, FOR_MAPS | FOR_WORLD, set_scale,
     "enlarge pictures N times"},
    {"--walks", NULL, NULL, OPTION_FLAG, FOR_GENERATE, set_walks,
     "draw the walk of each path on pictures"},
    {"--partial", NULL, "PATH", OPTION_VALUE, FOR_GENERATE, add_partial,
     "if a map fails, write how far it got, with the trouble\nmarked; repeatable"},
    {"--duration", NULL, "S", OPTION_VALUE, FOR_GENERATE, set_duration,
     "how long a GIF takes over the search (default: 4)"},
    {"--fps", NULL, "N", OPTION_VALUE, FOR_GENERATE, set_fps,
     "its frames a second, up to 50 (default: 20)"},
    {"--stats", NULL, "FILE", OPTION_OPTIONAL, FOR_MAPS | FOR_SOLVE | FOR_WORLD, set_stats,
     "write a JSON line per map or puzzle to standard error\nor FILE"},

    {"--subset", NULL, "NAME", OPTION_VALUE, FOR_DESIGNS, set_subset,
     "use one subset, or Wang set, of a tileset"},
    {"--as", NULL, "USE", OPTION_VALUE, FOR_BOUNDED | FOR_WORLD, set_as,
     "read a Tiled map or a picture as a sample (default)\nor as a tileset"},
    {"--tile-size", NULL, "WxH", OPTION_VALUE, FOR_BOUNDED | FOR_WORLD, set_tile_size,
     "cut a picture into tiles of that many pixels"},
    {"--layer", NULL, "NAME", OPTION_VALUE, FOR_BOUNDED | FOR_WORLD, set_layer,
     "the one layer of a Tiled map to learn from or to fill"},
    {"--pattern", NULL, "N", OPTION_VALUE, FOR_DESIGNS, set_pattern,
     "learn NxN patterns from the sample"},
    {"--neighbors", NULL, "4|6|8", OPTION_VALUE, FOR_DESIGNS, set_neighbors,
     "learn pairs of neighbours instead of patterns"},
    {"--symmetry", NULL, "K", OPTION_VALUE, FOR_DESIGNS, set_symmetry,
     "also learn the sample mirrored and turned: 1 to 8,\nnone, mirror, rotate or all"},
    {"--sample-wrap", NULL, "false", OPTION_SWITCH, FOR_DESIGNS, set_sample_wrap,
     "learn across the sample's edges"},
    {"--ground", NULL, "false", OPTION_SWITCH, FOR_DESIGNS, set_ground,
     "keep the sample's ground along the bottom"},
    {"--connected", NULL, "TILES", OPTION_VALUE, FOR_DESIGNS, set_connected,
     "keep these tiles, tags or colours in one region;\ncommas part them"},

    {"--fill", NULL, "MAP", OPTION_VALUE, FOR_GENERATE | FOR_CHECK | FOR_PACK, set_fill,
     "complete a partly painted map"},
    {"--redo", NULL, "X,Y,WxH", OPTION_VALUE, FOR_GENERATE | FOR_CHECK | FOR_PACK, set_redo,
     "clear that part of it first"},
    {"--mask", NULL, "MAP", OPTION_VALUE, FOR_BOUNDED, set_mask,
     "leave holes where that map is blank"},
    {"--classes", NULL, "MAP", OPTION_VALUE, FOR_BOUNDED, set_classes,
     "give each cell a tile of the class painted there"},

    {"--time-limit", NULL, "S", OPTION_VALUE, FOR_SEARCHES, set_time_limit,
     "give up on a map after S seconds, instead of after a\nfixed amount of work"},
    {"--threads", "-p", "N", OPTION_VALUE, FOR_SEARCHES | FOR_WORLD, set_threads,
     "use at most N threads; never changes a result"},
    {"--propagation", NULL, "LEVEL", OPTION_VALUE, FOR_SEARCHES, set_propagation,
     "what is deduced: check, forward or full (default)"},
    {"--order", NULL, "ORDER", OPTION_VALUE, FOR_SEARCHES, set_order,
     "the next variable: fewest, scanline, entropy\n(default for maps) or activity (for puzzles)"},
    {"--recovery", NULL, "KIND", OPTION_VALUE, FOR_SEARCHES, set_recovery,
     "on a conflict: backtrack, restart, learn, patch\n(default for maps) or adapt (for puzzles)"},
    {"--region", NULL, "X,Y,WxH", OPTION_VALUE, FOR_WORLD, set_region,
     "the part of a world to write (default: 0,0,48x48);\nX,Y,WxHxD for cubes"},
    {"--block-size", NULL, "N", OPTION_VALUE, FOR_WORLD, set_block_size,
     "solve a world in blocks of NxN cells (default: 32)"},
    {"--max-period", NULL, "N", OPTION_VALUE, FOR_WORLD, set_max_period,
     "the longest period of the tiling under a world\n(default: 32)"},

    {"--format", NULL, "KIND", OPTION_VALUE, FOR_SOLVE, set_format,
     "sudoku, nonogram, slitherlink, json or flatzinc"},
    {"--all", "-a", NULL, OPTION_FLAG, FOR_PUZZLES, set_all,
     "print every solution, or every better one"},
    {"--solutions", "-n", "N", OPTION_VALUE, FOR_PUZZLES, set_solutions,
     "print, or count, at most N solutions"},
    {"--count", NULL, NULL, OPTION_FLAG, FOR_SOLVE, set_count, "print the number of solutions"},
    {"--unique", NULL, NULL, OPTION_FLAG, FOR_SOLVE, set_unique,
     "fail unless there is exactly one solution"},
    {"--free", "-f", NULL, OPTION_FLAG, FOR_PUZZLES, set_free,
     "take search annotations as advice only"},
    {"--improving", "-i", NULL, OPTION_FLAG, FOR_FLATZINC, set_improving,
     "print every better solution"},
    {"--statistics", "-s", NULL, OPTION_FLAG, FOR_FLATZINC, set_statistics,
     "print statistics as MiniZinc reads them"},
    {"--milliseconds", "-t", "N", OPTION_VALUE, FOR_FLATZINC, set_milliseconds,
     "give up after that long"},
    {"--verbose", "-v", NULL, OPTION_FLAG, FOR_FLATZINC, set_verbose,
     "report the model's size and each solution's time"},

    {"--help", "-h", NULL, OPTION_FLAG, FOR_ALL, set_help, "show this help"},
    {"--version", NULL, NULL, OPTION_FLAG, FOR_ALL, set_version, "show the version"},
    {0},
};
