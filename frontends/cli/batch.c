// weft batch: the jobs of a classic samples.xml.
#include <string.h>

#include "interrupt.h"
#include "series.h"

// Adds FOLDER/K-Name-{seed}.EXTENSION.
static bool add_file(struct run *run, struct series *series, const char *extension,
                     const char *format, const cJSON *options, weft_error *error) {
    const char *folder = run->settings.outputs.items[0];
    size_t start = strlen(folder) + 1;
    size_t size = start + strlen(series->job_name) + 64;
    char *name = WEFT_NEW(run->pool, char, size);
    if (!name)
        return weft_pool_ok(run->pool, error);
    snprintf(name, size, "%s/%zu-%s-" SEED_MARK ".%s", folder, series->job_number, series->job_name,
             extension);
    // A job's name may lead into a subfolder of samples/, but its maps stay in the output folder.
    for (char *slash = name + start; (slash = strchr(slash, '/'));)
        *slash = '_';
    return outputs_add(&series->outputs, (struct output){.name = name}, format, options, error);
}

static bool add_outputs(struct run *run, struct series *series, const cJSON *job,
                        weft_error *error) {
    const cJSON *options = json_get(job, "write");
    return !run->settings.outputs.count ||
           (add_file(run, series, "png", "png", options, error) &&
            (!json_flag(job, "tiled") || add_file(run, series, "txt", "classic", options, error)));
}

static exit_status run_job(struct run *run, const weft_job_list *list, size_t index,
                           const cJSON *job) {
    const struct settings *settings = &run->settings;
    struct series series = series_new(run);
    series.job_name = json_text(job, "name");
    series.job_number = index + 1;
    series.job_count = weft_job_list_count(list);
    series.maps = settings->maps ? settings->maps : (uint32_t)json_count(job, "maps");
    series.search = json_get(job, "search");

    weft_error error;
    const char *options = add_outputs(run, &series, job, &error)
                              ? json_print(run->pool, settings->loading, &error)
                              : NULL;
    weft_generator *generator =
        options ? weft_job_list_generator(list, index, options, &error) : NULL;
    series.generator = generator;
    exit_status status = generator ? series_make(run, &series) : run_fail(run, &error);
    weft_generator_free(generator);
    return status;
}

// An option for one kind of job passes the other kind by, so one job of its kind is enough.
static bool check_needs(const struct settings *settings, const weft_job_list *list, size_t first,
                        size_t end, weft_error *error) {
    unsigned met = settings->outputs.count ? NEEDS_PICTURE : 0;
    for (size_t index = first; index < end; index++) {
        cJSON *job = json_take(weft_job_list_describe(list, index, error), error);
        if (!job)
            return false;
        met |= json_flag(job, "tiled") ? NEEDS_TILED_JOB : NEEDS_SAMPLE_JOB;
        cJSON_Delete(job);
    }
    return settings_check_needs(settings,
                                (NEEDS_PICTURE | NEEDS_TILED_JOB | NEEDS_SAMPLE_JOB) & ~met, error);
}

static exit_status run_jobs(struct run *run, const weft_job_list *list) {
    struct settings *settings = &run->settings;
    size_t count = weft_job_list_count(list), only = settings->only;
    if (only > count) {
        console_say(&run->console, "--only: there is no job %zu; %s has %zu", only, settings->input,
                    count);
        return STATUS_BAD_INPUT;
    }
    size_t first = only ? only - 1 : 0, end = only ? only : count;
    weft_error error;
    if (!check_needs(settings, list, first, end, &error) ||
        !json_set(&settings->loading, "art", cJSON_CreateBool(settings->outputs.count > 0), &error))
        return run_fail(run, &error);
    exit_status worst = STATUS_SOLVED;
    for (size_t index = first; index < end && !interrupted(); index++) {
        cJSON *job = json_take(weft_job_list_describe(list, index, &error), &error);
        exit_status status = job ? run_job(run, list, index, job) : run_fail(run, &error);
        worst = WEFT_MAX(worst, status);
        cJSON_Delete(job);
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
    weft_job_list *list = weft_job_list_load(run->context, run->settings.input, &error);
    if (!list)
        return run_fail(run, &error);
    exit_status status = run_jobs(run, list);
    weft_job_list_free(list);
    return status;
}
