// Repairs a relaxed path on a finished map. A planned route can ask for what the rules cannot
// build, such as a door in the middle of a room. So this takes the map as it comes: it puts doors
// where the shortest walk has fewest bypasses, walls those up, and blocks that walk for as long as
// it is short.
#ifndef WEFT_PATH_REPAIR_H
#define WEFT_PATH_REPAIR_H

#include "gates.h"
#include "tokens.h"
#include "zones.h"

enum { OF_THE_WALK = 1 };

enum {
    BYPASS = WEFT_UNIT_VIOLATION,
    MISPLACED = BYPASS / 2, // a token that only has to be moved
};

// A stretch of the walk, from `first` up to `end`.
typedef struct stretch {
    uint32_t first, end;
} stretch;

// A door or a key that is on the map.
typedef struct piece {
    uint32_t token;
    weft_cell cell;
    uint32_t along; // as in its bearing
    bool used;      // it is a gate, or the key to one
    bool strays;    // it is not, and should be elsewhere
} piece;

typedef struct gate {
    uint32_t lock;
    uint32_t at; // where along the walk its door is, or should be
    bool is_there;
    uint32_t keys, missing; // that should lie before it,
    uint32_t keys_from;     // and from where along the walk
} gate;

// One gate at one place of the walk, and the best places for those before it.
typedef struct placing {
    int64_t cost;
    uint32_t before;
    bool is_there;
} placing;

typedef struct token_move {
    uint32_t token;
    way_node to;
    weft_cell from; // WEFT_NONE for a new door or key; an end is taken from wherever it is
} token_move;

typedef struct repair {
    cuts found;
    WEFT_ARRAY(piece) pieces;  // in the order of the walk
    WEFT_ARRAY(gate) gates;    // likewise
    bool is_staged, has_doors; // they have their places, and their doors are there
    lock_set gateless;         // the locks that guard the keys of the next instead
    uint32_t doubts;           // the pieces that may leave a player stuck
    WEFT_ARRAY(placing) table;
    WEFT_ARRAY(uint32_t) land; // by node of the walk: the size of its land and of those before
    uint32_t distances[MOST_TOKENS]; // that one token must keep from each
    map_flood view;
    zoning zones;
    uint32_t lenience; // how often the spacing of doors has been halved
    bool waits;        // the map that stands wants a door or a key moved
    bool anchored;     // the repair has stalled on that, so some are likely to be fixed
    uint32_t movable[WEFT_MAX_LOCKS]; // then: the gates that each lock can have
    int64_t latest, kept;             // violations: of the last round, and of the map that stands

    // What would help that map.
    WEFT_ARRAY(path_step) to_block; // their `kind` is OF_THE_WALK, or else 0 for a bypass
    WEFT_ARRAY(token_move) moves;

    // What this round is trying.
    WEFT_ARRAY(path_need) needs;
    node_list window;
    size_t proposed;
    bool aimed;
} repair;

#define EACH_PIECE(each, state)                  \
    for (piece * (each) = (state)->pieces.items; \
         (each) < (state)->pieces.items + (state)->pieces.count; (each)++)
#define EACH_GATE(each, state)                 \
    for (gate * (each) = (state)->gates.items; \
         (each) < (state)->gates.items + (state)->gates.count; (each)++)

static inline uint32_t draw(const repair *state, uint64_t bound) {
    return (uint32_t)weft_random_below(weft_store_random(state->found.net.store), bound);
}

static inline int64_t steps_short(const repair *state) {
    return (int64_t)state->found.net.rule->min_steps - (int64_t)(state->found.walk.count - 1);
}

// Where along the walk the keys of a lock may begin.
static inline uint32_t first_place_of(const repair *state, uint32_t lock) {
    EACH_GATE (each, state)
        if (state->found.net.rule->ordered && each->lock + 1 == lock)
            return each->at + 1;
    return 0;
}

// A lock with no gate needs its keys before the next one's.
static inline stretch room_for_spare_keys(const repair *state, uint32_t lock) {
    stretch room = {first_place_of(state, lock), WEFT_NONE};
    EACH_GATE (each, state)
        if (state->gateless >> lock & 1 && each->lock > lock)
            room.end = WEFT_MIN(room.end, each->at);
    return room;
}

// pieces.c

void weft_repair_list_pieces(const repair_rule *rule, repair *state);

// Fills `distances`, for the next two.
void weft_repair_note_distances(const repair_rule *rule, repair *state, uint32_t index);

// Whether a token would be far enough from the ends and the pieces, but for its own spares.
bool weft_repair_has_room(const repair *state, uint32_t index, way_node node);

// The cell of a spare that could be moved to a node, or WEFT_NONE. One that is too near comes
// first.
weft_cell weft_repair_draw_spare(const repair *state, uint32_t index, way_node node);

// staging.c

// Chooses the gates' places. Returns their cost, or -1 if the walk has no room for them.
// With `keeps_apart`, it is known which pieces are used, and new doors keep their distance.
int64_t weft_repair_stage_gates(const repair_rule *rule, repair *state, bool keeps_apart);

// violation.c

// How far the map of `state->found` is from obeying the path. The order of the gates is kept from
// one call to the next, unless it starts `afresh`.
int64_t weft_repair_measure(const repair_rule *rule, repair *state, bool afresh);

// remedies.c

// Lists what would help the map that has just been measured.
void weft_repair_advise(const repair_rule *rule, repair *state, weft_pool *pool);

#endif
