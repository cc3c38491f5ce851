// PNG pictures. The name png.h is libpng's.
#ifndef WEFT_PNG_PNGS_H
#define WEFT_PNG_PNGS_H

#include "../common/format.h"

extern const weft_file_format weft_png_format;

// The picture is in the pool.
const weft_image *weft_decode_png(weft_pool *pool, weft_text file, weft_error *error);

// Finds the size of a picture without decoding it. Returns whether the file is a PNG.
bool weft_measure_png(const weft_file_system *files, const char *path, weft_extent *size);

void weft_write_png(const weft_writing *writing);

// These write any picture. Errors go to the pool, and a failure of the sink is left to its owner.
void weft_encode_png(weft_sink *sink, const weft_image *image, weft_pool *pool);
void weft_encode_rgb_png(weft_sink *sink, weft_extent size, const void *pixels, weft_pool *pool);

#endif
