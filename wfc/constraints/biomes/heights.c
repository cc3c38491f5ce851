// The height of a cell: from a grid that is stretched over the map, from noise, or from both.
#include "biomes.h"

enum { USUAL_DETAIL = 3, PARTS = 1 << 12 };

// The two lines of a grid on either side of a cell, and how many PARTS it is from the first.
typedef struct between {
    size_t lines[2];
    uint64_t along;
} between;

// The grid's outermost lines fall on the map's.
static between between_lines(int32_t coordinate, int32_t map_length, int32_t grid_length) {
    uint64_t scaled = (uint64_t)coordinate * (uint64_t)(grid_length - 1);
    uint64_t steps = (uint64_t)WEFT_MAX(map_length - 1, 1), rest = scaled % steps;
    size_t line = (size_t)(scaled / steps);
    return (between){{line, line + (rest > 0)}, rest * PARTS / steps};
}

static uint32_t grid_height(const height_field *field, weft_point at) {
    weft_point whole = field->map->topology->size;
    between x = between_lines(at.x, whole.x, field->size.x);
    between y = between_lines(at.y, whole.y, field->size.y);
    uint64_t rows[2];
    for (int k = 0; k < 2; k++) {
        const uint16_t *row = field->grid + y.lines[k] * (size_t)field->size.x;
        rows[k] = row[x.lines[0]] * (PARTS - x.along) + row[x.lines[1]] * x.along;
    }
    return (uint32_t)((rows[0] * (PARTS - y.along) + rows[1] * y.along) / PARTS / PARTS);
}

static uint32_t noise_height(const height_field *field, const weft_store *store, weft_point at) {
    const weft_topology *shape = field->map->topology;
    const world_site *site = field->map->site;
    noise_axis x = {.at = at.x + (site ? site->x : 0)}, y = {.at = at.y + (site ? site->y : 0)};
    x.staggered = shape->grid == WEFT_GRID_HEX_POINTY && (y.at % 2 != 0) != shape->stagger_even;
    y.staggered = shape->grid == WEFT_GRID_HEX_FLAT && (x.at % 2 != 0) != shape->stagger_even;
    x.period = shape->wrap & WEFT_WRAP_X ? shape->size.x : 0;
    y.period = shape->wrap & WEFT_WRAP_Y ? shape->size.y : 0;
    weft_random seed = {field->noise.seed};
    if (follows_seed(field)) {
        seed.state = site ? site->seed : weft_store_options(store)->seed;
        seed.state = weft_random_next(&seed) + field->number;
    }
    return weft_noise_at(&field->noise, weft_random_next(&seed), x, y);
}

uint32_t weft_height_at(const height_field *field, const weft_store *store, weft_cell cell) {
    weft_point at = weft_topology_point(field->map->topology, cell);
    uint32_t share = field->noise_share, sum = 0;
    if (share < TOP)
        sum += grid_height(field, at) * (TOP - share);
    if (share > 0)
        sum += noise_height(field, store, at) * share;
    return sum / TOP;
}

static const uint16_t *compile_grid(weft_pool *pool, const weft_biomes_def *def) {
    weft_point size = def->size;
    if (WEFT_MIN(size.x, size.y) < 1 || size.z > 1 || (int64_t)size.x * size.y > WEFT_MAX_CELLS) {
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "a grid of heights is flat, and has from 1 to %u",
                       WEFT_MAX_CELLS);
        return NULL;
    }
    size_t count = (size_t)size.x * (size_t)size.y;
    uint16_t *grid = WEFT_NEW(pool, uint16_t, count);
    for (size_t k = 0; grid && k < count; k++) {
        if (!(def->heights[k] >= 0 && def->heights[k] <= 1)) {
            weft_pool_fail(pool, WEFT_ERROR_INPUT, "a height must be from 0 to 1");
            return NULL;
        }
        grid[k] = height_of(def->heights[k]);
    }
    return grid;
}

static bool check_noise(weft_pool *pool, const weft_biomes_def *def) {
    const weft_noise *noise = &def->noise;
    if (noise->scale == 0 && !noise->detail && !noise->has_seed && noise->share == 0)
        return def->heights ||
               weft_pool_fail(pool, WEFT_ERROR_INPUT, "biomes need an image, heights or noise");
    if (noise->scale < 2 || noise->scale > WEFT_MAX_NOISE_SCALE)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "the noise's scale must be from 2 to %d",
                              WEFT_MAX_NOISE_SCALE);
    if (noise->detail > WEFT_MAX_NOISE_DETAIL)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "the noise's detail must be at most %d",
                              WEFT_MAX_NOISE_DETAIL);
    if (!(noise->share >= 0 && noise->share <= 1) || (noise->share > 0 && !def->heights))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "the noise's share is from 0 to 1, and needs an image or heights to "
                              "mix it with");
    return true;
}

static uint32_t share_of_noise(const weft_biomes_def *def) {
    if (!def->heights || def->noise.scale == 0)
        return def->heights ? 0 : TOP;
    return def->noise.share > 0 ? height_of(def->noise.share) : TOP / 2;
}

bool weft_heights_compile(weft_map *map, const weft_biomes_def *def, height_field *field) {
    if (map->topology->graph)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a graph has no heights for biomes");
    if (!check_noise(map->pool, def))
        return false;
    *field = (height_field){.map = map,
                            .grid = def->heights ? compile_grid(map->pool, def) : NULL,
                            .size = def->size,
                            .noise = def->noise,
                            .noise_share = share_of_noise(def),
                            .number = (uint32_t)map->biomes.count};
    if (field->noise.detail == 0)
        field->noise.detail = USUAL_DETAIL;
    return !weft_pool_error(map->pool);
}
