// The tiles of a packed model, and the pairs and samples that say how they fit.
#include <string.h>

#include <weft/bits.h>
#include <weft/large.h>

#include "../design/spelling.h"
#include "packer.h"

static const char *name_of(const weft_packer *packer, weft_tile tile) {
    return packer->design->tiles.items[tile].name;
}

void weft_pack_turns(const weft_packer *packer, cJSON *object, weft_pose pose) {
    if (pose.turns != 0)
        weft_pack_number(packer, object, "turns", pose.turns);
    weft_pack_flag(packer, object, "mirrored", pose.mirrored);
}

// Lying as drawn goes without saying.
static void pack_transforms(const weft_packer *packer, cJSON *entry, const char *key,
                            uint64_t transforms) {
    cJSON *list = weft_pack_add(packer, entry, key, cJSON_CreateArray());
    WEFT_EACH_BIT (bit, &transforms, 1)
        if (bit != 0)
            weft_pack_turns(packer, weft_pack_add(packer, list, NULL, cJSON_CreateObject()),
                            (weft_pose){.turns = (uint8_t)(bit / 2), .mirrored = bit % 2});
}

static void pack_poses(const weft_packer *packer, cJSON *entry, const weft_tile_def *def) {
    uint32_t all = WEFT_TRANSFORM(weft_grid_turn_count(packer->grid), 0) - 1;
    weft_pack_flag(packer, entry, "rotate", def->rotate);
    weft_pack_flag(packer, entry, "mirror", def->mirror);
    if (def->transforms != 0)
        pack_transforms(packer, entry, "transforms", def->transforms);
    if (def->art_symmetry != 0 && def->art_symmetry != all)
        pack_transforms(packer, entry, "art_symmetry", def->art_symmetry);
}

static void pack_lanes(const weft_packer *packer, cJSON *entry, const uint8_t *lanes) {
    uint32_t side_count = weft_grid_socket_count(packer->grid);
    if (memcmp(lanes, lanes + 1, side_count - 1) == 0)
        return;
    cJSON *list = weft_pack_add(packer, entry, "lanes", cJSON_CreateArray());
    for (uint32_t lane = 0; lane < WEFT_MAX_LANES; lane++) {
        const char *sides[WEFT_MAX_SIDES + 1] = {0}, **end = sides;
        for (uint32_t side = 0; side < side_count; side++)
            if (lanes[side] == lane)
                *end++ = weft_grid_side_name(packer->grid, side);
        weft_pack_names(packer, list, NULL, sides[0] ? sides : NULL);
    }
}

static void pack_look(const weft_packer *packer, cJSON *entry, weft_tile tile) {
    const weft_design *design = packer->design;
    const weft_look *look =
        weft_design_look(design, weft_rules_find_pose(design->rules, (weft_pose){.tile = tile}));
    if (look->color) {
        char color[WEFT_COLOR_NAME_SIZE];
        weft_name_color(*look->color, color);
        weft_pack_word(packer, entry, "color", color);
    }
    if (look->glyph)
        weft_pack_word(packer, entry, "glyph", look->glyph);
}

static void pack_tile(const weft_packer *packer, cJSON *entry, weft_tile tile) {
    const weft_tile_def *def = &packer->design->tiles.items[tile];
    weft_names tags = weft_rules_tile_tags(packer->design->rules, tile);
    weft_pack_word(packer, entry, "name", def->name);
    if (def->footprint)
        weft_pack_footprint(packer, entry, def);
    else
        weft_pack_names(packer, entry, "sockets", def->sockets);
    weft_pack_names(packer, entry, "corners", def->corners);
    if (def->like)
        weft_pack_word(packer, entry, "like", def->like);
    if (def->weight != 1)
        weft_pack_number(packer, entry, "weight", def->weight);
    pack_poses(packer, entry, def);
    pack_lanes(packer, entry, def->lanes);
    weft_pack_names(packer, entry, "tags", *tags ? tags : NULL);
    pack_look(packer, entry, tile);
}

// The first piece of a large tile stands for the others.
static bool stands_for_itself(const weft_rules *rules, weft_tile tile) {
    return weft_rules_piece(rules, weft_rules_find_pose(rules, (weft_pose){.tile = tile}))
               .whole.tile == tile;
}

void weft_pack_tiles(const weft_packer *packer, cJSON *model) {
    cJSON *list = weft_pack_add(packer, model, "tiles", cJSON_CreateArray());
    for (weft_tile tile = 0; tile < packer->design->tiles.count; tile++)
        if (stands_for_itself(packer->design->rules, tile))
            pack_tile(packer, weft_pack_add(packer, list, NULL, cJSON_CreateObject()), tile);
}

// A model's pair has its first tile as drawn, so both are moved until the left one is.
static void pack_pair(const weft_packer *packer, cJSON *entry, weft_pose_pair pair) {
    weft_pose back = pair.left;
    if (!back.mirrored)
        back.turns = (uint8_t)((4 - back.turns) % 4);
    uint32_t side = ((back.mirrored ? WEFT_WEST : WEFT_EAST) + (uint32_t)back.turns) % 4;
    weft_pose other = weft_grid_move_pose(packer->grid, pair.right, back);
    weft_pack_word(packer, entry, "tiles", name_of(packer, pair.left.tile));
    weft_pack_word(packer, entry, "side", weft_grid_side_name(packer->grid, side));
    weft_pack_word(packer, entry, "others", name_of(packer, pair.right.tile));
    weft_pack_number(packer, entry, "turns", other.turns);
    weft_pack_flag(packer, entry, "mirrored", other.mirrored);
}

// In a model's pair a name also selects the tiles that have it as a tag.
static void check_name_is_no_tag(const weft_packer *packer, weft_tile named) {
    const char *name = name_of(packer, named);
    for (weft_tile tile = 0; tile < packer->design->tiles.count; tile++) {
        for (weft_names tag = weft_rules_tile_tags(packer->design->rules, tile); *tag; tag++)
            if (weft_rules_tile_base(packer->design->rules, tile) != named &&
                strcmp(*tag, name) == 0)
                weft_pool_fail(packer->pool, WEFT_ERROR_INPUT,
                               "\"%s\" is both a tile of the tileset and a tag of \"%s\", which a "
                               "packed model cannot tell apart; rename the tag",
                               name, name_of(packer, tile));
    }
}

// Tiles may go without sockets only in a model that has "allow" or "learn".
static bool needs_pairs(const weft_design *design) {
    const weft_tile_def *first = &design->tiles.items[0];
    return !first->sockets && !first->corners && design->samples.count == 0;
}

void weft_pack_pairs(const weft_packer *packer, cJSON *model) {
    const weft_design *design = packer->design;
    cJSON *allowed = weft_pack_copy(packer, model, "allow");
    if (!allowed && needs_pairs(design))
        allowed = weft_pack_add(packer, model, "allow", cJSON_CreateArray());
    weft_tile last_paired = 0;
    for (size_t k = 0; k < design->pairs.count; k++) {
        weft_pose_pair pair = design->pairs.items[k];
        pack_pair(packer, weft_pack_add(packer, allowed, NULL, cJSON_CreateObject()), pair);
        last_paired = WEFT_MAX(last_paired, WEFT_MAX(pair.left.tile, pair.right.tile));
    }
    for (weft_tile tile = 0; design->pairs.count > 0 && tile <= last_paired; tile++)
        check_name_is_no_tag(packer, tile);
    weft_pack_copy(packer, model, "forbid");
}

static void pack_sample_options(const weft_packer *packer, cJSON *entry,
                                const weft_sample_def *def) {
    weft_pack_number(packer, entry, def->pattern ? "pattern" : "neighbors",
                     def->pattern ? def->pattern : def->neighbors);
    // Every symmetry but "rotate" is the first so many images.
    if (def->images & (def->images + 1))
        weft_pack_word(packer, entry, "symmetry", "rotate");
    else if (def->images > 1)
        weft_pack_number(packer, entry, "symmetry", weft_bits_count(&(uint64_t){def->images}, 1));
    weft_pack_flag(packer, entry, "wrap", def->wrap);
    weft_pack_flag(packer, entry, "ground", def->ground);
    if (weft_grid_is_hex(packer->grid))
        weft_pack_word(packer, entry, "stagger", def->stagger_even ? "even" : "odd");
}

static void pack_sample(const weft_packer *packer, cJSON *entry, const weft_sample_def *def) {
    pack_sample_options(packer, entry, def);
    weft_tile last = 0;
    for (size_t cell = 0; cell < (size_t)def->width * def->height * def->depth; cell++)
        last = def->cells[cell] == WEFT_NONE ? last : WEFT_MAX(last, def->cells[cell]);
    cJSON *palette = weft_pack_add(packer, entry, "palette", cJSON_CreateArray());
    for (weft_tile tile = 0; tile <= last; tile++)
        weft_pack_word(packer, palette, NULL, name_of(packer, tile));
    weft_pack_cells(packer, entry, def->cells,
                    (weft_point){(int32_t)def->width, (int32_t)def->height, (int32_t)def->depth});
}

void weft_pack_samples(const weft_packer *packer, cJSON *model) {
    size_t count = packer->design->samples.count;
    cJSON *list = count > 0 ? weft_pack_add(packer, model, "learn", cJSON_CreateArray()) : NULL;
    for (size_t k = 0; k < count; k++)
        pack_sample(packer, weft_pack_add(packer, list, NULL, cJSON_CreateObject()),
                    &packer->design->samples.items[k]);
}
