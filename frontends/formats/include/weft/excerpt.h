// An excerpt: a design at the size of one region of its world, for writing that region.
#ifndef WEFT_EXCERPT_H
#define WEFT_EXCERPT_H

#include <weft/world.h>
#include <weft/write.h>

WEFT_BEGIN_DECLS

typedef struct weft_excerpt weft_excerpt;

// The design must outlive the excerpt, which takes little memory however large the region is.
// Returns NULL if the region is empty or beyond WEFT_MAX_CELLS, if the design is of a graph or has
// a mask, a painted map or a path, or if memory runs out.
WEFT_API weft_excerpt *weft_excerpt_new(const weft_design *design, weft_rect region,
                                        weft_error *error);
WEFT_API void weft_excerpt_free(weft_excerpt *excerpt);

// What a weft_result of the region is of. Its topology is the region's, while its map is still the
// whole design's, so such a result can have no solver.
WEFT_API const weft_design *weft_excerpt_design(const weft_excerpt *excerpt);

WEFT_END_DECLS

#endif
