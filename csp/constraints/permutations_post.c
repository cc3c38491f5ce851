// Checks the groups of a permutations constraint, and finds where they overlap.
#include "permutations.h"

static bool list_groups(weft_pool *pool, permutations *data, size_t count) {
    size_t total = (size_t)data->group_count * data->size;
    lists made = {WEFT_NEW(pool, uint32_t, count + 1), WEFT_NEW(pool, uint32_t, total)};
    if (!made.starts || !made.items)
        return false;
    for (size_t k = 0; k < total; k++)
        made.starts[data->members[k]]++;
    for (size_t position = 0; position < count; position++)
        made.starts[position + 1] += made.starts[position];
    for (size_t k = total; k-- > 0;)
        made.items[--made.starts[data->members[k]]] = (uint32_t)(k / data->size);
    data->groups_of = made;
    return true;
}

// A bit for each place in one group whose variable the other has too.
static uint64_t shared_places(const permutations *data, uint32_t group, uint32_t other) {
    uint64_t places = 0;
    for (uint32_t a = 0; a < data->size; a++)
        for (uint32_t b = 0; b < data->size; b++)
            places |= (uint64_t)(members_of(data, group)[a] == members_of(data, other)[b]) << a;
    return places;
}

// Groups that have a variable twice can never hold, and need no overlap.
static void add_overlap(weft_pool *pool, permutations *data, const uint32_t groups[2]) {
    uint32_t positions[2][64], counts[2] = {0};
    for (size_t side = 0; side < 2; side++)
        EACH_IN_WORD (place, data->all_values & ~shared_places(data, groups[side], groups[!side]))
            positions[side][counts[side]++] = members_of(data, groups[side])[place];
    if (counts[0] == counts[1])
        (void)WEFT_PUSH(pool, data->overlaps,
                        (overlap){{weft_copy(pool, positions[0], *counts, sizeof(uint32_t)),
                                   weft_copy(pool, positions[1], *counts, sizeof(uint32_t))},
                                  *counts});
}

// Each overlap is noted at the first variable that it has.
static void find_overlaps(weft_pool *pool, permutations *data) {
    const lists *groups = &data->groups_of;
    for (uint32_t group = 0; group < data->group_count; group++)
        for (uint32_t place = 0; place < data->size; place++)
            for (uint32_t k = groups->starts[members_of(data, group)[place]];
                 groups->items[k] < group; k++) {
                uint64_t shared = shared_places(data, group, groups->items[k]);
                if (!is_single(shared) && __builtin_ctzll(shared) == (int)place)
                    add_overlap(pool, data, (uint32_t[]){group, groups->items[k]});
            }
}

// Whether the variables from `first` to `last` have the same range, in one word each.
static bool are_alike(weft_model *model, weft_var first, weft_var last) {
    bool alike = true;
    for (weft_var var = first; var <= last; var++)
        alike &= weft_model_min(model, var) == weft_model_min(model, first) &&
                 weft_model_max(model, var) == weft_model_max(model, first) &&
                 weft_ref_of(model, var).words == 1;
    return alike;
}

// Makes the scope all the variables from the least in any group to the greatest.
static bool find_scope(weft_model *model, const weft_var *groups, size_t group_count,
                       weft_constraint_def *def) {
    if (!weft_model_has_vars(model, groups, 1))
        return false;
    int64_t size = weft_model_max(model, *groups) - weft_model_min(model, *groups) + 1;
    size_t total = size <= 64 && group_count < WEFT_MAX_VARS / 64 ? group_count * (size_t)size : 0;
    weft_var first = *groups, last = first;
    for (size_t k = 0; k < total; k++) {
        first = WEFT_MIN(first, groups[k]);
        last = WEFT_MAX(last, groups[k]);
    }
    def->first = first;
    def->count = (size_t)last - first + 1;
    return weft_model_has_vars(model, &last, 1) &&
           ((total > 0 && are_alike(model, first, last)) ||
            weft_pool_fail(weft_model_pool(model), WEFT_ERROR_INPUT,
                           "permutations need variables of one block, with at most 64 values"));
}

weft_constraint weft_post_permutations(weft_model *model, const weft_var *groups,
                                       size_t group_count) {
    if (group_count == 0)
        return weft_post_linear(model, NULL, NULL, 0, WEFT_EQ, 0);
    weft_constraint_def def = {.propagator = &weft_permutations_propagator};
    if (!find_scope(model, groups, group_count, &def))
        return WEFT_NONE;
    weft_pool *pool = weft_model_pool(model);
    int64_t min = weft_model_min(model, def.first), max = weft_model_max(model, def.first);
    uint32_t size = (uint32_t)(max - min + 1);
    uint32_t *members = WEFT_NEW(pool, uint32_t, group_count * size);
    if (!members)
        return WEFT_NONE;
    for (size_t k = 0; k < group_count * size; k++)
        members[k] = groups[k] - def.first;
    permutations data = {weft_ref_of(model, def.first), size, (uint32_t)group_count,
                         window_between(min, min, max), .members = members};
    if (list_groups(pool, &data, def.count))
        find_overlaps(pool, &data);
    def.data = weft_copy(pool, &data, 1, sizeof data);
    return weft_post(model, &def);
}
