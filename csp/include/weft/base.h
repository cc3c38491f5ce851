// What every part of weft shares: the version, errors and the allocator.
//
// Option structs throughout weft follow one rule: zero means the default, so a caller names only
// what it needs, as in `&(weft_options){.seed = 7}`. Their `reserved` tail must stay zero, and is
// refused otherwise; later releases take new fields from it. A struct that weft makes and hands out
// by pointer may gain fields at its end. Any other struct stays as it is.
//
// A pointer may be NULL only where that is said. Every `_free` function accepts NULL.
#ifndef WEFT_BASE_H
#define WEFT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WEFT_VERSION "0.1.0"

// weft's own build defines WEFT_BUILD_DLL. A program calls into a DLL and into a static library
// alike, so it has nothing to define.
#if defined(_WIN32) && defined(WEFT_BUILD_DLL)
#define WEFT_API __declspec(dllexport)
#elif defined(_WIN32)
#define WEFT_API
#else
#define WEFT_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define WEFT_BEGIN_DECLS extern "C" {
#define WEFT_END_DECLS }
#else
#define WEFT_BEGIN_DECLS
#define WEFT_END_DECLS
#endif

// Stands for "no such thing" wherever a 32-bit index is expected.
#define WEFT_NONE UINT32_MAX

WEFT_BEGIN_DECLS

typedef enum weft_status {
    WEFT_OK,
    WEFT_ERROR_MEMORY,  // the allocator returned NULL
    WEFT_ERROR_INPUT,   // an argument or a file makes no sense
    WEFT_ERROR_LIMIT,   // the input is beyond a stated limit
    WEFT_ERROR_FILE,    // a file could not be read or written
    WEFT_ERROR_REFUSED, // a pin or a decision contradicts what already holds
    WEFT_ERROR_GAVE_UP, // nothing was found in the time or the work allowed, which proves nothing
} weft_status;

// A function that takes a `weft_error *` fills it only on failure, and accepts NULL.
typedef struct weft_error {
    weft_status status;
    char message[508];
} weft_error;

// `resize` behaves as realloc does, and frees the block when `size` is 0. Wherever an allocator is
// asked for it is copied, and NULL or one without `resize` means the C library's. Solvers that run
// on several threads call it from all of them.
typedef struct weft_allocator {
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
} weft_allocator;

// The version of the library that is linked, which may be later than WEFT_VERSION.
WEFT_API const char *weft_version(void);

WEFT_END_DECLS

#endif
