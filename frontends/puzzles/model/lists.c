// Indices and slices, as Python has them. An index may depend on variables.
#include <inttypes.h>

#include "compiler.h"

typedef struct subscript {
    const char *at;
    bool is_slice, has_bounds[2];
    value index;
    int64_t bounds[2], step;
} subscript;

static value pick_within(compiler *job, const char *at, value list, weft_var index);

// Picks from lists of lists item by item.
static value pick_across(compiler *job, const char *at, value list, weft_var index) {
    uint32_t width = list.items->count;
    value *picked = WEFT_NEW(job->in.pool, value, width),
          *column = WEFT_NEW(job->in.pool, value, list.count);
    for (uint32_t k = 0; k < list.count; k++)
        if (weft_as_list(job, at, list.items[k]).count != width)
            weft_source_fail(&job->in, at,
                             "an index that is not known beforehand needs rows of equal length");
    for (uint32_t x = 0; x < width && !has_failed(job); x++) {
        for (uint32_t k = 0; k < list.count; k++)
            column[k] = list.items[k].items[x];
        picked[x] = pick_within(job, at, list_value(column, list.count), index);
    }
    return list_value(picked, has_failed(job) ? 0 : width);
}

static value pick_unknown(compiler *job, const char *at, value list, weft_var index) {
    // A negative index counts from the end, so the list then comes twice.
    size_t copies = weft_logic_range(&job->encoder, index).min < 0 ? 2 : 1,
           count = copies * list.count;
    const weft_var *items = weft_as_vars(job, at, list);
    weft_var *vars = WEFT_NEW(job->in.pool, weft_var, count);
    int64_t *numbers = WEFT_NEW(job->in.pool, int64_t, count),
            first = (int64_t)list.count - (int64_t)count;
    if (!weft_take_steps(job, at, count) || !items)
        return number_value(0);
    weft_range hull = {WEFT_MAX_VALUE, -WEFT_MAX_VALUE};
    bool known = true;
    for (size_t k = 0; k < count; k++) {
        weft_range range = weft_logic_range(&job->encoder, vars[k] = items[k % list.count]);
        hull = (weft_range){WEFT_MIN(hull.min, range.min), WEFT_MAX(hull.max, range.max)};
        known &= (numbers[k] = range.min) == range.max;
    }
    weft_var result = weft_logic_new_var(&job->encoder, hull);
    if (known)
        weft_post_lookup(job->encoder.model, numbers, count, first, index, result);
    else
        weft_post_element(job->encoder.model, vars, count, first, index, result);
    value picked = weft_var_value(job, result);
    picked.kind =
        list.items->kind == VALUE_WORD || list.items->kind == VALUE_TEXT ? VALUE_WORD : VALUE_SUM;
    return picked;
}

static value pick_within(compiler *job, const char *at, value list, weft_var index) {
    return (list.items->kind == VALUE_LIST ? pick_across : pick_unknown)(job, at, list, index);
}

// The index, confined to the list wherever it is reached.
static weft_var index_within(compiler *job, weft_var index, int64_t count) {
    weft_range range = weft_logic_range(&job->encoder, index);
    if (range.min >= -count && range.max < count)
        return index;
    index = weft_guarded(job, index, 0);
    weft_logic_clause(&job->encoder, &(weft_literal){index, WEFT_GE, -count}, 1);
    weft_logic_clause(&job->encoder, &(weft_literal){index, WEFT_LE, count - 1}, 1);
    return index;
}

value weft_pick(compiler *job, const char *at, value list, value index) {
    list = weft_as_list(job, at, list);
    index = weft_as_sum(job, at, index);
    int64_t place = index.constant + (index.constant < 0 ? list.count : 0);
    if (list.count == 0 || (index.count == 0 && (place < 0 || place >= list.count)))
        weft_raise(job, at, "the index %" PRId64 " is outside a list of %" PRIu32, index.constant,
                   list.count);
    if (has_failed(job) || list.count == 0)
        return number_value(0);
    if (index.count == 0)
        return list.items[place];
    return pick_within(job, at, list, index_within(job, weft_as_var(job, at, index), list.count));
}

static subscript read_subscript(compiler *job, const node *tree) {
    subscript read = {tree->at, tree->kind == NODE_SLICE, .step = 1};
    if (!read.is_slice) {
        read.index = weft_as_sum(job, tree->at, weft_evaluate(job, tree, false));
        if (read.index.count > 0)
            read.index = weft_var_value(job, weft_as_var(job, tree->at, read.index));
        return read;
    }
    const node *part = tree->first;
    for (size_t k = 0; k < 2; k++, part = part->next)
        if ((read.has_bounds[k] = part->kind != NODE_ABSENT))
            read.bounds[k] = weft_as_known(job, part->at, weft_evaluate(job, part, false));
    if (part->kind != NODE_ABSENT &&
        (read.step = weft_as_known(job, part->at, weft_evaluate(job, part, false))) == 0)
        weft_raise(job, part->at, "a step cannot be 0");
    return read;
}

static int64_t bound_of(const subscript *slice, size_t which, int64_t count) {
    int64_t least = slice->step < 0 ? -1 : 0, most = least + count, bound = slice->bounds[which];
    if (!slice->has_bounds[which])
        return (which == 0) == (slice->step > 0) ? least : most;
    bound += bound < 0 ? count : 0;
    return WEFT_MAX(least, WEFT_MIN(bound, most));
}

static value apply(compiler *job, value base, const subscript *next, const subscript *end);

static bool have_same_shape(value one, value other, ptrdiff_t depth) {
    if (depth == 0 || one.kind != VALUE_LIST || other.kind != VALUE_LIST)
        return true;
    bool same = one.count == other.count;
    for (uint32_t k = 0; same && depth > 1 && k < one.count; k++)
        same = have_same_shape(one.items[k], other.items[k], depth - 1);
    return same;
}

// Applies the later subscripts to each row, and then picks one. Among rows that differ in shape, a
// subscript that misses a row is an error only where that row is picked.
static value apply_unknown(compiler *job, value rows, const subscript *next, const subscript *end) {
    bool alike = true;
    for (uint32_t k = 1; k < rows.count; k++)
        alike &= have_same_shape(*rows.items, rows.items[k], end - next - 1);
    value *items = WEFT_NEW(job->in.pool, value, rows.count);
    bool *missed = WEFT_NEW(job->in.pool, bool, rows.count);
    const value *found = NULL;
    for (uint32_t k = 0; k < rows.count && weft_take_steps(job, next->at, 1); k++) {
        guard *outer = job->guard;
        value places[] = {number_value(k), number_value((int64_t)k - rows.count)};
        if (!alike)
            weft_push_guard(
                job, weft_compare(job, next->at, next->index, "in", list_value(places, 2), false));
        items[k] = apply(job, rows.items[k], next + 1, end);
        missed[k] = weft_pop_guards(job, outer);
        found = missed[k] ? found : &items[k];
    }
    if (!found && rows.count > 0)
        weft_raise(job, next->at, "the indices are outside every row");
    for (uint32_t k = 0; found && k < rows.count; k++)
        items[k] = missed[k] ? *found : items[k];
    return weft_pick(job, next->at, list_value(items, rows.count), next->index);
}

static value apply(compiler *job, value base, const subscript *next, const subscript *end) {
    if (next == end || has_failed(job))
        return base;
    if (!next->is_slice && next->index.count == 0)
        return apply(job, weft_pick(job, next->at, base, next->index), next + 1, end);
    base = weft_as_list(job, next->at, base);
    if (!next->is_slice)
        return apply_unknown(job, base, next, end);
    value_list items = {0};
    int64_t start = bound_of(next, 0, base.count), stop = bound_of(next, 1, base.count);
    if (next->step == 1 && next + 1 == end && start < stop)
        return list_value(base.items + start, (size_t)(stop - start));
    for (int64_t k = start;
         (next->step > 0 ? k < stop : k > stop) && weft_take_steps(job, next->at, 1);
         k += next->step) {
        value item = apply(job, base.items[k], next + 1, end);
        (void)WEFT_PUSH(job->in.pool, items, item);
    }
    return list_value(items.items, items.count);
}

value weft_index(compiler *job, const node *tree) {
    value base = weft_evaluate(job, tree->first, false);
    WEFT_ARRAY(subscript) parts = {0};
    for (const node *part = tree->first->next; part; part = part->next) {
        subscript read = read_subscript(job, part);
        (void)WEFT_PUSH(job->in.pool, parts, read);
    }
    return parts.items ? apply(job, base, parts.items, parts.items + parts.count) : base;
}
