// What follows from one clue, or from two that are about the same unknowns.
#include "chain.h"

typedef enum stage { READING, TRYING_ALONE, LISTING, TRYING_IN_PAIRS } stage;

// A person lists the ways to meet a clue only if it has so few unknowns left.
enum { MOST_LISTED = 10 };

typedef WEFT_ARRAY(fact) fact_list;

// Seeing that some variables use up some values is about as hard as putting two clues together. But
// beside other clues, that values differ is taken almost for granted.
uint32_t weft_difficulty_of(const chain *links, const number_list *clues) {
    size_t groups = 0;
    for (size_t k = 0; k < clues->count; k++)
        groups += links->clues[clues->items[k]].is_group;
    size_t count =
        groups == clues->count ? WEFT_MAX(groups, 2) : clues->count - groups + (groups + 1) / 3;
    return SUPPOSING + (15 * weft_log2(clues->count > 0 ? count : 1) >> 16);
}

bool weft_chain_probe(chain *links, weft_literal tried, uint64_t *work) {
    weft_solver *solver = links->ask.solver;
    weft_stats before = weft_solver_stats(solver);
    *work = 0;
    if (!weft_trials_ok(&links->ask) || !weft_solver_decide(solver, tried, NULL))
        return weft_trials_ok(&links->ask) &&
               !weft_has(weft_solver_store(solver), tried.var, tried.value);
    weft_solver_propagate(solver);
    weft_stats after = weft_solver_stats(solver);
    *work = after.work - before.work;
    // A conflict has the solver rule the value out, which the next probe must not build on.
    if (after.conflicts > before.conflicts || !weft_solver_undo(solver))
        weft_trials_run(&links->ask, false);
    return after.conflicts > before.conflicts;
}

static bool is_refuted(chain *links, weft_literal tried, stage now) {
    uint64_t work = 0;
    if (now == LISTING)
        return weft_chain_refute(links, weft_negated(tried), true) == WEFT_IMPOSSIBLE;
    return !weft_has(weft_solver_store(links->ask.solver), tried.var, tried.value) ||
           (now != READING && weft_chain_probe(links, tried, &work));
}

// Lists what the trial rules out for an unknown. If that is all but one value, it lists that value.
static void harvest(chain *links, uint32_t index, stage now, fact_list *found) {
    const unknown *each = &links->unknowns.items[index];
    const weft_store *store = weft_solver_store(links->ask.solver);
    size_t before = found->count;
    for (uint32_t offset = 0; offset < each->size; offset++) {
        weft_literal tried = {each->var, WEFT_EQ, each->min + offset};
        if (is_open(each, offset) && tried.value != each->answer && is_refuted(links, tried, now))
            (void)WEFT_PUSH(links->pool, *found,
                            (fact){weft_negated(tried), BY_CLUES, .unknown = index});
    }
    bool is_settled =
        each->removals
            ? found->count > before && found->count - before + 1 == each->left
            : now != LISTING && each->placing == OPEN && weft_is_decided(store, each->var);
    if (is_settled) {
        found->count = before;
        (void)WEFT_PUSH(links->pool, *found,
                        (fact){{each->var, WEFT_EQ, each->answer}, BY_CLUES, .unknown = index});
    }
}

static bool deduce_from(chain *links, uint32_t *clues, size_t count, stage now) {
    number_list used = {clues, count, count};
    fact_list found = {0};
    weft_chain_pin(links);
    weft_trials_use(&links->ask, clues, count);
    if (weft_trials_run(&links->ask, false) == WEFT_GAVE_UP)
        return false;
    for (size_t k = 0; k < count; k++) {
        const number_list *scope = &links->clues[clues[k]].scope;
        WEFT_EACH (index, *scope)
            if (k == 0 || !has_number(&links->unknowns.items[*index].clues, *clues))
                harvest(links, *index, now, &found);
    }
    uint32_t known = (uint32_t)links->facts.count,
             difficulty = now == READING   ? ONE_CLUE
                          : now == LISTING ? ALL_WAYS
                                           : weft_difficulty_of(links, &used);
    used.items = found.count > 0 ? weft_copy(links->pool, clues, count, sizeof *clues) : NULL;
    for (fact *each = found.items; used.items && each < found.items + found.count; each++) {
        each->kind = now == LISTING ? BY_SEARCH : BY_CLUES;
        each->known = known;
        each->clues = used;
        each->difficulty = difficulty;
        weft_chain_add(links, *each);
    }
    weft_release(links->pool, found.items);
    return used.items && WEFT_PUSH(links->pool, links->efforts, difficulty);
}

static size_t count_shared(const chain *links, uint32_t one, uint32_t other) {
    const number_list *scope = &links->clues[one].scope;
    size_t count = 0;
    for (size_t k = 0; k < scope->count; k++) {
        const unknown *each = &links->unknowns.items[scope->items[k]];
        count += each->placing == OPEN && has_number(&each->clues, other);
    }
    return count;
}

static bool is_fresh(const chain *links, uint32_t clue, stage now) {
    return links->clues[clue].tried[now] != links->clues[clue].changed;
}

// Two clues that share one open unknown tell each other nothing that each would not say alone.
static bool deduce_in_pairs(chain *links, size_t place) {
    uint32_t clue = links->order.items[place];
    for (size_t k = 0; k < links->order.count && weft_trials_ok(&links->ask); k++) {
        uint32_t other = links->order.items[k];
        bool is_due = k < place || (k > place && !is_fresh(links, other, TRYING_IN_PAIRS));
        if (is_due && count_shared(links, clue, other) > 1 &&
            deduce_from(links, (uint32_t[]){other, clue}, 2, TRYING_IN_PAIRS))
            return true;
    }
    return false;
}

// Goes through the ways to meet a clue, in which the groups within its unknowns differ.
static bool deduce_by_listing(chain *links, uint32_t clue) {
    number_list used = {0};
    if (count_shared(links, clue, clue) > MOST_LISTED || !WEFT_PUSH(links->pool, used, clue))
        return false;
    WEFT_EACH (other, links->order)
        if (links->clues[*other].is_group && count_shared(links, *other, clue) > 1 &&
            count_shared(links, *other, clue) == count_shared(links, *other, *other))
            (void)WEFT_PUSH(links->pool, used, *other);
    bool is_further = deduce_from(links, used.items, used.count, LISTING);
    weft_release(links->pool, used.items);
    return is_further;
}

// A clue is looked at again only once something more is known of its unknowns.
static bool sweep(chain *links, stage now) {
    for (size_t place = 0; place < links->order.count && weft_trials_ok(&links->ask); place++) {
        uint32_t clue = links->order.items[place];
        clue_state *state = &links->clues[clue];
        if (!is_fresh(links, clue, now) || ((now == READING || now == LISTING) && state->is_group))
            continue;
        if (count_shared(links, clue, clue) > 0 &&
            (now == TRYING_IN_PAIRS ? deduce_in_pairs(links, place)
             : now == LISTING       ? deduce_by_listing(links, clue)
                                    : deduce_from(links, &clue, 1, now)))
            return true;
        state->tried[now] = state->changed;
    }
    return false;
}

bool weft_deduce_locally(chain *links) {
    return sweep(links, READING) || sweep(links, TRYING_ALONE) || sweep(links, LISTING) ||
           sweep(links, TRYING_IN_PAIRS);
}
