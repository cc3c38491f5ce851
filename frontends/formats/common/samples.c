// Learning from samples with one layer.
#include "samples.h"

weft_tile weft_add_plain_tile(weft_builder *builder, const char *name, weft_look look) {
    if (builder->looks.count == WEFT_MAX_TILES) {
        weft_error_set(&builder->error, WEFT_ERROR_LIMIT,
                       "it has more than %d different %s, and each would be a tile; a sample works "
                       "best with a handful",
                       WEFT_MAX_TILES, look.color ? "colours" : "characters");
        return WEFT_NONE;
    }
    return weft_builder_add_tile(builder, &(weft_tile_def){.name = name}, look);
}

bool weft_read_plain_sample(weft_builder *builder, const char *path, weft_cell_reader *read,
                            weft_sample_options usual, weft_sample_options options) {
    if (builder->design->tiled || builder->design->ldtk || options.layer)
        return weft_error_set(
            &builder->error, WEFT_ERROR_INPUT,
            "it is not a Tiled map, so it has no layers and cannot be learnt with one");
    weft_sample_def sample = {.stagger_even = builder->stagger_even};
    return read(builder, path, &sample) && weft_complete_sample_options(builder, usual, &options) &&
           weft_learn_sample(builder, sample, options);
}
