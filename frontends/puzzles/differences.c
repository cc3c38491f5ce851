// Finds comparisons of two variables that contradict each other in a circle, by Bellman and Ford's
// method: the shortest paths along them never settle if there is such a circle.
#include "logic.h"

// Looking further is left to the solver. So large a gap could overflow along a path.
enum { MOST_LOOKS = 1 << 24 };
#define LARGEST_GAP (INT64_C(1) << 36)

// `high` is at most `low` plus `gap`.
typedef struct difference {
    weft_var low, high;
    int64_t gap;
} difference;

void weft_logic_note_difference(logic *encoder, linear_sum sum, weft_relation relation,
                                int64_t constant) {
    if (sum.count != 2 || relation == WEFT_NE || constant > LARGEST_GAP ||
        constant < -LARGEST_GAP || (sum.coefficients[0] != 1 && sum.coefficients[0] != -1) ||
        sum.coefficients[1] != -sum.coefficients[0] || encoder->book)
        return;
    weft_var plus = sum.vars[sum.coefficients[0] < 0], minus = sum.vars[sum.coefficients[0] > 0];
    weft_range range = weft_logic_range(encoder, plus);
    if (range.max - range.min < WEFT_NARROW_VALUES)
        return;
    if (relation != WEFT_GE)
        (void)WEFT_PUSH(encoder->pool, encoder->differences, (difference){minus, plus, constant});
    if (relation != WEFT_LE)
        (void)WEFT_PUSH(encoder->pool, encoder->differences, (difference){plus, minus, -constant});
}

typedef struct path {
    int64_t length;
    size_t steps;
} path;

// A path of more steps than there are differences has gone round a circle, and got shorter by it.
static bool has_circle(const difference *all, size_t count, path *shortest) {
    bool changed = true;
    for (size_t looks = 0; changed && looks < MOST_LOOKS; looks += count) {
        changed = false;
        for (const difference *each = all; each < all + count; each++) {
            path through = {shortest[each->low].length + each->gap, shortest[each->low].steps + 1};
            if (through.length >= shortest[each->high].length)
                continue;
            if (through.steps > count)
                return true;
            shortest[each->high] = through;
            changed = true;
        }
    }
    return false;
}

void weft_logic_check_differences(logic *encoder) {
    size_t count = encoder->differences.count;
    path *shortest = count > 0 && count < MOST_LOOKS && !weft_pool_error(encoder->pool)
                         ? WEFT_NEW(encoder->pool, path, weft_model_var_count(encoder->model))
                         : NULL;
    // A bound that is false fails at once, ahead of whatever else is waiting.
    if (shortest && has_circle(encoder->differences.items, count, shortest))
        weft_logic_clause(encoder, NULL, 0);
    weft_release(encoder->pool, shortest);
    weft_release(encoder->pool, encoder->differences.items);
}
