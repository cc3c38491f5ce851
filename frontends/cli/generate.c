// weft generate: maps from a model, a sample or a tileset.
#include <inttypes.h>

#include "series.h"

static bool check_options(const struct settings *settings, const weft_generator *generator,
                          weft_error *error) {
    unsigned lacking = (weft_generator_path_count(generator) > 0 ? 0U : NEEDS_PATH) |
                       (weft_generator_preference_count(generator) > 0 ? 0U : NEEDS_PREFERENCE) |
                       (settings->maps > 0 ? 0U : NEEDS_MAPS);
    return settings_check_needs(settings, lacking, error) &&
           (settings->best <= settings->maps ||
            weft_error_set(error, WEFT_ERROR_INPUT,
                           "--best %" PRIu32 " is more than the %" PRIu32 " that --maps makes",
                           settings->best, settings->maps));
}

exit_status command_generate(struct run *run) {
    const struct settings *settings = &run->settings;
    weft_error error;
    struct series series = series_new(run);
    series.maps = settings->maps ? settings->maps : 1;
    if (!outputs_add_named(&series.outputs, &error))
        return run_fail(run, &error);
    weft_generator *generator = run_load(run, &error);
    series.generator = generator;
    bool ready = generator && check_options(settings, generator, &error);
    exit_status status = ready ? series_make(run, &series) : run_fail(run, &error);
    weft_generator_free(generator);
    return status;
}
