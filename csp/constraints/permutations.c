// Many overlapping groups of variables, each of which takes every value once, as in a Sudoku.
//
// One propagator for them all has no queue to go through, and can reason where two groups overlap:
// a value that one of them can have only there, the other has nowhere else.
//
// This file revises a group at a time, and gives each change its cause. Small puzzles are revised
// on a board instead whenever the search needs no causes.
#include <weft/editor.h>

#include "permutations_board.h"

// A cause is one of these, plus RULES times the group or the overlap.
enum { TAKEN, ONLY_PLACE, LOCKED_IN_FIRST, LOCKED_IN_SECOND, RULES };

// Loops are unrolled for the sizes of an ordinary Sudoku.
enum { USUAL_SIZE = 9, USUAL_OUTSIDE = 6 };

typedef struct revision {
    board_stack boards;
    uint64_t *marked;   // the groups to revise
    uint64_t *touched;  // the groups whose overlaps are to be revised
    uint64_t *sweeping; // what that was when the present sweep began
} revision;

static size_t state_words(const permutations *data) {
    return weft_bits_words(data->group_count);
}

static void *create(const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    size_t words = state_words(call->data);
    uint64_t *sets = WEFT_NEW(pool, uint64_t, 3 * words);
    if (!sets)
        return NULL;
    revision made = {.marked = sets, .touched = sets + words, .sweeping = sets + 2 * words};
    return weft_copy(pool, &made, 1, sizeof made);
}

static void rebuild(const weft_call *call) {
    board_stack *boards = &((revision *)call->state)->boards;
    boards->depth = boards->is_current = 0;
}

WEFT_INLINE void mark_groups(const weft_call *call, uint32_t position) {
    const lists *groups = &((const permutations *)call->data)->groups_of;
    for (uint32_t k = groups->starts[position]; k < groups->starts[position + 1]; k++)
        weft_bits_add(((revision *)call->state)->marked, groups->items[k]);
}

static bool keep(const weft_call *call, uint32_t position, uint64_t values, uint32_t cause) {
    mark_groups(call, position);
    return narrow_cell(call, position, values, cause);
}

typedef struct census {
    uint64_t taken, taken_twice;     // by decided variables
    uint64_t offered, offered_twice; // by the others
} census;

WEFT_INLINE census census_of(const weft_call *call, const uint32_t *members, uint32_t size) {
    census seen = {0};
    for (uint32_t k = 0; k < size; k++) {
        uint64_t domain = values_in(call, members[k]),
                 single = domain & -(uint64_t)is_single(domain);
        seen.taken_twice |= seen.taken & single;
        seen.taken |= single;
        seen.offered_twice |= seen.offered & (domain ^ single);
        seen.offered |= domain ^ single;
    }
    return seen;
}

WEFT_INLINE bool revise_group(const weft_call *call, uint32_t group, uint32_t size) {
    const permutations *data = call->data;
    const uint32_t *members = members_of(data, group);
    census seen = census_of(call, members, size);
    if (seen.taken_twice || (seen.taken | seen.offered) != data->all_values)
        return weft_fail(call->store, group * RULES + (seen.taken_twice ? TAKEN : ONLY_PLACE));
    uint64_t stale = seen.offered & seen.taken,
             lone = seen.offered & ~seen.offered_twice & ~seen.taken;
    uint64_t places = 0;
    for (uint32_t k = 0; (stale | lone) && k < size; k++) {
        uint64_t values = values_in(call, members[k]);
        uint64_t affected = (values & (stale | lone)) != 0, open = !is_single(values);
        places |= (affected & open) << k;
    }
    EACH_IN_WORD (place, places) {
        uint64_t own = values_in(call, members[place]) & lone;
        if (!keep(call, members[place], own ? own & -own : ~stale,
                  group * RULES + (own ? ONLY_PLACE : TAKEN)))
            return false;
    }
    return true;
}

WEFT_INLINE bool revise_marked(const weft_call *call, uint32_t size) {
    revision *state = call->state;
    uint64_t *marked = state->marked, revised = 0;
    size_t words = state_words(call->data);
    for (uint32_t group = 0;; group++, revised++) {
        if ((group = weft_bits_next(marked, words, group)) == WEFT_NONE &&
            (group = weft_bits_next(marked, words, 0)) == WEFT_NONE)
            break;
        weft_bits_remove(marked, group);
        weft_bits_add(state->touched, group);
        if (!revise_group(call, group, size))
            return false;
    }
    weft_spend(call->store, revised);
    return true;
}

WEFT_INLINE uint64_t values_at(const weft_call *call, const uint32_t *positions, uint32_t count) {
    uint64_t values = 0;
    for (uint32_t k = 0; k < count; k++)
        values |= values_in(call, positions[k]);
    return values;
}

static bool even_out(const weft_call *call, uint32_t index, const uint64_t outside[2]) {
    const permutations *data = call->data;
    const overlap *both = &data->overlaps.items[index];
    for (uint32_t side = 0; side < 2; side++)
        for (uint32_t k = 0; outside[!side] & ~outside[side] && k < both->count; k++)
            if (values_in(call, both->outside[!side][k]) & ~outside[side] &&
                !keep(call, both->outside[!side][k], outside[side],
                      index * RULES + LOCKED_IN_FIRST + side))
                return false;
    return true;
}

// Either group has outside the overlap just the values that the other has.
WEFT_INLINE bool revise_overlap(const weft_call *call, uint32_t index, uint32_t count) {
    const permutations *data = call->data;
    const overlap *both = &data->overlaps.items[index];
    uint64_t outside[] = {values_at(call, both->outside[0], count),
                          values_at(call, both->outside[1], count)};
    return outside[0] == outside[1] || even_out(call, index, outside);
}

// The groups have their say after each overlap that narrows, since they find more for less.
WEFT_INLINE bool sweep_overlaps(const weft_call *call, uint32_t size) {
    const permutations *data = call->data;
    const revision *state = call->state;
    uint64_t revised = 0;
    for (uint32_t index = 0; index < data->overlaps.count; index++) {
        const overlap *both = &data->overlaps.items[index];
        if (!weft_bits_has(state->sweeping, both->groups[0]) &&
            !weft_bits_has(state->sweeping, both->groups[1]))
            continue;
        revised++;
        if (!(both->count == USUAL_OUTSIDE ? revise_overlap(call, index, USUAL_OUTSIDE)
                                           : revise_overlap(call, index, both->count)))
            return false;
        if (weft_bits_meet(state->marked, state->marked, state_words(data)) &&
            !revise_marked(call, size))
            return false;
    }
    weft_spend(call->store, revised);
    return true;
}

WEFT_INLINE bool reach_fixpoint(const weft_call *call, uint32_t size) {
    const revision *state = call->state;
    size_t words = state_words(call->data);
    weft_bits_range(state->touched, words, 0, 0);
    bool consistent = revise_marked(call, size);
    while (consistent && weft_bits_meet(state->touched, state->touched, words)) {
        weft_bits_copy(state->sweeping, state->touched, words);
        weft_bits_range(state->touched, words, 0, 0);
        consistent = sweep_overlaps(call, size);
    }
    return consistent;
}

WEFT_OUTLINE bool revise_with_causes(const weft_call *call) {
    const permutations *data = call->data;
    revision *state = call->state;
    if (state->boards.is_current) {
        weft_save(call->store, &state->boards.is_current);
        state->boards.is_current = false;
    }
    weft_bits_range(state->marked, state_words(data), 0,
                    call->from_scratch ? data->group_count : 0);
    for (size_t k = 0; k < call->changed_count; k++)
        mark_groups(call, call->changed[k]);
    return data->size == USUAL_SIZE ? reach_fixpoint(call, USUAL_SIZE)
                                    : reach_fixpoint(call, data->size);
}

// The search lends an editor only while it does without causes.
static bool needs_causes(const weft_call *call) {
    if (!weft_editor_open(call->store, call->first, 1).domains)
        return true;
    weft_editor_close(call->store, call->first, 0);
    return false;
}

static bool propagate(const weft_call *call) {
    if (!((const permutations *)call->data)->layout || needs_causes(call))
        return revise_with_causes(call);
    board_stack *boards = &((revision *)call->state)->boards;
#ifdef WEFT_BUILD_AVX2
    if (weft_store_has_avx2(call->store))
        return weft_revise_board_avx2(call, boards);
#endif
    return weft_revise_board(call, boards);
}

static bool check(const weft_call *call) {
    const permutations *data = call->data;
    for (uint32_t group = 0; group < data->group_count; group++)
        if (values_at(call, members_of(data, group), data->size) != data->all_values)
            return false;
    return true;
}

static void because_lost_at(const weft_call *call, const uint32_t *positions, uint32_t count,
                            uint64_t values, weft_var spared) {
    const cell *cells = ((const permutations *)call->data)->cells;
    for (uint32_t k = 0; k < count; k++) {
        cell own = cells[positions[k]];
        uint64_t lost = (values >> own.shift) & own.range;
        if (own.var != spared && lost)
            weft_because_lost(call->store, own.var, &lost);
    }
}

// The values that a deduction is about, with bit 0 for the groups' least.
static uint64_t lost_values(const weft_call *call, const weft_deduction *deduction) {
    if (!deduction->lost)
        return 0;
    int64_t base = weft_view_of(call->store, deduction->var).base;
    return *deduction->lost << (base - ((const permutations *)call->data)->min);
}

// The least value that no variable of the group but `spared` can have, and that one can.
static uint64_t homeless_value(const weft_call *call, uint32_t group, weft_var spared) {
    const permutations *data = call->data;
    uint64_t values = data->all_values;
    for (const uint32_t *member = members_of(data, group); member < members_of(data, group + 1);
         member++)
        values &= data->cells[*member].var == spared ? values_in(call, *member)
                                                     : ~values_in(call, *member);
    return values & -values;
}

static void because_taken(const weft_call *call, uint32_t group, const weft_deduction *deduction) {
    const permutations *data = call->data;
    const uint32_t *members = members_of(data, group);
    uint64_t values = deduction->lost ? lost_values(call, deduction)
                                      : census_of(call, members, data->size).taken_twice;
    for (uint32_t k = 0; k < data->size; k++)
        if (is_single(values_in(call, members[k])) && values_in(call, members[k]) & values &&
            data->cells[members[k]].var != deduction->var)
            weft_because_domain(call->store, data->cells[members[k]].var);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const permutations *data = call->data;
    uint32_t rule = deduction->cause % RULES, index = deduction->cause / RULES;
    if (rule == TAKEN) {
        because_taken(call, index, deduction);
    } else if (rule == ONLY_PLACE) {
        uint64_t value = homeless_value(call, index, deduction->var);
        if (value & lost_values(call, deduction))
            return false;
        because_lost_at(call, members_of(data, index), data->size, value, deduction->var);
    } else {
        const overlap *both = &data->overlaps.items[index];
        because_lost_at(call, both->outside[rule - LOCKED_IN_FIRST], both->count,
                        lost_values(call, deduction), WEFT_NONE);
    }
    return true;
}

const weft_propagator weft_permutations_propagator = {
    .name = "all different",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .explain = explain,
    .wants_changes = true,
    .idempotent = true,
};
