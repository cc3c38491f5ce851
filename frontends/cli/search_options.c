// What the options for seeds and the search set.
#include "setters.h"
#include "values.h"

enum { MAX_THREADS = 1024 };

bool set_seed(struct settings *settings, const char *text, weft_error *error) {
    settings->seeded = true;
    return read_seed(text, &settings->search.seed, error);
}

bool set_maps(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, UINT32_MAX, &settings->maps, error);
}

bool set_only(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, UINT32_MAX, &settings->only, error);
}

bool set_time_limit(struct settings *settings, const char *text, weft_error *error) {
    // The limit on work is only there so that every run ends, which a time limit sees to as well.
    settings->search.work_limit = WEFT_UNLIMITED;
    return read_seconds(text, &settings->search.time_limit, error);
}

bool set_threads(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, MAX_THREADS, &settings->threads, error);
}

bool set_propagation(struct settings *settings, const char *text, weft_error *error) {
    static const struct choice levels[] = {
        {"check", WEFT_PROPAGATE_CHECK},
        {"forward", WEFT_PROPAGATE_FORWARD},
        {"full", WEFT_PROPAGATE_FULL},
        {0},
    };
    const struct choice *chosen = read_choice(text, levels, error);
    if (chosen)
        settings->search.propagation = (weft_propagation)chosen->value;
    return chosen;
}

bool set_order(struct settings *settings, const char *text, weft_error *error) {
    static const struct choice orders[] = {
        {"entropy", WEFT_VARS_ENTROPY},
        {"fewest", WEFT_VARS_FEWEST},
        {"scanline", WEFT_VARS_IN_ORDER},
        {"activity", WEFT_VARS_ACTIVITY},
        {0},
    };
    const struct choice *chosen = read_choice(text, orders, error);
    if (chosen)
        settings->search.var_order = (weft_var_order)chosen->value;
    return chosen;
}

bool set_recovery(struct settings *settings, const char *text, weft_error *error) {
    static const struct choice kinds[] = {
        {"backtrack", WEFT_RECOVER_BACKTRACK}, {"restart", WEFT_RECOVER_RESTART},
        {"patch", WEFT_RECOVER_PATCH},         {"learn", WEFT_RECOVER_LEARN},
        {"adapt", WEFT_RECOVER_ADAPT},         {0},
    };
    const struct choice *chosen = read_choice(text, kinds, error);
    if (chosen)
        settings->search.recovery = (weft_recovery)chosen->value;
    return chosen;
}
