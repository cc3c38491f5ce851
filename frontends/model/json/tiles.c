// A model's "tiles", and the pairs of them that it allows or forbids.
#include <string.h>

#include "../design/art.h"
#include "../design/spelling.h"
#include "reader.h"

#define MAX_WEIGHT 1e12
#define SHAPE_KEYS "sockets", "corners", "like"
#define LARGE_KEYS "size", "shape", "inside"
#define POSE_KEYS "rotate", "mirror", "transforms", "art_symmetry"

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
    return weft_copy_text(reader->builder->pool, glyph);
}

// Changes only what the entry gives.
static bool read_look(weft_reader *reader, const cJSON *entry, weft_look *look) {
    const cJSON *image = weft_json_get(entry, "image"), *color = weft_json_get(entry, "color"),
                *glyph = weft_json_get(entry, "glyph");
    if (image && reader->builder->grid == WEFT_GRID_CUBE)
        look->voxels = weft_read_voxels(reader, image);
    else if (image)
        look->image = weft_read_image(reader, image);
    if (color) {
        weft_color given = weft_read_color(reader->json, color);
        look->color = weft_copy(reader->builder->pool, &given, 1, sizeof given);
    }
    if (glyph)
        look->glyph = read_glyph(reader, glyph);
    return weft_json_blame(reader->json, entry, weft_pool_error(reader->builder->pool));
}

static weft_names read_ring(weft_reader *reader, const cJSON *list, bool corners) {
    static const char *const wanted[WEFT_GRID_GRAPH + 1][2] = {
        [WEFT_GRID_SQUARE] = {"four strings: north, east, south, west",
                              "four strings: north-west, north-east, south-east, south-west"},
        [WEFT_GRID_HEX_POINTY] = {"six strings, clockwise from north-east",
                                  "six strings, clockwise from north"},
        [WEFT_GRID_HEX_FLAT] = {"six strings, clockwise from north",
                                "six strings, clockwise from north-west"},
        [WEFT_GRID_CUBE] = {"six strings: north, east, south, west, up, down",
                            "six \"sockets\" instead"},
        [WEFT_GRID_GRAPH] = {"one string", "one string"},
    };
    weft_grid grid = reader->builder->grid;
    if (list &&
        (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != (int)weft_grid_socket_count(grid)))
        weft_json_fail(reader->json, list, "expected a list of %s",
                       corners ? wanted[grid][1] : wanted[grid][0]);
    return weft_json_names(reader->json, list);
}

static double read_weight(weft_json *json, const cJSON *entry) {
    return weft_json_number(json, weft_json_get(entry, "weight"), 0, MAX_WEIGHT, 1);
}

weft_pose weft_read_turns(weft_reader *reader, const cJSON *object) {
    weft_json *json = reader->json;
    int64_t most = weft_grid_turn_count(reader->builder->grid) - 1;
    return (weft_pose){
        .turns = (uint8_t)weft_json_integer(json, weft_json_get(object, "turns"), 0, most, 0),
        .mirrored = weft_json_flag(json, weft_json_get(object, "mirrored"), false)};
}

// A list of poses as WEFT_TRANSFORMs, with the pose as drawn. Absent, it is 0.
static uint32_t read_transform_list(weft_reader *reader, const cJSON *list) {
    uint32_t transforms = list ? WEFT_TRANSFORM(0, 0) : 0;
    WEFT_EACH_ITEM (reader->json, item, list) {
        weft_json_object(reader->json, item, WEFT_NAMES("turns", "mirrored"));
        weft_pose pose = weft_read_turns(reader, item);
        transforms |= WEFT_TRANSFORM(pose.turns, pose.mirrored);
    }
    return transforms;
}

// A side that is not listed belongs to the first lane.
static void read_lanes(weft_reader *reader, const cJSON *list, uint8_t lanes[WEFT_MAX_SIDES]) {
    weft_json *json = reader->json;
    uint32_t listed = 0;
    uint8_t lane = 0;
    WEFT_EACH_ITEM (json, item, list) {
        uint32_t sides = weft_read_tile_sides(reader, item);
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

// Another look for a tile, which fits wherever that does.
typedef struct variant {
    const cJSON *entry;
    size_t number;
    weft_look look;
} variant;

typedef WEFT_ARRAY(variant) variant_list;

// The picture of several hexagons is taken to have none.
static uint32_t symmetry_of(const weft_reader *reader, const weft_tile_def *def, weft_look look) {
    if (look.image && def->footprint && weft_grid_is_hex(reader->builder->grid))
        return WEFT_TRANSFORM(0, 0);
    if (look.voxels)
        return weft_voxels_symmetry(look.voxels);
    return look.image ? weft_image_symmetry(look.image, reader->builder->grid) : 0;
}

static variant_list read_variants(weft_reader *reader, const cJSON *list, weft_look usual) {
    variant_list variants = {0};
    WEFT_EACH_ITEM (reader->json, entry, list) {
        variant read = {entry, variants.count + 2, usual};
        if (weft_json_object(reader->json, entry,
                             WEFT_NAMES("name", "weight", "tags", "image", "color", "glyph")) &&
            read_look(reader, entry, &read.look))
            (void)WEFT_PUSH(reader->json->pool, variants, read);
    }
    return variants;
}

// A variant answers to the name and the tags of its tile.
static void add_variant(weft_reader *reader, const weft_tile_def *tile, const variant *other) {
    weft_json *json = reader->json;
    weft_builder *builder = reader->builder;
    weft_tile_def def = {.like = tile->name, .tags = tile->tags};
    def.name = weft_json_text(json, weft_json_get(other->entry, "name"));
    if (!def.name)
        def.name = weft_print_text(json->pool, "%s#%zu", tile->name, other->number);
    def.weight =
        weft_json_number(json, weft_json_get(other->entry, "weight"), 0, MAX_WEIGHT, tile->weight);
    def.last_resort = def.weight == 0;
    weft_names tags = weft_json_names(json, weft_json_get(other->entry, "tags"));
    weft_tile added =
        weft_json_ok(json) ? weft_builder_add_tile(builder, &def, other->look) : WEFT_NONE;
    if (!weft_reader_check(reader, other->entry, added != WEFT_NONE))
        return;
    weft_builder_add_tag(builder, added, tile->name);
    for (; tags && *tags; tags++)
        weft_builder_add_tag(builder, added, *tags);
    weft_reader_check(reader, other->entry, weft_builder_tileset_ok(builder));
}

static void add_tile(weft_reader *reader, const cJSON *entry, const char *name) {
    weft_json *json = reader->json;
    weft_tile_def def = {.name = name};
    if (!weft_read_footprint_of(reader, entry, &def))
        def.sockets = read_ring(reader, weft_json_get(entry, "sockets"), false);
    def.corners = read_ring(reader, weft_json_get(entry, "corners"), true);
    def.like = weft_read_tile_name(reader, weft_json_get(entry, "like"));
    def.tags = weft_json_names(json, weft_json_get(entry, "tags"));
    def.weight = read_weight(json, entry);
    def.last_resort = def.weight == 0;
    def.rotate = weft_json_flag(json, weft_json_get(entry, "rotate"), false);
    def.mirror = weft_json_flag(json, weft_json_get(entry, "mirror"), false);
    def.transforms = read_transform_list(reader, weft_json_get(entry, "transforms"));
    read_lanes(reader, weft_json_get(entry, "lanes"), def.lanes);
    weft_look look = {0};
    if (!read_look(reader, entry, &look))
        return;
    def.art_symmetry = symmetry_of(reader, &def, look);
    // The variants share the tile's poses, so a pose counts if it changes any of their art.
    variant_list variants = read_variants(reader, weft_json_get(entry, "variants"), look);
    for (size_t k = 0; k < variants.count; k++)
        if (symmetry_of(reader, &def, variants.items[k].look))
            def.art_symmetry = symmetry_of(reader, &def, variants.items[k].look) &
                               (def.art_symmetry ? def.art_symmetry : UINT32_MAX);
    if (weft_json_get(entry, "art_symmetry"))
        def.art_symmetry = read_transform_list(reader, weft_json_get(entry, "art_symmetry"));
    if (weft_json_ok(json) &&
        weft_reader_check(reader, entry,
                          weft_builder_add_tile(reader->builder, &def, look) != WEFT_NONE))
        for (size_t k = 0; k < variants.count && weft_json_ok(json);)
            add_variant(reader, &def, &variants.items[k++]);
}

static void amend_tile(weft_reader *reader, const cJSON *entry, weft_tile tile) {
    weft_json *json = reader->json;
    weft_builder *builder = reader->builder;
    for (weft_names key = WEFT_NAMES(SHAPE_KEYS, LARGE_KEYS, POSE_KEYS, "lanes", "variants"); *key;
         key++)
        if (weft_json_get(entry, *key))
            weft_json_fail(json, weft_json_get(entry, *key),
                           "this tile exists already, so only its weight, tags, image, color and "
                           "glyph can be changed");
    if (weft_json_get(entry, "weight"))
        weft_builder_set_weight(builder, tile, read_weight(json, entry));
    for (weft_names tag = weft_json_names(json, weft_json_get(entry, "tags")); tag && *tag; tag++)
        weft_builder_add_tag(builder, tile, *tag);
    if (read_look(reader, entry, &builder->looks.items[tile]))
        weft_reader_check(reader, entry, weft_builder_tileset_ok(builder));
}

static bool has_on_a_layer(const weft_design *design, weft_tile tile, const char *name) {
    for (size_t layer = 0; tile < design->stacks.count && layer < design->layers.count; layer++) {
        const char *own = design->stacks.items[tile].names[layer];
        if (own && strcmp(own, name) == 0)
            return true;
    }
    return false;
}

// Amends the tile of that name, and those of a Tiled sample that have it flipped or among others.
// Returns whether there are any.
static bool amend_tiles(weft_reader *reader, const cJSON *entry, const char *name) {
    const weft_builder *builder = reader->builder;
    weft_tile named = weft_tileset_find(builder->tileset, name);
    bool found = named != WEFT_NONE;
    if (found)
        amend_tile(reader, entry, named);
    for (weft_tile tile = 0; tile < builder->design->stacks.count; tile++)
        if (tile != named && has_on_a_layer(builder->design, tile, name)) {
            amend_tile(reader, entry, tile);
            found = true;
        }
    return found;
}

static bool report_unknown_tile(weft_builder *builder, const char *name) {
    weft_suggestion suggestion = {.word = name};
    for (size_t tile = 0; tile < builder->names.count; tile++)
        weft_suggest(&suggestion, builder->names.items[tile]);
    return weft_error_unknown(&builder->error, "tile", &suggestion);
}

weft_tile weft_read_tile(weft_reader *reader, const cJSON *item) {
    const char *name = weft_read_tile_name(reader, item);
    weft_tile tile = weft_tileset_find(reader->builder->tileset, name);
    if (name && tile == WEFT_NONE)
        weft_reader_check(reader, item, report_unknown_tile(reader->builder, name));
    return tile;
}

static void fail_unknown_tile(weft_reader *reader, const cJSON *entry, const char *name) {
    weft_builder *builder = reader->builder;
    report_unknown_tile(builder, name);
    weft_json_fail(reader->json, entry, "%s (to add a tile, say which one it is \"like\")",
                   builder->error.message);
}

void weft_read_tiles(weft_reader *reader, const cJSON *model, bool amending) {
    weft_json *json = reader->json;
    const cJSON *list = weft_json_get(model, "tiles");
    if (!amending && !weft_json_first(json, list))
        weft_json_fail(json, model, "a map model needs \"tiles\", a \"tileset\" or a \"sample\"");
    bool has_pairs = weft_json_get(model, "allow") || weft_json_get(model, "learn");
    WEFT_EACH_ITEM (json, entry, list) {
        weft_json_object(json, entry,
                         WEFT_NAMES("name", SHAPE_KEYS, LARGE_KEYS, "weight", POSE_KEYS, "lanes",
                                    "tags", "image", "color", "glyph", "variants", "description"));
        const char *name = weft_read_tile_name(reader, weft_json_need(json, entry, "name"));
        bool shaped = weft_json_one_of(json, entry, WEFT_NAMES(SHAPE_KEYS)) != NULL;
        weft_json_text(json, weft_json_get(entry, "description"));
        if (!weft_json_ok(json))
            return;

        if (amending && amend_tiles(reader, entry, name))
            continue;
        if (amending && !shaped)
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
static uint32_t read_transforms(weft_reader *reader, const cJSON *pair) {
    if (!weft_json_get(pair, "turns") && !weft_json_get(pair, "mirrored"))
        return 0;
    weft_pose pose = weft_read_turns(reader, pair);
    return WEFT_TRANSFORM(pose.turns, pose.mirrored);
}

void weft_read_pairs(weft_reader *reader, const cJSON *list, bool forbidden) {
    weft_json *json = reader->json;
    WEFT_EACH_ITEM (json, pair, list) {
        weft_json_object(json, pair, WEFT_NAMES("tiles", "others", "side", "turns", "mirrored"));
        weft_pair_def def = {.forbidden = forbidden};
        def.tiles = weft_read_tile_names(reader, weft_json_need(reader->json, pair, "tiles"));
        def.others = weft_read_tile_names(reader, weft_json_need(reader->json, pair, "others"));
        def.sides = weft_read_tile_sides(reader, weft_json_get(pair, "side"));
        def.other_transforms = read_transforms(reader, pair);
        if (!weft_json_ok(json))
            return;
        weft_tileset_pair(reader->builder->tileset, &def);
        weft_reader_check(reader, pair, weft_builder_tileset_ok(reader->builder));
    }
}
