// weft batch: the jobs of a classic samples.xml.
#include <string.h>

#include "interrupt.h"
#include "series.h"

// Adds FOLDER/K-Name-{seed}.EXTENSION.
static bool add_file(struct run *run, struct series *series, const char *extension,
                     weft_format format) {
    const char *folder = run->settings.outputs.items[0];
    size_t start = strlen(folder) + 1;
    size_t size = start + strlen(series->job->name) + 64;
    char *name = WEFT_NEW(run->pool, char, size);
    if (!name)
        return false;
    snprintf(name, size, "%s/%zu-%s-" SEED_MARK ".%s", folder, series->job_number,
             series->job->name, extension);
    // A job's name may lead into a subfolder of samples/, but its maps stay in the output folder.
    for (char *slash = name + start; (slash = strchr(slash, '/'));)
        *slash = '_';
    return WEFT_PUSH(run->pool, series->outputs.list,
                     (struct output){.name = name, .format = format});
}

static bool add_outputs(struct run *run, struct series *series, weft_error *error) {
    if (!run->settings.outputs.count)
        return true;
    series->outputs.options.black_background = series->job->black_background;
    return (add_file(run, series, "png", WEFT_FORMAT_PNG) &&
            (!series->job->tiled || add_file(run, series, "txt", WEFT_FORMAT_CLASSIC))) ||
           weft_pool_ok(run->pool, error);
}

static exit_status run_job(struct run *run, const weft_batch *batch, size_t index) {
    const struct settings *settings = &run->settings;
    const weft_job *job = weft_batch_job(batch, index);
    struct series series = series_new(settings);
    series.job = job;
    series.job_number = index + 1;
    series.job_count = weft_batch_count(batch);
    series.maps = settings->maps ? settings->maps : job->maps;
    series.search.decision_limit = job->limit;
    if (!series.search.var_order)
        series.search.var_order = job->order;

    weft_error error;
    if (!add_outputs(run, &series, &error))
        return run_fail(run, &error);
    weft_overrides overrides = settings->overrides;
    overrides.skip_art = !settings->outputs.count;
    weft_design *design = weft_batch_design(batch, index, &overrides, &error);
    series.design = design;
    exit_status status = design ? series_make(run, &series) : run_fail(run, &error);
    weft_design_free(design);
    return status;
}

// An option for one kind of job passes the other kind by, so one job of its kind is enough.
static unsigned needs_lacking(const struct settings *settings, const weft_batch *batch,
                              size_t first, size_t end) {
    unsigned met = settings->outputs.count ? NEEDS_PICTURE : 0;
    for (size_t index = first; index < end; index++)
        met |= weft_batch_job(batch, index)->tiled ? NEEDS_TILED_JOB : NEEDS_SAMPLE_JOB;
    return ~met;
}

static exit_status run_jobs(struct run *run, const weft_batch *batch) {
    size_t count = weft_batch_count(batch), only = run->settings.only;
    if (only > count) {
        console_say(&run->console, "--only: there is no job %zu; %s has %zu", only,
                    run->settings.input, count);
        return STATUS_BAD_INPUT;
    }
    size_t first = only ? only - 1 : 0, end = only ? only : count;
    weft_error error;
    if (!settings_check_needs(&run->settings, needs_lacking(&run->settings, batch, first, end),
                              &error))
        return run_fail(run, &error);
    exit_status worst = STATUS_SOLVED;
    for (size_t index = first; index < end && !interrupted(); index++) {
        exit_status status = run_job(run, batch, index);
        worst = WEFT_MAX(worst, status);
    }
    return worst;
}

exit_status command_batch(struct run *run) {
    if (run->settings.outputs.count > 1) {
        console_say(&run->console, "batch writes to one folder, but -o was given %zu times",
                    run->settings.outputs.count);
        return STATUS_BAD_INPUT;
    }
    weft_error error;
    weft_batch *batch = weft_batch_load(run->settings.input, NULL, &error);
    if (!batch)
        return run_fail(run, &error);
    exit_status status = run_jobs(run, batch);
    weft_batch_free(batch);
    return status;
}
