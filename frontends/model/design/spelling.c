// Words for wrapping, symmetries and colours.
#include "spelling.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool weft_same_word(const char *a, const char *b) {
    for (; lower_case(*a) == lower_case(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

bool weft_parse_choice(const char *word, const char *kind, weft_names words, uint32_t *index,
                       weft_error *error) {
    for (uint32_t i = 0; words[i]; i++)
        if (weft_same_word(word, words[i])) {
            *index = i;
            return true;
        }
    weft_suggestion suggestion = {.word = word};
    for (weft_names known = words; *known; known++)
        weft_suggest(&suggestion, *known);
    weft_error_unknown(error, kind, &suggestion);
    const char *opening = suggestion.nearest ? " The choices are" : "; the choices are";
    for (size_t i = 0; error && words[i]; i++)
        weft_error_set(error, error->status, "%s%s %s", error->message, i == 0 ? opening : ",",
                       words[i]);
    return false;
}

bool weft_parse_wrap(const char *word, uint32_t *wrap, weft_error *error) {
    return weft_parse_choice(word, "wrap", WEFT_NAMES("none", "x", "y", "xy"), wrap, error);
}

bool weft_parse_symmetry(const char *word, uint32_t *images, weft_error *error) {
    static const char *const words[] = {"1", "2",    "3",      "4",      "5",   "6", "7",
                                        "8", "none", "mirror", "rotate", "all", NULL};
    static const uint8_t meanings[] = {0x01, 0x03, 0x07, 0x0f, 0x1f, 0x3f,
                                       0x7f, 0xff, 0x01, 0x03, 0x55, 0xff};
    uint32_t index = 0;
    if (!weft_parse_choice(word, "symmetry", words, &index, error))
        return false;
    *images = meanings[index];
    return true;
}

bool weft_parse_color(const char *text, weft_color *color, weft_error *error) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6 && digits != 8) || text[digits + 1] != '\0')
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "\"%.100s\" is not a colour; write #rgb, #rrggbb or #rrggbbaa", text);
    uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    if (digits == 3)
        value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    if (digits != 8)
        value = value << 8 | 0xff;
    *color = (weft_color){(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8),
                          (uint8_t)value};
    return true;
}

void weft_name_color(weft_color color, char name[WEFT_COLOR_NAME_SIZE]) {
    snprintf(name, WEFT_COLOR_NAME_SIZE, "#%02x%02x%02x%02x", color.red, color.green, color.blue,
             color.alpha);
    if (color.alpha == UINT8_MAX)
        name[strlen("#rrggbb")] = '\0';
}

char *weft_print_text(weft_pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = WEFT_NEW(pool, char, size);
    if (!text)
        return NULL;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *weft_name_pose(weft_pool *pool, const char *name, weft_grid grid, weft_pose pose) {
    if (pose.turns == 0 && !pose.mirrored)
        return name;
    return weft_print_text(pool, "%s@%s%u", name, pose.mirrored ? "m" : "",
                           pose.turns * 360U / weft_grid_turn_count(grid));
}

const char *weft_name_point(weft_point at, bool layered, char name[WEFT_POINT_NAME_SIZE]) {
    if (layered)
        snprintf(name, WEFT_POINT_NAME_SIZE, "[%d, %d, %d]", at.x, at.y, at.z);
    else
        snprintf(name, WEFT_POINT_NAME_SIZE, "[%d, %d]", at.x, at.y);
    return name;
}

const char *weft_name_size(weft_point size, char name[WEFT_POINT_NAME_SIZE]) {
    if (size.z > 1)
        snprintf(name, WEFT_POINT_NAME_SIZE, "%dx%dx%d", size.x, size.y, size.z);
    else
        snprintf(name, WEFT_POINT_NAME_SIZE, "%dx%d", size.x, size.y);
    return name;
}

bool weft_is_among(const char *word, weft_names words) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}
