// What the options for puzzles set.
#include "setters.h"
#include "values.h"

bool set_format(struct settings *settings, const char *text, weft_error *error) {
    return put_word(&settings->reading, "format", text,
                    WORDS("sudoku", "nonogram", "slitherlink", "json", "flatzinc"), error);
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
    (void)text;
    return json_set(&settings->reading, "free", cJSON_CreateTrue(), error);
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
