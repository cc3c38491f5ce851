// The distinct ways in which a tile can lie.
#include <string.h>

#include "source.h"

static uint32_t granted_transforms(const weft_tile_def *def) {
    uint32_t granted = 0;
    for (uint32_t turns = 0; turns < (def->rotate ? 4 : 1); turns++)
        granted |= WEFT_TRANSFORM(turns, 0) | WEFT_TRANSFORM(turns, def->mirror);
    return granted;
}

// If two transforms each leave the art as it is, so does one after the other.
static uint32_t complete_symmetry(uint32_t given) {
    uint32_t group = given ? given | WEFT_TRANSFORM(0, 0) : ALL_TRANSFORMS;
    for (uint32_t before = 0; group != before && group != ALL_TRANSFORMS;) {
        before = group;
        for (uint32_t first = 0; first < TRANSFORMS; first++)
            for (uint32_t second = 0; second < TRANSFORMS; second++)
                if (mask_has(before, first) && mask_has(before, second))
                    group |= UINT32_C(1) << transform_then(first, second);
    }
    return group;
}

// So that poses whose lanes join the same sides have the same numbers.
static void renumber_lanes(uint8_t lanes[WEFT_MAX_SIDES]) {
    uint8_t number_after[WEFT_MAX_LANES] = {0}, used = 0;
    for (uint32_t side = 0; side < SQUARE_SIDES; side++) {
        if (number_after[lanes[side]] == 0)
            number_after[lanes[side]] = ++used;
        lanes[side] = number_after[lanes[side]] - 1;
    }
}

static source_pose transformed(const source_pose *drawn, uint32_t transform) {
    source_pose moved = {.pose = {drawn->pose.tile, (uint8_t)(transform / 2), transform % 2 != 0}};
    for (uint32_t side = 0; side < SQUARE_SIDES; side++) {
        socket_pair socket = drawn->sockets[side];
        moved.sockets[transform_side(transform, side)] =
            moved.pose.mirrored ? (socket_pair){socket.reversed, socket.own} : socket;
        moved.lanes[transform_side(transform, side)] = drawn->lanes[side];
    }
    renumber_lanes(moved.lanes);
    return moved;
}

// The transforms that change neither art, sockets nor lanes.
static uint32_t symmetry_of(const source_pose *drawn, uint32_t art_symmetry) {
    uint32_t symmetry = complete_symmetry(art_symmetry);
    for (uint32_t transform = 0; transform < TRANSFORMS; transform++) {
        source_pose moved = transformed(drawn, transform);
        if (memcmp(moved.sockets, drawn->sockets, sizeof moved.sockets) != 0 ||
            memcmp(moved.lanes, drawn->lanes, sizeof moved.lanes) != 0)
            symmetry &= ~(UINT32_C(1) << transform);
    }
    return symmetry;
}

static bool push_pose(weft_tileset *tileset, source_pose pose) {
    compiled_tile *tile = &tileset->tiles.items[pose.pose.tile];
    if (tileset->poses.count == WEFT_MAX_TILES)
        return weft_pool_fail(tileset->pool, WEFT_ERROR_LIMIT,
                              "tile \"%s\": a tileset can have at most %d tiles, counting each "
                              "turned or mirrored pose",
                              tile->name, WEFT_MAX_TILES);
    tile->pose_count++;
    return WEFT_PUSH(tileset->pool, tileset->poses, pose);
}

static bool add_own_poses(weft_tileset *tileset, weft_tile tile, const weft_tile_def *def) {
    source_pose drawn = {.pose = {.tile = tile}};
    if (!weft_read_sockets(tileset, def, drawn.sockets))
        return false;
    memcpy(drawn.lanes, def->lanes, SQUARE_SIDES);
    renumber_lanes(drawn.lanes);
    uint32_t granted = tileset->traits.items[tile].transforms = granted_transforms(def);
    uint32_t symmetry = symmetry_of(&drawn, def->art_symmetry);
    uint32_t *pose_of = tileset->tiles.items[tile].pose_of;
    for (uint32_t rank = 0; rank < TRANSFORMS; rank++) {
        uint32_t transform = rank % 4 * 2 + rank / 4; // the unmirrored ones first
        if (!mask_has(granted, transform) || pose_of[transform] != WEFT_NONE)
            continue;
        for (uint32_t unseen = 0; unseen < TRANSFORMS; unseen++)
            if (mask_has(symmetry, unseen))
                pose_of[transform_then(unseen, transform)] = (uint32_t)tileset->poses.count;
        if (!push_pose(tileset, transformed(&drawn, transform)))
            return false;
    }
    return true;
}

static bool borrow_poses(weft_tileset *tileset, weft_tile tile, const weft_tile_def *def) {
    compiled_tile *twin = &tileset->tiles.items[tile];
    const compiled_tile *base = &tileset->tiles.items[twin->base];
    uint32_t granted = tileset->traits.items[twin->base].transforms;
    if (granted_transforms(def) & ~granted)
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "tile \"%s\" has the poses of \"%s\"; set rotate and mirror there",
                              twin->name, base->name);
    tileset->traits.items[tile].transforms = granted;
    for (uint32_t transform = 0; transform < TRANSFORMS; transform++)
        if (base->pose_of[transform] != WEFT_NONE)
            twin->pose_of[transform] =
                base->pose_of[transform] - base->first_pose + twin->first_pose;
    for (uint32_t k = 0; k < base->pose_count; k++) {
        source_pose pose = tileset->poses.items[base->first_pose + k];
        pose.pose.tile = tile;
        if (!push_pose(tileset, pose))
            return false;
    }
    return true;
}

bool weft_add_poses(weft_tileset *tileset, const weft_tile_def *def) {
    weft_tile tile = (weft_tile)tileset->tiles.count - 1;
    compiled_tile *added = &tileset->tiles.items[tile];
    added->first_pose = (uint32_t)tileset->poses.count;
    for (uint32_t transform = 0; transform < TRANSFORMS; transform++)
        added->pose_of[transform] = WEFT_NONE;
    return def->like ? borrow_poses(tileset, tile, def) : add_own_poses(tileset, tile, def);
}
