// The inside of a painting.
#ifndef WEFT_DESIGN_PAINTING_H
#define WEFT_DESIGN_PAINTING_H

#include "builder.h"

enum { WEFT_MOST_LAYERS = 64 }; // of a Tiled sample

typedef struct weft_paint {
    const char *name;
    uint8_t turns;
    bool mirrored;
    bool is_glyph;          // the name is a character of a text map
    const char *class_name; // of a Tiled tile, or NULL
    uint32_t gid;           // of a Tiled tile; of an LDtk tile, 1 more than its id
} weft_paint;

// A tile that a Tiled map holds as an object.
typedef struct weft_tile_object {
    weft_cell cell;
    const char *name;
    // The rest is for a large tile.
    weft_point corner;
    uint8_t turns;
    bool mirrored;
} weft_tile_object;

struct weft_painting {
    weft_pool *pool;
    const char *origin; // for errors
    weft_point size;
    WEFT_ARRAY(weft_paint) palette;
    WEFT_ARRAY(uint32_t) cells; // layer after layer: entries of the palette, or WEFT_NONE
    // The tile that a blank cell of a finished map holds, where the format cannot tell; or NULL.
    const char *blank_tile;
    bool in_lines;     // it is a text or CSV, whose blank margins an editor may trim or add to
    size_t empty_line; // the first in a CSV of several columns, or 0
    // Of a text: weft_choose_glyphs, which weft-model lacks, as it draws nothing.
    bool (*choose_glyphs)(const weft_design *design, const char **glyphs, weft_pool *pool);
    weft_switch stagger_even;           // unset if the file does not say
    WEFT_ARRAY(weft_layer_name) layers; // of a Tiled map, or of a JSON map that has several
    weft_names inputs;                  // the files that it was read from, if not just one; or NULL
    const struct weft_ldtk_source *ldtk; // or NULL
    // The rest is for a Tiled map, though an LDtk level has objects too.
    const weft_paint *(*name_tiles)(const weft_painting *painting, const weft_design *design,
                                    weft_pool *pool);
    WEFT_ARRAY(weft_tile_object) objects;
    weft_grid grid;
    const struct weft_tiled_map *tiled;
};

#define WEFT_EMPTY_TILE "empty"
#define WEFT_USUAL_LAYER "Tiles" // of a Tiled map that is written, unless a sample names it

// Whether it is from Tiled or LDtk, whose layers are matched with a design's by their names.
static inline bool weft_is_from_editor(const weft_painting *painting) {
    return painting->tiled || painting->ldtk;
}

static inline size_t weft_painting_cell_count(const weft_painting *painting) {
    return (size_t)painting->size.x * (size_t)painting->size.y * (size_t)painting->size.z;
}

// The tile that is like another, and has an LDtk entity's name in any letter case; or WEFT_NONE.
weft_tile weft_tile_of_entity(const weft_rules *rules, const char *name);

// weft_painting_free, for weft-model, which exports nothing of <weft/painting.h>.
void weft_painting_discard(weft_painting *painting);

// A new entry of the palette, or WEFT_NONE with the error in the pool.
uint32_t weft_painting_add(weft_painting *painting, weft_paint paint);

// The palette, with each tile named as the design names it. Check the pool for an error.
const weft_paint *weft_painting_palette(const weft_painting *painting, const weft_design *design,
                                        weft_pool *pool);

// These two change only a painting in lines. They return false with the error in its pool.

// On a flat map the empty lines of a text are blank rows, even where they could part layers. In CSV
// they are an error: a blank row has separators, but not everyone types them.
bool weft_painting_flatten(weft_painting *painting);

// Adds blank rows and columns at the end, or drops them, if that gives this width and height.
bool weft_painting_fit(weft_painting *painting, weft_point size);

// Fails unless the painting has that size.
bool weft_painting_check_size(const weft_painting *painting, weft_point size, weft_error *error);

// Puts the painting and one of its cells before the error's message, and returns false.
bool weft_painting_locate(const weft_painting *painting, weft_cell cell, weft_error *error);

// Whether a layer is meant as a mask or as classes, and so is no part of the picture.
bool weft_is_plan_layer(const char *name);

// Finds the layer called `name`. If that is NULL it is the one called `usual`, or else the first.
bool weft_painting_layer(const weft_painting *painting, const char *name, const char *usual,
                         uint32_t *layer, weft_error *error);

// The painting's layer for each of the design's, or WEFT_NONE where it lacks one. `layers` has room
// for WEFT_MOST_LAYERS. Errors go to the pool.
bool weft_match_layers(const weft_painting *painting, const weft_design *design, uint32_t *layers,
                       weft_pool *pool);

// Says which entries of the design's palette each cell allows, in `def`, whose arrays are in the
// pool. Cells that `kept` leaves out are blank. If it is NULL, the map is taken just as it is, and
// no layer of a cell is left open. In a `finished` map, blank cells hold the painting's
// `blank_tile` if the design has it.
bool weft_match_painting(const weft_painting *painting, const weft_design *design, const bool *kept,
                         bool finished, weft_pool *pool, weft_paint_def *def);

// The same, but it takes the stacks of a design with layers for plain tiles.
bool weft_match_tiles(const weft_painting *painting, const weft_design *design, const bool *kept,
                      bool finished, weft_pool *pool, weft_paint_def *def);

#endif
