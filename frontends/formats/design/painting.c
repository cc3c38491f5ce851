// Matches the tiles of a painting with those of a design.
#include "painting.h"

#include <string.h>

void weft_painting_free(weft_painting *painting) {
    if (painting)
        weft_pool_free(painting->pool);
}

weft_point weft_painting_size(const weft_painting *painting) {
    return painting->size;
}

static bool find_pose(const weft_rules *rules, weft_paint paint, uint32_t *pose,
                      weft_error *error) {
    weft_suggestion suggestion = {.word = paint.name};
    size_t count = weft_rules_tile_count(rules);
    for (weft_tile tile = 0; tile < count; tile++) {
        if (strcmp(weft_rules_tile_name(rules, tile), paint.name) != 0)
            continue;
        *pose = weft_rules_find_pose(rules, (weft_pose){tile, paint.turns, paint.mirrored});
        return *pose != WEFT_NONE ||
               weft_error_set(error, WEFT_ERROR_INPUT, "the model does not let \"%s\" %s",
                              paint.name, paint.mirrored ? "mirror" : "rotate");
    }
    for (weft_tile tile = 0; tile < count; tile++)
        weft_suggest(&suggestion, weft_rules_tile_name(rules, tile));
    return weft_error_unknown(error, "tile", &suggestion);
}

// `found` is by the painting's palette, and has each pose plus 1 once it is known.
static bool find_poses(const weft_painting *painting, const weft_design *design, uint32_t *found,
                       uint32_t *poses, weft_error *error) {
    for (weft_cell cell = 0; cell < painting->cells.count; cell++) {
        uint32_t entry = painting->cells.items[cell];
        poses[cell] = entry == WEFT_NONE ? WEFT_NONE : found[entry] - 1;
        if (entry == WEFT_NONE || found[entry] > 0)
            continue;
        if (!find_pose(weft_design_rules(design), painting->palette.items[entry], &poses[cell],
                       error)) {
            weft_point at = weft_topology_point(weft_map_topology(weft_design_map(design)), cell);
            return weft_error_prefix(error, "%s: cell [%d, %d]", painting->origin, at.x, at.y);
        }
        found[entry] = poses[cell] + 1;
    }
    return true;
}

bool weft_painting_poses(const weft_painting *painting, const weft_design *design, uint32_t *poses,
                         weft_error *error) {
    weft_point size = weft_topology_size(weft_map_topology(weft_design_map(design)));
    if (memcmp(&size, &painting->size, sizeof size) != 0)
        return weft_error_set(error, WEFT_ERROR_INPUT, "%s: the map is %dx%d, not %dx%d",
                              painting->origin, painting->size.x, painting->size.y, size.x, size.y);
    weft_pool *scratch = weft_pool_new(weft_pool_allocator(painting->pool));
    uint32_t *found = scratch ? WEFT_NEW(scratch, uint32_t, painting->palette.count) : NULL;
    bool matched =
        weft_pool_ok(scratch, error) && found && find_poses(painting, design, found, poses, error);
    weft_pool_free(scratch);
    return matched;
}
