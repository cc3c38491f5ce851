// What the options for outputs set.
#include <string.h>

#include "outputs.h"
#include "setters.h"
#include "values.h"

bool add_output(struct settings *settings, const char *text, weft_error *error) {
    return WEFT_PUSH(settings->pool, settings->outputs, text) ||
           weft_pool_ok(settings->pool, error);
}

bool set_to(struct settings *settings, const char *text, weft_error *error) {
    settings->to = text;
    return strcmp(text, "grid") == 0 || weft_output_format(text, NULL, NULL, error);
}

bool set_sheet(struct settings *settings, const char *text, weft_error *error) {
    settings->sheet = text;
    return (has_format(text, "png") && !strstr(text, SEED_MARK)) ||
           weft_error_set(error, WEFT_ERROR_INPUT,
                          "%.200s: a sheet is one .png file, and has no seed", text);
}

bool set_scale(struct settings *settings, const char *text, weft_error *error) {
    return put_count(&settings->writing, "scale", text, error);
}

bool set_walks(struct settings *settings, const char *text, weft_error *error) {
    (void)text;
    return json_set(&settings->writing, "walks", cJSON_CreateTrue(), error);
}

bool set_stats(struct settings *settings, const char *text, weft_error *error) {
    (void)error;
    settings->stats = true;
    settings->stats_path = text;
    return true;
}

bool add_partial(struct settings *settings, const char *text, weft_error *error) {
    return WEFT_PUSH(settings->pool, settings->partials, text) ||
           weft_pool_ok(settings->pool, error);
}

bool set_duration(struct settings *settings, const char *text, weft_error *error) {
    double seconds = 0;
    return read_seconds(text, &seconds, error) &&
           json_set(&settings->writing, "duration", cJSON_CreateNumber(seconds), error);
}

bool set_fps(struct settings *settings, const char *text, weft_error *error) {
    return put_count(&settings->writing, "fps", text, error);
}
