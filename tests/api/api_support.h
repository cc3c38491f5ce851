// What the tests of the high-level API share. JSON is spelt with ' for ", to spare the backslashes.
#ifndef WEFT_TESTS_API_SUPPORT_H
#define WEFT_TESTS_API_SUPPORT_H

#include <string.h>

#include <cJSON.h>
#include <weft/weft.h>

#include "suite.h"

enum { WIDTH = 8, HEIGHT = 6, CELLS = WIDTH * HEIGHT };

// Roads on grass, and a lake that fits only itself, at WIDTH x HEIGHT. The field is palette entry
// 0.
extern const char roads_model[];

// Dominoes on a board of 41x41, which no search finds impossible in time.
extern const char endless_model[];

// The text with " for '. It lasts for the next few calls. NULL stays NULL.
const char *json(const char *text);

// Fails the test if the model does not load.
weft_generator *generator_of(const char *model, const char *options);

// A solved wave of the roads, which keeps its own generator alive.
weft_wave *solved_roads(uint64_t seed, const char *options);

// Parses a result and frees it. Fails the test if it is NULL.
cJSON *take(char *result);

// Fails the test unless the key's value, or with a NULL key the object itself, is that JSON.
void assert_json(const cJSON *object, const char *key, const char *expected);

const char *text_at(const cJSON *object, const char *key);

// Files for a context's reader. The list ends with one that has no path.
typedef struct hosted_file {
    const char *path;
    const void *bytes;
    size_t size; // 0 for a text
} hosted_file;

weft_read_callback read_hosted;

// Checks that a call fails with that status, and with a message that has those words.
#define ASSERT_FAILS(failed, expected, words)                                  \
    do {                                                                       \
        weft_error error = {0};                                                \
        ck_assert(failed);                                                     \
        ck_assert_msg(strstr(error.message, words), "said %s", error.message); \
        ck_assert_int_eq(error.status, expected);                              \
    } while (0)

#endif
