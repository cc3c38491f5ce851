// Questions about large tiles, and about where one lies on a map.
#include "pieces.h"

weft_piece weft_rules_piece(const weft_rules *rules, uint32_t pose) {
    if (pose >= rules->pose_count)
        return (weft_piece){.whole.tile = WEFT_NONE};
    const large_piece *piece = large_piece_of(rules, pose);
    return piece ? piece->part
                 : (weft_piece){.whole = rules->poses[pose].pose, .count = 1, .size = {1, 1, 1}};
}

// An object's box, with its corner as an offset from the first piece.
static weft_object box_around(const weft_rules *rules, const large_piece *first) {
    weft_point low = {0}, high = {0};
    for (uint32_t k = 0; k < first->part.count && !weft_grid_is_hex(rules->grid); k++) {
        weft_point at = fellow_of(first, k)->offset;
        low = (weft_point){WEFT_MIN(low.x, at.x), WEFT_MIN(low.y, at.y), WEFT_MIN(low.z, at.z)};
        high = (weft_point){WEFT_MAX(high.x, at.x), WEFT_MAX(high.y, at.y), WEFT_MAX(high.z, at.z)};
    }
    return (weft_object){first->part.whole, low,
                         point_plus(point_minus(high, low), (weft_point){1, 1, 1})};
}

bool weft_object_of(const weft_rules *rules, const weft_topology *topology, weft_cell cell,
                    uint32_t pose, weft_object *object) {
    const large_piece *first = pose < rules->pose_count ? large_piece_of(rules, pose) : NULL;
    if (!first || first->part.index != 0 || first->part.count == 1)
        return false;
    *object = box_around(rules, first);
    object->at = point_plus(object->at, weft_topology_point(topology, cell));
    if (topology->wrap & WEFT_WRAP_X)
        object->at.x = on_axis(object->at.x, topology->size.x, true);
    if (topology->wrap & WEFT_WRAP_Y)
        object->at.y = on_axis(object->at.y, topology->size.y, true);
    return true;
}

// The first piece of a large tile in a pose, or NULL.
static const large_piece *first_piece(const weft_rules *rules, weft_pose pose) {
    if (pose.tile >= rules->tile_count)
        return NULL;
    const large_piece *drawn = large_piece_of(rules, rules->tiles[pose.tile].first_pose);
    if (!drawn || drawn->part.whole.tile != pose.tile)
        return NULL;
    uint32_t image = drawn->images[transform_of(rules->grid, pose)];
    return image == WEFT_NONE ? NULL : fellow_of(&rules->pieces[image], 0);
}

uint32_t weft_object_piece(const weft_rules *rules, const weft_topology *topology,
                           const weft_object *object, uint32_t index, weft_cell *cell) {
    const large_piece *first = first_piece(rules, object->pose);
    if (!first || index >= first->part.count)
        return WEFT_NONE;
    const large_piece *piece = fellow_of(first, index);
    weft_point offset = point_minus(piece->offset, box_around(rules, first).at);
    *cell = weft_topology_cell(topology, point_at_offset(topology, object->at, offset));
    return (uint32_t)(piece - rules->pieces);
}
