// A model's "constraints". A type of constraint is one function here, and one row of `types`.
#include <stdio.h>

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
    if (weft_json_ok(json))
        weft_map_edge(map, sides, socket);
}

#define KEYS(...) WEFT_NAMES("type", "description", __VA_ARGS__)

static const struct constraint_type {
    const char *name;
    void (*read)(weft_reader *reader, const cJSON *item, weft_map *map);
    weft_names keys;
} types[] = {
    {"pin", read_pin, KEYS(WEFT_PLACE_KEYS, "tiles")},
    {"ban", read_ban, KEYS(WEFT_PLACE_KEYS, "tiles")},
    {"edge", read_edge, KEYS("side", "socket")},
};

static const struct constraint_type *read_type(weft_json *json, const cJSON *item) {
    const char *names[WEFT_LENGTH(types) + 1] = {0};
    for (size_t i = 0; i < WEFT_LENGTH(types); i++)
        names[i] = types[i].name;
    uint32_t index = weft_json_choice(json, weft_json_need(json, item, "type"), "type", names);
    weft_json_text(json, weft_json_get(item, "description"));
    return index == WEFT_NONE ? NULL : &types[index];
}

void weft_read_constraints(weft_reader *reader, const cJSON *list) {
    weft_json *json = reader->json;
    weft_map *map = reader->draft->design->map;
    weft_model *model = weft_map_model(map);
    size_t index = 0;
    WEFT_EACH_ITEM (json, item, list) {
        const struct constraint_type *type = read_type(json, item);
        if (!type || !weft_json_object(json, item, type->keys))
            return;
        weft_constraint posted = (weft_constraint)weft_model_constraint_count(model);
        type->read(reader, item, map);
        char label[64];
        snprintf(label, sizeof label, "constraints[%zu] (%s)", index++, type->name);
        for (; posted < weft_model_constraint_count(model); posted++)
            weft_model_set_label(model, posted, label);
        weft_json_blame(json, item, weft_model_error(model));
    }
}
