// Reading a text line by line.
#include "lines.h"

#include <stdarg.h>

bool weft_next_line(line_reader *lines) {
    if (!*lines->rest || weft_pool_error(lines->puzzles->pool))
        return false;
    lines->start = lines->rest + strspn(lines->rest, " \t");
    lines->end = lines->start + strcspn(lines->start, "\r\n");
    lines->rest = lines->end + (*lines->end == '\r');
    lines->rest += *lines->rest == '\n';
    while (lines->end > lines->start && is_among(lines->end[-1], " \t"))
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

static bool is_separator(char letter) {
    return letter == ',' || letter == ';';
}

static bool starts_field(const line_reader *lines, const char *at) {
    while (at > lines->start && is_among(at[-1], " \""))
        at--;
    return at == lines->start || is_separator(at[-1]);
}

bool weft_ends_empty_field(const line_reader *lines, const char *at) {
    return (at == lines->end || is_separator(*at)) && starts_field(lines, at);
}

bool weft_leaves_blanks_empty(line_reader lines, const char *blanks) {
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

uint32_t weft_take_number(const char **at) {
    uint64_t number = 0;
    for (; is_digit(**at); ++*at)
        number = WEFT_MIN(number * 10 + (uint64_t)(**at - '0'), UINT32_MAX);
    return (uint32_t)number;
}
