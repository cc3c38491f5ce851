// A model's "layers". Each is read as a small model of its own, and laid over those before it.
#include "../design/spelling.h"
#include "../design/stacking.h"
#include "reader.h"

static bool has_source(const cJSON *layer) {
    return weft_json_get(layer, "sample") || weft_json_get(layer, "tileset") ||
           weft_json_get(layer, "learn") || weft_json_get(layer, "allow");
}

static const cJSON *entry_named(const cJSON *tiles, const char *name) {
    for (const cJSON *entry = cJSON_IsArray(tiles) ? tiles->child : NULL; name && entry;
         entry = entry->next) {
        const char *own = cJSON_GetStringValue(weft_json_get(entry, "name"));
        if (own && strcmp(own, name) == 0)
            return entry;
    }
    return NULL;
}

// The key that says where an entry of "tiles" fits, or NULL.
static const cJSON *shape_of(const cJSON *entry) {
    const cJSON *shape = NULL;
    for (weft_names key = WEFT_NAMES("sockets", "corners", "like"); !shape && *key; key++)
        shape = weft_json_get(entry, *key);
    return shape;
}

// Most of a layer's tiles stand by themselves. Those that say nothing of where they fit get the
// sockets of the empty tile, which by default are all "empty".
static bool complete_tiles(weft_reader *reader, const cJSON *layer, const char *empty) {
    static const char *const blank[] = {WEFT_EMPTY_TILE,
                                        WEFT_EMPTY_TILE,
                                        WEFT_EMPTY_TILE,
                                        WEFT_EMPTY_TILE,
                                        WEFT_EMPTY_TILE,
                                        WEFT_EMPTY_TILE,
                                        NULL};
    size_t sides = weft_grid_socket_count(reader->builder->grid);
    weft_names sockets = blank + WEFT_LENGTH(blank) - 1 - sides;
    const cJSON *tiles = weft_json_get(layer, "tiles"), *listed = entry_named(tiles, empty);
    const cJSON *shape = cJSON_IsArray(shape_of(listed)) ? shape_of(listed) : NULL;
    WEFT_EACH_ITEM (reader->json, entry, tiles) {
        if (!cJSON_IsObject(entry) || shape_of(entry))
            continue;
        cJSON *own =
            shape ? cJSON_Duplicate(shape, true) : cJSON_CreateStringArray(sockets, (int)sides);
        if (!cJSON_AddItemToObject((cJSON *)entry, shape ? shape->string : "sockets", own)) {
            cJSON_Delete(own);
            return false;
        }
    }
    return !empty || listed ||
           weft_builder_add_tile(reader->builder,
                                 &(weft_tile_def){.name = empty, .sockets = sockets},
                                 (weft_look){0}) != WEFT_NONE;
}

// What samples of each kind have for nothing.
static const char *usual_empty(const weft_rules *rules) {
    for (weft_names name = WEFT_NAMES(WEFT_EMPTY_TILE, "#00000000", " ", "."); *name; name++)
        if (weft_find_tile(rules, *name) != WEFT_NONE)
            return *name;
    return NULL;
}

// Reads the layer's tiles with a reader of its own, and returns the name of the empty one.
static const char *read_tiles(weft_reader *reader, const cJSON *layer) {
    const cJSON *given = weft_json_get(layer, "empty");
    const char *empty = cJSON_IsFalse(given) ? NULL : weft_json_text(reader->json, given);
    if (!has_source(layer)) {
        if (!weft_json_first(reader->json, weft_json_get(layer, "tiles")))
            weft_json_fail(reader->json, layer,
                           "a layer needs \"tiles\", a \"tileset\" or a \"sample\"");
        weft_reader_check(reader, layer,
                          complete_tiles(reader, layer, given ? empty : WEFT_EMPTY_TILE));
    }
    bool amending = weft_read_source(reader, layer);
    if (!weft_read_rules(reader, layer, amending))
        return NULL;
    return given ? weft_builder_usual_name(reader->builder, empty)
                 : usual_empty(reader->builder->design->rules);
}

// "grass" is said of all the layer's tiles, and {"tree": "grass"} of some.
static const weft_layer_rule *read_rules(weft_reader *lower, weft_reader *own, const cJSON *item,
                                         size_t *count) {
    weft_json *json = lower->json;
    WEFT_ARRAY(weft_layer_rule) rules = {0};
    bool by_tile = cJSON_IsObject(item);
    for (const cJSON *entry = by_tile ? item->child : item; entry;
         entry = by_tile ? entry->next : NULL) {
        const char *names[] = {
            by_tile ? weft_builder_usual_name(own->builder, entry->string) : NULL, NULL};
        weft_layer_rule rule = {by_tile ? weft_copy(json->pool, names, 2, sizeof *names) : NULL,
                                weft_read_tile_names(lower, entry)};
        (void)WEFT_PUSH(json->pool, rules, rule);
    }
    *count = rules.count;
    return rules.items;
}

// The layer's own map is never solved, so one cell will do.
static bool open_layer(weft_builder *own, const weft_builder *whole) {
    if (!weft_builder_open(own, &(weft_overrides){.skip_art = whole->overrides.skip_art},
                           weft_pool_allocator(whole->pool)))
        return false;
    own->sources = whole->sources;
    own->width = own->height = own->depth = 1;
    own->stagger_even = whole->stagger_even;
    own->art_pixels = whole->art_pixels;
    own->design->is_layer = true;
    return weft_builder_set_grid(own, whole->grid);
}

static void read_layer(weft_reader *reader, const cJSON *layer) {
    weft_json *json = reader->json;
    weft_json_object(json, layer,
                     WEFT_NAMES("name", "description", WEFT_RULE_KEYS, "empty", "on", "hides"));
    weft_layer_def def = {.name = weft_json_text(json, weft_json_need(json, layer, "name"))};
    weft_json_text(json, weft_json_get(layer, "description"));
    if (!weft_json_ok(json))
        return;
    weft_builder builder;
    weft_reader own = *reader;
    own.builder = &builder;
    if (weft_reader_check(&own, layer, open_layer(&builder, reader->builder))) {
        def.empty = read_tiles(&own, layer);
        def.on = read_rules(reader, &own, weft_json_get(layer, "on"), &def.on_count);
        def.hides = read_rules(reader, &own, weft_json_get(layer, "hides"), &def.hides_count);
    }
    reader->builder->art_pixels = builder.art_pixels;
    weft_design *design = weft_builder_close(&builder, weft_json_ok(json), &reader->builder->error);
    weft_reader_check(reader, layer,
                      design && weft_builder_add_layer(reader->builder, design, def));
}

bool weft_read_layers(weft_reader *reader, const cJSON *list) {
    WEFT_EACH_ITEM (reader->json, layer, list)
        read_layer(reader, layer);
    if (!weft_json_ok(reader->json) || reader->builder->design->stacked.count == 0)
        return weft_json_ok(reader->json);
    return weft_reader_check(reader, list, weft_builder_finish_layers(reader->builder));
}
