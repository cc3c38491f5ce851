// The walks, the overlay and the limits that several writers need.
#include "writing.h"

#include "../../model/design/stacking.h"

#include <inttypes.h>

weft_walk *weft_writing_walk(const weft_writing *writing, size_t path) {
    if (!writing->result->poses)
        return NULL;
    weft_error error = {0};
    weft_walk *walk = weft_map_walk(weft_design_map(writing->result->design), path,
                                    writing->result->poses, &error);
    if (error.status == WEFT_ERROR_MEMORY)
        weft_pool_fail(writing->pool, error.status, "%s", error.message);
    return walk;
}

weft_overlay weft_writing_overlay(const weft_writing *writing, const weft_layout *layout) {
    const weft_map *map = weft_design_map(writing->result->design);
    uint32_t scale = writing->options.scale;
    weft_overlay overlay = {.pool = writing->pool,
                            .topology = weft_map_topology(map),
                            .cell = {layout->box.width * scale, layout->box.height * scale},
                            .layout = layout,
                            .scale = scale};
    for (size_t path = 0; writing->options.walks && path < weft_map_path_count(map); path++) {
        weft_walk *walk = weft_writing_walk(writing, path);
        if (walk)
            weft_overlay_add(&overlay, walk, path);
        weft_walk_free(walk);
    }
    for (size_t k = 0; k < writing->result->trouble_count; k++)
        weft_overlay_mark(&overlay, writing->result->trouble[k]);
    return overlay;
}

weft_painter *weft_writing_painter(const weft_writing *writing, const weft_result *result) {
    weft_painter_options options = {writing->options.scale, writing->options.black_background};
    return weft_painter_new(result, options, writing->pool);
}

bool weft_check_picture(const weft_design *design, const weft_write_options *options,
                        weft_error *error) {
    uint32_t scale = options->scale;
    if (scale > WEFT_MAX_SCALE)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "a scale of %" PRIu32 " is beyond the limit of %d", scale,
                              WEFT_MAX_SCALE);
    weft_spot end = weft_layout_of(design).end;
    uint64_t width = (uint64_t)end.x * scale, height = (uint64_t)end.y * scale;
    if (WEFT_MAX(width, height) <= WEFT_MAX_PICTURE_SIDE &&
        width * height <= WEFT_MAX_PICTURE_PIXELS)
        return true;
    return weft_error_set(error, WEFT_ERROR_LIMIT,
                          "a picture of %" PRIu64 "x%" PRIu64 " pixels is beyond the limit of %d a "
                          "side and %" PRIu64 " in all; choose a smaller %s, or another format",
                          width, height, WEFT_MAX_PICTURE_SIDE, WEFT_MAX_PICTURE_PIXELS,
                          scale > 1 ? "scale or size" : "size");
}

bool weft_is_flat(const weft_design *design) {
    return weft_rules_grid(weft_design_rules(design)) != WEFT_GRID_CUBE;
}

const weft_writing *weft_writing_layer(const weft_writing *writing, size_t layer) {
    const weft_design *design = writing->result->design;
    if (design->stacked.count == 0)
        return writing;
    struct {
        weft_writing writing;
        weft_result result;
        weft_design design;
    } *own = weft_alloc(writing->pool, 1, sizeof *own);
    size_t count = weft_topology_cell_count(design->topology);
    uint32_t *poses = WEFT_NEW(writing->pool, uint32_t, count);
    if (!own || !poses)
        return NULL;
    for (weft_cell cell = 0; cell < count; cell++)
        poses[cell] = weft_rules_layer_pose(design->rules, writing->result->poses[cell], layer);
    own->design = weft_layer_view(design, layer);
    own->result = (weft_result){.design = &own->design, .poses = poses};
    own->writing = *writing;
    own->writing.result = &own->result;
    own->writing.rules = own->design.rules;
    return &own->writing;
}
