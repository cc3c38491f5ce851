// What the fuzzers' targets share.
#include "fuzz.h"

#include <stdlib.h>

enum { LARGEST_BLOCK = 1 << 22 };

static void *resize(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0)
        free(block);
    return size == 0 || size > LARGEST_BLOCK ? NULL : realloc(block, size);
}

const weft_allocator fuzz_allocator = {resize, NULL};

FILE *fuzz_sink(void) {
    static FILE *sink;
    if (!sink)
        sink = fopen("/dev/null", "w");
    if (!sink)
        abort();
    return sink;
}
