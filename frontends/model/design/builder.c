// Gathers what the readers find, and compiles it into a design.
#include "builder.h"

#include <weft/spec.h>

#include "art.h"
#include "large.h"

bool weft_builder_open(weft_builder *builder, const weft_overrides *overrides,
                       const weft_allocator *allocator) {
    *builder = (weft_builder){
        .pool = weft_pool_new(allocator),
        .scratch = weft_pool_new(allocator),
        .tileset = weft_tileset_new(allocator),
        .width = WEFT_DEFAULT_SIZE,
        .height = WEFT_DEFAULT_SIZE,
        .depth = WEFT_DEFAULT_DEPTH,
        .error = {WEFT_ERROR_MEMORY, "out of memory"},
    };
    if (overrides)
        builder->overrides = *overrides;
    builder->design = builder->pool ? WEFT_NEW(builder->pool, weft_design, 1) : NULL;
    if (!builder->design)
        return false;
    builder->design->pool = builder->pool;
    return builder->scratch && builder->tileset &&
           WEFT_PUSH(builder->pool, builder->design->inputs, NULL) &&
           WEFT_CHECK_RESERVED(&builder->error, weft_overrides, &builder->overrides);
}

static const char *socket_of(weft_spec edge) {
    const weft_field *field = edge.kind->fields;
    while (field->type != WEFT_FIELD_TEXT)
        field++;
    return *(const char *const *)((const char *)edge.def + field->offset);
}

static bool list_edge_sockets(weft_design *design) {
    memset(&design->edge_sockets, 0, sizeof design->edge_sockets);
    for (size_t k = 0; k < weft_map_spec_count(design->map); k++) {
        weft_spec spec = weft_map_spec(design->map, k);
        if (strcmp(spec.kind->name, "edge") == 0 &&
            !WEFT_PUSH(design->pool, design->edge_sockets, socket_of(spec)))
            return false;
    }
    return true;
}

weft_design *weft_builder_close(weft_builder *builder, bool complete, weft_error *error) {
    complete =
        complete && weft_builder_add_shorthands(builder) && list_edge_sockets(builder->design);
    weft_tileset_free(builder->tileset);
    weft_pool_free(builder->scratch);
    if (complete)
        return builder->design;
    if (builder->design)
        weft_design_free(builder->design);
    else
        weft_pool_free(builder->pool);
    if (error)
        *error = builder->error;
    return NULL;
}

bool weft_builder_tileset_ok(weft_builder *builder) {
    const weft_error *error = weft_tileset_error(builder->tileset);
    if (error)
        builder->error = *error;
    return !error;
}

bool weft_builder_map_ok(weft_builder *builder) {
    const weft_error *error = weft_model_error(weft_map_model(builder->design->map));
    if (error)
        builder->error = *error;
    return !error;
}

bool weft_builder_set_grid(weft_builder *builder, weft_grid grid) {
    if (builder->grid_chosen && grid != builder->grid)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "its grid is %s, but the model's is %s", weft_grid_name(grid),
                              weft_grid_name(builder->grid));
    builder->grid = grid;
    builder->grid_chosen = true;
    weft_tileset_set_grid(builder->tileset, grid);
    return weft_builder_tileset_ok(builder);
}

static weft_names copy_names(weft_pool *pool, weft_names names) {
    size_t count = 0;
    while (names && names[count])
        count++;
    const char **copy = names ? WEFT_NEW(pool, const char *, count + 1) : NULL;
    for (size_t k = 0; copy && k < count; k++)
        copy[k] = weft_copy_text(pool, names[k]);
    return copy;
}

static const weft_footprint *copy_footprint(weft_pool *pool, weft_footprint footprint) {
    weft_point size = footprint.size;
    size_t count = (size_t)size.x * (size_t)size.y * (size_t)WEFT_MAX(size.z, 1);
    footprint.holes =
        footprint.holes ? weft_copy(pool, footprint.holes, count, sizeof(bool)) : NULL;
    footprint.inside = footprint.inside ? weft_copy_text(pool, footprint.inside) : NULL;
    for (size_t side = 0; side < WEFT_LENGTH(footprint.sockets); side++)
        footprint.sockets[side] = copy_names(pool, footprint.sockets[side]);
    return weft_copy(pool, &footprint, 1, sizeof footprint);
}

static weft_tile_def copy_tile(weft_pool *pool, weft_tile_def def) {
    def.name = weft_copy_text(pool, def.name);
    def.like = def.like ? weft_copy_text(pool, def.like) : NULL;
    def.sockets = copy_names(pool, def.sockets);
    def.corners = copy_names(pool, def.corners);
    def.footprint = def.footprint ? copy_footprint(pool, *def.footprint) : NULL;
    def.tags = NULL;
    if (def.last_resort || def.weight == 0)
        def.weight = def.last_resort ? 0 : 1;
    return def;
}

static bool keep_tile(weft_builder *builder, const weft_tile_def *def, weft_look look) {
    weft_tile_def copy = copy_tile(builder->pool, *def);
    return !weft_pool_error(builder->pool) &&
           WEFT_PUSH(builder->pool, builder->design->tiles, copy) &&
           WEFT_PUSH(builder->scratch, builder->names, copy.name) &&
           WEFT_PUSH(builder->scratch, builder->looks, look);
}

weft_tile weft_builder_add_tile(weft_builder *builder, const weft_tile_def *def, weft_look look) {
    weft_tile tile = weft_tileset_add(builder->tileset, def);
    if (!weft_builder_tileset_ok(builder))
        return WEFT_NONE;
    bool added = keep_tile(builder, def, look);
    // The further pieces of a large tile follow it, and need no more than their names.
    for (const char *name = NULL;
         added && (name = weft_tileset_name(builder->tileset, (weft_tile)builder->names.count));)
        added = keep_tile(builder, &(weft_tile_def){.name = name}, (weft_look){0});
    return added ? tile : WEFT_NONE;
}

void weft_builder_add_tag(weft_builder *builder, weft_tile tile, const char *tag) {
    weft_tileset_add_tag(builder->tileset, tile, tag);
}

void weft_builder_set_weight(weft_builder *builder, weft_tile tile, double weight) {
    weft_tileset_set_weight(builder->tileset, tile, weight);
    if (!weft_tileset_error(builder->tileset))
        builder->design->tiles.items[tile].weight = weight;
}

bool weft_builder_allow(weft_builder *builder, weft_pose left, weft_pose right) {
    weft_tileset_allow(builder->tileset, left, WEFT_EAST, right);
    return weft_builder_tileset_ok(builder) &&
           WEFT_PUSH(builder->pool, builder->design->pairs, (weft_pose_pair){left, right});
}

bool weft_builder_add_input(weft_builder *builder, const char *path) {
    weft_design *design = builder->design;
    const char *copy = weft_copy_text(builder->pool, path);
    if (!copy || !WEFT_PUSH(builder->pool, design->inputs, NULL))
        return false;
    design->inputs.items[design->inputs.count - 2] = copy;
    return true;
}

bool weft_builder_count_art(weft_builder *builder, const weft_image *image) {
    builder->art_pixels += (uint64_t)image->width * image->height;
    return builder->art_pixels <= WEFT_MAX_ART_PIXELS ||
           weft_error_set(&builder->error, WEFT_ERROR_LIMIT,
                          "the tiles' pictures have more than %u pixels in all, counting each "
                          "pose; make them smaller",
                          WEFT_MAX_ART_PIXELS);
}

static bool set_image(weft_builder *builder, weft_look *look, const weft_image *image,
                      weft_pose pose) {
    if ((pose.turns != 0 || pose.mirrored) && !weft_builder_count_art(builder, image))
        return false;
    look->image = weft_image_posed(builder->pool, image, builder->grid, pose);
    return look->image != NULL;
}

static bool set_voxels(weft_builder *builder, weft_look *look, weft_pose pose) {
    const weft_voxels *drawn = look->voxels;
    if (!weft_builder_count_art(builder,
                                &(weft_image){drawn->width, drawn->height * drawn->depth, NULL}))
        return false;
    look->voxels = weft_voxels_posed(builder->pool, drawn, pose);
    return look->voxels != NULL;
}

static bool check_blocks(weft_builder *builder) {
    const weft_design *design = builder->design;
    const weft_voxels *first = NULL;
    for (uint32_t pose = 0; pose < weft_rules_pose_count(design->rules); pose++) {
        const weft_voxels *own = design->looks[pose].voxels;
        first = first ? first : own;
        if (own && (own->width != first->width || own->height != first->height ||
                    own->depth != first->depth))
            return weft_error_set(
                &builder->error, WEFT_ERROR_INPUT,
                "tile \"%s\" is %ux%ux%u voxels in one of its poses, but another is %ux%ux%u; give "
                "all tiles one size, with a square base if they turn",
                builder->names.items[weft_rules_pose(design->rules, pose).tile], own->width,
                own->height, own->depth, first->width, first->height, first->depth);
    }
    return true;
}

// Whatever a model says of a tile's look replaces what its source drew.
static bool add_variant(weft_builder *builder, const weft_variant *variant) {
    weft_design *design = builder->design;
    weft_look *look = &design->looks[weft_rules_find_pose(design->rules, variant->pose)];
    look->variant = variant->name;
    if (!variant->image || look->image || look->color)
        return true;
    return set_image(builder, look, variant->image,
                     variant->posed ? (weft_pose){0} : variant->pose);
}

static bool make_looks(weft_builder *builder) {
    weft_design *design = builder->design;
    size_t count = weft_rules_pose_count(design->rules);
    design->looks = WEFT_NEW(builder->pool, weft_look, count);
    if (!design->looks)
        return false;
    for (uint32_t index = 0; index < count; index++) {
        weft_piece piece = weft_rules_piece(design->rules, index);
        weft_pose pose = piece.whole;
        weft_look *look = &design->looks[index];
        *look = builder->looks.items[pose.tile];
        if ((piece.count > 1 && !weft_cut_look(builder, piece, look)) ||
            (look->image && !set_image(builder, look, look->image, pose)) ||
            (look->voxels && !set_voxels(builder, look, pose)))
            return false;
    }
    for (size_t i = 0; i < builder->variants.count; i++)
        if (!add_variant(builder, &builder->variants.items[i]))
            return false;
    return check_blocks(builder) && (!builder->finish_looks || builder->finish_looks(builder));
}

bool weft_builder_compile(weft_builder *builder) {
    weft_design *design = builder->design;
    if (!weft_builder_make_topology(builder))
        return false;
    design->named_by_color = builder->named_by_color;
    design->rules = weft_rules_new(builder->tileset, &builder->error);
    if (!design->rules || !make_looks(builder))
        return false;
    design->map = weft_map_new(design->rules, design->topology, &builder->error);
    return design->map != NULL;
}

weft_sheet_options weft_builder_cutting(weft_builder *builder) {
    const weft_overrides *given = &builder->overrides;
    weft_sheet_options cut = builder->sheet_options;
    if (given->tile_size.x) {
        cut.tile_width = (uint32_t)given->tile_size.x;
        cut.tile_height = (uint32_t)given->tile_size.y;
    }
    if (given->has_offset) {
        cut.offset_x = given->offset_x;
        cut.offset_y = given->offset_y;
        cut.has_offset = true;
    }
    cut.pixel_size = given->pixel_size ? given->pixel_size : cut.pixel_size;
    cut.probes = given->probes ? given->probes : cut.probes;
    cut.tolerance = given->tolerance ? given->tolerance : cut.tolerance;
    return builder->design->cutting = cut;
}
