// Reading options, and those of them that several functions take.
#include "options.h"

#include <float.h>

#include "output.h"

enum { LONGEST_COUNT_BITS = 53 };

bool weft_argument_open(weft_json *json, const weft_handle *handle, const char *text) {
    return weft_json_open(json, (weft_text){text, strlen(text)}, &handle->context.allocator);
}

void weft_options_open(weft_json *json, const weft_handle *handle, const char *text,
                       weft_names keys) {
    // Without text nothing is parsed, so the usual case is quick.
    if (!text)
        *json = (weft_json){.pool = weft_pool_new(&handle->context.allocator)};
    else if (weft_argument_open(json, handle, text))
        weft_json_object(json, json->root, keys);
}

bool weft_options_close(weft_json *json, weft_error *error) {
    return weft_json_close(json, error) || weft_error_prefix(error, "options");
}

const char *weft_option_text(weft_json *json, const char *key) {
    return weft_json_text(json, weft_json_get(json->root, key));
}

uint64_t weft_option_count(weft_json *json, const char *key, int64_t max) {
    return (uint64_t)weft_json_integer(json, weft_json_get(json->root, key), 0, max, 0);
}

bool weft_option_flag(weft_json *json, const char *key) {
    return weft_json_flag(json, weft_json_get(json->root, key), false);
}

weft_point weft_option_point(weft_json *json, const cJSON *item, int32_t min) {
    int32_t numbers[3] = {0};
    size_t count = cJSON_GetArraySize(item) == 3 ? 3 : 2;
    if (!weft_json_integers(json, item, "a list of two or three numbers", numbers, count))
        return (weft_point){0};
    for (size_t k = 0; k < count; k++)
        if (numbers[k] < min)
            weft_json_fail(json, item, "expected no number below %d", (int)min);
    return (weft_point){numbers[0], numbers[1], numbers[2]};
}

weft_area weft_option_area(weft_json *json, const cJSON *item) {
    weft_area area = {0};
    if (!weft_json_object(json, item, WEFT_NAMES("at", "size")))
        return area;
    area.at = weft_option_point(json, weft_json_need(json, item, "at"), -INT32_MAX);
    area.size = weft_option_point(json, weft_json_need(json, item, "size"), 1);
    return area;
}

const cJSON *weft_option_functions(weft_json *json, const weft_handle *handle) {
    const cJSON *list = weft_json_get(json->root, "functions");
    if (weft_json_first(json, list) && !handle->context.function)
        weft_json_fail(json, list, "the context has none; see weft_context_set_functions");
    return list && list->child ? list : NULL;
}

static double read_seconds(weft_json *json, const char *key) {
    return weft_json_number(json, weft_json_get(json->root, key), 0, DBL_MAX, 0);
}

// The value that stands beside the chosen word, or 0.
static int read_word(weft_json *json, const char *key, weft_names words, const int *values) {
    uint32_t index = weft_json_choice(json, weft_json_get(json->root, key), key, words);
    return index == WEFT_NONE ? 0 : values[index];
}

static const char *const order_words[] = {"entropy", "fewest", "scanline", "activity", NULL};
static const int orders[] = {WEFT_VARS_ENTROPY, WEFT_VARS_FEWEST, WEFT_VARS_IN_ORDER,
                             WEFT_VARS_ACTIVITY};

const char *weft_order_word(weft_var_order order) {
    for (size_t k = 0; k < WEFT_LENGTH(orders); k++)
        if (orders[k] == (int)order)
            return order_words[k];
    return NULL;
}

weft_options weft_option_search(weft_json *json) {
    static const int levels[] = {WEFT_PROPAGATE_CHECK, WEFT_PROPAGATE_FORWARD, WEFT_PROPAGATE_FULL};
    static const int recoveries[] = {WEFT_RECOVER_BACKTRACK, WEFT_RECOVER_RESTART,
                                     WEFT_RECOVER_PATCH, WEFT_RECOVER_LEARN, WEFT_RECOVER_ADAPT};
    const int64_t most = INT64_C(1) << LONGEST_COUNT_BITS;
    weft_options search = {0};
    search.time_limit = read_seconds(json, "time_limit");
    search.work_limit = weft_option_count(json, "work_limit", most);
    search.decision_limit = weft_option_count(json, "decision_limit", most);
    search.propagation = (weft_propagation)read_word(
        json, "propagation", WEFT_NAMES("check", "forward", "full"), levels);
    search.var_order = (weft_var_order)read_word(json, "order", order_words, orders);
    search.recovery = (weft_recovery)read_word(
        json, "recovery", WEFT_NAMES("backtrack", "restart", "patch", "learn", "adapt"),
        recoveries);
    // The usual limit on work is only there so that every search ends, as a time limit ensures too.
    if (search.time_limit > 0 && search.work_limit == 0)
        search.work_limit = WEFT_UNLIMITED;
    return search;
}

#define PICTURE_KEYS "scale", "walks", "trouble", "black_background"

weft_write_request weft_option_picture(weft_json *json, const weft_handle *handle) {
    weft_write_request request = {.options.allocator = &handle->context.allocator};
    uint32_t scale = (uint32_t)weft_option_count(json, "scale", WEFT_MAX_SCALE);
    request.options.scale = WEFT_MAX(scale, 1);
    request.options.walks = weft_option_flag(json, "walks");
    request.options.black_background = weft_option_flag(json, "black_background");
    request.trouble = weft_option_flag(json, "trouble");
    return request;
}

bool weft_picture_request_read(weft_write_request *request, const weft_handle *handle,
                               const char *options, weft_error *error) {
    weft_json json;
    weft_options_open(&json, handle, options, WEFT_NAMES(PICTURE_KEYS));
    *request = weft_option_picture(&json, handle);
    return weft_options_close(&json, error);
}

bool weft_write_request_read(weft_write_request *request, const weft_handle *handle,
                             const char *name, const char *options, weft_error *error) {
    weft_json json;
    weft_options_open(&json, handle, options,
                      WEFT_NAMES("format", PICTURE_KEYS, "duration", "fps"));
    *request = weft_option_picture(&json, handle);
    request->options.duration = read_seconds(&json, "duration");
    request->options.fps = (uint32_t)weft_option_count(&json, "fps", WEFT_MAX_FPS);
    bool known = weft_find_format(weft_option_text(&json, "format"), name, &request->format, error);
    return weft_options_close(&json, error) && known;
}
