// What every handle starts with, and the checks of arguments that all of them need.
#ifndef WEFT_API_HANDLE_H
#define WEFT_API_HANDLE_H

#include <stdatomic.h>

#include <weft/interrupt.h>
#include <weft/support.h>
#include <weft/weft.h>

struct weft_context {
    weft_pool *pool; // that holds it, or NULL in a handle's copy
    weft_allocator allocator;
    weft_read_callback *read;
    weft_function_callback *function;
    weft_interrupt_callback *interrupt;
    weft_progress_callback *progress;
    weft_parallel_callback *parallel;
    void *read_user, *function_user, *interrupt_user, *progress_user, *parallel_user;
    uint32_t threads;
    bool is_overlay; // the file system has the files that `read` lacks
};

typedef struct weft_handle {
    weft_pool *pool; // holds the handle itself
    weft_context context;
    atomic_size_t references; // the caller's, and one for each handle that was made from it
} weft_handle;

// A zeroed struct of `size` bytes that starts with a weft_handle, or NULL. `context` may be NULL.
void *weft_handle_new(const weft_context *context, size_t size, weft_error *error);

// Adds a reference and returns the handle. Being counted is no change to it, hence the const.
void *weft_handle_retain(const void *handle);

// Drops a reference. Returns true if it was the last, so that the caller must free the handle.
bool weft_handle_release(void *handle);

// A pool for the length of one call, or NULL. A handle's own would keep the first error for good.
weft_pool *weft_handle_scratch(const weft_handle *handle, weft_error *error);

bool weft_handle_interrupted(const weft_handle *handle);

static inline weft_interrupt weft_handle_interrupt(const weft_handle *handle) {
    return (weft_interrupt){handle->context.interrupt, handle->context.interrupt_user};
}

// Whether an argument is not NULL. `what` names it for the error.
static inline bool weft_given(const void *argument, const char *what, weft_error *error) {
    if (!argument)
        weft_error_set(error, WEFT_ERROR_INPUT, "the %s is NULL", what);
    return argument != NULL;
}

// Whether a buffer of `count` items holds `needed`.
bool weft_has_room(const void *buffer, size_t count, uint64_t needed, weft_error *error);

// Whether `index` is below `count`.
bool weft_has_index(size_t index, size_t count, const char *what, weft_error *error);

#endif
