// Lays out squares, diamonds, hexagons and cubes in a picture.
#include "layout.h"

#include "../model/design/builder.h"
#include "legend.h"

enum { SKETCH_SIZE = 16, HEX_ACROSS = 28, HEX_ALONG = 32, SKETCH_VOXELS = 4 };

static weft_point block_of(const weft_design *design) {
    int32_t bare = SKETCH_VOXELS;
    for (uint32_t pose = 0; pose < weft_rules_pose_count(design->rules); pose++) {
        const weft_voxels *voxels = design->looks[pose].voxels;
        if (voxels)
            return (weft_point){(int32_t)voxels->width, (int32_t)voxels->height,
                                (int32_t)voxels->depth};
        if (weft_is_pixel(design, pose))
            bare = 1;
    }
    return (weft_point){bare, bare, bare};
}

// Seen from the south-east, a step east or south goes two pixels sideways and one down.
weft_spot weft_voxel_spot(weft_point size, weft_point at) {
    return (weft_spot){2 * (at.x - at.y + size.y - 1), at.x + at.y + 2 * (size.z - 1 - at.z)};
}

static weft_spot voxels_end(int64_t width, int64_t height, int64_t depth) {
    return (weft_spot){2 * (width + height), width + height + 2 * depth};
}

weft_extent weft_cell_extent(const weft_design *design) {
    weft_grid grid = weft_rules_grid(design->rules);
    if (grid == WEFT_GRID_CUBE) {
        weft_point block = block_of(design);
        weft_spot end = voxels_end(block.x, block.y, block.z);
        return (weft_extent){(uint32_t)end.x, (uint32_t)end.y};
    }
    if (design->projection.width)
        return (weft_extent){design->projection.width, design->projection.height};
    weft_extent extent = {0};
    uint32_t bare_size = SKETCH_SIZE;
    for (uint32_t pose = 0; pose < weft_rules_pose_count(design->rules); pose++) {
        const weft_image *image = design->looks[pose].image;
        if (image)
            extent = (weft_extent){WEFT_MAX(extent.width, image->width),
                                   WEFT_MAX(extent.height, image->height)};
        if (weft_is_pixel(design, pose))
            bare_size = 1;
    }
    if (extent.width)
        return extent;
    if (weft_grid_is_hex(grid))
        return grid == WEFT_GRID_HEX_POINTY ? (weft_extent){HEX_ACROSS, HEX_ALONG}
                                            : (weft_extent){HEX_ALONG, HEX_ACROSS};
    return (weft_extent){bare_size, bare_size};
}

// Staggered lines of hexagons, measured along them and across them.
typedef struct hex_lines {
    int64_t pitch, line_pitch, tip;
} hex_lines;

static hex_lines lines_of(const weft_layout *layout) {
    bool rows = layout->grid == WEFT_GRID_HEX_POINTY;
    int64_t along = (rows ? layout->box.width : layout->box.height) & ~1U;
    int64_t across = (rows ? layout->box.height : layout->box.width) & ~1U;
    int64_t tip = WEFT_MAX(across - layout->hex_side, 0) / 2;
    return (hex_lines){WEFT_MAX(along, 2), WEFT_MAX(tip + layout->hex_side, 1), tip};
}

void weft_layout_measure(weft_layout *layout) {
    weft_point size = layout->size, block = layout->block;
    int64_t width = layout->box.width, height = layout->box.height;
    hex_lines hexes = lines_of(layout);
    if (layout->grid == WEFT_GRID_CUBE)
        layout->end = voxels_end((int64_t)size.x * block.x, (int64_t)size.y * block.y,
                                 (int64_t)size.z * block.z);
    else if (layout->grid == WEFT_GRID_HEX_POINTY)
        layout->end = (weft_spot){size.x * hexes.pitch + (size.y > 1) * hexes.pitch / 2,
                                  size.y * hexes.line_pitch + hexes.tip};
    else if (layout->grid == WEFT_GRID_HEX_FLAT)
        layout->end = (weft_spot){size.x * hexes.line_pitch + hexes.tip,
                                  size.y * hexes.pitch + (size.x > 1) * hexes.pitch / 2};
    else if (layout->isometric)
        layout->end = (weft_spot){(size.x + size.y) * width / 2, (size.x + size.y) * height / 2};
    else
        layout->end = (weft_spot){size.x * width, size.y * height};
}

uint32_t weft_frame_count(const weft_design *design) {
    const weft_design *lowest = design->stacked.count > 0 ? design->stacked.items[0] : design;
    return lowest->projection.layered ? (uint32_t)lowest->layers.count : 1;
}

weft_layout weft_layout_of(const weft_design *design) {
    const weft_projection *projection = &design->projection;
    weft_layout layout = {
        .grid = weft_rules_grid(design->rules),
        .size = weft_topology_size(design->topology),
        .isometric = projection->isometric,
        .upwards = projection->upwards,
        .leftwards = projection->leftwards,
        .stagger_even = weft_topology_stagger_even(design->topology),
        .hex_side = projection->hex_side,
        .block = block_of(design),
        .frame = weft_cell_extent(design),
        .frame_offset = {projection->left, projection->top},
        .layer_count = weft_frame_count(design),
    };
    layout.box = projection->tile_width
                     ? (weft_extent){projection->tile_width, projection->tile_height}
                     : layout.frame;
    if (!projection->tile_width && !layout.hex_side)
        layout.hex_side =
            (layout.grid == WEFT_GRID_HEX_POINTY ? layout.box.height : layout.box.width) / 2;
    layout.plain = layout.grid == WEFT_GRID_SQUARE && !layout.isometric &&
                   layout.layer_count == 1 && !projection->left && !projection->top &&
                   layout.box.width == layout.frame.width &&
                   layout.box.height == layout.frame.height;
    // Where art stays inside its cell, a cell's layers make one frame.
    for (size_t layer = 1;
         !layout.plain && layout.grid != WEFT_GRID_CUBE && layer < design->stacked.count; layer++)
        layout.layer_count++;
    weft_layout_measure(&layout);
    return layout;
}

weft_spot weft_layout_corner(const weft_layout *layout, weft_point at) {
    weft_point size = layout->size, block = layout->block;
    int64_t width = layout->box.width, height = layout->box.height;
    hex_lines hexes = lines_of(layout);
    if (layout->grid == WEFT_GRID_CUBE)
        return (weft_spot){2 * ((int64_t)at.x * block.x + (int64_t)(size.y - 1 - at.y) * block.y),
                           (int64_t)at.x * block.x + (int64_t)at.y * block.y +
                               2 * (int64_t)(size.z - 1 - at.z) * block.z};
    if (layout->grid == WEFT_GRID_HEX_POINTY)
        return (weft_spot){at.x * hexes.pitch +
                               ((at.y & 1) != layout->stagger_even) * hexes.pitch / 2,
                           at.y * hexes.line_pitch};
    if (layout->grid == WEFT_GRID_HEX_FLAT)
        return (weft_spot){at.x * hexes.line_pitch,
                           at.y * hexes.pitch +
                               ((at.x & 1) != layout->stagger_even) * hexes.pitch / 2};
    if (layout->isometric)
        return (weft_spot){(at.x - at.y + size.y - 1) * width / 2, (at.x + at.y) * height / 2};
    return (weft_spot){at.x * width, at.y * height};
}

weft_spot weft_layout_centre(const weft_layout *layout, weft_point at) {
    weft_spot corner = weft_layout_corner(layout, at);
    return (weft_spot){corner.x + layout->box.width / 2, corner.y + layout->box.height / 2};
}
