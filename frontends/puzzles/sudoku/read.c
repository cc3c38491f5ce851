// Reads Sudokus that take a line each, or that are drawn as grids.
#include "../lines.h"
#include "sudoku.h"

#define BLANKS ".0_*"
#define MOST_DIGITS 2
#define RULING " \t|+-=,:;!\""

// Cells as they are spelt.
typedef struct cell_list {
    uint8_t values[MOST_SUDOKU_CELLS + 1]; // with A as 10
    uint32_t count;
    bool has_digits, has_letters, spaced;
} cell_list;

static bool is_letter(char letter) {
    return (letter | ' ') >= 'a' && (letter | ' ') <= 'z';
}

static bool is_cell(char letter) {
    return is_digit(letter) || is_letter(letter) || is_among(letter, BLANKS);
}

static void add_cell(cell_list *cells, uint32_t value) {
    if (cells->count <= MOST_SUDOKU_CELLS)
        cells->values[cells->count++] = (uint8_t)WEFT_MIN(value, UINT8_MAX);
}

static void add_character(cell_list *cells, char letter) {
    cells->has_digits |= is_digit(letter) && letter != '0';
    cells->has_letters |= is_letter(letter);
    add_cell(cells, is_letter(letter)  ? (uint32_t)(letter | ' ') - 'a' + 10
                    : is_digit(letter) ? (uint32_t)letter - '0'
                                       : 0);
}

// Whether the line's cells are numbers with something between them, as in a large Sudoku.
static bool is_spaced(const line_reader *lines) {
    uint32_t words = 0, length = 0;
    for (const char *at = lines->start; at < lines->end && *at != '#'; at++) {
        length = is_cell(*at) ? length + 1 : 0;
        words += length == 1;
        if (length > 2 || is_letter(*at))
            return false;
    }
    return words > 9;
}

// Lines of a drawing may use any characters beyond ASCII.
static bool add_row(const line_reader *lines, cell_list *cells, bool empty_blanks) {
    bool spaced = empty_blanks || is_spaced(lines);
    cells->spaced |= spaced;
    for (const char *at = lines->start; at < lines->end && *at != '#';) {
        if (empty_blanks && weft_ends_empty_field(lines, at))
            add_cell(cells, 0);
        if (spaced && is_digit(*at))
            add_cell(cells, weft_take_number(&at));
        else if (is_cell(*at))
            add_character(cells, *at++);
        else if (is_among(*at, RULING) || (uint8_t)*at > INT8_MAX)
            at++;
        else
            return weft_line_fail(lines, "column %d has no digit, letter, \".\" or ruling",
                                  (int)(at - lines->start) + 1);
    }
    if (empty_blanks && weft_ends_empty_field(lines, lines->end))
        add_cell(cells, 0);
    return true;
}

static uint32_t side_of(uint32_t count) {
    for (uint32_t side = 4; side <= LARGEST_SUDOKU; side++)
        if (side * side == count && weft_sudoku_box_height(side) > 1)
            return side;
    return 0;
}

static void add_puzzle(const line_reader *lines, cell_list *cells, size_t first_line) {
    sudoku shape = {side_of(cells->count),
                    cells->has_letters && !cells->has_digits ? LETTERS : DIGITS_THEN_LETTERS};
    if (cells->spaced && shape.size > 9)
        shape.spelling = SPACED_NUMBERS;
    for (uint32_t k = 0; k < cells->count; k++) {
        if (shape.spelling == LETTERS && cells->values[k] > 0)
            cells->values[k] -= 9;
        if (cells->values[k] > shape.size)
            weft_line_fail(lines, "row %u, column %u is too large for a %ux%u Sudoku",
                           k / shape.size + 1, k % shape.size + 1, shape.size, shape.size);
    }
    weft_sudoku_add(lines->puzzles, shape, cells->values, first_line);
    *cells = (cell_list){0};
}

// Sixteen cells may be a small Sudoku or a row of a large one, which has a value above 4 somewhere.
static bool has_small_sudokus(line_reader lines) {
    while (weft_next_line(&lines))
        if (strspn(lines.start, BLANKS "123456789ABCDEFGHIJKLMNOPabcdefghijklmnop") == 16 &&
            strspn(lines.start, BLANKS "1234") < 16)
            return false;
    return true;
}

// Whatever follows the cells, such as a solution or a rating, is left alone.
static bool read_whole_line(const line_reader *lines, bool small) {
    cell_list cells = {0};
    for (const char *at = lines->start + (*lines->start == '"'); is_cell(*at); at++)
        add_character(&cells, *at);
    if (side_of(cells.count) == 0 || (cells.count == 16 && !small))
        return false;
    add_puzzle(lines, &cells, lines->number);
    return true;
}

// Such as "Grid 01", "[Puzzle]" or a table's header.
static bool is_comment_or_title(const line_reader *lines) {
    const char *text = lines->start;
    size_t length = (size_t)(lines->end - text);
    return length == 0 || is_among(*text, "#%/[") ||
           (is_letter(*text) && strspn(text + 1, "abcdefghijklmnopqrstuvwxyz") >= 2 &&
            !memchr(text, '.', length) && length < 81);
}

void weft_sudoku_read(weft_puzzles *puzzles, weft_text text) {
    line_reader lines = {puzzles, .rest = text.bytes};
    bool small = has_small_sudokus(lines),
         empty_blanks = weft_detect_table(&lines, BLANKS, MOST_DIGITS);
    cell_list grid = {0};
    uint32_t width = 0;
    size_t first_line = 0;
    while (weft_next_line(&lines)) {
        uint32_t before = grid.count;
        if (is_comment_or_title(&lines) || (before == 0 && read_whole_line(&lines, small)) ||
            !add_row(&lines, &grid, empty_blanks) || grid.count == before)
            continue;
        if (before == 0) {
            width = grid.count > LARGEST_SUDOKU ? side_of(grid.count) : grid.count;
            first_line = lines.number;
        }
        if (weft_sudoku_box_height(width) == 1)
            weft_line_fail(&lines, "%u cells are neither a Sudoku nor a row of one", grid.count);
        else if (before > 0 && grid.count - before != width)
            weft_line_fail(&lines, "this row has %u cells, but the first has %u",
                           grid.count - before, width);
        else if (grid.count == width * width)
            add_puzzle(&lines, &grid, first_line);
    }
    if (grid.count > 0 && width > 0)
        weft_line_fail(&lines, "the grid ends after %u of its %u rows", grid.count / width, width);
}
