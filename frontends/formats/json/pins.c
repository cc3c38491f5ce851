// The constraints that say what may lie where: "pin", "ban" and "edge".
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

const weft_constraint_type weft_pin_types[] = {
    {"pin", read_pin, WEFT_CONSTRAINT_KEYS(WEFT_PLACE_KEYS, "tiles")},
    {"ban", read_ban, WEFT_CONSTRAINT_KEYS(WEFT_PLACE_KEYS, "tiles")},
    {"edge", read_edge, WEFT_CONSTRAINT_KEYS("side", "socket")},
    {0},
};
