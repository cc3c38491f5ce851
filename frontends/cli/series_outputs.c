// Lists the files and the stream that -o, --partial and --to name.
#include <string.h>
#include <unistd.h>

#include "series.h"

static bool add_file(struct run *run, struct series *series, const char *name, bool partial,
                     weft_error *error) {
    struct output file = {.name = name, .partial = partial};
    if (!weft_format_of_path(name, &file.format, error))
        return false;
    if (series->maps > 1 && !strstr(name, SEED_MARK))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s: with --maps the name needs " SEED_MARK ", as in map-" SEED_MARK
                              ".png, or each map would replace the last",
                              name);
    return WEFT_PUSH(run->pool, series->outputs.list, file) || weft_pool_ok(run->pool, error);
}

static bool add_standard_output(struct run *run, struct series *series, const char *format,
                                weft_error *error) {
    struct output stream = {0};
    if (!weft_format_named(format, &stream.format, error))
        return false;
    bool binary = stream.format == WEFT_FORMAT_PNG || stream.format == WEFT_FORMAT_GIF ||
                  stream.format == WEFT_FORMAT_VOX;
    bool single = binary || stream.format == WEFT_FORMAT_TMX || stream.format == WEFT_FORMAT_TMJ;
    if (binary && isatty(STDOUT_FILENO))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--to %s: standard output is a terminal; redirect it, or use -o",
                              format);
    if (single && series->maps > 1)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--to %s writes one %s; for several use -o map-" SEED_MARK ".%s",
                              format, stream.format == WEFT_FORMAT_PNG ? "picture" : "map", format);
    return WEFT_PUSH(run->pool, series->outputs.list, stream) || weft_pool_ok(run->pool, error);
}

static bool add_outputs(struct run *run, struct series *series, weft_error *error) {
    const struct settings *settings = &run->settings;
    for (size_t i = 0; i < settings->outputs.count; i++)
        if (!add_file(run, series, settings->outputs.items[i], false, error))
            return false;
    for (size_t i = 0; i < settings->partials.count; i++)
        if (!add_file(run, series, settings->partials.items[i], true, error))
            return false;
    if (settings->outputs.count && !settings->to)
        return true;
    return add_standard_output(run, series, settings->to ? settings->to : "text", error);
}

bool series_add_outputs(struct run *run, struct series *series, weft_error *error) {
    if (!add_outputs(run, series, error))
        return false;
    unsigned lacking = NEEDS_PICTURE | NEEDS_GIF;
    for (size_t i = 0; i < series->outputs.list.count; i++) {
        weft_format format = series->outputs.list.items[i].format;
        if (format == WEFT_FORMAT_GIF)
            lacking = 0;
        else if (format == WEFT_FORMAT_PNG)
            lacking &= NEEDS_GIF;
    }
    return settings_check_needs(&run->settings, lacking, error);
}
