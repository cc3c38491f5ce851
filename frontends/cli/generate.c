// weft generate: maps from a model, a sample or a tileset.
#include <weft/ways.h>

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
    bool has_path = design && weft_map_path_count(weft_design_map(design)) > 0;
    bool ready = design && settings_check_needs(settings, has_path ? 0 : NEEDS_PATH, &error);
    exit_status status = ready ? series_make(run, &series) : run_fail(run, &error);
    weft_design_free(design);
    return status;
}
