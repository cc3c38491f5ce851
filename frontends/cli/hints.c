// weft solve --hint and --grade: how the puzzles of a file are solved by reasoning.
#include "interrupt.h"
#include "solve.h"
#include "workers.h"

struct worker {
    cJSON *told;
    weft_error error;
};

struct explaining {
    struct puzzle_outputs *outputs;
    const struct settings *settings;
    const char *options;
    struct worker *workers;
    exit_status status;
};

static void work(void *user, size_t number, size_t index) {
    const struct explaining *job = user;
    struct worker *worker = &job->workers[number];
    cJSON_Delete(worker->told);
    worker->told =
        json_take(weft_puzzle_file_explain(job->outputs->file, index, job->options, &worker->error),
                  &worker->error);
}

static void put_line(struct puzzle_outputs *outputs, const char *start, const char *rest) {
    for (size_t k = 0; k < outputs->list.count; k++)
        if (!has_style(&outputs->list.items[k], "json"))
            puzzle_outputs_append(outputs, &outputs->list.items[k], start, strlen(start));
    puzzle_outputs_say(outputs, rest, NULL);
}

static void put_hints(struct puzzle_outputs *outputs, const cJSON *hints) {
    const cJSON *hint = NULL, *clue = NULL;
    int number = 0;
    cJSON_ArrayForEach (hint, hints) {
        char label[16];
        snprintf(label, sizeof label, "%d. ", ++number);
        put_line(outputs, label, json_text(hint, "text"));
        cJSON_ArrayForEach (clue, json_get(hint, "clues"))
            put_line(outputs, "    - ", clue->valuestring);
    }
}

static void put_grade(struct puzzle_outputs *outputs, const cJSON *told) {
    const cJSON *grade = json_get(told, "grade");
    const char *word = json_text(told, grade ? "level" : "outcome");
    char number[16];
    snprintf(number, sizeof number, "%.1f ", grade ? grade->valuedouble : 0);
    put_line(outputs, number, strcmp(word, "gave_up") == 0 ? "unknown" : word);
}

// The next hint alone needs no grade, and a grade needs no hints.
static void put_explanation(const struct explaining *job, size_t index, cJSON *told) {
    struct puzzle_outputs *outputs = job->outputs;
    const cJSON *hints = json_get(told, "hints");
    if (job->settings->puzzle.hint && index > 0)
        puzzle_outputs_say(outputs, "", NULL);
    put_hints(outputs, hints);
    if (job->settings->puzzle.grade)
        put_grade(outputs, told);
    else if (!hints->child && json_get(told, "grade"))
        puzzle_outputs_say(outputs, "nothing is left to deduce", NULL);
    char *json = cJSON_PrintUnformatted(told);
    outputs->failed |=
        !json && !weft_error_set(&outputs->error, WEFT_ERROR_MEMORY, "out of memory");
    puzzle_outputs_say(outputs, NULL, json);
    cJSON_free(json);
}

static bool deliver(void *user, size_t number, size_t index) {
    struct explaining *job = user;
    struct puzzle_outputs *outputs = job->outputs;
    const struct worker *worker = &job->workers[number];
    if (!worker->told) {
        outputs->error = worker->error;
        outputs->failed = !weft_error_prefix(&outputs->error, "%s", outputs->input);
        return false;
    }
    put_explanation(job, index, worker->told);
    if (json_get(worker->told, "message") && !outputs->failed) {
        bool gave_up = strcmp(json_text(worker->told, "outcome"), "gave_up") == 0;
        job->status = WEFT_MAX(job->status, gave_up ? STATUS_GAVE_UP : STATUS_IMPOSSIBLE);
        outputs->failed = !puzzle_complain(outputs, index, worker->told, &outputs->error);
    }
    return !outputs->failed && !interrupted();
}

static bool check_request(const struct explaining *job, weft_error *error) {
    const struct settings *settings = job->settings;
    for (size_t k = 0; k < job->outputs->list.count; k++)
        if (has_style(&job->outputs->list.items[k], "png"))
            return weft_error_set(error, WEFT_ERROR_INPUT,
                                  "a picture cannot show a hint or a grade");
    if (settings->puzzle.grade && settings->puzzle.hint != settings->puzzle.all)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--grade goes with both of --hint and --all, or with neither");
    return settings_check_needs(settings, NEEDS_SEARCH, error);
}

static bool prepare(struct explaining *job, size_t workers, weft_error *error) {
    struct run *run = job->outputs->run;
    struct settings *settings = &run->settings;
    const char *hints = !settings->puzzle.hint ? "none" : settings->puzzle.all ? "all" : "next";
    if (!puzzle_outputs_open(job->outputs, false) || !check_request(job, error) ||
        !json_set(&settings->search, "hints", cJSON_CreateString(hints), error))
        return false;
    job->options = json_print(run->pool, settings->search, error);
    job->workers = WEFT_NEW(run->pool, struct worker, workers);
    return job->options && weft_pool_ok(run->pool, error);
}

exit_status explain_puzzles(struct puzzle_outputs *outputs) {
    struct explaining job = {.outputs = outputs, .settings = &outputs->run->settings};
    size_t puzzles = weft_puzzle_file_count(outputs->file),
           workers = workers_count(job.settings->threads, puzzles);
    outputs->failed = !prepare(&job, workers, &outputs->error);
    if (!outputs->failed)
        workers_run(&(struct task_list){puzzles, &job, work, deliver}, workers);
    for (size_t k = 0; job.workers && k < workers; k++)
        cJSON_Delete(job.workers[k].told);
    return puzzle_outputs_close(outputs, !interrupted()) ? job.status
                                                         : run_fail(outputs->run, &outputs->error);
}
