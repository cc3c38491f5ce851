// A builder makes a design while its files are read. Readers add tiles and their looks to it,
// compile it, add constraints to its map, and close it.
//
// A function that takes a builder and fails says why in the builder's `error`. That starts out as
// "out of memory", so a failed allocation only has to return false.
#ifndef WEFT_DESIGN_BUILDER_H
#define WEFT_DESIGN_BUILDER_H

#include <weft/design.h>
#include <weft/painting.h>
#include <weft/stamp.h>
#include <weft/support.h>

#include "utf8.h"

enum { WEFT_DEFAULT_SIZE = 48, WEFT_DEFAULT_DEPTH = 8 };

typedef struct weft_word_color {
    const char *word;
    weft_color color;
} weft_word_color;

// How a source of tiles wants its cells laid out in a picture. What is 0 follows from the art.
typedef struct weft_projection {
    bool isometric;
    bool upwards, leftwards; // the order in which the cells of a square grid are drawn
    uint32_t tile_width, tile_height, hex_side;
    int32_t left, top;      // of a look's image, from the corner of its cell
    uint32_t width, height; // at which that is drawn, where layers must agree on it
    // By palette entry, or NULL: the look's image for each layer, one below the other. Art that
    // reaches into other cells must be drawn a layer at a time.
    const weft_image **layered;
} weft_projection;

// Several layers of a Tiled map may have one name.
typedef struct weft_layer_name {
    const char *name;
    bool visible;
} weft_layer_name;

// What a tile of an editor's sample has on each layer; NULL stands for nothing.
typedef struct weft_stack {
    const char **names, **posed_names;
} weft_stack;

// What a painted name stands for. A *legend* is a list of these, which ends with one of NULLs.
typedef struct weft_legend_entry {
    const char *painted;
    weft_names tiles;
} weft_legend_entry;

// Two squares that may lie side by side.
typedef struct weft_pose_pair {
    weft_pose left, right;
} weft_pose_pair;

// How to take tiles from pictures: a folder, a sheet or a sample.
typedef struct weft_sheet_options {
    uint32_t tile_width, tile_height, margin, spacing; // on a sheet; the first two also of a level
    uint32_t offset_x, offset_y;                       // of a level's first whole tile
    uint32_t pixel_size;                               // of a sample that was enlarged
    uint32_t probes;    // how many pixels along an edge make its socket; 0 means all
    uint32_t tolerance; // colours count as one if no channel differs by more
    bool has_offset, rotate, mirror;
} weft_sheet_options;

struct weft_design {
    weft_pool *pool;
    bool borrows; // the rules and the fill are another design's

    // The model as data, whichever files it came from. The map has the specs of its constraints.
    weft_text text; // of the JSON model, if there is one
    WEFT_ARRAY(weft_tile_def)
    tiles; // with their final weights, and without tags, which the rules have
    WEFT_ARRAY(weft_pose_pair) pairs;
    WEFT_ARRAY(weft_sample_def) samples;

    weft_rules *rules;
    weft_topology *topology;
    weft_map *map;
    weft_look *looks;                   // by palette entry
    WEFT_ARRAY(weft_word_color) colors; // sorted by word
    WEFT_ARRAY(const char *) inputs;    // ends with NULL
    weft_projection projection;
    bool from_sample, sockets_from_art, named_by_color;
    weft_sheet_options cutting;            // as its pictures were read
    WEFT_ARRAY(weft_layer_name) layers;    // of a sample from Tiled or LDtk
    WEFT_ARRAY(weft_stack) stacks;         // by tile, for those of such a sample
    struct weft_tiled_source *tiled;       // or NULL
    const struct weft_ldtk_source *ldtk;   // or NULL
    WEFT_ARRAY(const char *) edge_sockets; // those that the model wants along the map's edges
    weft_painting *fill;                   // or NULL
    const bool *kept;                      // by cell: whether the fill's paint stays
    const char *fill_layer;                // or NULL

    // The model's own layers, from the lowest, or none; see stacking.h.
    WEFT_ARRAY(weft_design *) stacked;
    WEFT_ARRAY(weft_rules *) lower_rules; // of the lowest layer, of the lowest two, and so on
    bool is_layer;                        // it is one of those, and lies over another
};

static inline bool weft_has_editor_sample(const weft_design *design) {
    return (design->tiled || design->ldtk) && design->from_sample;
}

// The look of one pose, where it does not follow from its tile's.
typedef struct weft_variant {
    weft_pose pose;
    const char *name;
    const weft_image *image; // or NULL
    bool posed;              // the image shows the pose already
} weft_variant;

typedef struct weft_builder {
    weft_design *design;
    weft_pool *pool;    // the design's
    weft_pool *scratch; // freed with the builder
    weft_tileset *tileset;
    WEFT_ARRAY(const char *) names; // by tile
    WEFT_ARRAY(weft_look) looks;    // by tile, as drawn
    WEFT_ARRAY(weft_variant) variants;
    uint64_t art_pixels;
    bool named_by_color; // the tiles come from a picture sample
    weft_grid grid;
    bool grid_chosen, stagger_even;
    uint32_t width, height, depth, wrap;
    weft_sheet_options sheet_options;
    const char *mask, *mask_layer;      // or NULL
    const weft_painting *inline_mask;   // in place of those, or NULL
    const struct weft_sources *sources; // or NULL
    // Finishes the looks once there are rules, for a source that needs to; or NULL.
    bool (*finish_looks)(struct weft_builder *builder);
    const char *really; // the extension of what was taken for a model and is none, or NULL
    weft_overrides overrides;
    weft_error error;
} weft_builder;

// Close the builder even if opening it fails. `overrides` may be NULL.
bool weft_builder_open(weft_builder *builder, const weft_overrides *overrides,
                       const weft_allocator *allocator);

// Returns the design if it is `complete`. Otherwise frees it and fills `error`.
weft_design *weft_builder_close(weft_builder *builder, bool complete, weft_error *error);

// Whether the tileset has had no error.
bool weft_builder_tileset_ok(weft_builder *builder);

// The same for the map.
bool weft_builder_map_ok(weft_builder *builder);

// Fails if the model or an earlier source has chosen another.
bool weft_builder_set_grid(weft_builder *builder, weft_grid grid);

// Adds a tile, or returns WEFT_NONE. What `look` points to must be in the design's pool.
weft_tile weft_builder_add_tile(weft_builder *builder, const weft_tile_def *def, weft_look look);

// These amend a tile. They leave an error in the tileset.
void weft_builder_add_tag(weft_builder *builder, weft_tile tile, const char *tag);
void weft_builder_set_weight(weft_builder *builder, weft_tile tile, double weight);

// Allows two squares side by side, and the same pair turned and mirrored.
bool weft_builder_allow(weft_builder *builder, weft_pose left, weft_pose right);

// Makes the design's `cutting` from the model's and the overrides', and returns it.
weft_sheet_options weft_builder_cutting(weft_builder *builder);

// Notes a file that the design is read from.
bool weft_builder_add_input(weft_builder *builder, const char *path);

// Counts a picture that the design will keep towards WEFT_MAX_ART_PIXELS.
bool weft_builder_count_art(weft_builder *builder, const weft_image *image);

// Makes the design's rules, looks and map, with the overrides' size and wrapping.
bool weft_builder_compile(weft_builder *builder);

// drawing.c. What these make is in the scratch pool.

// The drawing that is painted in a file, without its blank margins. `layer` may be NULL. With a
// `legend`, poses are left open.
bool weft_builder_read_drawing(weft_builder *builder, const char *path, const char *layer,
                               const weft_legend_entry *legend, weft_drawing *drawing);

// The tiles that a painted name stands for, or NULL for any. The legend may be NULL.
weft_names weft_look_up_legend(weft_builder *builder, const char *painted,
                               const weft_legend_entry *legend);

// painted.c

// The caller discards it.
weft_painting *weft_builder_load_painting(weft_builder *builder, const char *path);

// Gives a mask in which 0 is a hole and 1 is a cell. It keeps `cells`, and allocates in the pool.
bool weft_builder_set_mask(weft_builder *builder, weft_pool *pool, uint32_t *cells,
                           weft_point size);

// Makes the topology, with the size and the holes that the fill and the mask ask for.
bool weft_builder_make_topology(weft_builder *builder);

// Keeps the painted cells of the fill.
bool weft_builder_add_fill(weft_builder *builder);

// The tiles that a legend, which may be NULL, lists for a painted name; or NULL.
weft_names weft_find_in_legend(const weft_legend_entry *legend, const char *painted);

// How to read a file of classes. Each member may be NULL.
typedef struct weft_class_options {
    const char *layer;
    const weft_legend_entry *legend;
    weft_names fallback; // for the cells that are blank, or whose paint names no class
} weft_class_options;

// Makes the paint, in the scratch pool, that limits each painted cell of a file to a class.
bool weft_builder_read_classes(weft_builder *builder, const char *path, weft_class_options options,
                               weft_paint_def *def);

// Adds that paint for the classes that the overrides name, if any.
bool weft_builder_add_classes(weft_builder *builder);

// shorthands.c

// Paint programs show "#FFCC00" for the colour whose tile is "#ffcc00". Other names, and NULL, are
// returned as they are.
const char *weft_builder_usual_name(weft_builder *builder, const char *name);

// Comes after the model's own constraints.
bool weft_builder_add_shorthands(weft_builder *builder);

// design.c

// The tile with that name, which may be NULL; or WEFT_NONE.
weft_tile weft_find_tile(const weft_rules *rules, const char *name);

// The order of a design's `colors`, for qsort and bsearch.
int weft_compare_word_colors(const void *a, const void *b);

// The colour of a socket word, with its place in `colors`, or NULL.
const weft_word_color *weft_find_word_color(const weft_design *design, const char *word);

#endif
