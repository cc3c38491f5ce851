// Python evaluates some operands only if others leave the result open, and an error counts only
// where it is reached. A guard says where that is.
#include <stdarg.h>

#include "compiler.h"

void weft_push_guard(compiler *job, weft_literal truth) {
    guard added = {truth, job->guard, false};
    if (!weft_logic_holds(&job->encoder, truth))
        job->guard = weft_copy(job->in.pool, &added, 1, sizeof added);
}

bool weft_pop_guards(compiler *job, guard *outer) {
    bool caught = job->in.raised && job->guard != outer;
    job->in.raised &= !caught;
    job->guard = outer;
    return caught;
}

// Each guard is joined with those around it once at most, so a long any() takes linear time.
static weft_literal is_reached(compiler *job) {
    WEFT_ARRAY(guard *) pending = {0};
    job->guard_uses += job->guard != NULL;
    for (guard *each = job->guard; each && each->outer && !each->is_joined; each = each->outer)
        (void)WEFT_PUSH(job->in.pool, pending, each);
    while (pending.count > 0) {
        guard *each = pending.items[--pending.count];
        each->truth = weft_all(job, (weft_literal[]){each->outer->truth, each->truth}, 2, false);
        each->is_joined = true;
    }
    return job->guard ? job->guard->truth : job->encoder.yes;
}

weft_var weft_guarded(compiler *job, weft_var var, int64_t otherwise) {
    weft_literal reached = is_reached(job);
    if (weft_logic_holds(&job->encoder, reached))
        return var;
    weft_range range = weft_logic_range(&job->encoder, var);
    weft_var safe = weft_logic_new_var(&job->encoder, (weft_range){WEFT_MIN(range.min, otherwise),
                                                                   WEFT_MAX(range.max, otherwise)});
    weft_post_linear_if(job->encoder.model, reached, (int64_t[]){1, -1}, (weft_var[]){safe, var}, 2,
                        WEFT_EQ, 0);
    weft_post_linear_if(job->encoder.model, weft_negated(reached), NULL, &safe, 1, WEFT_EQ,
                        otherwise);
    return safe;
}

void weft_raise(compiler *job, const char *at, const char *format, ...) {
    if (job->guard && !has_failed(job)) {
        weft_logic_clause(&job->encoder, (weft_literal[]){weft_negated(is_reached(job))}, 1);
        job->in.raised = true;
        return;
    }
    weft_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    weft_source_fail(&job->in, at, "%s", error.message);
}

cascade weft_cascade_open(const compiler *job, bool is_conjunction) {
    return (cascade){.outer = job->guard, .is_conjunction = is_conjunction};
}

bool weft_cascade_add(compiler *job, cascade *operands, weft_literal truth) {
    weft_literal settles = operands->is_conjunction ? weft_negated(truth) : truth;
    if (has_failed(job))
        return false;
    if (weft_logic_holds(&job->encoder, weft_negated(settles)))
        return true;
    if (!WEFT_PUSH(job->in.pool, operands->settling, settles) ||
        weft_logic_holds(&job->encoder, settles))
        return false;
    weft_push_guard(job, weft_negated(settles));
    return true;
}

weft_literal weft_cascade_close(compiler *job, cascade *operands, bool required) {
    weft_literal *settling = operands->settling.items;
    size_t count = operands->settling.count;
    weft_pop_guards(job, operands->outer);
    if (!operands->is_conjunction)
        return weft_any(job, settling, count, required);
    for (size_t k = 0; k < count; k++)
        settling[k] = weft_negated(settling[k]);
    return weft_all(job, settling, count, required);
}
