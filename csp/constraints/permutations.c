// Many overlapping groups of variables, each of which takes every value once, as in a Sudoku.
//
// One propagator for them all has no queue to go through, and can reason where two groups overlap:
// a value that one of them can have only there, the other has nowhere else.
#include "permutations.h"

// A cause is one of these, plus RULES times the group or the overlap.
enum { TAKEN, ONLY_PLACE, LOCKED_IN_FIRST, LOCKED_IN_SECOND, RULES };

// Loops are unrolled for the sizes of an ordinary Sudoku.
enum { USUAL_SIZE = 9, USUAL_OUTSIDE = 6 };

// A solver's state is the set of groups to revise.
static size_t state_words(const permutations *data) {
    return weft_bits_words(data->group_count);
}

static void *create(const weft_call *call) {
    return WEFT_NEW(weft_store_pool(call->store), uint64_t, state_words(call->data));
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

typedef struct census {
    uint64_t taken, taken_twice;     // by decided variables
    uint64_t offered, offered_twice; // by the others
} census;

WEFT_INLINE census census_of(const uint64_t *domains, const uint32_t *members, uint32_t size) {
    census seen = {0};
    for (uint32_t k = 0; k < size; k++) {
        uint64_t domain = domains[members[k]], single = domain & -(uint64_t)is_single(domain);
        seen.taken_twice |= seen.taken & single;
        seen.taken |= single;
        seen.offered_twice |= seen.offered & (domain ^ single);
        seen.offered |= domain ^ single;
    }
    return seen;
}

WEFT_INLINE bool revise_group(const weft_call *call, uint32_t group, uint32_t size) {
    const permutations *data = call->data;
    const uint64_t *domains = call->domains + data->first.at;
    const uint32_t *members = members_of(data, group);
    census seen = census_of(domains, members, size);
    if (seen.taken_twice || (seen.taken | seen.offered) != data->all_values)
        return weft_fail(call->store, group * RULES + (seen.taken_twice ? TAKEN : ONLY_PLACE));
    uint64_t stale = seen.offered & seen.taken,
             lone = seen.offered & ~seen.offered_twice & ~seen.taken;
    uint64_t places = 0;
    for (uint32_t k = 0; (stale | lone) && k < size; k++)
        places |= (uint64_t)(((domains[members[k]] & (stale | lone)) != 0) &
                             !is_single(domains[members[k]]))
                  << k;
    EACH_IN_WORD (place, places) {
        uint64_t own = domains[members[place]] & lone;
        if (!keep(call, members[place], own ? own & -own : ~stale,
                  group * RULES + (own ? ONLY_PLACE : TAKEN)))
            return false;
    }
    return true;
}

WEFT_INLINE bool revise_marked(const weft_call *call, uint32_t size) {
    uint64_t *marked = call->state, revised = 0;
    size_t words = state_words(call->data);
    for (uint32_t group = 0;; group++, revised++) {
        if ((group = weft_bits_next(marked, words, group)) == WEFT_NONE &&
            (group = weft_bits_next(marked, words, 0)) == WEFT_NONE)
            break;
        weft_bits_remove(marked, group);
        if (!revise_group(call, group, size))
            return false;
    }
    weft_spend(call->store, revised);
    return true;
}

WEFT_INLINE uint64_t values_at(const uint64_t *domains, const uint32_t *positions, uint32_t count) {
    uint64_t values = 0;
    for (uint32_t k = 0; k < count; k++)
        values |= domains[positions[k]];
    return values;
}

static bool even_out(const weft_call *call, uint32_t index, const uint64_t outside[2]) {
    const permutations *data = call->data;
    const overlap *both = &data->overlaps.items[index];
    const uint64_t *domains = call->domains + data->first.at;
    for (uint32_t side = 0; side < 2; side++)
        for (uint32_t k = 0; outside[!side] & ~outside[side] && k < both->count; k++)
            if (domains[both->outside[!side][k]] & ~outside[side] &&
                !keep(call, both->outside[!side][k], outside[side],
                      index * RULES + LOCKED_IN_FIRST + side))
                return false;
    return true;
}

// Either group has outside the overlap just the values that the other has.
WEFT_INLINE bool revise_overlap(const weft_call *call, uint32_t index, uint32_t count) {
    const permutations *data = call->data;
    const overlap *both = &data->overlaps.items[index];
    const uint64_t *domains = call->domains + data->first.at;
    uint64_t outside[] = {values_at(domains, both->outside[0], count),
                          values_at(domains, both->outside[1], count)};
    return outside[0] == outside[1] || even_out(call, index, outside);
}

// The groups have their say after each overlap that narrows, since they find more for less.
WEFT_INLINE bool reach_fixpoint(const weft_call *call, uint32_t size) {
    const permutations *data = call->data;
    size_t total = data->overlaps.count, words = state_words(data);
    if (!revise_marked(call, size))
        return false;
    for (uint32_t index = 0, idle = 0; idle < total; index = index + 1 < total ? index + 1 : 0) {
        uint32_t count = data->overlaps.items[index].count;
        if (!(count == USUAL_OUTSIDE ? revise_overlap(call, index, USUAL_OUTSIDE)
                                     : revise_overlap(call, index, count)))
            return false;
        idle = weft_bits_meet(call->state, call->state, words) ? 0 : idle + 1;
        if (idle == 0 && !revise_marked(call, size))
            return false;
    }
    weft_spend(call->store, total);
    return true;
}

static bool propagate(const weft_call *call) {
    const permutations *data = call->data;
    weft_bits_range(call->state, state_words(data), 0, call->from_scratch ? data->group_count : 0);
    for (size_t k = 0; k < call->changed_count; k++)
        mark_groups(call, call->changed[k]);
    return data->size == USUAL_SIZE ? reach_fixpoint(call, USUAL_SIZE)
                                    : reach_fixpoint(call, data->size);
}

static bool check(const weft_call *call) {
    const permutations *data = call->data;
    for (uint32_t group = 0; group < data->group_count; group++)
        if (values_at(call->domains + data->first.at, members_of(data, group), data->size) !=
            data->all_values)
            return false;
    return true;
}

static void because_lost_at(const weft_call *call, const uint32_t *positions, uint32_t count,
                            uint64_t values, weft_var spared) {
    weft_var first = ((const permutations *)call->data)->first.var;
    for (uint32_t k = 0; k < count; k++)
        if (first + positions[k] != spared)
            weft_because_lost(call->store, first + positions[k], &values);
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
        because_lost_at(call, members_of(data, index), data->size, value, deduction->var);
    } else {
        const overlap *both = &data->overlaps.items[index];
        because_lost_at(call, both->outside[rule - LOCKED_IN_FIRST], both->count, *deduction->lost,
                        WEFT_NONE);
    }
    return true;
}

const weft_propagator weft_permutations_propagator = {
    .name = "all different",
    .check = check,
    .propagate = propagate,
    .create = create,
    .explain = explain,
    .wants_changes = true,
    .idempotent = true,
};
