// Iterators. As in Python, a generator, zip() and enumerate() evaluate an item only when it is
// asked for, so it falls under the guard of whatever asks.
#include "compiler.h"

// One `for` of a comprehension.
typedef struct loop {
    const node *clause;
    iterator *source;
    value item;
    struct loop *outer;
} loop;

typedef enum iterator_kind { OVER_LIST, OVER_COUNTER, OVER_LOOPS, OVER_PARTS } iterator_kind;

struct iterator {
    iterator_kind kind;
    uint32_t taken;
    value list;
    const node *item; // of a comprehension
    bool required;
    loop *innermost, *scope; // its loops lead outwards to those that it stands in
    WEFT_ARRAY(iterator *) parts;
};

static const value *find_target(const node *target, const value *item, const char *name) {
    if (target->kind == NODE_NAME)
        return strcmp(target->text, name) == 0 ? item : NULL;
    const value *last = NULL, *each = item->items;
    for (const node *part = target->first; part; part = part->next) {
        const value *found = find_target(part, each++, name);
        last = found ? found : last;
    }
    return last;
}

const value *weft_loop_value(const compiler *job, const char *name) {
    const value *found = NULL;
    for (const loop *each = job->scope; each && !found; each = each->outer)
        found = find_target(each->clause->first, &each->item, name);
    return found;
}

value weft_evaluate_with(compiler *job, const node *tree, const node *clause, value item,
                         bool required) {
    loop *asker = job->scope, bound = {clause, .item = item};
    job->scope = clause ? &bound : NULL;
    value result = weft_evaluate(job, tree, required);
    job->scope = asker;
    return result;
}

static void put_target(const compiler *job, weft_sink *sink, const node *target, value item,
                       const char **comma) {
    if (target->kind == NODE_NAME && weft_put_known(job, NULL, item)) {
        weft_put_format(sink, "%s%s = ", *comma, target->text);
        weft_put_known(job, sink, item);
        *comma = ", ";
    }
    const value *each = item.items;
    for (const node *part = target->first; part; part = part->next)
        put_target(job, sink, part, *each++, comma);
}

static void put_loops(const compiler *job, weft_sink *sink, const loop *inner, const char **comma) {
    if (!inner)
        return;
    put_loops(job, sink, inner->outer, comma);
    put_target(job, sink, inner->clause->first, inner->item, comma);
}

void weft_put_loop_values(const compiler *job, weft_sink *sink) {
    put_loops(job, sink, job->scope, &(const char *){", with "});
}

static void suggest_target(const node *target, weft_suggestion *suggestion) {
    if (target->kind == NODE_NAME)
        weft_suggest(suggestion, target->text);
    for (const node *part = target->first; part; part = part->next)
        suggest_target(part, suggestion);
}

void weft_suggest_loop_names(const compiler *job, weft_suggestion *suggestion) {
    for (const loop *each = job->scope; each; each = each->outer)
        suggest_target(each->clause->first, suggestion);
}

static void check_target(compiler *job, const node *target, value item) {
    if (target->kind == NODE_NAME)
        return;
    item = weft_as_list(job, target->at, item);
    const node *part = target->first;
    uint32_t count = 0;
    for (; part && count < item.count; part = part->next)
        check_target(job, part, item.items[count++]);
    if (part || count < item.count)
        weft_raise(job, target->at, "an item has %u parts, which do not match these names",
                   item.count);
}

static iterator *new_iterator(compiler *job, iterator made) {
    return weft_copy(job->in.pool, &made, 1, sizeof made);
}

static void open_loop(compiler *job, iterator *over, const node *clause) {
    loop opened = {clause, weft_iterate(job, clause->first->next, false), .outer = job->scope};
    loop *kept = weft_copy(job->in.pool, &opened, 1, sizeof opened);
    over->innermost = kept ? kept : over->scope;
}

static iterator *iterate_comprehension(compiler *job, const node *tree, bool required) {
    iterator made = {OVER_LOOPS, .item = tree->first, .required = required, .scope = job->scope};
    open_loop(job, &made, tree->first->next);
    return new_iterator(job, made);
}

static iterator *iterate_together(compiler *job, const node *first, bool numbered) {
    iterator made = {.kind = OVER_PARTS};
    iterator *counter = numbered ? new_iterator(job, (iterator){.kind = OVER_COUNTER}) : NULL;
    if (counter)
        (void)WEFT_PUSH(job->in.pool, made.parts, counter);
    for (const node *each = first; each; each = each->next) {
        iterator *part = weft_iterate(job, each, false);
        (void)WEFT_PUSH(job->in.pool, made.parts, part);
    }
    return new_iterator(job, made);
}

static bool is_call(const node *tree, const char *name) {
    return tree->kind == NODE_CALL && tree->first && strcmp(tree->text, name) == 0;
}

iterator *weft_iterate(compiler *job, const node *tree, bool required) {
    if (tree->kind == NODE_GENERATOR)
        return iterate_comprehension(job, tree, required);
    if (is_call(tree, "zip") || (is_call(tree, "enumerate") && !tree->first->next))
        return iterate_together(job, tree->first, is_call(tree, "enumerate"));
    return new_iterator(job,
                        (iterator){OVER_LIST, .list = weft_evaluate_items(job, tree, required)});
}

// Moves the innermost loop on, and returns whether that has led to an item.
static bool advance(compiler *job, iterator *over) {
    loop *current = over->innermost;
    if (!weft_next_item(job, current->source, &current->item)) {
        over->innermost = current->outer;
        return false;
    }
    job->scope = current;
    check_target(job, current->clause->first, current->item);
    const node *clause = current->clause->next;
    for (; clause && clause->kind == NODE_IF; clause = clause->next) {
        weft_literal truth = weft_truth_of(job, clause->first, false);
        if (!weft_as_known(job, clause->at, truth_value(truth)))
            return false;
    }
    if (clause && !has_failed(job))
        open_loop(job, over, clause);
    return !clause;
}

static bool next_of_loops(compiler *job, iterator *over, value *item) {
    loop *asker = job->scope;
    bool found = false;
    while (!found && over->innermost != over->scope &&
           weft_take_steps(job, over->innermost->clause->first->next->at, 1))
        found = advance(job, over);
    if (found)
        *item = over->required ? weft_require_clue(job, over->item, true)
                               : weft_evaluate(job, over->item, false);
    job->scope = asker;
    return found;
}

static bool next_of_parts(compiler *job, iterator *over, value *item) {
    value *parts = WEFT_NEW(job->in.pool, value, over->parts.count);
    for (size_t k = 0; parts && k < over->parts.count; k++)
        if (!weft_next_item(job, over->parts.items[k], &parts[k]))
            return false;
    *item = list_value(parts, over->parts.count);
    return weft_take_steps(job, job->in.text, over->parts.count);
}

bool weft_next_item(compiler *job, iterator *over, value *item) {
    if (!over || has_failed(job))
        return false;
    if (over->kind == OVER_LOOPS)
        return next_of_loops(job, over, item) && !has_failed(job);
    if (over->kind == OVER_PARTS)
        return next_of_parts(job, over, item);
    if (over->kind == OVER_LIST && over->taken == over->list.count)
        return false;
    *item = over->kind == OVER_LIST ? over->list.items[over->taken] : number_value(over->taken);
    over->taken++;
    return true;
}

static value collect(compiler *job, iterator *over) {
    value_list items = {0};
    for (value item; weft_next_item(job, over, &item);)
        (void)WEFT_PUSH(job->in.pool, items, item);
    return list_value(items.items, items.count);
}

value weft_collect(compiler *job, const node *tree) {
    return collect(job, weft_iterate(job, tree, false));
}

value weft_evaluate_items(compiler *job, const node *tree, bool required) {
    if (tree->kind == NODE_COMPREHENSION || tree->kind == NODE_GENERATOR)
        return collect(job, iterate_comprehension(job, tree, required));
    if (tree->kind != NODE_LIST)
        return weft_as_list(job, tree->at, weft_evaluate(job, tree, false));
    value_list items = {0};
    for (const node *item = tree->first; item; item = item->next) {
        value made = weft_evaluate(job, item, required);
        (void)WEFT_PUSH(job->in.pool, items, made);
    }
    return list_value(items.items, items.count);
}
