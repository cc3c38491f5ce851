// Finds the all-different constraints that overlap as a Sudoku's do, and posts them as one.
#include "logic.h"

#include <stdlib.h>

// Smaller groups have little to gain. Larger ones, or very many, fit on no board of bits, and keep
// the matching that each has alone.
enum { LEAST_SIZE = 4, MOST_SIZE = 16, MOST_GROUPS = 256 };

// Variables that take each value from `min` on once. Those with the same values are a family.
typedef struct permutation {
    int64_t min;
    size_t size, order;
    weft_strength strength;
    weft_var vars[MOST_SIZE];
} permutation;

static bool uses_all_values(logic *encoder, const weft_var *vars, size_t count, int64_t *min) {
    if (count < LEAST_SIZE || count > MOST_SIZE ||
        !weft_model_has_vars(encoder->model, vars, count))
        return false;
    weft_range hull = weft_logic_range(encoder, *vars);
    for (size_t k = 0; k < count; k++) {
        weft_range range = weft_logic_range(encoder, vars[k]);
        hull = (weft_range){WEFT_MIN(hull.min, range.min), WEFT_MAX(hull.max, range.max)};
        if (weft_ref_of(encoder->model, vars[k]).words != 1)
            return false;
    }
    *min = hull.min;
    return hull.max - hull.min + 1 == (int64_t)count;
}

void weft_logic_all_different(logic *encoder, const weft_var *vars, size_t count,
                              weft_strength strength) {
    permutation group = {.size = count, .order = encoder->permutations.count, .strength = strength};
    if (encoder->book) {
        weft_rulebook_distinct(encoder->book, vars, count, strength);
        return;
    }
    if (!uses_all_values(encoder, vars, count, &group.min)) {
        weft_post_all_different(encoder->model, vars, count, strength);
        return;
    }
    memcpy(group.vars, vars, count * sizeof *vars);
    (void)WEFT_PUSH(encoder->pool, encoder->permutations, group);
}

static int by_family(const void *left, const void *right) {
    const permutation *a = left, *b = right;
    if (a->min != b->min)
        return a->min < b->min ? -1 : 1;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

// Whether they share several variables that are not constants.
static bool overlap(const logic *encoder, const permutation *one, const permutation *other) {
    size_t shared = 0;
    for (size_t a = 0; a < one->size; a++)
        for (size_t b = 0; b < other->size; b++)
            if (one->vars[a] == other->vars[b]) {
                weft_range range = weft_logic_range(encoder, one->vars[a]);
                shared += range.min < range.max;
            }
    return shared > 1;
}

static bool any_overlap(const logic *encoder, const permutation *family, size_t count) {
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++)
            if (overlap(encoder, &family[a], &family[b]))
                return true;
    return false;
}

static void post_family(logic *encoder, const permutation *family, size_t count) {
    if (count > MOST_GROUPS || !any_overlap(encoder, family, count)) {
        for (const permutation *group = family; group < family + count; group++)
            weft_post_all_different(encoder->model, group->vars, group->size, group->strength);
        return;
    }
    weft_var groups[MOST_GROUPS * MOST_SIZE];
    for (size_t k = 0; k < count; k++)
        memcpy(groups + k * family->size, family[k].vars, family->size * sizeof *groups);
    weft_post_permutations_of(encoder->model, groups, count, family->min,
                              family->min + (int64_t)family->size - 1);
}

void weft_logic_post_permutations(logic *encoder) {
    permutation *all = encoder->permutations.items;
    size_t count = encoder->permutations.count;
    if (count > 0)
        qsort(all, count, sizeof *all, by_family);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].min == all[first].min && all[end].size == all[first].size)
            end++;
        post_family(encoder, all + first, end - first);
    }
    weft_release(encoder->pool, all);
}
