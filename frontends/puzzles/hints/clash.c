// Finds a few clues and givens that make a puzzle impossible.
#include "hints.h"

enum { BUDGET = 40000000, TRIAL_SHARE = 8 };

// The members are numbered as the clues are, and the givens follow those.
typedef struct inquiry {
    trials ask;
    const weft_interrupt *interrupt;
    number_list clues;
} inquiry;

static weft_outcome try_members(void *user, const uint32_t *members, size_t count) {
    inquiry *job = user;
    trials *ask = &job->ask;
    const rulebook *book = ask->book;
    if (ask->work > BUDGET || weft_is_interrupted(job->interrupt)) {
        ask->work = BUDGET + 1;
        return WEFT_GAVE_UP;
    }
    job->clues.count = ask->pins.count = 0;
    for (const uint32_t *member = members; member < members + count; member++)
        if (*member < book->clues.count)
            (void)WEFT_PUSH(ask->pool, job->clues, *member);
        else
            (void)WEFT_PUSH(ask->pool, ask->pins, book->givens[*member - book->clues.count]);
    weft_trials_use(ask, job->clues.items, job->clues.count);
    return weft_trials_run(ask, true);
}

puzzle_clash weft_find_puzzle_clash(const rulebook *book, const weft_interrupt *interrupt) {
    inquiry job = {.interrupt = interrupt};
    puzzle_clash clash = {.is_minimal = false};
    number_list members = {0};
    if (weft_trials_open(&job.ask, book, BUDGET / TRIAL_SHARE, &(weft_interrupt){0})) {
        for (size_t k = 0; k < job.ask.all.count; k++)
            (void)WEFT_PUSH(book->pool, members, job.ask.all.items[k]);
        for (size_t k = 0; k < book->given_count; k++)
            (void)WEFT_PUSH(book->pool, members, (uint32_t)(book->clues.count + k));
        if (try_members(&job, members.items, members.count) == WEFT_IMPOSSIBLE)
            clash.is_minimal = weft_shrink_clash(members.items, &members.count, try_members, &job);
        else
            members.count = 0;
    }
    for (size_t k = 0; k < members.count; k++) {
        uint32_t member = members.items[k];
        const char *text = member < book->clues.count
                               ? book->clues.items[member]
                               : weft_rulebook_say(book, book->givens[member - book->clues.count]);
        (void)WEFT_PUSH(book->pool, clash.members, text);
    }
    weft_trials_close(&job.ask);
    return clash;
}
