// weft flatzinc: the protocol by which MiniZinc drives a solver.
#include <inttypes.h>

#include "clock.h"
#include "solve.h"

struct answer {
    struct run *run;
    const weft_puzzle *puzzle;
    bool prints_each, failed;
    weft_error error;
};

static bool print_solution(struct answer *answer, const int64_t *values) {
    answer->failed |=
        !weft_puzzle_write(stdout, answer->puzzle, values, WEFT_STYLE_PLAIN, &answer->error);
    puts("----------");
    return fflush(stdout) == 0 && !answer->failed;
}

static bool on_solution(void *user, const struct hunter *hunter) {
    struct answer *answer = user;
    weft_stats stats = weft_solver_stats(hunter->solver);
    if (answer->run->settings.puzzle.verbose)
        console_say(&answer->run->console, "solution %" PRIu64 " after %.3f s", stats.solutions,
                    stats.seconds);
    return !answer->prints_each || print_solution(answer, hunter->values);
}

static void print_statistics(const weft_puzzle *puzzle, const struct hunter *hunter,
                             weft_stats stats, double loading) {
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {{"variables", weft_model_var_count(puzzle->model)},
                  {"propagators", weft_model_constraint_count(puzzle->model)},
                  {"nodes", stats.decisions},
                  {"failures", stats.conflicts},
                  {"restarts", stats.restarts},
                  {"nogoods", stats.nogoods},
                  {"solutions", stats.solutions}};
    for (size_t k = 0; k < WEFT_LENGTH(counts); k++)
        printf("%%%%%%mzn-stat: %s=%" PRIu64 "\n", counts[k].name, counts[k].value);
    if (puzzle->objective != WEFT_NONE && stats.solutions > 0)
        printf("%%%%%%mzn-stat: objective=%" PRId64 "\n", hunter->values[puzzle->objective]);
    printf("%%%%%%mzn-stat: initTime=%.6f\n%%%%%%mzn-stat: solveTime=%.6f\n%%%%%%mzn-stat-end\n",
           loading, stats.seconds);
}

static void print_ending(struct answer *answer, const struct hunter *hunter,
                         const struct attempt *attempt) {
    if (attempt->stats.solutions > 0 && !answer->prints_each)
        print_solution(answer, hunter->values);
    if (attempt->outcome == WEFT_GAVE_UP && attempt->stats.stop == WEFT_STOP_NONE)
        console_say(&answer->run->console, "%s", hunt_excuse(attempt));
    if (attempt->outcome == WEFT_EXHAUSTED)
        puts("==========");
    else if (attempt->stats.solutions == 0)
        puts(attempt->outcome == WEFT_IMPOSSIBLE ? "=====UNSATISFIABLE=====" : "=====UNKNOWN=====");
}

// MiniZinc may add its own limit to one that the user has passed on, and both hold.
static double time_left(const struct settings *settings, double loading) {
    double seconds = settings->search.time_limit, other = settings->puzzle.milliseconds / 1000.0;
    if (seconds == 0 || (other > 0 && other < seconds))
        seconds = other;
    return seconds > 0 ? WEFT_MAX(seconds - loading, 1e-6) : 0;
}

static bool solve(struct answer *answer, double loading) {
    const struct settings *settings = &answer->run->settings;
    bool optimizing = answer->puzzle->objective != WEFT_NONE;
    struct hunter hunter = {0};
    struct hunt hunt = {answer->puzzle, settings->search,
                        settings->puzzle.all || optimizing ? WEFT_UNLIMITED : 1, on_solution,
                        answer};
    hunt.search.time_limit = time_left(settings, loading);
    answer->prints_each = !optimizing || settings->puzzle.all || settings->puzzle.improving;
    // Otherwise only the best is printed, which is within any limit.
    if (settings->puzzle.solutions && answer->prints_each)
        hunt.most = settings->puzzle.solutions;
    struct attempt attempt = hunter_run(&hunter, &hunt, &answer->error);
    if (attempt.outcome != WEFT_FAILED)
        print_ending(answer, &hunter, &attempt);
    if (attempt.outcome != WEFT_FAILED && settings->puzzle.statistics)
        print_statistics(answer->puzzle, &hunter, attempt.stats, loading);
    hunter_free(&hunter);
    return attempt.outcome != WEFT_FAILED && !answer->failed &&
           (fflush(stdout) == 0 ||
            weft_error_set(&answer->error, WEFT_ERROR_FILE, "standard output: cannot write"));
}

// MiniZinc takes any status but 0 for an error, so the outcome is in the markers alone.
exit_status command_flatzinc(struct run *run) {
    double start = clock_seconds();
    struct answer answer = {.run = run};
    run->settings.puzzle.reading.format = WEFT_PUZZLE_FLATZINC;
    weft_puzzles *puzzles =
        weft_puzzles_load(run->settings.input, &run->settings.puzzle.reading, &answer.error);
    answer.puzzle = puzzles ? weft_puzzles_get(puzzles, 0) : NULL;
    if (puzzles && run->settings.puzzle.verbose)
        console_say(&run->console, "%zu variables and %zu propagators",
                    weft_model_var_count(answer.puzzle->model),
                    weft_model_constraint_count(answer.puzzle->model));
    bool solved = puzzles && solve(&answer, clock_seconds() - start);
    weft_puzzles_free(puzzles);
    return solved ? STATUS_SOLVED : run_fail(run, &answer.error);
}
