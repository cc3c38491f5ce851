// What the options for seeds and the search set.
#include "setters.h"
#include "values.h"

enum { MAX_THREADS = 1024 };

bool set_seed(struct settings *settings, const char *text, weft_error *error) {
    settings->seeded = true;
    return read_seed(text, &settings->seed, error);
}

bool set_maps(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, UINT32_MAX, &settings->maps, error);
}

bool set_best(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, UINT32_MAX, &settings->best, error);
}

bool set_effort(struct settings *settings, const char *text, weft_error *error) {
    return put_positive(&settings->search, "effort", text, error);
}

bool set_only(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, UINT32_MAX, &settings->only, error);
}

bool set_time_limit(struct settings *settings, const char *text, weft_error *error) {
    return read_seconds(text, &settings->time_limit, error) &&
           json_set(&settings->search, "time_limit", cJSON_CreateNumber(settings->time_limit),
                    error);
}

bool set_threads(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, MAX_THREADS, &settings->threads, error);
}

bool set_propagation(struct settings *settings, const char *text, weft_error *error) {
    return put_word(&settings->search, "propagation", text, WORDS("check", "forward", "full"),
                    error);
}

bool set_order(struct settings *settings, const char *text, weft_error *error) {
    return put_word(&settings->search, "order", text,
                    WORDS("entropy", "fewest", "scanline", "activity"), error);
}

bool set_recovery(struct settings *settings, const char *text, weft_error *error) {
    return put_word(&settings->search, "recovery", text,
                    WORDS("backtrack", "restart", "patch", "learn", "adapt"), error);
}
