// Each cell's neighbours, in the form that inner loops want. Nearly all of a grid's cells find
// theirs at the same offsets, so a cell stores one byte, which picks a row of offsets.
#ifndef WEFT_TOPOLOGY_LINKS_H
#define WEFT_TOPOLOGY_LINKS_H

#include "shape.h"

typedef struct link_row {
    uint32_t offsets[WEFT_MAX_SIDES]; // modulo 2^32; 0 where there is no neighbour
    uint32_t present;                 // a bit for each side that has one
} link_row;

typedef struct links {
    const uint8_t *row_of; // by cell
    const link_row *rows;
    uint32_t side_count;
} links;

// Links the cells whose coordinates are below `extent` to each other. Returns false if out of
// memory.
bool weft_links_build(links *built, weft_pool *pool, const weft_topology *topology,
                      uint32_t side_count, weft_point extent);

static inline const link_row *links_of(const links *all, weft_cell cell) {
    return &all->rows[all->row_of[cell]];
}

static inline weft_cell link_at(const links *all, weft_cell cell, uint32_t side) {
    const link_row *row = links_of(all, cell);
    return (row->present >> side) & 1 ? cell + row->offsets[side] : WEFT_NONE;
}

static inline bool is_below(weft_point point, weft_point extent) {
    return point.x < extent.x && point.y < extent.y && point.z < extent.z;
}

#endif
