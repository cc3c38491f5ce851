// The connected regions of a map, finished or not.
#ifndef WEFT_REGIONS_H
#define WEFT_REGIONS_H

#include <weft/ways.h>

WEFT_BEGIN_DECLS

// Takes a palette index or WEFT_NONE for each cell, as from weft_map_read. Gives each walkable cell
// a number that it shares with the cells that it can walk to, and any other cell WEFT_NONE. A cell
// with several lanes goes with the lane of its first open side. A `via` that no socket has opens no
// side. The map is not changed, so threads may share it.
WEFT_API bool weft_map_regions(const weft_map *map, weft_way def, const uint32_t *poses,
                               uint32_t *regions, weft_error *error);

WEFT_END_DECLS

#endif
