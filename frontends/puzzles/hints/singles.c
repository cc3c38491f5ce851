// The easiest steps: a value with one place left, and a variable with one value left.
#include "chain.h"

// The one member that can take a value, or WEFT_NONE if there are several or one has it already.
static uint32_t only_place(const chain *links, const number_list *members, int64_t value) {
    uint32_t found = WEFT_NONE;
    for (size_t k = 0; k < members->count; k++) {
        const unknown *each = &links->unknowns.items[members->items[k]];
        if (value < each->min || value - each->min >= each->size ||
            !is_open(each, (uint32_t)(value - each->min)))
            continue;
        if (found != WEFT_NONE)
            return WEFT_NONE;
        found = members->items[k];
    }
    return found;
}

// A group must use every value only if it has as many members as those were declared with.
static bool uses_every_value(const chain *links, const number_list *members) {
    const unknown *first = &links->unknowns.items[*members->items];
    size_t values = 0;
    for (uint32_t k = 0; k < first->size; k++)
        values += first->removals[k] != NEVER;
    for (size_t k = 1; k < members->count && values == members->count; k++) {
        const unknown *each = &links->unknowns.items[members->items[k]];
        if (each->min != first->min || each->size != first->size)
            return false;
        for (uint32_t offset = 0; offset < first->size; offset++)
            if ((each->removals[offset] == NEVER) != (first->removals[offset] == NEVER))
                return false;
    }
    return values == members->count;
}

static bool place_in_group(chain *links, uint32_t group) {
    const number_list *members = &links->groups.items[group];
    for (size_t k = 0; k < members->count; k++) {
        const unknown *each = &links->unknowns.items[members->items[k]];
        if (each->placing != OPEN || each->left == 1 ||
            only_place(links, members, each->answer) == WEFT_NONE)
            continue;
        if (!uses_every_value(links, members))
            return false;
        weft_chain_add(links, (fact){{each->var, WEFT_EQ, each->answer},
                                     BY_PLACE,
                                     members->items[k],
                                     group,
                                     .known = (uint32_t)links->facts.count,
                                     .difficulty = ONLY_PLACE});
        return true;
    }
    return false;
}

// It is as easy as an only place where that holds too, as for the last cell of a row.
static uint32_t difficulty_of_last_value(const chain *links, const unknown *each) {
    for (size_t k = 0; k < each->groups.count; k++)
        if (only_place(links, &links->groups.items[each->groups.items[k]], each->answer) !=
            WEFT_NONE)
            return ONLY_PLACE;
    return ONLY_VALUE;
}

static bool place_last_value(chain *links, uint32_t hardest) {
    for (uint32_t index = 0; index < links->unknowns.count; index++) {
        const unknown *each = &links->unknowns.items[index];
        if (each->placing != OPEN || each->left != 1 ||
            difficulty_of_last_value(links, each) > hardest)
            continue;
        weft_chain_add(links, (fact){{each->var, WEFT_EQ, each->answer},
                                     BY_VALUE,
                                     index,
                                     .known = (uint32_t)links->facts.count,
                                     .difficulty = hardest});
        return true;
    }
    return false;
}

bool weft_deduce_single(chain *links) {
    bool found = place_last_value(links, ONLY_PLACE);
    for (uint32_t group = 0; !found && group < links->groups.count; group++)
        found = place_in_group(links, group);
    uint32_t difficulty = found ? ONLY_PLACE : ONLY_VALUE;
    found = found || place_last_value(links, ONLY_VALUE);
    return found && WEFT_PUSH(links->pool, links->efforts, difficulty);
}
