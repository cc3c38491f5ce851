// Each cell's neighbours, in the form that inner loops want. Nearly all of a grid's cells find
// theirs at the same offsets, so a cell stores one byte, which picks a row of offsets.
#ifndef WEFT_TOPOLOGY_LINKS_H
#define WEFT_TOPOLOGY_LINKS_H

#include <weft/bits.h>

#include "shape.h"

typedef struct link_row {
    uint32_t present;                 // a bit for each side that has a neighbour
    uint32_t offsets[WEFT_MAX_SIDES]; // modulo 2^32; 0 where there is none
    uint8_t backs[WEFT_MAX_SIDES];    // the side by which each looks back
} link_row;

typedef struct links {
    const uint8_t *row_of;       // by cell; NULL with holes or in a graph, which may need more rows
    const uint32_t *wide_row_of; // in its place
    const link_row *rows;
    uint32_t side_count, row_count;
} links;

// Some cells of a topology: those whose coordinates are below `extent` or, if there is a set of
// `members`, those.
typedef struct cell_range {
    weft_point extent;
    const uint64_t *members;
} cell_range;

// Links the cells of the range to each other. Returns false if out of memory.
bool weft_links_build(links *built, weft_pool *pool, const weft_topology *topology,
                      uint32_t side_count, cell_range range);

// The same for all cells and their usual sides.
static inline bool weft_links_of_all(links *built, weft_pool *pool, const weft_topology *topology) {
    return weft_links_build(built, pool, topology, topology->side_count,
                            (cell_range){topology->size, NULL});
}

static inline const link_row *links_of(const links *all, weft_cell cell) {
    return &all->rows[all->row_of ? all->row_of[cell] : all->wide_row_of[cell]];
}

static inline weft_cell link_at(const links *all, weft_cell cell, uint32_t side) {
    const link_row *row = links_of(all, cell);
    return (row->present >> side) & 1 ? cell + row->offsets[side] : WEFT_NONE;
}

static inline bool is_below(weft_point point, weft_point extent) {
    return point.x < extent.x && point.y < extent.y && point.z < extent.z;
}

static inline bool is_in_range(const weft_topology *topology, cell_range range, weft_cell cell) {
    return range.members ? weft_bits_has(range.members, cell)
                         : is_below(weft_topology_point(topology, cell), range.extent);
}

#endif
