// UTF-8 text, and places in it.
#include "utf8.h"

#include <string.h>

static bool continues(char byte) {
    return ((uint8_t)byte & 0xc0) == 0x80;
}

size_t weft_utf8_length(const char *text) {
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t first = (uint8_t)text[0];
    if (first < 0x80)
        return first != 0;
    if (first < 0xc0 || first >= 0xf8)
        return 0;
    size_t length = (size_t)2 + (first >= 0xe0) + (first >= 0xf0);
    uint32_t code = first & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!continues(text[i]))
            return 0;
        code = code << 6 | ((uint8_t)text[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least_code[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

size_t weft_utf8_count(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += !continues(*text);
    return count;
}

bool weft_utf8_is_control(const char *text) {
    uint8_t first = (uint8_t)text[0];
    return first < 0x20 || first == 0x7f || (first == 0xc2 && (uint8_t)text[1] < 0xa0);
}

bool weft_text_check(weft_text *text, weft_error *error) {
    if (strncmp(text->bytes, "\xef\xbb\xbf", 3) == 0)
        *text = (weft_text){text->bytes + 3, text->size - 3};
    for (size_t at = 0, length = 0; at < text->size; at += length) {
        length = weft_utf8_length(text->bytes + at);
        if (length == 0) {
            weft_error_set(error, WEFT_ERROR_INPUT, "this is not UTF-8 text; save it as UTF-8");
            return weft_text_locate(*text, text->bytes + at, error);
        }
    }
    return true;
}

bool weft_text_locate(weft_text text, const char *place, weft_error *error) {
    size_t line = 1, column = 1;
    for (const char *at = text.bytes; at < place; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + !continues(*at);
    }
    return weft_error_prefix(error, "line %zu, column %zu", line, column);
}
