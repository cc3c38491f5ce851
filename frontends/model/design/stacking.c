// Lays the layers of a design over each other.
#include "stacking.h"

#include "spelling.h"

weft_design weft_layer_view(const weft_design *design, size_t layer) {
    if (design->stacked.count == 0)
        return *design;
    weft_design view = *design->stacked.items[layer];
    view.topology = design->topology;
    view.map = design->map;
    view.fill = design->fill;
    view.kept = design->kept;
    view.edge_sockets = design->edge_sockets;
    view.fill_layer = layer > 0 ? weft_rules_layer_name(design->rules, layer) : design->fill_layer;
    return view;
}

bool weft_is_empty_on(const weft_design *design, uint32_t pose, size_t layer) {
    return weft_rules_pose(weft_rules_layer(design->rules, layer),
                           weft_rules_layer_pose(design->rules, pose, layer))
               .tile == weft_rules_layer_empty(design->rules, layer);
}

size_t weft_top_layer(const weft_design *design, uint32_t pose) {
    size_t layer = weft_rules_layer_count(design->rules) - 1;
    while (layer > 0 && weft_is_empty_on(design, pose, layer))
        layer--;
    return layer;
}

size_t weft_layer_with_tile(const weft_design *design, const char *name) {
    size_t layer = weft_rules_layer_count(design->rules) - 1;
    while (layer > 0 && weft_find_tile(weft_rules_layer(design->rules, layer), name) == WEFT_NONE)
        layer--;
    return layer;
}

const weft_look *weft_design_layer_look(const weft_design *design, size_t layer, uint32_t pose) {
    return weft_design_look(design->stacked.count > 0 ? design->stacked.items[layer] : design,
                            pose);
}

// A layer of the model is one layer of a Tiled map, which is found by its name.
static bool check_tiled_layers(weft_builder *builder, const weft_design *layer, const char *name) {
    const weft_design *lowest = builder->design->stacked.items[0];
    if (layer->layers.count > 1)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "its sample has several layers; choose one with \"layer\"");
    bool taken = weft_is_plan_layer(name) || weft_same_word(name, WEFT_USUAL_LAYER);
    for (size_t k = 0; k < lowest->layers.count; k++)
        taken |= weft_same_word(lowest->layers.items[k].name, name);
    for (size_t k = 1; k < weft_rules_layer_count(builder->design->rules); k++)
        taken |= weft_same_word(weft_rules_layer_name(builder->design->rules, k), name);
    return !taken || weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                                    "the name \"%s\" is taken by another layer, or kept for one in "
                                    "Tiled maps; choose another",
                                    name);
}

bool weft_builder_add_layer(weft_builder *builder, weft_design *layer, weft_layer_def def) {
    weft_design *design = builder->design;
    // The copy shares the pool and the rules of the whole, which frees both.
    weft_design *lowest =
        design->stacked.count == 0 ? weft_copy(builder->pool, design, 1, sizeof *design) : NULL;
    if (weft_pool_error(builder->pool) ||
        (lowest && !WEFT_PUSH(builder->pool, design->stacked, lowest)) ||
        !WEFT_PUSH(builder->pool, design->stacked, layer)) {
        weft_design_free(layer);
        return false;
    }
    for (weft_names input = layer->inputs.items; *input; input++)
        if (!weft_builder_add_input(builder, *input))
            return false;
    def.rules = layer->rules;
    if (!check_tiled_layers(builder, layer, def.name) ||
        !WEFT_RESERVE(builder->pool, design->lower_rules, design->lower_rules.count + 1))
        return false;
    weft_rules *rules = weft_rules_stack(design->rules, &def, &builder->error);
    if (!rules)
        return false;
    design->lower_rules.items[design->lower_rules.count++] = design->rules;
    design->rules = rules;
    return true;
}

// The constraints look up tiles by name, and need to know no more of them.
static bool name_stacks(weft_builder *builder) {
    weft_design *design = builder->design;
    weft_tileset_free(builder->tileset);
    builder->tileset = weft_tileset_new(weft_pool_allocator(builder->pool));
    builder->names.count = builder->looks.count = 0;
    memset(&design->tiles, 0, sizeof design->tiles);
    for (weft_tile tile = 0; builder->tileset && tile < weft_rules_tile_count(design->rules);
         tile++)
        if (weft_builder_add_tile(
                builder, &(weft_tile_def){.name = weft_rules_tile_name(design->rules, tile)},
                (weft_look){0}) == WEFT_NONE)
            return false;
    return builder->tileset != NULL;
}

static bool take_looks(weft_builder *builder) {
    weft_design *design = builder->design;
    size_t count = weft_rules_pose_count(design->rules);
    design->looks = WEFT_NEW(builder->pool, weft_look, count);
    for (uint32_t pose = 0; design->looks && pose < count; pose++) {
        size_t top = weft_top_layer(design, pose);
        design->looks[pose] =
            *weft_design_layer_look(design, top, weft_rules_layer_pose(design->rules, pose, top));
    }
    return design->looks != NULL;
}

// The size of a layer's largest picture, or of its voxels.
static weft_point measure_art(const weft_design *layer) {
    weft_point size = {0};
    for (uint32_t pose = 0; pose < weft_rules_pose_count(layer->rules); pose++) {
        const weft_image *image = layer->looks[pose].image;
        const weft_voxels *voxels = layer->looks[pose].voxels;
        if (voxels)
            return (weft_point){(int32_t)voxels->width, (int32_t)voxels->height,
                                (int32_t)voxels->depth};
        if (image)
            size = (weft_point){WEFT_MAX(size.x, (int32_t)image->width),
                                WEFT_MAX(size.y, (int32_t)image->height), 0};
    }
    return size;
}

static bool check_voxels(weft_builder *builder) {
    weft_point first = {0};
    for (size_t k = 0; k < builder->design->stacked.count; k++) {
        weft_point own = measure_art(builder->design->stacked.items[k]);
        first = first.z ? first : own;
        if (own.z && memcmp(&own, &first, sizeof own) != 0)
            return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                                  "one layer's tiles are %dx%dx%d voxels, but another's are "
                                  "%dx%dx%d; give all tiles one size",
                                  first.x, first.y, first.z, own.x, own.y, own.z);
    }
    return true;
}

// The cells are those of the layers that come from Tiled, or else fit the largest picture.
static bool choose_cells(weft_builder *builder, weft_projection *cells) {
    const weft_design *design = builder->design;
    for (size_t k = 0; k < design->stacked.count; k++) {
        const weft_projection *own = &design->stacked.items[k]->projection;
        weft_point art = measure_art(design->stacked.items[k]);
        if (own->tile_width && !cells->tile_width)
            *cells = *own;
        if (own->tile_width &&
            (own->tile_width != cells->tile_width || own->tile_height != cells->tile_height ||
             own->isometric != cells->isometric))
            return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                                  "the layers that come from Tiled must have one orientation and "
                                  "tile size");
        cells->width =
            cells->tile_width ? cells->tile_width : WEFT_MAX(cells->width, (uint32_t)art.x);
        cells->height =
            cells->tile_width ? cells->tile_height : WEFT_MAX(cells->height, (uint32_t)art.y);
    }
    cells->left = cells->top = 0;
    cells->layered = NULL;
    return true;
}

// Widens the frame of the whole to take in that of a layer.
static void take_in(weft_projection *whole, const weft_projection *own) {
    int32_t right = WEFT_MAX(whole->left + (int32_t)whole->width, own->left + (int32_t)own->width);
    int32_t bottom = WEFT_MAX(whole->top + (int32_t)whole->height, own->top + (int32_t)own->height);
    whole->left = WEFT_MIN(whole->left, own->left);
    whole->top = WEFT_MIN(whole->top, own->top);
    whole->width = (uint32_t)(right - whole->left);
    whole->height = (uint32_t)(bottom - whole->top);
}

// Art from Tiled keeps its size and may reach into other cells. Any other is stretched to a cell.
static bool share_projection(weft_builder *builder) {
    weft_design *design = builder->design;
    weft_projection cells = {.hex_side = design->projection.hex_side};
    if (!choose_cells(builder, &cells))
        return false;
    design->projection = cells;
    for (size_t k = 0; k < design->stacked.count; k++) {
        weft_design *layer = design->stacked.items[k];
        weft_point art = measure_art(layer);
        if (!layer->tiled)
            layer->projection = cells;
        layer->projection.width = layer->tiled && art.x ? (uint32_t)art.x : cells.width;
        layer->projection.height = layer->tiled && art.y ? (uint32_t)art.y : cells.height;
        take_in(&design->projection, &layer->projection);
    }
    return true;
}

bool weft_builder_finish_layers(weft_builder *builder) {
    weft_design *design = builder->design;
    weft_map_free(design->map);
    design->map = weft_map_new(design->rules, design->topology, &builder->error);
    memset(&design->stacks, 0, sizeof design->stacks);
    memset(&design->layers, 0, sizeof design->layers);
    return design->map && name_stacks(builder) && take_looks(builder) &&
           (builder->grid == WEFT_GRID_CUBE ? check_voxels : share_projection)(builder);
}
