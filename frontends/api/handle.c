// Making handles, and counting who still needs them.
#include "handle.h"

#include <inttypes.h>

void *weft_handle_new(const weft_context *context, size_t size, weft_error *error) {
    weft_pool *pool = weft_pool_new(context ? &context->allocator : NULL);
    weft_handle *handle = pool ? weft_alloc(pool, 1, size) : NULL;
    if (!handle) {
        weft_pool_ok(pool, error);
        weft_pool_free(pool);
        return NULL;
    }
    if (context)
        handle->context = *context;
    handle->context.pool = NULL;
    handle->pool = pool;
    atomic_init(&handle->references, 1);
    return handle;
}

void *weft_handle_retain(const void *handle) {
    weft_handle *counted = (weft_handle *)handle;
    atomic_fetch_add(&counted->references, 1);
    return counted;
}

bool weft_handle_release(void *handle) {
    return handle && atomic_fetch_sub(&((weft_handle *)handle)->references, 1) == 1;
}

weft_pool *weft_handle_scratch(const weft_handle *handle, weft_error *error) {
    weft_pool *pool = weft_pool_new(&handle->context.allocator);
    weft_pool_ok(pool, error);
    return pool;
}

bool weft_handle_interrupted(const weft_handle *handle) {
    return handle->context.interrupt && handle->context.interrupt(handle->context.interrupt_user);
}

bool weft_has_room(const void *buffer, size_t count, uint64_t needed, weft_error *error) {
    return weft_given(buffer, "buffer", error) &&
           (count >= needed ||
            weft_error_set(error, WEFT_ERROR_INPUT,
                           "the buffer has room for %zu, and %" PRIu64 " are needed", count,
                           needed));
}

bool weft_has_index(size_t index, size_t count, const char *what, weft_error *error) {
    return index < count ||
           weft_error_set(error, WEFT_ERROR_INPUT, "there is no %s %zu; there are %zu, from 0",
                          what, index, count);
}
