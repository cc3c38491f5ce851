// Reading, filling, checking and writing Tiled maps survive the failure of any allocation.
#define _XOPEN_SOURCE 700
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <weft/check.h>
#include <weft/load.h>
#include <weft/write.h>

#include "scarcity.h"
#include "suite.h"

enum { CELLS = 6 };

static const char map_text[] =
    "{\"orientation\": \"isometric\", \"width\": 3, \"height\": 2, \"tilewidth\": 16, "
    "\"tileheight\": 8,"
    " \"tilesets\": [{\"firstgid\": 1, \"name\": \"Set\", \"tilewidth\": 16, \"tileheight\": 16,"
    " \"image\": \"" EXAMPLES "/meadow/meadow.png\", \"tiles\": [{\"id\": 0, \"type\": \"floor\"}],"
    " \"wangsets\": [{\"name\": \"w\", \"colors\": [{\"name\": \"a\"}], \"wangtiles\": ["
    "{\"tileid\": 0, \"wangid\": [0, 1, 0, 1, 0, 1, 0, 1]}]}]}],"
    " \"layers\": [{\"name\": \"A\", \"data\": [1, 1, 0, 1, 1, 1]}, {\"name\": \"B\", \"data\": "
    "[0, 2, 0, 0, 0, 0]}]}";

static char path[] = "/tmp/weft-XXXXXX/map.tmj";
static weft_overrides overrides;

static bool write_all(const weft_result *result, const weft_allocator *allocator, uint64_t *digest,
                      weft_error *error) {
    static const weft_format formats[] = {WEFT_FORMAT_TMX, WEFT_FORMAT_TMJ, WEFT_FORMAT_GIF};
    weft_write_options options = {.allocator = allocator, .duration = 0.1};
    FILE *stream = tmpfile();
    bool written = true;
    for (size_t k = 0; written && k < sizeof formats / sizeof *formats; k++)
        written = weft_write(stream, result, formats[k], &options, error);
    rewind(stream);
    for (int byte = 0; (byte = getc(stream)) != EOF;)
        *digest = *digest * 31 + (uint64_t)byte;
    fclose(stream);
    return written;
}

static bool solve_and_write(const weft_design *design, const weft_allocator *allocator,
                            uint64_t *digest, weft_error *error) {
    weft_solver *solver = weft_solver_new(weft_map_model(weft_design_map(design)), NULL, error);
    uint32_t poses[CELLS];
    bool solved = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    if (solved)
        weft_map_read(weft_design_map(design), solver, poses);
    else if (solver && weft_solver_error(solver))
        *error = *weft_solver_error(solver);
    bool written =
        solved && write_all(&(weft_result){.design = design, .poses = poses, .solver = solver},
                            allocator, digest, error);
    weft_solver_free(solver);
    return written;
}

static bool use_map(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_design *design = weft_design_load(path, &overrides, allocator, error);
    weft_report *report = design ? weft_design_check(design, error) : NULL;
    bool done = report && solve_and_write(design, allocator, digest, error);
    weft_report_free(report);
    weft_design_free(design);
    return done;
}

START_TEST(any_allocation_may_fail) {
    char *slash = strrchr(path, '/');
    memcpy(slash - 6, "XXXXXX", sizeof "XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(path));
    *slash = '/';
    FILE *stream = fopen(path, "w");
    fputs(map_text, stream);
    fclose(stream);
    overrides = (weft_overrides){.fill = path, .as_tileset = _i};
    fail_each_allocation(use_map);
    remove(path);
    *slash = '\0';
    rmdir(path);
    *slash = '/';
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
}
