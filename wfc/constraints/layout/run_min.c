// No straight line of cells that hold some tiles is shorter than a limit.
//
// A *stop* is an edge of the map, or a cell that cannot hold the tiles. All that follows from the
// limit follows within that many cells of a stop.
#include "run.h"

static const char too_short[] = "the run of these tiles is too short";

typedef struct line {
    const weft_call *call;
    const run_rule *rule;
    const uint64_t *domains;
    axis along;
} line;

static bool may_hold(const line *on, weft_cell cell) {
    const run_rule *rule = on->rule;
    return cell != WEFT_NONE && !is_hole(rule->topology, cell) &&
           weft_bits_meet(on->domains + cell * rule->words, rule->values.yes, rule->words);
}

static bool must_hold(const line *on, weft_cell cell) {
    const run_rule *rule = on->rule;
    return weft_bits_within(on->domains + cell * rule->words, rule->values.yes, rule->words);
}

static bool is_stop(const line *on, weft_cell cell) {
    return cell == WEFT_NONE ? !on->along.open_ended : !may_hold(on, cell);
}

// `first` lies just after a stop. If the next stop comes too soon, no run fits between them.
// Otherwise a run that begins among the first `min` cells must last to the end of those.
static bool revise_after_stop(const line *on, weft_cell first, uint32_t side) {
    const run_rule *rule = on->rule;
    uint32_t room = 0;
    weft_cell cell = first;
    for (; room < rule->min && may_hold(on, cell); room++)
        cell = link_at(&rule->links, cell, side);
    weft_spend(on->call->store, room / 8);
    bool fits = room == rule->min || !is_stop(on, cell), begun = false;
    for (cell = first; room-- > 0; cell = link_at(&rule->links, cell, side)) {
        begun = begun || must_hold(on, cell);
        if ((begun || !fits) &&
            !narrow_cell(on->call, cell, fits ? rule->values.yes : rule->values.no, WEFT_NONE))
            return conflict_at(on->call, cell, too_short);
    }
    return true;
}

// Looks behind a cell for a stop that is at most `reach` cells away, and revises from there.
static bool revise_towards(const line *on, weft_cell cell, uint32_t side, uint32_t back,
                           uint32_t reach) {
    if (!may_hold(on, cell))
        return revise_after_stop(on, link_at(&on->rule->links, cell, side), side);
    for (weft_cell first = cell; reach-- > 0;) {
        weft_cell before = link_at(&on->rule->links, first, back);
        if (is_stop(on, before))
            return revise_after_stop(on, first, side);
        if (before == WEFT_NONE || before == cell)
            break;
        first = before;
    }
    return true;
}

static bool revise(const weft_call *call, bool all) {
    const run_rule *rule = call->data;
    size_t count = all ? rule->cell_count : call->changed_count;
    uint32_t reach = all ? 1 : rule->min;
    for (const axis *along = rule->axes; along < rule->axes + rule->axis_count; along++) {
        line on = {call, rule, cell_domains(call), *along};
        for (size_t k = 0; k < count; k++) {
            weft_cell cell = all ? (weft_cell)k : call->changed[k];
            if (!revise_towards(&on, cell, along->ahead, along->behind, reach) ||
                !revise_towards(&on, cell, along->behind, along->ahead, reach))
                return false;
        }
    }
    weft_spend(call->store, count * reach / 4);
    return true;
}

static bool propagate(const weft_call *call) {
    return revise(call, call->from_scratch);
}

// With every cell decided this narrows nothing.
static bool check(const weft_call *call) {
    return revise(call, true);
}

// There is no state, and revising the cells that were reset is enough.
static void retract(const weft_call *call) {
    (void)call;
}

const weft_propagator weft_run_min_propagator = {
    .name = "run",
    .check = check,
    .propagate = propagate,
    .retract = retract,
    .wants_changes = true,
    .exact = true,
};
