// Makes the decisions with which a round of optimising begins.
#include "assumptions.h"

static bool is_undecided(const weft_store *store, weft_literal literal) {
    return !literal_fails(store, literal) && !literal_fails(store, weft_negated(literal));
}

// A variable that has lost its value is passed over, so a window grows where it is too tight.
static size_t next_to_hold(const assumptions *all, weft_store *store, size_t place) {
    for (; place < all->held.count; place++, store->work++) {
        weft_var var = all->held.items[place];
        if (!weft_is_decided(store, var) && weft_has(store, var, all->best[var]))
            break;
    }
    return place;
}

static weft_literal choose(assumer *self, weft_solver *solver) {
    assumptions *all = (assumptions *)self;
    weft_store *store = &solver->store;
    size_t kept = all->places.count = WEFT_MIN(all->places.count, solver->history.levels.count);
    size_t place = next_to_hold(all, store, kept > 0 ? all->places.items[kept - 1] : 0);
    (void)WEFT_PUSH(store->pool, all->places, place);
    if (all->step.var != WEFT_NONE && is_undecided(store, all->step))
        return all->step;
    if (place >= all->held.count)
        return (weft_literal){WEFT_NONE, WEFT_EQ, WEFT_NO_VALUE};
    weft_var var = all->held.items[place];
    return literal_towards(store, var, all->best[var]);
}

bool weft_assumptions_init(assumptions *made, weft_store *store) {
    size_t var_count = store->model->var_count;
    *made = (assumptions){.base = {choose},
                          .best = WEFT_NEW(store->pool, int64_t, var_count),
                          .marks = WEFT_NEW(store->pool, uint8_t, var_count)};
    return made->best && made->marks && WEFT_RESERVE(store->pool, made->held, var_count) &&
           weft_neighborhood_init(&made->linked, store);
}
