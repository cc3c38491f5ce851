// Checks the groups of a permutations constraint, and finds where they overlap.
#include "permutations_board.h"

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
                                  *counts,
                                  {groups[0], groups[1]}});
}

static bool is_constant(const permutations *data, uint32_t position) {
    return position >= data->cell_count - data->size;
}

// Each overlap is noted at the first variable that it has. Sharing constants tells nothing new.
static void find_overlaps(weft_pool *pool, permutations *data) {
    const lists *groups = &data->groups_of;
    for (uint32_t group = 0; group < data->group_count; group++) {
        const uint32_t *members = members_of(data, group);
        uint64_t variables = 0;
        for (uint32_t place = 0; place < data->size; place++)
            variables |= (uint64_t)!is_constant(data, members[place]) << place;
        EACH_IN_WORD (place, variables)
            for (uint32_t k = groups->starts[members[place]]; groups->items[k] < group; k++) {
                uint64_t shared = shared_places(data, group, groups->items[k]) & variables;
                if (!is_single(shared) && __builtin_ctzll(shared) == (int)place)
                    add_overlap(pool, data, (uint32_t[]){group, groups->items[k]});
            }
    }
}

static bool check_groups(weft_model *model, const weft_var *groups, size_t group_count, int64_t min,
                         int64_t max) {
    bool fit = min <= max && (uint64_t)max - (uint64_t)min < 64 && group_count < WEFT_MAX_VARS / 64;
    size_t total = fit ? group_count * (size_t)(max - min + 1) : 0;
    if (!weft_model_has_vars(model, groups, total))
        return false;
    for (size_t k = 0; k < total; k++)
        fit &= weft_model_min(model, groups[k]) >= min && weft_model_max(model, groups[k]) <= max &&
               weft_ref_of(model, groups[k]).words == 1;
    return fit || weft_pool_fail(
                      weft_model_pool(model), WEFT_ERROR_INPUT,
                      "permutations need narrow variables within one range of at most 64 values");
}

// Makes the scope all the variables from the least in any group to the greatest. Constants, which
// may lie far from the others, are left out.
static void find_scope(weft_model *model, const weft_var *vars, size_t count,
                       weft_constraint_def *def) {
    weft_var first = WEFT_NONE, last = 0;
    for (size_t k = 0; k < count; k++)
        if (weft_model_min(model, vars[k]) < weft_model_max(model, vars[k])) {
            first = WEFT_MIN(first, vars[k]);
            last = WEFT_MAX(last, vars[k]);
        }
    def->first = first == WEFT_NONE ? *vars : first;
    def->count = first == WEFT_NONE ? 1 : (size_t)last - first + 1;
}

static bool list_cells(weft_model *model, const weft_var *groups, const weft_constraint_def *def,
                       permutations *data) {
    size_t total = (size_t)data->group_count * data->size;
    uint32_t *members = WEFT_NEW(weft_model_pool(model), uint32_t, total);
    cell *cells = WEFT_NEW(weft_model_pool(model), cell, data->cell_count);
    for (size_t k = 0; members && cells && k < total; k++) {
        weft_ref ref = weft_ref_of(model, groups[k]);
        uint64_t range = window_between(ref.base, ref.base, weft_model_max(model, ref.var));
        uint32_t shift = (uint32_t)(ref.base - data->min);
        members[k] = range == 1 ? (uint32_t)def->count + shift : ref.var - def->first;
        cells[members[k]] = (cell){ref.var, ref.at, shift, range};
    }
    data->is_plain = members && cells;
    for (size_t k = 0; data->is_plain && k < total; k++)
        data->is_plain = members[k] < def->count && cells[members[k]].shift == 0 &&
                         cells[members[k]].at == cells->at + members[k];
    data->members = members;
    data->cells = cells;
    return members && cells;
}

weft_constraint weft_post_permutations_of(weft_model *model, const weft_var *groups,
                                          size_t group_count, int64_t min, int64_t max) {
    if (group_count == 0)
        return weft_post_linear(model, NULL, NULL, 0, WEFT_EQ, 0);
    if (!check_groups(model, groups, group_count, min, max))
        return WEFT_NONE;
    weft_pool *pool = weft_model_pool(model);
    uint32_t size = (uint32_t)(max - min + 1);
    weft_constraint_def def = {.propagator = &weft_permutations_propagator};
    find_scope(model, groups, group_count * size, &def);
    permutations data = {.min = min,
                         .size = size,
                         .group_count = (uint32_t)group_count,
                         .cell_count = (uint32_t)def.count + size,
                         .all_values = window_between(min, min, max)};
    if (!list_cells(model, groups, &def, &data) || !list_groups(pool, &data, data.cell_count))
        return WEFT_NONE;
    find_overlaps(pool, &data);
    data.layout = weft_pool_error(pool) ? NULL : weft_lay_out_board(pool, &data);
    def.data = weft_copy(pool, &data, 1, sizeof data);
    return weft_post(model, &def);
}

weft_constraint weft_post_permutations(weft_model *model, const weft_var *groups,
                                       size_t group_count) {
    if (group_count == 0)
        return weft_post_permutations_of(model, groups, 0, 0, 0);
    if (!weft_model_has_vars(model, groups, 1))
        return WEFT_NONE;
    return weft_post_permutations_of(model, groups, group_count, weft_model_min(model, *groups),
                                     weft_model_max(model, *groups));
}
