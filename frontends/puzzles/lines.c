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

uint32_t weft_take_number(const char **at) {
    uint64_t number = 0;
    for (; is_digit(**at); ++*at)
        number = WEFT_MIN(number * 10 + (uint64_t)(**at - '0'), UINT32_MAX);
    return (uint32_t)number;
}
