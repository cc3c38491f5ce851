// Draws a tile that has no art.
#ifndef WEFT_RENDER_SKETCH_H
#define WEFT_RENDER_SKETCH_H

#include "legend.h"

// Fills the image, which may have any size.
void weft_sketch(const weft_figure *figure, const weft_image *image);

#endif
