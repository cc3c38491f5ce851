// weft generate: maps from a model, a sample or a tileset.
#include "series.h"

exit_status command_generate(struct run *run) {
    const struct settings *settings = &run->settings;
    weft_error error;
    struct series series = series_new(run);
    series.maps = settings->maps ? settings->maps : 1;
    if (!outputs_add_named(&series.outputs, &error))
        return run_fail(run, &error);
    weft_generator *generator = run_load(run, &error);
    series.generator = generator;
    unsigned lacking = weft_generator_path_count(generator) > 0 ? 0 : NEEDS_PATH;
    bool ready = generator && settings_check_needs(settings, lacking, &error);
    exit_status status = ready ? series_make(run, &series) : run_fail(run, &error);
    weft_generator_free(generator);
    return status;
}
