// Finds a place for the next region, and outlines it as a blob or a box.
#include "sowing.h"

enum {
    CANDIDATES = 6,
    DRAWS = 64,    // for those
    PROBED = 0x80, // a passing mark on a plan
    COMPARED = 3,  // cells of the frontier, of which the most enclosed is added
    LOBE = 6,
    WEIGHED = 16,
};

// An outline in a symmetric map keeps clear of its own images, which are regions too.
static bool meets_image(const sowing *state, weft_cell cell) {
    const weft_map *map = state->rule->map;
    WEFT_EACH_BIT (symmetry, &(uint64_t){map->symmetries}, 1) {
        weft_cell image = weft_topology_image(map->topology, cell, symmetry);
        if (image == cell || state->plans[image] == INSIDE)
            return true;
        EACH_NEIGHBOR(next, state, image)
        if (next == cell || state->plans[next] == INSIDE)
            return true;
    }
    return false;
}

static bool is_free(const sowing *state, weft_cell cell) {
    return may_be_inside(state, cell) &&
           (state->plans[cell] == UNPLANNED || (state->plans[cell] == NEARBY && state->crowded)) &&
           (!state->favor || state->favor[cell] >= state->least_favor) && !meets_image(state, cell);
}

// Seeds

// A map of cubes may be only a few layers high, and a graph has sides to spare.
static bool is_wall_side(const weft_topology *topology, uint32_t side) {
    return !topology->graph && (topology->grid != WEFT_GRID_CUBE || side < WEFT_UP);
}

// How many cells lie nearer to this one than any other region, up to a limit. Among the first
// `needed`, whatever else is in the way counts too.
static size_t room_around(sowing *state, weft_cell seed, uint32_t needed, uint32_t limit) {
    cell_list *found = &state->frontier;
    const links *all = &state->rule->links;
    bool clear = true;
    found->count = 0;
    if (push_cell(state, found, seed))
        state->plans[seed] |= PROBED;
    for (size_t done = 0; clear && done < found->count && found->count < limit; done++)
        for (uint32_t side = 0; clear && side < all->side_count; side++) {
            weft_cell next = link_at(all, found->items[done], side);
            if (next == WEFT_NONE)
                clear = found->count >= needed || !is_wall_side(state->rule->map->topology, side);
            else if (state->plans[next] & PROBED)
                continue;
            else if (!is_free(state, next))
                clear = found->count >= needed && state->plans[next] == UNPLANNED;
            else if (push_cell(state, found, next))
                state->plans[next] |= PROBED;
        }
    for (size_t k = 0; k < found->count; k++)
        state->plans[found->items[k]] &= (uint8_t)~PROBED;
    weft_spend(state->store, found->count / 2);
    return WEFT_MIN(found->count, limit);
}

// Where the weights vary, one of several cells is drawn by them.
static weft_cell draw_cell(const sowing *state) {
    uint32_t count = state->rule->map->cell_count;
    weft_cell chosen = draw(state, count);
    for (uint32_t k = 0, total = 0; state->favor && k < WEIGHED; k++) {
        weft_cell cell = draw(state, count);
        total += state->favor[cell];
        chosen = total > 0 && draw(state, total) < state->favor[cell] ? cell : chosen;
    }
    return chosen;
}

// A region keeps to the cells that suit it nearly as well as its seed, while there is room.
static void set_least_favor(sowing *state, weft_cell seed) {
    state->least_favor =
        !state->favor ? 0 : (uint16_t)(state->crowded ? 1 : state->favor[seed] / 4 + 1);
}

weft_cell weft_sowing_seed(sowing *state, uint32_t size) {
    weft_cell best = WEFT_NONE;
    size_t most = 0;
    uint32_t fair_share = state->rule->map->cell_count / WEFT_MAX(state->left.count, 1);
    for (uint32_t draws = 0, found = 0; draws < DRAWS && found < CANDIDATES; draws++) {
        weft_cell cell = draw_cell(state);
        set_least_favor(state, cell);
        size_t room = is_free(state, cell)
                          ? room_around(state, cell, size, WEFT_MAX(2 * size, fair_share / 2))
                          : 0;
        found += room > 0;
        best = room > most ? cell : best;
        most = WEFT_MAX(room, most);
    }
    return best;
}

// Blobs

// Cells that must be in a region come along with any that they touch.
static void add_cell(sowing *state, weft_cell cell) {
    cell_list *outline = &state->outline;
    size_t done = outline->count;
    if (push_cell(state, outline, cell))
        state->plans[cell] = INSIDE;
    for (; done < outline->count; done++)
        EACH_NEIGHBOR(next, state, outline->items[done]) {
            if (state->plans[next] == INSIDE || state->plans[next] == BORDER)
                continue;
            if (must_be_inside(state, next) && push_cell(state, outline, next))
                state->plans[next] = INSIDE;
            else if (is_free(state, next))
                push_cell(state, &state->frontier, next);
        }
}

static uint32_t enclosure(const sowing *state, weft_cell cell) {
    uint32_t count = 0;
    EACH_NEIGHBOR(next, state, cell)
    count += state->plans[next] == INSIDE;
    return count;
}

// Takes a cell off the frontier. Preferring the enclosed ones smooths the shore, and preferring the
// latest lets the blob put out lobes. Returns WEFT_NONE if that cell has been added already.
static weft_cell take_from_frontier(sowing *state) {
    cell_list *frontier = &state->frontier;
    size_t best = 0, recent = WEFT_MIN(frontier->count, frontier->count / LOBE + LOBE);
    uint32_t most = 0;
    for (uint32_t k = 0; k < COMPARED; k++) {
        size_t index = frontier->count - 1 - draw(state, k == 0 ? recent : frontier->count);
        weft_cell cell = frontier->items[index];
        uint32_t score = state->plans[cell] == INSIDE ? UINT32_MAX : enclosure(state, cell);
        best = score > most ? index : best;
        most = WEFT_MAX(score, most);
    }
    weft_cell cell = frontier->items[best];
    frontier->items[best] = frontier->items[--frontier->count];
    return state->plans[cell] == INSIDE ? WEFT_NONE : cell;
}

static bool outline_blob(sowing *state, weft_cell seed, uint32_t size) {
    add_cell(state, seed);
    while (state->outline.count < size && state->frontier.count > 0) {
        weft_cell cell = take_from_frontier(state);
        if (cell != WEFT_NONE)
            add_cell(state, cell);
    }
    return state->outline.count >= state->rule->size.least;
}

// Boxes

typedef struct box {
    int32_t low[3], width[3];
} box;

static uint64_t volume(box shape) {
    return (uint64_t)shape.width[0] * (uint64_t)shape.width[1] * (uint64_t)shape.width[2];
}

static weft_cell cell_of_box(const sowing *state, box shape, uint64_t index) {
    int32_t x = (int32_t)(index % (uint64_t)shape.width[0]),
            row = (int32_t)(index / (uint64_t)shape.width[0]);
    return weft_topology_cell(state->rule->map->topology,
                              (weft_point){shape.low[0] + x, shape.low[1] + row % shape.width[1],
                                           shape.low[2] + row / shape.width[1]});
}

// Moves one face out by a cell, if the cells there are free.
static bool widen(sowing *state, box *shape, uint32_t axis, bool upwards) {
    box slab = *shape;
    slab.low[axis] += upwards ? shape->width[axis] : -1;
    slab.width[axis] = 1;
    for (uint64_t k = 0; k < volume(slab); k++)
        if (!is_free(state, cell_of_box(state, slab, k)))
            return false;
    for (uint64_t k = 0; k < volume(slab); k++)
        add_cell(state, cell_of_box(state, slab, k));
    shape->low[axis] -= !upwards;
    shape->width[axis]++;
    return true;
}

// The axis along which the box is furthest behind its proportions, or WEFT_NONE. It grows past
// `size` only to meet a minimum.
static uint32_t axis_to_widen(const sowing *state, box shape, const uint32_t *slowness,
                              uint32_t size) {
    uint32_t best = WEFT_NONE;
    uint64_t least = UINT64_MAX;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t width = (uint32_t)shape.width[axis];
        uint64_t next = volume(shape) / width * (width + 1);
        bool too_narrow = width < state->asked.width[axis].least;
        bool wanted = too_narrow || next <= size || volume(shape) < state->rule->size.least;
        uint64_t lead = too_narrow ? 0 : (uint64_t)width * slowness[axis];
        if (slowness[axis] > 0 && wanted && next <= state->rule->size.most &&
            width < state->asked.width[axis].most && lead < least) {
            best = axis;
            least = lead;
        }
    }
    return best;
}

static bool outline_box(sowing *state, weft_cell seed, uint32_t size) {
    const weft_topology *topology = state->rule->map->topology;
    weft_point at = weft_topology_point(topology, seed);
    box shape = {{at.x, at.y, at.z}, {1, 1, 1}};
    uint32_t slowness[3]; // 0 once it is stuck
    for (uint32_t axis = 0; axis < 3; axis++)
        slowness[axis] = 8 + draw(state, 9);
    add_cell(state, seed);
    for (uint32_t axis; (axis = axis_to_widen(state, shape, slowness, size)) != WEFT_NONE;) {
        bool upwards = draw(state, 2);
        if (!widen(state, &shape, axis, upwards) && !widen(state, &shape, axis, !upwards))
            slowness[axis] = 0;
    }
    for (uint32_t axis = 0; axis < (topology->grid == WEFT_GRID_CUBE ? 3U : 2U); axis++)
        if ((uint32_t)shape.width[axis] < state->asked.width[axis].least)
            return false;
    return volume(shape) >= state->rule->size.least;
}

bool weft_sowing_outline(sowing *state, weft_cell seed, uint32_t size) {
    bool adopted = must_be_inside(state, seed);
    set_least_favor(state, seed);
    state->outline.count = state->frontier.count = 0;
    bool fits = (state->asked.boxes ? outline_box : outline_blob)(state, seed, size);
    weft_spend(state->store, state->outline.count);
    for (size_t k = 0; !fits && !adopted && k < state->outline.count; k++)
        state->plans[state->outline.items[k]] = state->crowded ? NEARBY : UNPLANNED;
    return fits || adopted;
}
