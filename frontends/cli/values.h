// Reading the values of options. An error says what was expected.
#ifndef WEFT_CLI_VALUES_H
#define WEFT_CLI_VALUES_H

#include <weft/load.h>

struct choice {
    const char *word;
    int value;
};

bool read_seed(const char *text, uint64_t *seed, weft_error *error);

// A whole number from 1 to `max`.
bool read_count(const char *text, uint32_t max, uint32_t *count, weft_error *error);

bool read_seconds(const char *text, double *seconds, weft_error *error);

// WxH, whose z is 0, or WxHxD.
bool read_size(const char *text, weft_point *size, weft_error *error);

// X,Y,WxH or X,Y,Z,WxHxD.
bool read_box(const char *text, weft_point *at, weft_point *size, weft_error *error);

// Finds a word, in any letter case, among `choices`, which end with an entry that has none.
// Returns NULL on failure.
const struct choice *read_choice(const char *text, const struct choice *choices, weft_error *error);

// A NULL text is "true".
bool read_switch(const char *text, weft_switch *value, weft_error *error);

#endif
