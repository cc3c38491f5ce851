// MagicaVoxel's .vox models.
#ifndef WEFT_DESIGN_VOX_H
#define WEFT_DESIGN_VOX_H

#include <weft/image.h>

#include "utf8.h"

// The voxels are in the pool. The errors do not name the file.
const weft_voxels *weft_decode_vox(weft_pool *pool, weft_text file, weft_error *error);

#endif
