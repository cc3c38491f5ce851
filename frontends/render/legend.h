// A legend: what a design's sockets and names say about how to show its tiles. Pictures and text
// both follow it.
#ifndef WEFT_RENDER_LEGEND_H
#define WEFT_RENDER_LEGEND_H

#include <weft/design.h>
#include <weft/support.h>

#include "../model/design/color.h"
#include "meanings.h"

enum { WEFT_SQUARE = 4, WEFT_HEXAGON = 6 }; // sides, and corners

// A socket word or a tile's name.
typedef struct weft_word {
    const char *text;
    weft_color color;
    weft_motif motif;
    char glyph; // printable ASCII, and unique while there are enough
    weft_role role;
    uint32_t height; // unique; the higher is drawn over the lower
    uint32_t sides;  // how many sides have it in the middle
    bool is_corner;  // somewhere in the design
} weft_word;

// What the sockets of a pose show.
typedef struct weft_shape {
    const weft_word *corners[WEFT_HEXAGON]; // the terrain at the start of each side
    const weft_word *ways[WEFT_HEXAGON];    // what leaves by each side, or NULL
    uint64_t lanes;                         // a byte for each side
} weft_shape;

static inline uint32_t weft_shape_lane(const weft_shape *shape, size_t side) {
    return (shape->lanes >> 8 * side) & UINT8_MAX;
}

typedef enum weft_figure_kind {
    WEFT_FIGURE_NAMED,  // the sockets say nothing: the corners follow the name
    WEFT_FIGURE_SHAPED, // ways over the terrain of the corners
    WEFT_FIGURE_WEDGES, // no word is a background, as in Wang's tiles: a wedge for each side
} weft_figure_kind;

typedef struct weft_figure {
    weft_figure_kind kind;
    weft_shape shape;
    // Marks a tile that is a thing, or whose shape an earlier tile has. Always set if NAMED.
    const weft_word *name;
    uint32_t joints; // as in a weft_piece
} weft_figure;

typedef struct weft_legend {
    weft_grid grid;
    const weft_word *background; // what ways are drawn over, or NULL
    weft_figure *figures;        // one for each palette entry
    const weft_word *main_way;   // the first that a tile has, or NULL
    const weft_word *top;        // the highest word at a corner, or NULL
    uint32_t corner_word_count;  // how many different words lie at corners
    struct weft_legend *layers;  // instead of all that, one for each layer of a design that has any
} weft_legend;

// The legend lives in the pool. Returns false if out of memory.
bool weft_legend_make(weft_legend *legend, const weft_design *design, weft_pool *pool);

// Whether the palette entry is a pixel of a picture sample.
bool weft_is_pixel(const weft_design *design, uint32_t pose);

#endif
