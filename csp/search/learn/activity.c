// A heap of variables by activity, in integers so that every machine agrees.
#include "activity.h"

enum { FIRST_BUMP = 1 << 16, GROWTH = 19, RESCALE_BITS = 36, WIDE_DIVISOR = 1024 };

// Until there are conflicts, the variables that the model is about come first.
void weft_activity_reset(activity *active, const weft_store *store) {
    active->bump = FIRST_BUMP;
    active->count = 0;
    for (weft_var var = 0; var < store->model->var_count; var++) {
        active->scores[var] = !is_deferred(store->model, var);
        active->place_of[var] = WEFT_NONE;
    }
}

static bool precedes(const activity *active, weft_var a, weft_var b) {
    return active->scores[a] > active->scores[b] ||
           (active->scores[a] == active->scores[b] && a < b);
}

static void put(activity *active, weft_var var, uint32_t place) {
    active->heap[place] = var;
    active->place_of[var] = place;
}

static void sift_up(activity *active, weft_var var, uint32_t place) {
    for (; place > 0 && precedes(active, var, active->heap[(place - 1) / 2]);
         place = (place - 1) / 2)
        put(active, active->heap[(place - 1) / 2], place);
    put(active, var, place);
}

static void sift_down(activity *active, weft_var var, uint32_t place) {
    for (uint32_t child = 0; (child = 2 * place + 1) < active->count; place = child) {
        child += child + 1 < active->count &&
                 precedes(active, active->heap[child + 1], active->heap[child]);
        if (!precedes(active, active->heap[child], var))
            break;
        put(active, active->heap[child], place);
    }
    put(active, var, place);
}

void weft_activity_offer(activity *active, weft_var var) {
    if (active->place_of[var] == WEFT_NONE)
        sift_up(active, var, active->count++);
}

void weft_activity_bump(activity *active, const weft_store *store, weft_var var) {
    bool slight = active->narrow_first && block_of(store->model, var)->wide;
    active->scores[var] += slight ? active->bump / WIDE_DIVISOR : active->bump;
    if (active->place_of[var] != WEFT_NONE)
        sift_up(active, var, active->place_of[var]);
}

void weft_activity_age(activity *active, const weft_store *store) {
    active->bump += active->bump / GROWTH;
    if (active->bump >> RESCALE_BITS < FIRST_BUMP)
        return;
    active->bump >>= RESCALE_BITS;
    for (weft_var var = 0; var < store->model->var_count; var++)
        active->scores[var] >>= RESCALE_BITS;
    for (uint32_t place = active->count / 2; place-- > 0;)
        sift_down(active, active->heap[place], place);
}

static weft_var choose(brancher *self, weft_solver *solver) {
    activity *active = (activity *)self;
    while (active->count > 0) {
        weft_var top = active->heap[0];
        if (!weft_is_decided(&solver->store, top))
            return top;
        if (--active->count > 0)
            sift_down(active, active->heap[active->count], 0);
        active->place_of[top] = WEFT_NONE;
    }
    return WEFT_NONE;
}

bool weft_activity_init(activity *active, weft_store *store) {
    size_t var_count = store->model->var_count;
    active->base.choose = choose;
    active->scores = WEFT_NEW(store->pool, uint64_t, var_count);
    active->heap = WEFT_NEW(store->pool, weft_var, var_count);
    active->place_of = WEFT_NEW(store->pool, uint32_t, var_count);
    return weft_pool_ok(store->pool, NULL);
}
