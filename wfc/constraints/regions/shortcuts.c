// Closes the loops that a network of sown regions is to have. Left to a repair, a loop is a handle
// on the nearest wall. This one is a short corridor that saves a long walk, and gets round no door.
#include "corridors.h"

enum {
    MOST_COMPARED = 48,
    LEAST_APART = 3, // or else two fronts have only left the same wall side by side
    MOST_WALKED = 4096,
};

typedef struct meetings {
    opening drawn[MOST_COMPARED];
    size_t count; // of all that they were drawn from
} meetings;

static bool are_apart(const weft_topology *shape, weft_cell one, weft_cell other) {
    return shape->graph ? one != other
                        : weft_topology_distance(shape, weft_topology_point(shape, one),
                                                 weft_topology_point(shape, other)) >= LEAST_APART;
}

// Spreads from all that is walkable. It leaves each cell's source in `parents`.
static meetings draw_meetings(corridors *state, weft_store *store, const weft_topology *shape) {
    weft_random *random = weft_store_random(store);
    meetings found = {0};
    size_t count = weft_corridors_list_sources(state, random);
    for (size_t next = 0; next < count; next++)
        for (uint32_t side = 0; side < state->network->links.side_count; side++) {
            opening near = {state->queue[next], side}, far = facing(state, near);
            if (!may_pass(state, near))
                continue;
            if (state->way_back[far.cell] == UNREACHED) {
                state->way_back[far.cell] = (uint8_t)far.side;
                state->parents[state->queue[count++] = far.cell] = state->parents[near.cell];
            } else if (near.cell < far.cell &&
                       are_apart(shape, state->parents[near.cell], state->parents[far.cell])) {
                size_t place = found.count < MOST_COMPARED
                                   ? found.count
                                   : (size_t)weft_random_below(random, found.count + 1);
                found.count++;
                if (place < MOST_COMPARED)
                    found.drawn[place] = near;
            }
        }
    weft_spend(store, count);
    return found;
}

static uint32_t steps_from_source(const corridors *state, weft_cell cell) {
    uint32_t steps = 0;
    for (; state->way_back[cell] != SOURCE; steps++)
        cell = facing(state, (opening){cell, state->way_back[cell]}).cell;
    return steps;
}

static bool is_door(const corridors *state, weft_cell cell) {
    size_t words = state->network->words;
    return weft_bits_within(state->domains + cell * words, state->doors, words);
}

static bool is_open(const corridors *state, opening near) {
    const value_split *open = state->network->open[0];
    opening far = facing(state, near);
    return far.cell != near.cell && !meets(state, near.cell, open[near.side].no) &&
           !meets(state, far.cell, open[far.side].no) && !is_door(state, near.cell) &&
           !is_door(state, far.cell);
}

// The steps between two sources as the map is, or 0 if a door is in the way.
static uint32_t walk_between(corridors *state, weft_store *store, weft_cell from, weft_cell to) {
    size_t count = 1;
    state->steps[state->queue[0] = from] = 1;
    for (size_t next = 0; next < WEFT_MIN(count, MOST_WALKED) && !state->steps[to]; next++)
        for (uint32_t side = 0; side < state->network->links.side_count; side++) {
            opening near = {state->queue[next], side};
            weft_cell beyond = facing(state, near).cell;
            if (!state->steps[beyond] && is_open(state, near))
                state->steps[state->queue[count++] = beyond] = state->steps[near.cell] + 1;
        }
    uint32_t steps = state->steps[to];
    for (size_t k = 0; k < count; k++)
        state->steps[state->queue[k]] = 0;
    weft_spend(store, count);
    return steps - (steps > 0);
}

bool weft_corridors_plan_shortcut(corridors *state, weft_store *store, const weft_topology *shape) {
    meetings found = draw_meetings(state, store, shape);
    const opening *best = NULL;
    uint64_t most_walked = 0, its_length = 1;
    for (size_t k = 0; k < WEFT_MIN(found.count, MOST_COMPARED); k++) {
        weft_cell near = found.drawn[k].cell, far = facing(state, found.drawn[k]).cell;
        uint64_t walked = walk_between(state, store, state->parents[near], state->parents[far]);
        uint64_t length = 1 + steps_from_source(state, near) + steps_from_source(state, far);
        if (walked * its_length > most_walked * length) {
            best = &found.drawn[k];
            most_walked = walked;
            its_length = length;
        }
    }
    if (!best)
        return false;
    weft_corridors_lay_from(state, weft_store_pool(store), *best);
    weft_corridors_lay_from(state, weft_store_pool(store), facing(state, *best));
    return true;
}
