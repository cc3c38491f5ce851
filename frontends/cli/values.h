// Reading the values of options. An error says what was expected.
#ifndef WEFT_CLI_VALUES_H
#define WEFT_CLI_VALUES_H

#include <weft/weft.h>

#include "json.h"

struct point {
    int32_t x, y, z;
};

// A part of a world.
struct region {
    int64_t x, y;
    uint32_t width, height;
};

// A list that ends with NULL.
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

bool read_seed(const char *text, uint64_t *seed, weft_error *error);

// A whole number from 1 to `max`.
bool read_count(const char *text, uint32_t max, uint32_t *count, weft_error *error);

bool read_seconds(const char *text, double *seconds, weft_error *error);

// WxH, whose z is 0, or WxHxD.
bool read_size(const char *text, struct point *size, weft_error *error);

// X,Y in pixels, or one number for both.
bool read_offset(const char *text, struct point *at, weft_error *error);

// X,Y,WxH or X,Y,Z,WxHxD.
bool read_box(const char *text, struct point *at, struct point *size, weft_error *error);

// X,Y,WxH or X,Y,WxHxD, for --region. Without a D the depth is 0.
bool read_region(const char *text, struct region *region, int32_t *depth, weft_error *error);

// The one of `words` that the text is, in any letter case, or NULL on failure.
const char *read_word(const char *text, const char *const *words, weft_error *error);

// A NULL text is "true".
bool read_switch(const char *text, bool *value, weft_error *error);

// These read a value and set it as a key of the library's options. A number may reach the library's
// limit of that name.
bool put_word(cJSON **object, const char *key, const char *text, const char *const *words,
              weft_error *error);
bool put_count(cJSON **object, const char *key, const char *text, weft_error *error);
bool put_positive(cJSON **object, const char *key, const char *text, weft_error *error);

#endif
