// The hard steps: a value is refuted with all the clues, which are then shrunk to those that it
// takes.
#include <stdlib.h>

#include "chain.h"

// So many refutations are shrunk, or more within that much work, for the simplest to be taken.
enum { CANDIDATES = 6, CHOOSING_WORK = 400000, SEARCHES = 12, FRUITLESS = 10 };

typedef struct candidate {
    uint64_t work; // a guess at how involved it is
    uint32_t unknown;
    weft_literal forced;
} candidate;

typedef WEFT_ARRAY(candidate) candidate_list;

typedef struct refutation {
    chain *links;
    weft_literal forced;
    bool searching;
} refutation;

static weft_outcome run_with(chain *links, weft_literal supposed, bool searching) {
    trials *ask = &links->ask;
    if (!WEFT_PUSH(ask->pool, ask->pins, supposed))
        return WEFT_GAVE_UP;
    weft_outcome outcome = weft_trials_run(ask, searching);
    ask->pins.count--;
    return outcome == WEFT_RUNNING ? WEFT_SOLVED : outcome;
}

// A value may be forced although its opposite fails only when each other value is tried.
weft_outcome weft_chain_refute(chain *links, weft_literal forced, bool searching) {
    const unknown *each = &links->unknowns.items[links->unknown_of[forced.var]];
    if (!each->removals) {
        weft_outcome below =
            run_with(links, (weft_literal){forced.var, WEFT_LE, forced.value - 1}, searching);
        return below != WEFT_IMPOSSIBLE
                   ? below
                   : run_with(links, (weft_literal){forced.var, WEFT_GE, forced.value + 1},
                              searching);
    }
    weft_outcome outcome = run_with(links, weft_negated(forced), searching);
    if (outcome == WEFT_IMPOSSIBLE || searching || forced.relation == WEFT_NE || each->size == 2)
        return outcome;
    outcome = WEFT_IMPOSSIBLE;
    for (uint32_t offset = 0; outcome == WEFT_IMPOSSIBLE && offset < each->size; offset++)
        if (each->removals[offset] != NEVER && each->min + offset != forced.value)
            outcome =
                run_with(links, (weft_literal){forced.var, WEFT_EQ, each->min + offset}, false);
    return outcome;
}

static weft_outcome try_clues(void *user, const uint32_t *clues, size_t count) {
    const refutation *job = user;
    weft_trials_use(&job->links->ask, clues, count);
    return weft_chain_refute(job->links, job->forced, job->searching);
}

static void reach_clues(chain *links, const unknown *from, bool *is_reached, number_list *clues) {
    for (size_t k = 0; k < from->clues.count; k++)
        if (!is_reached[from->clues.items[k]] &&
            WEFT_PUSH(links->pool, *clues, from->clues.items[k]))
            is_reached[from->clues.items[k]] = true;
}

// All the clues, the farthest from an unknown first, so that shrinking keeps those near it. They
// are in the pool.
static number_list clues_by_distance(chain *links, uint32_t index) {
    number_list clues = {0};
    bool *is_reached = WEFT_NEW(links->pool, bool, links->book->clues.count);
    if (!is_reached)
        return clues;
    reach_clues(links, &links->unknowns.items[index], is_reached, &clues);
    for (size_t done = 0; done < clues.count; done++) {
        const number_list *scope = &links->clues[clues.items[done]].scope;
        for (size_t k = 0; k < scope->count; k++)
            if (links->unknowns.items[scope->items[k]].placing == OPEN)
                reach_clues(links, &links->unknowns.items[scope->items[k]], is_reached, &clues);
    }
    for (size_t k = 0; k < links->order.count; k++)
        if (!is_reached[links->order.items[k]])
            (void)WEFT_PUSH(links->pool, clues, links->order.items[k]);
    for (size_t k = 0; k < clues.count / 2; k++) {
        uint32_t kept = clues.items[k];
        clues.items[k] = clues.items[clues.count - 1 - k];
        clues.items[clues.count - 1 - k] = kept;
    }
    weft_release(links->pool, is_reached);
    return clues;
}

static int by_work(const void *left, const void *right) {
    const candidate *one = left, *other = right;
    if (one->work != other->work)
        return one->work < other->work ? -1 : 1;
    if (one->unknown != other->unknown)
        return one->unknown < other->unknown ? -1 : 1;
    return (one->forced.value > other->forced.value) - (one->forced.value < other->forced.value);
}

static fact shrink(chain *links, candidate tried, bool searching) {
    fact made = {tried.forced, searching ? BY_SEARCH : BY_CLUES, tried.unknown,
                 .known = (uint32_t)links->facts.count,
                 .clues = clues_by_distance(links, tried.unknown)};
    weft_shrink_clash(made.clues.items, &made.clues.count, try_clues,
                      &(refutation){links, tried.forced, searching});
    made.difficulty = weft_difficulty_of(links, &made.clues) + (searching ? SEARCHING : 0);
    return made;
}

static size_t count_places(const chain *links, const number_list *members, int64_t value) {
    size_t count = 0;
    for (size_t k = 0; k < members->count; k++)
        count += can_lose(&links->unknowns.items[members->items[k]], value);
    return count;
}

// Whether ruling a value out leaves its variable one value, or the value one place.
static bool is_fruitful(const chain *links, candidate tried) {
    const unknown *each = &links->unknowns.items[tried.unknown];
    for (size_t k = 0; k < each->groups.count; k++)
        if (count_places(links, &links->groups.items[each->groups.items[k]], tried.forced.value) ==
            2)
            return true;
    return each->left == 2;
}

// Adds the one of the first few candidates that takes the fewest clues. A person would rather think
// a little harder and get somewhere.
static bool add_simplest(chain *links, candidate_list *found, bool searching) {
    fact best = {.kind = BY_CLUES};
    uint32_t least = UINT32_MAX;
    uint64_t enough = links->ask.work + CHOOSING_WORK;
    if (found->count == 0)
        return false;
    qsort(found->items, found->count, sizeof *found->items, by_work);
    for (size_t k = 0;
         k < (searching ? 1 : found->count) && (k < CANDIDATES || links->ask.work < enough); k++) {
        fact made = shrink(links, found->items[k], searching);
        uint32_t cost = made.difficulty + (is_fruitful(links, found->items[k]) ? 0 : FRUITLESS);
        weft_release(links->pool, (cost < least ? best : made).clues.items);
        best = cost < least ? made : best;
        least = WEFT_MIN(least, cost);
    }
    if (weft_trials_ok(&links->ask))
        weft_chain_add(links, best);
    return WEFT_PUSH(links->pool, links->efforts, best.difficulty);
}

static void use_everything(chain *links) {
    weft_chain_pin(links);
    weft_trials_use(&links->ask, links->ask.all.items, links->ask.all.count);
}

static void probe_all(chain *links, candidate_list *found) {
    use_everything(links);
    weft_trials_run(&links->ask, false);
    for (uint32_t index = 0; index < links->unknowns.count && weft_trials_ok(&links->ask);
         index++) {
        const unknown *each = &links->unknowns.items[index];
        for (uint32_t offset = 0; offset < each->size; offset++) {
            candidate made = {0, index, {each->var, WEFT_NE, each->min + offset}};
            if (is_open(each, offset) && made.forced.value != each->answer &&
                weft_chain_probe(links, weft_negated(made.forced), &made.work))
                (void)WEFT_PUSH(links->pool, *found, made);
        }
    }
}

// The trial has found another answer.
static void note_free_unknowns(chain *links) {
    WEFT_EACH (each, links->unknowns)
        each->is_free |= weft_solver_value(links->ask.solver, each->var) != each->answer;
}

// Those with few values left are the likeliest to be settled soon.
static void search_some(chain *links, candidate_list *found) {
    candidate_list open = {0};
    use_everything(links);
    for (uint32_t index = 0; index < links->unknowns.count; index++) {
        const unknown *each = &links->unknowns.items[index];
        if (each->placing == OPEN)
            (void)WEFT_PUSH(links->pool, open,
                            (candidate){each->left, index, {each->var, WEFT_EQ, each->answer}});
    }
    if (open.count > 0)
        qsort(open.items, open.count, sizeof *open.items, by_work);
    for (size_t k = 0; k < open.count && found->count < SEARCHES; k++) {
        candidate made = open.items[k];
        if (links->unknowns.items[made.unknown].is_free)
            continue;
        weft_outcome outcome = weft_chain_refute(links, made.forced, true);
        made.work = weft_solver_stats(links->ask.solver).work;
        if (outcome == WEFT_SOLVED)
            note_free_unknowns(links);
        else if (outcome != WEFT_IMPOSSIBLE || !WEFT_PUSH(links->pool, *found, made))
            break;
    }
    weft_release(links->pool, open.items);
}

bool weft_deduce_globally(chain *links) {
    candidate_list found = {0};
    probe_all(links, &found);
    bool searching = found.count == 0;
    if (searching)
        search_some(links, &found);
    bool is_further = add_simplest(links, &found, searching);
    weft_release(links->pool, found.items);
    return is_further;
}
