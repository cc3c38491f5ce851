// What the options for outputs set.
#include <weft/write.h>

#include "setters.h"
#include "values.h"

bool add_output(struct settings *settings, const char *text, weft_error *error) {
    return WEFT_PUSH(settings->pool, settings->outputs, text) ||
           weft_pool_ok(settings->pool, error);
}

bool set_to(struct settings *settings, const char *text, weft_error *error) {
    weft_format format;
    settings->to = text;
    return weft_format_named(text, &format, error);
}

bool set_scale(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, WEFT_MAX_SCALE, &settings->scale, error);
}

bool set_walks(struct settings *settings, const char *text, weft_error *error) {
    (void)text, (void)error;
    settings->walks = true;
    return true;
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
    return read_seconds(text, &settings->duration, error);
}

bool set_fps(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, WEFT_MAX_FPS, &settings->fps, error);
}
