// Domain-consistent all-different.
//
// Each variable is matched with a value of its own. From a value, go to its variable and on to that
// one's other values. If all that can be reached so is matched, those variables need all of those
// values, a *Hall set*, and no other variable can have one.
#include "distinct.h"

enum { MOST_VALUES = 1024, MOST_WORDS = MOST_VALUES / 64 };

typedef struct matching_data {
    const weft_ref *refs;
    uint32_t count;
    int64_t first; // the value of bit 0
    size_t words;
} matching_data;

typedef struct matching {
    uint64_t *domains;      // by variable, copied with a common bit 0
    uint32_t *value_of;     // by variable, or WEFT_NONE
    uint32_t *owner;        // by value, likewise
    uint32_t *reached_from; // by value: a variable
    uint32_t *queue;
    uint64_t done[MOST_WORDS], back[MOST_WORDS]; // room for two sets of values
} matching;

static void *create(const weft_call *call) {
    const matching_data *data = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    matching state = {
        .domains = WEFT_NEW(pool, uint64_t, data->count * data->words),
        .value_of = WEFT_NEW(pool, uint32_t, data->count),
        .owner = WEFT_NEW(pool, uint32_t, data->words * 64),
        .reached_from = WEFT_NEW(pool, uint32_t, data->words * 64),
        .queue = WEFT_NEW(pool, uint32_t, data->count + 1),
    };
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static void rebuild(const weft_call *call) {
    const matching_data *data = call->data;
    matching *state = call->state;
    memset(state->value_of, 0xff, data->count * sizeof *state->value_of);
    memset(state->owner, 0xff, data->words * 64 * sizeof *state->owner);
}

// Floods from a variable, and returns the first value that has no owner, or else WEFT_NONE with
// `values` as a Hall set and its variables in the queue, which ends with WEFT_NONE.
WEFT_INLINE uint32_t flood(matching *state, uint32_t start, uint64_t *values, size_t words) {
    uint32_t count = 1;
    state->queue[0] = start;
    memset(values, 0, words * sizeof *values);
    for (uint32_t done = 0; done < count; done++)
        for (size_t word = 0; word < words; word++) {
            uint64_t fresh = state->domains[state->queue[done] * words + word] & ~values[word];
            values[word] |= fresh;
            EACH_IN_WORD (bit, fresh) {
                uint32_t value = (uint32_t)(word * 64 + bit);
                state->reached_from[value] = state->queue[done];
                if (state->owner[value] == WEFT_NONE)
                    return value;
                if (state->owner[value] != start)
                    state->queue[count++] = state->owner[value];
            }
        }
    state->queue[count] = WEFT_NONE;
    return WEFT_NONE;
}

static void read_domains(const weft_call *call) {
    const matching_data *data = call->data;
    matching *state = call->state;
    for (uint32_t k = 0; k < data->count; k++) {
        uint64_t *domain = state->domains + k * data->words;
        for (size_t word = 0; word < data->words; word++)
            domain[word] = window_of(call, data->refs[k], data->first + 64 * (int64_t)word);
        if (state->value_of[k] != WEFT_NONE && !weft_bits_has(domain, state->value_of[k]))
            state->value_of[k] = state->owner[state->value_of[k]] = WEFT_NONE;
    }
}

// Returns false if some variables have too few values, which the last flood then has.
static bool match_all(const weft_call *call, uint64_t *values) {
    const matching_data *data = call->data;
    matching *state = call->state;
    read_domains(call);
    for (uint32_t k = 0; k < data->count; k++) {
        if (state->value_of[k] != WEFT_NONE)
            continue;
        uint32_t value = flood(state, k, values, data->words);
        if (value == WEFT_NONE)
            return false;
        while (value != WEFT_NONE) {
            uint32_t taker = state->owner[value] = state->reached_from[value],
                     freed = state->value_of[taker];
            state->value_of[taker] = value;
            value = freed;
        }
    }
    return true;
}

// Takes a Hall set's values from the variables that are not matched with them.
static bool reserve(const weft_call *call, const uint64_t *values) {
    const matching_data *data = call->data;
    matching *state = call->state;
    for (uint32_t k = 0; k < data->count; k++) {
        uint64_t *domain = state->domains + k * data->words;
        for (size_t word = 0; !weft_bits_has(values, state->value_of[k]) && word < data->words;
             word++) {
            if (!remove_window(call, data->refs[k], data->first + 64 * (int64_t)word,
                               domain[word] & values[word], k))
                return false;
            domain[word] &= ~values[word];
        }
    }
    return true;
}

// Adds to `values` those from which one of them can be reached.
WEFT_INLINE void spread_back(const matching *state, uint32_t count, uint64_t *values,
                             size_t words) {
    for (bool grown = true; grown;) {
        grown = false;
        for (uint32_t k = 0; k < count; k++)
            if (!weft_bits_has(values, state->value_of[k]) &&
                weft_bits_meet(state->domains + k * words, values, words)) {
                weft_bits_add(values, state->value_of[k]);
                grown = true;
            }
    }
}

// One flood serves all the variables that lead back to its start. Decided variables are left to
// the part that works by value.
WEFT_INLINE bool reserve_hall_sets(const weft_call *call, size_t words) {
    const matching_data *data = call->data;
    matching *state = call->state;
    uint64_t *done = state->done, *back = state->back, values[MOST_WORDS];
    weft_bits_range(done, words, 0, words * 64);
    for (uint32_t k = 0; k < data->count; k++)
        weft_bits_remove(done, state->value_of[k]);
    spread_back(state, data->count, done, words);
    for (uint32_t k = 0; k < data->count; k++) {
        if (weft_bits_has(done, state->value_of[k]) ||
            !weft_bits_several(state->domains + k * words, words))
            continue;
        weft_spend(call->store, data->count / 2);
        flood(state, k, values, words);
        if (!reserve(call, values))
            return false;
        weft_bits_range(back, words, state->value_of[k], state->value_of[k] + 1);
        spread_back(state, data->count, back, words);
        weft_bits_or(done, back, words);
    }
    return true;
}

static bool propagate(const weft_call *call) {
    const matching_data *data = call->data;
    uint64_t values[MOST_WORDS];
    weft_spend(call->store, data->count / 2);
    if (!match_all(call, values))
        return weft_fail(call->store, 0);
    return data->words == 1 ? reserve_hall_sets(call, 1) : reserve_hall_sets(call, data->words);
}

static void because_of_hall_set(const weft_call *call, const uint64_t *values) {
    const matching_data *data = call->data;
    for (const uint32_t *k = ((const matching *)call->state)->queue; *k != WEFT_NONE; k++)
        for (size_t word = 0; word < data->words; word++)
            because_window_lost(call, data->refs[*k], data->first + 64 * (int64_t)word,
                                ~values[word]);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const matching_data *data = call->data;
    matching *state = call->state;
    uint64_t values[MOST_WORDS], covered[MOST_WORDS] = {0};
    if (!match_all(call, values)) {
        because_of_hall_set(call, values);
        return true;
    }
    for (size_t word = 0; word < data->words; word++)
        EACH_IN_WORD (bit, window_lost(deduction, data->refs[deduction->cause],
                                       data->first + 64 * (int64_t)word)) {
            if (covered[word] >> bit & 1)
                continue;
            flood(state, state->owner[word * 64 + bit], values, data->words);
            because_of_hall_set(call, values);
            weft_bits_or(covered, values, data->words);
        }
    return true;
}

// The part that works by value checks it all.
static bool check(const weft_call *call) {
    (void)call;
    return true;
}

static const weft_propagator propagator = {
    .name = "all different",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .explain = explain,
    .priority = WEFT_PRIORITY_LATE,
};

void weft_post_matching_part(weft_model *model, const weft_ref *refs, size_t count) {
    int64_t min = WEFT_MAX_VALUE, max = -WEFT_MAX_VALUE;
    for (size_t k = 0; k < count; k++) {
        min = WEFT_MIN(min, refs[k].base);
        max = WEFT_MAX(max, weft_model_max(model, refs[k].var));
    }
    if (max - min >= MOST_VALUES || weft_forward_wake(refs, count) != WEFT_WAKE_ON_DECIDED)
        return;
    matching_data data = {refs, (uint32_t)count, min, weft_bits_words((size_t)(max - min) + 1)};
    posting post = {model, .def = {.propagator = &propagator, .continues = true}};
    weft_posting_add(&post, refs, count);
    weft_posting_finish(&post, &data, sizeof data);
}
