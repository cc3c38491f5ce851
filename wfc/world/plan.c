// Works out what a map's constraints ask of a world, and refuses what has no meaning there.
#include <inttypes.h>

#include "../map/large_tiles.h"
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
static bool check_sides(uint32_t sides, const char *label, weft_error *error) {
    const uint32_t level_sides = 1U << WEFT_UP | 1U << WEFT_DOWN;
    return (sides && !(sides & ~level_sides)) || refuse(error, label, "which has no edges");
}

static bool check_place(const weft_place *place, const char *label, weft_error *error) {
    if (place->kind == WEFT_SIDE)
        return check_sides(place->sides, label, error);
    return place->kind == WEFT_EVERYWHERE || refuse(error, label, "where no place is special");
}

static bool check_places(const weft_spec *spec, weft_error *error) {
    for (const weft_field *field = spec->kind->fields; field->type != WEFT_FIELD_END; field++) {
        const void *member = (const char *)spec->def + field->offset;
        if (field->type == WEFT_FIELD_PLACE && !check_place(member, spec->label, error))
            return false;
        if (field->type == WEFT_FIELD_HEIGHTS && *(const double *const *)member)
            return refuse(error, spec->label,
                          "over which no image or heights can be stretched; use noise");
        if (field->type == WEFT_FIELD_SIDES &&
            !check_sides(*(const uint32_t *)member, spec->label, error))
            return false;
    }
    return true;
}

static bool adopt_network(weft_world *world, weft_spec spec, const weft_connected_def *def,
                          weft_error *error) {
    world_network network = {spec, world->map->networks.items[world->networks.count],
                             def->no_dead_ends};
    if (def->min_loops > 0 || def->max_loops > 0 || def->has_max_loops)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s: min_loops and max_loops have no meaning in an endless world",
                              spec.label);
    if (def->no_loops)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s cannot do without loops in an endless world: a tiling that "
                              "repeats and is connected always has some",
                              spec.label);
    if (def->no_dead_ends && network.walked->lane_bits > 0)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "%s: a world cannot rule out dead ends where tiles have lanes",
                              spec.label);
    return WEFT_PUSH(world->pool, world->networks, network) || weft_pool_ok(world->pool, error);
}

static bool adopt(weft_world *world, weft_spec spec, weft_error *error) {
    weft_reach reach = spec.kind->reach(spec.def);
    if (!check_places(&spec, error))
        return false;
    if (reach.cells > WEFT_MAX_REACH)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "%s reaches %" PRIu32 " cells, and the limit in a world is %d",
                              spec.label, reach.cells, WEFT_MAX_REACH);
    world->rim = WEFT_MAX(world->rim, reach.cells);
    // A large tile keeps its distance from its next copy with its far end.
    if (reach.least_period > 1)
        reach.least_period += weft_widest_tile(world->map->rules) - 1;
    world->least_period = WEFT_MAX(world->least_period, reach.least_period);
    if (reach.network)
        return adopt_network(world, spec, reach.network, error);
    return WEFT_PUSH(world->pool, world->local, spec) || weft_pool_ok(world->pool, error);
}

// A constraint that was posted straight on the map's model has no spec, and so leaves a gap.
static bool adopt_constraints(weft_world *world, weft_error *error) {
    const weft_map *map = world->map;
    weft_constraint next = map->first_added;
    world->rim = world->least_period = 1;
    for (size_t k = 0; k < map->specs.count; k++) {
        const posted_spec *posted = &map->specs.items[k];
        if (posted->kind->is_preference)
            return refuse(error, weft_model_label(map->model, posted->first),
                          "since a world is not improved");
        if (posted->first != next || !posted->kind->reach)
            break;
        if (!adopt(world, weft_map_spec(map, k), error))
            return false;
        next = posted->end;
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
