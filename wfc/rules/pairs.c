// Records the pairs of tiles that are allowed or forbidden in so many words.
#include <weft/bits.h>

#include "source.h"

enum { MOST_NAMED_SIDES = WEFT_NORTHWEST + 1 };

// Exported rules name thousands of tiles one by one, which need no look at the other tiles.
static bool list_by_name(weft_tileset *tileset, weft_names names, tile_list *list) {
    for (; names && *names; names++) {
        size_t size = strlen(*names) + 1;
        weft_tile tile = weft_catalog_find(&tileset->names, *names, size);
        if (tile == WEFT_NONE || weft_catalog_find(&tileset->tags, *names, size) != WEFT_NONE ||
            !WEFT_PUSH(tileset->pool, *list, tile))
            return false;
    }
    return list->count > 0;
}

static bool list_tiles(weft_tileset *tileset, weft_names names, tile_list *list) {
    if (list_by_name(tileset, names, list))
        return true;
    list->count = 0;
    uint64_t chosen[WEFT_MAX_TILES / 64];
    weft_error error;
    if (!weft_choose_tiles(tileset->tiles.items, tileset->tiles.count, names, chosen, &error))
        return weft_pool_fail(tileset->pool, error.status, "%s", error.message);
    WEFT_EACH_BIT (tile, chosen, weft_bits_words(tileset->tiles.count))
        if (!WEFT_PUSH(tileset->pool, *list, tile))
            return false;
    return true;
}

static bool add_pair(weft_tileset *tileset, const weft_pair_def *def) {
    if (!def || def->sides >> MOST_NAMED_SIDES ||
        def->other_transforms > all_transforms(tileset->grid))
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "a pair needs sides made of 1 << side, and other_transforms made of "
                              "WEFT_TRANSFORMs");
    pair_rule rule = {
        .sides = tileset->grid == WEFT_GRID_GRAPH ? 0 : def->sides,
        .other_transforms =
            def->other_transforms ? def->other_transforms : all_transforms(tileset->grid),
        .forbidden = def->forbidden,
    };
    return WEFT_POOL_CHECK_RESERVED(tileset->pool, weft_pair_def, def) &&
           list_tiles(tileset, def->tiles, &rule.tiles) &&
           list_tiles(tileset, def->others, &rule.others) &&
           WEFT_PUSH(tileset->pool, tileset->pairs, rule);
}

void weft_tileset_pair(weft_tileset *tileset, const weft_pair_def *def) {
    if (weft_tileset_usable(tileset))
        add_pair(tileset, def);
}

// The palette entry that a transform makes of `pose`, or WEFT_NONE.
static uint32_t moved_pose(const weft_tileset *tileset, weft_pose pose, uint32_t transform) {
    return tileset->tiles.items[pose.tile]
        .pose_of[transform_then(tileset->grid, transform_of(tileset->grid, pose), transform)];
}

static bool check_pose(weft_tileset *tileset, weft_pose pose) {
    if (!weft_tileset_check_tile(tileset, pose.tile))
        return false;
    return moved_pose(tileset, pose, 0) != WEFT_NONE ||
           weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                          "tile \"%s\" cannot lie %swith %d turns; let it rotate or mirror",
                          tileset->tiles.items[pose.tile].name, pose.mirrored ? "mirrored " : "",
                          pose.turns);
}

void weft_tileset_allow(weft_tileset *tileset, weft_pose pose, uint32_t side, weft_pose other) {
    if (!weft_tileset_usable(tileset) || !check_pose(tileset, pose) || !check_pose(tileset, other))
        return;
    if (side >= MOST_NAMED_SIDES) {
        weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT, "a cell has no side number %u", side);
        return;
    }
    for (uint32_t transform = 0; transform < transform_count(tileset->grid); transform++) {
        uint32_t from = moved_pose(tileset, pose, transform);
        uint32_t to = moved_pose(tileset, other, transform);
        pose_link link = {(uint16_t)from, (uint16_t)transform_side(tileset->grid, transform, side),
                          (uint16_t)to};
        if (from != WEFT_NONE && to != WEFT_NONE && !WEFT_PUSH(tileset->pool, tileset->links, link))
            return;
    }
}
