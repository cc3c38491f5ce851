// Reading a text line by line.
#include "lines.h"

#include <stdarg.h>

bool weft_next_line(line_reader *lines) {
    if (!*lines->rest || weft_pool_error(lines->puzzles->pool))
        return false;
    const char *margin = lines->tabs_part_fields ? " " : " \t";
    lines->start = lines->rest + strspn(lines->rest, margin);
    lines->end = lines->start + strcspn(lines->start, "\r\n");
    lines->rest = lines->end + (*lines->end == '\r');
    lines->rest += *lines->rest == '\n';
    while (lines->end > lines->start && is_among(lines->end[-1], margin))
        lines->end--;
    lines->number++;
    return true;
}

bool weft_line_fail(const line_reader *lines, const char *format, ...) {
    weft_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    return weft_pool_fail(lines->puzzles->pool, WEFT_ERROR_INPUT, "line %zu: %s", lines->number,
                          error.message);
}

static bool is_separator(const line_reader *lines, char letter) {
    return is_among(letter, lines->tabs_part_fields ? "\t" : ",;");
}

static bool starts_field(const line_reader *lines, const char *at) {
    while (at > lines->start && is_among(at[-1], " \""))
        at--;
    return at == lines->start || is_separator(lines, at[-1]);
}

bool weft_ends_empty_field(const line_reader *lines, const char *at) {
    return (at == lines->end || is_separator(lines, *at)) && starts_field(lines, at);
}

static bool leaves_blanks_empty(line_reader lines, const char *blanks) {
    bool found = false;
    while (weft_next_line(&lines)) {
        bool after_empty = false;
        for (const char *at = lines.start; at < lines.end && *at != '#'; at++) {
            if (is_among(*at, blanks) && starts_field(&lines, at))
                return false;
            after_empty |= weft_ends_empty_field(&lines, at);
            found |= after_empty && is_digit(*at);
        }
    }
    return found;
}

// Tabs that only indent or trail a row leave more than one cell in a field.
static bool has_short_fields(line_reader lines, size_t widest) {
    while (weft_next_line(&lines)) {
        size_t width = 0;
        for (const char *at = lines.start; at < lines.end && *at != '#'; at++) {
            width = is_separator(&lines, *at) ? 0 : width + !is_among(*at, " \"");
            if (width > widest)
                return false;
        }
    }
    return true;
}

bool weft_detect_table(line_reader *lines, const char *blanks, size_t widest) {
    line_reader tabbed = *lines;
    tabbed.tabs_part_fields = true;
    lines->tabs_part_fields =
        has_short_fields(tabbed, widest) && leaves_blanks_empty(tabbed, blanks);
    return lines->tabs_part_fields || leaves_blanks_empty(*lines, blanks);
}

uint32_t weft_take_number(const char **at) {
    uint64_t number = 0;
    for (; is_digit(**at); ++*at)
        number = WEFT_MIN(number * 10 + (uint64_t)(**at - '0'), UINT32_MAX);
    return (uint32_t)number;
}
