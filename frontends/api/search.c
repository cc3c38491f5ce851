// Stepping a solver for a handle, and reporting how it stands.
#include "search.h"

#include <inttypes.h>

// A few milliseconds of work: an interrupt is noticed at once, and asking costs nothing.
enum { SLICE_WORK = 1 << 16 };

static const struct {
    const char *name;
    size_t offset;
} counts[] = {
    {"decisions", offsetof(weft_stats, decisions)},
    {"conflicts", offsetof(weft_stats, conflicts)},
    {"backtracks", offsetof(weft_stats, backtracks)},
    {"restarts", offsetof(weft_stats, restarts)},
    {"retractions", offsetof(weft_stats, retractions)},
    {"nogoods", offsetof(weft_stats, nogoods)},
    {"solutions", offsetof(weft_stats, solutions)},
    {"work", offsetof(weft_stats, work)},
    {"rounds", offsetof(weft_stats, rounds)},
    {"improvements", offsetof(weft_stats, improvements)},
};

static const struct {
    const char *word, *phrase;
} stops[] = {
    // The solver itself has then finished, but within bounds that the model did not set.
    [WEFT_STOP_NONE] = {"bounds", "at the bounds of its variables"},
    [WEFT_STOP_WORK] = {"work", "at the limit on work"},
    [WEFT_STOP_DECISIONS] = {"decisions", "at the limit on decisions"},
    [WEFT_STOP_CONFLICTS] = {"conflicts", "at the limit on conflicts"},
    [WEFT_STOP_TIME] = {"time", "at the time limit"},
    [WEFT_STOP_CANCELLED] = {"cancelled", "when it was cancelled"},
};

const char *weft_stop_word(weft_stop stop) {
    return stops[stop].word;
}

const char *weft_stop_phrase(weft_stop stop) {
    return stops[stop].phrase;
}

const char *weft_state_word(weft_state state) {
    static const char *const words[] = {
        [WEFT_STATE_RUNNING] = "running",       [WEFT_STATE_SOLVED] = "solved",
        [WEFT_STATE_IMPOSSIBLE] = "impossible", [WEFT_STATE_EXHAUSTED] = "solved",
        [WEFT_STATE_GAVE_UP] = "gave-up",       [WEFT_STATE_FAILED] = "failed",
        [WEFT_STATE_UNFINISHED] = "unfinished",
    };
    return words[state];
}

bool weft_stepper_ok(const weft_stepper *stepper, const char *what, weft_error *error) {
    if (!weft_given(stepper, what, error))
        return false;
    const weft_error *failure = weft_solver_error(stepper->solver);
    if (failure && error)
        *error = *failure;
    return !failure;
}

weft_outcome weft_stepper_run(weft_stepper *stepper, uint64_t budget,
                              weft_slice_observer *observe) {
    weft_outcome outcome = WEFT_RUNNING;
    do {
        if (stepper->state == WEFT_STATE_RUNNING && weft_handle_interrupted(&stepper->handle))
            break;
        uint64_t slice = WEFT_MIN(budget, SLICE_WORK);
        outcome = weft_solver_step(stepper->solver, slice);
        stepper->state = WEFT_STATE_RUNNING;
        budget -= slice;
        if (observe && outcome != WEFT_FAILED)
            observe(stepper);
    } while (outcome == WEFT_RUNNING && budget > 0);
    return outcome;
}

weft_state weft_state_of(weft_outcome outcome) {
    static const weft_state states[] = {
        [WEFT_RUNNING] = WEFT_STATE_RUNNING,       [WEFT_SOLVED] = WEFT_STATE_SOLVED,
        [WEFT_IMPOSSIBLE] = WEFT_STATE_IMPOSSIBLE, [WEFT_EXHAUSTED] = WEFT_STATE_EXHAUSTED,
        [WEFT_GAVE_UP] = WEFT_STATE_GAVE_UP,       [WEFT_FAILED] = WEFT_STATE_FAILED,
    };
    return states[outcome];
}

weft_state weft_stepper_settle(weft_stepper *stepper, weft_outcome outcome, weft_error *error) {
    if (outcome == WEFT_FAILED)
        weft_stepper_ok(stepper, "search", error);
    return stepper->state = weft_state_of(outcome);
}

static uint64_t count_at(const weft_stats *stats, size_t index) {
    uint64_t count = 0;
    memcpy(&count, (const char *)stats + counts[index].offset, sizeof count);
    return count;
}

uint64_t weft_stepper_count(const weft_stepper *stepper, const char *name) {
    if (!name || !weft_stepper_ok(stepper, "search", NULL))
        return 0;
    weft_stats stats = weft_solver_stats(stepper->solver);
    for (size_t k = 0; k < WEFT_LENGTH(counts); k++)
        if (strcmp(name, counts[k].name) == 0)
            return count_at(&stats, k);
    return 0;
}

void weft_stepper_add_stats(const weft_stepper *stepper, weft_reply *reply) {
    weft_stats stats = weft_solver_stats(stepper->solver);
    // The seed is a string, since JSON numbers lose 64-bit values.
    weft_reply_sentence(reply, "seed", "%" PRIu64, stepper->options.seed);
    weft_reply_text(reply, "outcome", weft_state_word(stepper->state));
    weft_reply_seconds(reply, "seconds", stats.seconds);
    for (size_t k = 0; k < WEFT_LENGTH(counts); k++)
        weft_reply_count(reply, counts[k].name, count_at(&stats, k));
    if (stepper->state == WEFT_STATE_GAVE_UP)
        weft_reply_text(reply, "limit", weft_stop_word(stats.stop));
}

bool weft_stepper_has_failed(const weft_stepper *stepper, weft_error *error) {
    return stepper->state == WEFT_STATE_IMPOSSIBLE || stepper->state == WEFT_STATE_GAVE_UP ||
           weft_error_set(error, WEFT_ERROR_INPUT,
                          "there is no failure to explain: the search is %s",
                          weft_state_word(stepper->state));
}
