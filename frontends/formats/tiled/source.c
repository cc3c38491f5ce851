// What a design keeps of the Tiled files that its tiles come from.
#include "tiled.h"

weft_tiled_source *weft_tiled_open_source(weft_draft *draft, const weft_layout *layout) {
    weft_design *design = draft->design;
    weft_stage stage = {.isometric = layout->isometric,
                        .tile_width = layout->box.width,
                        .tile_height = layout->box.height,
                        .hex_side = layout->hex_side};
    if (!weft_draft_set_grid(draft, layout->grid))
        return NULL;
    if (design->tiled && stage.isometric == design->stage.isometric &&
        stage.tile_width == design->stage.tile_width &&
        stage.tile_height == design->stage.tile_height)
        return design->tiled;
    if (draft->looks.count > 0) {
        weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                       "samples that are learnt together must all be Tiled maps, with one "
                       "orientation and tile size");
        return NULL;
    }
    design->stage = stage;
    design->tiled = WEFT_NEW(draft->pool, weft_tiled_source, 1);
    if (design->tiled)
        design->tiled->image_numbers.pool = draft->pool;
    draft->dress = weft_tiled_dress;
    return design->tiled;
}

bool weft_tiled_share_set(weft_draft *draft, weft_tiled_set *set) {
    weft_tiled_sets *sets = &draft->design->tiled->sets;
    const weft_tiled_set *known = weft_tiled_find_set(sets, set);
    if (known)
        set->name = known->name;
    return (!set->path || weft_draft_add_input(draft, set->path)) &&
           (known || weft_tiled_list_set(draft->pool, sets, set));
}

static size_t first_of(const weft_design *design, uint32_t pose) {
    return weft_rules_tile_base(design->rules, weft_rules_pose(design->rules, pose).tile) *
           design->tiled->layers.count;
}

bool weft_tiled_has_pose(const weft_design *design, uint32_t pose) {
    return design->tiled && first_of(design, pose) < design->tiled->tiles.count;
}

weft_tiled_tile weft_tiled_tile_in(const weft_design *design, uint32_t pose, uint32_t layer) {
    weft_tiled_tile tile = design->tiled->tiles.items[first_of(design, pose) + layer];
    // A sample's tiles have their flags already, and never turn.
    tile.flags |=
        weft_tiled_flags(weft_rules_grid(design->rules), weft_rules_pose(design->rules, pose));
    return tile;
}
