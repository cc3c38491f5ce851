// Evaluates a tree. What is *required* is posted as it stands, with no variable for its truth.
#include "compiler.h"

static weft_literal truth_of(compiler *job, const node *tree, bool required) {
    return weft_as_truth(job, tree->at, weft_evaluate(job, tree, required));
}

static value look_up(compiler *job, const node *name) {
    for (size_t k = job->bindings.count; k-- > 0;)
        if (strcmp(job->bindings.items[k].name, name->text) == 0)
            return job->bindings.items[k].value;
    weft_suggestion suggestion = {.word = name->text};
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

static void bind(compiler *job, const node *target, value bound) {
    if (target->kind == NODE_NAME) {
        if (!WEFT_PUSH(job->lasting, job->bindings, (binding){target->text, bound}))
            weft_pool_fail(job->in.pool, WEFT_ERROR_MEMORY, "out of memory");
        return;
    }
    bound = weft_as_list(job, target->at, bound);
    const node *part = target->first;
    uint32_t count = 0;
    for (; part && count < bound.count; part = part->next)
        bind(job, part, bound.items[count++]);
    if (part || count < bound.count)
        weft_source_fail(&job->in, target->at,
                         "an item has %u parts, which do not match these names", bound.count);
}

static void keep_item(compiler *job, const node *item, bool required, value_list *items) {
    value made = weft_evaluate(job, item, required);
    if (!required)
        (void)WEFT_PUSH(job->in.pool, *items, made);
}

static void expand(compiler *job, const node *item, const node *clause, bool required,
                   value_list *items) {
    if (!clause) {
        keep_item(job, item, required, items);
    } else if (clause->kind == NODE_IF) {
        if (weft_as_known(job, clause->at, truth_value(truth_of(job, clause->first, false))))
            expand(job, item, clause->next, required, items);
    } else {
        const node *over = clause->first->next;
        value list = weft_as_list(job, over->at, weft_evaluate(job, over, false));
        size_t outer = job->bindings.count;
        for (uint32_t k = 0; k < list.count && weft_take_steps(job, over->at, 1); k++) {
            bind(job, clause->first, list.items[k]);
            expand(job, item, clause->next, required, items);
            job->bindings.count = outer;
        }
    }
}

value weft_evaluate_items(compiler *job, const node *tree, bool required) {
    value_list items = {0};
    if (tree->kind == NODE_COMPREHENSION)
        expand(job, tree->first, tree->first->next, required, &items);
    else if (tree->kind == NODE_LIST)
        for (const node *item = tree->first; item; item = item->next)
            keep_item(job, item, required, &items);
    else
        return weft_as_list(job, tree->at, weft_evaluate(job, tree, false));
    return list_value(items.items, items.count);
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

static weft_literal compare_chain(compiler *job, const node *tree, bool required) {
    WEFT_ARRAY(weft_literal) truths = {0};
    value left = weft_evaluate(job, tree->first, false);
    for (const node *next = tree->first->next; next; next = next->next) {
        value right = weft_evaluate(job, next, false);
        weft_literal truth = weft_compare(job, right.kind == VALUE_TEXT ? next->at : next->sign_at,
                                          left, next->sign, right, required);
        (void)WEFT_PUSH(job->in.pool, truths, truth);
        left = right;
    }
    return weft_all(job, truths.items, truths.count, false);
}

// Each connective is a disjunction, of operands that may be negated, and `and` is its negation. An
// operand counts only if those before it have not settled the result.
static weft_literal connect(compiler *job, const node *tree, bool required) {
    WEFT_ARRAY(weft_literal) settling = {0};
    const guard *outer = job->guard;
    bool is_and = tree->kind == NODE_AND, all_idle = true;
    for (const node *next = tree->first; next && !has_failed(job); next = next->next) {
        weft_literal truth = truth_of(job, next, required && (is_and || (all_idle && !next->next)));
        truth = is_and || (tree->kind == NODE_IMPLIES && next->next) ? weft_negated(truth) : truth;
        (void)WEFT_PUSH(job->in.pool, settling, truth);
        if (weft_logic_holds(&job->maker, truth))
            break;
        all_idle &= weft_logic_holds(&job->maker, weft_negated(truth));
        job->guard =
            weft_copy(job->in.pool, &(guard){weft_negated(truth), job->guard}, 1, sizeof(guard));
    }
    job->guard = outer;
    weft_literal any = weft_any(job, settling.items, settling.count, required && !is_and);
    return is_and ? weft_negated(any) : any;
}

static value evaluate_if(compiler *job, const node *tree, weft_literal condition) {
    guard inner = {condition, job->guard};
    job->guard = &inner;
    value result = weft_evaluate(job, tree, false);
    job->guard = inner.outer;
    return result;
}

static value choose(compiler *job, const node *tree, bool required) {
    const node *chosen = tree->first, *otherwise = chosen->next->next;
    weft_literal condition = truth_of(job, chosen->next, false);
    if (weft_logic_holds(&job->maker, condition) ||
        weft_logic_holds(&job->maker, weft_negated(condition)))
        return weft_evaluate(job, weft_logic_holds(&job->maker, condition) ? chosen : otherwise,
                             required);
    value options[2];
    options[1] = evaluate_if(job, chosen, condition);
    options[0] = evaluate_if(job, otherwise, weft_negated(condition));
    return weft_pick(job, tree->at, list_value(options, 2), truth_value(condition));
}

static value evaluate_kind(compiler *job, const node *tree, bool required) {
    switch (tree->kind) {
    case NODE_TRUTH:
        return truth_value(tree->number ? job->maker.yes : job->maker.no);
    case NODE_TEXT:
        return (value){VALUE_TEXT, .text = tree->text};
    case NODE_NAME:
        return look_up(job, tree);
    case NODE_LIST:
    case NODE_COMPREHENSION:
        return weft_evaluate_items(job, tree, false);
    case NODE_CALL:
        return weft_call_function(job, tree, required);
    case NODE_INDEX:
        return weft_index(job, tree);
    case NODE_NEGATE:
        return weft_sum(job, tree->at, (value[]){weft_evaluate(job, tree->first, false)},
                        &(int64_t){-1}, 1);
    case NODE_NOT:
        return truth_value(weft_negated(truth_of(job, tree->first, false)));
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
    value result =
        weft_take_steps(job, tree->at, 1) ? evaluate_kind(job, tree, required) : number_value(0);
    if (required)
        result = truth_value(
            weft_all(job, (weft_literal[]){weft_as_truth(job, tree->at, result)}, 1, true));
    return weft_take_steps(job, tree->at, 0) ? result : number_value(0);
}
