// A draft: a design while it is being read. Readers add tiles and their looks to it, compile it,
// add constraints to its map, and close it.
//
// A function that takes a draft and fails says why in the draft's `error`. That starts out as
// "out of memory", so a failed allocation only has to return false.
#ifndef WEFT_DESIGN_DRAFT_H
#define WEFT_DESIGN_DRAFT_H

#include <weft/load.h>
#include <weft/support.h>

enum { WEFT_DEFAULT_SIZE = 48 };

typedef struct weft_word_color {
    const char *word;
    weft_color color;
} weft_word_color;

struct weft_design {
    weft_pool *pool;
    weft_rules *rules;
    weft_topology *topology;
    weft_map *map;
    weft_look *looks;                   // by palette entry
    WEFT_ARRAY(weft_word_color) colors; // sorted by word
    WEFT_ARRAY(const char *) inputs;    // ends with NULL
};

// The look of one pose, where it does not follow from its tile's.
typedef struct weft_variant {
    weft_pose pose;
    const char *name;
    const weft_image *image; // or NULL
    bool posed;              // the image shows the pose already
} weft_variant;

typedef struct weft_draft {
    weft_design *design;
    weft_pool *pool;    // the design's
    weft_pool *scratch; // freed with the draft
    weft_tileset *tileset;
    WEFT_ARRAY(const char *) names; // by tile
    WEFT_ARRAY(weft_look) looks;    // by tile, as drawn
    WEFT_ARRAY(weft_variant) variants;
    uint64_t art_pixels;
    bool named_by_color; // the tiles come from a picture sample
    uint32_t width, height, wrap;
    weft_overrides overrides;
    weft_error error;
} weft_draft;

// Close the draft even if opening it fails. `overrides` may be NULL.
bool weft_draft_open(weft_draft *draft, const weft_overrides *overrides,
                     const weft_allocator *allocator);

// Returns the design if it is `complete`. Otherwise frees it and fills `error`.
weft_design *weft_draft_close(weft_draft *draft, bool complete, weft_error *error);

// Whether the tileset has had no error.
bool weft_draft_tileset_ok(weft_draft *draft);

// Adds a tile, or returns WEFT_NONE. What `look` points to must be in the design's pool.
weft_tile weft_draft_add_tile(weft_draft *draft, const weft_tile_def *def, weft_look look);

// Notes a file that the design is read from.
bool weft_draft_add_input(weft_draft *draft, const char *path);

// Counts a picture that the design will keep towards WEFT_MAX_ART_PIXELS.
bool weft_draft_count_art(weft_draft *draft, const weft_image *image);

// Makes the design's rules, looks and map, with the overrides' size and wrapping.
bool weft_draft_compile(weft_draft *draft);

// shorthands.c

// Paint programs show "#FFCC00" for the colour whose tile is "#ffcc00". Other names, and NULL, are
// returned as they are.
const char *weft_draft_usual_name(weft_draft *draft, const char *name);

// Comes after the model's own constraints.
bool weft_draft_add_shorthands(weft_draft *draft);

// design.c

// The order of a design's `colors`, for qsort and bsearch.
int weft_compare_word_colors(const void *a, const void *b);

// The colour of a socket word, with its place in `colors`, or NULL.
const weft_word_color *weft_find_word_color(const weft_design *design, const char *word);

#endif
