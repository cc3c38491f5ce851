// The top level of a JSON map model.
#include "reader.h"

#include <stdlib.h>

#include "../design/spelling.h"

enum { FORMAT_VERSION = 1 };

bool weft_read_version(weft_json *json) {
    const cJSON *version = weft_json_get(json->root, "weft");
    if (weft_json_integer(json, version, 1, INT32_MAX, FORMAT_VERSION) != FORMAT_VERSION)
        return weft_json_fail(json, version, "this file needs a later weft; %s reads format %d",
                              WEFT_VERSION, FORMAT_VERSION);
    weft_json_text(json, weft_json_get(json->root, "$schema"));
    weft_json_text(json, weft_json_get(json->root, "description"));
    return weft_json_ok(json);
}

static bool read_header(weft_json *json) {
    return weft_read_version(json) &&
           weft_json_object(json, json->root,
                            WEFT_NAMES("weft", "$schema", "description", "size", "wrap", "grid",
                                       "stagger", "hex_side", "mask", WEFT_RULE_KEYS, "layers",
                                       "constraints", "preferences"));
}

weft_point weft_read_size(weft_json *json, const cJSON *item) {
    weft_point size = weft_read_point(json, item, "[width, height]", 1);
    if (item && (size.x < 1 || size.y < 1))
        weft_json_fail(json, item, "the width and the height must be 1 or more");
    if (size.z < 1)
        weft_json_fail(json, item, "the depth must be 1 or more");
    return size;
}

static void read_size(weft_reader *reader, const cJSON *item) {
    if (!item)
        return;
    weft_point size = weft_read_size(reader->json, item);
    reader->builder->width = (uint32_t)size.x;
    reader->builder->height = (uint32_t)size.y;
    if (cJSON_GetArraySize(item) == 3)
        reader->builder->depth = (uint32_t)size.z;
}

bool weft_read_stagger(weft_json *json, const cJSON *object, bool fallback) {
    const cJSON *item = weft_json_get(object, "stagger");
    return item ? weft_json_choice(json, item, "stagger", WEFT_NAMES("odd", "even")) == 1
                : fallback;
}

static void read_grid(weft_reader *reader, const cJSON *model) {
    weft_json *json = reader->json;
    const cJSON *grid = weft_json_get(model, "grid");
    uint32_t kind = grid ? weft_json_choice(json, grid, "grid",
                                            WEFT_NAMES("square", "hex-pointy", "hex-flat", "cube"))
                         : WEFT_NONE;
    if (kind != WEFT_NONE)
        weft_reader_check(reader, grid, weft_builder_set_grid(reader->builder, (weft_grid)kind));
    reader->builder->stagger_even = weft_read_stagger(json, model, false);
    reader->builder->design->projection.hex_side =
        (uint32_t)weft_json_integer(json, weft_json_get(model, "hex_side"), 1, UINT16_MAX, 0);
}

// A source may have chosen the grid, so this comes after it.
static void check_grid(weft_reader *reader, const cJSON *model) {
    const cJSON *size = weft_json_get(model, "size");
    if (reader->builder->grid != WEFT_GRID_CUBE && cJSON_GetArraySize(size) == 3)
        weft_json_fail(
            reader->json, size,
            "expected [width, height], but found a list of 3; only a \"cube\" grid has a depth");
    for (weft_names key = WEFT_NAMES("stagger", "hex_side"); *key; key++)
        if (weft_json_get(model, *key) && !weft_grid_is_hex(reader->builder->grid))
            weft_json_fail(reader->json, weft_json_get(model, *key),
                           "this is for a grid of hexagons");
}

static void read_wrap(weft_reader *reader, const cJSON *item) {
    weft_builder *builder = reader->builder;
    const char *word = weft_json_text(reader->json, item);
    if (word)
        weft_reader_check(reader, item, weft_parse_wrap(word, &builder->wrap, &builder->error));
}

// Marks the colours whose words some socket has, and offers every word to `suggestion`, if given.
static void visit_socket_words(const weft_design *design, bool *used, weft_suggestion *suggestion) {
    for (uint32_t pose = 0; pose < weft_rules_pose_count(design->rules); pose++)
        for (uint32_t side = 0; side < weft_rules_side_count(design->rules); side++)
            for (weft_names word = weft_rules_socket(design->rules, pose, side); word && *word;
                 word++) {
                const weft_word_color *found = weft_find_word_color(design, *word);
                if (found)
                    used[found - design->colors.items] = true;
                if (suggestion)
                    weft_suggest(suggestion, *word);
            }
}

static bool check_color_words(weft_reader *reader, const cJSON *object) {
    const weft_design *design = reader->builder->design;
    const weft_word_color *colors = design->colors.items;
    for (size_t i = 1; i < design->colors.count; i++)
        if (weft_compare_word_colors(&colors[i - 1], &colors[i]) == 0)
            return weft_json_fail(reader->json, object, "\"%s\" is given twice", colors[i].word);
    bool *used = WEFT_NEW(reader->json->pool, bool, design->colors.count);
    if (!used)
        return false;
    visit_socket_words(design, used, NULL);
    for (size_t i = 0; i < design->colors.count; i++)
        if (!used[i]) {
            weft_suggestion suggestion = {.word = colors[i].word};
            visit_socket_words(design, used, &suggestion);
            weft_error_unknown(&reader->builder->error, "socket word", &suggestion);
            return weft_reader_check(reader, object, false);
        }
    return true;
}

static bool read_colors(weft_reader *reader, const cJSON *object) {
    weft_design *design = reader->builder->design;
    if (object && !cJSON_IsObject(object))
        return weft_json_fail(reader->json, object,
                              "expected an object such as {\"grass\": \"#6a4\"}");
    if (!object || !object->child)
        return true;
    for (const cJSON *item = object->child; item; item = item->next) {
        weft_word_color entry = {weft_copy_text(design->pool, item->string),
                                 weft_read_color(reader->json, item)};
        if (!weft_reader_check(reader, item,
                               entry.word && WEFT_PUSH(design->pool, design->colors, entry)))
            return false;
    }
    qsort(design->colors.items, design->colors.count, sizeof *design->colors.items,
          weft_compare_word_colors);
    return check_color_words(reader, object);
}

bool weft_read_rules(weft_reader *reader, const cJSON *model, bool has_source) {
    weft_read_tiles(reader, model, has_source);
    weft_read_learn(reader, weft_json_get(model, "learn"));
    weft_read_pairs(reader, weft_json_get(model, "allow"), false);
    weft_read_pairs(reader, weft_json_get(model, "forbid"), true);
    return weft_json_ok(reader->json) &&
           weft_reader_check(reader, model, weft_builder_compile(reader->builder)) &&
           read_colors(reader, weft_json_get(model, "colors"));
}

static void read_model(weft_reader *reader, const cJSON *model) {
    read_size(reader, weft_json_get(model, "size"));
    read_wrap(reader, weft_json_get(model, "wrap"));
    read_grid(reader, model);
    weft_read_mask(reader, weft_json_get(model, "mask"));
    bool has_source = weft_read_source(reader, model);
    check_grid(reader, model);
    if (weft_read_rules(reader, model, has_source) &&
        weft_read_layers(reader, weft_json_get(model, "layers"))) {
        weft_read_constraints(reader, weft_json_get(model, "constraints"));
        weft_read_preferences(reader, weft_json_get(model, "preferences"));
    }
}

bool weft_read_model(weft_builder *builder, weft_text text, const char *origin,
                     const weft_sources *sources) {
    weft_json json;
    builder->sources = sources;
    builder->design->text =
        (weft_text){weft_copy(builder->pool, text.bytes, text.size + 1, 1), text.size};
    if (!builder->design->text.bytes)
        return false;
    if (weft_json_open(&json, text, weft_pool_allocator(builder->pool)) && read_header(&json))
        read_model(&(weft_reader){&json, builder, origin, sources}, json.root);
    return weft_json_close(&json, &builder->error);
}
