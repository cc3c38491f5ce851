// The poses of a finished map that was read from a file.
#include <weft/bits.h>

#include "../model/design/painting.h"

static bool take_poses(const weft_painting *painting, const weft_paint_def *def, size_t words,
                       uint32_t *poses, weft_error *error) {
    for (weft_cell cell = 0; cell < weft_painting_cell_count(painting); cell++) {
        const uint64_t *set =
            def->cells[cell] == WEFT_NONE ? NULL : def->sets + def->cells[cell] * words;
        poses[cell] = set ? weft_bits_next(set, words, 0) : WEFT_NONE;
        if (set && weft_bits_several(set, words)) {
            weft_error_set(error, WEFT_ERROR_INPUT,
                           "what is painted here could be any of %u tiles or poses; use a JSON or "
                           "CSV map, which names them",
                           weft_bits_count(set, words));
            return weft_painting_locate(painting, cell, error);
        }
    }
    return true;
}

bool weft_painting_poses(const weft_painting *painting, const weft_design *design, uint32_t *poses,
                         weft_error *error) {
    weft_pool *scratch = weft_pool_new(weft_pool_allocator(painting->pool));
    weft_paint_def def = {0};
    bool matched = scratch && weft_match_painting(painting, design, NULL, true, scratch, &def);
    size_t words = weft_bits_words(weft_rules_pose_count(weft_design_rules(design)));
    matched =
        weft_pool_ok(scratch, error) && matched && take_poses(painting, &def, words, poses, error);
    weft_pool_free(scratch);
    return matched;
}
