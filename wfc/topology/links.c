// Finds the rows of offsets that a topology's cells need.
#include <weft/catalog.h>

#include "links.h"

typedef struct linker {
    const weft_topology *topology;
    uint32_t side_count;
    cell_range range;
    weft_catalog rows;
} linker;

// Returns WEFT_NONE if out of memory.
static uint32_t number_row(linker *job, weft_cell cell) {
    const weft_topology *topology = job->topology;
    link_row row = {0};
    uint32_t sides = is_in_range(topology, job->range, cell) ? job->side_count : 0;
    for (uint32_t side = 0; side < sides; side++) {
        weft_cell other = weft_topology_neighbor(topology, cell, side);
        if (other == WEFT_NONE || !is_in_range(topology, job->range, other))
            continue;
        row.offsets[side] = other - cell;
        row.present |= 1U << side;
        row.backs[side] =
            (uint8_t)(topology->graph
                          ? topology->graph[(size_t)cell * topology->side_count + side].back
                          : weft_grid_opposite(topology->grid, side));
    }
    return weft_catalog_add(&job->rows, &row, sizeof row);
}

static const uint8_t *link_grid(linker *job, weft_pool *pool) {
    const weft_topology *topology = job->topology;
    uint8_t *row_of = WEFT_NEW(pool, uint8_t, topology->cell_count);
    for (weft_cell cell = 0; row_of && cell < topology->cell_count;)
        for (int32_t x = 0; x < topology->size.x; x++, cell++) {
            // Away from its ends, a line of any grid repeats every two cells.
            bool repeats = x > 2 && x < job->range.extent.x - 1;
            row_of[cell] = repeats ? row_of[cell - 2] : (uint8_t)number_row(job, cell);
        }
    return row_of;
}

static const uint32_t *link_each(linker *job, weft_pool *pool) {
    uint32_t *row_of = WEFT_NEW(pool, uint32_t, job->topology->cell_count);
    for (weft_cell cell = 0; row_of && cell < job->topology->cell_count; cell++)
        row_of[cell] = number_row(job, cell);
    return row_of;
}

bool weft_links_build(links *built, weft_pool *pool, const weft_topology *topology,
                      uint32_t side_count, cell_range range) {
    linker job = {topology, side_count, range, {.pool = pool}};
    *built = (links){.side_count = side_count};
    if (topology->holes || topology->graph)
        built->wide_row_of = link_each(&job, pool);
    else
        built->row_of = link_grid(&job, pool);
    built->row_count = (uint32_t)job.rows.keys.count;
    link_row *rows = WEFT_NEW(pool, link_row, built->row_count);
    for (uint32_t k = 0; rows && k < built->row_count; k++)
        rows[k] = *(const link_row *)job.rows.keys.items[k];
    built->rows = rows;
    return weft_pool_ok(pool, NULL);
}
