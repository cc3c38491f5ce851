// The constraints on how tiles are laid out: "count", "apart", "run", "symmetry" and "weights".
#include <weft/layout.h>

#include "../design/color.h"
#include "../design/recording.h"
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
    return item ? weft_json_choice(json, item, "axes",
                                   WEFT_NAMES("x", "y", "xy", "z", "xz", "yz", "xyz")) +
                      1
                : 0;
}

static void read_run(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_json *json = reader->json;
    weft_run_def def = {.tiles = weft_read_selection(reader, item, "tiles")};
    def.max = read_amount(json, weft_json_need(json, item, "max"), 0);
    def.axes = read_axes(json, weft_json_get(item, "axes"));
    if (weft_json_ok(json))
        weft_map_run(map, &def);
}

static void read_symmetry(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_json *json = reader->json;
    uint32_t kind = weft_json_choice(json, weft_json_need(json, item, "kind"), "kind",
                                     WEFT_NAMES("left-right", "top-bottom", "half-turn"));
    if (weft_json_ok(json))
        weft_map_symmetry(map, (weft_symmetry)(WEFT_LEFT_RIGHT + kind));
}

static double read_factor(weft_json *json, const cJSON *item, double fallback) {
    return weft_json_number(json, item, 0, WEFT_MAX_FACTOR, fallback);
}

static void read_factor_rows(weft_json *json, const cJSON *rows, weft_weights_def *def) {
    WEFT_ARRAY(double) factors = {0};
    WEFT_EACH_ITEM (json, row, rows) {
        WEFT_EACH_ITEM (json, item, row)
            (void)WEFT_PUSH(json->pool, factors, read_factor(json, item, 1));
        if (def->size.y++ == 0)
            def->size.x = (int32_t)factors.count;
        if (factors.count != (size_t)def->size.x * (size_t)def->size.y)
            weft_json_fail(json, row, "expected %d numbers, as in the first row", def->size.x);
    }
    def->factors = factors.items;
}

static void read_factor_picture(weft_reader *reader, const cJSON *item, weft_weights_def *def) {
    weft_json *json = reader->json;
    double black = read_factor(json, weft_json_get(item, "black"), 0);
    double white = read_factor(json, weft_json_get(item, "white"), 1);
    const weft_image *image = weft_read_image(reader, weft_json_get(item, "image"));
    size_t count = image ? (size_t)image->width * image->height : 0;
    double *factors = WEFT_NEW(json->pool, double, count);
    if (!image || !factors)
        return;
    for (size_t k = 0; k < count; k++) {
        double light = weft_color_brightness(image->pixels[k]);
        factors[k] = (black * (UINT8_MAX - light) + white * light) / UINT8_MAX;
    }
    def->factors = factors;
    def->size = (weft_point){(int32_t)image->width, (int32_t)image->height, 1};
}

static void read_weights(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_json *json = reader->json;
    weft_weights_def def = {.tiles = weft_read_selection(reader, item, "tiles")};
    if (!weft_json_one_of(json, item, WEFT_NAMES("image", "factors")))
        weft_json_fail(json, item, "expected an \"image\" or rows of \"factors\"");
    weft_json_one_of(json, item, WEFT_NAMES("factors", "black"));
    weft_json_one_of(json, item, WEFT_NAMES("factors", "white"));
    read_factor_rows(json, weft_json_get(item, "factors"), &def);
    read_factor_picture(reader, item, &def);
    if (weft_json_ok(json) && weft_map_weights(map, &def) != WEFT_NONE)
        weft_reader_check(reader, item, weft_record_factors(reader->draft, &def));
}

const weft_constraint_type weft_layout_types[] = {
    {"count", read_count,
     WEFT_CONSTRAINT_KEYS(WEFT_PLACE_KEYS, "tiles", "min", "max", "min_share", "max_share")},
    {"apart", read_apart, WEFT_CONSTRAINT_KEYS("tiles", "others", "min_distance")},
    {"run", read_run, WEFT_CONSTRAINT_KEYS("tiles", "max", "axes")},
    {"symmetry", read_symmetry, WEFT_CONSTRAINT_KEYS("kind")},
    {"weights", read_weights, WEFT_CONSTRAINT_KEYS("tiles", "image", "black", "white", "factors")},
    {0},
};
