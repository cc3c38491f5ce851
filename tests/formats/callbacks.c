// Loading through a caller's file system, and writing to memory and to a caller's sink.
#include <stdlib.h>

#include "../../frontends/formats/io/disk.h"
#include "memory_files.h"
#include "read_support.h"
#include "scarcity.h"

static const uint32_t first_poses[8];
static weft_pool *pool;

static void open_pool(void) {
    pool = weft_pool_new(NULL);
}

static void close_pool(void) {
    weft_pool_free(pool);
}

static weft_text from_disk(const char *path) {
    weft_text text;
    ck_assert(weft_read_file(&weft_disk, path, WEFT_MAX_FILE_BYTES, pool, &text, NULL));
    return text;
}

// Leaves nothing on the disk for a reader to find there.
static weft_text picture(const char *letters) {
    save_picture("made.png", letters);
    weft_text bytes = from_disk("made.png");
    ck_assert_int_eq(remove("made.png"), 0);
    return bytes;
}

static const weft_memory_file *write_memory(const weft_design *design, weft_format format,
                                            const char *path) {
    weft_error error = {0};
    const weft_memory_file *map =
        weft_write_memory(pool, &(weft_result){.design = design, .poses = first_poses}, format,
                          &(weft_write_options){.path = path}, &error);
    ck_assert_msg(map, "%s", error.message);
    return map;
}

static void assert_same_bytes(const weft_memory_file *file, const char *path) {
    weft_text expected = from_disk(path), found = weft_buffer_text(&file->content);
    ck_assert_str_eq(file->path, path);
    ck_assert_uint_eq(found.size, expected.size);
    ck_assert_mem_eq(found.bytes, expected.bytes, expected.size);
}

START_TEST(a_model_names_its_art_and_its_mask) {
    served_file files[] = {
        {"res://maps/m.json",
         TEXT("{\"tiles\": [{\"name\": \"a\", \"sockets\": [\"s\", \"s\", \"s\", \"s\"], "
              "\"image\": \"art\\\\a.png\"}]}")},
        {"res://maps/art/a.png", picture("rg bw")},
        {"mask.csv", TEXT("1,1,1\n1,,1\n")},
        {0}};
    weft_design *design = load_served(files, files[0].path, &(weft_overrides){.mask = "mask.csv"});
    assert_picture(weft_design_look(design, 0)->image, "rg bw");
    ck_assert(weft_topology_is_hole(weft_design_topology(design), 4));
    weft_design_free(design);
}
END_TEST

START_TEST(a_folder_is_listed_and_sorted) {
    served_file files[] = {{"tiles/", TEXT("b.png\0notes.txt\0.hidden.png\0a.png\0")},
                           {"tiles/a.png", picture("r")},
                           {"tiles/b.png", picture("g")},
                           {0}};
    weft_design *design = load_served(files, "tiles", NULL);
    ck_assert_uint_eq(weft_rules_pose_count(weft_design_rules(design)), 2);
    ck_assert_str_eq(weft_rules_tile_name(weft_design_rules(design), 0), "a");
    assert_picture(weft_design_look(design, 1)->image, "g");
    weft_design_free(design);
}
END_TEST

START_TEST(a_job_list_names_its_samples) {
    served_file list[] = {
        {"c/samples.xml", TEXT("<samples><overlapping name='s' N='2'/></samples>")},
        {"c/samples/s.png", picture("rg gr")},
        {0}};
    weft_file_system files = {.read = serve, .user = list};
    weft_batch *batch = weft_batch_load_from(&files, list[0].path, NULL, NULL);
    ck_assert_ptr_nonnull(batch);
    weft_design *design = weft_batch_design_from(&files, batch, 0, NULL, NULL);
    ck_assert_ptr_nonnull(design);
    ck_assert_uint_eq(weft_rules_pose_count(weft_design_rules(design)), 2);
    weft_design_free(design);
    weft_batch_free(batch);
}
END_TEST

// The tilesets say nothing of their sizes, so the second one's first gid shows that the sheet was
// measured, although no file can be read by the time the map is written.
START_TEST(a_tiled_map_keeps_the_callers_paths) {
    served_file files[] = {
        {"../maps/a.tmx",
         TEXT("<map orientation='orthogonal' width='2' height='2' tilewidth='1' tileheight='1'>"
              "<tileset firstgid='1' source='../sets/s.tsx'/>"
              "<tileset firstgid='50' source='../sets/t.tsx'/>"
              "<layer name='L' width='2' height='2'><data encoding='csv'>1,50,50,1</data></layer>"
              "</map>")},
        {"../sets/s.tsx",
         TEXT("<tileset name='s' tilewidth='1' tileheight='1'><image source='s.png'/></tileset>")},
        {"../sets/t.tsx",
         TEXT("<tileset name='t' tilewidth='1' tileheight='1'><image source='s.png'/></tileset>")},
        {"../sets/s.png", picture("rgb wrg")},
        {0}};
    weft_design *design = load_served(files, files[0].path, &(weft_overrides){.size = {2, 2, 1}});
    memset(files, 0, sizeof files);
    const weft_memory_file *map = write_memory(design, WEFT_FORMAT_TMX, "out/b.tmx");
    ck_assert_ptr_null(map->next);
    assert_holds(map->content.bytes.items, "source=\"../../sets/s.tsx\"");
    assert_holds(map->content.bytes.items, "firstgid=\"7\"");
    weft_design_free(design);
}
END_TEST

static bool serve_without_end(void *user, const char *path, weft_sink *sink, weft_error *error) {
    (void)user;
    (void)path;
    (void)error;
    while (weft_put(sink, (char[4096]){0}, 4096))
        continue;
    return true;
}

START_TEST(errors_name_the_file) {
    served_file list[] = {{"m.json", TEXT("{\"sample\": {\"file\": \"s.txt\"}}")}, {0}};
    weft_error error;
    weft_file_system files = {.read = serve, .user = list};
    ck_assert_ptr_null(weft_design_load_from(&files, "m.json", NULL, NULL, &error));
    ck_assert_int_eq(error.status, WEFT_ERROR_FILE);
    assert_holds(error.message, "m.json: sample: s.txt: it is not served");
    files.read = serve_without_end;
    ck_assert_ptr_null(weft_painting_load_from(&files, "p.csv", NULL, &error));
    ck_assert_int_eq(error.status, WEFT_ERROR_LIMIT);
    assert_holds(error.message, "p.csv: it is larger than the limit of 16 MiB");
}
END_TEST

static const char *const outputs[] = {"m.txt", "m.csv", "m.json", "m.png",
                                      "m.tmx", "m.tmj", "m.vox"};

static weft_design *design_for(const char *output, weft_format *format) {
    ck_assert(weft_format_of_path(output, format, NULL));
    return load_model(
        *format == WEFT_FORMAT_VOX
            ? "{'grid': 'cube', 'size': [2, 2, 2], 'tiles': [{'name': 'rock', "
              "'sockets': ['s', 's', 's', 's', 's', 's']}]}"
            : "{'size': [3, 2], 'tiles': [{'name': 'sea', 'sockets': ['s', 's', 's', 's']}]}");
}

START_TEST(memory_gets_what_the_disk_gets) {
    weft_format format;
    weft_design *design = design_for(outputs[_i], &format);
    weft_files *files = weft_files_new(NULL, NULL);
    weft_result result = {.design = design, .poses = first_poses};
    ck_assert(weft_files_write(files, outputs[_i], &result, format, NULL, NULL));
    ck_assert(weft_files_commit(files, NULL));
    const weft_memory_file *map = write_memory(design, format, outputs[_i]);
    assert_same_bytes(map, outputs[_i]);
    ck_assert_int_eq(map->next != NULL, format == WEFT_FORMAT_TMX || format == WEFT_FORMAT_TMJ);
    if (map->next)
        assert_same_bytes(map->next, "m.tiles.png");
    weft_files_free(files);
    weft_design_free(design);
}
END_TEST

static bool refuse_bytes(void *calls, const void *bytes, size_t size) {
    (void)bytes;
    (void)size;
    ++*(int *)calls;
    return false;
}

static bool open_in_memory(void *buffer, const char *path, const char *role, weft_sink *sink,
                           weft_error *error) {
    (void)path;
    (void)role;
    (void)error;
    *sink = weft_buffer_sink(buffer);
    return true;
}

START_TEST(a_sink_that_fails_is_reported_and_not_asked_again) {
    weft_format format;
    weft_design *design = design_for(outputs[_i], &format);
    int calls = 0;
    weft_destination destination = {
        {.write = refuse_bytes, .user = &calls}, open_in_memory, &(weft_buffer){.pool = pool}};
    weft_error error;
    ck_assert(!weft_write_to(&destination, &(weft_result){.design = design, .poses = first_poses},
                             format, &(weft_write_options){.path = outputs[_i]}, &error));
    ck_assert_int_eq(error.status, WEFT_ERROR_FILE);
    ck_assert_int_eq(calls, 1);
    weft_design_free(design);
}
END_TEST

START_TEST(a_formatted_text_may_have_any_length) {
    for (int width = 250; width < 262; width++) {
        weft_buffer buffer = {.pool = pool};
        weft_sink sink = weft_buffer_sink(&buffer);
        ck_assert(weft_put_format(&sink, "%*s", width, "end"));
        ck_assert_uint_eq(buffer.bytes.count, (size_t)width);
        ck_assert_str_eq(buffer.bytes.items + width - 3, "end");
    }
}
END_TEST

static served_file *scarce_files;

static bool load_and_write(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_file_system files = {.read = serve, .user = scarce_files};
    weft_design *design = weft_design_load_from(
        &files, "tiles", &(weft_overrides){.size = {2, 2, 1}}, allocator, error);
    weft_pool *own = design ? weft_pool_new(allocator) : NULL;
    const weft_memory_file *map = NULL;
    if (design && weft_pool_ok(own, error))
        map = weft_write_memory(
            own, &(weft_result){.design = design, .poses = first_poses}, WEFT_FORMAT_TMX,
            &(weft_write_options){.path = "m.tmx", .allocator = allocator}, error);
    for (const weft_memory_file *file = map; file; file = file->next)
        for (size_t k = 0; k < file->content.bytes.count; k++)
            *digest = *digest * 31 + (uint8_t)file->content.bytes.items[k];
    bool written = map != NULL;
    weft_pool_free(own);
    weft_design_free(design);
    return written;
}

START_TEST(any_allocation_may_fail) {
    served_file files[] = {{"tiles/", TEXT("a.png\0")}, {"tiles/a.png", picture("r")}, {0}};
    scarce_files = files;
    fail_each_allocation(load_and_write);
    scarce_files = NULL;
}
END_TEST

static const char *const full_paths[][2] = {
    {"a/./b//c.tsx", "a/b/c.tsx"},
    {"a/../../b", "../b"},
    {"../../a/../b", "../../b"},
    {"/../a/b/../c", "/a/c"},
    {"/a/..", "/"},
    {"res://a/../../b", "res://b"},
    {"C:/a/../b", "C:/b"},
    {"a/.../..b", "a/.../..b"},
};

START_TEST(a_path_is_worked_out_from_its_text) {
    ck_assert_str_eq(weft_full_path(NULL, pool, full_paths[_i][0]), full_paths[_i][1]);
}
END_TEST

// The file that names, the one that is named, and the name or NULL if there can be none.
static const char *const relative_paths[][3] = {
    {"a/m.tmx", "a/s.tsx", "s.tsx"},   {"/a/b/m.tmx", "/ab/s.tsx", "../../ab/s.tsx"},
    {"m.tmx", "../s.tsx", "../s.tsx"}, {"../a/m.tmx", "../s.tsx", "../s.tsx"},
    {"a/m.tmx", "/s.tsx", "/s.tsx"},   {"../m.tmx", "s.tsx", NULL},
    {"/m.tmx", "s.tsx", NULL},
};

START_TEST(one_file_names_another) {
    const char *const *row = relative_paths[_i];
    ck_assert_pstr_eq(weft_relative_path(pool, row[0], row[1]), row[2]);
    ck_assert_int_eq(weft_pool_error(pool) != NULL, row[2] == NULL);
}
END_TEST

void add_tests(TCase *tests) {
    use_scratch_folder(tests);
    tcase_add_checked_fixture(tests, open_pool, close_pool);
    tcase_add_test(tests, a_model_names_its_art_and_its_mask);
    tcase_add_test(tests, a_folder_is_listed_and_sorted);
    tcase_add_test(tests, a_job_list_names_its_samples);
    tcase_add_test(tests, a_tiled_map_keeps_the_callers_paths);
    tcase_add_test(tests, errors_name_the_file);
    tcase_add_loop_test(tests, memory_gets_what_the_disk_gets, 0, WEFT_LENGTH(outputs));
    tcase_add_loop_test(tests, a_sink_that_fails_is_reported_and_not_asked_again, 0,
                        WEFT_LENGTH(outputs));
    tcase_add_test(tests, a_formatted_text_may_have_any_length);
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_loop_test(tests, a_path_is_worked_out_from_its_text, 0, WEFT_LENGTH(full_paths));
    tcase_add_loop_test(tests, one_file_names_another, 0, WEFT_LENGTH(relative_paths));
}
