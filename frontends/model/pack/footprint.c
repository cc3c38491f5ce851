// The cells and the outline of a large tile in a packed model.
#include <weft/large.h>

#include "packer.h"

static void pack_shape(const weft_packer *packer, cJSON *entry, const weft_footprint *footprint) {
    weft_point size = footprint->size;
    const bool *hole = footprint->holes;
    char *text = WEFT_NEW(packer->pool, char, (size_t)size.x + 1);
    cJSON *list = weft_pack_add(packer, entry, "shape", cJSON_CreateArray()), *rows = list;
    for (int32_t line = 0; text && line < size.y * WEFT_MAX(size.z, 1); line++) {
        if (packer->grid == WEFT_GRID_CUBE && line % size.y == 0)
            rows = weft_pack_add(packer, list, NULL, cJSON_CreateArray());
        for (int32_t x = 0; x < size.x; x++)
            text[x] = *hole++ ? '.' : '#';
        weft_pack_add(packer, rows, NULL, cJSON_CreateString(text));
    }
}

void weft_pack_footprint(const weft_packer *packer, cJSON *entry, const weft_tile_def *def) {
    const weft_footprint *footprint = def->footprint;
    weft_point size = footprint->size;
    if (footprint->holes)
        pack_shape(packer, entry, footprint);
    else
        weft_pack_add(packer, entry, "size",
                      cJSON_CreateIntArray((int[]){size.x, size.y, size.z}, size.z > 1 ? 3 : 2));
    cJSON *sides =
        def->sockets ? weft_pack_add(packer, entry, "sockets", cJSON_CreateArray()) : NULL;
    for (uint32_t side = 0; sides && side < weft_grid_socket_count(packer->grid); side++)
        if (footprint->sockets[side])
            weft_pack_names(packer, sides, NULL, footprint->sockets[side]);
        else
            weft_pack_word(packer, sides, NULL, def->sockets[side]);
    if (footprint->inside)
        weft_pack_word(packer, entry, "inside", footprint->inside);
}
