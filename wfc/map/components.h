// The connected components of what is walkable among decided cells.
#ifndef WEFT_MAP_COMPONENTS_H
#define WEFT_MAP_COMPONENTS_H

#include "way.h"

// In place of the value of a cell that is undecided, or a hole. No rules have so many values.
enum { NO_VALUE = UINT16_MAX };

// For each node of the cells, the first node of its component, or WEFT_NONE if it is not walkable.
// The cells need not be those of the way's map. Returns NULL if the pool is out of memory.
way_node *weft_label_components(weft_pool *pool, const way *walked, const links *neighbors,
                                const uint16_t *values, size_t cell_count);

#endif
