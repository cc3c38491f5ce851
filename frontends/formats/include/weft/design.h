// A design: all that a map model says, loaded. It has the rules, how each pose looks, and the size,
// wrapping and constraints from which maps are made.
#ifndef WEFT_DESIGN_H
#define WEFT_DESIGN_H

#include <weft/image.h>
#include <weft/map.h>

WEFT_BEGIN_DECLS

typedef struct weft_design weft_design;

// What the designer gave for one palette entry. Whatever is missing is drawn from its sockets.
typedef struct weft_look {
    const weft_image *image;   // already turned and mirrored, or NULL
    const weft_color *color;   // or NULL. The tiles of a picture sample have only this
    const char *glyph;         // one UTF-8 character, or NULL
    const char *variant;       // its name in a classic tileset, such as "corner 1", or NULL
    const weft_voxels *voxels; // the art of a cube, already turned and mirrored, or NULL
} weft_look;

WEFT_API void weft_design_free(weft_design *design);

WEFT_API const weft_rules *weft_design_rules(const weft_design *design);
WEFT_API const weft_look *weft_design_look(const weft_design *design, uint32_t pose);

// The colour that the model gives a socket word, or NULL.
WEFT_API const weft_color *weft_design_socket_color(const weft_design *design, const char *word);

// The map that the design describes, with its constraints. The design owns it.
WEFT_API const weft_map *weft_design_map(const weft_design *design);

// The cells of the design's results: those of its map, unless it is an excerpt.
WEFT_API const weft_topology *weft_design_topology(const weft_design *design);

// The files that the design was read from, so that no output overwrites one.
WEFT_API weft_names weft_design_inputs(const weft_design *design);

WEFT_END_DECLS

#endif
