// Going through the solutions of a puzzle.
#include <stdlib.h>

#include "deadline.h"
#include "puzzle_file.h"
#include "search.h"

struct weft_puzzle_search {
    weft_stepper stepper;
    weft_puzzle_file *file;
    const weft_puzzle *puzzle;
    size_t index;
    int64_t *values; // of the latest solution
    bool count_only, counts_pauses, has_values, started;
    atomic_bool cancelled; // the solver may be replaced, so another thread must not touch it
};

// Puzzles of one kind and size share a model, and so a solver.
static bool take_puzzle(weft_puzzle_search *search, const weft_puzzle *puzzle, weft_error *error) {
    weft_stepper *stepper = &search->stepper;
    if (!search->puzzle || search->puzzle->model != puzzle->model) {
        size_t count = search->count_only ? 0 : weft_model_var_count(puzzle->model);
        weft_solver *solver = weft_solver_new(puzzle->model, &stepper->options, error);
        if (!solver)
            return false;
        int64_t *values = weft_resize(stepper->handle.pool, search->values, count, sizeof *values);
        weft_solver_free(values ? stepper->solver : solver);
        if (!values)
            return weft_pool_ok(stepper->handle.pool, error);
        stepper->solver = solver;
        search->values = values;
    }
    search->puzzle = puzzle;
    return true;
}

static bool read_options(weft_puzzle_search *search, const char *options, weft_error *error) {
    weft_json json;
    weft_options_open(&json, &search->stepper.handle, options,
                      WEFT_NAMES(WEFT_SEARCH_KEYS, "count_only", "count_pauses"));
    search->stepper.options = weft_option_search(&json);
    search->count_only = weft_option_flag(&json, "count_only");
    search->counts_pauses = weft_option_flag(&json, "count_pauses");
    return weft_options_close(&json, error);
}

weft_puzzle_search *weft_puzzle_search_new(const weft_puzzle_file *file, const char *options,
                                           weft_error *error) {
    const weft_puzzle *first = weft_puzzle_file_get(file, 0, error);
    weft_puzzle_search *search =
        first ? weft_handle_new(&file->handle.context, sizeof *search, error) : NULL;
    if (!search)
        return NULL;
    search->file = weft_handle_retain(file);
    atomic_init(&search->cancelled, false);
    if (read_options(search, options, error) && take_puzzle(search, first, error))
        return search;
    weft_puzzle_search_free(search);
    return NULL;
}

void weft_puzzle_search_free(weft_puzzle_search *search) {
    if (!search)
        return;
    weft_solver_free(search->stepper.solver);
    weft_puzzle_file_free(search->file);
    weft_pool_free(search->stepper.handle.pool);
}

static bool search_ok(const weft_puzzle_search *search, weft_error *error) {
    return weft_given(search, "search", error) &&
           weft_stepper_ok(&search->stepper, "search", error);
}

static bool start(weft_puzzle_search *search, size_t index, uint64_t seed, weft_error *error) {
    const weft_puzzle *puzzle = weft_puzzle_file_get(search->file, index, error);
    if (!puzzle || !take_puzzle(search, puzzle, error))
        return false;
    search->index = index;
    search->stepper.options.seed = seed;
    search->stepper.state = WEFT_STATE_RUNNING;
    search->has_values = false;
    search->started = true;
    weft_solver_count_pauses(search->stepper.solver, search->counts_pauses);
    return weft_solver_start_with_clues(search->stepper.solver, puzzle->clues, puzzle->clue_count,
                                        seed, error) != WEFT_FAILED;
}

bool weft_puzzle_search_start(weft_puzzle_search *search, size_t index, uint64_t seed,
                              weft_error *error) {
    if (!search_ok(search, error))
        return false;
    atomic_store(&search->cancelled, false);
    return start(search, index, seed, error);
}

static void keep_solution(weft_puzzle_search *search) {
    size_t count = search->count_only ? 0 : weft_model_var_count(search->puzzle->model);
    for (weft_var var = 0; var < count; var++)
        search->values[var] = weft_solver_value(search->stepper.solver, var);
    search->has_values = !search->count_only;
}

static void pass_on_cancel(weft_stepper *stepper) {
    if (atomic_load(&((weft_puzzle_search *)stepper)->cancelled))
        weft_solver_cancel(stepper->solver);
}

// Within bounds that the model did not set, the end of a search may prove nothing.
static bool is_proved(const weft_puzzle_search *search, weft_outcome outcome) {
    const weft_puzzle *puzzle = search->puzzle;
    if (outcome == WEFT_IMPOSSIBLE)
        return !puzzle->clamped;
    return outcome != WEFT_EXHAUSTED || !puzzle->solutions_cut ||
           (puzzle->objective != WEFT_NONE && search->has_values &&
            llabs(search->values[puzzle->objective]) < puzzle->proved_within);
}

weft_state weft_puzzle_search_step(weft_puzzle_search *search, uint64_t budget, weft_error *error) {
    if (!search_ok(search, error) || (!search->started && !start(search, 0, 0, error)))
        return WEFT_STATE_FAILED;
    weft_stepper *stepper = &search->stepper;
    if (stepper->state == WEFT_STATE_SOLVED) {
        weft_solver_reject(stepper->solver);
        stepper->state = WEFT_STATE_RUNNING;
    }
    pass_on_cancel(stepper);
    weft_outcome outcome = weft_stepper_run(stepper, budget, pass_on_cancel);
    if (outcome == WEFT_SOLVED)
        keep_solution(search);
    return weft_stepper_settle(stepper, is_proved(search, outcome) ? outcome : WEFT_GAVE_UP, error);
}

weft_state weft_puzzle_search_next(weft_puzzle_search *search, weft_error *error) {
    return weft_puzzle_search_step(search, WEFT_UNLIMITED, error);
}

void weft_puzzle_search_cancel(weft_puzzle_search *search) {
    if (search)
        atomic_store(&search->cancelled, true);
}

static bool has_solution(const weft_puzzle_search *search, weft_error *error) {
    return weft_given(search, "search", error) &&
           (search->has_values ||
            weft_error_set(error, WEFT_ERROR_INPUT, "the search has kept no solution"));
}

bool weft_puzzle_search_write(const weft_puzzle_search *search, weft_output *output,
                              const char *name, const char *style, weft_error *error) {
    return has_solution(search, error) &&
           weft_write_puzzle(search->puzzle, search->values, output, name, style, error);
}

bool weft_puzzle_search_objective(const weft_puzzle_search *search, int64_t *value,
                                  weft_error *error) {
    if (!has_solution(search, error) || !weft_has_room(value, 1, 1, error))
        return false;
    if (search->puzzle->objective == WEFT_NONE)
        return weft_error_set(error, WEFT_ERROR_INPUT, "the model has no objective");
    *value = search->values[search->puzzle->objective];
    return true;
}

uint64_t weft_puzzle_search_count(const weft_puzzle_search *search, const char *name) {
    return search ? weft_stepper_count(&search->stepper, name) : 0;
}

char *weft_puzzle_search_stats(const weft_puzzle_search *search, weft_error *error) {
    weft_reply reply;
    if (!search_ok(search, error) || !weft_reply_open(&reply, &search->stepper.handle, error))
        return NULL;
    weft_reply_begin(&reply, NULL, '{');
    weft_stepper_add_stats(&search->stepper, &reply);
    if (search->has_values && search->puzzle->objective != WEFT_NONE)
        weft_reply_integer(&reply, "objective", search->values[search->puzzle->objective]);
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}

static void explain_giving_up(weft_reply *reply, weft_stop stop) {
    weft_reply_text(reply, "limit", weft_stop_word(stop));
    if (stop == WEFT_STOP_NONE)
        weft_reply_text(reply, "message",
                        "variables without bounds were searched only from -2^40 to 2^40, so "
                        "nothing is proved; give them bounds");
    else
        weft_reply_sentence(reply, "message", "gave up %s", weft_stop_phrase(stop));
}

static void explain_impossible(weft_reply *reply, const weft_puzzle_search *search) {
    weft_deadline deadline = weft_deadline_to_explain(&search->stepper);
    weft_interrupt interrupt = weft_deadline_interrupt(&deadline);
    weft_reply_text(reply, "message", "there is no solution");
    weft_add_puzzle_clash(reply, search->file, search->index, &interrupt);
}

char *weft_puzzle_search_explain(const weft_puzzle_search *search, weft_error *error) {
    weft_reply reply;
    if (!search_ok(search, error) || !weft_stepper_has_failed(&search->stepper, error) ||
        !weft_reply_open(&reply, &search->stepper.handle, error))
        return NULL;
    weft_reply_begin(&reply, NULL, '{');
    weft_reply_text(&reply, "outcome", weft_state_word(search->stepper.state));
    if (search->stepper.state == WEFT_STATE_IMPOSSIBLE)
        explain_impossible(&reply, search);
    else
        explain_giving_up(&reply, weft_solver_stats(search->stepper.solver).stop);
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}

weft_solver *weft_puzzle_search_solver(weft_puzzle_search *search) {
    return search ? search->stepper.solver : NULL;
}
