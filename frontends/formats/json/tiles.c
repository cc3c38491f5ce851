// A model's "tiles", and the pairs of them that it allows or forbids.
#include <string.h>

#include "../design/art.h"
#include "../design/spelling.h"
#include "model.h"

#define MAX_WEIGHT 1e12
#define SHAPE_KEYS "sockets", "corners", "like"

weft_color weft_read_color(weft_json *json, const cJSON *item) {
    const char *text = weft_json_text(json, item);
    weft_color color = {0};
    weft_error error;
    if (text && !weft_parse_color(text, &color, &error))
        weft_json_blame(json, item, &error);
    return color;
}

static const char *read_glyph(weft_reader *reader, const cJSON *item) {
    const char *glyph = weft_json_text(reader->json, item);
    if (!glyph)
        return NULL;
    if (weft_utf8_is_control(glyph) || weft_utf8_length(glyph) != strlen(glyph))
        weft_json_fail(reader->json, item, "a glyph must be one printable character");
    return weft_copy_text(reader->draft->pool, glyph);
}

// Changes only what the entry gives.
static bool read_look(weft_reader *reader, const cJSON *entry, weft_look *look) {
    const cJSON *image = weft_json_get(entry, "image"), *color = weft_json_get(entry, "color"),
                *glyph = weft_json_get(entry, "glyph");
    if (image)
        look->image = weft_read_image(reader, image);
    if (color) {
        weft_color given = weft_read_color(reader->json, color);
        look->color = weft_copy(reader->draft->pool, &given, 1, sizeof given);
    }
    if (glyph)
        look->glyph = read_glyph(reader, glyph);
    return weft_json_blame(reader->json, entry, weft_pool_error(reader->draft->pool));
}

static weft_names read_four(weft_json *json, const cJSON *list, const char *order) {
    if (list && (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != 4))
        weft_json_fail(json, list, "expected a list of four strings: %s", order);
    return weft_json_names(json, list);
}

static double read_weight(weft_json *json, const cJSON *entry) {
    return weft_json_number(json, weft_json_get(entry, "weight"), 0, MAX_WEIGHT, 1);
}

// A side that is not listed belongs to the first lane.
static void read_lanes(weft_json *json, const cJSON *list, uint8_t lanes[WEFT_MAX_SIDES]) {
    uint32_t listed = 0;
    uint8_t lane = 0;
    WEFT_EACH_ITEM (json, item, list) {
        uint32_t sides = weft_read_sides(json, item);
        if (sides & listed)
            weft_json_fail(json, item, "a side can be in only one lane");
        listed |= sides;
        for (uint32_t side = 0; side < WEFT_MAX_SIDES; side++)
            if ((sides >> side) & 1)
                lanes[side] = lane;
        lane++;
    }
    if (lane == 1)
        weft_json_fail(
            json, list,
            "expected two lanes or more, as in [[\"north\", \"south\"], [\"east\", \"west\"]]");
}

static void add_tile(weft_reader *reader, const cJSON *entry, const char *name) {
    weft_json *json = reader->json;
    weft_tile_def def = {.name = name};
    def.sockets = read_four(json, weft_json_get(entry, "sockets"), "north, east, south, west");
    def.corners = read_four(json, weft_json_get(entry, "corners"),
                            "north-west, north-east, south-east, south-west");
    def.like = weft_read_tile_name(reader, weft_json_get(entry, "like"));
    def.tags = weft_json_names(json, weft_json_get(entry, "tags"));
    def.weight = read_weight(json, entry);
    def.last_resort = def.weight == 0;
    def.rotate = weft_json_flag(json, weft_json_get(entry, "rotate"), false);
    def.mirror = weft_json_flag(json, weft_json_get(entry, "mirror"), false);
    read_lanes(json, weft_json_get(entry, "lanes"), def.lanes);
    weft_look look = {0};
    if (!read_look(reader, entry, &look))
        return;
    if (look.image)
        def.art_symmetry = weft_image_symmetry(look.image);
    weft_reader_check(reader, entry, weft_draft_add_tile(reader->draft, &def, look) != WEFT_NONE);
}

static void amend_tile(weft_reader *reader, const cJSON *entry, weft_tile tile) {
    weft_json *json = reader->json;
    weft_draft *draft = reader->draft;
    for (weft_names key = WEFT_NAMES(SHAPE_KEYS, "rotate", "mirror", "lanes"); *key; key++)
        if (weft_json_get(entry, *key))
            weft_json_fail(json, weft_json_get(entry, *key),
                           "this tile exists already, so only its weight, tags, image, color and "
                           "glyph can be changed");
    if (weft_json_get(entry, "weight"))
        weft_tileset_set_weight(draft->tileset, tile, read_weight(json, entry));
    for (weft_names tag = weft_json_names(json, weft_json_get(entry, "tags")); tag && *tag; tag++)
        weft_tileset_add_tag(draft->tileset, tile, *tag);
    if (read_look(reader, entry, &draft->looks.items[tile]))
        weft_reader_check(reader, entry, weft_draft_tileset_ok(draft));
}

static void fail_unknown_tile(weft_reader *reader, const cJSON *entry, const char *name) {
    weft_draft *draft = reader->draft;
    weft_suggestion suggestion = {.word = name};
    for (size_t tile = 0; tile < draft->names.count; tile++)
        weft_suggest(&suggestion, draft->names.items[tile]);
    weft_error_unknown(&draft->error, "tile", &suggestion);
    weft_json_fail(reader->json, entry, "%s (to add a tile, say which one it is \"like\")",
                   draft->error.message);
}

void weft_read_tiles(weft_reader *reader, const cJSON *model, bool amending) {
    weft_json *json = reader->json;
    const cJSON *list = weft_json_get(model, "tiles");
    if (!amending && !weft_json_first(json, list))
        weft_json_fail(json, model, "a map model needs \"tiles\", a \"tileset\" or a \"sample\"");
    bool has_pairs = weft_json_get(model, "allow") != NULL;
    WEFT_EACH_ITEM (json, entry, list) {
        weft_json_object(json, entry,
                         WEFT_NAMES("name", SHAPE_KEYS, "weight", "rotate", "mirror", "lanes",
                                    "tags", "image", "color", "glyph", "description"));
        const char *name = weft_read_tile_name(reader, weft_json_need(json, entry, "name"));
        bool shaped = weft_json_one_of(json, entry, WEFT_NAMES(SHAPE_KEYS)) != NULL;
        weft_json_text(json, weft_json_get(entry, "description"));
        if (!weft_json_ok(json))
            return;
        weft_tile known = weft_tileset_find(reader->draft->tileset, name);
        if (amending && known != WEFT_NONE)
            amend_tile(reader, entry, known);
        else if (amending && !shaped)
            fail_unknown_tile(reader, entry, name);
        else if (shaped || has_pairs)
            add_tile(reader, entry, name);
        else
            weft_json_fail(json, entry,
                           "nothing says where this tile fits; give it \"sockets\", \"corners\" or "
                           "\"like\", or list pairs under \"allow\"");
    }
}

// The poses of a pair's "others" that its "turns" and "mirrored" leave.
static uint32_t read_transforms(weft_json *json, const cJSON *pair) {
    const cJSON *turned = weft_json_get(pair, "turns"), *flipped = weft_json_get(pair, "mirrored");
    if (!turned && !flipped)
        return 0;
    int64_t turns = weft_json_integer(json, turned, 0, 3, 0);
    return WEFT_TRANSFORM(turns, weft_json_flag(json, flipped, false));
}

void weft_read_pairs(weft_reader *reader, const cJSON *list, bool forbidden) {
    weft_json *json = reader->json;
    WEFT_EACH_ITEM (json, pair, list) {
        weft_json_object(json, pair, WEFT_NAMES("tiles", "others", "side", "turns", "mirrored"));
        weft_pair_def def = {.forbidden = forbidden};
        def.tiles = weft_read_selection(reader, pair, "tiles");
        def.others = weft_read_selection(reader, pair, "others");
        def.sides = weft_read_sides(json, weft_json_get(pair, "side"));
        def.other_transforms = read_transforms(json, pair);
        if (!weft_json_ok(json))
            return;
        weft_tileset_pair(reader->draft->tileset, &def);
        weft_reader_check(reader, pair, weft_draft_tileset_ok(reader->draft));
    }
}
