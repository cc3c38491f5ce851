// Reads a map that was written as JSON.
#include "reader.h"

static void read_palette(weft_json *json, const cJSON *list, weft_painting *painting) {
    WEFT_EACH_ITEM (json, item, list) {
        weft_json_object(json, item, WEFT_NAMES("name", "turns", "mirrored"));
        const char *name = weft_json_text(json, weft_json_need(json, item, "name"));
        weft_paint paint = {
            .name = name ? weft_copy_text(painting->pool, name) : NULL,
            .turns = (uint8_t)weft_json_integer(json, weft_json_get(item, "turns"), 0, 5, 0),
            .mirrored = weft_json_flag(json, weft_json_get(item, "mirrored"), false)};
        (void)WEFT_PUSH(painting->pool, painting->palette, paint);
        weft_json_blame(json, item, weft_pool_error(painting->pool));
    }
}

// The cells of a layer count from the start of its own palette, which is entry `base` of the whole.
static void read_row(weft_json *json, const cJSON *row, weft_painting *painting, uint32_t base) {
    int64_t last = (int64_t)(painting->palette.count - base) - 1;
    size_t first = painting->cells.count;
    WEFT_EACH_ITEM (json, item, row)
        (void)WEFT_PUSH(painting->pool, painting->cells,
                        cJSON_IsNull(item)
                            ? WEFT_NONE
                            : base + (uint32_t)weft_json_integer(json, item, 0, last, 0));
    if (weft_json_blame(json, row, weft_pool_error(painting->pool)) &&
        painting->cells.count - first != (size_t)painting->size.x)
        weft_json_fail(json, row, "expected %d cells, as the size says", painting->size.x);
}

static void read_rows(weft_json *json, const cJSON *rows, weft_painting *painting, uint32_t base) {
    WEFT_EACH_ITEM (json, row, rows)
        read_row(json, row, painting, base);
    if (cJSON_GetArraySize(rows) != painting->size.y)
        weft_json_fail(json, rows, "expected %d rows, as the size says", painting->size.y);
}

// Reads the palette and the cells of the map, or of one of its layers.
static void read_cells(weft_json *json, const cJSON *object, weft_painting *painting) {
    const cJSON *cells = weft_json_need(json, object, "cells");
    uint32_t base = (uint32_t)painting->palette.count;
    read_palette(json, weft_json_need(json, object, "palette"), painting);
    if (cJSON_GetArraySize(weft_json_get(json->root, "size")) != 3) {
        read_rows(json, cells, painting, base);
        return;
    }
    WEFT_EACH_ITEM (json, layer, cells)
        read_rows(json, layer, painting, base);
    if (cJSON_GetArraySize(cells) != painting->size.z)
        weft_json_fail(json, cells, "expected %d layers, as the size says", painting->size.z);
}

static void name_layer(weft_json *json, const char *name, weft_painting *painting) {
    weft_layer_name layer = {weft_copy_text(painting->pool, name ? name : ""), true};
    (void)WEFT_PUSH(painting->pool, painting->layers, layer);
    weft_json_blame(json, json->root, weft_pool_error(painting->pool));
}

static void read_map(weft_json *json, weft_painting *painting) {
    const cJSON *map = json->root, *layers = weft_json_get(map, "layers");
    weft_json_need(json, map, "cells");
    painting->size = weft_read_size(json, weft_json_need(json, map, "size"));
    if (weft_json_get(map, "stagger"))
        painting->stagger_even = weft_read_stagger(json, map, false) ? WEFT_ON : WEFT_OFF;
    read_cells(json, map, painting);
    if (layers)
        name_layer(json, WEFT_USUAL_LAYER, painting);
    WEFT_EACH_ITEM (json, layer, layers) {
        name_layer(json, weft_json_text(json, weft_json_need(json, layer, "name")), painting);
        read_cells(json, layer, painting);
    }
}

bool weft_read_map(weft_painting *painting, weft_text text, weft_error *error) {
    weft_json json;
    if (weft_json_open(&json, text, weft_pool_allocator(painting->pool)) &&
        weft_read_version(&json))
        read_map(&json, painting);
    return weft_json_close(&json, error);
}
