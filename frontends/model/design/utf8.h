// UTF-8 text. The C library's decoder depends on the locale, which a library must not set.
#ifndef WEFT_DESIGN_UTF8_H
#define WEFT_DESIGN_UTF8_H

#include <weft/support.h>

// Bytes that are followed by a NUL, which `size` does not count.
typedef struct weft_text {
    const char *bytes;
    size_t size;
} weft_text;

// The length of the character that starts here, or 0 if it is NUL or not UTF-8.
size_t weft_utf8_length(const char *text);

// The number of characters in a text.
size_t weft_utf8_count(const char *text);

// Whether the character that starts here is one that a terminal would obey, not show.
bool weft_utf8_is_control(const char *text);

// Drops a byte order mark, and checks that the rest is UTF-8.
bool weft_text_check(weft_text *text, weft_error *error);

// Puts the line and column of `place` before the error's message, and returns false.
bool weft_text_locate(weft_text text, const char *place, weft_error *error);

#endif
