// Contexts: what the host lends to weft.
#include "handle.h"

weft_context *weft_context_new(const weft_allocator *allocator, weft_error *error) {
    weft_pool *pool = weft_pool_new(allocator);
    weft_context *context = pool ? WEFT_NEW(pool, weft_context, 1) : NULL;
    if (!context) {
        weft_pool_ok(pool, error);
        weft_pool_free(pool);
        return NULL;
    }
    *context = (weft_context){.pool = pool, .allocator = *weft_pool_allocator(pool)};
    return context;
}

void weft_context_free(weft_context *context) {
    if (context)
        weft_pool_free(context->pool);
}

void weft_context_set_reader(weft_context *context, weft_read_callback *read, void *user) {
    if (!context)
        return;
    context->read = read;
    context->read_user = user;
    context->is_overlay = false;
}

void weft_context_set_overlay(weft_context *context, weft_read_callback *read, void *user) {
    weft_context_set_reader(context, read, user);
    if (context)
        context->is_overlay = true;
}

void weft_context_set_functions(weft_context *context, weft_function_callback *call, void *user) {
    if (!context)
        return;
    context->function = call;
    context->function_user = user;
}

void weft_context_set_interrupt(weft_context *context, weft_interrupt_callback *interrupt,
                                void *user) {
    if (!context)
        return;
    context->interrupt = interrupt;
    context->interrupt_user = user;
}

void weft_context_set_progress(weft_context *context, weft_progress_callback *progress,
                               void *user) {
    if (!context)
        return;
    context->progress = progress;
    context->progress_user = user;
}

void weft_context_set_threads(weft_context *context, uint32_t threads,
                              weft_parallel_callback *parallel, void *user) {
    if (!context)
        return;
    context->threads = parallel ? threads : 0;
    context->parallel = parallel;
    context->parallel_user = user;
}
