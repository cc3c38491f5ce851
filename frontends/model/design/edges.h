// The colours along the edges of tiles, as their sockets see them.
#ifndef WEFT_DESIGN_EDGES_H
#define WEFT_DESIGN_EDGES_H

#include <weft/image.h>
#include <weft/support.h>

typedef struct weft_edges {
    weft_pool *pool;
    uint32_t probes, tolerance;    // as in weft_sheet_options
    WEFT_ARRAY(weft_color) colors; // the first colour seen of each group that counts as one
    WEFT_ARRAY(weft_color) probed; // along the latest edge, clockwise
} weft_edges;

// Fills `probed`, and returns its length. That is 0 if out of memory.
uint32_t weft_read_edge(weft_edges *edges, const weft_image *art, uint32_t side);

#endif
