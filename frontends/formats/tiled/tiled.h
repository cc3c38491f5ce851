// Tiled's maps and tilesets.
//
// Both its spellings, XML and JSON, are held as a tree of XML elements, so one reader and one
// writer serve both and whatever weft does not understand passes through. The paths in a tree are
// full ones, as weft_full_path gives them. Errors stick to the tree's pool.
#ifndef WEFT_TILED_TILED_H
#define WEFT_TILED_TILED_H

#include <weft/catalog.h>
#include <weft/large.h>
#include <weft/layers.h>

#include "../../model/design/painting.h"
#include "../../render/layout.h"
#include "../common/format.h"
#include "../xml/xml.h"

#define WEFT_TILED_FLAGS UINT32_C(0xf0000000) // of a gid; the rest is its tile
#define WEFT_OBJECT_LAYER "weft"  // the objects of large tiles, and of those that are like others
#define WEFT_TILE_PROPERTY "weft" // names a tile and its pose in a sheet that weft has drawn

extern const weft_file_format weft_tmx_format, weft_tmj_format, weft_tsx_format, weft_tsj_format;

// A tile that one terrain covers.
typedef struct weft_plain_tile {
    uint32_t id;
    const char *terrain;
} weft_plain_tile;

typedef struct weft_tiled_set {
    const weft_element *root;
    const weft_element *map;        // the root of the file that uses it
    const char *name;               // which no other tileset of its map has
    const char *path;               // NULL if it is embedded in its map
    const weft_path_queries *paths; // of the file system that it came from
    weft_extent sheet;              // in pixels, or zero if it has none that could be measured
    uint32_t first_gid;
    uint32_t stated_ids; // by its `tilecount`, which may be stale, and by the tiles that it lists
    weft_catalog tile_numbers; // by id: its place in `tiles`
    WEFT_ARRAY(const weft_element *) tiles;
    WEFT_ARRAY(weft_plain_tile) plain_tiles; // found only for a sample
} weft_tiled_set;

typedef WEFT_ARRAY(weft_tiled_set *) weft_tiled_sets;

// A tile as a layer holds it.
typedef struct weft_tiled_tile {
    const weft_tiled_set *set; // NULL for nothing
    uint32_t id, flags;
} weft_tiled_tile;

typedef struct weft_tiled_layer {
    const weft_element *element;
    const char *name;
    bool visible;
    double opacity; // with that of its groups
    uint32_t *gids;
} weft_tiled_layer;

typedef struct weft_tiled_map {
    const weft_element *root;
    const weft_path_queries *paths; // of the file system that it came from
    weft_layout
        layout; // its stagger is that of Tiled's coordinates, and not of those from `origin`
    bool staggered, infinite;
    weft_point origin; // of the painted part of an infinite map
    weft_tiled_sets sets;
    WEFT_ARRAY(weft_tiled_layer) layers;
} weft_tiled_map;

// What a design has from Tiled.
typedef struct weft_tiled_source {
    const weft_tiled_map *sample;        // the first, or NULL
    weft_tiled_sets sets;                // also those that a sample has and does not use
    WEFT_ARRAY(weft_tiled_layer) layers; // of the first sample, or one with no element
    WEFT_ARRAY(weft_tiled_tile) tiles;   // by the design's tile, then layer
    weft_catalog image_numbers;          // by path
    WEFT_ARRAY(const weft_image *) images;
} weft_tiled_source;

// document.c

// Reads a "map" or a "tileset" into the pool. The errors name the file if it is `nested` in
// another.
weft_element *weft_tiled_load(const weft_file_system *files, weft_pool *pool, const char *path,
                              const char *kind, bool nested);

// paths.c

// Makes the paths of a tree that was read from `path` full ones.
void weft_tiled_anchor(const weft_path_queries *paths, weft_element *root, const char *path);

// Makes the tree's paths relative to the folder of `path`, or to the current one if that is NULL.
void weft_tiled_rebase(const weft_path_queries *paths, weft_element *root, const char *path);

// from_json.c, to_json.c and to_xml.c

// A list in JSON, and the elements that stand for it, which may have a `wrapper`.
typedef struct weft_tiled_list {
    const char *key, *wrapper, *element;
} weft_tiled_list;

extern const weft_tiled_list weft_tiled_lists[]; // it ends with a row that has no key

weft_element *weft_tiled_from_json(weft_pool *pool, weft_text text, const char *kind);
void weft_tiled_print_json(weft_sink *sink, const weft_element *map);
void weft_tiled_print_xml(weft_sink *sink, const weft_element *map);

// cells.c

// Decodes `holder`, which is `data` or one of its chunks.
bool weft_tiled_decode(const weft_element *data, const weft_element *holder, uint32_t *gids,
                       size_t count);

weft_pose weft_tiled_pose(weft_grid grid, uint32_t flags);
uint32_t weft_tiled_flags(weft_grid grid, weft_pose pose);

// tileset.c

// Takes a <tileset>, which may only name its file. Returns NULL on failure.
weft_tiled_set *weft_tiled_read_set(const weft_file_system *files, const weft_element *element);

// How many gids to set aside for it.
uint32_t weft_tiled_id_count(const weft_tiled_set *set);

// The <tile>, or NULL if the tileset has nothing to say of it.
const weft_element *weft_tiled_element(weft_tiled_tile tile);

// These return NULL if out of memory, and the last two also if there is none.
const char *weft_tiled_name(weft_pool *pool, weft_tiled_tile tile);
const char *weft_tiled_class(weft_tiled_tile tile);
const char *weft_tiled_property(weft_tiled_tile tile, const char *name);

// Gives one of the builder's tiles the class, the properties and the terrain of a Tiled one.
void weft_tiled_add_tags(weft_builder *builder, weft_tile tagged, weft_tiled_tile tile);

// identity.c

// The tileset among `sets` that is the same as `set`, or NULL.
const weft_tiled_set *weft_tiled_find_set(const weft_tiled_sets *sets, const weft_tiled_set *set);
const weft_tiled_set *weft_tiled_set_named(const weft_tiled_sets *sets, const char *name);

// Adds a tileset. Tiles are named after it, so a second of the same name gets its number.
bool weft_tiled_list_set(weft_pool *pool, weft_tiled_sets *sets, weft_tiled_set *set);

// inherit.c. `from` and `from_below` are elements of the sample, and may be NULL.

// Copies the properties, and the attributes that `target` lacks, but leaves it visible.
void weft_tiled_inherit(weft_element *target, const weft_element *from);

// Puts a layer in copies of the groups that hold `from` and not `from_below`. Returns the
// outermost, or else the layer.
weft_element *weft_tiled_inherit_groups(weft_element *layer, const weft_element *from,
                                        const weft_element *from_below, int64_t *next_id);

// Climbs from `below` out of as many groups as hold `from_below` and not `from`.
weft_element *weft_tiled_leave_groups(weft_element *below, const weft_element *from_below,
                                      const weft_element *from);

// large.c

// Gives an <object> the size and the pose of a large tile.
void weft_tiled_describe_object(weft_element *element, const weft_layout *layout,
                                const weft_object *object);

// Returns whether the <object> has a pose.
bool weft_tiled_read_object_pose(const weft_element *element, weft_tile_object *placed);

// The cell of a result that still has an object's tile, or its first piece; or WEFT_NONE.
weft_cell weft_tiled_object_cell(const weft_result *result, size_t layer,
                                 const weft_tile_object *placed);

// map.c

// Returns NULL on failure.
weft_tiled_map *weft_tiled_read_map(const weft_file_system *files, weft_pool *pool,
                                    const char *path);
weft_tiled_tile weft_tiled_tile_of(const weft_tiled_map *map, uint32_t gid);

// Whether the even lines are shifted, counting from the map's origin.
bool weft_tiled_stagger_even(const weft_tiled_map *map);

// The next <layer> after `element`, through groups, or NULL.
weft_element *weft_tiled_next_layer(const weft_element *root, const weft_element *element);

// The layer of objects that weft writes, or NULL.
weft_element *weft_tiled_object_layer(const weft_element *root);

// The top left of the object that covers a cell, in Tiled's coordinates, and its size.
weft_spot weft_tiled_object_corner(const weft_layout *layout, weft_point at);
weft_extent weft_tiled_object_size(const weft_layout *layout);

// source.c

// Makes the builder's source, with this layout, or checks that it has the same. NULL on failure.
weft_tiled_source *weft_tiled_open_source(weft_builder *builder, const weft_layout *layout);

// Adds `set` to the source unless that has it already, and gives it the name that it has there.
bool weft_tiled_share_set(weft_builder *builder, weft_tiled_set *set);

// Whether a palette entry is one of Tiled's tiles or like one, and which it has on a layer.
bool weft_tiled_has_pose(const weft_design *design, uint32_t pose);
weft_tiled_tile weft_tiled_tile_in(const weft_design *design, uint32_t pose, uint32_t layer);

// art.c

// A tile's picture as drawn, in the builder's scratch pool, or NULL.
const weft_image *weft_tiled_art(weft_builder *builder, weft_tiled_tile tile);
bool weft_tiled_finish_looks(weft_builder *builder);

// wang.c

// Fills in the tileset's `plain_tiles`.
void weft_tiled_find_terrains(weft_builder *builder, weft_tiled_set *set);

// wang.c, sample.c and painting.c. The errors do not name the file.

bool weft_read_wang_map(weft_builder *builder, const char *path, const char *subset);
bool weft_read_wang_tileset(weft_builder *builder, const char *path, const char *subset);
bool weft_read_tiled_sample(weft_builder *builder, const char *path, weft_sample_options options);
bool weft_read_tiled_painting(weft_painting *painting, const weft_loader *loader, const char *path,
                              weft_error *error);

// sheet.c

// A picture of every palette entry, in rows.
typedef struct weft_sheet {
    const char *path;
    uint32_t columns, rows;
} weft_sheet;

// Writes the sheet of one of the model's layers beside the map.
bool weft_write_sheet(const weft_writing *writing, size_t layer, weft_sheet *sheet);

// write.c

void weft_write_tmx(const weft_writing *writing);
void weft_write_tmj(const weft_writing *writing);

#endif
