// Turns a stamp's drawing into its distinct images.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "stamp.h"

typedef struct drawer {
    weft_map *map;
    weft_point size;
    stamp_words words;
    WEFT_ARRAY(stamp_part) drawn;
    WEFT_ARRAY(bool) posed; // by part: whether it names a pose, which then turns with it
} drawer;

static bool names_a_pose(weft_names words) {
    while (*words && !strchr(*words, '@'))
        words++;
    return *words != NULL;
}

static bool add_part(drawer *job, weft_point at, weft_names words) {
    weft_pool *pool = job->map->pool;
    weft_error error = {0};
    stamp_part part = {offset_between(job->map->topology, (weft_point){0}, at),
                       weft_stamp_select(&job->words, words, &error)};
    if (!part.values)
        weft_pool_fail(pool, error.status, "the drawing's cell [%" PRId32 ", %" PRId32 "]: %s",
                       at.x, at.y, error.message);
    return part.values && WEFT_PUSH(pool, job->posed, names_a_pose(words)) &&
           WEFT_PUSH(pool, job->drawn, part);
}

static bool check_size(weft_map *map, const weft_drawing *drawing, weft_point size) {
    if (map->topology->graph)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a stamp has no meaning in a graph");
    if (!drawing->cells || size.x < 1 || size.y < 1 || size.z < 1)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a stamp needs a drawing and its size");
    if (size.z > 1 && map->topology->grid != WEFT_GRID_CUBE)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "the drawing has layers, but the map is flat");
    return (int64_t)size.x * size.y <= WEFT_MAX_STAMP_CELLS / size.z ||
           weft_pool_fail(map->pool, WEFT_ERROR_LIMIT, "a stamp can have at most %d cells",
                          WEFT_MAX_STAMP_CELLS);
}

static bool read_drawing(drawer *job, const weft_names *cells) {
    for (int32_t z = 0; z < job->size.z; z++)
        for (int32_t y = 0; y < job->size.y; y++)
            for (int32_t x = 0; x < job->size.x; x++, cells++)
                if (*cells && !add_part(job, (weft_point){x, y, z}, *cells))
                    return false;
    if (job->drawn.count == 0)
        weft_pool_fail(job->map->pool, WEFT_ERROR_INPUT, "the drawing is blank; give it a tile");
    return job->drawn.count > 0;
}

static int compare_parts(const void *first, const void *second) {
    weft_point a = ((const stamp_part *)first)->offset, b = ((const stamp_part *)second)->offset;
    return a.z != b.z ? a.z - b.z : a.y != b.y ? a.y - b.y : a.x - b.x;
}

const stamp_part *weft_stamp_part_at(const stamp_part *parts, size_t count, weft_point offset) {
    return bsearch(&(stamp_part){.offset = offset}, parts, count, sizeof *parts, compare_parts);
}

// Turned hexagons fill no rectangle, so their corner is their first part.
static weft_point corner_of(const drawer *job, const stamp_part *parts, weft_pose move) {
    weft_grid grid = job->map->rules->grid;
    weft_point far = offset_posed(grid, (weft_point){job->size.x - 1, job->size.y - 1, 0}, move);
    return weft_grid_is_hex(grid) ? parts[0].offset
                                  : (weft_point){WEFT_MIN(far.x, 0), WEFT_MIN(far.y, 0), 0};
}

static stamp_part *move_parts(drawer *job, weft_pose move) {
    size_t count = job->drawn.count;
    stamp_part *parts = weft_copy(job->map->pool, job->drawn.items, count, sizeof *parts);
    if (!parts)
        return NULL;
    weft_grid grid = job->map->rules->grid;
    for (size_t k = 0; k < count; k++) {
        parts[k].offset = offset_posed(grid, parts[k].offset, move);
        if (job->posed.items[k])
            parts[k].values =
                weft_stamp_move(&job->words, parts[k].values, transform_of(grid, move));
    }
    qsort(parts, count, sizeof *parts, compare_parts);
    weft_point corner = corner_of(job, parts, move);
    for (stamp_part *part = parts; part < parts + count; part++)
        part->offset = point_minus(part->offset, corner);
    return weft_pool_error(job->map->pool) ? NULL : parts;
}

static bool are_alike(const stamp_part *parts, const stamp_part *others, size_t count) {
    weft_point shift = point_minus(others[0].offset, parts[0].offset);
    for (size_t k = 0; k < count; k++) {
        stamp_part shifted = {point_plus(parts[k].offset, shift), parts[k].values};
        if (compare_parts(&shifted, &others[k]) != 0 || shifted.values != others[k].values)
            return false;
    }
    return true;
}

static bool is_new(const stamp_rule *rule, const stamp_part *parts) {
    for (uint32_t k = 0; k < rule->image_count; k++)
        if (are_alike(rule->images[k].parts, parts, rule->part_count))
            return false;
    return true;
}

static uint32_t rarest_part(const weft_map *map, const stamp_part *parts, uint32_t count) {
    uint32_t rarest = 0;
    double least = 0;
    for (uint32_t k = 0; k < count; k++) {
        double weight = 0;
        WEFT_EACH_BIT (value, parts[k].values, map->words)
            weight += map->rules->weights[value];
        if (k == 0 || weight < least) {
            rarest = k;
            least = weight;
        }
    }
    return rarest;
}

static uint32_t middle_part(const stamp_part *parts, uint32_t count) {
    weft_point sum = {0};
    for (uint32_t k = 0; k < count; k++)
        sum = point_plus(sum, parts[k].offset);
    weft_point mean = {sum.x / (int32_t)count, sum.y / (int32_t)count, sum.z / (int32_t)count};
    uint32_t middle = 0;
    int least = INT32_MAX;
    for (uint32_t k = 0; k < count; k++) {
        weft_point off = point_minus(parts[k].offset, mean);
        int distance = abs(off.x) + abs(off.y) + abs(off.z);
        middle = distance < least ? k : middle;
        least = WEFT_MIN(least, distance);
    }
    return middle;
}

static void add_image(weft_map *map, stamp_rule *rule, stamp_part *parts) {
    stamp_image *image = &rule->images[rule->image_count++];
    *image = (stamp_image){.parts = parts,
                           .rarest = rarest_part(map, parts, rule->part_count),
                           .middle = middle_part(parts, rule->part_count)};
    for (const stamp_part *part = parts; part < parts + rule->part_count; part++)
        for (uint32_t side = 0; side < weft_grid_turn_count(map->rules->grid); side++) {
            weft_point beyond = point_plus(part->offset, offset_beyond(map->topology, side));
            if (!weft_stamp_part_at(parts, rule->part_count, beyond))
                (void)WEFT_PUSH(map->pool, image->rim, (stamp_part){beyond, part->values});
        }
}

static const char *name_misfit(const drawer *job) {
    const stamp_part *part = weft_stamp_misfit(job->map, job->drawn.items, job->drawn.count);
    if (!part)
        return NULL;
    char text[128];
    weft_point at = point_at_offset(job->map->topology, (weft_point){0}, part->offset);
    (void)snprintf(text, sizeof text, "%s [%" PRId32 ", %" PRId32 "] %s",
                   job->map->rules->patterns.size ? "the pattern with its top left at the drawing's"
                                                  : "the tile at the drawing's",
                   at.x, at.y,
                   job->map->rules->patterns.size ? "is not in the sample"
                                                  : "does not fit its neighbour");
    return weft_copy_text(job->map->pool, text);
}

bool weft_stamp_find_images(weft_map *map, const weft_stamp_def *def, stamp_rule *rule) {
    drawer job = {.map = map, .size = def->drawing.size};
    job.size.z = job.size.z ? job.size.z : 1;
    if (!weft_stamp_words_init(&job.words, map) || !check_size(map, &def->drawing, job.size) ||
        !read_drawing(&job, def->drawing.cells))
        return false;
    rule->part_count = (uint32_t)job.drawn.count;
    rule->misfit = name_misfit(&job);
    uint32_t turn_count = def->rotate ? weft_grid_turn_count(map->rules->grid) : 1;
    for (uint32_t mirrored = 0; mirrored <= def->mirror; mirrored++)
        for (uint32_t turns = 0; turns < turn_count; turns++) {
            stamp_part *parts = move_parts(&job, (weft_pose){0, (uint8_t)turns, mirrored});
            if (parts && is_new(rule, parts) && !weft_stamp_misfit(map, parts, rule->part_count))
                add_image(map, rule, parts);
        }
    return weft_pool_ok(map->pool, NULL);
}
