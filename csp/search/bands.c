// The edges of bands: fractal noise, in which each wave is as high as it is long.
#include "bands.h"

enum {
    LONGEST_WAVE = 128,
    SHORTEST_WAVE = 4,
    DEPTH = 2 * LONGEST_WAVE, // more than the sum of the waves' heights
};

bool weft_bands_init(bands *made, weft_store *store, bool wanted) {
    const weft_model *model = store->model;
    *made = (bands){.row = 1};
    for (size_t index = 0; wanted && index < model->blocks.count; index++)
        if (model->blocks.items[index].count > BAND)
            made->longest = WEFT_MAX(made->longest, model->blocks.items[index].count);
    if (made->longest == 0)
        return true;
    // A band of a few rows cannot follow an edge, but would spread over many times its size.
    if (model->row_length > 1 && model->row_length <= BAND / 8) {
        made->row = model->row_length;
        made->depth = DEPTH;
    }
    made->edge = WEFT_NEW(store->pool, uint8_t, made->row);
    return made->edge != NULL;
}

static void add_wave(bands *all, uint32_t length, weft_random *random) {
    uint32_t along = (uint32_t)weft_random_below(random, length);
    uint32_t to = (uint32_t)weft_random_below(random, length), from = to;
    for (uint32_t column = 0; column < all->row; column++, along = (along + 1) % length) {
        if (along == 0 || column == 0) {
            from = to;
            to = (uint32_t)weft_random_below(random, length);
        }
        all->edge[column] += (uint8_t)((from * (length - along) + to * along) / length);
    }
}

void weft_bands_advance(bands *all, weft_random *random) {
    all->opened++;
    memset(all->edge, 0, all->row);
    for (uint32_t length = LONGEST_WAVE; all->depth > 0 && length >= SHORTEST_WAVE; length /= 2)
        add_wave(all, length, random);
}
