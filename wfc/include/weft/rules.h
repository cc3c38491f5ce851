// Rules: a tileset compiled for solving. They are read-only, and maps of any size can share them.
//
// The *palette* lists every pose that a cell can show. A *value* is what a cell's variable takes:
// a pose or, in the overlapping model, a pattern with that pose at its top left.
//
// The rules own the texts that they give out. Asked about an index that they lack, they answer with
// NULL, WEFT_NONE, 0 or false.
#ifndef WEFT_RULES_H
#define WEFT_RULES_H

#include <weft/tileset.h>

WEFT_BEGIN_DECLS

typedef struct weft_rules weft_rules;

// Returns NULL if the tileset has an error or no tiles, or memory runs out. The rules use the
// tileset's allocator, and do not need the tileset afterwards.
WEFT_API weft_rules *weft_rules_new(const weft_tileset *tileset, weft_error *error);
WEFT_API void weft_rules_free(weft_rules *rules);

WEFT_API weft_grid weft_rules_grid(const weft_rules *rules);

// N in the overlapping model, and otherwise 0.
WEFT_API uint32_t weft_rules_pattern_size(const weft_rules *rules);

WEFT_API size_t weft_rules_tile_count(const weft_rules *rules);
WEFT_API const char *weft_rules_tile_name(const weft_rules *rules, weft_tile tile);
WEFT_API weft_names weft_rules_tile_tags(const weft_rules *rules, weft_tile tile);

// The tile that this one is like, directly or not, or else itself.
WEFT_API weft_tile weft_rules_tile_base(const weft_rules *rules, weft_tile tile);

// The palette is in order of tiles; a tile's unmirrored poses come first, by their turns.
WEFT_API size_t weft_rules_pose_count(const weft_rules *rules);
WEFT_API weft_pose weft_rules_pose(const weft_rules *rules, uint32_t index);

// The palette entry that looks like `pose`, or WEFT_NONE if its tile cannot lie that way.
WEFT_API uint32_t weft_rules_find_pose(const weft_rules *rules, weft_pose pose);

// The words on one side of a palette entry, clockwise, or NULL if its tile has no sockets.
WEFT_API weft_names weft_rules_socket(const weft_rules *rules, uint32_t pose, uint32_t side);

// The lane that one side of a palette entry belongs to. Most tiles have lane 0 alone.
WEFT_API uint32_t weft_rules_lane(const weft_rules *rules, uint32_t pose, uint32_t side);

WEFT_API size_t weft_rules_value_count(const weft_rules *rules);

// The palette entry that a cell with this value shows.
WEFT_API uint32_t weft_rules_value_pose(const weft_rules *rules, uint32_t value);
WEFT_API double weft_rules_value_weight(const weft_rules *rules, uint32_t value);

// How many sides a cell has under these rules, and whether `other` may lie beyond one of `value`.
WEFT_API uint32_t weft_rules_side_count(const weft_rules *rules);
WEFT_API bool weft_rules_fit(const weft_rules *rules, uint32_t value, uint32_t side,
                             uint32_t other);

// Sets `values`, a bitset of weft_bits_words(value count) words, to the values that show one of
// the tiles in any pose. Fails on an empty list or an unknown name, suggesting the nearest.
WEFT_API bool weft_rules_select(const weft_rules *rules, weft_names tiles, uint64_t *values,
                                weft_error *error);

WEFT_END_DECLS

#endif
