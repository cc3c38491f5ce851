// Invents puzzles: drafts one, thins its clues, and tries again until it has the grade that is
// wanted.
#include "setter.h"

// These end the attempts after a minute or so.
enum { MOST_ATTEMPTS = 1000, MOST_WORK = 1500000000 };

typedef struct inventor {
    setter job;
    const weft_puzzles *model;       // or NULL for a grid puzzle
    const weft_allocator *allocator; // of an instance, which may outlive the model
    drafter drafts;
    weft_puzzles *grids; // which has the latest draft of a grid puzzle
    weft_puzzle bare;    // that, without its clues
    uint32_t nearest;    // grade to the wanted ones so far, or 0
} inventor;

static void fail_with(setter *job, const weft_error *error) {
    weft_pool_fail(job->pool, error->status, "%s", error->message);
}

static void start_checking(setter *job) {
    job->now = (instance){WEFT_NEW(job->pool, int64_t, job->var_count),
                          WEFT_NEW(job->pool, bool, job->var_count)};
    if (is_setting(job))
        weft_setter_check(job, job->rules);
}

// The kind lists a clue for each cell, in order.
static bool draft_grid(inventor *maker) {
    setter *job = &maker->job;
    weft_puzzles *grids = maker->grids;
    weft_error error;
    grids->list.count = 0;
    weft_kind_of(grids->options.format)
        ->invent(grids, job->wanted->width, job->wanted->height, &job->random);
    if (!weft_puzzles_ok(grids, &error) || grids->list.count == 0) {
        fail_with(job, &error);
        return false;
    }
    const weft_puzzle *full = grids->list.items;
    maker->bare = *full;
    maker->bare.clue_count = 0;
    if (!job->checker) {
        job->var_count = full->clues->var + full->clue_count;
        weft_add_slots(job, full->clues->var, job->wanted->width, job->wanted->height, NULL);
        start_checking(job);
    }
    for (size_t k = 0; is_setting(job) && k < full->clue_count; k++)
        job->now.values[full->clues[k].var] = full->clues[k].value;
    return is_setting(job);
}

static weft_puzzles *publish_instance(inventor *maker) {
    setter *job = &maker->job;
    weft_error error;
    const char *data = weft_write_instance(maker->drafts.declared, maker->drafts.is_clue,
                                           job->now.values, job->now.is_given, job->pool);
    weft_puzzle_setup setup = {maker->model->options, maker->model->functions, .data = data};
    setup.options.allocator = maker->allocator;
    weft_puzzles *made =
        data ? weft_puzzles_parse_with(NULL, maker->model->source, &setup, &error) : NULL;
    if (data && !made)
        fail_with(job, &error);
    return made;
}

// The puzzle with the clues as they stand, for `withdraw`. NULL on failure.
static weft_puzzles *publish(inventor *maker) {
    setter *job = &maker->job;
    if (maker->model)
        return is_setting(job) ? publish_instance(maker) : NULL;
    weft_puzzle *puzzle = maker->grids->list.items;
    weft_pin_clues(job);
    if (!is_setting(job))
        return NULL;
    if (job->pins.count > 0)
        memcpy((weft_literal *)puzzle->clues, job->pins.items,
               job->pins.count * sizeof *puzzle->clues);
    puzzle->clue_count = job->pins.count;
    return maker->grids;
}

static void withdraw(const inventor *maker, weft_puzzles *published) {
    if (published != maker->grids)
        weft_puzzles_free(published);
}

// One that is too hard to explain has the highest grade.
static uint32_t grade(inventor *maker) {
    setter *job = &maker->job;
    weft_error error = {0};
    weft_puzzles *published = publish(maker);
    rulebook *book = published ? weft_rulebook_open(published, 0, &error) : NULL;
    explanation told = book ? weft_explain_puzzle(book, WANT_GRADE, &job->wanted->interrupt)
                            : (explanation){.grade = 0};
    if (published && (!book || !weft_pool_ok(book->pool, &error)))
        fail_with(job, &error);
    job->work += told.work;
    weft_rulebook_close(book);
    withdraw(maker, published);
    return told.grade > 0 ? told.grade : UINT32_MAX;
}

static uint32_t miss_of(const weft_invention *wanted, uint32_t found) {
    return found < wanted->least_grade ? wanted->least_grade - found
                                       : found - WEFT_MIN(found, wanted->most_grade);
}

static void copy_instance(const setter *job, instance to, instance from) {
    memcpy(to.values, from.values, job->var_count * sizeof *to.values);
    memcpy(to.is_given, from.is_given, job->var_count * sizeof *to.is_given);
}

// More clues mostly make a puzzle easier. So one that is too hard gets some back, and halving finds
// how many.
static bool reach_grade(inventor *maker, const move_list *moves, instance thinnest) {
    setter *job = &maker->job;
    copy_instance(job, thinnest, job->now);
    for (size_t low = 0, high = moves->count + 1, back = 0; low < high && is_setting(job);
         back = (low + high) / 2) {
        copy_instance(job, job->now, thinnest);
        for (size_t k = 0; k < back; k++)
            weft_take_back(job, &moves->items[moves->count - 1 - k]);
        uint32_t found = grade(maker);
        if (maker->nearest == 0 ||
            miss_of(job->wanted, found) < miss_of(job->wanted, maker->nearest))
            maker->nearest = found;
        if (miss_of(job->wanted, found) == 0)
            return true;
        *(found < job->wanted->least_grade ? &high : &low) =
            back + (found > job->wanted->most_grade);
    }
    return false;
}

static bool attempt(inventor *maker) {
    setter *job = &maker->job;
    if (!maker->model && !draft_grid(maker))
        return false;
    for (size_t k = 0; k < job->slots.count; k++)
        job->now.is_given[job->slots.items[k].var] = true;
    if (maker->model && !weft_draft(job, &maker->drafts))
        return false;
    move_list moves = {0};
    instance spare = {WEFT_NEW(job->pool, int64_t, job->var_count),
                      WEFT_NEW(job->pool, bool, job->var_count)};
    weft_thin(job, &moves);
    bool is_found =
        is_setting(job) && (job->wanted->most_grade == 0 || reach_grade(maker, &moves, spare));
    weft_release(job->pool, moves.items);
    weft_release(job->pool, spare.values);
    weft_release(job->pool, spare.is_given);
    return is_found;
}

static void give_up(inventor *maker) {
    if (maker->nearest == 0 || maker->nearest == UINT32_MAX)
        weft_pool_fail(maker->job.pool, WEFT_ERROR_GAVE_UP,
                       "gave up: no puzzle was found that those clues give just one answer");
    else
        weft_pool_fail(maker->job.pool, WEFT_ERROR_GAVE_UP,
                       "gave up: the nearest grade that was found is %u.%u", maker->nearest / 10,
                       maker->nearest % 10);
}

static weft_puzzles *invent(inventor *maker, weft_error *error) {
    setter *job = &maker->job;
    bool is_found = false;
    job->random.state = job->wanted->seed;
    for (uint32_t k = 0; !is_found && is_setting(job) &&
                         (job->wanted->is_tireless || (k < MOST_ATTEMPTS && job->work < MOST_WORK));
         k++)
        is_found = attempt(maker);
    if (!is_found)
        give_up(maker);
    weft_puzzles *made = is_setting(job) ? publish(maker) : NULL;
    weft_pool_ok(job->pool, error);
    weft_solver_free(job->checker);
    weft_drafter_close(&maker->drafts);
    weft_pool_free(job->pool);
    return made;
}

weft_puzzles *weft_invent_grid(const weft_puzzle_options *options, const weft_invention *wanted,
                               weft_error *error) {
    weft_puzzles *grids = weft_puzzles_new(options, error);
    if (!grids)
        return NULL;
    inventor maker = {.job = {weft_pool_new(options->allocator), wanted, .rules = &maker.bare},
                      .grids = grids};
    if (weft_puzzles_ok(grids, NULL) && !weft_kind_of(grids->options.format)->invent)
        weft_pool_fail(grids->pool, WEFT_ERROR_INPUT,
                       "only a Sudoku or a Slitherlink can be invented");
    grids->interrupt = &wanted->interrupt;
    bool is_ready = weft_puzzles_ok(grids, error) && weft_pool_ok(maker.job.pool, error);
    if (is_ready && invent(&maker, error)) {
        grids->interrupt = NULL;
        return grids;
    }
    if (!is_ready)
        weft_pool_free(maker.job.pool);
    weft_puzzles_free(grids);
    return NULL;
}

weft_puzzles *weft_invent_instance(const weft_puzzles *model, const weft_allocator *allocator,
                                   const weft_invention *wanted, weft_error *error) {
    const weft_puzzle *rules = model->list.items;
    if (rules->format != WEFT_PUZZLE_JSON || rules->objective != WEFT_NONE) {
        weft_error_set(error, WEFT_ERROR_INPUT,
                       "an instance can be invented only for a JSON model without an objective");
        return NULL;
    }
    inventor maker = {.job = {weft_pool_new(allocator), wanted, .rules = rules},
                      .model = model,
                      .allocator = allocator};
    if (!weft_pool_ok(maker.job.pool, error))
        return NULL;
    weft_drafter_open(&maker.job, model, &maker.drafts);
    start_checking(&maker.job);
    return invent(&maker, error);
}

weft_puzzles *weft_puzzles_invent(uint32_t width, uint32_t height, uint64_t seed,
                                  const weft_puzzle_options *options, weft_error *error) {
    return weft_puzzles_invent_until(width, height, seed, options, NULL, error);
}

weft_puzzles *weft_puzzles_invent_until(uint32_t width, uint32_t height, uint64_t seed,
                                        const weft_puzzle_options *options,
                                        const weft_interrupt *interrupt, weft_error *error) {
    weft_invention wanted = {seed, width, height,
                             .interrupt = interrupt ? *interrupt : (weft_interrupt){0}};
    return weft_invent_grid(options ? options : &(weft_puzzle_options){0}, &wanted, error);
}
