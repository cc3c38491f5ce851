// weft solve: the puzzles of a file, solved, counted or tested for uniqueness.
#include <inttypes.h>

#include "interrupt.h"
#include "solve.h"
#include "workers.h"

// A Sudoku takes less time than handing over a task does, so a task is up to this many puzzles.
enum { LARGEST_TASK = 256, TASKS_PER_THREAD = 8 };

#define SEPARATOR "----------"

// What is said of a puzzle when its turn comes. The texts are the library's, or NULL.
struct verdict {
    exit_status status;
    bool ambiguous;
    char *explanation, *stats;
};

struct worker {
    weft_puzzle_search *search;
    struct puzzle_outputs *outputs, buffered; // with several threads, the first is the second
    struct puzzle_output buffer;
    struct verdict verdicts[LARGEST_TASK];
    size_t verdict_count;
    bool has_best;
};

struct solving {
    struct run *run;
    const struct settings *settings;
    const weft_puzzle_file *file;
    bool optimizing, is_sudoku, is_flatzinc;
    struct puzzle_outputs outputs;
    struct worker *workers;
    size_t worker_count, task_size;
    exit_status status;
};

static bool prints_each(const struct settings *settings) {
    return !settings->puzzle.count && (settings->puzzle.all || settings->puzzle.solutions);
}

static uint64_t most_solutions(const struct solving *solving) {
    const struct settings *settings = solving->settings;
    if (settings->puzzle.unique)
        return 2;
    if (settings->puzzle.solutions)
        return settings->puzzle.solutions;
    return settings->puzzle.all || settings->puzzle.count || solving->optimizing ? UINT64_MAX : 1;
}

static void show_solution(const struct settings *settings, struct worker *worker, uint64_t number) {
    bool is_second = settings->puzzle.unique && number == 2;
    if (is_second)
        puzzle_outputs_say(worker->outputs, SEPARATOR, NULL);
    if (prints_each(settings) || settings->puzzle.unique)
        puzzle_outputs_write(worker->outputs, worker->search);
    if (prints_each(settings) || is_second)
        puzzle_outputs_say(worker->outputs, SEPARATOR, NULL);
}

// Returns WEFT_STATE_SOLVED if it has as many as are wanted, and WEFT_STATE_RUNNING after a signal.
static weft_state find_solutions(const struct solving *solving, struct worker *worker,
                                 uint64_t *found) {
    weft_state state = WEFT_STATE_SOLVED;
    for (uint64_t most = most_solutions(solving); *found < most && !worker->outputs->failed;) {
        state = weft_puzzle_search_next(worker->search, &worker->outputs->error);
        if (state != WEFT_STATE_SOLVED)
            break;
        show_solution(solving->settings, worker, ++*found);
    }
    return state;
}

static void print_count(struct puzzle_outputs *outputs, uint64_t found, bool complete) {
    char text[32], json[64];
    snprintf(text, sizeof text, "%s%" PRIu64, complete ? "" : ">=", found);
    snprintf(json, sizeof json, "{\"count\":%" PRIu64 ",\"complete\":%s}", found,
             complete ? "true" : "false");
    puzzle_outputs_say(outputs, text, json);
}

static struct verdict judge(const struct settings *settings, struct worker *worker,
                            weft_state state, uint64_t found) {
    struct puzzle_outputs *outputs = worker->outputs;
    struct verdict verdict = {status_of(state), settings->puzzle.unique && found > 1, NULL, NULL};
    if (verdict.status != STATUS_SOLVED && !outputs->failed) {
        verdict.explanation = weft_puzzle_search_explain(worker->search, &outputs->error);
        outputs->failed = !verdict.explanation;
    }
    if (settings->stats && !outputs->failed) {
        verdict.stats = weft_puzzle_search_stats(worker->search, &outputs->error);
        outputs->failed = !verdict.stats;
    }
    if (verdict.ambiguous)
        verdict.status = STATUS_IMPOSSIBLE;
    if (settings->puzzle.count && state == WEFT_STATE_SOLVED)
        verdict.status = STATUS_GAVE_UP;
    return verdict;
}

static void solve_puzzle(const struct solving *solving, struct worker *worker, size_t index) {
    const struct settings *settings = solving->settings;
    struct puzzle_outputs *outputs = worker->outputs;
    uint64_t found = 0;
    weft_state state =
        weft_puzzle_search_start(worker->search, index, settings->seed, &outputs->error)
            ? find_solutions(solving, worker, &found)
            : WEFT_STATE_FAILED;
    outputs->failed |= state == WEFT_STATE_FAILED;
    // After a signal, the best solution so far is still an answer.
    worker->has_best = solving->optimizing && found > 0;
    if (outputs->failed || (state == WEFT_STATE_RUNNING && !worker->has_best))
        return;
    if (settings->puzzle.count)
        print_count(outputs, found,
                    state == WEFT_STATE_EXHAUSTED || state == WEFT_STATE_IMPOSSIBLE);
    else if (found == 0)
        puzzle_outputs_say(outputs, state == WEFT_STATE_IMPOSSIBLE ? "impossible" : "unknown",
                           "null");
    else if (!prints_each(settings) && !settings->puzzle.unique)
        puzzle_outputs_write(outputs, worker->search);
    if (state != WEFT_STATE_RUNNING)
        worker->verdicts[worker->verdict_count++] = judge(settings, worker, state, found);
}

static void forget_verdicts(struct worker *worker) {
    for (size_t k = 0; k < worker->verdict_count; k++) {
        weft_free(worker->verdicts[k].explanation);
        weft_free(worker->verdicts[k].stats);
    }
    worker->verdict_count = 0;
}

static void work(void *user, size_t number, size_t task) {
    const struct solving *solving = user;
    struct worker *worker = &solving->workers[number];
    size_t first = task * solving->task_size,
           end = WEFT_MIN(first + solving->task_size, weft_puzzle_file_count(solving->file));
    forget_verdicts(worker);
    for (size_t index = first; index < end && !worker->outputs->failed && !interrupted(); index++) {
        if (index > 0 && !solving->settings->puzzle.count)
            puzzle_outputs_set_apart(worker->outputs, solving->is_sudoku);
        solve_puzzle(solving, worker, index);
    }
}

static bool complain(const struct solving *solving, size_t index, const char *explanation,
                     weft_error *error) {
    cJSON *why = cJSON_Parse(explanation ? explanation
                                         : "{\"message\": \"there is more than one solution\"}");
    bool said = puzzle_complain(&solving->outputs, index, why, error);
    cJSON_Delete(why);
    return said;
}

static bool report(struct solving *solving, size_t index, const struct verdict *verdict,
                   weft_error *error) {
    solving->status = WEFT_MAX(solving->status, verdict->status);
    if ((verdict->explanation || verdict->ambiguous) &&
        !complain(solving, index, verdict->explanation, error))
        return false;
    if (!verdict->stats)
        return true;
    cJSON *subject = NULL;
    bool logged =
        json_set(&subject, "input", cJSON_CreateString(solving->settings->input), error) &&
        json_set(&subject, "puzzle", cJSON_CreateNumber((double)index + 1), error) &&
        stats_write(&solving->run->stats, subject, verdict->stats, error);
    cJSON_Delete(subject);
    return logged;
}

static void empty_buffer(struct puzzle_outputs *outputs, const struct worker *worker) {
    size_t size = 0;
    const void *bytes = weft_output_bytes(worker->buffer.to, 0, &size);
    puzzle_outputs_append(outputs, outputs->list.items, bytes, size);
    weft_output_clear(worker->buffer.to);
    if (worker->buffered.failed && !outputs->failed) {
        outputs->failed = true;
        outputs->error = worker->buffered.error;
    }
}

static bool deliver(void *user, size_t number, size_t task) {
    struct solving *solving = user;
    struct puzzle_outputs *outputs = &solving->outputs;
    const struct worker *worker = &solving->workers[number];
    if (worker->buffer.to)
        empty_buffer(outputs, worker);
    for (size_t k = 0; k < worker->verdict_count && !outputs->failed && !interrupted(); k++)
        outputs->failed =
            !report(solving, task * solving->task_size + k, &worker->verdicts[k], &outputs->error);
    return !outputs->failed && !interrupted();
}

static bool start_worker(struct solving *solving, struct worker *worker, const char *options,
                         bool buffered, weft_error *error) {
    worker->outputs = buffered ? &worker->buffered : &solving->outputs;
    worker->search = weft_puzzle_search_new(solving->file, options, error);
    if (!worker->search || !buffered)
        return worker->search;
    worker->buffer.to = weft_output_to_memory(NULL, error);
    worker->buffer.style = solving->outputs.list.items->style;
    worker->buffered.list.items = &worker->buffer;
    worker->buffered.list.count = 1;
    return worker->buffer.to;
}

// Threads keep their text until its turn comes, which suits a single stream of bounded answers.
static bool start_workers(struct solving *solving, weft_error *error) {
    struct run *run = solving->run;
    struct settings *settings = &run->settings;
    size_t puzzles = weft_puzzle_file_count(solving->file);
    bool bufferable = solving->outputs.list.count == 1 &&
                      !has_style(solving->outputs.list.items, "png") && !prints_each(settings);
    size_t count = workers_count(bufferable ? settings->threads : 1, puzzles);
    solving->task_size =
        count == 1 ? 1 : WEFT_MIN(puzzles / count / TASKS_PER_THREAD + 1, LARGEST_TASK);
    if (!json_set(&settings->search, "count_only", cJSON_CreateBool(settings->puzzle.count),
                  error) ||
        !json_set(&settings->search, "count_pauses", cJSON_CreateBool(settings->time_limit > 0),
                  error))
        return false;
    const char *options = json_print(run->pool, settings->search, error);
    solving->workers = WEFT_NEW(run->pool, struct worker, count);
    bool started = options && weft_pool_ok(run->pool, error);
    while (started && solving->worker_count < count)
        started = start_worker(solving, &solving->workers[solving->worker_count++], options,
                               count > 1, error);
    return started;
}

static void free_workers(struct solving *solving) {
    for (size_t k = 0; k < solving->worker_count; k++) {
        forget_verdicts(&solving->workers[k]);
        weft_puzzle_search_free(solving->workers[k].search);
        weft_output_free(solving->workers[k].buffer.to);
    }
}

static unsigned needs_lacking(const struct solving *solving) {
    unsigned lacking = solving->is_flatzinc ? 0 : NEEDS_FLATZINC;
    for (size_t k = 0; k < solving->outputs.list.count; k++)
        if (has_style(&solving->outputs.list.items[k], "png"))
            lacking |= NEEDS_TEXT;
    return lacking;
}

// The puzzles of a file are all of one kind.
static bool learn_kind(struct solving *solving, weft_error *error) {
    cJSON *first = json_take(weft_puzzle_file_describe(solving->file, 0, error), error);
    if (!first)
        return false;
    solving->optimizing = json_flag(first, "objective");
    solving->is_sudoku = strcmp(json_text(first, "format"), "sudoku") == 0;
    solving->is_flatzinc = strcmp(json_text(first, "format"), "flatzinc") == 0;
    cJSON_Delete(first);
    return true;
}

static bool prepare(struct solving *solving, weft_error *error) {
    const struct settings *settings = solving->settings;
    if (!learn_kind(solving, error))
        return false;
    if (settings->puzzle.unique &&
        (settings->puzzle.count || settings->puzzle.all || settings->puzzle.solutions))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--unique goes with none of --count, --all and --solutions");
    if (solving->optimizing && (settings->puzzle.count || settings->puzzle.unique))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s: solutions are counted only in a model without an objective",
                              settings->input);
    bool several = weft_puzzle_file_count(solving->file) > 1 || prints_each(settings);
    solving->outputs.outlast_signal = solving->optimizing;
    return puzzle_outputs_open(&solving->outputs, several) &&
           settings_check_needs(settings, needs_lacking(solving), error) &&
           (!settings->stats ||
            (puzzle_outputs_spare(&solving->outputs, settings->stats_path, error) &&
             stats_open(&solving->run->stats, settings->stats_path, error))) &&
           start_workers(solving, error);
}

static exit_status solve_puzzles(struct run *run, const weft_puzzle_file *file) {
    struct solving solving = {.run = run,
                              .settings = &run->settings,
                              .file = file,
                              .outputs = {.run = run, .file = file, .input = run->settings.input},
                              .task_size = 1};
    solving.outputs.failed = !prepare(&solving, &solving.outputs.error);
    size_t tasks = (weft_puzzle_file_count(file) - 1) / solving.task_size + 1;
    if (!solving.outputs.failed)
        workers_run(&(struct task_list){tasks, &solving, work, deliver}, solving.worker_count);
    bool answered = !interrupted() || (solving.worker_count > 0 && solving.workers->has_best);
    if (!puzzle_outputs_close(&solving.outputs, answered))
        solving.status = run_fail(run, &solving.outputs.error);
    free_workers(&solving);
    return solving.status;
}

exit_status command_solve(struct run *run) {
    const struct settings *settings = &run->settings;
    weft_error error = {WEFT_ERROR_INPUT, "--grade takes a value only in weft invent"};
    weft_puzzle_file *file = settings->inventing ? NULL : run_load_puzzles(run, &error);
    if (!file)
        return run_fail(run, &error);
    exit_status status = settings->puzzle.hint || settings->puzzle.grade
                             ? explain_puzzles(&(struct puzzle_outputs){
                                   .run = run, .file = file, .input = settings->input})
                             : solve_puzzles(run, file);
    weft_puzzle_file_free(file);
    return status;
}
