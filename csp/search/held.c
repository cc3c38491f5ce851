// Draws a window of a solution, and lists the variables that are held outside it.
#include "assumptions.h"

// Of several marks that a variable is given, the last in this order counts.
typedef enum mark { UNMARKED, HELD, RELATES_HELD, FREED } mark;

static bool may_hold(const weft_store *store, weft_var var) {
    return var != store->model->objective.var && !is_auxiliary(store->model, var) &&
           !weft_is_decided(store, var);
}

static void hold_everything(assumptions *all, weft_store *store, holding which) {
    all->held.count = 0;
    for (weft_var var = 0; var < store->model->var_count; var++)
        if (may_hold(store, var) && !(which == HOLD_NARROW && block_of(store->model, var)->wide))
            all->held.items[all->held.count++] = var;
    store->work += store->model->var_count;
}

static void shuffle(assumptions *all, weft_random *random) {
    weft_var *vars = all->held.items;
    for (size_t count = all->held.count; count > 1; count--) {
        size_t drawn = (size_t)weft_random_below(random, count);
        weft_var last = vars[count - 1];
        vars[count - 1] = vars[drawn];
        vars[drawn] = last;
    }
}

static void set_marks(assumptions *all, const weft_var *vars, size_t count, mark given) {
    for (size_t k = 0; k < count; k++)
        all->marks[vars[k]] = (uint8_t)given;
}

static uint64_t distance(const assumptions *all, weft_var var, weft_var centre) {
    int64_t difference = all->best[var] - all->best[centre];
    return (uint64_t)(difference < 0 ? -difference : difference);
}

// Frees ever more distant values, until there are `count`.
static void free_alike(assumptions *all, weft_store *store, weft_var centre, size_t count) {
    for (uint64_t radius = 0; count > 0; radius += radius / 2 + 1) {
        for (size_t k = 0; k < all->held.count && count > 0; k++) {
            weft_var var = all->held.items[k];
            if (all->marks[var] == HELD && distance(all, var, centre) <= radius) {
                all->marks[var] = FREED;
                count--;
            }
        }
        store->work += all->held.count / 8;
    }
}

static size_t share_of(size_t count, uint32_t percent) {
    return (size_t)(((uint64_t)count * percent + 99) / 100);
}

// Marks the window, and leaves `held` in a random order.
static void draw_window(assumptions *all, weft_solver *solver, window_shape shape,
                        uint32_t percent) {
    weft_store *store = &solver->store;
    const weft_var *vars = all->held.items;
    size_t count = share_of(all->held.count, percent);
    if (shape == SHAPE_CONSECUTIVE)
        set_marks(all, vars + weft_random_below(&store->random, all->held.count - count + 1), count,
                  FREED);
    shuffle(all, &store->random);
    if (shape == SHAPE_SCATTERED) {
        set_marks(all, vars, count, FREED);
    } else if (shape == SHAPE_ALIKE) {
        free_alike(all, store, vars[0], count);
    } else if (shape == SHAPE_LINKED) {
        weft_neighborhood_sample(&all->linked, solver, vars[0],
                                 share_of(store->model->var_count, percent));
        set_marks(all, all->linked.vars, all->linked.count, FREED);
    }
}

static void drop_freed(assumptions *all) {
    size_t kept = 0;
    for (size_t k = 0; k < all->held.count; k++)
        if (all->marks[all->held.items[k]] == HELD)
            all->held.items[kept++] = all->held.items[k];
    all->held.count = kept;
}

// Passes the marks of a constraint's other variables on to its auxiliary ones.
static void mark_relations(assumptions *all, weft_store *store, const weft_constraint_def *def) {
    uint8_t passed = UNMARKED;
    for (size_t position = 0; position < def->count && passed != FREED; position++) {
        weft_var var = scope_var(def, position);
        if (may_hold(store, var))
            passed = all->marks[var] == HELD ? RELATES_HELD : FREED;
    }
    for (size_t position = 0; position < def->count; position++) {
        weft_var var = scope_var(def, position);
        if (is_auxiliary(store->model, var) && all->marks[var] < passed)
            all->marks[var] = passed;
    }
    store->work += def->count / 4;
}

static void hold_relations(assumptions *all, weft_store *store) {
    const weft_model *model = store->model;
    for (size_t k = 0; k < model->constraints.count; k++)
        mark_relations(all, store, &model->constraints.items[k].def);
    all->held.count = 0;
    for (weft_var var = 0; var < model->var_count; var++)
        if (all->marks[var] == RELATES_HELD && weft_size(store, var) == 2)
            all->held.items[all->held.count++] = var;
    shuffle(all, &store->random);
}

void weft_hold_outside_window(assumptions *all, weft_solver *solver, holding which,
                              window_shape shape, uint32_t percent) {
    weft_store *store = &solver->store;
    hold_everything(all, store, which);
    if (all->held.count == 0 || percent >= 100) {
        all->held.count = 0;
        return;
    }
    memset(all->marks, UNMARKED, store->model->var_count);
    set_marks(all, all->held.items, all->held.count, HELD);
    draw_window(all, solver, shape, percent);
    if (which == HOLD_RELATIONS)
        hold_relations(all, store);
    else
        drop_freed(all);
}
