// The "connected" constraint of a model.
#include "model.h"

static void read_connected(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_json *json = reader->json;
    weft_connected_def def = {.way = weft_read_way(reader, item)};
    def.no_loops = !weft_json_flag(json, weft_json_get(item, "loops"), true);
    def.no_dead_ends = !weft_json_flag(json, weft_json_get(item, "dead_ends"), true);
    if (weft_json_ok(json))
        weft_map_connected(map, &def);
}

const weft_constraint_type weft_connected_types[] = {
    {"connected", read_connected, WEFT_CONSTRAINT_KEYS(WEFT_WAY_KEYS, "loops", "dead_ends")},
    {0},
};
