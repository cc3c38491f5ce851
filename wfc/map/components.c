// Finds the connected components of what is walkable among decided cells.
#include "components.h"

#include <inttypes.h>

#include <weft/regions.h>

typedef struct labelling {
    const way *walked;
    const links *neighbors;
    const uint16_t *values;
    way_node *labels, *queue;
} labelling;

// The node that a step through that side leads to, or WEFT_NONE.
static way_node step(const labelling *job, way_node node, uint32_t side) {
    const way *walked = job->walked;
    weft_cell cell = cell_of_node(walked, node), other = link_at(job->neighbors, cell, side);
    if (other == WEFT_NONE || job->values[other] == NO_VALUE ||
        weft_open_lane(walked, job->values[cell], side) != lane_of_node(walked, node))
        return WEFT_NONE;
    uint32_t back = links_of(job->neighbors, cell)->backs[side];
    uint32_t lane = weft_open_lane(walked, job->values[other], back);
    return lane == WEFT_NONE ? WEFT_NONE : node_at(walked, other, lane);
}

static void flood(const labelling *job, way_node start) {
    size_t count = 0;
    job->labels[job->queue[count++] = start] = start;
    for (size_t next = 0; next < count; next++)
        for (uint32_t side = 0; side < job->neighbors->side_count; side++) {
            way_node node = step(job, job->queue[next], side);
            if (node != WEFT_NONE && job->labels[node] == WEFT_NONE)
                job->labels[job->queue[count++] = node] = start;
        }
}

way_node *weft_label_components(weft_pool *pool, const way *walked, const links *neighbors,
                                const uint16_t *values, size_t cell_count) {
    size_t node_count = cell_count << walked->lane_bits;
    labelling job = {walked, neighbors, values, WEFT_NEW(pool, way_node, node_count),
                     WEFT_NEW(pool, way_node, node_count)};
    if (!job.labels || !job.queue)
        return NULL;
    memset(job.labels, 0xff, node_count * sizeof *job.labels);
    for (way_node node = 0; node < node_count; node++) {
        uint16_t value = values[cell_of_node(walked, node)];
        if (job.labels[node] == WEFT_NONE && value != NO_VALUE &&
            weft_bits_has(walked->walkable[lane_of_node(walked, node)].yes, value))
            flood(&job, node);
    }
    weft_release(pool, job.queue);
    return job.labels;
}

// Gives each cell one of the values that show its pose, which are all alike to a way.
static const uint16_t *values_showing(const weft_map *map, const uint32_t *poses, weft_pool *pool) {
    const weft_rules *rules = map->rules;
    uint16_t *value_of = WEFT_NEW(pool, uint16_t, rules->pose_count);
    uint16_t *values = WEFT_NEW(pool, uint16_t, map->cell_count);
    if (!value_of || !values)
        return NULL;
    memset(value_of, 0xff, rules->pose_count * sizeof *value_of);
    for (uint32_t value = 0; value < rules->value_count; value++)
        value_of[rules->value_pose[value]] = (uint16_t)value;
    for (weft_cell cell = 0; cell < map->cell_count; cell++) {
        bool blank = poses[cell] == WEFT_NONE || is_hole(map->topology, cell);
        if (!blank && poses[cell] >= rules->pose_count) {
            weft_pool_fail(pool, WEFT_ERROR_INPUT, "there is no pose %" PRIu32, poses[cell]);
            return NULL;
        }
        values[cell] = blank ? NO_VALUE : value_of[poses[cell]];
    }
    return values;
}

static uint32_t first_open_lane(const way *walked, uint16_t value) {
    for (uint32_t side = 0; value != NO_VALUE && side < walked->links.side_count; side++) {
        uint32_t lane = weft_open_lane(walked, value, side);
        if (lane != WEFT_NONE)
            return lane;
    }
    return 0;
}

// A region's number does not depend on how many lanes the way happens to use.
static uint32_t region_number(const way *walked, way_node first) {
    if (first == WEFT_NONE)
        return WEFT_NONE;
    return cell_of_node(walked, first) * WEFT_MAX_LANES + lane_of_node(walked, first);
}

static void find_regions(const weft_map *map, weft_way def, const uint32_t *poses,
                         uint32_t *regions, weft_pool *pool) {
    way walked;
    if (!weft_way_compile_in(pool, map, def, &walked))
        return;
    const uint16_t *values = values_showing(map, poses, pool);
    const way_node *labels =
        values ? weft_label_components(pool, &walked, &walked.links, values, map->cell_count)
               : NULL;
    for (weft_cell cell = 0; labels && cell < map->cell_count; cell++) {
        way_node node = node_at(&walked, cell, first_open_lane(&walked, values[cell]));
        regions[cell] = region_number(&walked, labels[node]);
    }
}

bool weft_map_regions(const weft_map *map, weft_way def, const uint32_t *poses, uint32_t *regions,
                      weft_error *error) {
    weft_pool *scratch = weft_pool_new(weft_pool_allocator(map->pool));
    if (scratch)
        find_regions(map, def, poses, regions, scratch);
    bool found = weft_pool_ok(scratch, error);
    weft_pool_free(scratch);
    return found;
}
