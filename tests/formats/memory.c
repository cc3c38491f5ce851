// Whole runs, from the files that are read to those that are written, survive the failure of any
// allocation.
#include <stdio.h>
#include <string.h>

#include <weft/check.h>
#include <weft/excerpt.h>
#include <weft/painting.h>

#include "read_support.h"
#include "scarcity.h"

enum { MOST_CELLS = 16 };

// The output is read back and verified, if `read_back`.
static const struct run {
    const char *input;
    weft_overrides overrides;
    const char *output;
    bool read_back;
} runs[] = {
    {"roads.json", {.fill = "fill.csv", .size = {3, 3, 0}}, "out/a.tmx", true},
    {"roads.json", {.fill = "fill.txt", .mask = "mask.txt"}, "a.json", true},
    {"roads.json", {.classes = "classes.csv"}, "a.csv", true},
    {"layers.json", {.fill = "fill.csv"}, "out/a.tmx", true},
    {"layers.json", {.size = {2, 2, 0}}, "a.json", true},
    {"large.json", {.size = {3, 2, 0}}, "out/a.tmx", true},
    {"large.json", {.size = {3, 2, 0}}, "a.json", true},
    {"sample.png", {.size = {3, 2, 0}, .pattern = 2, .connected = "#ff0000"}, "a.png", true},
    {"sample.txt", {.size = {3, 2, 0}}, "a.txt", true},
    {"sample.png",
     {.size = {3, 2, 0}, .as_sample = true, .tile_size = {1, 1, 0}, .symmetry = "all"},
     "a.png",
     false},
    {"tilesets/set", {.size = {2, 2, 0}}, "a.png", false},
    {"cubes.json", {.size = {2, 2, 2}}, "a.vox", false},
    {"jobs.xml", {.size = {2, 2, 0}}, "a.png", false},
};

static const struct run *chosen;

static void save_inputs(void) {
    save_quoted("roads.json",
                "{'tiles': [{'name': 'field', 'sockets': ['a', 'a', 'a', 'a'], 'glyph': '.'},"
                " {'name': 'line', 'sockets': ['road', 'a', 'road', 'a'], 'rotate': true}]}");
    save_quoted("layers.json",
                "{'tiles': [{'name': 'field', 'sockets': ['a', 'a', 'a', 'a']},"
                " {'name': 'line', 'like': 'field'}],"
                " 'layers': [{'name': 'things', 'tiles': [{'name': 'tree'}], 'on': 'field'}]}");
    save_quoted("large.json",
                "{'tiles': [{'name': 'field', 'sockets': ['a', 'a', 'a', 'a']},"
                " {'name': 'line', 'like': 'field'},"
                " {'name': 'bench', 'shape': ['##'], 'sockets': [['a', 'a'], 'a', 'a', 'a']}],"
                " 'constraints': [{'type': 'stamp', 'file': 'classes.csv', 'min': 1},"
                " {'type': 'stamp', 'cells': ['b'], 'legend': {'b': 'bench'}, 'min': 2}]}");
    save_quoted("cubes.json", "{'grid': 'cube', 'tiles': [{'name': 'rock', 'color': '#888',"
                              " 'sockets': ['a', 'a', 'a', 'a', 'a', 'a']}]}");
    save_text("fill.csv", "field,\n,line\n");
    save_text("fill.txt", ".?\n\n?.\n");
    save_text("mask.txt", "##\n# \n##\n");
    save_text("classes.csv", "field,line\n");
    save_text("sample.txt", "ab\nba\nab\n");
    save_picture("sample.png", "rr rg");
    save_picture("tilesets/set/a.png", "rr rr");
    save_text("tilesets/set.xml", "<set><tiles><tile name='a'/></tiles>"
                                  "<neighbors><neighbor left='a' right='a'/></neighbors></set>");
    save_text("jobs.xml", "<samples><simpletiled name='set'/></samples>");
}

static weft_design *load(const weft_allocator *allocator, weft_error *error) {
    if (strcmp(chosen->input, "jobs.xml") != 0)
        return weft_design_load(chosen->input, &chosen->overrides, allocator, error);
    weft_batch *batch = weft_batch_load(chosen->input, allocator, error);
    weft_design *design = batch ? weft_batch_design(batch, 0, &chosen->overrides, error) : NULL;
    weft_batch_free(batch);
    return design;
}

static bool solve(const weft_map *map, uint32_t *poses, weft_error *error) {
    weft_solver *solver = weft_solver_new(weft_map_model(map), NULL, error);
    bool solved = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    if (solved)
        weft_map_read(map, solver, poses);
    else if (solver && weft_solver_error(solver))
        *error = *weft_solver_error(solver);
    weft_solver_free(solver);
    return solved;
}

static bool save(const weft_result *result, const weft_allocator *allocator, weft_error *error) {
    weft_format format = WEFT_FORMAT_TEXT;
    ck_assert(weft_format_of_path(chosen->output, &format, NULL));
    weft_files *files = weft_files_new(allocator, error);
    bool saved = files &&
                 weft_files_write(files, chosen->output, result, format,
                                  &(weft_write_options){.allocator = allocator}, error) &&
                 weft_files_commit(files, error);
    weft_files_free(files);
    return saved;
}

static bool verify(const weft_design *design, const weft_allocator *allocator, weft_error *error) {
    uint32_t poses[MOST_CELLS];
    weft_fault fault;
    weft_painting *painting = weft_painting_load(chosen->output, allocator, error);
    bool sound = painting && weft_painting_poses(painting, design, poses, error) &&
                 weft_map_verify(weft_design_map(design), poses, &fault, error) == WEFT_SOLVED;
    weft_painting_free(painting);
    return sound;
}

static uint64_t digest_of_file(const char *path) {
    uint64_t digest = 0;
    FILE *stream = fopen(path, "rb");
    for (int byte = 0; (byte = getc(stream)) != EOF;)
        digest = digest * 31 + (uint64_t)byte;
    fclose(stream);
    return digest;
}

static bool make_map(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    uint32_t poses[MOST_CELLS];
    weft_design *design = load(allocator, error);
    bool made = design && solve(weft_design_map(design), poses, error) &&
                save(&(weft_result){.design = design, .poses = poses}, allocator, error) &&
                (!chosen->read_back || verify(design, allocator, error));
    weft_design_free(design);
    *digest = made ? digest_of_file(chosen->output) : 0;
    return made;
}

START_TEST(any_allocation_of_a_run_may_fail) {
    save_inputs();
    chosen = &runs[_i];
    fail_each_allocation(make_map);
}

static bool draw_and_excerpt(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_design *design =
        weft_design_load("roads.json", &(weft_overrides){.size = {2, 2, 0}}, allocator, error);
    weft_image *sheet = design ? weft_design_draw_poses(design, error) : NULL;
    weft_excerpt *excerpt = sheet ? weft_excerpt_new(design, (weft_rect){0, 0, 4, 4}, error) : NULL;
    bool made = excerpt != NULL;
    for (size_t k = 0; made && k < (size_t)sheet->width * sheet->height; k++)
        *digest = *digest * 31 + sheet->pixels[k].green;
    weft_excerpt_free(excerpt);
    weft_image_free(sheet);
    weft_design_free(design);
    return made;
}

START_TEST(any_allocation_of_a_sheet_or_an_excerpt_may_fail) {
    save_inputs();
    fail_each_allocation(draw_and_excerpt);
}

void add_tests(TCase *tests) {
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, any_allocation_of_a_run_may_fail, 0, WEFT_LENGTH(runs));
    tcase_add_test(tests, any_allocation_of_a_sheet_or_an_excerpt_may_fail);
}
