// MagicaVoxel's .vox models.
#ifndef WEFT_VOX_VOX_H
#define WEFT_VOX_VOX_H

#include "../common/format.h"

extern const weft_file_format weft_vox_format;

// The voxels are in the pool.
const weft_voxels *weft_decode_vox(weft_pool *pool, weft_text file, weft_error *error);

void weft_write_vox(const weft_writing *writing);

#endif
