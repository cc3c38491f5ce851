// Makes tiny maps, as instances for the harness.
#include "tiny_map.h"

#include <check.h>

#include "tiny_layers.h"
#include "tiny_rules.h"

// At the lowest propagation level a search may have to try every value in every cell.
enum { MAX_ASSIGNMENTS = 20000, MAX_SIDE = 4 };

tile_choice tiny_map_choose(instance *it) {
    const tiny_map *tiny = it->map;
    if (tiny->layers)
        return tiny_layers_choose(it);
    int64_t tiles = random_between(&it->random, 1, (1 << tiny->tile_count) - 1);
    const char **names = WEFT_NEW(it->pool, const char *, TINY_TILES + 1);
    for (uint32_t tile = 0, count = 0; tile < tiny->tile_count; tile++)
        if ((tiles >> tile) & 1)
            names[count++] = weft_rules_tile_name(tiny->rules, tile);
    tile_choice choice = {.names = names};
    for (uint32_t pose = 0; pose < weft_rules_pose_count(tiny->rules); pose++)
        choice.poses |= (uint64_t)((tiles >> weft_rules_pose(tiny->rules, pose).tile) & 1) << pose;
    return choice;
}

int tiny_map_depth(const tiny_map *tiny, int cell, uint32_t side) {
    int x = cell % tiny->width, y = cell / tiny->width;
    return (const int[]){y, tiny->width - 1 - x, tiny->height - 1 - y, x}[side];
}

static bool place_has(const tiny_map *tiny, const weft_place *place, int cell) {
    int x = cell % tiny->width - place->at.x, y = cell / tiny->width - place->at.y;
    if (place->kind == WEFT_AT || place->kind == WEFT_AREA)
        return x >= 0 && x < WEFT_MAX(place->size.x, 1) && y >= 0 && y < WEFT_MAX(place->size.y, 1);
    for (uint32_t side = 0; side < 4; side++)
        if ((place->sides >> side) & 1 && tiny_map_depth(tiny, cell, side) < (int)place->depth)
            return true;
    return place->kind == WEFT_EVERYWHERE;
}

place_choice tiny_map_place(instance *it) {
    static const weft_place_kind kinds[] = {WEFT_EVERYWHERE, WEFT_AT,   WEFT_AT,  WEFT_AT,
                                            WEFT_AREA,       WEFT_AREA, WEFT_SIDE};
    const tiny_map *tiny = it->map;
    weft_random *random = &it->random;
    place_choice choice = {.place.kind = kinds[weft_random_below(random, WEFT_LENGTH(kinds))]};
    weft_place *place = &choice.place;
    if (place->kind == WEFT_SIDE) {
        place->sides = (uint32_t)random_between(random, 1, 15);
        place->depth = (uint32_t)random_between(random, 1, WEFT_MIN(tiny->width, tiny->height));
    } else if (place->kind != WEFT_EVERYWHERE) {
        place->at.x = (int32_t)random_between(random, 0, tiny->width - 1);
        place->at.y = (int32_t)random_between(random, 0, tiny->height - 1);
    }
    if (place->kind == WEFT_AREA) {
        place->size.x = (int32_t)random_between(random, 1, tiny->width - place->at.x);
        place->size.y = (int32_t)random_between(random, 1, tiny->height - place->at.y);
    }
    for (int cell = 0; cell < tiny->width * tiny->height; cell++)
        choice.cells |= (uint32_t)place_has(tiny, place, cell) << cell;
    if ((place->kind == WEFT_AT || place->kind == WEFT_AREA) && random_one_in(random, 2))
        place->at = (weft_point){place->at.x - tiny->width, place->at.y - tiny->height, 0};
    return choice;
}

void tiny_map_read(const instance *it, const weft_solver *solver, int64_t *row) {
    uint32_t poses[MAX_SCOPE];
    weft_map_read(it->map->map, solver, poses);
    for (size_t cell = 0; cell < it->cell_count; cell++)
        row[cell] = poses[cell];
}

static bool pin_cell(instance *it, weft_solver *solver, size_t cell, uint64_t *allowed,
                     weft_error *error) {
    tile_choice tiles = tiny_map_choose(it);
    *allowed = tiles.poses;
    instance_log(it, "  cell %zu to poses %#llx", cell, (unsigned long long)tiles.poses);
    return weft_map_pin_live(it->map->map, solver, (weft_cell)cell, tiles.names, error);
}

void tiny_map_release(instance *it) {
    weft_map_free(it->map->map);
    weft_topology_free(it->map->topology);
    weft_rules_free(it->map->rules);
    for (int layer = 0; it->map->layers && layer < 2; layer++)
        weft_rules_free(it->map->layers[layer].rules);
}

static bool size_suits(const tiny_map *tiny) {
    // Patterns that hang over the edge would give one map several times.
    if (tiny->layers && tiny->layers[1].kind == TINY_PATTERNS &&
        tiny->wrap != (WEFT_WRAP_X | WEFT_WRAP_Y))
        return false;
    int size = (int)(tiny->layers ? tiny->layers : tiny)->sample.pattern;
    if ((tiny->width < size && !(tiny->wrap & WEFT_WRAP_X)) ||
        (tiny->height < size && !(tiny->wrap & WEFT_WRAP_Y)))
        return false;
    uint64_t assignments = 1;
    for (int cell = 0; cell < tiny->width * tiny->height && assignments <= MAX_ASSIGNMENTS; cell++)
        assignments *= weft_rules_pose_count(tiny->rules);
    return assignments <= MAX_ASSIGNMENTS;
}

static void add_cells(instance *it) {
    tiny_map *tiny = it->map;
    it->cell_count = it->column_count = tiny->cells.count =
        (size_t)tiny->width * (size_t)tiny->height;
    for (weft_cell cell = 0; cell < it->cell_count; cell++) {
        tiny->cells.vars[cell] = it->columns[cell].var = weft_map_var(tiny->map, cell);
        for (size_t pose = 0; pose < weft_rules_pose_count(tiny->rules); pose++)
            ck_assert(WEFT_PUSH(it->pool, it->columns[cell].values, (int64_t)pose));
    }
}

void tiny_map_lay(instance *it) {
    tiny_map *tiny = it->map;
    instance_log(it, "a %dx%d map, wrap %u, rules of kind %d with %zu values", tiny->width,
                 tiny->height, tiny->wrap, tiny->kind, weft_rules_value_count(tiny->rules));
    weft_error error = {0};
    tiny->topology = weft_topology_square((uint32_t)tiny->width, (uint32_t)tiny->height, tiny->wrap,
                                          NULL, &error);
    tiny->map = weft_map_new(tiny->rules, tiny->topology, &error);
    ck_assert_msg(tiny->map, "%s", error.message);
    it->model = weft_map_model(tiny->map);
    add_cells(it);
}

static void prepare_kind(instance *it, tiny_kind kind) {
    static const cell_hooks hooks = {tiny_rules_fit, tiny_map_read, pin_cell, tiny_map_release};
    static const cell_hooks layer_hooks = {tiny_layers_fit, tiny_map_read, pin_cell,
                                           tiny_map_release};
    tiny_map *tiny = it->map = WEFT_NEW(it->pool, tiny_map, 1);
    tiny->kind = kind;
    (kind == TINY_LAYERS ? tiny_layers_make : tiny_rules_make)(it);
    do {
        tiny->width = (int)random_between(&it->random, 1, MAX_SIDE);
        tiny->height = (int)random_between(&it->random, 1, MAX_SIDE);
        tiny->wrap =
            random_one_in(&it->random, 2) ? 0 : (uint32_t)random_between(&it->random, 1, 3);
    } while (!size_suits(tiny));
    tiny_map_lay(it);
    it->hooks = tiny->layers ? &layer_hooks : &hooks;
}

// A few instances have layers, so that every constraint meets them.
static void prepare_any(instance *it) {
    tiny_kind kind = (tiny_kind)random_between(&it->random, TINY_SOCKETS, TINY_PATTERNS);
    weft_random aside = it->random;
    prepare_kind(it, random_one_in(&aside, 10) ? TINY_LAYERS : kind);
}

static tiny_kind wanted_kind;

static void prepare_wanted(instance *it) {
    prepare_kind(it, wanted_kind);
}

void harness_check_maps(instance_builder *build) {
    weft_error fault = {0};
    ck_assert_msg(harness_run(prepare_any, build, &fault), "%s", fault.message);
}

void harness_check_maps_of(tiny_kind kind, instance_builder *build) {
    wanted_kind = kind;
    weft_error fault = {0};
    ck_assert_msg(harness_run(prepare_wanted, build, &fault), "%s", fault.message);
}
