// Reads nonograms in the .non format: lines that start with a key, of which few matter.
#include "../lines.h"
#include "nonogram.h"

static const char *const size_keys[] = {"height", "width"}, *const line_keys[] = {"rows",
                                                                                  "columns"};

// What follows the key, or NULL if the line has another.
static const char *after_key(const line_reader *lines, const char *key) {
    const char *at = lines->start;
    for (; *key; key++, at++)
        if ((*at | ' ') != *key)
            return NULL;
    return at == lines->end || is_among(*at, " \t:") ? at + strspn(at, " \t:") : NULL;
}

static void read_runs(const line_reader *lines, run_list *runs, uint32_t length) {
    uint64_t needed = 0;
    for (const char *at = lines->start; at < lines->end; at += strspn(at, ", \t")) {
        if (!is_digit(*at)) {
            weft_line_fail(lines, "expected run lengths such as 3,1,2%s",
                           at > lines->start && is_digit(at[-1]) ? "; colours are not supported"
                                                                 : "");
            return;
        }
        uint32_t run = weft_take_number(&at);
        if (run > 0 && WEFT_PUSH(lines->puzzles->pool, *runs, run))
            needed += (uint64_t)run + 1;
    }
    if (needed > length + 1)
        weft_line_fail(lines, "these runs do not fit in %u cells", length);
}

// A line with a word in it is not part of the clues, though it may start with a number.
static bool may_be_clues(const line_reader *lines) {
    for (const char *at = lines->start; at + 1 < lines->end; at++)
        if (is_among(*at, " \t") && (at[1] | ' ') >= 'a' && (at[1] | ' ') <= 'z')
            return false;
    return lines->start == lines->end || is_digit(*lines->start);
}

// Empty lines before the clues are only layout if there are enough lines without them.
static void skip_layout(line_reader *lines, uint32_t count) {
    line_reader ahead = *lines;
    uint32_t last_clue = 0;
    for (uint32_t seen = 1; weft_next_line(&ahead) && may_be_clues(&ahead); seen++)
        last_clue = ahead.start == ahead.end ? last_clue : seen;
    for (ahead = *lines; last_clue > count && weft_next_line(&ahead) && ahead.start == ahead.end;
         last_clue--)
        *lines = ahead;
    if (last_clue > count)
        weft_line_fail(lines, "there are more than %u lines of clues", count);
}

static void read_lines(line_reader *lines, nonogram *clues, size_t axis) {
    if (clues->counts[ROWS] == 0 || clues->counts[COLUMNS] == 0)
        weft_line_fail(lines, "the width and the height must come before the %s", line_keys[axis]);
    run_list *runs = clues->lines[axis] =
        WEFT_NEW(lines->puzzles->pool, run_list, clues->counts[axis]);
    skip_layout(lines, clues->counts[axis]);
    for (uint32_t k = 0; k < clues->counts[axis]; k++)
        if (weft_next_line(lines) && (lines->start == lines->end || is_digit(*lines->start)))
            read_runs(lines, &runs[k], clues->counts[!axis]);
        else
            weft_line_fail(lines, "the %s end after %u of %u", line_keys[axis], k,
                           clues->counts[axis]);
}

static void read_size(const line_reader *lines, const char *value, nonogram *clues, size_t axis) {
    if (clues->counts[axis] > 0)
        weft_line_fail(lines,
                       "the %s is given twice; part puzzles with a line of ====", size_keys[axis]);
    uint32_t count = weft_take_number(&value);
    if (count < 1 || count > MOST_PUZZLE_SIDE || value != lines->end)
        weft_line_fail(lines, "the %s must be from 1 to %d", size_keys[axis], MOST_PUZZLE_SIDE);
    else
        clues->counts[axis] = count;
}

static void finish(const line_reader *lines, nonogram *clues, size_t first_line) {
    if (!clues->lines[ROWS] != !clues->lines[COLUMNS] ||
        (!clues->lines[ROWS] && clues->counts[ROWS] > 0))
        weft_line_fail(lines, "the %s are missing", line_keys[clues->lines[ROWS] != NULL]);
    else if (clues->lines[ROWS] && !weft_pool_error(lines->puzzles->pool))
        weft_nonogram_add(lines->puzzles, clues, first_line);
    *clues = (nonogram){0};
}

void weft_nonogram_read(weft_puzzles *puzzles, weft_text text) {
    line_reader lines = {puzzles, .rest = text.bytes};
    nonogram clues = {0};
    size_t first_line = 1;
    while (weft_next_line(&lines)) {
        if (strncmp(lines.start, "====", 4) == 0) {
            finish(&lines, &clues, first_line);
            first_line = lines.number + 1;
        }
        for (size_t axis = ROWS; axis <= COLUMNS; axis++)
            if (after_key(&lines, size_keys[axis]))
                read_size(&lines, after_key(&lines, size_keys[axis]), &clues, axis);
            else if (after_key(&lines, line_keys[axis]))
                read_lines(&lines, &clues, axis);
    }
    finish(&lines, &clues, first_line);
}
