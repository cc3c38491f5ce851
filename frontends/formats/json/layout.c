// The constraints on how tiles are laid out: "count", "apart", "run" and "symmetry".
#include <weft/layout.h>

#include "model.h"

static uint32_t read_amount(weft_json *json, const cJSON *item, int64_t least) {
    return (uint32_t)weft_json_integer(json, item, least, INT32_MAX, 0);
}

static void read_count(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_json *json = reader->json;
    const cJSON *min = weft_json_get(item, "min"), *min_share = weft_json_get(item, "min_share");
    const cJSON *max = weft_json_get(item, "max"), *max_share = weft_json_get(item, "max_share");
    weft_count_def def = {.has_max = max != NULL, .has_max_share = max_share != NULL};
    def.place = weft_read_place(json, item);
    def.tiles = weft_read_selection(reader, item, "tiles");
    def.min = read_amount(json, min, 0);
    def.max = read_amount(json, max, 0);
    def.min_share = weft_json_number(json, min_share, 0, 1, 0);
    def.max_share = weft_json_number(json, max_share, 0, 1, 0);
    if (!min && !max && !min_share && !max_share)
        weft_json_fail(json, item, "expected \"min\", \"max\", \"min_share\" or \"max_share\"");
    if (weft_json_ok(json))
        weft_map_count(map, &def);
}

static void read_apart(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_json *json = reader->json;
    weft_apart_def def = {.tiles = weft_read_selection(reader, item, "tiles")};
    if (weft_json_get(item, "others"))
        def.others = weft_read_selection(reader, item, "others");
    def.min_distance = read_amount(json, weft_json_need(json, item, "min_distance"), 0);
    if (weft_json_ok(json))
        weft_map_apart(map, &def);
}

// Absent, it is 0.
static uint32_t read_axes(weft_json *json, const cJSON *item) {
    return item ? weft_json_choice(json, item, "axes", WEFT_NAMES("x", "y", "xy")) + 1 : 0;
}

static void read_run(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_json *json = reader->json;
    weft_run_def def = {.tiles = weft_read_selection(reader, item, "tiles")};
    def.max = read_amount(json, weft_json_need(json, item, "max"), 0);
    def.axes = read_axes(json, weft_json_get(item, "axes"));
    if (weft_json_ok(json))
        weft_map_run(map, &def);
}

const weft_constraint_type weft_layout_types[] = {
    {"count", read_count,
     WEFT_CONSTRAINT_KEYS(WEFT_PLACE_KEYS, "tiles", "min", "max", "min_share", "max_share")},
    {"apart", read_apart, WEFT_CONSTRAINT_KEYS("tiles", "others", "min_distance")},
    {"run", read_run, WEFT_CONSTRAINT_KEYS("tiles", "max", "axes")},
    {0},
};
