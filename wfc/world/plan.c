// Works out what a map's constraints ask of a world, and refuses what has no meaning there.
#include <inttypes.h>

#include "world_data.h"

enum {
    USUAL_BLOCK_SIZE = 32,
    USUAL_PERIOD = 32,
    RIMS_PER_BLOCK = 8, // so that each layer covers the crossings of the others with room to spare
    WORK_PER_CELL = 1000,
};

static bool refuse(weft_error *error, const char *what, const char *why) {
    return weft_error_set(error, WEFT_ERROR_INPUT, "%s has no meaning in an endless world, %s",
                          what, why);
}

static bool check_shape(const weft_map *map, weft_error *error) {
    if (map->topology->graph)
        return refuse(error, "a graph", "which is a grid");
    if (map->topology->holes)
        return refuse(error, "a mask", "which has no outline");
    if (map->rules->ground.bottom && map->topology->grid != WEFT_GRID_CUBE)
        return refuse(error, "the sample's ground", "which has no bottom row");
    return true;
}

// Only the top and the bottom of a world of cubes are like those of a map.
static bool is_endless(const weft_place *place) {
    const uint32_t level_sides = 1U << WEFT_UP | 1U << WEFT_DOWN;
    return place->kind == WEFT_EVERYWHERE ||
           (place->kind == WEFT_SIDE && place->sides && !(place->sides & ~level_sides));
}

// How many cells away along x or y a change can break the constraint.
static uint32_t reach_of(const note *noted) {
    switch (noted->kind) {
    case NOTE_APART:
        return WEFT_MAX(noted->distance, 1) - 1;
    case NOTE_RUN:
        return noted->axes == WEFT_AXIS_Z ? 0 : noted->distance;
    case NOTE_CONNECTED:
        // Whether a cell of the rim is a dead end must be up to one block alone.
        return noted->no_dead_ends ? 2 : 1;
    default:
        return 0;
    }
}

static bool check_note(const note *noted, const char *label, weft_error *error) {
    if (!is_endless(&noted->place))
        return refuse(error, label,
                      noted->place.kind == WEFT_SIDE ? "which has no edges"
                                                     : "where no place is special");
    if (noted->no_loops)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s cannot do without loops in an endless world: a tiling that "
                              "repeats and is connected always has some",
                              label);
    if (noted->no_dead_ends && noted->walked->lane_bits > 0)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "%s: a world cannot rule out dead ends where tiles have lanes",
                              label);
    if (reach_of(noted) > WEFT_MAX_REACH)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "%s reaches %" PRIu32 " cells, and the limit in a world is %d", label,
                              reach_of(noted), WEFT_MAX_REACH);
    return true;
}

static bool adopt(weft_world *world, const note *noted) {
    world->rim = WEFT_MAX(world->rim, reach_of(noted));
    // On a wrapped map a cell is never too near to itself, but it can be to its next copy.
    if (noted->kind == NOTE_APART)
        world->least_period = WEFT_MAX(world->least_period, noted->distance);
    return noted->kind == NOTE_CONNECTED ? WEFT_PUSH(world->pool, world->networks, noted)
                                         : WEFT_PUSH(world->pool, world->local, noted);
}

static bool adopt_constraints(weft_world *world, weft_error *error) {
    const weft_map *map = world->map;
    weft_constraint next = map->first_added;
    world->rim = world->least_period = 1;
    for (size_t k = 0; k < map->notes.count && map->notes.items[k].first == next; k++) {
        const note *noted = &map->notes.items[k];
        if (!check_note(noted, weft_model_label(map->model, next), error))
            return false;
        if (!adopt(world, noted))
            return weft_pool_ok(world->pool, error);
        next = noted->end;
    }
    return next == weft_model_constraint_count(map->model) ||
           refuse(error, weft_model_label(map->model, next), "since it speaks of a whole map");
}

static bool settle_block_size(weft_world *world, weft_error *error) {
    uint32_t least = RIMS_PER_BLOCK * world->rim, *size = &world->options.block_size;
    if (*size == 0)
        *size = WEFT_MAX(least, USUAL_BLOCK_SIZE);
    return (*size >= least && *size <= WEFT_MAX_BLOCK_SIZE && *size % 2 == 0) ||
           weft_error_set(error, WEFT_ERROR_LIMIT,
                          "the block size must be an even number from %" PRIu32
                          " to %d, not %" PRIu32,
                          least, WEFT_MAX_BLOCK_SIZE, *size);
}

static bool settle_period(weft_world *world, weft_error *error) {
    uint32_t least = world->least_period, *most = &world->options.max_period;
    if (*most == 0)
        *most = WEFT_MIN(WEFT_MAX(2 * least, USUAL_PERIOD), WEFT_MAX_PERIOD);
    return (*most >= least && *most <= WEFT_MAX_PERIOD) ||
           weft_error_set(error, WEFT_ERROR_LIMIT,
                          "the longest period must be from %" PRIu32 " to %d, not %" PRIu32, least,
                          WEFT_MAX_PERIOD, *most);
}

bool weft_world_plan(weft_world *world, weft_error *error) {
    weft_world_options *options = &world->options;
    if (!weft_pool_ok(world->map->pool, error) || !check_shape(world->map, error) ||
        !adopt_constraints(world, error) || !settle_block_size(world, error) ||
        !settle_period(world, error))
        return false;
    if (options->block_work == 0)
        options->block_work = (uint64_t)WORK_PER_CELL * options->block_size * options->block_size *
                              (uint64_t)world->map->topology->size.z;
    return true;
}
