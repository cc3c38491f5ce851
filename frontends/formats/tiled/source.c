// What a design keeps of the Tiled files that its tiles come from.
#include "tiled.h"

weft_tiled_source *weft_tiled_open_source(weft_builder *builder, const weft_layout *layout) {
    weft_design *design = builder->design;
    weft_projection projection = {.isometric = layout->isometric,
                                  .tile_width = layout->box.width,
                                  .tile_height = layout->box.height,
                                  .hex_side = layout->hex_side};
    if (!weft_builder_set_grid(builder, layout->grid))
        return NULL;
    if (design->tiled && projection.isometric == design->projection.isometric &&
        projection.tile_width == design->projection.tile_width &&
        projection.tile_height == design->projection.tile_height)
        return design->tiled;
    if (builder->looks.count > 0) {
        weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                       "samples that are learnt together must all be Tiled maps, with one "
                       "orientation and tile size");
        return NULL;
    }
    design->projection = projection;
    design->tiled = WEFT_NEW(builder->pool, weft_tiled_source, 1);
    if (design->tiled)
        design->tiled->image_numbers.pool = builder->pool;
    builder->finish_looks = weft_tiled_finish_looks;
    return design->tiled;
}

bool weft_tiled_share_set(weft_builder *builder, weft_tiled_set *set) {
    weft_tiled_sets *sets = &builder->design->tiled->sets;
    const weft_tiled_set *known = weft_tiled_find_set(sets, set);
    if (known)
        set->name = known->name;
    return (!set->path || weft_builder_add_input(builder, set->path)) &&
           (known || weft_tiled_list_set(builder->pool, sets, set));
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
    // A sample's tiles have their flags already, and never turn. A large tile may turn where the
    // one beneath it cannot.
    weft_pose lying = weft_rules_pose(design->rules, pose);
    lying.tile = weft_rules_tile_base(design->rules, lying.tile);
    if (weft_rules_find_pose(design->rules, lying) != WEFT_NONE)
        tile.flags |= weft_tiled_flags(weft_rules_grid(design->rules), lying);
    return tile;
}
