// Finds the connected pieces of what is walkable among cells that all have their values.
#include "world_data.h"

typedef struct survey {
    const way *walked;
    const area *cells;
    const cell_value *values;
    uint32_t *piece_of;
    way_node *queue;
} survey;

uint32_t weft_open_lane(const way *walked, cell_value value, uint32_t side) {
    for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++)
        if (weft_bits_has(walked->open[lane][side].yes, value))
            return lane;
    return WEFT_NONE;
}

// The node that a step through that side leads to, or WEFT_NONE.
static way_node step(const survey *job, way_node node, uint32_t side) {
    const way *walked = job->walked;
    weft_cell cell = cell_of_node(walked, node), other = link_at(&job->cells->links, cell, side);
    if (other == WEFT_NONE ||
        weft_open_lane(walked, job->values[cell], side) != lane_of_node(walked, node))
        return WEFT_NONE;
    uint32_t back = links_of(&job->cells->links, cell)->backs[side];
    uint32_t lane = weft_open_lane(walked, job->values[other], back);
    return lane == WEFT_NONE ? WEFT_NONE : node_at(walked, other, lane);
}

// Names a piece after the node that it is found from, and returns its size.
static size_t flood(const survey *job, way_node start) {
    size_t count = 0;
    job->piece_of[job->queue[count++] = start] = start;
    for (size_t next = 0; next < count; next++)
        for (uint32_t side = 0; side < job->cells->links.side_count; side++) {
            way_node node = step(job, job->queue[next], side);
            if (node != WEFT_NONE && job->piece_of[node] == WEFT_NONE)
                job->piece_of[job->queue[count++] = node] = start;
        }
    return count;
}

bool weft_find_pieces(pieces *found, weft_pool *pool, const way *walked, const area *cells,
                      const cell_value *values) {
    size_t node_count = (size_t)cells->topology->cell_count << walked->lane_bits, most = 0;
    survey job = {walked, cells, values, WEFT_NEW(pool, uint32_t, node_count),
                  WEFT_NEW(pool, way_node, node_count)};
    if (!job.piece_of || !job.queue)
        return false;
    memset(job.piece_of, 0xff, node_count * sizeof *job.piece_of);
    *found = (pieces){job.piece_of, WEFT_NONE};
    for (way_node node = 0; node < node_count; node++) {
        const uint64_t *walkable = walked->walkable[lane_of_node(walked, node)].yes;
        if (job.piece_of[node] != WEFT_NONE ||
            !weft_bits_has(walkable, values[cell_of_node(walked, node)]))
            continue;
        size_t size = flood(&job, node);
        if (size > most)
            found->largest = node;
        most = WEFT_MAX(most, size);
    }
    weft_release(pool, job.queue);
    return true;
}
