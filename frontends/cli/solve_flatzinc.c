// weft flatzinc: the protocol by which MiniZinc drives a solver.
#include <inttypes.h>

#include "clock.h"
#include "run.h"

struct answer {
    struct run *run;
    cJSON *model; // as the library describes it
    weft_puzzle_search *search;
    weft_output *out; // a signal does not stop it, so the best solution so far is still printed
    double loading;   // in seconds, as is the next
    double search_start;
    uint64_t found;
    bool prints_each;
    weft_error error;
};

static bool print_solution(struct answer *answer) {
    bool written =
        weft_puzzle_search_write(answer->search, answer->out, NULL, "plain", &answer->error);
    if (written)
        puts("----------");
    return run_flush(written, &answer->error);
}

static weft_state find_solutions(struct answer *answer, uint64_t most) {
    while (answer->found < most) {
        weft_state state = weft_puzzle_search_next(answer->search, &answer->error);
        if (state != WEFT_STATE_SOLVED)
            return state;
        answer->found++;
        if (answer->run->settings.puzzle.verbose)
            console_say(&answer->run->console, "solution %" PRIu64 " after %.3f s", answer->found,
                        clock_seconds() - answer->search_start);
        if (answer->prints_each && !print_solution(answer))
            return WEFT_STATE_FAILED;
    }
    return WEFT_STATE_SOLVED;
}

static bool print_statistics(struct answer *answer) {
    static const char *const counts[][2] = {{"nodes", "decisions"},
                                            {"failures", "conflicts"},
                                            {"restarts", "restarts"},
                                            {"nogoods", "nogoods"},
                                            {"solutions", "solutions"}};
    cJSON *stats =
        json_take(weft_puzzle_search_stats(answer->search, &answer->error), &answer->error);
    if (!stats)
        return false;
    printf("%%%%%%mzn-stat: variables=%" PRIu64 "\n%%%%%%mzn-stat: propagators=%" PRIu64 "\n",
           json_count(answer->model, "variables"), json_count(answer->model, "constraints"));
    for (size_t k = 0; k < WEFT_LENGTH(counts); k++)
        printf("%%%%%%mzn-stat: %s=%" PRIu64 "\n", counts[k][0], json_count(stats, counts[k][1]));
    int64_t objective = 0;
    if (weft_puzzle_search_objective(answer->search, &objective, NULL))
        printf("%%%%%%mzn-stat: objective=%" PRId64 "\n", objective);
    printf("%%%%%%mzn-stat: initTime=%.6f\n%%%%%%mzn-stat: solveTime=%.6f\n%%%%%%mzn-stat-end\n",
           answer->loading, cJSON_GetNumberValue(json_get(stats, "seconds")));
    cJSON_Delete(stats);
    return true;
}

// MiniZinc knows of its time limit, but not of bounds that weft had to make up.
static bool mention_bounds(struct answer *answer) {
    cJSON *why =
        json_take(weft_puzzle_search_explain(answer->search, &answer->error), &answer->error);
    if (!why)
        return false;
    if (strcmp(json_text(why, "limit"), "bounds") == 0)
        console_say(&answer->run->console, "%s", json_text(why, "message"));
    cJSON_Delete(why);
    return true;
}

static bool print_ending(struct answer *answer, weft_state state) {
    if ((answer->found > 0 && !answer->prints_each && !print_solution(answer)) ||
        (state == WEFT_STATE_GAVE_UP && !mention_bounds(answer)))
        return false;
    if (state == WEFT_STATE_EXHAUSTED)
        puts("==========");
    else if (answer->found == 0)
        puts(state == WEFT_STATE_IMPOSSIBLE ? "=====UNSATISFIABLE=====" : "=====UNKNOWN=====");
    return !answer->run->settings.puzzle.statistics || print_statistics(answer);
}

// MiniZinc may add its own limit to one that the user has passed on, and both hold.
static double time_left(const struct settings *settings, double loading) {
    double seconds = settings->time_limit, other = settings->puzzle.milliseconds / 1000.0;
    if (seconds == 0 || (other > 0 && other < seconds))
        seconds = other;
    return seconds > 0 ? WEFT_MAX(seconds - loading, 1e-6) : 0;
}

static bool prepare(struct answer *answer, const weft_puzzle_file *file) {
    struct run *run = answer->run;
    struct settings *settings = &run->settings;
    weft_error *error = &answer->error;
    answer->model = json_take(weft_puzzle_file_describe(file, 0, error), error);
    if (!answer->model || !json_set(&settings->search, "count_pauses", cJSON_CreateTrue(), error) ||
        !json_set(&settings->search, "time_limit",
                  cJSON_CreateNumber(time_left(settings, answer->loading)), error))
        return false;
    if (settings->puzzle.verbose)
        console_say(&run->console, "%" PRIu64 " variables and %" PRIu64 " propagators",
                    json_count(answer->model, "variables"),
                    json_count(answer->model, "constraints"));
    const char *options = json_print(run->pool, settings->search, error);
    answer->search = options ? weft_puzzle_search_new(file, options, error) : NULL;
    answer->out = answer->search ? standard_output_new(NULL, error) : NULL;
    answer->search_start = clock_seconds();
    return answer->out && weft_puzzle_search_start(answer->search, 0, settings->seed, error);
}

static bool solve(struct answer *answer) {
    const struct settings *settings = &answer->run->settings;
    bool optimizing = json_flag(answer->model, "objective");
    uint64_t most = settings->puzzle.all || optimizing ? UINT64_MAX : 1;
    answer->prints_each = !optimizing || settings->puzzle.all || settings->puzzle.improving;
    // Otherwise only the best is printed, which is within any limit.
    if (settings->puzzle.solutions && answer->prints_each)
        most = settings->puzzle.solutions;
    weft_state state = find_solutions(answer, most);
    return state != WEFT_STATE_FAILED && print_ending(answer, state) &&
           run_flush(true, &answer->error);
}

// MiniZinc takes any status but 0 for an error, so the outcome is in the markers alone.
exit_status command_flatzinc(struct run *run) {
    double start = clock_seconds();
    struct answer answer = {.run = run};
    weft_puzzle_file *file =
        json_set(&run->settings.reading, "format", cJSON_CreateString("flatzinc"), &answer.error)
            ? run_load_puzzles(run, &answer.error)
            : NULL;
    answer.loading = clock_seconds() - start;
    bool solved = file && prepare(&answer, file) && solve(&answer);
    weft_output_free(answer.out);
    weft_puzzle_search_free(answer.search);
    cJSON_Delete(answer.model);
    weft_puzzle_file_free(file);
    return solved ? STATUS_SOLVED : run_fail(run, &answer.error);
}
