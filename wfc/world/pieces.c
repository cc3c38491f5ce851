// Finds the pieces of what is walkable in an area, and the largest of them.
#include "../map/components.h"
#include "world_data.h"

bool weft_find_pieces(pieces *found, weft_pool *pool, const way *walked, const area *cells,
                      const cell_value *values) {
    size_t cell_count = cells->topology->cell_count, node_count = cell_count << walked->lane_bits;
    way_node *piece_of = weft_label_components(pool, walked, &cells->links, values, cell_count);
    uint32_t *sizes = WEFT_NEW(pool, uint32_t, node_count), most = 0;
    if (!piece_of || !sizes)
        return false;
    *found = (pieces){piece_of, WEFT_NONE};
    for (way_node node = 0; node < node_count; node++)
        if (piece_of[node] != WEFT_NONE)
            sizes[piece_of[node]]++;
    for (way_node piece = 0; piece < node_count; piece++)
        if (sizes[piece] > most)
            most = sizes[found->largest = piece];
    weft_release(pool, sizes);
    return true;
}
