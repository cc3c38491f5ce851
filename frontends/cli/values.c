// Reading the values of options: numbers, sizes and words from a list.
#include "values.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <weft/support.h>

static bool expected(const char *what, const char *text, weft_error *error) {
    return weft_error_set(error, WEFT_ERROR_INPUT, "expected %s, not \"%.100s\"", what, text);
}

// Returns what follows the digits, or NULL if there are none or they make no number in range.
static const char *scan_number(const char *text, uint64_t min, uint64_t max, uint64_t *number) {
    // strtoumax would take "-1" for a huge number.
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *rest;
    errno = 0;
    *number = strtoumax(text, &rest, 10);
    return errno || *number < min || *number > max ? NULL : rest;
}

static bool read_number(const char *text, uint64_t min, uint64_t max, uint64_t *number,
                        weft_error *error) {
    const char *rest = scan_number(text, min, max, number);
    if (rest && !*rest)
        return true;
    char range[80];
    snprintf(range, sizeof range, "a whole number from %" PRIu64 " to %" PRIu64, min, max);
    return expected(range, text, error);
}

bool read_seed(const char *text, uint64_t *seed, weft_error *error) {
    return read_number(text, 0, UINT64_MAX, seed, error);
}

bool read_count(const char *text, uint32_t max, uint32_t *count, weft_error *error) {
    uint64_t number = 0;
    if (!read_number(text, 1, max, &number, error))
        return false;
    *count = (uint32_t)number;
    return true;
}

bool read_seconds(const char *text, double *seconds, weft_error *error) {
    char *rest;
    *seconds = strtod(text, &rest);
    return (!*rest && isfinite(*seconds) && *seconds > 0) ||
           expected("a number of seconds above 0, such as 2.5", text, error);
}

bool read_size(const char *text, struct point *size, weft_error *error) {
    uint64_t sides[3] = {0};
    size_t count = 1;
    uint64_t most = (uint64_t)weft_limit("cells");
    const char *rest = scan_number(text, 1, most, &sides[0]);
    while (rest && (*rest == 'x' || *rest == 'X') && count < WEFT_LENGTH(sides))
        rest = scan_number(rest + 1, 1, most, &sides[count++]);
    if (!rest || *rest || count < 2) {
        char form[80];
        snprintf(form, sizeof form, "a size such as 48x32, of 1 to %" PRIu64 " cells", most);
        return expected(form, text, error);
    }
    *size = (struct point){(int32_t)sides[0], (int32_t)sides[1], (int32_t)sides[2]};
    return true;
}

// A coordinate, which may be negative, and the comma after it.
static const char *scan_coordinate(const char *text, int32_t *coordinate) {
    uint64_t number = 0;
    const char *rest =
        scan_number(text + (*text == '-'), 0, (uint64_t)weft_limit("cells"), &number);
    if (!rest || *rest != ',')
        return NULL;
    *coordinate = *text == '-' ? -(int32_t)number : (int32_t)number;
    return rest + 1;
}

bool read_box(const char *text, struct point *at, struct point *size, weft_error *error) {
    *at = (struct point){0};
    const char *rest = scan_coordinate(text, &at->x);
    rest = rest ? scan_coordinate(rest, &at->y) : NULL;
    const char *after_z = rest ? scan_coordinate(rest, &at->z) : NULL;
    return (rest && read_size(after_z ? after_z : rest, size, NULL)) ||
           expected("a corner and a size, such as 4,6,10x8", text, error);
}

const char *read_word(const char *text, const char *const *words, weft_error *error) {
    for (const char *const *known = words; *known; known++)
        if (strcasecmp(text, *known) == 0)
            return *known;
    char list[200] = "";
    for (const char *const *known = words; *known; known++) {
        const char *joint = known[1] ? ", " : " or ";
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", used ? joint : "", *known);
    }
    expected(list, text, error);
    return NULL;
}

bool read_switch(const char *text, bool *value, weft_error *error) {
    const char *word = read_word(text ? text : "true", WORDS("true", "false", "yes", "no"), error);
    if (word)
        *value = strcmp(word, "true") == 0 || strcmp(word, "yes") == 0;
    return word;
}

bool put_word(cJSON **object, const char *key, const char *text, const char *const *words,
              weft_error *error) {
    const char *word = read_word(text, words, error);
    return word && json_set(object, key, cJSON_CreateString(word), error);
}

bool read_offset(const char *text, struct point *at, weft_error *error) {
    char *end = NULL;
    long x = strtol(text, &end, 10), y = x;
    if (end > text && *end == ',' && end[1])
        y = strtol(end + 1, &end, 10);
    *at = (struct point){(int32_t)x, (int32_t)y, 0};
    return (!*end && WEFT_MIN(x, y) >= 0 && WEFT_MAX(x, y) <= UINT16_MAX) ||
           weft_error_set(error, WEFT_ERROR_INPUT, "expected pixels such as 3,12, not \"%.100s\"",
                          text);
}

bool put_count(cJSON **object, const char *key, const char *text, weft_error *error) {
    uint32_t count = 0;
    return read_count(text, (uint32_t)weft_limit(key), &count, error) &&
           json_set(object, key, cJSON_CreateNumber(count), error);
}

bool put_positive(cJSON **object, const char *key, const char *text, weft_error *error) {
    char *rest, range[80];
    double number = strtod(text, &rest);
    if (!*rest && number > 0 && number <= (double)weft_limit(key))
        return json_set(object, key, cJSON_CreateNumber(number), error);
    snprintf(range, sizeof range, "a number above 0 and up to %" PRId64 ", such as 0.5",
             weft_limit(key));
    return expected(range, text, error);
}
