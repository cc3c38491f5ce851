// Memory pools: blocks on a ring, freed together.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <weft/support.h>

enum { CACHE_LINE = 64, FIRST_CAPACITY = 8 };

// Sits before each block, and keeps it aligned as malloc does.
typedef struct link {
    _Alignas(max_align_t) struct link *previous;
    struct link *next;
} link;

struct weft_pool {
    link ring;
    weft_allocator allocator;
    weft_error error;
};

static void *resize_with_libc(void *user, void *block, size_t size) {
    (void)user;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

weft_pool *weft_pool_new(const weft_allocator *allocator) {
    weft_allocator chosen =
        allocator && allocator->resize ? *allocator : (weft_allocator){.resize = resize_with_libc};
    weft_pool *pool = chosen.resize(chosen.user, NULL, sizeof *pool);
    if (pool)
        *pool = (weft_pool){.ring = {&pool->ring, &pool->ring}, .allocator = chosen};
    return pool;
}

void weft_pool_free(weft_pool *pool) {
    if (!pool)
        return;
    weft_allocator allocator = pool->allocator;
    for (link *block = pool->ring.next, *next = NULL; block != &pool->ring; block = next) {
        next = block->next;
        allocator.resize(allocator.user, block, 0);
    }
    allocator.resize(allocator.user, pool, 0);
}

const weft_allocator *weft_pool_allocator(const weft_pool *pool) {
    return &pool->allocator;
}

const weft_error *weft_pool_error(const weft_pool *pool) {
    return pool->error.status == WEFT_OK ? NULL : &pool->error;
}

bool weft_pool_fail(weft_pool *pool, weft_status status, const char *format, ...) {
    if (pool->error.status != WEFT_OK)
        return false;
    pool->error.status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(pool->error.message, sizeof pool->error.message, format, arguments);
    va_end(arguments);
    return false;
}

bool weft_pool_ok(const weft_pool *pool, weft_error *error) {
    if (!pool)
        return weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
    if (pool->error.status != WEFT_OK && error)
        *error = pool->error;
    return pool->error.status == WEFT_OK;
}

void *weft_resize(weft_pool *pool, void *block, size_t count, size_t size) {
    link *resized = NULL;
    if (size == 0 || count <= (PTRDIFF_MAX - sizeof(link)) / size)
        resized = pool->allocator.resize(pool->allocator.user, block ? (link *)block - 1 : NULL,
                                         sizeof(link) + count * size);
    if (!resized) {
        weft_pool_fail(pool, WEFT_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (!block)
        *resized = (link){&pool->ring, pool->ring.next};
    resized->previous->next = resized;
    resized->next->previous = resized;
    return resized + 1;
}

void weft_release(weft_pool *pool, void *block) {
    if (!block)
        return;
    link *released = (link *)block - 1;
    released->previous->next = released->next;
    released->next->previous = released->previous;
    pool->allocator.resize(pool->allocator.user, released, 0);
}

void *weft_alloc(weft_pool *pool, size_t count, size_t size) {
    void *block = weft_resize(pool, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *weft_copy(weft_pool *pool, const void *items, size_t count, size_t size) {
    void *block = weft_resize(pool, NULL, count, size);
    return block && count > 0 ? memcpy(block, items, count * size) : block;
}

char *weft_copy_text(weft_pool *pool, const char *text) {
    return weft_copy(pool, text, strlen(text) + 1, 1);
}

uint64_t *weft_alloc_words(weft_pool *pool, size_t count) {
    size_t slack = CACHE_LINE / sizeof(uint64_t);
    uint64_t *words = weft_resize(pool, NULL, WEFT_MAX(count, count + slack), sizeof(uint64_t));
    return words ? words + (-(uintptr_t)words % CACHE_LINE) / sizeof(uint64_t) : NULL;
}

bool weft_grow(weft_pool *pool, void *items, size_t *capacity, size_t total, size_t size) {
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    size_t grown = WEFT_MAX(total, WEFT_MAX(2 * *capacity, FIRST_CAPACITY));
    block = weft_resize(pool, block, grown, size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}
