// What the suites on writing share: a scratch folder, designs made from text, and maps written to
// memory. Include it first.
#ifndef WEFT_TESTS_WRITE_SUPPORT_H
#define WEFT_TESTS_WRITE_SUPPORT_H

#define _XOPEN_SOURCE 700

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <weft/load.h>
#include <weft/support.h>
#include <weft/write.h>

#include "suite.h"

#define POSES(...) ((const uint32_t[]){__VA_ARGS__})
#define JSON(...) #__VA_ARGS__

static char scratch[32];

static inline void enter_scratch(void) {
    snprintf(scratch, sizeof scratch, "/tmp/weft-test-XXXXXX");
    ck_assert(mkdtemp(scratch) && chdir(scratch) == 0);
}

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static inline void remove_scratch(void) {
    ck_assert_int_eq(nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

static inline void save(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

// `tiles` are the entries of a model's list of tiles.
static inline weft_design *design_of(int width, int height, const char *tiles) {
    char model[2000];
    snprintf(model, sizeof model, "{\"weft\": 1, \"size\": [%d, %d], \"tiles\": [%s]}", width,
             height, tiles);
    save("model.json", model);
    weft_error error;
    weft_design *design = weft_design_load("model.json", NULL, NULL, &error);
    ck_assert_msg(design != NULL, "%s", error.message);
    return design;
}

typedef struct written {
    char *bytes; // the caller frees them
    size_t size;
    weft_error error;
} written;

static inline written write_to_memory(const weft_result *result, weft_format format,
                                      const weft_write_options *options) {
    written out = {0};
    FILE *stream = open_memstream(&out.bytes, &out.size);
    ck_assert_ptr_nonnull(stream);
    bool succeeded = weft_write(stream, result, format, options, &out.error);
    ck_assert_int_eq(fclose(stream), 0);
    ck_assert(succeeded == (out.error.status == WEFT_OK));
    return out;
}

#endif
