// Making the maps of a series: threads share out the seeds, and each map is reported in turn.
#include "series.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#include "interrupt.h"
#include "sheet.h"
#include "shortlist.h"
#include "workers.h"

// One thread's.
struct worker {
    weft_wave *wave;
    weft_state state;
    weft_error error;
};

// What the threads have in common. Only the one whose turn it is may change it.
struct shared {
    struct run *run;
    const struct series *series;
    struct worker *workers;
    const char *options; // of the waves
    struct shortlist best;
    struct sheet sheet;
    atomic_size_t turn; // the map that is reported next
    bool printed;       // a map has gone to standard output
    bool explained;     // the cause of an impossible map, which is the same for every seed
    bool advised;       // --resemble has been named
    bool broken;        // an error has ended the series
    exit_status worst;
};

static void show_progress(const struct shared *shared, const weft_wave *wave, size_t index) {
    const struct series *series = shared->series;
    if (index != shared->turn || !console_wants_progress(&shared->run->console))
        return;
    char job[64] = "", label[120];
    if (series->job_name)
        snprintf(job, sizeof job, "job %zu of %zu, ", series->job_number, series->job_count);
    snprintf(label, sizeof label, "%smap %zu of %" PRIu32, job, index + 1, series->maps);
    console_progress(&shared->run->console, label,
                     ((double)index + weft_wave_progress(wave)) / series->maps);
}

static void solve_map(void *user, size_t number, size_t index) {
    const struct shared *shared = user;
    struct worker *worker = &shared->workers[number];
    if (index > 0)
        weft_wave_reset(worker->wave, shared->run->settings.seed + index);
    worker->state = WEFT_STATE_RUNNING;
    while (worker->state == WEFT_STATE_RUNNING && !interrupted()) {
        worker->state = weft_wave_step(worker->wave, STEP_BUDGET, &worker->error);
        show_progress(shared, worker->wave, index);
    }
}

static bool report_failure(struct shared *shared, struct worker *worker, uint64_t seed) {
    const struct series *series = shared->series;
    struct run *run = shared->run;
    cJSON *why = json_take(weft_wave_explain(worker->wave, &worker->error), &worker->error);
    if (!why)
        return false;
    char job[200] = "";
    if (series->job_name)
        snprintf(job, sizeof job, "job %zu (%.100s), ", series->job_number, series->job_name);
    bool gave_up = worker->state == WEFT_STATE_GAVE_UP;
    console_say(&run->console, "%s: %sseed %" PRIu64 ": %s%s", run->settings.input, job, seed,
                json_text(why, "message"),
                gave_up ? ", so try another seed or a longer --time-limit" : "");
    if (gave_up || !shared->explained)
        run_say_details(run, why);
    if (gave_up && !series->job_name && run->settings.partials.count == 0)
        console_say(&run->console, "  --partial stuck.png would show how far it got");
    shared->explained |= !gave_up;
    cJSON_Delete(why);
    return true;
}

static bool log_stats(const struct shared *shared, const weft_wave *wave, weft_error *error) {
    const struct series *series = shared->series;
    struct run *run = shared->run;
    if (!run->settings.stats)
        return true;
    if (!stats_file(&run->settings))
        console_clear(&run->console);
    cJSON *subject = NULL;
    bool logged =
        json_set(&subject, "input", cJSON_CreateString(run->settings.input), error) &&
        (!series->job_name ||
         (json_set(&subject, "job", cJSON_CreateNumber((double)series->job_number), error) &&
          json_set(&subject, "name", cJSON_CreateString(series->job_name), error)));
    const char *options = series->job_name ? "{\"shares\": false}" : NULL;
    char *counts = logged ? weft_wave_stats(wave, options, error) : NULL;
    logged = counts && stats_write(&run->stats, subject, counts, error);
    weft_free(counts);
    cJSON_Delete(subject);
    return logged;
}

// Clears the screen of the bar, and sets a map in lines of text apart from the one before.
static void prepare_standard_output(struct shared *shared) {
    const struct outputs *outputs = &shared->series->outputs;
    for (size_t i = 0; i < outputs->list.count; i++) {
        if (outputs->list.items[i].name)
            continue;
        console_clear(&shared->run->console);
        if (shared->printed && strcmp(outputs->list.items[i].format, "json") != 0)
            putchar('\n');
        shared->printed = true;
    }
}

// Only someone at a terminal is told, and only if the model does not yet say what it prefers.
static bool advise_resembling(struct shared *shared, const weft_wave *wave, weft_error *error) {
    struct console *console = &shared->run->console;
    if (!console->terminal || shared->advised || shared->series->job_name ||
        weft_generator_preference_count(shared->series->generator) > 0)
        return true;
    cJSON *stats = json_take(weft_wave_stats(wave, NULL, error), error);
    if (!stats)
        return false;
    const cJSON *tiles = json_get(stats, "sample_tiles");
    double share = tiles ? cJSON_GetNumberValue(json_get(tiles, "share")) : 1;
    shared->advised = share < 0.5 || (json_count(tiles, "used") == 1 && share < 1);
    if (shared->advised)
        console_say(console,
                    "the map uses only %d%% of its sample's tiles; --resemble would make it more "
                    "like the sample",
                    (int)(share * 100));
    cJSON_Delete(stats);
    return true;
}

static bool write_map(struct shared *shared, const weft_wave *wave, uint64_t seed,
                      weft_error *error) {
    prepare_standard_output(shared);
    return outputs_write(&shared->series->outputs,
                         &(struct finished_map){.seed = seed, .wave = wave}, error) &&
           sheet_add(&shared->sheet, wave, error) && advise_resembling(shared, wave, error);
}

static bool make_wave(const struct shared *shared, struct worker *worker, weft_error *error) {
    struct run *run = shared->run;
    worker->wave = weft_wave_new(shared->series->generator, run_seed(run), shared->options, error);
    return worker->wave || weft_error_prefix(error, "%s", run->settings.input);
}

// A map that goes on the shortlist takes its wave along.
static bool take_map(struct shared *shared, struct worker *worker, uint64_t seed) {
    weft_error *error = &worker->error;
    if (shared->best.room == 0)
        return write_map(shared, worker->wave, seed, error);
    return shortlist_offer(&shared->best, &worker->wave, seed, error) &&
           (worker->wave || make_wave(shared, worker, error));
}

static exit_status deliver(struct shared *shared, struct worker *worker, uint64_t seed) {
    weft_error *error = &worker->error;
    if (worker->state == WEFT_STATE_FAILED || !log_stats(shared, worker->wave, error))
        return run_fail(shared->run, error);
    exit_status status = status_of(worker->state);
    struct finished_map partial = {.seed = seed, .failed = true, .wave = worker->wave};
    bool delivered = status == STATUS_SOLVED
                         ? take_map(shared, worker, seed)
                         : report_failure(shared, worker, seed) &&
                               outputs_write(&shared->series->outputs, &partial, error);
    return delivered ? status : run_fail(shared->run, error);
}

static bool report_map(void *user, size_t number, size_t index) {
    struct shared *shared = user;
    uint64_t seed = shared->run->settings.seed + index;
    weft_error error;
    exit_status status = STATUS_GAVE_UP;
    if (!outputs_check_seed(&shared->series->outputs, shared->series->generator, seed, &error))
        status = run_fail(shared->run, &error);
    else if (!interrupted())
        status = deliver(shared, &shared->workers[number], seed);
    shared->worst = WEFT_MAX(shared->worst, status);
    shared->turn = index + 1;
    shared->broken = status == STATUS_BAD_INPUT;
    return !shared->broken && !interrupted();
}

static bool prepare(struct run *run, const struct series *series, weft_error *error) {
    if (!outputs_check(&series->outputs, series->generator, (struct region){0}, error)) {
        // In a batch, earlier jobs have begun a file that must not replace this one's input.
        stats_close(&run->stats);
        run->settings.stats = false;
        return false;
    }
    return (!run->settings.stats || stats_open(&run->stats, run->settings.stats_path, error)) &&
           outputs_check_seed(&series->outputs, series->generator, run_seed(run), error);
}

// The command line's options win over a job's.
static const char *search_options(const struct shared *shared, weft_error *error) {
    cJSON *all = NULL;
    bool merged = json_set_all(&all, shared->series->search, error) &&
                  json_set_all(&all, shared->run->settings.search, error);
    const char *options = merged ? json_print(shared->run->pool, all, error) : NULL;
    cJSON_Delete(all);
    return options;
}

static bool make_waves(struct shared *shared, size_t count, weft_error *error) {
    struct run *run = shared->run;
    shared->options = search_options(shared, error);
    shared->workers = WEFT_NEW(run->pool, struct worker, count);
    if (!shared->options || !weft_pool_ok(run->pool, error))
        return false;
    for (size_t k = 0; k < count; k++)
        if (!make_wave(shared, &shared->workers[k], error))
            return false;
    return true;
}

// Writes what had to wait for the last map.
static bool finish(struct shared *shared, weft_error *error) {
    for (size_t k = 0; k < shared->best.list.count; k++) {
        const struct candidate *map = &shared->best.list.items[k];
        console_say(&shared->run->console, "best %zu: seed %" PRIu64 ", cost %.7g", k + 1,
                    map->seed, map->cost);
        if (!write_map(shared, map->wave, map->seed, error))
            return false;
    }
    return sheet_write(&shared->sheet, shared->run, error);
}

static bool make_all(struct shared *shared, size_t workers, weft_error *error) {
    const struct series *series = shared->series;
    uint32_t kept = shared->best.room ? shared->best.room : series->maps;
    if (!sheet_open(&shared->sheet, shared->run, series->generator, kept, error) ||
        !prepare(shared->run, series, error) || !make_waves(shared, workers, error))
        return false;
    workers_run(&(struct task_list){series->maps, shared, solve_map, report_map}, workers);
    return shared->broken || interrupted() || finish(shared, error);
}

exit_status series_make(struct run *run, const struct series *series) {
    weft_error error;
    struct shared shared = {.run = run,
                            .series = series,
                            .best = {.pool = run->pool, .room = run->settings.best},
                            .worst = STATUS_SOLVED};
    size_t count = workers_count(run->settings.threads, series->maps);
    if (!make_all(&shared, count, &error)) {
        exit_status status = run_fail(run, &error);
        shared.worst = WEFT_MAX(shared.worst, status);
    }
    shortlist_free(&shared.best);
    sheet_close(&shared.sheet);
    for (size_t k = 0; shared.workers && k < count; k++)
        weft_wave_free(shared.workers[k].wave);
    weft_release(run->pool, shared.workers);
    return shared.worst;
}
