// Finds the few rows of offsets that a grid's cells need.
#include "links.h"

#include <string.h>

typedef struct linker {
    const weft_topology *topology;
    uint32_t side_count;
    weft_point extent;
    weft_pool *pool;
    WEFT_ARRAY(link_row) rows;
} linker;

static link_row row_at(const linker *job, weft_cell cell) {
    const weft_topology *topology = job->topology;
    link_row row = {0};
    if (!is_below(weft_topology_point(topology, cell), job->extent))
        return row;
    for (uint32_t side = 0; side < job->side_count; side++) {
        weft_cell other = weft_topology_neighbor(topology, cell, side);
        if (other != WEFT_NONE && is_below(weft_topology_point(topology, other), job->extent)) {
            row.offsets[side] = other - cell;
            row.present |= 1U << side;
        }
    }
    return row;
}

static uint8_t number_row(linker *job, link_row row) {
    size_t index = 0;
    while (index < job->rows.count && memcmp(&job->rows.items[index], &row, sizeof row) != 0)
        index++;
    if (index == job->rows.count)
        (void)WEFT_PUSH(job->pool, job->rows, row);
    return (uint8_t)index;
}

bool weft_links_build(links *built, weft_pool *pool, const weft_topology *topology,
                      uint32_t side_count, weft_point extent) {
    linker job = {topology, side_count, extent, pool, {0}};
    uint8_t *row_of = WEFT_NEW(pool, uint8_t, topology->cell_count);
    for (weft_cell cell = 0; row_of && cell < topology->cell_count;)
        for (int32_t x = 0; x < topology->size.x; x++, cell++) {
            // Away from its ends, a line of any grid repeats every two cells.
            bool repeats = x > 2 && x < extent.x - 1;
            row_of[cell] = repeats ? row_of[cell - 2] : number_row(&job, row_at(&job, cell));
        }
    *built = (links){row_of, job.rows.items, side_count};
    return weft_pool_ok(pool, NULL);
}
