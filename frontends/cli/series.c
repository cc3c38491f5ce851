// Making the maps of a series: threads share out the seeds, and each map is reported in turn.
#include "series.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#include "interrupt.h"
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
    atomic_size_t turn; // the map that is reported next
    bool printed;       // a map has gone to standard output
    bool explained;     // the cause of an impossible map, which is the same for every seed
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

static exit_status deliver(struct shared *shared, struct worker *worker, uint64_t seed) {
    weft_error *error = &worker->error;
    if (worker->state == WEFT_STATE_FAILED || !log_stats(shared, worker->wave, error))
        return run_fail(shared->run, error);
    exit_status status = status_of(worker->state);
    struct finished_map map = {
        .seed = seed, .failed = status != STATUS_SOLVED, .wave = worker->wave};
    if (!map.failed)
        prepare_standard_output(shared);
    bool delivered = (!map.failed || report_failure(shared, worker, seed)) &&
                     outputs_write(&shared->series->outputs, &map, error);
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
    return status != STATUS_BAD_INPUT && !interrupted();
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
    const char *options = search_options(shared, error);
    shared->workers = WEFT_NEW(run->pool, struct worker, count);
    if (!options || !weft_pool_ok(run->pool, error))
        return false;
    for (size_t k = 0; k < count; k++) {
        shared->workers[k].wave =
            weft_wave_new(shared->series->generator, run_seed(run), options, error);
        if (!shared->workers[k].wave)
            return weft_error_prefix(error, "%s", run->settings.input);
    }
    return true;
}

exit_status series_make(struct run *run, const struct series *series) {
    weft_error error;
    struct shared shared = {.run = run, .series = series, .worst = STATUS_SOLVED};
    size_t count = workers_count(run->settings.threads, series->maps);
    if (prepare(run, series, &error) && make_waves(&shared, count, &error))
        workers_run(&(struct task_list){series->maps, &shared, solve_map, report_map}, count);
    else
        shared.worst = run_fail(run, &error);
    for (size_t k = 0; shared.workers && k < count; k++)
        weft_wave_free(shared.workers[k].wave);
    weft_release(run->pool, shared.workers);
    return shared.worst;
}
