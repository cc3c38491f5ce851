// Inventing puzzles.
#include <math.h>

#include "../puzzles/hints/hints.h"
#include "../puzzles/io.h"
#include "deadline.h"
#include "puzzle_file.h"

enum { USUAL_SUDOKU = 9, USUAL_SLITHERLINK = 10, HIGHEST_GRADE = 100 };

#define INVENTING_KEYS "symmetric", "grade", "time_limit"

static uint32_t read_tenths(weft_json *json, const cJSON *item) {
    return (uint32_t)lround(10 * weft_json_number(json, item, 0, HIGHEST_GRADE, 0));
}

static void read_grade_word(weft_json *json, const cJSON *item, weft_invention *wanted) {
    const char *words[GRADE_WORDS + 1] = {NULL};
    for (size_t k = 0; k < GRADE_WORDS; k++)
        words[k] = weft_grade_words[k].word;
    uint32_t index = weft_json_choice(json, item, "grade", words);
    if (index != WEFT_NONE) {
        wanted->least_grade = weft_grade_words[index].least;
        wanted->most_grade = weft_grade_words[index + 1].least - 1;
    }
}

static void read_grade(weft_json *json, const cJSON *item, weft_invention *wanted) {
    if (!cJSON_IsArray(item)) {
        read_grade_word(json, item, wanted);
        return;
    }
    wanted->least_grade = read_tenths(json, cJSON_GetArrayItem(item, 0));
    wanted->most_grade = read_tenths(json, cJSON_GetArrayItem(item, 1));
    if (cJSON_GetArraySize(item) != 2 ||
        wanted->most_grade < WEFT_MAX(wanted->least_grade, LOWEST_GRADE))
        weft_json_fail(json, item, "expected a lower grade and a higher one, which is at least 1");
}

static weft_invention read_invention(weft_json *json, uint64_t seed, const weft_handle *handle,
                                     weft_deadline *deadline) {
    weft_invention wanted = {seed, .interrupt = weft_deadline_interrupt(deadline)};
    uint32_t symmetry = weft_json_choice(json, weft_json_get(json->root, "symmetric"), "symmetry",
                                         WEFT_NAMES("turn", "left-right", "top-bottom"));
    wanted.symmetry = symmetry == WEFT_NONE ? ASYMMETRIC : (clue_symmetry)(HALF_TURN + symmetry);
    read_grade(json, weft_json_get(json->root, "grade"), &wanted);
    *deadline = weft_deadline_in(handle, weft_option_search(json).time_limit);
    wanted.is_tireless = deadline->end > 0;
    return wanted;
}

static weft_puzzle_file *finish(weft_puzzle_file *file, weft_json *json,
                                const weft_deadline *deadline, weft_error *error) {
    if (!file->puzzles && deadline->has_passed)
        weft_error_set(error, WEFT_ERROR_GAVE_UP, "gave up at the time limit");
    return weft_puzzle_file_close(file, json, error);
}

weft_puzzle_file *weft_puzzle_file_invent(const weft_context *context, uint64_t seed,
                                          const char *options, weft_error *error) {
    weft_json json;
    weft_deadline deadline;
    weft_puzzle_file *file = weft_puzzle_file_open(
        context, options, WEFT_NAMES("format", "size", INVENTING_KEYS), &json, error);
    if (!file)
        return NULL;
    weft_puzzle_options kind = weft_puzzle_file_options(file, &json, WEFT_PUZZLE_SUDOKU);
    weft_invention wanted = read_invention(&json, seed, &file->handle, &deadline);
    weft_point size = weft_option_point(&json, weft_json_get(json.root, "size"), 1);
    uint32_t usual = kind.format == WEFT_PUZZLE_SUDOKU ? USUAL_SUDOKU : USUAL_SLITHERLINK;
    wanted.width = size.x ? (uint32_t)size.x : usual;
    wanted.height = size.y ? (uint32_t)size.y : usual;
    if (size.z > 1)
        weft_json_fail(&json, weft_json_get(json.root, "size"),
                       "a puzzle is flat, so give a width and a height");
    if (weft_json_ok(&json))
        file->puzzles = weft_invent_grid(&kind, &wanted, error);
    return finish(file, &json, &deadline, error);
}

weft_puzzle_file *weft_puzzle_file_invent_from(const weft_puzzle_file *rules, uint64_t seed,
                                               const char *options, weft_error *error) {
    weft_json json;
    weft_deadline deadline;
    weft_puzzle_file *file =
        weft_given(rules, "puzzle file", error)
            ? weft_puzzle_file_open(&rules->handle.context, options,
                                    WEFT_NAMES("clues", INVENTING_KEYS), &json, error)
            : NULL;
    if (!file)
        return NULL;
    weft_invention wanted = read_invention(&json, seed, &file->handle, &deadline);
    wanted.clues = weft_json_names(&json, weft_json_need(&json, json.root, "clues"));
    if (weft_json_ok(&json) && !(wanted.clues && *wanted.clues))
        weft_json_fail(&json, weft_json_get(json.root, "clues"), "name at least one variable");
    if (weft_json_ok(&json))
        file->puzzles =
            weft_invent_instance(rules->puzzles, &file->handle.context.allocator, &wanted, error);
    return finish(file, &json, &deadline, error);
}
