// Probes the edges of tiles.
#include "edges.h"

#include "art.h"
#include "color.h"

enum { MOST_COLORS = 4096 };

static weft_color merged_color(weft_edges *edges, weft_color color) {
    color = color.alpha ? color : (weft_color){0};
    for (size_t k = 0; k < edges->colors.count; k++)
        if (weft_color_distance(edges->colors.items[k], color) <= edges->tolerance)
            return edges->colors.items[k];
    if (edges->tolerance > 0 && edges->colors.count < MOST_COLORS)
        (void)WEFT_PUSH(edges->pool, edges->colors, color);
    return color;
}

// The probes lie symmetrically, so that two edges that face each other are read at the same places.
static uint32_t probe_place(uint32_t probe, uint32_t probes, uint32_t length) {
    uint32_t nearer = WEFT_MIN(probe, probes - 1 - probe);
    uint32_t place = (uint32_t)((2 * (uint64_t)nearer + 1) * length / (2 * (uint64_t)probes));
    return nearer == probe ? place : length - 1 - place;
}

uint32_t weft_read_edge(weft_edges *edges, const weft_image *art, uint32_t side) {
    uint32_t length = side % 2 ? art->height : art->width;
    uint32_t probes = edges->probes ? WEFT_MIN(edges->probes, length) : length;
    if (!WEFT_RESERVE(edges->pool, edges->probed, probes))
        return 0;
    for (uint32_t probe = 0; probe < probes; probe++) {
        // A middle probe on an even edge is read at the same pixel from both sides.
        bool backwards = 2 * probe + 1 == probes && side >= WEFT_SOUTH;
        uint32_t place = probe_place(probe, probes, length);
        edges->probed.items[probe] = merged_color(
            edges, weft_edge_pixel(art, side, backwards ? length - 1 - place : place, 0));
    }
    return probes;
}
