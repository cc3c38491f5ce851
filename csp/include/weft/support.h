// The toolbox that weft's own constraints use, for anyone who writes another: memory pools,
// growable arrays, error messages, and random numbers that are the same on every machine.
#ifndef WEFT_SUPPORT_H
#define WEFT_SUPPORT_H

#include <string.h>

#include <weft/base.h>

WEFT_BEGIN_DECLS

#if defined(__MINGW32__) && !defined(__clang__) // where plain `printf` means Microsoft's formats
#define WEFT_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define WEFT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

#define WEFT_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define WEFT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WEFT_MAX(a, b) ((a) > (b) ? (a) : (b))

// Errors

// Fills `error`, unless it is NULL, and returns false.
WEFT_API bool weft_error_set(weft_error *error, weft_status status, const char *format, ...)
    WEFT_PRINTF(3, 4);

// Puts a place such as "roads.json" and a colon before the message, and returns false.
WEFT_API bool weft_error_prefix(weft_error *error, const char *format, ...) WEFT_PRINTF(2, 3);

// Finds what a misspelt word most likely meant. Start from `{.word = typed}` and offer it each
// known word; `nearest` stays NULL if none is close. Letter case counts for nothing.
typedef struct weft_suggestion {
    const char *word;
    const char *nearest; // one of the known words, which is not copied
    size_t distance;     // in edits
} weft_suggestion;

WEFT_API void weft_suggest(weft_suggestion *suggestion, const char *known);

// Reports `unknown KIND "word"; did you mean "nearest"?` and returns false.
WEFT_API bool weft_error_unknown(weft_error *error, const char *kind,
                                 const weft_suggestion *suggestion);

// Pools

// A pool owns blocks of memory and frees them together. It also keeps the first error of whatever
// is built in it, so that a failure needs no cleanup where it happens.
typedef struct weft_pool weft_pool;

// Returns NULL if out of memory.
WEFT_API weft_pool *weft_pool_new(const weft_allocator *allocator);
WEFT_API void weft_pool_free(weft_pool *pool);
WEFT_API const weft_allocator *weft_pool_allocator(const weft_pool *pool);

// The first error, or NULL while there has been none.
WEFT_API const weft_error *weft_pool_error(const weft_pool *pool);

// Records an error, unless there is one already, and returns false.
WEFT_API bool weft_pool_fail(weft_pool *pool, weft_status status, const char *format, ...)
    WEFT_PRINTF(3, 4);

// Whether the pool exists and has had no error. If not, says why in `error`.
WEFT_API bool weft_pool_ok(const weft_pool *pool, weft_error *error);

// Whether the `reserved` tail of a struct, given with the name of its type, is zero. If not, it was
// left uninitialised or is from a later release, which is an error for `error` or for the pool.
#define WEFT_CHECK_RESERVED(error, type, def) WEFT_REPORT_RESERVED(weft_error_set, error, type, def)
#define WEFT_POOL_CHECK_RESERVED(pool, type, def) \
    WEFT_REPORT_RESERVED(weft_pool_fail, pool, type, def)

#define WEFT_REPORT_RESERVED(report, to, type, def)                               \
    (memcmp((def)->reserved, (type){0}.reserved, sizeof((def)->reserved)) == 0 || \
     report((to), WEFT_ERROR_INPUT, "the `reserved` tail of a " #type " must be zero"))

// These return NULL, and record the error in the pool, if out of memory. A count of 0 is fine.
WEFT_API void *weft_alloc(weft_pool *pool, size_t count, size_t size); // zeroed
WEFT_API void *weft_copy(weft_pool *pool, const void *items, size_t count, size_t size);
WEFT_API char *weft_copy_text(weft_pool *pool, const char *text);

// As realloc: `block` may be NULL, new memory is not zeroed, and failure leaves the block alone.
WEFT_API void *weft_resize(weft_pool *pool, void *block, size_t count, size_t size);

// Frees one block early. NULL is fine.
WEFT_API void weft_release(weft_pool *pool, void *block);

// Words that start on a cache line. They are not zeroed, and cannot be resized or released.
WEFT_API uint64_t *weft_alloc_words(weft_pool *pool, size_t count);

#define WEFT_NEW(pool, type, count) ((type *)weft_alloc((pool), (count), sizeof(type)))

// Growable arrays. An array starts zeroed. The macros return false if out of memory, and evaluate
// `array` more than once.

#define WEFT_ARRAY(type)        \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

#define WEFT_ITEM_SIZE(array) sizeof(__typeof__(*(array).items))

// Points `item` at each in turn. An empty array may have no items, and C cannot add even 0 to NULL.
#define WEFT_EACH(item, array)                               \
    for (__typeof__(*(array).items) *(item) = (array).items; \
         (item) && (item) < (array).items + (array).count; (item)++)

#define WEFT_RESERVE(pool, array, total)    \
    ((size_t)(total) <= (array).capacity || \
     weft_grow((pool), &(array).items, &(array).capacity, (total), WEFT_ITEM_SIZE(array)))

#define WEFT_PUSH(pool, array, ...)                  \
    (WEFT_RESERVE(pool, array, (array).count + 1) && \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

// Behind the macros: makes room for `total` items in the pointer that `items` points to.
WEFT_API bool weft_grow(weft_pool *pool, void *items, size_t *capacity, size_t total, size_t size);

// Numbers

// A SplitMix64 generator. Any state is a valid seed.
typedef struct weft_random {
    uint64_t state;
} weft_random;

static inline uint64_t weft_random_next(weft_random *random) {
    uint64_t mixed = random->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ (mixed >> 31);
}

// A number from 0 to bound - 1: a random 32-bit fraction of the bound, which must not be 0.
static inline uint64_t weft_random_below(weft_random *random, uint64_t bound) {
    uint64_t fraction = weft_random_next(random) >> 32;
    return (bound >> 32) * fraction + (((bound & UINT32_MAX) * fraction) >> 32);
}

// The base-2 logarithm of a positive number in 65536ths. The C library's differs between machines.
WEFT_API uint32_t weft_log2(uint64_t number);

WEFT_END_DECLS

#endif
