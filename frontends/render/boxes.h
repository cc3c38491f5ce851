// Box-drawing characters and arrows: finding one by its arms, and turning one with its tile.
#ifndef WEFT_RENDER_BOXES_H
#define WEFT_RENDER_BOXES_H

#include <weft/tileset.h>

// The character with these arms, or NULL. They are four letters from north clockwise: '-' for
// none, 'l' light, 'h' heavy, 'd' double and 'r' rounded.
const char *weft_box_with_arms(const char *arms);

// The glyph as it looks in a pose, or the glyph itself if no character looks so.
const char *weft_glyph_posed(const char *glyph, weft_pose pose);

#endif
