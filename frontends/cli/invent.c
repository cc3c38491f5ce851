// weft invent: new puzzles, each with a single solution.
#include <inttypes.h>

#include "interrupt.h"
#include "paths.h"
#include "setters.h"
#include "solve.h"
#include "workers.h"

struct worker {
    weft_puzzle_file *made;
    weft_error error;
};

struct inventing {
    struct run *run;
    weft_puzzle_file *rules; // NULL for a Sudoku or a Slitherlink
    const char *options;
    struct worker *workers;
    struct puzzle_outputs outputs; // open from the first puzzle on, unless each has its own files
    bool is_open, has_own_files;
    exit_status status;
};

static void work(void *user, size_t number, size_t index) {
    const struct inventing *job = user;
    struct worker *worker = &job->workers[number];
    uint64_t seed = job->run->settings.seed + index;
    weft_puzzle_file_free(worker->made);
    worker->made =
        job->rules ? weft_puzzle_file_invent_from(job->rules, seed, job->options, &worker->error)
                   : weft_puzzle_file_invent(job->run->context, seed, job->options, &worker->error);
}

static bool close_outputs(struct inventing *job) {
    bool closed = !job->is_open || puzzle_outputs_close(&job->outputs, !interrupted());
    job->is_open = false;
    return closed;
}

static bool write_puzzle(struct inventing *job, const weft_puzzle_file *made, uint64_t seed) {
    const struct settings *settings = &job->run->settings;
    struct puzzle_outputs *outputs = &job->outputs;
    if (job->is_open) {
        puzzle_outputs_set_apart(outputs, strcmp(settings->input, "sudoku") == 0);
    } else {
        *outputs = (struct puzzle_outputs){.run = job->run,
                                           .file = made,
                                           .input = job->rules ? settings->input : NULL,
                                           .seed = &seed,
                                           .is_instance = job->rules != NULL,
                                           .pictures = outputs->pictures};
        job->is_open = true;
        puzzle_outputs_open(outputs, settings->maps > 1 && !job->has_own_files);
    }
    outputs->file = made;
    puzzle_outputs_write(outputs, NULL);
    return job->has_own_files ? close_outputs(job) : !outputs->failed;
}

static bool deliver(void *user, size_t number, size_t index) {
    struct inventing *job = user;
    struct run *run = job->run;
    struct worker *worker = &job->workers[number];
    uint64_t seed = run->settings.seed + index;
    if (worker->made && !write_puzzle(job, worker->made, seed)) {
        job->status = run_fail(run, &job->outputs.error);
        return false;
    }
    if (!worker->made && worker->error.status != WEFT_ERROR_GAVE_UP) {
        if (job->rules)
            weft_error_prefix(&worker->error, "%s", run->settings.input);
        job->status = run_fail(run, &worker->error);
        return false;
    }
    if (!worker->made) {
        console_say(&run->console, "%s: seed %" PRIu64 ": %s", run->settings.input, seed,
                    worker->error.message);
        job->status = STATUS_GAVE_UP;
    }
    return !interrupted();
}

static bool prepare_grid(struct settings *settings, weft_error *error) {
    if (!put_word(&settings->inventing, "format", settings->input, WORDS("sudoku", "slitherlink"),
                  error) ||
        !settings_check_needs(settings, NEEDS_RULES, error))
        return false;
    settings->input = json_text(settings->inventing, "format");
    if (settings->size.z > 1)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--size: a puzzle is flat, so give a width and a height");
    return !settings->size.x ||
           json_set(&settings->inventing, "size", size_item(settings->size), error);
}

static bool prepare_rules(struct inventing *job, weft_error *error) {
    struct settings *settings = &job->run->settings;
    if (!settings_check_needs(settings, NEEDS_GRID, error))
        return false;
    if (!json_get(settings->inventing, "clues"))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "say which of the model's variables are the clues: --clues NAMES");
    return json_set(&settings->reading, "format", cJSON_CreateString("json"), error) &&
           (job->rules = run_load_puzzles(job->run, error));
}

// A data file holds one instance, and so does a picture.
static bool check_outputs(struct inventing *job, weft_error *error) {
    const struct settings *settings = &job->run->settings;
    size_t marked = 0;
    for (size_t k = 0; k < settings->outputs.count; k++)
        marked += strstr(settings->outputs.items[k], SEED_MARK) != NULL;
    job->has_own_files = marked > 0;
    return settings->maps < 2 || marked == settings->outputs.count ||
           (marked == 0 && !job->rules) ||
           weft_error_set(error, WEFT_ERROR_INPUT,
                          "each puzzle needs a file of its own, so put " SEED_MARK
                          " in every name");
}

static bool prepare(struct inventing *job, size_t workers, weft_error *error) {
    struct run *run = job->run;
    struct settings *settings = &run->settings;
    if (settings->puzzle.grade)
        return weft_error_set(error, WEFT_ERROR_INPUT, "--grade needs a value: --grade=GRADE");
    bool is_file = strpbrk(settings->input, "./-") ||
                   (json_get(settings->inventing, "clues") &&
                    !read_word(settings->input, WORDS("sudoku", "slitherlink"), NULL));
    if (!(is_file ? prepare_rules(job, error) : prepare_grid(settings, error)) ||
        !check_outputs(job, error) || !json_set_all(&settings->inventing, settings->search, error))
        return false;
    job->options = json_print(run->pool, settings->inventing, error);
    job->workers = WEFT_NEW(run->pool, struct worker, workers);
    run_seed(run);
    return job->options && weft_pool_ok(run->pool, error);
}

exit_status command_invent(struct run *run) {
    weft_error error;
    struct inventing job = {.run = run};
    size_t count = WEFT_MAX(run->settings.maps, 1),
           workers = workers_count(run->settings.threads, count);
    if (prepare(&job, workers, &error))
        workers_run(&(struct task_list){count, &job, work, deliver}, workers);
    else
        job.status = run_fail(run, &error);
    if (!close_outputs(&job) && job.status != STATUS_BAD_INPUT)
        job.status = run_fail(run, &job.outputs.error);
    for (size_t k = 0; job.workers && k < workers; k++)
        weft_puzzle_file_free(job.workers[k].made);
    weft_puzzle_file_free(job.rules);
    return job.status;
}
