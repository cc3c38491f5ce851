// Saves the input in the working folder under each of EXTENSIONS, and reads it as all that such a
// file can be: rules, a painted map and a list of jobs. A map that comes of it must be sound.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <weft/check.h>
#include <weft/load.h>
#include <weft/painting.h>
#include <weft/support.h>
#include <weft/write.h>

#include "fuzz.h"

enum { MOST_CELLS = 1024, MOST_POSES = 256, MOST_PATH = 16 };

static const char *const extensions[] = {EXTENSIONS};

static void save(const char *path, const uint8_t *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
}

static void judge_and_write(const weft_design *design, const weft_solver *solver) {
    uint32_t poses[MOST_CELLS];
    weft_map_read(weft_design_map(design), solver, poses);
    if (weft_map_verify(weft_design_map(design), poses, &(weft_fault){0}, NULL) == WEFT_IMPOSSIBLE)
        abort();
    weft_result result = {.design = design, .poses = poses};
    weft_write(fuzz_sink(), &result, WEFT_FORMAT_TEXT, NULL, NULL);
    weft_write(fuzz_sink(), &result, WEFT_FORMAT_JSON, NULL, NULL);
    weft_write(fuzz_sink(), &result, WEFT_FORMAT_CSV, NULL, NULL);
    weft_write(fuzz_sink(), &result, WEFT_FORMAT_LDTK, NULL, NULL);
}

static void try_design(weft_design *design) {
    if (design && weft_topology_cell_count(weft_design_topology(design)) <= MOST_CELLS &&
        weft_rules_pose_count(weft_design_rules(design)) <= MOST_POSES) {
        weft_report_free(weft_design_check(design, NULL));
        weft_solver *solver = weft_solver_new(weft_map_model(weft_design_map(design)), NULL, NULL);
        if (solver && weft_solver_step(solver, MOST_WORK) == WEFT_SOLVED)
            judge_and_write(design, solver);
        weft_solver_free(solver);
    }
    weft_design_free(design);
}

static void try_painting(const char *path) {
    weft_painting *painting = weft_painting_load(path, &fuzz_allocator, NULL);
    const char *rules = strstr(path, ".tm")     ? "meadow.tsx"
                        : strstr(path, ".ldtk") ? path
                                                : "roads.json";
    if (painting)
        try_design(weft_design_load(rules, &(weft_overrides){.fill = path}, &fuzz_allocator, NULL));
    weft_painting_free(painting);
}

static void try_batch(const char *path) {
    weft_batch *batch = weft_batch_load(path, &fuzz_allocator, NULL);
    if (batch && weft_batch_count(batch) > 0)
        try_design(weft_batch_design(batch, 0, NULL, NULL));
    weft_batch_free(batch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t k = 0; k < WEFT_LENGTH(extensions); k++) {
        char path[MOST_PATH];
        snprintf(path, sizeof path, "input.%s", extensions[k]);
        save(path, data, size);
        weft_overrides small = {.size = {8, 8, 0}};
        try_design(
            weft_design_load(path, strstr(path, ".ldtk") ? &small : NULL, &fuzz_allocator, NULL));
        try_painting(path);
        if (strcmp(extensions[k], "xml") == 0)
            try_batch(path);
    }
    return 0;
}
