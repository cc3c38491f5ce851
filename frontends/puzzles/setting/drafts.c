// Drafts a model's puzzle: a solution that its clues define, while they are all given.
//
// A random solution seldom is one: a Kakuro with random digits has thousands of answers. So the
// draft is made again near a place where another answer differs, and the change is kept unless it
// leaves more open once the clues are propagated.
#include <stdlib.h>

#include "setter.h"

enum { FIRST_WORK = 20000000, PATIENCE = 400, WIDEST_REACH = 3 };

// Where a variable lies, by the last two indices of its array. One of a list has no place.
typedef struct place {
    int32_t x, y;
    bool is_on_grid;
} place;

static place place_of(const declaration *array, weft_var var) {
    if (array->dimensions < 2)
        return (place){0, 0, false};
    uint32_t width = array->shape[array->dimensions - 1],
             height = array->shape[array->dimensions - 2];
    return (place){(int32_t)((var - array->first) % width),
                   (int32_t)((var - array->first) / width % height), true};
}

static void add_clues(setter *job, drafter *made, const char *name) {
    weft_error error;
    const declaration *array = weft_find_declaration(made->declared, name, &error);
    if (!array || array->is_given) {
        if (array)
            weft_error_set(&error, WEFT_ERROR_INPUT,
                           "the data gives \"%s\" already; leave it out to have it invented", name);
        weft_pool_fail(job->pool, error.status, "%s", error.message);
        return;
    }
    bool *is_clue = &made->is_clue[array - made->declared->list.items];
    uint32_t width = array->dimensions > 0 ? array->shape[array->dimensions - 1] : 1,
             height = array->dimensions > 1 ? array->shape[array->dimensions - 2] : 1;
    for (uint32_t first = 0; !*is_clue && first < array->count; first += width * height)
        weft_add_slots(job, array->first + first, width, height, array->has_blank ? array : NULL);
    *is_clue = true;
    made->is_data[is_clue - made->is_clue] = array->has_blank;
}

// Clues with a blank are always given, so it is their blanks that must be symmetric.
static void post_symmetry(const setter *job, weft_model *model) {
    WEFT_EACH (each, job->slots)
        if (each->array && job->slots.items[each->partner].var != each->var)
            weft_post_clause(model,
                             (weft_literal[]){{each->var, WEFT_NE, each->array->blank},
                                              {job->slots.items[each->partner].var, WEFT_EQ,
                                               each->array->blank}},
                             2);
}

static void open_maker(setter *job, const weft_puzzles *model, drafter *made) {
    weft_error error;
    made->twin = weft_puzzles_twin(model, &error);
    if (made->twin) {
        made->twin->is_inventing = true;
        weft_puzzles_read_again(made->twin);
    }
    if (!made->twin || !weft_puzzles_ok(made->twin, &error)) {
        weft_pool_fail(job->pool, error.status, "%s", error.message);
        return;
    }
    weft_model *loose = made->twin->models.items->model;
    post_symmetry(job, loose);
    made->maker = weft_setter_solver(job, loose,
                                     &(weft_options){.value_order = WEFT_VALUES_WEIGHTED,
                                                     .recovery = WEFT_RECOVER_LEARN,
                                                     .work_limit = FIRST_WORK});
}

void weft_drafter_open(setter *job, const weft_puzzles *model, drafter *made) {
    const declarations *all = made->declared = job->rules->details;
    made->is_clue = WEFT_NEW(job->pool, bool, all->list.count);
    made->is_data = WEFT_NEW(job->pool, bool, all->list.count);
    job->model = made;
    for (weft_names name = job->wanted->clues; is_setting(job) && *name; name++)
        add_clues(job, made, *name);
    for (size_t index = 0; is_setting(job) && index < all->list.count; index++) {
        const declaration *array = &all->list.items[index];
        job->var_count = array->first + array->count;
        for (uint32_t k = 0;
             array->shown && !(made->is_clue[index] && array->has_blank) && k < array->count; k++)
            (void)WEFT_PUSH(job->pool, job->answers, array->first + k);
    }
    if (is_setting(job))
        open_maker(job, model, made);
}

void weft_drafter_close(drafter *made) {
    weft_solver_free(made->maker);
    weft_puzzles_free(made->twin);
    weft_puzzles_free(made->reading);
}

// NULL if the data is as it was, or on failure.
static weft_puzzles *read_with_clues(setter *job, const drafter *model) {
    const weft_puzzles *origin = model->declared->origin;
    weft_pool *scratch = weft_pool_new(origin->options.allocator);
    weft_puzzle_setup setup = {origin->options, origin->functions, .data = NULL};
    weft_puzzles *reading = NULL;
    weft_error error = {0};
    if (scratch)
        setup.data = weft_write_instance(model->declared, model->is_data, job->now.values,
                                         job->now.is_given, scratch);
    if (weft_pool_ok(scratch, &error) && setup.data &&
        (!model->reading || strcmp(setup.data, model->reading->data.bytes) != 0))
        reading = weft_puzzles_parse_with(NULL, origin->source, &setup, &error);
    if (error.status)
        weft_pool_fail(job->pool, error.status, "%s", error.message);
    weft_pool_free(scratch);
    return reading;
}

void weft_drafter_update(setter *job) {
    weft_puzzles *reading = is_setting(job) ? read_with_clues(job, job->model) : NULL;
    if (reading && weft_setter_check(job, reading->list.items)) {
        weft_puzzles_free(job->model->reading);
        job->model->reading = reading;
    } else {
        weft_puzzles_free(reading);
    }
}

// Takes a random solution under the pins as the draft.
static weft_outcome make(setter *job, const drafter *model) {
    weft_setter_start(job, model->maker, weft_random_next(&job->random));
    weft_outcome outcome = weft_setter_next(job, model->maker);
    for (weft_var var = 0; outcome == WEFT_SOLVED && var < job->var_count; var++)
        job->now.values[var] = weft_solver_value(model->maker, var);
    return outcome;
}

// In 65536ths of a bit: how much the clues leave open, short of a search.
static uint64_t openness(setter *job) {
    uint64_t bits = 0;
    weft_pin_clues(job);
    weft_setter_start(job, job->checker, 0);
    weft_solver_propagate(job->checker);
    for (size_t k = 0; is_setting(job) && k < job->answers.count; k++)
        bits += weft_log2(
            WEFT_MAX(weft_size(weft_solver_store(job->checker), job->answers.items[k]), 1));
    return bits;
}

// The answers in which the checker's solution differs or, if it has none, all.
static void list_doubts(setter *job, bool has_other, number_list *doubts) {
    doubts->count = 0;
    for (size_t k = 0; k < job->answers.count; k++) {
        weft_var var = job->answers.items[k];
        if (!has_other || weft_solver_value(job->checker, var) != job->now.values[var])
            (void)WEFT_PUSH(job->pool, *doubts, var);
    }
}

static bool is_near(setter *job, place centre, place other, int32_t reach) {
    if (centre.is_on_grid && other.is_on_grid)
        return abs(centre.x - other.x) + abs(centre.y - other.y) <= reach;
    return (int32_t)weft_random_below(&job->random, 2 * WIDEST_REACH) < reach;
}

// Holds the answer, and the clues that give the puzzle its form, but for those near one variable.
static void pin_all_but_near(setter *job, const drafter *model, weft_var doubt) {
    const declarations *all = model->declared;
    const declaration *home = all->list.items;
    while (doubt >= home->first + home->count)
        home++;
    int32_t reach = 1 + (int32_t)weft_random_below(&job->random, WIDEST_REACH);
    weft_pin_rules(job);
    for (size_t index = 0; index < all->list.count; index++) {
        const declaration *array = &all->list.items[index];
        bool is_held = array->shown || (model->is_clue[index] && array->has_blank);
        for (weft_var var = array->first; is_held && var < array->first + array->count; var++)
            if (var != doubt && !is_near(job, place_of(home, doubt), place_of(array, var), reach))
                weft_add_pin(job, (weft_literal){var, WEFT_EQ, job->now.values[var]});
    }
}

// Returns whether the draft has changed. `open` is its openness.
static bool redraft(setter *job, const drafter *model, weft_var doubt, int64_t *kept,
                    uint64_t *open) {
    size_t bytes = job->var_count * sizeof *kept;
    memcpy(kept, job->now.values, bytes);
    pin_all_but_near(job, model, doubt);
    if (make(job, model) != WEFT_SOLVED || memcmp(kept, job->now.values, bytes) == 0)
        return false;
    uint64_t now = openness(job);
    if (now > *open) {
        memcpy(job->now.values, kept, bytes);
        return false;
    }
    *open = now;
    return true;
}

static bool mend(setter *job, const drafter *model, int64_t *kept, number_list *doubts) {
    uint64_t open = openness(job), least = open;
    bool has_changed = true;
    for (uint32_t idle = 0; idle < PATIENCE && is_setting(job); idle++) {
        if (has_changed) {
            weft_outcome other = weft_find_other(job);
            if (other == WEFT_IMPOSSIBLE)
                return true;
            list_doubts(job, other == WEFT_SOLVED, doubts);
        }
        if (doubts->count == 0)
            return false;
        has_changed = redraft(
            job, model, doubts->items[weft_random_below(&job->random, doubts->count)], kept, &open);
        idle = open < least ? 0 : idle;
        least = open;
    }
    return false;
}

bool weft_draft(setter *job, drafter *model) {
    weft_pin_rules(job);
    weft_outcome outcome = make(job, model);
    if (outcome == WEFT_IMPOSSIBLE)
        return weft_pool_fail(job->pool, WEFT_ERROR_INPUT,
                              "the model has no solution%s, so no puzzle can be set",
                              job->wanted->symmetry ? " with symmetric clues" : "");
    number_list doubts = {0};
    int64_t *kept = WEFT_NEW(job->pool, int64_t, job->var_count);
    bool is_defined = kept && outcome == WEFT_SOLVED && mend(job, model, kept, &doubts);
    weft_release(job->pool, kept);
    weft_release(job->pool, doubts.items);
    return is_defined;
}
