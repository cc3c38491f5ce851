// Reading values out of a JSON document, with errors that say where: `tiles[2].weight: ...`.
//
// The first error sticks to the document's pool, so a reader takes all the values it wants and
// checks once before it acts on them. An item may be NULL, for a key that is absent; that is no
// error, and gives the fallback or NULL.
#ifndef WEFT_JSON_JSON_H
#define WEFT_JSON_JSON_H

#include <cJSON.h>
#include <weft/tileset.h>

#include "../design/utf8.h"

typedef struct weft_json {
    weft_pool *pool;
    cJSON *root;
    const char *name; // what paths start with, or NULL
} weft_json;

// Close the document even if this fails. cJSON takes its memory from the C library, and keeps its
// last error in a global, so two threads must not parse at once.
bool weft_json_open(weft_json *json, weft_text text, const weft_allocator *allocator);

// Frees the document and all that was read from it. Returns whether it had no error.
bool weft_json_close(weft_json *json, weft_error *error);

// Errors

bool weft_json_ok(const weft_json *json);

enum { WEFT_JSON_PATH_SIZE = 128 };

// Spells where an item is, as in `tiles[2].weight`.
void weft_json_path(const weft_json *json, const cJSON *item, char path[WEFT_JSON_PATH_SIZE]);

// Records an error at an item, and returns false.
bool weft_json_fail(weft_json *json, const cJSON *item, const char *format, ...) WEFT_PRINTF(3, 4);

// Records another function's error, unless that is NULL. Returns whether all is well.
bool weft_json_blame(weft_json *json, const cJSON *item, const weft_error *error);

// Objects and lists

// The value of a key, or NULL. For weft_json_need, a missing key is an error.
const cJSON *weft_json_get(const cJSON *object, const char *key);
const cJSON *weft_json_need(weft_json *json, const cJSON *object, const char *key);

// Whether the item is an object whose keys are among these, each at most once, and all is well.
bool weft_json_object(weft_json *json, const cJSON *item, weft_names keys);

// The key of the one member of an object that is among `keys`, or NULL. Two are an error.
const char *weft_json_one_of(weft_json *json, const cJSON *object, weft_names keys);

// The first item of a list, or NULL.
const cJSON *weft_json_first(weft_json *json, const cJSON *list);

// Visits the items of a list until there is an error.
#define WEFT_EACH_ITEM(json, item, list)                                                  \
    for (const cJSON *(item) = weft_json_first(json, list); (item) && weft_json_ok(json); \
         (item) = (item)->next)

// Values

const char *weft_json_text(weft_json *json, const cJSON *item);
bool weft_json_flag(weft_json *json, const cJSON *item, bool fallback);
double weft_json_number(weft_json *json, const cJSON *item, double min, double max,
                        double fallback);
int64_t weft_json_integer(weft_json *json, const cJSON *item, int64_t min, int64_t max,
                          int64_t fallback);

// A list of exactly `count` whole numbers. `shape`, such as "[x, y]", is for the error.
bool weft_json_integers(weft_json *json, const cJSON *item, const char *shape, int32_t *numbers,
                        size_t count);

// A string or a list of strings. The list may be changed, and lasts as long as the document.
const char **weft_json_names(weft_json *json, const cJSON *item);

// Which of `words` the item is, in any letter case, or WEFT_NONE. `kind` is for the error.
uint32_t weft_json_choice(weft_json *json, const cJSON *item, const char *kind, weft_names words);

#endif
