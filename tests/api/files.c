// Reading through a callback, and writing to memory, to a callback and to disk.
#define _XOPEN_SOURCE 700

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "api_support.h"

static weft_context *context_with(const hosted_file *files) {
    weft_context *context = weft_context_new(NULL, NULL);
    weft_context_set_reader(context, read_hosted, (void *)files);
    return context;
}

START_TEST(every_file_comes_through_the_reader) {
    const char *model = json("{'sample': {'file': 'art/cave.txt', 'pattern': 2}}");
    const hosted_file files[] = {
        {"game/cave.json", model, 0}, {"game/art/cave.txt", "....\n.##.\n....\n", 0}, {0}};
    weft_context *context = context_with(files);
    weft_generator *cave = weft_generator_load(context, "game/cave.json", NULL, NULL);
    ck_assert_uint_eq(weft_generator_pose_count(cave), 2);
    ck_assert_str_eq(weft_generator_input(cave, 1), "game/art/cave.txt");
    ck_assert_ptr_null(weft_generator_input(cave, 2));
    ASSERT_FAILS(!weft_generator_parse(context, model, strlen(model), NULL, &error),
                 WEFT_ERROR_FILE, "art/cave.txt");
    ASSERT_FAILS(!weft_generator_load(context, EXAMPLES "/roads.json", NULL, &error),
                 WEFT_ERROR_FILE, "roads.json");
    weft_generator_free(cave);
    weft_context_free(context);
}
END_TEST

START_TEST(each_format_goes_to_memory_and_verifies_from_there) {
    static const char *const names[] = {"map.json", "map.csv", "map.tmx", "map.tmj"};
    weft_wave *wave = solved_roads(1, NULL);
    weft_output *memory = weft_output_to_memory(NULL, NULL);
    weft_error error = {0};
    ck_assert_msg(weft_wave_write(wave, memory, names[_i], NULL, &error), "%s", error.message);
    ck_assert_uint_eq(weft_output_count(memory), strstr(names[_i], ".tm") ? 2 : 1);
    hosted_file files[4] = {{"roads.json", json(roads_model), 0}};
    for (size_t k = 0; k < weft_output_count(memory); k++) {
        files[k + 1].path = weft_output_name(memory, k);
        files[k + 1].bytes = weft_output_bytes(memory, k, &files[k + 1].size);
    }
    weft_context *context = context_with(files);
    cJSON *verdict = take(weft_verify_files(context, "roads.json", names[_i], NULL, NULL));
    assert_json(verdict, "sound", "true");
    cJSON_Delete(verdict);
    weft_context_free(context);
    weft_output_free(memory);
    weft_wave_free(wave);
}
END_TEST

START_TEST(pictures_go_to_memory) {
    weft_generator *generator = generator_of(roads_model, NULL);
    weft_wave *wave = solved_roads(1, NULL);
    weft_output *memory = weft_output_to_memory(NULL, NULL);
    ck_assert(weft_wave_write(wave, memory, NULL, json("{'format': 'png'}"), NULL));
    ck_assert(weft_wave_write(wave, memory, "run.gif", json("{'duration': 0.2}"), NULL));
    ck_assert(weft_generator_write_poses(generator, memory, "poses", NULL));
    ASSERT_FAILS(!weft_wave_write(wave, memory, "a.vox", NULL, &error), WEFT_ERROR_INPUT, "flat");
    ck_assert(!weft_generator_can_write(generator, 0, 0, "a.vox", NULL, NULL));
    ck_assert_uint_eq(weft_output_count(memory), 3);
    ck_assert_mem_eq(weft_output_bytes(memory, 0, NULL), "\x89PNG", 4);
    ck_assert_mem_eq(weft_output_bytes(memory, 1, NULL), "GIF8", 4);
    ck_assert_mem_eq(weft_output_bytes(memory, 2, NULL), "\x89PNG", 4);
    uint32_t traits = 0;
    ck_assert_str_eq(weft_output_format(NULL, "A.PNG", &traits, NULL), "png");
    ck_assert_uint_eq(traits, WEFT_TRAIT_BINARY | WEFT_TRAIT_SINGLE | WEFT_TRAIT_PICTURE);
    weft_output_clear(memory);
    ck_assert_uint_eq(weft_output_count(memory), 0);
    weft_output_free(memory);
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

static int take_up_to(void *user, const void *bytes, size_t size) {
    (void)bytes;
    size_t *room = user;
    if (size > *room)
        return ENOSPC;
    *room -= size;
    return 0;
}

START_TEST(a_callback_gets_every_byte_and_may_refuse) {
    weft_wave *wave = solved_roads(1, NULL);
    size_t room = 0;
    weft_output *memory = weft_output_to_memory(NULL, NULL);
    weft_output *callback = weft_output_to_callback(NULL, take_up_to, &room, NULL);
    ck_assert(weft_wave_write(wave, memory, "a.csv", NULL, NULL));
    ASSERT_FAILS(!weft_wave_write(wave, callback, "a.csv", NULL, &error), WEFT_ERROR_FILE,
                 strerror(ENOSPC));
    weft_output_bytes(memory, 0, &room);
    ck_assert(room > 0 && weft_wave_write(wave, callback, "a.csv", NULL, NULL) && room == 0);
    weft_output_free(callback);
    weft_output_free(memory);
    weft_wave_free(wave);
}
END_TEST

static bool when_set(void *flag) {
    return *(bool *)flag;
}

START_TEST(files_appear_together_or_not_at_all) {
    char folder[] = "/tmp/weft-api-XXXXXX", first[64], second[64];
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(first, sizeof first, "%s/a.txt", folder);
    snprintf(second, sizeof second, "%s/b.png", folder);
    bool interrupted = false;
    weft_context *context = weft_context_new(NULL, NULL);
    weft_context_set_interrupt(context, when_set, &interrupted);
    weft_output *disk = weft_output_to_disk(context, NULL);
    weft_wave *wave = solved_roads(1, NULL);

    ck_assert(weft_wave_write(wave, disk, first, NULL, NULL));
    interrupted = true;
    ASSERT_FAILS(!weft_wave_write(wave, disk, second, NULL, &error), WEFT_ERROR_FILE,
                 "interrupted");
    ck_assert(!weft_output_commit(disk, NULL) && access(first, F_OK) != 0);
    interrupted = false;
    ck_assert(weft_wave_write(wave, disk, first, NULL, NULL) && access(first, F_OK) != 0);
    ck_assert(weft_wave_write(wave, disk, second, NULL, NULL) && weft_output_commit(disk, NULL));
    ck_assert(unlink(first) == 0 && unlink(second) == 0 && rmdir(folder) == 0);
    weft_wave_free(wave);
    weft_output_free(disk);
    weft_context_free(context);
}
END_TEST

START_TEST(a_job_gives_its_options_and_its_generator) {
    const hosted_file files[] = {
        {"jobs.xml",
         "<samples><simpletiled name='Plain' size='4' limit='2' heuristic='Scanline'/></samples>",
         0},
        {"tilesets/Plain.xml",
         "<set><tiles><tile name='a' symmetry='X'/></tiles>"
         "<neighbors><neighbor left='a' right='a'/></neighbors></set>",
         0},
        {0}};
    weft_context *context = context_with(files);
    weft_job_list *list = weft_job_list_load(context, "jobs.xml", NULL);
    weft_context_free(context);
    ck_assert_uint_eq(weft_job_list_count(list), 1);
    cJSON *job = take(weft_job_list_describe(list, 0, NULL));
    assert_json(job, "search", "{'order': 'scanline', 'decision_limit': 2}");
    ASSERT_FAILS(!weft_job_list_generator(list, 1, NULL, &error), WEFT_ERROR_INPUT, "no job 1");
    weft_generator *generator = weft_job_list_generator(list, 0, json("{'art': false}"), NULL);
    weft_job_list_free(list);
    ck_assert_uint_eq(weft_generator_width(generator), 4);
    weft_generator_free(generator);
    cJSON_Delete(job);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_file_comes_through_the_reader);
    tcase_add_loop_test(tests, each_format_goes_to_memory_and_verifies_from_there, 0, 4);
    tcase_add_test(tests, pictures_go_to_memory);
    tcase_add_test(tests, a_callback_gets_every_byte_and_may_refuse);
    tcase_add_test(tests, files_appear_together_or_not_at_all);
    tcase_add_test(tests, a_job_gives_its_options_and_its_generator);
}
