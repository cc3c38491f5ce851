// Many overlapping groups of variables, each of which takes every value once, as in a Sudoku.
//
// One propagator for them all has no queue to go through, and can reason where two groups overlap:
// a value that one of them can have only there, the other has nowhere else.
#include "window.h"

// Lists end to end: list k is items[starts[k]] up to items[starts[k + 1]].
typedef struct lists {
    uint32_t *starts, *items;
} lists;

// Two groups that share several variables, which each has at the places in its mask.
typedef struct overlap {
    uint32_t groups[2];
    uint64_t shared[2];
} overlap;

typedef struct permutations {
    weft_ref first;
    uint32_t size, group_count;
    uint64_t all_values;
    const uint32_t *members; // by group: positions from `first`
    lists groups_of;         // by position
    WEFT_ARRAY(overlap) overlaps;
} permutations;

// A cause is one of these, plus RULES times the group or the overlap.
enum { TAKEN, ONLY_PLACE, LOCKED_IN_FIRST, LOCKED_IN_SECOND, RULES };

// A solver's state is the set of groups to revise.
static size_t state_words(const permutations *data) {
    return weft_bits_words(data->group_count);
}

static void *create(const weft_call *call) {
    return WEFT_NEW(weft_store_pool(call->store), uint64_t, state_words(call->data));
}

static const uint32_t *members_of(const permutations *data, uint32_t group) {
    return data->members + (size_t)group * data->size;
}

WEFT_INLINE void mark_groups(const weft_call *call, uint32_t position) {
    const lists *groups = &((const permutations *)call->data)->groups_of;
    for (uint32_t k = groups->starts[position]; k < groups->starts[position + 1]; k++)
        weft_bits_add(call->state, groups->items[k]);
}

static bool keep(const weft_call *call, uint32_t position, uint64_t values, uint32_t cause) {
    mark_groups(call, position);
    return weft_narrow(call->store, ((const permutations *)call->data)->first.var + position,
                       &values, cause);
}

static bool is_single(uint64_t values) {
    return (values & (values - 1)) == 0;
}

typedef struct census {
    uint64_t taken, taken_twice;     // by decided variables
    uint64_t offered, offered_twice; // by the others
} census;

WEFT_INLINE census census_of(const uint64_t *domains, const uint32_t *members, uint32_t size) {
    census seen = {0};
    for (uint32_t k = 0; k < size; k++) {
        uint64_t domain = domains[members[k]], single = is_single(domain) ? domain : 0;
        seen.taken_twice |= seen.taken & single;
        seen.taken |= single;
        seen.offered_twice |= seen.offered & (domain ^ single);
        seen.offered |= domain ^ single;
    }
    return seen;
}

static bool revise_group(const weft_call *call, uint32_t group) {
    const permutations *data = call->data;
    const uint64_t *domains = call->domains + data->first.at;
    const uint32_t *members = members_of(data, group);
    census seen = census_of(domains, members, data->size);
    if (seen.taken_twice || (seen.taken | seen.offered) != data->all_values)
        return weft_fail(call->store, group * RULES + (seen.taken_twice ? TAKEN : ONLY_PLACE));
    uint64_t stale = seen.offered & seen.taken,
             lone = seen.offered & ~seen.offered_twice & ~seen.taken;
    for (uint32_t k = 0; (stale | lone) && k < data->size; k++) {
        uint64_t domain = domains[members[k]], own = domain & lone;
        if (!(domain & (stale | lone)) || is_single(domain))
            continue;
        if (!(own ? keep(call, members[k], own & -own, group * RULES + ONLY_PLACE)
                  : keep(call, members[k], ~stale, group * RULES + TAKEN)))
            return false;
    }
    return true;
}

static bool revise_marked(const weft_call *call) {
    uint64_t *marked = call->state, revised = 0;
    size_t words = state_words(call->data);
    for (uint32_t group = 0;; group++, revised++) {
        if ((group = weft_bits_next(marked, words, group)) == WEFT_NONE &&
            (group = weft_bits_next(marked, words, 0)) == WEFT_NONE)
            break;
        weft_bits_remove(marked, group);
        if (!revise_group(call, group))
            return false;
    }
    weft_spend(call->store, revised);
    return true;
}

WEFT_INLINE uint64_t values_at(const uint64_t *domains, const uint32_t *members, uint64_t places) {
    uint64_t values = 0;
    EACH_IN_WORD (place, places)
        values |= domains[members[place]];
    return values;
}

// A group has as many places as values.
static uint64_t places_outside(const permutations *data, const overlap *both, size_t side) {
    return data->all_values & ~both->shared[side];
}

// Either group has outside the overlap just the values that the other has.
static bool revise_overlap(const weft_call *call, uint32_t index) {
    const permutations *data = call->data;
    const overlap *both = &data->overlaps.items[index];
    const uint64_t *domains = call->domains + data->first.at;
    uint64_t outside[2];
    for (size_t side = 0; side < 2; side++)
        outside[side] = values_at(domains, members_of(data, both->groups[side]),
                                  places_outside(data, both, side));
    for (uint32_t side = 0; outside[0] != outside[1] && side < 2; side++) {
        const uint32_t *members = members_of(data, both->groups[!side]);
        EACH_IN_WORD (place, places_outside(data, both, !side))
            if (domains[members[place]] & ~outside[side] &&
                !keep(call, members[place], outside[side], index * RULES + LOCKED_IN_FIRST + side))
                return false;
    }
    return true;
}

static bool propagate(const weft_call *call) {
    const permutations *data = call->data;
    uint64_t *marked = call->state;
    weft_bits_range(marked, state_words(data), 0, call->from_scratch ? data->group_count : 0);
    for (size_t k = 0; k < call->changed_count; k++)
        mark_groups(call, call->changed[k]);
    do {
        if (!revise_marked(call))
            return false;
        for (uint32_t index = 0; index < data->overlaps.count; index++)
            if (!revise_overlap(call, index))
                return false;
        weft_spend(call->store, data->overlaps.count);
    } while (weft_bits_meet(marked, marked, state_words(data)));
    return true;
}

static bool check(const weft_call *call) {
    const permutations *data = call->data;
    for (uint32_t group = 0; group < data->group_count; group++)
        if (values_at(call->domains + data->first.at, members_of(data, group), data->all_values) !=
            data->all_values)
            return false;
    return true;
}

static void because_lost_at(const weft_call *call, uint32_t group, uint64_t places, uint64_t values,
                            weft_var spared) {
    const permutations *data = call->data;
    EACH_IN_WORD (place, places)
        if (data->first.var + members_of(data, group)[place] != spared)
            weft_because_lost(call->store, data->first.var + members_of(data, group)[place],
                              &values);
}

// The least value that no variable of the group but `spared` can have, and that one can.
static uint64_t homeless_value(const weft_call *call, uint32_t group, weft_var spared) {
    const permutations *data = call->data;
    const uint64_t *domains = call->domains + data->first.at;
    uint64_t values = spared == WEFT_NONE ? data->all_values : domains[spared - data->first.var];
    for (const uint32_t *member = members_of(data, group); member < members_of(data, group + 1);
         member++)
        if (data->first.var + *member != spared)
            values &= ~domains[*member];
    return values & -values;
}

static void because_taken(const weft_call *call, uint32_t group, const weft_deduction *deduction) {
    const permutations *data = call->data;
    const uint64_t *domains = call->domains + data->first.at;
    const uint32_t *members = members_of(data, group);
    uint64_t values =
        deduction->lost ? *deduction->lost : census_of(domains, members, data->size).taken_twice;
    for (uint32_t k = 0; k < data->size; k++)
        if (is_single(domains[members[k]]) && domains[members[k]] & values &&
            data->first.var + members[k] != deduction->var)
            weft_because_domain(call->store, data->first.var + members[k]);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const permutations *data = call->data;
    uint32_t rule = deduction->cause % RULES, index = deduction->cause / RULES;
    if (rule == TAKEN) {
        because_taken(call, index, deduction);
    } else if (rule == ONLY_PLACE) {
        uint64_t value = homeless_value(call, index, deduction->var);
        if (deduction->lost && value & *deduction->lost)
            return false;
        because_lost_at(call, index, data->all_values, value, deduction->var);
    } else {
        const overlap *both = &data->overlaps.items[index];
        size_t side = rule - LOCKED_IN_FIRST;
        because_lost_at(call, both->groups[side], places_outside(data, both, side),
                        *deduction->lost, WEFT_NONE);
    }
    return true;
}

static const weft_propagator propagator = {
    .name = "all different",
    .check = check,
    .propagate = propagate,
    .create = create,
    .explain = explain,
    .wants_changes = true,
    .idempotent = true,
};

// Posting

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

static overlap overlap_of(const permutations *data, uint32_t one, uint32_t other) {
    overlap both = {.groups = {one, other}};
    for (uint32_t a = 0; a < data->size; a++)
        for (uint32_t b = 0; b < data->size; b++)
            if (members_of(data, one)[a] == members_of(data, other)[b]) {
                both.shared[0] |= UINT64_C(1) << a;
                both.shared[1] |= UINT64_C(1) << b;
            }
    return both;
}

// Each overlap is noted at the first variable that it has.
static void find_overlaps(weft_pool *pool, permutations *data) {
    const lists *groups = &data->groups_of;
    for (uint32_t group = 0; group < data->group_count; group++)
        for (uint32_t place = 0; place < data->size; place++) {
            uint32_t position = members_of(data, group)[place];
            for (uint32_t k = groups->starts[position]; groups->items[k] < group; k++) {
                overlap both = overlap_of(data, group, groups->items[k]);
                if (!is_single(both.shared[0]) && __builtin_ctzll(both.shared[0]) == (int)place)
                    (void)WEFT_PUSH(pool, data->overlaps, both);
            }
        }
}

weft_constraint weft_post_permutations(weft_model *model, const weft_var *groups,
                                       size_t group_count) {
    if (group_count == 0)
        return weft_post_linear(model, NULL, NULL, 0, WEFT_EQ, 0);
    if (!weft_model_has_vars(model, groups, 1))
        return WEFT_NONE;
    weft_pool *pool = weft_model_pool(model);
    int64_t min = weft_model_min(model, *groups), max = weft_model_max(model, *groups);
    size_t total = max - min < 64 && group_count < WEFT_MAX_VARS / 64
                       ? group_count * (size_t)(max - min + 1)
                       : 0;
    weft_var first = *groups, last = first;
    for (size_t k = 0; k < total; k++) {
        first = WEFT_MIN(first, groups[k]);
        last = WEFT_MAX(last, groups[k]);
    }
    if (!weft_model_has_vars(model, &last, 1))
        return WEFT_NONE;
    bool alike = total > 0;
    for (weft_var var = first; var <= last; var++)
        alike &= weft_model_min(model, var) == min && weft_model_max(model, var) == max &&
                 weft_ref_of(model, var).words == 1;
    if (!alike)
        weft_pool_fail(pool, WEFT_ERROR_INPUT,
                       "permutations need variables of one block, with at most 64 values");
    uint32_t *members = alike ? WEFT_NEW(pool, uint32_t, total) : NULL;
    if (!members)
        return WEFT_NONE;
    for (size_t k = 0; k < total; k++)
        members[k] = groups[k] - first;
    permutations data = {weft_ref_of(model, first), (uint32_t)(max - min + 1),
                         (uint32_t)group_count, window_between(min, min, max), .members = members};
    if (list_groups(pool, &data, last - first + 1))
        find_overlaps(pool, &data);
    return weft_post(model, &(weft_constraint_def){.propagator = &propagator,
                                                   .data = weft_copy(pool, &data, 1, sizeof data),
                                                   .first = first,
                                                   .count = last - first + 1});
}
