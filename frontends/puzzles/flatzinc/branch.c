// The value choices of search annotations.
#include "search.h"

static const value_choice choices[] = {
    {"indomain_min", AT_MIN, UP_TO},
    {"indomain", AT_MIN, UP_TO},
    {"indomain_max", AT_MAX, TAKE},
    {"indomain_median", AT_MEDIAN, TAKE},
    {"indomain_middle", AT_MIDDLE, TAKE},
    {"indomain_random", AT_RANDOM, TAKE},
    {"indomain_split", AT_HALF, UP_TO},
    {"indomain_reverse_split", AT_HALF, ABOVE},
    {"indomain_split_random", AT_HALF, EITHER},
    {"indomain_interval", AT_INTERVAL, UP_TO},
    {"outdomain_min", AT_MIN, ABOVE},
    {"outdomain_max", AT_MAX, LEAVE},
    {"outdomain_median", AT_MEDIAN, LEAVE},
    {"outdomain_random", AT_RANDOM, LEAVE},
};

const value_choice *weft_find_value_choice(const char *name) {
    for (size_t k = 0; k < WEFT_LENGTH(choices); k++)
        if (strcmp(choices[k].name, name) == 0)
            return &choices[k];
    return choices;
}

static const weft_range *first_range_past(const choice_point *point, int64_t value) {
    size_t low = 0, high = point->range_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (point->ranges[middle].max > value)
            high = middle;
        else
            low = middle + 1;
    }
    return &point->ranges[low];
}

// The first run of consecutive values above `value`, which must be below the greatest.
static weft_range run_above(const weft_call *call, const choice_point *point, int64_t value) {
    weft_var var = point->ref.var;
    weft_range run = {weft_next(call->store, var, value), weft_ref_max(call, point->ref)};
    if (point->ref.words > 0) {
        int64_t end = run.min;
        while (end < run.max && weft_has(call->store, var, end + 1))
            end++;
        run.max = end;
    } else if (point->range_count > 0) {
        // A bound that lies in a hole, until propagation moves it, counts as a value.
        const weft_range *declared = first_range_past(point, run.min - 1);
        run.min = WEFT_MIN(WEFT_MAX(run.min, declared->min), run.max);
        run.max = WEFT_MAX(WEFT_MIN(run.max, declared->max), run.min);
    }
    return run;
}

static weft_range first_run(const weft_call *call, const choice_point *point) {
    return run_above(call, point, weft_ref_min(call, point->ref) - 1);
}

static uint64_t length_of(weft_range run) {
    return (uint64_t)(run.max - run.min) + 1;
}

uint64_t weft_point_size(const weft_call *call, const choice_point *point) {
    if (point->range_count == 0)
        return weft_size(call->store, point->ref.var);
    weft_range run = first_run(call, point);
    uint64_t size = length_of(run);
    for (int64_t max = weft_ref_max(call, point->ref); run.max < max; size += length_of(run))
        run = run_above(call, point, run.max);
    return size;
}

int64_t weft_point_value(const weft_call *call, const choice_point *point, uint64_t skipped) {
    weft_range run = first_run(call, point);
    while (skipped >= length_of(run) && run.max < weft_ref_max(call, point->ref)) {
        skipped -= length_of(run);
        run = run_above(call, point, run.max);
    }
    return run.min + (int64_t)WEFT_MIN(skipped, length_of(run) - 1);
}

// The value closest to the mean of the bounds, or the smaller of two.
static int64_t middle_value(const weft_call *call, const choice_point *point, int64_t min,
                            int64_t max) {
    int64_t half = min + (max - min) / 2, below = min;
    weft_range run = first_run(call, point);
    for (; run.max < half; run = run_above(call, point, run.max))
        below = run.max;
    if (run.min <= half)
        return half;
    return below - min >= max - run.min ? below : run.min;
}

static int64_t pivot_of(const weft_call *call, const choice_point *point, int64_t min,
                        int64_t max) {
    switch (point->values->pivot) {
    case AT_MIN:
        return min;
    case AT_MAX:
        return max;
    case AT_MEDIAN:
        return weft_point_value(call, point, (weft_point_size(call, point) - 1) / 2);
    case AT_MIDDLE:
        return middle_value(call, point, min, max);
    case AT_RANDOM:
        return weft_point_value(
            call, point,
            weft_random_below(weft_store_random(call->store), weft_point_size(call, point)));
    default:
        break;
    }
    int64_t end = point->values->pivot == AT_INTERVAL ? first_run(call, point).max : max;
    return end < max ? end : min + (max - min) / 2;
}

weft_literal weft_point_decision(const weft_call *call, const choice_point *point) {
    weft_var var = point->ref.var;
    int64_t min = weft_ref_min(call, point->ref), max = weft_ref_max(call, point->ref),
            value = pivot_of(call, point, min, max);
    side wanted = point->values->side;
    if (wanted == EITHER)
        wanted = weft_random_below(weft_store_random(call->store), 2) ? ABOVE : UP_TO;
    if (wanted == UP_TO || wanted == ABOVE) {
        weft_literal lower = {var, WEFT_LE, value};
        return wanted == UP_TO ? lower : weft_negated(lower);
    }
    // A wide variable cannot lose an inner value, so it leaves that value for the lower ones.
    bool as_bound = value == min || value == max || (wanted == LEAVE && point->ref.words == 0);
    weft_literal taken = {var, !as_bound ? WEFT_EQ : value == min ? WEFT_LE : WEFT_GE, value};
    return wanted == TAKE ? taken : weft_negated(taken);
}
