// weft world: a region of an endless map.
#include "world.h"

#include <inttypes.h>
#include <stdarg.h>

#include <cJSON.h>
#include <weft/excerpt.h>

#include "clock.h"
#include "series.h"

#define USUAL_REGION "0,0,48x48"

// The model's own width and height do not matter, but a depth cannot be given without them.
enum { ANY_SIDE = 48 };

struct world_job {
    struct run *run;
    struct series series; // for its outputs
    weft_rect region;
    weft_design *design;
    weft_world *world;
    weft_excerpt *excerpt;
    struct feed *feed;
    weft_outcome outcome;
    weft_error error;
};

static bool load(struct world_job *job) {
    const struct settings *settings = &job->run->settings;
    weft_overrides overrides = settings->overrides;
    int32_t depth = 0;
    if (!read_region(settings->region ? settings->region : USUAL_REGION, &job->region, &depth,
                     &job->error) ||
        !series_add_outputs(job->run, &job->series, &job->error))
        return false;
    for (size_t k = 0; k < job->series.outputs.list.count; k++)
        if (job->series.outputs.list.items[k].format == WEFT_FORMAT_GIF)
            return weft_error_set(&job->error, WEFT_ERROR_INPUT,
                                  "a GIF shows one search, and a world takes many; write a PNG");
    if (depth > 0)
        overrides.size = (weft_point){ANY_SIDE, ANY_SIDE, depth};
    job->design = weft_design_load(settings->input, &overrides, NULL, &job->error);
    return job->design;
}

// A world that cannot be made is no error here, so that it gets its line of statistics.
static bool prepare(struct world_job *job) {
    struct run *run = job->run;
    const struct settings *settings = &run->settings;
    weft_world_options chosen = {.seed = run_seed(run),
                                 .block_size = settings->block_size,
                                 .max_period = settings->max_period};
    weft_error *error = &job->error;
    job->world = weft_world_new(weft_design_map(job->design), &chosen, &job->outcome, error);
    if (!job->world)
        weft_error_prefix(error, "%s", settings->input);
    if (job->outcome == WEFT_FAILED)
        return false;
    job->excerpt = weft_excerpt_new(job->design, job->region, error);
    const weft_design *shown = job->excerpt ? weft_excerpt_design(job->excerpt) : NULL;
    return shown && outputs_check(&job->series.outputs, shown, error) &&
           outputs_check_seed(&job->series.outputs, shown, chosen.seed, error) &&
           (!settings->stats || stats_open(&run->stats, settings->stats_path, error));
}

static bool write_region(struct world_job *job) {
    const struct outputs *outputs = &job->series.outputs;
    weft_result result = {.design = weft_excerpt_design(job->excerpt), .seed = run_seed(job->run)};
    bool streamed = true;
    for (size_t k = 0; k < outputs->list.count; k++)
        streamed &= weft_write_streams(result.design, outputs->list.items[k].format);
    job->feed = feed_open(job->run, job->world, job->region, streamed, &job->error);
    const uint32_t *first_row = job->feed ? feed_row(job->feed, 0, &job->error) : NULL;
    if (!first_row)
        return false;
    if (feed_is_whole(job->feed)) {
        result.poses = first_row;
    } else {
        result.read_row = feed_row;
        result.user = job->feed;
    }
    return outputs_write(outputs, &result, &job->error);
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

static bool add_blocks(cJSON *line, const struct world_job *job) {
    weft_point period = weft_world_period(job->world);
    weft_world_tally tally = feed_tally(job->feed);
    return add_printed(line, "period", "[%" PRId32 ",%" PRId32 "]", period.x, period.y) &&
           add_printed(line, "block_size", "%" PRIu32, weft_world_block_size(job->world)) &&
           add_printed(line, "blocks", "%" PRIu64, tally.blocks) &&
           add_printed(line, "retries", "%" PRIu64, tally.retries) &&
           add_printed(line, "fallbacks", "%" PRIu64, tally.fallbacks);
}

static bool write_stats(struct world_job *job, double seconds) {
    weft_rect region = job->region;
    const char *outcome = job->outcome == WEFT_SOLVED       ? "solved"
                          : job->outcome == WEFT_IMPOSSIBLE ? "impossible"
                                                            : "gave-up";
    cJSON *line = cJSON_CreateObject();
    bool built =
        line && cJSON_AddStringToObject(line, "input", job->run->settings.input) &&
        add_printed(line, "origin", "[%" PRId64 ",%" PRId64 "]", region.x, region.y) &&
        add_printed(line, "size", "[%" PRIu32 ",%" PRIu32 "]", region.width, region.height) &&
        add_printed(line, "seed", "\"%" PRIu64 "\"", run_seed(job->run)) &&
        cJSON_AddStringToObject(line, "outcome", outcome) &&
        add_printed(line, "seconds", "%.6f", seconds) && (!job->world || add_blocks(line, job));
    return stats_print(&job->run->stats, line, built, &job->error);
}

static void report_fallbacks(const struct world_job *job) {
    weft_world_tally tally = feed_tally(job->feed);
    if (tally.fallbacks > 0)
        console_say(&job->run->console,
                    "%" PRIu64 " of %" PRIu64 " blocks fell back to the layer below; the region is "
                    "valid all the same",
                    tally.fallbacks, tally.blocks);
}

static exit_status make_region(struct world_job *job) {
    double start = clock_seconds();
    if (!load(job) || !prepare(job) || (job->world && !write_region(job)))
        return run_fail(job->run, &job->error);
    if (job->world)
        report_fallbacks(job);
    else
        console_say(&job->run->console, "%s", job->error.message);
    if (job->run->settings.stats && !write_stats(job, clock_seconds() - start))
        return run_fail(job->run, &job->error);
    return job->world                        ? STATUS_SOLVED
           : job->outcome == WEFT_IMPOSSIBLE ? STATUS_IMPOSSIBLE
                                             : STATUS_GAVE_UP;
}

exit_status command_world(struct run *run) {
    struct world_job job = {.run = run, .series = series_new(&run->settings)};
    exit_status status = make_region(&job);
    feed_close(job.feed);
    weft_excerpt_free(job.excerpt);
    weft_world_free(job.world);
    weft_design_free(job.design);
    return status;
}
