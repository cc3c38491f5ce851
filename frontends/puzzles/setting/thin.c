// Takes clues away. A clue also stays if proving that it can go takes too long.
#include "setter.h"

static weft_var var_of(const setter *job, uint32_t index, size_t side) {
    const slot *own = &job->slots.items[index];
    return side == 0 ? own->var : job->slots.items[own->partner].var;
}

void weft_take_back(setter *job, const move *made) {
    for (size_t side = 0; side < 2; side++) {
        job->now.values[var_of(job, made->slot, side)] = made->values[side];
        job->now.is_given[var_of(job, made->slot, side)] = true;
    }
}

static bool fails_with(setter *job, weft_literal supposed) {
    weft_pin_clues(job);
    weft_add_pin(job, supposed);
    weft_setter_start(job, job->checker, 0);
    return weft_setter_next(job, job->checker) == WEFT_IMPOSSIBLE;
}

// Any further solution would have to break a clue that is gone, which is quicker to refute than
// looking for one is.
static bool is_implied(setter *job, weft_var var) {
    int64_t value = job->now.values[var];
    if (weft_view_of(weft_solver_store(job->checker), var).bits)
        return fails_with(job, (weft_literal){var, WEFT_NE, value});
    return fails_with(job, (weft_literal){var, WEFT_LE, value - 1}) &&
           fails_with(job, (weft_literal){var, WEFT_GE, value + 1});
}

static bool can_hide(setter *job, uint32_t index) {
    weft_var own = var_of(job, index, 0), partner = var_of(job, index, 1);
    job->now.is_given[own] = job->now.is_given[partner] = false;
    return is_implied(job, own) && (own == partner || is_implied(job, partner));
}

// Other clues make another puzzle, which must still have this answer, and no other.
static bool keeps_answer(setter *job) {
    weft_pin_clues(job);
    for (size_t k = 0; k < job->answers.count; k++)
        weft_add_pin(job, (weft_literal){job->answers.items[k], WEFT_EQ,
                                         job->now.values[job->answers.items[k]]});
    weft_setter_start(job, job->checker, 0);
    return weft_setter_next(job, job->checker) == WEFT_SOLVED &&
           weft_find_other(job) == WEFT_IMPOSSIBLE;
}

static void keep_or_take_back(setter *job, move made, bool is_kept, move_list *moves) {
    if (!is_kept || !WEFT_PUSH(job->pool, *moves, made))
        weft_take_back(job, &made);
}

static move move_at(const setter *job, uint32_t index) {
    return (move){index,
                  {job->now.values[var_of(job, index, 0)], job->now.values[var_of(job, index, 1)]}};
}

// A value that is listed earlier may say less, as a wall says less than one with a number on it.
static void weaken(setter *job, uint32_t index, move_list *moves) {
    const declaration *array = job->slots.items[index].array;
    int64_t *value = &job->now.values[var_of(job, index, 0)];
    for (size_t k = 0;
         *value != array->blank && k < array->value_count && array->values[k] != *value; k++) {
        move made = move_at(job, index);
        if (array->values[k] == array->blank)
            continue;
        *value = array->values[k];
        keep_or_take_back(job, made, keeps_answer(job), moves);
        if (*value == array->values[k])
            return;
    }
}

static void try_without(setter *job, uint32_t index, move_list *moves) {
    const slot *own = &job->slots.items[index];
    move made = move_at(job, index);
    if (!own->array) {
        keep_or_take_back(job, made, can_hide(job, index), moves);
    } else if (made.values[0] != own->array->blank) {
        job->now.values[own->var] = job->now.values[var_of(job, index, 1)] = own->array->blank;
        keep_or_take_back(job, made, keeps_answer(job), moves);
        weaken(job, index, moves);
        if (own->partner != index)
            weaken(job, own->partner, moves);
    }
}

void weft_thin(setter *job, move_list *moves) {
    number_list untried = {0};
    for (uint32_t index = 0; index < job->slots.count; index++)
        if (job->slots.items[index].partner >= index)
            (void)WEFT_PUSH(job->pool, untried, index);
    while (untried.count > 0 && is_setting(job)) {
        uint32_t *drawn = &untried.items[weft_random_below(&job->random, untried.count)],
                 index = *drawn;
        *drawn = untried.items[--untried.count];
        try_without(job, index, moves);
    }
    weft_release(job->pool, untried.items);
}
