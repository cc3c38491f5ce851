// A painting's palette and layers, and errors that point into it.
#include "painting.h"

#include <string.h>

#include "spelling.h"

void weft_painting_discard(weft_painting *painting) {
    if (painting)
        weft_pool_free(painting->pool);
}

uint32_t weft_painting_add(weft_painting *painting, weft_paint paint) {
    if (painting->palette.count == WEFT_MAX_TILES)
        weft_pool_fail(painting->pool, WEFT_ERROR_LIMIT,
                       "it has more than %d different tiles or colours", WEFT_MAX_TILES);
    bool added =
        !weft_pool_error(painting->pool) && WEFT_PUSH(painting->pool, painting->palette, paint);
    return added ? (uint32_t)painting->palette.count - 1 : WEFT_NONE;
}

const weft_paint *weft_painting_palette(const weft_painting *painting, const weft_design *design,
                                        weft_pool *pool) {
    return painting->tiled && design->tiled ? painting->name_tiles(painting, design, pool)
                                            : painting->palette.items;
}

bool weft_painting_check_size(const weft_painting *painting, weft_point size, weft_error *error) {
    char own[WEFT_POINT_NAME_SIZE], wanted[WEFT_POINT_NAME_SIZE];
    return memcmp(&size, &painting->size, sizeof size) == 0 ||
           weft_error_set(error, WEFT_ERROR_INPUT, "%s: the map is %s, not %s", painting->origin,
                          weft_name_size(painting->size, own), weft_name_size(size, wanted));
}

bool weft_painting_locate(const weft_painting *painting, weft_cell cell, weft_error *error) {
    weft_point size = painting->size;
    int32_t row = (int32_t)cell / size.x;
    char name[WEFT_POINT_NAME_SIZE];
    weft_name_point((weft_point){(int32_t)cell % size.x, row % size.y, row / size.y}, size.z > 1,
                    name);
    return weft_error_prefix(error, "%s: cell %s", painting->origin, name);
}

bool weft_is_plan_layer(const char *name) {
    return weft_same_word(name, "mask") || weft_same_word(name, "classes");
}

bool weft_painting_layer(const weft_painting *painting, const char *name, const char *usual,
                         uint32_t *layer, weft_error *error) {
    weft_suggestion suggestion = {.word = name ? name : usual};
    for (*layer = 0; *layer < painting->layers.count; ++*layer) {
        if (weft_same_word(painting->layers.items[*layer].name, suggestion.word))
            return true;
        weft_suggest(&suggestion, painting->layers.items[*layer].name);
    }
    *layer = 0;
    if (!name)
        return true;
    weft_error_unknown(error, "tile layer", &suggestion);
    return weft_error_prefix(error, "%s", painting->origin);
}

weft_tile weft_tile_of_entity(const weft_rules *rules, const char *name) {
    for (weft_tile tile = 0; tile < weft_rules_tile_count(rules); tile++)
        if (weft_rules_tile_base(rules, tile) != tile &&
            weft_same_word(weft_rules_tile_name(rules, tile), name))
            return tile;
    return WEFT_NONE;
}
