// Makes each allocation of a job fail in turn.
#ifndef WEFT_TESTS_SCARCITY_H
#define WEFT_TESTS_SCARCITY_H

#include <weft/base.h>

// Does its work with this allocator and frees everything. On success it gives a digest of what it
// made, and otherwise the error.
typedef bool scarce_job(const weft_allocator *allocator, uint64_t *digest, weft_error *error);

// Fails the test unless every run frees all its memory, and either reports WEFT_ERROR_MEMORY or
// has the result that it has with memory to spare.
void fail_each_allocation(scarce_job *job);

#endif
