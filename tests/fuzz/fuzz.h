// What libFuzzer calls, and what its targets share.
#ifndef WEFT_TESTS_FUZZ_H
#define WEFT_TESTS_FUZZ_H

#include <stdio.h>

#include <weft/base.h>

enum { MOST_WORK = 20000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Refuses large blocks, so that a short input that asks for a huge map is over quickly.
extern const weft_allocator fuzz_allocator;

// A stream whose contents are dropped.
FILE *fuzz_sink(void);

#endif
