// MagicaVoxel's .vox models.
#ifndef WEFT_READ_VOX_H
#define WEFT_READ_VOX_H

#include <weft/image.h>

#include "../../model/design/utf8.h"

// The voxels are in the pool. The errors do not name the file.
const weft_voxels *weft_decode_vox(weft_pool *pool, weft_text file, weft_error *error);

#endif
