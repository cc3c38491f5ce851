// Matches the layers of a painted Tiled map with those of a design.
#include <string.h>

#include "painting.h"
#include "spelling.h"

// Whether the design has the tile on its lowest layer, however it is flipped.
static bool is_lowest_tile(const weft_design *design, const char *name) {
    for (size_t k = 0; k < design->stacks.count; k++)
        if (design->stacks.items[k].names[0] && strcmp(design->stacks.items[k].names[0], name) == 0)
            return true;
    return weft_find_tile(design->rules, name) != WEFT_NONE;
}

// By entry of the painting's palette. Returns NULL if out of memory.
static const bool *find_known_tiles(const weft_painting *painting, const weft_design *design,
                                    weft_pool *pool) {
    const weft_paint *palette = weft_painting_palette(painting, design, pool);
    bool *known = WEFT_NEW(pool, bool, painting->palette.count);
    for (size_t k = 0; !weft_pool_error(pool) && k < painting->palette.count; k++)
        known[k] = is_lowest_tile(design, palette[k].name);
    return weft_pool_error(pool) ? NULL : known;
}

// How likely a layer is to be the one to fill.
typedef enum fitness { PLAN, FOREIGN, BLANK, KNOWN } fitness;

static fitness fitness_of(const weft_painting *painting, const bool *known, uint32_t layer) {
    if (weft_is_plan_layer(painting->layers.items[layer].name))
        return PLAN;
    size_t count = weft_painting_cell_count(painting);
    const uint32_t *cells = painting->cells.items + layer * count;
    fitness found = BLANK;
    for (size_t cell = 0; cell < count && found != KNOWN; cell++)
        if (cells[cell] != WEFT_NONE)
            found = known[cells[cell]] ? KNOWN : FOREIGN;
    return found;
}

// The lowest of the fittest layers beneath `above`, which may be WEFT_NONE. If there is such a
// layer, the map is laid out like the sample, and only one with the design's tiles will do.
static uint32_t likeliest_layer(const weft_painting *painting, const bool *known, uint32_t above) {
    uint32_t found = WEFT_NONE;
    fitness best = above == WEFT_NONE ? PLAN : BLANK;
    for (uint32_t layer = 0; layer < WEFT_MIN(painting->layers.count, above); layer++) {
        fitness own = fitness_of(painting, known, layer);
        found = own > best ? layer : found;
        best = WEFT_MAX(best, own);
    }
    return found;
}

static bool is_taken(const uint32_t *taken, size_t count, uint32_t layer) {
    while (count > 0 && taken[count - 1] != layer)
        count--;
    return count > 0;
}

// Layers of one name pair off in their order, and a hidden one does not stand in for a visible one
// that is there.
static uint32_t layer_named(const weft_painting *painting, weft_layer_name wanted,
                            const uint32_t *taken, size_t count) {
    uint32_t found = WEFT_NONE;
    for (uint32_t layer = 0; layer < painting->layers.count; layer++) {
        weft_layer_name own = painting->layers.items[layer];
        if (!weft_same_word(own.name, wanted.name) || is_taken(taken, count, layer))
            continue;
        if (own.visible == wanted.visible)
            return layer;
        found = WEFT_MIN(found, layer);
    }
    return found;
}

bool weft_match_layers(const weft_painting *painting, const weft_design *design, uint32_t *layers,
                       weft_pool *pool) {
    layers[0] = 0;
    if (!weft_is_from_editor(painting))
        return !design->fill_layer || weft_has_editor_sample(design) ||
               weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "%s: it is not a Tiled map, so it has no layer \"%s\"",
                              painting->origin, design->fill_layer);
    weft_error error;
    if (design->fill_layer && design->layers.count <= 1)
        return weft_painting_layer(painting, design->fill_layer, NULL, layers, &error) ||
               weft_pool_fail(pool, error.status, "%s", error.message);
    uint32_t lowest = layers[0] = WEFT_NONE;
    for (size_t own = 0; own < design->layers.count; own++) {
        layers[own] = layer_named(painting, design->layers.items[own], layers, own);
        lowest = WEFT_MIN(lowest, layers[own]);
    }
    const bool *known = layers[0] == WEFT_NONE ? find_known_tiles(painting, design, pool) : NULL;
    if (known)
        layers[0] = likeliest_layer(painting, known, lowest);
    return !weft_pool_error(pool);
}
