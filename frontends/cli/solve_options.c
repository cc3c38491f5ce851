// What the options for puzzles set.
#include "setters.h"
#include "values.h"

bool set_format(struct settings *settings, const char *text, weft_error *error) {
    static const struct choice formats[] = {
        {"sudoku", WEFT_PUZZLE_SUDOKU},           {"nonogram", WEFT_PUZZLE_NONOGRAM},
        {"slitherlink", WEFT_PUZZLE_SLITHERLINK}, {"json", WEFT_PUZZLE_JSON},
        {"flatzinc", WEFT_PUZZLE_FLATZINC},       {0},
    };
    const struct choice *chosen = read_choice(text, formats, error);
    if (chosen)
        settings->puzzle.reading.format = (weft_puzzle_format)chosen->value;
    return chosen;
}

bool set_solutions(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, UINT32_MAX, &settings->puzzle.solutions, error);
}

bool set_milliseconds(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, UINT32_MAX, &settings->puzzle.milliseconds, error);
}

bool set_all(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    return settings->puzzle.all = true;
}

bool set_count(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    return settings->puzzle.count = true;
}

bool set_unique(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    return settings->puzzle.unique = true;
}

bool set_free(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    return settings->puzzle.reading.free_search = true;
}

bool set_improving(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    return settings->puzzle.improving = true;
}

bool set_statistics(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    return settings->puzzle.statistics = true;
}

bool set_verbose(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    return settings->puzzle.verbose = true;
}
