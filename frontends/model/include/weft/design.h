// A design: all that a map model says, loaded. It has the rules, how each pose looks, and the size,
// wrapping and constraints from which maps are made.
//
// This header is the whole of the library weft-model. <weft/load.h> loads designs from files.
#ifndef WEFT_DESIGN_H
#define WEFT_DESIGN_H

#include <weft/image.h>
#include <weft/map.h>

WEFT_BEGIN_DECLS

typedef struct weft_design weft_design;

// What the designer gave for one palette entry. Whatever is missing is drawn from its sockets. Only
// the library makes these, and later releases may add fields.
typedef struct weft_look {
    const weft_image *image;   // already turned and mirrored, or NULL
    const weft_color *color;   // or NULL. The tiles of a picture sample have only this
    const char *glyph;         // one UTF-8 character, or NULL
    const char *variant;       // its name in a classic tileset, such as "corner 1", or NULL
    const weft_voxels *voxels; // the art of a cube, already turned and mirrored, or NULL
} weft_look;

// Input beyond these limits is refused with WEFT_ERROR_LIMIT.
#define WEFT_MAX_FILE_BYTES (UINT32_C(1) << 24)
#define WEFT_MAX_NESTING 64                        // of JSON lists and objects, or XML elements
#define WEFT_MAX_IMAGE_PIXELS (UINT32_C(1) << 24)  // of one picture that is read
#define WEFT_MAX_ART_PIXELS (UINT32_C(1) << 26)    // of a design's tile art, counting each pose
#define WEFT_MAX_PAINTED_CELLS (UINT32_C(1) << 24) // of a map that is read, counting each layer

typedef enum weft_switch { WEFT_UNSET, WEFT_OFF, WEFT_ON } weft_switch;

// A rectangle of a map, or a box among cubes. A negative coordinate counts from the far side, and a
// depth of 0 reaches the top.
typedef struct weft_area {
    weft_point at, size;
} weft_area;

// Fields that replace the model's own, as the command line's shorthands do. The texts are spelt
// as in a JSON model.
typedef struct weft_overrides {
    weft_point size;
    const char *wrap; // "x", "y", "xy" or "none"
    const char *subset;
    uint32_t pattern, neighbors;
    const char *symmetry; // "1" to "8", "none", "mirror", "rotate" or "all"
    weft_switch sample_wrap, ground;
    const char *connected; // tiles, parted by commas, for a further connected constraint
    bool skip_art;         // nothing will be drawn, so a classic tileset's pictures are left unread
    bool as_tileset;       // a Tiled map gives its Wang set, and a picture is a sheet of tiles
    weft_point tile_size;  // in pixels, of the tiles on such a sheet, or in a picture sample
    const char *layer;     // the one layer of an editor's map to learn from, or to fill
    // The paths of maps, in any format that weft_painting_load reads. Each sets the size.
    const char *fill;    // its painted cells are kept
    const char *mask;    // its blank cells are holes
    const char *classes; // each painted cell gets a tile of the class that is painted there
    weft_point redo_at, redo_size; // a part of `fill` that is cleared first
    bool verifying; // a painting goes to weft_painting_poses later, and `layer` may be one of its
    union {
        // That painting, or NULL. If it says how its hexagons are staggered, so are the design's.
        const struct weft_painting *verified;
        uint64_t verified_slot; // keeps the layout where pointers are narrower
    };
    union {
        const weft_area *redo; // further parts of `fill` that are cleared first; they may overlap
        uint64_t redo_slot;    // keeps the layout where pointers are narrower
    };
    uint32_t redo_count;
    bool as_sample; // the input must be a sample, so a picture with a `tile_size` is no sheet
    bool resemble;  // adds that preference, unless the model has it
    // For pictures. With an offset, the first whole tile of a level starts at that pixel.
    bool has_offset;
    uint8_t tolerance; // colours count as one if no channel differs by more
    uint16_t offset_x, offset_y;
    uint16_t pixel_size; // a sample was enlarged so many times
    uint16_t probes;     // how many pixels along the edge of a sheet's tile make its socket
    uint64_t reserved[4];
} weft_overrides;

// Loads a JSON model that names no other file from `size` bytes, which need not end with a NUL and
// are not kept. Overrides that name a file are an error. Returns NULL on failure.
WEFT_API weft_design *weft_design_parse(const char *text, size_t size,
                                        const weft_overrides *overrides,
                                        const weft_allocator *allocator, weft_error *error);

WEFT_API void weft_design_free(weft_design *design);

WEFT_API const weft_rules *weft_design_rules(const weft_design *design);
WEFT_API const weft_look *weft_design_look(const weft_design *design, uint32_t pose);

// With layers, that gives the look of a stack's highest tile, and this the look of an entry in the
// palette of one layer; see <weft/layers.h>.
WEFT_API const weft_look *weft_design_layer_look(const weft_design *design, size_t layer,
                                                 uint32_t pose);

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
