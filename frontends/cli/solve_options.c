// What the options for puzzles set.
#include <ctype.h>
#include <stdlib.h>

#include "setters.h"
#include "values.h"

bool set_format(struct settings *settings, const char *text, weft_error *error) {
    return put_word(&settings->reading, "format", text,
                    WORDS("sudoku", "nonogram", "slitherlink", "json", "flatzinc"), error);
}

bool set_data(struct settings *settings, const char *text, weft_error *error) {
    return json_set(&settings->reading, "data", cJSON_CreateString(text), error);
}

bool set_hint(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    return settings->puzzle.hint = true;
}

// A whole number alone stands for the grades that start with it.
static cJSON *read_grade_range(const char *text, weft_error *error) {
    char *end = NULL;
    double range[2] = {strtod(text, &end)};
    range[1] = *end == '-' && isdigit((unsigned char)end[1]) ? strtod(end + 1, &end)
               : strchr(text, '.')                           ? range[0]
                                                             : range[0] + 0.9;
    cJSON *item = *end ? NULL : cJSON_CreateDoubleArray(range, 2);
    if (!item)
        weft_error_set(error, WEFT_ERROR_INPUT, "expected a range such as 3-4.5, not \"%.100s\"",
                       text);
    return item;
}

bool set_grade(struct settings *settings, const char *text, weft_error *error) {
    if (!text)
        return settings->puzzle.grade = true;
    if (!isdigit((unsigned char)*text))
        return put_word(&settings->inventing, "grade", text,
                        WORDS("easy", "medium", "hard", "fiendish"), error);
    cJSON *range = read_grade_range(text, error);
    return range && json_set(&settings->inventing, "grade", range, error);
}

bool add_clues(struct settings *settings, const char *text, weft_error *error) {
    if (!json_get(settings->inventing, "clues") &&
        !json_set(&settings->inventing, "clues", cJSON_CreateArray(), error))
        return false;
    cJSON *list = cJSON_GetObjectItemCaseSensitive(settings->inventing, "clues");
    char *rest = NULL, *names = weft_copy(settings->pool, text, strlen(text) + 1, 1);
    for (char *name = names ? strtok_r(names, ",", &rest) : NULL; name;
         name = strtok_r(NULL, ",", &rest))
        if (!cJSON_AddItemToArray(list, cJSON_CreateString(name + strspn(name, " "))))
            return weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
    return weft_pool_ok(settings->pool, error);
}

bool set_symmetric(struct settings *settings, const char *text, weft_error *error) {
    return put_word(&settings->inventing, "symmetric", text ? text : "turn",
                    WORDS("turn", "left-right", "top-bottom"), error);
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
