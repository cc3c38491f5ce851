// Preferences: what makes one valid map better than another. They forbid nothing. A map that has
// any is improved once it is solved, for as long as the solver's `effort` says.
//
// Each counts something that is unwanted, such as cells, bends or steps. Its *cost* is that number
// times its strength, and the search lowers the sum of the costs. For a cost of your own, use
// weft_post_cost on the map's model, where WEFT_UNIT_COST is as much as one of those things.
#ifndef WEFT_PREFERENCES_H
#define WEFT_PREFERENCES_H

#include <weft/spec.h>

WEFT_BEGIN_DECLS

#define WEFT_UNIT_COST 1024
#define WEFT_MAX_STRENGTH 1000

// Each comment names the fields that are read besides `strength`, and then what is measured.
typedef enum weft_preference {
    WEFT_PREFER_SHARE,           // tiles, place, target: the share of the place that holds them
    WEFT_PREFER_MORE,            // tiles, place: the cells that hold them
    WEFT_PREFER_FEWER,           // likewise
    WEFT_PREFER_LIKE,            // tiles, others: the cells of `tiles` with none of `others` beside
    WEFT_PREFER_DISLIKE,         // tiles, others: the sides at which they meet
    WEFT_PREFER_SHORTER,         // path: the steps of its walk
    WEFT_PREFER_LONGER,          // likewise
    WEFT_PREFER_FEWER_BENDS,     // tiles, via: the cells with two ways out that are not opposite
    WEFT_PREFER_FEWER_DEAD_ENDS, // tiles, via: the walkable cells with less than two ways out
    WEFT_PREFER_FEWER_LOOPS,     // tiles, via: the links that could go without parting a region
    WEFT_PREFER_RESEMBLE,        // none: the distance from the sample's mix, from 0 to 1
} weft_preference;

typedef struct weft_preference_def {
    double strength; // up to WEFT_MAX_STRENGTH; 0 means 1
    weft_names tiles;
    weft_names others; // NULL means `tiles` again
    const char *via;   // with `tiles`, as in a weft_way
    weft_place place;
    double target; // from 0 to 1
    uint32_t path; // which of the paths that the map has so far, counting from 0
    uint64_t reserved[4];
} weft_preference_def;

WEFT_API weft_constraint weft_map_prefer(weft_map *map, weft_preference preference,
                                         const weft_preference_def *def);

// The kinds of preference, in the order of that enum, and then NULL.
WEFT_API const weft_kind *const *weft_preference_kinds(void);

// If the map's spec of this index is a preference and the solver has a solution, sets what it
// measures there and its cost, in things times strength. Otherwise it returns false.
WEFT_API bool weft_map_measure(const weft_map *map, const weft_solver *solver, size_t index,
                               double *measure, double *cost);

// The share of its samples' tiles that a map shows, given as weft_map_read gives it. A tile that is
// like another counts as that one. `used`, unless it is NULL, gets their number. Without a sample
// the share is 1 and the number 0.
WEFT_API double weft_map_variety(const weft_map *map, const uint32_t *poses, size_t *used);

WEFT_END_DECLS

#endif
