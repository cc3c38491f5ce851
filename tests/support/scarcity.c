// An allocator that counts its blocks and refuses chosen requests.
#include "scarcity.h"

#include <stdlib.h>

#include <check.h>

typedef struct ration {
    size_t first_refused, last_refused; // requests are numbered from 1
    size_t requests, blocks;
} ration;

static void *resize(void *user, void *block, size_t size) {
    ration *given = user;
    if (size == 0) {
        given->blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++given->requests >= given->first_refused && given->requests <= given->last_refused)
        return NULL;
    given->blocks += block == NULL;
    return realloc(block, size);
}

static void run_short(scarce_job *job, ration given, uint64_t expected) {
    uint64_t digest = 0;
    weft_error error = {0};
    if (job(&(weft_allocator){resize, &given}, &digest, &error))
        ck_assert_msg(digest == expected, "without allocation %zu the result differs",
                      given.first_refused);
    else
        ck_assert_msg(error.status == WEFT_ERROR_MEMORY, "without allocation %zu: %s",
                      given.first_refused, error.message);
    ck_assert_msg(given.blocks == 0, "without allocation %zu, %zu blocks leak", given.first_refused,
                  given.blocks);
}

void fail_each_allocation(scarce_job *job) {
    ration plenty = {0};
    uint64_t expected = 0;
    weft_error error = {0};
    ck_assert_msg(job(&(weft_allocator){resize, &plenty}, &expected, &error), "%s", error.message);
    ck_assert_uint_gt(plenty.requests, 0);
    ck_assert_uint_eq(plenty.blocks, 0);
    for (size_t request = 1; request <= plenty.requests; request++) {
        run_short(job, (ration){.first_refused = request, .last_refused = request}, expected);
        run_short(job, (ration){.first_refused = request, .last_refused = SIZE_MAX}, expected);
    }
}
