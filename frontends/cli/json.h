// The JSON that passes between the command line and the library: options one way, results the
// other.
#ifndef WEFT_CLI_JSON_H
#define WEFT_CLI_JSON_H

#include <cJSON.h>
#include <weft/support.h>

// Sets a key of an object that is made when it is first needed, and takes over the item. A NULL
// item is a lack of memory.
bool json_set(cJSON **object, const char *key, cJSON *item, weft_error *error);

// Sets each key that `other` has. That may be NULL.
bool json_set_all(cJSON **object, const cJSON *other, weft_error *error);

// The object as text in the pool, or NULL on failure. A NULL object is an empty one.
const char *json_print(weft_pool *pool, const cJSON *object, weft_error *error);

// Parses a result of the library and frees its text. If that is NULL, `error` is left as it is.
cJSON *json_take(char *result, weft_error *error);

// These give NULL, 0 or false if the key is absent.
const cJSON *json_get(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key);
uint64_t json_count(const cJSON *object, const char *key);
bool json_flag(const cJSON *object, const char *key);

#endif
