// Making the maps of a series: one solver goes through the seeds, and each attempt is reported.
#include "series.h"

#include <inttypes.h>
#include <string.h>

#include "failure.h"
#include "interrupt.h"

struct maker {
    struct run *run;
    const struct series *series;
    const weft_map *map;
    weft_solver *solver;
    uint32_t *poses; // NULL if nothing is written or reported
    uint32_t index;  // of the map in hand
    bool printed;    // a map has gone to standard output
    bool explained;  // the cause of an impossible map, which is the same for every seed
    struct trouble trouble;
};

struct series series_new(const struct settings *settings) {
    bool stats_file = settings->stats_path && strcmp(settings->stats_path, "-") != 0;
    return (struct series){
        .search = settings->search,
        .outputs.options.scale = settings->scale,
        .outputs.options.walks = settings->walks,
        .outputs.options.duration = settings->duration,
        .outputs.options.frame_rate = settings->frame_rate,
        .outputs.input = settings->input,
        .outputs.stats_path = stats_file ? settings->stats_path : NULL,
    };
}

static void show_progress(const struct maker *maker, const weft_solver *solver) {
    const struct series *series = maker->series;
    if (!console_wants_progress(&maker->run->console))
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
    } else if (!maker->explained) {
        explain_impossible(&maker->trouble, maker->map, console);
        maker->explained = true;
    }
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
                                    attempt->outcome == WEFT_SOLVED ? maker->poses : NULL};
    return stats_write(&run->stats, &subject, attempt, error);
}

// Clears the screen of the bar, and sets a map in lines of text apart from the one before.
static void prepare_standard_output(struct maker *maker) {
    const struct outputs *outputs = &maker->series->outputs;
    for (size_t i = 0; i < outputs->list.count; i++) {
        if (outputs->list.items[i].name)
            continue;
        console_clear(&maker->run->console);
        if (maker->printed && outputs->list.items[i].format != WEFT_FORMAT_JSON)
            putchar('\n');
        maker->printed = true;
    }
}

static bool write_map(struct maker *maker, const struct attempt *attempt, bool failed,
                      weft_error *error) {
    const struct outputs *outputs = &maker->series->outputs;
    weft_result result = {.design = maker->series->design,
                          .poses = maker->poses,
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
    if (maker->poses)
        weft_map_read(maker->map, maker->solver, maker->poses);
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

static exit_status make_map(struct maker *maker, uint64_t seed) {
    weft_error error;
    if (!outputs_check_seed(&maker->series->outputs, maker->series->design, seed, &error))
        return run_fail(maker->run, &error);
    if (!maker->explained)
        maker->trouble = (struct trouble){0};
    if (maker->index > 0)
        weft_solver_reset(maker->solver, seed);
    struct attempt attempt = attempt_solve(maker->solver, seed, (struct watcher){watch, maker});
    return interrupted() ? STATUS_GAVE_UP : deliver(maker, &attempt);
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
        maker->poses = WEFT_NEW(run->pool, uint32_t, cells);
        if (!maker->poses)
            return weft_pool_ok(run->pool, error);
    }
    weft_options search = series->search;
    search.seed = run_seed(run);
    maker->solver = weft_solver_new(weft_map_model(maker->map), &search, error);
    return maker->solver || weft_error_prefix(error, "%s", run->settings.input);
}

static exit_status make_maps(struct maker *maker) {
    exit_status worst = STATUS_SOLVED, status = STATUS_SOLVED;
    for (; maker->index < maker->series->maps; maker->index++) {
        if (status == STATUS_BAD_INPUT || interrupted())
            break;
        status = make_map(maker, run_seed(maker->run) + maker->index);
        worst = WEFT_MAX(worst, status);
    }
    return worst;
}

exit_status series_make(struct run *run, const struct series *series) {
    weft_error error;
    struct maker maker = {.run = run, .series = series, .map = weft_design_map(series->design)};
    exit_status status = prepare(&maker, &error) ? make_maps(&maker) : run_fail(run, &error);
    weft_solver_free(maker.solver);
    weft_release(run->pool, maker.poses);
    return status;
}
