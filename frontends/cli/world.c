// weft world: a region of an endless map.
#include <inttypes.h>
#include <stdarg.h>

#include "clock.h"
#include "outputs.h"
#include "setters.h"
#include "workers.h"

#define USUAL_REGION "0,0,48x48"

// The model's own width and height do not matter, but a depth cannot be given without them.
enum { ANY_SIDE = 48 };

struct world_job {
    struct run *run;
    struct outputs outputs;
    struct region region;
    weft_generator *generator;
    weft_endless *world;
    weft_state state;
    weft_error error;
};

static void show_progress(void *user, double done) {
    struct console *console = user;
    if (done >= 1)
        console_clear(console);
    else if (console_wants_progress(console))
        console_progress(console, "world", done);
}

static bool load(struct world_job *job) {
    struct run *run = job->run;
    struct settings *settings = &run->settings;
    int32_t depth = 0;
    if (!read_region(settings->region ? settings->region : USUAL_REGION, &job->region, &depth,
                     &job->error) ||
        !outputs_add_named(&job->outputs, &job->error))
        return false;
    if (depth > 0 && !json_set(&settings->loading, "size",
                               size_item((struct point){ANY_SIDE, ANY_SIDE, depth}), &job->error))
        return false;
    weft_context_set_threads(run->context, (uint32_t)workers_count(settings->threads, SIZE_MAX),
                             workers_run_all, NULL);
    weft_context_set_progress(run->context, show_progress, &run->console);
    job->generator = run_load(run, &job->error);
    return job->generator;
}

// A world that cannot be made is no error here, so that it gets its line of statistics.
static bool prepare(struct world_job *job) {
    struct run *run = job->run;
    const struct settings *settings = &run->settings;
    weft_error *error = &job->error;
    const char *options = json_print(run->pool, settings->world, error);
    if (!options)
        return false;
    job->world = weft_endless_new(job->generator, run_seed(run), options, &job->state, error);
    if (!job->world)
        weft_error_prefix(error, "%s", settings->input);
    return job->state != WEFT_STATE_FAILED &&
           outputs_check(&job->outputs, job->generator, job->region, error) &&
           outputs_check_seed(&job->outputs, job->generator, run_seed(run), error) &&
           (!settings->stats || stats_open(&run->stats, settings->stats_path, error));
}

static bool add_printed(cJSON *line, const char *key, const char *format, ...) WEFT_PRINTF(3, 4);

// cJSON's own numbers would round a far origin.
static bool add_printed(cJSON *line, const char *key, const char *format, ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return cJSON_AddRawToObject(line, key, text);
}

static bool write_stats(struct world_job *job, double seconds) {
    struct region region = job->region;
    const char *failure = job->state == WEFT_STATE_IMPOSSIBLE ? "impossible" : "gave-up";
    cJSON *line = cJSON_CreateObject();
    char *counts = job->world ? weft_endless_stats(job->world, NULL) : NULL;
    bool built =
        (counts || !job->world) &&
        cJSON_AddStringToObject(line, "input", job->run->settings.input) &&
        add_printed(line, "origin", "[%" PRId64 ",%" PRId64 "]", region.x, region.y) &&
        add_printed(line, "size", "[%" PRIu32 ",%" PRIu32 "]", region.width, region.height) &&
        add_printed(line, "seed", "\"%" PRIu64 "\"", run_seed(job->run)) &&
        cJSON_AddStringToObject(line, "outcome", job->world ? "solved" : failure) &&
        add_printed(line, "seconds", "%.6f", seconds);
    bool written = built ? stats_write(&job->run->stats, line, counts, &job->error)
                         : weft_error_set(&job->error, WEFT_ERROR_MEMORY, "out of memory");
    weft_free(counts);
    cJSON_Delete(line);
    return written;
}

static bool report_fallbacks(struct world_job *job) {
    cJSON *tally = json_take(weft_endless_stats(job->world, &job->error), &job->error);
    if (!tally)
        return false;
    if (json_count(tally, "fallbacks") > 0)
        console_say(&job->run->console,
                    "%" PRIu64 " of %" PRIu64 " blocks fell back to the layer below; the region is "
                    "valid all the same",
                    json_count(tally, "fallbacks"), json_count(tally, "blocks"));
    cJSON_Delete(tally);
    return true;
}

static exit_status make_region(struct world_job *job) {
    double start = clock_seconds();
    if (!load(job) || !prepare(job))
        return run_fail(job->run, &job->error);
    struct finished_map map = {
        .seed = run_seed(job->run), .world = job->world, .region = job->region};
    if (!job->world)
        console_say(&job->run->console, "%s", job->error.message);
    else if (!outputs_write(&job->outputs, &map, &job->error) || !report_fallbacks(job))
        return run_fail(job->run, &job->error);
    if (job->run->settings.stats && !write_stats(job, clock_seconds() - start))
        return run_fail(job->run, &job->error);
    return status_of(job->state);
}

exit_status command_world(struct run *run) {
    struct world_job job = {.run = run, .outputs.run = run};
    exit_status status = make_region(&job);
    weft_endless_free(job.world);
    weft_generator_free(job.generator);
    return status;
}
