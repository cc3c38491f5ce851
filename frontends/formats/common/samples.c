// Learning from samples with one layer.
#include "samples.h"

weft_tile weft_add_plain_tile(weft_draft *draft, const char *name, weft_look look) {
    if (draft->looks.count == WEFT_MAX_TILES) {
        weft_error_set(&draft->error, WEFT_ERROR_LIMIT,
                       "it has more than %d different %s, and each would be a tile; a sample works "
                       "best with a handful",
                       WEFT_MAX_TILES, look.color ? "colours" : "characters");
        return WEFT_NONE;
    }
    return weft_draft_add_tile(draft, &(weft_tile_def){.name = name}, look);
}

bool weft_read_plain_sample(weft_draft *draft, const char *path, weft_cell_reader *read,
                            weft_lesson usual, weft_lesson lesson) {
    if (draft->design->tiled || lesson.layer)
        return weft_error_set(
            &draft->error, WEFT_ERROR_INPUT,
            "it is not a Tiled map, so it has no layers and cannot be learnt with one");
    weft_sample_def sample = {.stagger_even = draft->stagger_even};
    return read(draft, path, &sample) && weft_settle_lesson(draft, usual, &lesson) &&
           weft_learn_sample(draft, sample, lesson);
}
