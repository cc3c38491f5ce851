// Chooses the character that stands for each pose in a text map.
#ifndef WEFT_RENDER_GLYPHS_H
#define WEFT_RENDER_GLYPHS_H

#include <weft/design.h>
#include <weft/support.h>

// Fills `glyphs`, one for each palette entry, with characters that are safe on a terminal. They
// last as long as the design and the pool. Returns false if out of memory.
bool weft_choose_glyphs(const weft_design *design, const char **glyphs, weft_pool *pool);

#endif
