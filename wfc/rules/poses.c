// The distinct ways in which a tile can lie.
#include <string.h>

#include "source.h"

uint32_t weft_granted_transforms(weft_grid grid, const weft_tile_def *def) {
    uint32_t granted = def->transforms;
    for (uint32_t turns = 0; turns < (def->rotate ? weft_grid_turn_count(grid) : 1); turns++)
        granted |= WEFT_TRANSFORM(turns, 0) | WEFT_TRANSFORM(turns, def->mirror);
    return granted;
}

// If two transforms each leave the art as it is, so does one after the other.
uint32_t weft_complete_symmetry(weft_grid grid, uint32_t given) {
    uint32_t group = given ? given | WEFT_TRANSFORM(0, 0) : all_transforms(grid);
    for (uint32_t before = 0; group != before && group != all_transforms(grid);) {
        before = group;
        for (uint32_t first = 0; first < transform_count(grid); first++)
            for (uint32_t second = 0; second < transform_count(grid); second++)
                if (mask_has(before, first) && mask_has(before, second))
                    group |= UINT32_C(1) << transform_then(grid, first, second);
    }
    return group;
}

// So that poses whose lanes join the same sides have the same numbers.
static void renumber_lanes(weft_grid grid, uint8_t lanes[WEFT_MAX_SIDES]) {
    uint8_t number_after[WEFT_MAX_LANES] = {0}, used = 0;
    for (uint32_t side = 0; side < weft_grid_socket_count(grid); side++) {
        if (number_after[lanes[side]] == 0)
            number_after[lanes[side]] = ++used;
        lanes[side] = number_after[lanes[side]] - 1;
    }
}

source_pose weft_transformed(weft_tileset *tileset, const source_pose *drawn, uint32_t transform) {
    weft_grid grid = tileset->grid;
    source_pose moved = {.pose = pose_moved_by(drawn->pose.tile, transform)};
    for (uint32_t side = 0; side < weft_grid_socket_count(grid); side++) {
        socket_pair socket = drawn->sockets[side];
        if (is_level_face(grid, side))
            weft_move_level_socket(tileset, transform, &socket);
        else if (moved.pose.mirrored)
            socket = (socket_pair){socket.reversed, socket.own};
        moved.sockets[transform_side(grid, transform, side)] = socket;
        moved.lanes[transform_side(grid, transform, side)] = drawn->lanes[side];
    }
    renumber_lanes(grid, moved.lanes);
    return moved;
}

// The transforms that change neither art, sockets nor lanes.
static uint32_t symmetry_of(weft_tileset *tileset, const source_pose *drawn,
                            uint32_t art_symmetry) {
    uint32_t symmetry = weft_complete_symmetry(tileset->grid, art_symmetry);
    for (uint32_t transform = 0; transform < transform_count(tileset->grid); transform++) {
        source_pose moved = weft_transformed(tileset, drawn, transform);
        if (memcmp(moved.sockets, drawn->sockets, sizeof moved.sockets) != 0 ||
            memcmp(moved.lanes, drawn->lanes, sizeof moved.lanes) != 0)
            symmetry &= ~(UINT32_C(1) << transform);
    }
    return symmetry;
}

bool weft_push_pose(weft_tileset *tileset, source_pose pose) {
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
    weft_grid grid = tileset->grid;
    uint32_t turns = weft_grid_turn_count(grid);
    memcpy(drawn.lanes, def->lanes, weft_grid_socket_count(grid));
    renumber_lanes(grid, drawn.lanes);
    uint32_t granted = tileset->traits.items[tile].transforms = weft_granted_transforms(grid, def);
    uint32_t symmetry = symmetry_of(tileset, &drawn, def->art_symmetry);
    uint32_t *pose_of = tileset->tiles.items[tile].pose_of;
    for (uint32_t rank = 0; rank < 2 * turns; rank++) {
        uint32_t transform = rank % turns * 2 + rank / turns; // the unmirrored ones first
        if (!mask_has(granted, transform) || pose_of[transform] != WEFT_NONE)
            continue;
        for (uint32_t unseen = 0; unseen < 2 * turns; unseen++)
            if (mask_has(symmetry, unseen))
                pose_of[transform_then(grid, unseen, transform)] = (uint32_t)tileset->poses.count;
        if (!weft_push_pose(tileset, weft_transformed(tileset, &drawn, transform)))
            return false;
    }
    return true;
}

static bool borrow_poses(weft_tileset *tileset, weft_tile tile, const weft_tile_def *def) {
    compiled_tile *twin = &tileset->tiles.items[tile];
    const compiled_tile *base = &tileset->tiles.items[twin->base];
    uint32_t granted = tileset->traits.items[twin->base].transforms;
    if (weft_granted_transforms(tileset->grid, def) & ~granted)
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "tile \"%s\" has the poses of \"%s\"; set rotate and mirror there",
                              twin->name, base->name);
    tileset->traits.items[tile].transforms = granted;
    for (uint32_t transform = 0; transform < MOST_TRANSFORMS; transform++)
        if (base->pose_of[transform] != WEFT_NONE)
            twin->pose_of[transform] =
                base->pose_of[transform] - base->first_pose + twin->first_pose;
    for (uint32_t k = 0; k < base->pose_count; k++) {
        source_pose pose = tileset->poses.items[base->first_pose + k];
        pose.pose.tile = tile;
        if (!weft_push_pose(tileset, pose))
            return false;
    }
    return true;
}

bool weft_add_poses(weft_tileset *tileset, const weft_tile_def *def) {
    weft_tile tile = (weft_tile)tileset->tiles.count - 1;
    return def->like ? borrow_poses(tileset, tile, def) : add_own_poses(tileset, tile, def);
}
