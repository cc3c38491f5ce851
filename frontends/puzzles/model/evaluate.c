// Evaluates a tree. What is *required* is posted as it stands, with no variable for its truth.
#include "compiler.h"

weft_literal weft_truth_of(compiler *job, const node *tree, bool required) {
    return weft_as_truth(job, tree->at, weft_evaluate(job, tree, required));
}

static value look_up(compiler *job, const node *name, bool required) {
    const value *bound = weft_loop_value(job, name->text);
    if (bound)
        return *bound;
    for (size_t k = job->bindings.count; k-- > 0;)
        if (strcmp(job->bindings.items[k].name, name->text) == 0)
            return job->bindings.items[k].value;
    const definition *defined = weft_find_definition(job, name->text);
    if (defined)
        return weft_use_definition(job, name, defined, list_value(NULL, 0), required);
    weft_suggestion suggestion = {.word = name->text};
    for (size_t k = 0; k < job->definitions.count; k++)
        weft_suggest(&suggestion, job->definitions.items[k].name);
    weft_suggest_loop_names(job, &suggestion);
    for (size_t k = 0; k < job->bindings.count; k++)
        weft_suggest(&suggestion, job->bindings.items[k].name);
    for (size_t k = 0; k < job->words.count; k++)
        if (strcmp(job->words.items[k], name->text) == 0)
            weft_source_fail(&job->in, name->at, "a value goes in quotes: '%s'", name->text);
    weft_error error;
    weft_error_unknown(&error, "name", &suggestion);
    weft_source_fail(&job->in, name->at, "%s", error.message);
    return number_value(0);
}

static value concatenate(compiler *job, const char *at, value left, value right) {
    right = weft_as_list(job, at, right);
    size_t count = (size_t)left.count + right.count;
    value *items = weft_take_steps(job, at, count) ? WEFT_NEW(job->in.pool, value, count) : NULL;
    for (size_t k = 0; items && k < count; k++)
        items[k] = k < left.count ? left.items[k] : right.items[k - left.count];
    return list_value(items, count);
}

static value calculate(compiler *job, const node *tree) {
    value total = weft_evaluate(job, tree->first, false);
    for (const node *next = tree->first->next; next; next = next->next) {
        value other = weft_evaluate(job, next, false);
        const char *sign = next->sign;
        if (*sign == '+' && total.kind == VALUE_LIST)
            total = concatenate(job, next->sign_at, total, other);
        else if (*sign == '+' || *sign == '-')
            total = weft_sum(job, next->sign_at, (value[]){total, other},
                             (int64_t[]){1, *sign == '+' ? 1 : -1}, 2);
        else if (*sign == '*')
            total =
                weft_operate(job, next->sign_at, sign[1] ? WEFT_POWER : WEFT_TIMES, total, other);
        else
            total =
                weft_operate(job, next->sign_at,
                             *sign == '/' ? WEFT_FLOOR_DIVIDE : WEFT_FLOOR_REMAINDER, total, other);
    }
    return total;
}

// `in` stops at the first item that matches.
static weft_literal search_items(compiler *job, value wanted, const node *tree) {
    iterator *over = weft_iterate(job, tree, false);
    cascade matches = weft_cascade_open(job, false);
    bool open = true;
    for (value item; open && weft_next_item(job, over, &item);)
        open = weft_take_steps(job, tree->sign_at, 1) &&
               weft_cascade_add(job, &matches,
                                weft_compare(job, tree->sign_at, item, "==", wanted, false));
    return weft_cascade_close(job, &matches, false);
}

// Compares `*left` with the next operand of a chain, and leaves that in its place.
static weft_literal compare_next(compiler *job, value *left, const node *next, bool required) {
    if (is_among(*next->sign, "in") && !next->next) {
        weft_literal found = search_items(job, *left, next);
        return *next->sign == 'i' ? found : weft_negated(found);
    }
    value before = *left;
    *left = weft_evaluate(job, next, false);
    return weft_compare(job, left->kind == VALUE_TEXT ? next->at : next->sign_at, before,
                        next->sign, *left,
                        required && !(is_constant(before) && is_constant(*left)));
}

static weft_literal compare_chain(compiler *job, const node *tree, bool required) {
    value left = weft_evaluate(job, tree->first, false);
    if (!tree->first->next->next)
        return compare_next(job, &left, tree->first->next, required);
    cascade links = weft_cascade_open(job, true);
    const node *next = tree->first->next;
    while (next && weft_cascade_add(job, &links, compare_next(job, &left, next, required)))
        next = next->next;
    return weft_cascade_close(job, &links, required);
}

// An implication is a disjunction whose operands are negated, but for the last. That one is
// required too if those before it are known to be false.
static weft_literal connect(compiler *job, const node *tree, bool required) {
    bool is_and = tree->kind == NODE_AND, open = true;
    cascade operands = weft_cascade_open(job, is_and);
    for (const node *next = tree->first; next && open; next = next->next) {
        bool is_alone = !next->next && operands.settling.count == 0;
        weft_literal truth = weft_truth_of(job, next, required && (is_and || is_alone));
        open = weft_cascade_add(
            job, &operands, tree->kind == NODE_IMPLIES && next->next ? weft_negated(truth) : truth);
    }
    return weft_cascade_close(job, &operands, required);
}

// Returns false if it raises an error, and so is never chosen.
static bool evaluate_if(compiler *job, const node *tree, weft_literal condition, value *result) {
    guard *outer = job->guard;
    weft_push_guard(job, condition);
    *result = weft_evaluate(job, tree, false);
    return !weft_pop_guards(job, outer);
}

static value choose(compiler *job, const node *tree, bool required) {
    const node *chosen = tree->first, *otherwise = chosen->next->next;
    weft_literal condition = weft_truth_of(job, chosen->next, false);
    bool holds = weft_logic_holds(&job->encoder, condition);
    if (holds || weft_logic_holds(&job->encoder, weft_negated(condition)) || has_failed(job))
        return weft_evaluate(job, holds ? chosen : otherwise, required);
    value options[2];
    bool has_chosen = evaluate_if(job, chosen, condition, &options[1]),
         has_other = evaluate_if(job, otherwise, weft_negated(condition), &options[0]);
    if (!has_chosen && !has_other)
        weft_raise(job, tree->at, "both choices raise an error");
    return has_chosen && has_other
               ? weft_pick(job, tree->at, list_value(options, 2), truth_value(condition))
               : options[has_chosen];
}

static value evaluate_kind(compiler *job, const node *tree, bool required) {
    switch (tree->kind) {
    case NODE_TRUTH:
        return truth_value(tree->number ? job->encoder.yes : job->encoder.no);
    case NODE_TEXT:
        return (value){VALUE_TEXT, .text = tree->text};
    case NODE_NAME:
        return look_up(job, tree, required);
    case NODE_LIST:
    case NODE_COMPREHENSION:
    case NODE_GENERATOR:
        return weft_evaluate_items(job, tree, false);
    case NODE_CALL:
        return weft_call_function(job, tree, required);
    case NODE_INDEX:
        return weft_index(job, tree);
    case NODE_NEGATE:
        return weft_sum(job, tree->at, (value[]){weft_evaluate(job, tree->first, false)},
                        &(int64_t){-1}, 1);
    case NODE_NOT:
        return truth_value(weft_negated(weft_truth_of(job, tree->first, false)));
    case NODE_ARITHMETIC:
        return calculate(job, tree);
    case NODE_COMPARISON:
        return truth_value(compare_chain(job, tree, required));
    case NODE_AND:
    case NODE_OR:
    case NODE_IMPLIES:
        return truth_value(connect(job, tree, required));
    case NODE_CHOICE:
        return choose(job, tree, required);
    default:
        return number_value(tree->number);
    }
}

value weft_evaluate(compiler *job, const node *tree, bool required) {
    // What is not required only gives an auxiliary variable its meaning, and is no part of a clue.
    bool leaves_clue = job->encoder.book && !required;
    uint32_t owner = leaves_clue ? weft_rulebook_own(job->encoder.book, WEFT_NONE) : WEFT_NONE;
    if (++job->depth > MOST_DEPTH)
        weft_source_fail(&job->in, tree->at, "definitions use each other over %d steps deep",
                         MOST_DEPTH);
    value result =
        weft_take_steps(job, tree->at, 1) ? evaluate_kind(job, tree, required) : number_value(0);
    job->depth--;
    if (leaves_clue)
        weft_rulebook_own(job->encoder.book, owner);
    if (required)
        result = truth_value(
            weft_all(job, (weft_literal[]){weft_as_truth(job, tree->at, result)}, 1, true));
    return weft_take_steps(job, tree->at, 0) ? result : number_value(0);
}
