// Repairs a relaxed path on a finished map. A planned route can ask for what the rules cannot
// build, such as a door in the middle of a room. So this takes the map as it comes: it puts doors
// where the shortest walk has fewest bypasses, walls those up, and blocks that walk for as long as
// it is short.
#ifndef WEFT_PATH_REPAIR_H
#define WEFT_PATH_REPAIR_H

#include "tokens.h"

enum { OF_THE_WALK = 1 };

typedef struct token_move {
    uint32_t token;
    way_node to;
} token_move;

typedef struct repair {
    cuts found;
    uint32_t door_at[WEFT_MAX_LOCKS]; // where along the walk each door is, or should be
    uint32_t misplaced[2];            // a bit for each lock whose door, or whose key, must move
    uint32_t lenience;                // how often the spacing of doors has been halved
    int64_t latest, kept;             // violations: of the last round, and of the map that stands

    // What would help that map.
    WEFT_ARRAY(path_step) to_block; // their `kind` is OF_THE_WALK, or else 0 for a bypass
    WEFT_ARRAY(token_move) moves;

    // What this round is trying.
    WEFT_ARRAY(path_need) needs;
    size_t proposed;
    bool aimed;
} repair;

static inline uint32_t draw(const repair *state, uint64_t bound) {
    return (uint32_t)weft_random_below(weft_store_random(state->found.net.store), bound);
}

static inline int64_t steps_short(const repair *state) {
    return (int64_t)state->found.net.rule->min_steps - (int64_t)(state->found.walk.count - 1);
}

// violation.c

// How far the map of `state->found` is from obeying the path. It chooses the doors' places.
int64_t weft_repair_measure(const repair_rule *rule, repair *state);

// remedies.c

// Lists what would help the map that has just been measured.
void weft_repair_advise(const repair_rule *rule, repair *state, weft_pool *pool);

#endif
