// What a chain knows: the values that each unknown has left, and the facts that took the others.
#include "chain.h"

// Finding the answer, or refuting one value, may take a few seconds at most.
enum { MOST_WORK = 100000000, MOST_VALUES = 1 << 24 };

static void note(chain *links, fact added) {
    unknown *subject = &links->unknowns.items[added.unknown];
    uint32_t index = (uint32_t)links->facts.count;
    if (!WEFT_PUSH(links->pool, links->facts, added))
        return;
    if (added.literal.relation == WEFT_EQ) {
        subject->placing = index;
        links->open_count--;
    } else {
        uint32_t *removal = &subject->removals[added.literal.value - subject->min];
        subject->left -= *removal == OPEN;
        links->facts.items[index].earlier = *removal;
        *removal = index;
    }
    for (size_t k = 0; k < subject->clues.count; k++)
        links->clues[subject->clues.items[k]].changed = index + 1;
}

// A value that took reasoning to rule out is struck out again, for later steps to rest on instead.
static bool can_strike(const chain *links, const unknown *each, int64_t value) {
    if (each->placing != OPEN || value < each->min || value - each->min >= each->size)
        return false;
    uint32_t removal = each->removals[value - each->min];
    return removal == OPEN || (removal != NEVER && links->facts.items[removal].kind != BY_ROUTINE);
}

static void strike_out(chain *links, uint32_t placing) {
    fact placed = links->facts.items[placing];
    const number_list *groups = &links->unknowns.items[placed.unknown].groups;
    for (size_t k = 0; k < groups->count; k++) {
        const number_list *members = &links->groups.items[groups->items[k]];
        WEFT_EACH (other, *members) {
            const unknown *each = &links->unknowns.items[*other];
            if (can_strike(links, each, placed.literal.value))
                note(links, (fact){{each->var, WEFT_NE, placed.literal.value},
                                   BY_ROUTINE,
                                   *other,
                                   groups->items[k],
                                   placing,
                                   .known = 0});
        }
    }
}

void weft_chain_add(chain *links, fact added) {
    const unknown *subject = &links->unknowns.items[added.unknown];
    bool places = added.literal.relation == WEFT_EQ;
    if (places ? subject->placing != OPEN : !can_lose(subject, added.literal.value))
        return;
    note(links, added);
    if (places && weft_trials_ok(&links->ask))
        strike_out(links, (uint32_t)links->facts.count - 1);
}

uint32_t weft_chain_removal(const chain *links, const unknown *each, uint32_t offset,
                            uint32_t known) {
    uint32_t latest = each->removals[offset];
    return latest < NEVER && latest >= known ? links->facts.items[latest].earlier : latest;
}

bool weft_chain_is_live(const chain *links, uint32_t index, uint32_t known) {
    const fact *each = &links->facts.items[index];
    if (each->literal.relation != WEFT_NE)
        return true;
    const unknown *subject = &links->unknowns.items[each->unknown];
    return subject->placing >= known &&
           weft_chain_removal(links, subject, (uint32_t)(each->literal.value - subject->min),
                              known) == index;
}

void weft_chain_pin(chain *links) {
    uint32_t count = (uint32_t)links->facts.count;
    if (links->pinned == count)
        return;
    links->ask.pins.count = 0;
    for (uint32_t k = 0; k < count; k++)
        if (weft_chain_is_live(links, k, count))
            (void)WEFT_PUSH(links->pool, links->ask.pins, links->facts.items[k].literal);
    links->pinned = count;
}

// The trial has no clue in use, and so shows the values that the variable was declared with.
static void read_values(chain *links, unknown *each) {
    const weft_store *store = weft_solver_store(links->ask.solver);
    each->min = weft_min(store, each->var);
    each->placing = weft_is_decided(store, each->var) ? NEVER : OPEN;
    links->open_count += each->placing == OPEN;
    if (!weft_view_of(store, each->var).bits)
        return;
    each->size = (uint32_t)(weft_max(store, each->var) - each->min) + 1;
    each->left = (uint32_t)weft_size(store, each->var);
    each->removals = WEFT_NEW(links->pool, uint32_t, each->size);
    for (uint32_t k = 0; each->removals && k < each->size; k++)
        each->removals[k] = weft_has(store, each->var, each->min + k) ? OPEN : NEVER;
}

// The trial has just found an answer.
static void list_unknowns(chain *links) {
    const rulebook *book = links->book;
    size_t var_count = weft_model_var_count(book->model);
    uint64_t values = 0;
    links->unknown_of = WEFT_NEW(links->pool, uint32_t, var_count);
    if (!links->unknown_of)
        return;
    memset(links->unknown_of, 0xff, var_count * sizeof *links->unknown_of);
    for (size_t k = 0; k < book->unknowns.count; k++) {
        weft_var var = book->unknowns.items[k];
        values +=
            (uint64_t)WEFT_MIN(weft_model_max(book->model, var) - weft_model_min(book->model, var),
                               WEFT_NARROW_VALUES);
        if (links->unknown_of[var] == WEFT_NONE &&
            WEFT_PUSH(links->pool, links->unknowns,
                      (unknown){var, .answer = weft_solver_value(links->ask.solver, var)}))
            links->unknown_of[var] = (uint32_t)links->unknowns.count - 1;
    }
    if (values > MOST_VALUES)
        weft_pool_fail(links->pool, WEFT_ERROR_LIMIT,
                       "a puzzle to explain can have %d values among all its variables",
                       MOST_VALUES);
    links->ask.pins.count = 0;
    weft_trials_use(&links->ask, NULL, 0);
    weft_trials_run(&links->ask, false);
    for (size_t k = 0; k < links->unknowns.count && weft_trials_ok(&links->ask); k++)
        read_values(links, &links->unknowns.items[k]);
}

static void list_group(chain *links, const distinct_group *group) {
    number_list members = {0};
    for (size_t k = 0; k < group->count; k++) {
        uint32_t index = links->unknown_of[group->vars[k]];
        if (index != WEFT_NONE && links->unknowns.items[index].removals &&
            links->unknowns.items[index].placing == OPEN)
            (void)WEFT_PUSH(links->pool, members, index);
    }
    members.count = members.count == group->count && group->clue != WEFT_NONE ? members.count : 0;
    for (size_t k = 0; k < members.count; k++)
        (void)WEFT_PUSH(links->pool, links->unknowns.items[members.items[k]].groups,
                        (uint32_t)links->groups.count);
    (void)WEFT_PUSH(links->pool, links->groups, members);
    if (members.count > 0)
        links->clues[group->clue].is_group =
            links->ask.constraints[group->clue].count == group->constraint_count;
}

static void add_givens(chain *links) {
    for (size_t k = 0; k < links->book->given_count; k++) {
        weft_literal given = links->book->givens[k];
        fact added = {given, BY_GIVEN, links->unknown_of[given.var], .is_told = true};
        if (added.unknown == WEFT_NONE)
            (void)WEFT_PUSH(links->pool, links->facts, added);
        else
            weft_chain_add(links, added);
    }
}

bool weft_chain_open(chain *links, const rulebook *book, const weft_interrupt *interrupt,
                     chain_end *end) {
    *links = (chain){.book = book,
                     .pool = book->pool,
                     .pinned = WEFT_NONE,
                     .clues = WEFT_NEW(book->pool, clue_state, book->clues.count)};
    *end = CHAIN_STUCK;
    if (!weft_trials_open(&links->ask, book, MOST_WORK, interrupt))
        return false;
    for (size_t k = 0; k < book->given_count; k++)
        (void)WEFT_PUSH(book->pool, links->ask.pins, book->givens[k]);
    weft_outcome outcome = weft_trials_run(&links->ask, true);
    *end = outcome == WEFT_IMPOSSIBLE ? CHAIN_IMPOSSIBLE : CHAIN_STUCK;
    if (outcome != WEFT_SOLVED)
        return false;
    list_unknowns(links);
    for (size_t k = 0; k < book->groups.count && weft_trials_ok(&links->ask); k++)
        list_group(links, &book->groups.items[k]);
    if (weft_trials_ok(&links->ask))
        weft_chain_find_scopes(links);
    if (weft_trials_ok(&links->ask))
        add_givens(links);
    return weft_trials_ok(&links->ask);
}
