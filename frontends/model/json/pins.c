// The constraints that say what may lie where: "pin", "ban", "edge", "classes" and "paint".
#include "model.h"

static void read_pin(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_place place = weft_read_place(reader->json, item);
    weft_names tiles = weft_read_selection(reader, item, "tiles");
    if (weft_json_ok(reader->json))
        weft_map_pin(map, &place, tiles);
}

static void read_ban(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_place place = weft_read_place(reader->json, item);
    weft_names tiles = weft_read_selection(reader, item, "tiles");
    if (weft_json_ok(reader->json))
        weft_map_ban(map, &place, tiles);
}

static void read_edge(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_json *json = reader->json;
    uint32_t sides = weft_read_sides(json, weft_json_need(json, item, "side"));
    const char *socket = weft_json_text(json, weft_json_need(json, item, "socket"));
    if (!weft_json_ok(json))
        return;
    weft_map_edge(map, sides, socket);
    weft_design *design = reader->draft->design;
    const char *copy = weft_copy_text(design->pool, socket);
    weft_reader_check(reader, item, copy && WEFT_PUSH(design->pool, design->edge_sockets, copy));
}

// Each name that is painted, and then its class.
static weft_names read_legend(weft_json *json, const cJSON *object) {
    if (object && !cJSON_IsObject(object))
        weft_json_fail(json, object, "expected an object such as {\"#\": \"solid\"}");
    const char **legend =
                   WEFT_NEW(json->pool, const char *, 2 * (size_t)cJSON_GetArraySize(object) + 1),
               **end = legend;
    for (const cJSON *item = object ? object->child : NULL; item && legend; item = item->next) {
        *end++ = item->string;
        *end++ = weft_json_text(json, item);
    }
    return legend;
}

static void read_classes(weft_reader *reader, const cJSON *item, weft_map *map) {
    (void)map;
    weft_json *json = reader->json;
    const char *layer = weft_json_text(json, weft_json_get(item, "layer"));
    weft_names legend = read_legend(json, weft_json_get(item, "legend"));
    const char *path = weft_read_path(reader, weft_json_need(json, item, "file"));
    if (path)
        weft_reader_check(reader, item, weft_draft_add_classes(reader->draft, path, layer, legend));
}

const weft_constraint_type weft_pin_types[] = {
    {"pin", read_pin, WEFT_CONSTRAINT_KEYS(WEFT_PLACE_KEYS, "tiles")},
    {"ban", read_ban, WEFT_CONSTRAINT_KEYS(WEFT_PLACE_KEYS, "tiles")},
    {"edge", read_edge, WEFT_CONSTRAINT_KEYS("side", "socket")},
    {"classes", read_classes, WEFT_CONSTRAINT_KEYS("file", "layer", "legend")},
    {"paint", weft_read_paint, WEFT_CONSTRAINT_KEYS("palette", "cells")},
    {0},
};
