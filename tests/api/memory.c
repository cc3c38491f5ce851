// Any allocation may fail: the call then says so, and nothing leaks.
#include "api_support.h"
#include "scarcity.h"
#include <stdio.h>

static void digest_bytes(uint64_t *digest, const void *bytes, size_t size) {
    for (size_t k = 0; k < size; k++)
        *digest = *digest * 31 + ((const uint8_t *)bytes)[k];
}

static bool digest_text(uint64_t *digest, char *text) {
    if (!text)
        return false;
    digest_bytes(digest, text, strlen(text));
    weft_free(text);
    return true;
}

// What each job starts with. Once something is NULL, the error says why.
typedef struct setup {
    weft_context *context;
    weft_output *memory;
    weft_generator *generator;
} setup;

static setup set_up(const weft_allocator *allocator, const char *options, weft_error *error) {
    setup made = {.context = weft_context_new(allocator, error)};
    made.memory = made.context ? weft_output_to_memory(made.context, error) : NULL;
    if (made.memory && options)
        made.generator = weft_generator_parse(made.context, json(roads_model), strlen(roads_model),
                                              json(options), error);
    return made;
}

static void tear_down(setup made, uint64_t *digest) {
    for (size_t k = 0; k < weft_output_count(made.memory); k++) {
        size_t size = 0;
        const void *bytes = weft_output_bytes(made.memory, k, &size);
        digest_bytes(digest, bytes, size);
    }
    weft_context_free(made.context);
    weft_output_free(made.memory);
    weft_generator_free(made.generator);
}

static bool solves(weft_wave *wave, weft_error *error) {
    return weft_wave_solve(wave, error) != WEFT_STATE_FAILED;
}

static bool make_map(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    static uint8_t pixels[1 << 16];
    setup made = set_up(allocator,
                        "{'size': [4, 3], 'constraints': [{'type': 'path', 'tiles': 'field',"
                        " 'from': {'at': [0, 0]}, 'to': {'at': [2, 0]}}]}",
                        error);
    weft_wave *wave = made.generator ? weft_wave_new(made.generator, 1, NULL, error) : NULL;
    uint32_t cells[12];
    bool done =
        wave && solves(wave, error) && weft_wave_pin(wave, 11, json("'bend'"), error) &&
        weft_wave_redo(wave, json("{'at': [0, 1], 'size': [2, 2]}"), error) &&
        solves(wave, error) && weft_wave_cells(wave, cells, 12, error) &&
        digest_text(digest, weft_wave_walk(wave, 0, error)) &&
        digest_text(digest, weft_generator_verify(made.generator, cells, 12, error)) &&
        digest_text(digest, weft_generator_describe(made.generator, error)) &&
        digest_text(digest, weft_generator_pack(made.generator, error)) &&
        weft_wave_write(wave, made.memory, "map.tmx", NULL, error) &&
        weft_wave_render(wave, json("{'walks': true}"), pixels, sizeof pixels, NULL, NULL, error);
    // The statistics have the time in them, so they cannot be compared.
    done = done && digest_text(&(uint64_t){0}, weft_wave_stats(wave, NULL, error));
    digest_bytes(digest, pixels, sizeof pixels);
    tear_down(made, digest);
    weft_wave_free(wave);
    return done;
}

static bool improve_map(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    setup made =
        set_up(allocator,
               "{'size': [4, 3], 'constraints': [{'type': 'path', 'tiles': 'field',"
               " 'from': {'at': [0, 0]}, 'to': {'at': [2, 0]}}], 'preferences': ["
               "{'type': 'longer'}, {'type': 'share', 'tiles': 'paved', 'target': 0.5},"
               " {'type': 'like', 'tiles': 'bend'}, {'type': 'fewer_bends', 'via': 'road'},"
               " {'type': 'fewer_loops', 'tiles': 'field'}]}",
               error);
    weft_wave *wave =
        made.generator ? weft_wave_new(made.generator, 1, json("{'effort': 0.002}"), error) : NULL;
    weft_sheet *sheet =
        wave ? weft_sheet_new(made.generator, 1, json("{'costs': true}"), error) : NULL;
    bool done = sheet && solves(wave, error) && weft_sheet_add(sheet, wave, error) &&
                weft_sheet_write(sheet, made.memory, "sheet.png", error) &&
                digest_text(digest, weft_generator_pack(made.generator, error)) &&
                digest_text(&(uint64_t){0}, weft_wave_stats(wave, NULL, error));
    ck_assert(!done || weft_wave_count(wave, "rounds") > 0);
    tear_down(made, digest);
    weft_sheet_free(sheet);
    weft_wave_free(wave);
    return done;
}

static bool explain_clash(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    setup made = set_up(allocator,
                        "{'size': [3, 2], 'constraints': [{'type': 'pin', 'at': [0, 0], 'tiles':"
                        " 'paved'}, {'type': 'pin', 'at': [1, 0], 'tiles': 'lake'}]}",
                        error);
    weft_wave *wave = made.generator ? weft_wave_new(made.generator, 1, NULL, error) : NULL;
    bool done = wave && solves(wave, error) &&
                digest_text(digest, weft_wave_explain(wave, error)) &&
                digest_text(digest, weft_generator_check(made.generator, error)) &&
                weft_wave_write(wave, made.memory, "map.txt", json("{'trouble': true}"), error);
    tear_down(made, digest);
    weft_wave_free(wave);
    return done;
}

static bool make_world(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    setup made = set_up(allocator, "{}", error);
    weft_endless *world =
        made.generator ? weft_endless_new(made.generator, 1, json("{'block_size': 8}"), NULL, error)
                       : NULL;
    weft_endless *shared = world ? weft_endless_share(world, error) : NULL;
    bool done = shared && digest_text(digest, weft_endless_tally(world, 0, 0, 4, 4, error)) &&
                weft_endless_write(shared, 0, 0, 4, 4, made.memory, "a.csv", NULL, error) &&
                digest_text(digest, weft_endless_stats(shared, error));
    tear_down(made, digest);
    weft_endless_free(world);
    weft_endless_free(shared);
    return done;
}

static bool solve_puzzle(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    static const char text[] = "var 1..3: x :: output_var; solve maximize x;";
    setup made = set_up(allocator, NULL, error);
    weft_puzzle_file *file = made.memory
                                 ? weft_puzzle_file_parse(made.context, text, strlen(text),
                                                          json("{'format': 'flatzinc'}"), error)
                                 : NULL;
    weft_puzzle_search *search = file ? weft_puzzle_search_new(file, NULL, error) : NULL;
    bool done = search && digest_text(digest, weft_puzzle_file_describe(file, 0, error)) &&
                weft_puzzle_search_next(search, error) == WEFT_STATE_SOLVED &&
                weft_puzzle_search_write(search, made.memory, NULL, "json", error);
    tear_down(made, digest);
    weft_puzzle_file_free(file);
    weft_puzzle_search_free(search);
    return done;
}

static bool set_puzzle(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    const char *text =
        json("{'define': {'gap(a, b)': 'abs(a - b)'}, 'variables': ["
             "{'names': 'g', 'shape': [2], 'min': 0, 'max': 2, 'blank': 0},"
             "{'names': 'x', 'shape': ['n'], 'min': 1, 'max': 'n'}], 'constraints': ["
             "'all_different(x)', 'x[0] < x[2]', {'description': 'gap {k}', 'rule':"
             "'all(g[k] in [0, gap(x[k], x[k + 1])] for k in range(2))'}]}");
    char kept[512];
    snprintf(kept, sizeof kept, "%s", text);
    setup made = set_up(allocator, NULL, error);
    weft_puzzle_file *rules = made.memory
                                  ? weft_puzzle_file_parse(made.context, kept, strlen(kept),
                                                           "{\"data\": \"{\\\"n\\\": 3}\"}", error)
                                  : NULL;
    weft_puzzle_file *file =
        rules ? weft_puzzle_file_invent_from(rules, 1, json("{'clues': 'g'}"), error) : NULL;
    weft_puzzle_file_free(rules);
    bool done = file && digest_text(digest, weft_puzzle_file_explain(file, 0, NULL, error)) &&
                weft_puzzle_file_write(file, 0, made.memory, NULL, "plain", error);
    tear_down(made, digest);
    weft_puzzle_file_free(file);
    return done;
}

START_TEST(each_allocation_may_fail) {
    static scarce_job *const jobs[] = {make_map,   improve_map,  explain_clash,
                                       make_world, solve_puzzle, set_puzzle};
    fail_each_allocation(jobs[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_allocation_may_fail, 0, 6);
}
