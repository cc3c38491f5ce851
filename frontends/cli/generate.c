// weft generate: maps from a model, a sample or a tileset.
#include "series.h"

exit_status command_generate(struct run *run) {
    const struct settings *settings = &run->settings;
    weft_error error;
    struct series series = series_new(settings);
    series.maps = settings->maps ? settings->maps : 1;
    if (!series_add_outputs(run, &series, &error))
        return run_fail(run, &error);
    weft_design *design = weft_design_load(settings->input, &settings->overrides, NULL, &error);
    series.design = design;
    exit_status status = design ? series_make(run, &series) : run_fail(run, &error);
    weft_design_free(design);
    return status;
}
