// Small drawings, such as a tree or a key, that are stamped on sketched tiles.
#ifndef WEFT_RENDER_MOTIFS_H
#define WEFT_RENDER_MOTIFS_H

#include <weft/image.h>

enum { WEFT_MOTIF_SIZE = 12 };

typedef enum weft_motif {
    WEFT_MOTIF_NONE,
    WEFT_MOTIF_RIPPLE,
    WEFT_MOTIF_TUFT,
    WEFT_MOTIF_TREE,
    WEFT_MOTIF_PEAK,
    WEFT_MOTIF_HOUSE,
    WEFT_MOTIF_DOOR,
    WEFT_MOTIF_KEY,
    WEFT_MOTIF_COIN,
    WEFT_MOTIF_FLAG,
} weft_motif;

// The colour at a pixel of a motif that is painted in `paint` over `ground`. The pixel may lie
// outside the motif.
weft_color weft_motif_pixel(weft_motif motif, int x, int y, weft_color paint, weft_color ground);

#endif
