// Works out which unknowns each clue is about, through the auxiliary variables that it uses.
//
// An auxiliary variable is made after those that it is defined by. So a constraint of no clue is
// taken to define the last variable of its scope, constants aside.
#include <stdlib.h>

#include "chain.h"

typedef struct walker {
    chain *links;
    number_list *definitions; // by variable: constraints
    uint32_t *seen;           // by variable: 1 more than the last clue that led to it
    number_list waiting;      // constraints
} walker;

static void list_definitions(walker *job) {
    const rulebook *book = job->links->book;
    for (weft_constraint constraint = 0; constraint < book->owners.count; constraint++) {
        weft_var last = 0, var = 0;
        if (book->owners.items[constraint] != WEFT_NONE)
            continue;
        for (size_t k = 0; (var = weft_model_scope(book->model, constraint, k)) != WEFT_NONE; k++)
            if (weft_model_min(book->model, var) < weft_model_max(book->model, var))
                last = WEFT_MAX(last, var);
        (void)WEFT_PUSH(book->pool, job->definitions[last], constraint);
    }
}

static void wait_for(walker *job, const number_list *constraints) {
    for (size_t k = 0; k < constraints->count; k++)
        (void)WEFT_PUSH(job->links->pool, job->waiting, constraints->items[k]);
}

static int in_order(const void *one, const void *other) {
    return (*(const uint32_t *)one > *(const uint32_t *)other) -
           (*(const uint32_t *)one < *(const uint32_t *)other);
}

static void visit(walker *job, uint32_t clue, weft_var var) {
    chain *links = job->links;
    uint32_t index = links->unknown_of[var];
    if (job->seen[var] == clue + 1)
        return;
    job->seen[var] = clue + 1;
    if (index == WEFT_NONE) {
        wait_for(job, &job->definitions[var]);
    } else if (links->unknowns.items[index].placing == OPEN) {
        (void)WEFT_PUSH(links->pool, links->clues[clue].scope, index);
        (void)WEFT_PUSH(links->pool, links->unknowns.items[index].clues, clue);
    }
}

static int ascending(const void *one, const void *other) {
    return (*(const uint64_t *)one > *(const uint64_t *)other) -
           (*(const uint64_t *)one < *(const uint64_t *)other);
}

static void order_clues(chain *links) {
    const number_list *all = &links->ask.all;
    uint64_t *keys = WEFT_NEW(links->pool, uint64_t, all->count);
    if (!keys)
        return;
    for (size_t k = 0; k < all->count; k++)
        keys[k] = (uint64_t)links->clues[all->items[k]].scope.count << 32 | all->items[k];
    qsort(keys, all->count, sizeof *keys, ascending);
    for (size_t k = 0; k < all->count; k++)
        (void)WEFT_PUSH(links->pool, links->order, (uint32_t)keys[k]);
}

void weft_chain_find_scopes(chain *links) {
    const weft_model *model = links->book->model;
    size_t var_count = weft_model_var_count(model);
    walker job = {links,
                  WEFT_NEW(links->pool, number_list, var_count),
                  WEFT_NEW(links->pool, uint32_t, var_count),
                  {0}};
    if (!job.definitions || !job.seen)
        return;
    list_definitions(&job);
    for (size_t k = 0; k < links->ask.all.count; k++) {
        uint32_t clue = links->ask.all.items[k];
        memset(links->clues[clue].tried, 0xff, sizeof links->clues[clue].tried);
        for (wait_for(&job, &links->ask.constraints[clue]); job.waiting.count > 0;) {
            weft_constraint constraint = job.waiting.items[--job.waiting.count];
            weft_var var = 0;
            for (size_t at = 0; (var = weft_model_scope(model, constraint, at)) != WEFT_NONE; at++)
                visit(&job, clue, var);
        }
        number_list *scope = &links->clues[clue].scope;
        if (scope->count > 0)
            qsort(scope->items, scope->count, sizeof *scope->items, in_order);
    }
    order_clues(links);
}
