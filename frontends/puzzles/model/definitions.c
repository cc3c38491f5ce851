// Named expressions. Each is evaluated once for the same arguments, so that its uses share their
// variables, and one that builds on itself takes linear time.
#include "compiler.h"

typedef WEFT_ARRAY(int64_t) key;

const definition *weft_find_definition(const compiler *job, const char *name) {
    for (size_t k = 0; k < job->definitions.count; k++)
        if (strcmp(job->definitions.items[k].name, name) == 0)
            return &job->definitions.items[k];
    return NULL;
}

static void add_number(compiler *job, key *made, int64_t number) {
    (void)WEFT_PUSH(job->in.pool, *made, number);
}

static void add_value(compiler *job, const char *at, key *made, value given) {
    add_number(job, made, (int64_t)given.count << 3 | given.kind);
    if (given.kind == VALUE_TRUTH) {
        add_number(job, made, (int64_t)given.truth.var << 2 | given.truth.relation);
        add_number(job, made, given.truth.value);
    } else if (given.kind == VALUE_TEXT) {
        size_t length = strlen(given.text);
        for (size_t k = 0; k <= length && weft_take_steps(job, at, 1); k++)
            add_number(job, made, (uint8_t)given.text[k]);
    } else if (given.kind == VALUE_LIST) {
        for (uint32_t k = 0; k < given.count && weft_take_steps(job, at, 1); k++)
            add_value(job, at, made, given.items[k]);
    } else {
        add_number(job, made, given.constant);
        for (uint32_t k = 0; k < given.count && weft_take_steps(job, at, 1); k++) {
            add_number(job, made, given.vars[k]);
            add_number(job, made, given.coefficients[k]);
        }
    }
}

static value expand(compiler *job, const definition *used, value arguments, bool required) {
    source asker = job->in;
    job->in.text = used->text;
    job->in.within = used->name;
    value result = weft_evaluate_with(job, used->body, used->parameters, arguments, required);
    job->in.text = asker.text;
    job->in.within = asker.within;
    return result;
}

// A result is good elsewhere too, unless an error in it was excused by where it stands.
static value expand_once(compiler *job, const char *at, const definition *used, value arguments) {
    key made = {0};
    add_number(job, &made, used - job->definitions.items);
    add_value(job, at, &made, arguments);
    uint32_t *place =
        has_failed(job) ? NULL
                        : weft_catalog_at(&job->uses, made.items, made.count * sizeof *made.items);
    weft_release(job->in.pool, made.items);
    if (!place || *place != WEFT_NONE)
        return place ? job->results.items[*place] : number_value(0);
    uint64_t guard_uses = job->guard_uses;
    value result = expand(job, used, arguments, false);
    if (!has_failed(job) && job->guard_uses == guard_uses &&
        WEFT_PUSH(job->uses.pool, job->results, result))
        *place = (uint32_t)job->results.count - 1;
    return result;
}

value weft_use_definition(compiler *job, const node *use, const definition *used, value arguments,
                          bool required) {
    if ((use->kind == NODE_CALL) != (used->parameters != NULL))
        weft_source_fail(&job->in, use->at, "%s is defined %s brackets, so use it so", used->name,
                         used->parameters ? "with" : "without");
    else if (arguments.count != used->parameter_count)
        weft_source_fail(&job->in, use->at, "%s() needs %u argument(s)", used->name,
                         used->parameter_count);
    if (has_failed(job))
        return number_value(0);
    return required ? expand(job, used, arguments, true)
                    : expand_once(job, use->at, used, arguments);
}
