// A tileset: tiles, and what is known of how they fit, whether from sockets, from explicit pairs
// or from samples. weft_rules_new compiles it for solving.
//
// As with a model, the first error sticks and later calls do nothing. Everything passed in is
// copied.
#ifndef WEFT_TILESET_H
#define WEFT_TILESET_H

#include <weft/grid.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_TILES 16384    // counting each pose
#define WEFT_MAX_PATTERNS 16384 // distinct patterns of the overlapping model
#define WEFT_MAX_PATTERN_SIZE 8
#define WEFT_MAX_LANES 4

// A list of words that ends with NULL. Where it selects tiles, each word is a name or a tag.
// WEFT_NAMES makes one that lasts to the end of its block; in C++, declare an array instead.
typedef const char *const *weft_names;
#define WEFT_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct weft_tileset weft_tileset;

typedef struct weft_tile_def {
    const char *name;
    // One socket for each side of the grid. A socket is words, read clockwise around the tile, and
    // fits the socket that has the same words reversed. The top and the bottom of a cube have one
    // word, or four for their corners as seen from above, and fit the same words.
    weft_names sockets;
    // Instead of sockets: the words at the corners, clockwise from the start of the first side.
    weft_names corners;
    // Instead of either: an earlier tile. This one has its poses, and fits wherever it does.
    const char *like;
    weft_names tags;
    double weight;    // of each pose; 0 means 1. In a sample it scales how often the tile was seen
    bool last_resort; // a weight of nothing: chosen only where no other tile can be
    bool rotate, mirror;
    uint32_t transforms; // further WEFT_TRANSFORMs that the tile may take
    // The WEFT_TRANSFORMs that leave the tile's art as it is; 0 means all, as when it has none.
    // Poses that differ in neither art nor sockets count once.
    uint32_t art_symmetry;
    // By side, a number below WEFT_MAX_LANES. A walk leaves the tile only by a side with the same
    // number as the one that it came in by, as on a bridge.
    uint8_t lanes[WEFT_MAX_SIDES];
    union {
        // Makes it a tile of several cells, as <weft/large.h> describes; or NULL. With `like` it
        // fits wherever a block of that tile does, and has poses of its own.
        const struct weft_footprint *footprint;
        uint64_t footprint_slot; // keeps the layout where pointers are narrower
    };
    uint64_t reserved[3];
} weft_tile_def;

// Tiles that may, or may not, lie side by side, whatever their sockets say.
typedef struct weft_pair_def {
    weft_names tiles, others;
    // Sides of `tiles` as drawn, a bit for each; they turn with the tile. 0 means all.
    uint32_t sides;
    // The WEFT_TRANSFORMs of `others` when `tiles` lie as drawn. 0 means all.
    uint32_t other_transforms;
    bool forbidden; // a forbidden pair wins over an allowed one
    uint64_t reserved[4];
} weft_pair_def;

// A map to learn from. Give `pattern` or `neighbors`, the same for all of a tileset's samples.
typedef struct weft_sample_def {
    // Numbered as a topology's. WEFT_NONE is a gap: no window or pair that has one is learnt.
    const weft_tile *cells;
    uint32_t width, height;
    uint32_t depth; // of cubes; 0 means 1
    // N: every NxN (or NxNxN) window of a map is one of the sample's. Not on hexagons.
    uint32_t pattern;
    // 4 or 8, or 6 for hexagons and cubes: every such pair is one of the sample's.
    uint32_t neighbors;
    // Which images of the sample are learnt, a bit for each of: as drawn, mirrored, turned
    // anticlockwise, that mirrored, and so on. 0 means as drawn, and hexagons have no other.
    uint32_t images;
    bool wrap;         // windows and pairs run over the sample's edges, along x and y
    bool stagger_even; // as in a weft_topology_def
    // Keeps the bottom of the sample at the bottom of the map. With patterns from a wrapped sample
    // the ground is the last new pattern in reading order, and lies nowhere else. Otherwise the
    // map's bottom row is made of what the sample's is, and what is seen only there stays there.
    bool ground;
    uint64_t reserved[4];
} weft_sample_def;

// Returns NULL if out of memory.
WEFT_API weft_tileset *weft_tileset_new(const weft_allocator *allocator);
WEFT_API void weft_tileset_free(weft_tileset *tileset);

// Tiles are square unless this is called, which must be before any is added.
WEFT_API void weft_tileset_set_grid(weft_tileset *tileset, weft_grid grid);

// The first error, or NULL.
WEFT_API const weft_error *weft_tileset_error(const weft_tileset *tileset);

// Adds a tile, or returns WEFT_NONE. One with no sockets fits only by pairs or samples.
WEFT_API weft_tile weft_tileset_add(weft_tileset *tileset, const weft_tile_def *def);

// The tile of that name, or WEFT_NONE.
WEFT_API weft_tile weft_tileset_find(const weft_tileset *tileset, const char *name);

// The name of a tile, which the tileset owns, or NULL past the last.
WEFT_API const char *weft_tileset_name(const weft_tileset *tileset, weft_tile tile);

// Amend a tile, and with a large one all its pieces. Here a weight of 0 makes it a last resort.
WEFT_API void weft_tileset_set_weight(weft_tileset *tileset, weft_tile tile, double weight);
WEFT_API void weft_tileset_add_tag(weft_tileset *tileset, weft_tile tile, const char *tag);

// Allows or forbids pairs of the tiles that have been added so far.
WEFT_API void weft_tileset_pair(weft_tileset *tileset, const weft_pair_def *def);

// Allows `other` beyond that side of `pose`, and the same pair turned and mirrored as far as both
// tiles can be.
WEFT_API void weft_tileset_allow(weft_tileset *tileset, weft_pose pose, uint32_t side,
                                 weft_pose other);

// Learns from a sample. A tileset learns from samples or has sockets, never both.
WEFT_API void weft_tileset_learn(weft_tileset *tileset, const weft_sample_def *def);

WEFT_END_DECLS

#endif
