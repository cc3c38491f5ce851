// The corridors that are planned between sown regions.
#ifndef WEFT_REGIONS_CORRIDORS_H
#define WEFT_REGIONS_CORRIDORS_H

#include "sowing.h"

enum { UNREACHED = UINT8_MAX, SOURCE = UNREACHED - 1 };

typedef struct opening {
    weft_cell cell;
    uint32_t side;
} opening;

typedef struct corridors {
    const way *network; // NULL if there is nothing to join
    const uint64_t *domains;
    uint8_t *way_back;  // by cell: a side
    weft_cell *parents; // by cell: sets of the cells that are joined, or will be
    weft_cell *queue;
    WEFT_ARRAY(opening) agenda;
    size_t proposed;
    bool planned;

    // For loops.
    range loops;         // that the network is to have
    uint32_t loops_left; // in this attempt
    uint64_t *doors;     // the values of every lock's
    uint32_t *steps;     // by cell
} corridors;

static inline bool meets(const corridors *state, weft_cell cell, const uint64_t *values) {
    size_t words = state->network->words;
    return weft_bits_meet(state->domains + cell * words, values, words);
}

static inline opening facing(const corridors *state, opening near) {
    const link_row *row = links_of(&state->network->links, near.cell);
    return (opening){near.cell + row->offsets[near.side], row->backs[near.side]};
}

static inline bool may_pass(const corridors *state, opening near) {
    const value_split *open = state->network->open[0];
    if (link_at(&state->network->links, near.cell, near.side) == WEFT_NONE)
        return false;
    opening far = facing(state, near);
    return meets(state, near.cell, open[near.side].yes) &&
           meets(state, far.cell, open[far.side].yes);
}

// corridors.c

// Queues the cells that are sure to be walkable, and returns their number. They come in random
// order, so that a corridor may leave a wall anywhere along it.
size_t weft_corridors_list_sources(corridors *state, weft_random *random);

// Plans the corridor from a source up to an opening.
void weft_corridors_lay_from(corridors *state, weft_pool *pool, opening last);

// shortcuts.c

// Plans one corridor that closes a loop. Returns false if it finds none.
bool weft_corridors_plan_shortcut(corridors *state, weft_store *store, const weft_topology *shape);

#endif
