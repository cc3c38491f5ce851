// Making the maps of a series: threads share out the seeds, and each attempt is reported in turn.
#include "series.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#include "crew.h"
#include "failure.h"
#include "interrupt.h"

// What the threads have in common. Only the one whose turn it is may change it.
struct record {
    struct maker *makers;
    uint32_t *poses;  // NULL if nothing is written or reported
    atomic_uint turn; // the map that is reported next
    bool printed;     // a map has gone to standard output
    bool explained;   // the cause of an impossible map, which is the same for every seed
    struct trouble cause;
    exit_status worst;
};

// One thread's.
struct maker {
    struct run *run;
    const struct series *series;
    const weft_map *map;
    struct record *shared;
    weft_solver *solver;
    uint32_t index; // of the map in hand
    struct attempt attempt;
    struct trouble trouble;
};

struct series series_new(const struct settings *settings) {
    bool stats_file = settings->stats_path && strcmp(settings->stats_path, "-") != 0;
    return (struct series){
        .search = settings->search,
        .outputs.options.scale = settings->scale,
        .outputs.options.walks = settings->walks,
        .outputs.options.duration = settings->duration,
        .outputs.options.fps = settings->fps,
        .outputs.input = settings->input,
        .outputs.stats_path = stats_file ? settings->stats_path : NULL,
    };
}

static void show_progress(const struct maker *maker, const weft_solver *solver) {
    const struct series *series = maker->series;
    if (maker->index != maker->shared->turn || !console_wants_progress(&maker->run->console))
        return;
    char job[64] = "", label[100];
    if (series->job)
        snprintf(job, sizeof job, "job %zu of %zu, ", series->job_number, series->job_count);
    snprintf(label, sizeof label, "%smap %" PRIu32 " of %" PRIu32, job, maker->index + 1,
             series->maps);
    double decided = (double)weft_solver_decided(solver) /
                     (double)weft_model_var_count(weft_map_model(maker->map));
    console_progress(&maker->run->console, label, (maker->index + decided) / series->maps);
}

static void watch(void *user, const weft_solver *solver) {
    struct maker *maker = user;
    trouble_watch(&maker->trouble, maker->map, solver);
    show_progress(maker, solver);
}

static void report_failure(struct maker *maker, const struct attempt *attempt) {
    const struct series *series = maker->series;
    char job[200] = "", reason[500];
    if (series->job)
        snprintf(job, sizeof job, "job %zu (%.100s), ", series->job_number, series->job->name);
    attempt_explain(attempt, maker->map, reason, sizeof reason);
    console_say(&maker->run->console, "%s: %sseed %" PRIu64 ": %s", maker->run->settings.input, job,
                attempt->seed, reason);
    struct console *console = &maker->run->console;
    if (attempt->outcome != WEFT_IMPOSSIBLE) {
        explain_giving_up(&maker->trouble, maker->map, console);
        if (!series->job && maker->run->settings.partials.count == 0)
            console_say(console, "  --partial stuck.png would show how far it got");
        return;
    }
    if (!maker->shared->explained)
        explain_impossible(&maker->shared->cause, maker->map, console);
    maker->shared->explained = true;
    maker->trouble = maker->shared->cause;
}

static bool log_stats(const struct maker *maker, const struct attempt *attempt, weft_error *error) {
    const struct series *series = maker->series;
    struct run *run = maker->run;
    if (!run->settings.stats)
        return true;
    if (!series->outputs.stats_path)
        console_clear(&run->console);
    struct stats_subject subject = {run->settings.input,
                                    series->job_number,
                                    series->job ? series->job->name : NULL,
                                    maker->map,
                                    0,
                                    attempt->outcome == WEFT_SOLVED ? maker->shared->poses : NULL};
    return stats_write(&run->stats, &subject, attempt, error);
}

// Clears the screen of the bar, and sets a map in lines of text apart from the one before.
static void prepare_standard_output(struct maker *maker) {
    const struct outputs *outputs = &maker->series->outputs;
    for (size_t i = 0; i < outputs->list.count; i++) {
        if (outputs->list.items[i].name)
            continue;
        console_clear(&maker->run->console);
        if (maker->shared->printed && outputs->list.items[i].format != WEFT_FORMAT_JSON)
            putchar('\n');
        maker->shared->printed = true;
    }
}

static bool write_map(struct maker *maker, const struct attempt *attempt, bool failed,
                      weft_error *error) {
    const struct outputs *outputs = &maker->series->outputs;
    weft_result result = {.design = maker->series->design,
                          .poses = maker->shared->poses,
                          .seed = attempt->seed,
                          .solver = maker->solver,
                          .search = &maker->series->search,
                          .trouble = maker->trouble.marks,
                          .trouble_count = failed ? maker->trouble.mark_count : 0};
    if (failed)
        return outputs_write_partial(outputs, &result, error);
    prepare_standard_output(maker);
    return outputs_write(outputs, &result, error);
}

static exit_status deliver(struct maker *maker, const struct attempt *attempt) {
    weft_error error;
    if (attempt->outcome == WEFT_FAILED)
        return run_fail(maker->run, weft_solver_error(maker->solver));
    if (maker->shared->poses)
        weft_map_read(maker->map, maker->solver, maker->shared->poses);
    if (!log_stats(maker, attempt, &error))
        return run_fail(maker->run, &error);
    if (attempt->outcome == WEFT_SOLVED || attempt->unfinished)
        return write_map(maker, attempt, false, &error) ? STATUS_SOLVED
                                                        : run_fail(maker->run, &error);
    report_failure(maker, attempt);
    if (!write_map(maker, attempt, true, &error))
        return run_fail(maker->run, &error);
    return attempt->outcome == WEFT_IMPOSSIBLE ? STATUS_IMPOSSIBLE : STATUS_GAVE_UP;
}

static void solve_map(void *user, size_t worker, size_t index) {
    struct maker *maker = &((struct record *)user)->makers[worker];
    uint64_t seed = maker->run->settings.search.seed + index;
    maker->index = (uint32_t)index;
    maker->trouble = (struct trouble){0};
    if (index > 0)
        weft_solver_reset(maker->solver, seed);
    maker->attempt = attempt_solve(maker->solver, seed, (struct watcher){watch, maker});
}

static bool report_map(void *user, size_t worker, size_t index) {
    struct record *shared = user;
    struct maker *maker = &shared->makers[worker];
    weft_error error;
    exit_status status = STATUS_GAVE_UP;
    if (!outputs_check_seed(&maker->series->outputs, maker->series->design, maker->attempt.seed,
                            &error))
        status = run_fail(maker->run, &error);
    else if (!interrupted())
        status = deliver(maker, &maker->attempt);
    shared->worst = WEFT_MAX(shared->worst, status);
    shared->turn = (unsigned)index + 1;
    return status != STATUS_BAD_INPUT && !interrupted();
}

static bool prepare(struct maker *maker, weft_error *error) {
    struct run *run = maker->run;
    const struct series *series = maker->series;
    if (!outputs_check(&series->outputs, series->design, error)) {
        // In a batch, earlier jobs have begun a file that must not replace this one's input.
        stats_close(&run->stats);
        run->settings.stats = false;
        return false;
    }
    if (run->settings.stats && !stats_open(&run->stats, run->settings.stats_path, error))
        return false;
    if (series->outputs.list.count || (run->settings.stats && !series->job)) {
        size_t cells = weft_topology_cell_count(weft_map_topology(maker->map));
        maker->shared->poses = WEFT_NEW(run->pool, uint32_t, cells);
        if (!maker->shared->poses)
            return weft_pool_ok(run->pool, error);
    }
    return outputs_check_seed(&series->outputs, series->design, run_seed(run), error);
}

static bool hire(const struct maker *first, size_t size, weft_error *error) {
    struct run *run = first->run;
    struct maker *makers = first->shared->makers = WEFT_NEW(run->pool, struct maker, size);
    weft_options search = first->series->search;
    search.seed = run_seed(run);
    for (size_t k = 0; makers && k < size; k++) {
        makers[k] = *first;
        makers[k].solver = weft_solver_new(weft_map_model(first->map), &search, error);
        if (!makers[k].solver)
            return weft_error_prefix(error, "%s", run->settings.input);
    }
    return weft_pool_ok(run->pool, error);
}

exit_status series_make(struct run *run, const struct series *series) {
    weft_error error;
    struct record shared = {.worst = STATUS_SOLVED};
    struct maker first = {
        .run = run, .series = series, .map = weft_design_map(series->design), .shared = &shared};
    size_t size = crew_size(run->settings.threads, series->maps);
    if (prepare(&first, &error) && hire(&first, size, &error))
        crew_run(&(struct crew_job){series->maps, &shared, solve_map, report_map}, size);
    else
        shared.worst = run_fail(run, &error);
    for (size_t k = 0; shared.makers && k < size; k++)
        weft_solver_free(shared.makers[k].solver);
    weft_release(run->pool, shared.makers);
    weft_release(run->pool, shared.poses);
    return shared.worst;
}
