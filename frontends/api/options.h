// Reading the JSON texts that callers pass as options.
#ifndef WEFT_API_OPTIONS_H
#define WEFT_API_OPTIONS_H

#include <weft/write.h>

#include "../model/json/json.h"
#include "handle.h"

// Parses any JSON. Close the document with weft_json_close, even if this fails.
bool weft_argument_open(weft_json *json, const weft_handle *handle, const char *text);

// Parses an object with some of these keys, or NULL for none. Values can be read even if it fails.
void weft_options_open(weft_json *json, const weft_handle *handle, const char *text,
                       weft_names keys);
bool weft_options_close(weft_json *json, weft_error *error);

// Each gives zero if the key is absent.
const char *weft_option_text(weft_json *json, const char *key);
uint64_t weft_option_count(weft_json *json, const char *key, int64_t max);
bool weft_option_flag(weft_json *json, const char *key);

// [x, y] or [x, y, z], with no number below `min`.
weft_point weft_option_point(weft_json *json, const cJSON *item, int32_t min);

// {"at": ..., "size": ...}
weft_area weft_option_area(weft_json *json, const cJSON *item);

// The option "functions", or NULL. It is an error unless the context has a callback for them.
const cJSON *weft_option_functions(weft_json *json, const weft_handle *handle);

#define WEFT_SEARCH_KEYS \
    "time_limit", "work_limit", "decision_limit", "propagation", "order", "recovery"

weft_options weft_option_search(weft_json *json);

// The word for an order in those options, or NULL for the default.
const char *weft_order_word(weft_var_order order);

// How a map is to be written or drawn.
typedef struct weft_write_request {
    weft_format format;
    weft_write_options options;
    bool trouble;
} weft_write_request;

// These two take only the options that a still picture has, and leave the format unset.
weft_write_request weft_option_picture(weft_json *json, const weft_handle *handle);
bool weft_picture_request_read(weft_write_request *request, const weft_handle *handle,
                               const char *options, weft_error *error);

// `name` may be NULL if the options give a format.
bool weft_write_request_read(weft_write_request *request, const weft_handle *handle,
                             const char *name, const char *options, weft_error *error);

#endif
