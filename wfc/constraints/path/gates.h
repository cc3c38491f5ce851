// How many doors and keys the search should place for a lock. A *gate* is a door that it stands in
// the player's way, so that every walk to the goal passes it.
#ifndef WEFT_PATH_GATES_H
#define WEFT_PATH_GATES_H

#include "path.h"

typedef struct lock_demand {
    uint32_t gates;
    uint32_t keys;        // at least one for each gate
    uint32_t spare_doors; // for which there is no key, and which must be in nobody's way
    bool is_scarce;       // no door can be spared: it would waste a key, or there may be only one
} lock_demand;

// It follows the map's counts, so the map must be complete.
lock_demand weft_lock_demand(const path_rule *rule, uint32_t lock);

// The fewest doors of spent keys that the map's counts allow.
uint64_t weft_least_spent_doors(const path_rule *rule);

// How far the map wants two cells with these values to be apart: at least 1.
uint32_t weft_distance_asked(const weft_map *map, const uint64_t *one, const uint64_t *other);

// Whether it matters between which doors a key lies.
static inline bool has_stages(const path_rule *rule) {
    return rule->lock_count > 0 && (rule->spent || rule->ordered);
}

#endif
