// weft solve: the puzzles of a file, solved, counted or tested for uniqueness.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "crew.h"
#include "interrupt.h"
#include "solve.h"

// A Sudoku takes less time than handing over a task does, so a task is up to this many puzzles.
enum { LARGEST_TASK = 256, TASKS_PER_THREAD = 8 };

#define SEPARATOR "----------"

struct verdict {
    struct attempt attempt;
    exit_status status;
    const char *complaint; // or NULL
};

struct worker {
    const struct settings *settings;
    struct hunter hunter;
    struct puzzle_outputs *outputs, buffered; // with several threads, the first is the second
    struct puzzle_output buffer;
    char *text;
    size_t text_size;
    const weft_puzzle *puzzle;
    bool failed;
    weft_error error;
    struct verdict verdicts[LARGEST_TASK];
    size_t verdict_count;
};

struct session {
    struct run *run;
    const weft_puzzles *puzzles;
    struct puzzle_outputs outputs;
    struct worker *workers;
    size_t worker_count, task_size;
    exit_status status;
};

static bool prints_each(const struct settings *settings) {
    return !settings->puzzle.count && (settings->puzzle.all || settings->puzzle.solutions);
}

static void print_solution(struct worker *worker, bool separated) {
    worker->failed = worker->failed || !puzzle_outputs_write(worker->outputs, worker->puzzle,
                                                             worker->hunter.values, &worker->error);
    puzzle_outputs_say(worker->outputs, separated ? SEPARATOR : NULL, NULL);
}

static bool on_solution(void *user, const struct hunter *hunter) {
    struct worker *worker = user;
    bool is_second =
        worker->settings->puzzle.unique && weft_solver_stats(hunter->solver).solutions == 2;
    puzzle_outputs_say(worker->outputs, is_second ? SEPARATOR : NULL, NULL);
    if (prints_each(worker->settings) || worker->settings->puzzle.unique)
        print_solution(worker, is_second || !worker->settings->puzzle.unique);
    return !worker->failed;
}

static uint64_t most_solutions(const struct settings *settings, const weft_puzzle *puzzle) {
    if (settings->puzzle.unique)
        return 2;
    if (settings->puzzle.solutions)
        return settings->puzzle.solutions;
    return settings->puzzle.all || settings->puzzle.count || puzzle->objective != WEFT_NONE
               ? WEFT_UNLIMITED
               : 1;
}

static void print_count(const struct worker *worker, struct verdict *verdict) {
    bool complete =
        verdict->attempt.outcome == WEFT_EXHAUSTED || verdict->attempt.outcome == WEFT_IMPOSSIBLE;
    char text[32], json[64];
    snprintf(text, sizeof text, "%s%" PRIu64,
             complete ? "" : ">=", verdict->attempt.stats.solutions);
    snprintf(json, sizeof json, "{\"count\":%" PRIu64 ",\"complete\":%s}",
             verdict->attempt.stats.solutions, complete ? "true" : "false");
    puzzle_outputs_say(worker->outputs, text, json);
    verdict->status = complete ? verdict->status : STATUS_GAVE_UP;
}

static struct verdict solve_puzzle(struct worker *worker) {
    const struct settings *settings = worker->settings;
    struct hunt hunt = {worker->puzzle, settings->search, most_solutions(settings, worker->puzzle),
                        settings->puzzle.count ? NULL : on_solution, worker};
    struct verdict verdict = {.attempt = hunter_run(&worker->hunter, &hunt, &worker->error)};
    weft_outcome outcome = verdict.attempt.outcome;
    uint64_t found = verdict.attempt.stats.solutions;
    worker->failed |= outcome == WEFT_FAILED;
    if (outcome == WEFT_GAVE_UP)
        verdict = (struct verdict){verdict.attempt, STATUS_GAVE_UP, hunt_excuse(&verdict.attempt)};
    else if (outcome == WEFT_IMPOSSIBLE || (settings->puzzle.unique && found > 1))
        verdict =
            (struct verdict){verdict.attempt, STATUS_IMPOSSIBLE,
                             found ? "there is more than one solution" : "there is no solution"};
    if (worker->failed || outcome == WEFT_RUNNING)
        return verdict;
    if (settings->puzzle.count)
        print_count(worker, &verdict);
    else if (found == 0)
        puzzle_outputs_say(worker->outputs, outcome == WEFT_IMPOSSIBLE ? "impossible" : "unknown",
                           "null");
    else if (!prints_each(settings) && !settings->puzzle.unique)
        print_solution(worker, false);
    return verdict;
}

// Answers of several lines need an empty one between them.
static void set_apart(const struct worker *worker) {
    for (size_t k = 0; !worker->settings->puzzle.count && k < worker->outputs->list.count; k++) {
        const struct puzzle_output *each = &worker->outputs->list.items[k];
        if (each->style == WEFT_STYLE_DRAWN ||
            (each->style == WEFT_STYLE_PLAIN && worker->puzzle->format != WEFT_PUZZLE_SUDOKU))
            fputc('\n', each->stream);
    }
}

static void work(void *user, size_t number, size_t task) {
    struct session *session = user;
    struct worker *worker = &session->workers[number];
    size_t first = task * session->task_size,
           end = WEFT_MIN(first + session->task_size, weft_puzzles_count(session->puzzles));
    worker->verdict_count = 0;
    for (size_t index = first; index < end && !worker->failed && !interrupted(); index++) {
        worker->puzzle = weft_puzzles_get(session->puzzles, index);
        if (index > 0)
            set_apart(worker);
        worker->verdicts[worker->verdict_count++] = solve_puzzle(worker);
    }
}

static bool report(struct session *session, size_t index, struct verdict verdict,
                   weft_error *error) {
    struct run *run = session->run;
    session->status = WEFT_MAX(session->status, verdict.status);
    if (verdict.complaint && weft_puzzles_count(session->puzzles) > 1)
        console_say(&run->console, "%s: line %zu: %s", run->settings.input,
                    weft_puzzles_get(session->puzzles, index)->line, verdict.complaint);
    else if (verdict.complaint)
        console_say(&run->console, "%s: %s", run->settings.input, verdict.complaint);
    if (verdict.attempt.outcome == WEFT_EXHAUSTED)
        verdict.attempt.outcome = WEFT_SOLVED;
    return !run->settings.stats ||
           stats_write(&run->stats,
                       &(struct stats_subject){.input = run->settings.input, .puzzle = index + 1},
                       &verdict.attempt, error);
}

static bool deliver(void *user, size_t number, size_t task) {
    struct session *session = user;
    struct worker *worker = &session->workers[number];
    if (worker->buffer.stream) {
        worker->failed |= fflush(worker->buffer.stream) != 0 &&
                          !weft_error_set(&worker->error, WEFT_ERROR_MEMORY, "out of memory");
        fwrite(worker->text, 1, worker->text_size, session->outputs.list.items->stream);
        rewind(worker->buffer.stream);
    }
    for (size_t k = 0; k < worker->verdict_count && !worker->failed && !interrupted(); k++)
        worker->failed =
            !report(session, task * session->task_size + k, worker->verdicts[k], &worker->error);
    if (worker->failed)
        session->status = run_fail(session->run, &worker->error);
    return !worker->failed && !interrupted();
}

// Threads keep their text until its turn comes, which suits a single stream of bounded answers.
static bool hire_workers(struct session *session, weft_error *error) {
    const struct settings *settings = &session->run->settings;
    const struct puzzle_output *first = session->outputs.list.items;
    size_t count = weft_puzzles_count(session->puzzles);
    bool bufferable = session->outputs.list.count == 1 && first->style != WEFT_STYLE_PNG &&
                      !prints_each(settings);
    size_t size = crew_size(bufferable ? settings->threads : 1, count);
    session->task_size =
        size == 1 ? 1 : WEFT_MIN(count / size / TASKS_PER_THREAD + 1, LARGEST_TASK);
    session->workers = WEFT_NEW(session->run->pool, struct worker, size);
    for (; session->workers && session->worker_count < size; session->worker_count++) {
        struct worker *worker = &session->workers[session->worker_count];
        worker->settings = settings;
        worker->outputs = size > 1 ? &worker->buffered : &session->outputs;
        worker->buffer = (struct puzzle_output){
            size > 1 ? open_memstream(&worker->text, &worker->text_size) : NULL, first->name,
            first->style};
        worker->buffered.list.items = &worker->buffer;
        worker->buffered.list.count = 1;
        if (size > 1 && !worker->buffer.stream)
            return weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
    }
    return weft_pool_ok(session->run->pool, error);
}

static void dismiss_workers(struct session *session) {
    for (size_t k = 0; k < session->worker_count; k++) {
        struct worker *worker = &session->workers[k];
        hunter_free(&worker->hunter);
        if (worker->buffer.stream)
            fclose(worker->buffer.stream);
        free(worker->text);
    }
}

static unsigned needs_lacking(const struct session *session) {
    bool is_flatzinc = weft_puzzles_get(session->puzzles, 0)->format == WEFT_PUZZLE_FLATZINC;
    unsigned lacking = is_flatzinc ? 0 : NEEDS_FLATZINC;
    for (size_t k = 0; k < session->outputs.list.count; k++)
        if (session->outputs.list.items[k].style == WEFT_STYLE_PNG)
            lacking |= NEEDS_TEXT;
    return lacking;
}

static bool prepare(struct session *session, weft_error *error) {
    struct run *run = session->run;
    const struct settings *settings = &run->settings;
    const weft_puzzle *first = weft_puzzles_get(session->puzzles, 0);
    if (settings->puzzle.unique &&
        (settings->puzzle.count || settings->puzzle.all || settings->puzzle.solutions))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--unique goes with none of --count, --all and --solutions");
    if (first->objective != WEFT_NONE && (settings->puzzle.count || settings->puzzle.unique))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s: solutions are counted only in a model without an objective",
                              settings->input);
    bool several = weft_puzzles_count(session->puzzles) > 1 || prints_each(settings);
    session->outputs.input = settings->input;
    return puzzle_outputs_open(&session->outputs, run, first, several, error) &&
           settings_check_needs(settings, needs_lacking(session), error) &&
           (!settings->stats ||
            (puzzle_outputs_spare(&session->outputs, settings->stats_path, error) &&
             stats_open(&run->stats, settings->stats_path, error))) &&
           hire_workers(session, error);
}

exit_status command_solve(struct run *run) {
    weft_error error;
    weft_puzzles *puzzles =
        weft_puzzles_load(run->settings.input, &run->settings.puzzle.reading, &error);
    if (!puzzles)
        return run_fail(run, &error);
    struct session session = {run, puzzles, .status = STATUS_SOLVED};
    if (prepare(&session, &error))
        crew_run(
            &(struct crew_job){(weft_puzzles_count(puzzles) - 1) / WEFT_MAX(session.task_size, 1) +
                                   1,
                               &session, work, deliver},
            session.worker_count);
    else
        session.status = run_fail(run, &error);
    if (!puzzle_outputs_close(&session.outputs,
                              session.status != STATUS_BAD_INPUT && !interrupted(), &error))
        session.status = run_fail(run, &error);
    dismiss_workers(&session);
    weft_puzzles_free(puzzles);
    return session.status;
}
