// Which palette entries may face each other across a symmetry.
#ifndef WEFT_LAYOUT_IMAGES_H
#define WEFT_LAYOUT_IMAGES_H

#include <weft/layout.h>

#include "../../map/map_data.h"

// Entries that may face the same others are *kin*, and the first of them stands for all.
typedef struct pose_image {
    uint32_t kin;
    uint32_t faces; // the kin of its images, or WEFT_NONE if it has none
} pose_image;

// By palette entry. Returns NULL if out of memory.
const pose_image *weft_pose_images(weft_map *map, weft_symmetry symmetry);

static inline uint32_t transform_of_symmetry(weft_grid grid, weft_symmetry symmetry) {
    uint32_t turns = symmetry == WEFT_LEFT_RIGHT ? 0 : weft_grid_turn_count(grid) / 2;
    return turns * 2 + (symmetry != WEFT_HALF_TURN);
}

#endif
