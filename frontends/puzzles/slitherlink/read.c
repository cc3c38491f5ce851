// Reads Slitherlinks as Loopy's game ids, or as grids with empty lines between them.
#include "../lines.h"
#include "slitherlink.h"

#define BLANKS ".-_*x"
#define MOST_DIGITS 1

typedef struct clue_grid {
    WEFT_ARRAY(int8_t) cells;
    slitherlink size;
    size_t line;
    bool empty_blanks; // throughout the file
} clue_grid;

static bool add_cell(const line_reader *lines, clue_grid *grid, int clue) {
    return grid->cells.count < (size_t)MOST_PUZZLE_SIDE * MOST_PUZZLE_SIDE
               ? WEFT_PUSH(lines->puzzles->pool, grid->cells, (int8_t)clue)
               : weft_line_fail(lines, "a side can have at most %d cells", MOST_PUZZLE_SIDE);
}

static void finish(const line_reader *lines, clue_grid *grid) {
    slitherlink size = grid->size;
    if (WEFT_MAX(size.width, size.height) > MOST_PUZZLE_SIDE)
        weft_line_fail(lines, "a side can have at most %d cells", MOST_PUZZLE_SIDE);
    else if (grid->cells.count != (size_t)size.width * size.height)
        weft_line_fail(lines, "there are %zu cells, which is not %ux%u", grid->cells.count,
                       size.width, size.height);
    else if (grid->cells.count > 0)
        weft_slitherlink_add(lines->puzzles, size, grid->cells.items, grid->line);
    grid->cells.count = 0;
    grid->size = (slitherlink){0};
}

// As in 7x7t0:3c2a1, where a letter stands for that many cells without a clue. A square may give
// one side only.
static void read_id(const line_reader *lines, clue_grid *grid) {
    const char *at = lines->start;
    grid->size.width = weft_take_number(&at);
    bool is_oblong = *at == 'x';
    at += is_oblong;
    grid->size.height = is_oblong ? weft_take_number(&at) : grid->size.width;
    if (*at == 't' && (at++, weft_take_number(&at) != 0))
        weft_line_fail(lines, "only square grids (t0) are supported");
    if (grid->size.width == 0 || grid->size.height == 0)
        weft_line_fail(lines, "expected a game id such as 7x7t0:3c2a");
    for (at = strchr(at, ':') + 1; at < lines->end && !is_among(*at, " \t#"); at++) {
        bool is_gap = *at >= 'a' && *at <= 'z';
        if (!is_gap && !is_among(*at, "01234"))
            weft_line_fail(lines, "column %d has no clue from 0 to 4, nor a small letter",
                           (int)(at - lines->start) + 1);
        for (int left = is_gap ? *at - 'a' + 1 : 1; left > 0; left--)
            if (!add_cell(lines, grid, is_gap ? NO_CLUE : *at - '0'))
                return;
    }
    finish(lines, grid);
}

// Two numbers that the next row is too long to follow, such as "10 10".
static bool is_header(const line_reader *lines) {
    const char *at = lines->start;
    weft_take_number(&at);
    const char *gap = at;
    at += strspn(at, " \t");
    bool two = gap > lines->start && at > gap && weft_take_number(&at) > 2;
    line_reader ahead = *lines;
    return two && at == lines->end && weft_next_line(&ahead) && ahead.end - ahead.start > 3;
}

static void read_row(const line_reader *lines, clue_grid *grid) {
    size_t before = grid->cells.count;
    for (const char *at = lines->start; at < lines->end && *at != '#'; at++)
        if (is_among(*at, "01234" BLANKS) ||
            (grid->empty_blanks && weft_ends_empty_field(lines, at)))
            add_cell(lines, grid, is_digit(*at) ? *at - '0' : NO_CLUE);
        else if (at[0] == '\t' && at[1] == '\t' && !lines->tabs_part_fields)
            weft_line_fail(lines, "there is an empty cell between two tabs; write \".\" in it");
        else if (!is_among(*at, " \t,;|\""))
            weft_line_fail(lines, "column %d has no clue from 0 to 4, nor a \".\"",
                           (int)(at - lines->start) + 1);
    if (grid->empty_blanks && weft_ends_empty_field(lines, lines->end))
        add_cell(lines, grid, NO_CLUE);
    if (grid->size.height++ == 0)
        grid->size.width = (uint32_t)grid->cells.count;
    if (grid->cells.count - before != grid->size.width)
        weft_line_fail(lines, "this row has %zu cells, but the first has %u",
                       grid->cells.count - before, grid->size.width);
}

void weft_slitherlink_read(weft_puzzles *puzzles, weft_text text) {
    line_reader lines = {puzzles, .rest = text.bytes};
    clue_grid grid = {.empty_blanks = weft_detect_table(&lines, BLANKS, MOST_DIGITS)};
    while (weft_next_line(&lines)) {
        bool is_id = lines.start[strcspn(lines.start, ":#\r\n")] == ':';
        if (lines.start == lines.end || is_id)
            finish(&lines, &grid);
        grid.line = grid.cells.count > 0 ? grid.line : lines.number;
        if (is_id)
            read_id(&lines, &grid);
        else if (lines.start < lines.end && *lines.start != '#' &&
                 (grid.cells.count > 0 || lines.tabs_part_fields || !is_header(&lines)))
            read_row(&lines, &grid);
    }
    finish(&lines, &grid);
}
