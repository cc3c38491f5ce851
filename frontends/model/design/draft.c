// Gathers what the readers find, and compiles it into a design.
#include "draft.h"

#include <weft/spec.h>

#include "art.h"

bool weft_draft_open(weft_draft *draft, const weft_overrides *overrides,
                     const weft_allocator *allocator) {
    *draft = (weft_draft){
        .pool = weft_pool_new(allocator),
        .scratch = weft_pool_new(allocator),
        .tileset = weft_tileset_new(allocator),
        .width = WEFT_DEFAULT_SIZE,
        .height = WEFT_DEFAULT_SIZE,
        .depth = WEFT_DEFAULT_DEPTH,
        .error = {WEFT_ERROR_MEMORY, "out of memory"},
    };
    if (overrides)
        draft->overrides = *overrides;
    draft->design = draft->pool ? WEFT_NEW(draft->pool, weft_design, 1) : NULL;
    if (!draft->design)
        return false;
    draft->design->pool = draft->pool;
    return draft->scratch && draft->tileset &&
           WEFT_PUSH(draft->pool, draft->design->inputs, NULL) &&
           WEFT_CHECK_RESERVED(&draft->error, weft_overrides, &draft->overrides);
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

weft_design *weft_draft_close(weft_draft *draft, bool complete, weft_error *error) {
    complete = complete && weft_draft_add_shorthands(draft) && list_edge_sockets(draft->design);
    weft_tileset_free(draft->tileset);
    weft_pool_free(draft->scratch);
    if (complete)
        return draft->design;
    if (draft->design)
        weft_design_free(draft->design);
    else
        weft_pool_free(draft->pool);
    if (error)
        *error = draft->error;
    return NULL;
}

bool weft_draft_tileset_ok(weft_draft *draft) {
    const weft_error *error = weft_tileset_error(draft->tileset);
    if (error)
        draft->error = *error;
    return !error;
}

bool weft_draft_map_ok(weft_draft *draft) {
    const weft_error *error = weft_model_error(weft_map_model(draft->design->map));
    if (error)
        draft->error = *error;
    return !error;
}

bool weft_draft_set_grid(weft_draft *draft, weft_grid grid) {
    if (draft->grid_chosen && grid != draft->grid)
        return weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                              "its grid is %s, but the model's is %s", weft_grid_name(grid),
                              weft_grid_name(draft->grid));
    draft->grid = grid;
    draft->grid_chosen = true;
    weft_tileset_set_grid(draft->tileset, grid);
    return weft_draft_tileset_ok(draft);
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

static weft_tile_def copy_tile(weft_pool *pool, weft_tile_def def) {
    def.name = weft_copy_text(pool, def.name);
    def.like = def.like ? weft_copy_text(pool, def.like) : NULL;
    def.sockets = copy_names(pool, def.sockets);
    def.corners = copy_names(pool, def.corners);
    def.tags = NULL;
    if (def.last_resort || def.weight == 0)
        def.weight = def.last_resort ? 0 : 1;
    return def;
}

weft_tile weft_draft_add_tile(weft_draft *draft, const weft_tile_def *def, weft_look look) {
    weft_tile tile = weft_tileset_add(draft->tileset, def);
    if (!weft_draft_tileset_ok(draft))
        return WEFT_NONE;
    weft_tile_def copy = copy_tile(draft->pool, *def);
    bool added = !weft_pool_error(draft->pool) &&
                 WEFT_PUSH(draft->pool, draft->design->tiles, copy) &&
                 WEFT_PUSH(draft->scratch, draft->names, copy.name) &&
                 WEFT_PUSH(draft->scratch, draft->looks, look);
    return added ? tile : WEFT_NONE;
}

void weft_draft_add_tag(weft_draft *draft, weft_tile tile, const char *tag) {
    weft_tileset_add_tag(draft->tileset, tile, tag);
}

void weft_draft_set_weight(weft_draft *draft, weft_tile tile, double weight) {
    weft_tileset_set_weight(draft->tileset, tile, weight);
    if (!weft_tileset_error(draft->tileset))
        draft->design->tiles.items[tile].weight = weight;
}

bool weft_draft_allow(weft_draft *draft, weft_pose left, weft_pose right) {
    weft_tileset_allow(draft->tileset, left, WEFT_EAST, right);
    return weft_draft_tileset_ok(draft) &&
           WEFT_PUSH(draft->pool, draft->design->pairs, (weft_pose_pair){left, right});
}

bool weft_draft_add_input(weft_draft *draft, const char *path) {
    weft_design *design = draft->design;
    const char *copy = weft_copy_text(draft->pool, path);
    if (!copy || !WEFT_PUSH(draft->pool, design->inputs, NULL))
        return false;
    design->inputs.items[design->inputs.count - 2] = copy;
    return true;
}

bool weft_draft_count_art(weft_draft *draft, const weft_image *image) {
    draft->art_pixels += (uint64_t)image->width * image->height;
    return draft->art_pixels <= WEFT_MAX_ART_PIXELS ||
           weft_error_set(&draft->error, WEFT_ERROR_LIMIT,
                          "the tiles' pictures have more than %u pixels in all, counting each "
                          "pose; make them smaller",
                          WEFT_MAX_ART_PIXELS);
}

static bool set_image(weft_draft *draft, weft_look *look, const weft_image *image, weft_pose pose) {
    if ((pose.turns != 0 || pose.mirrored) && !weft_draft_count_art(draft, image))
        return false;
    look->image = weft_image_posed(draft->pool, image, draft->grid, pose);
    return look->image != NULL;
}

static bool set_voxels(weft_draft *draft, weft_look *look, weft_pose pose) {
    const weft_voxels *drawn = look->voxels;
    if (!weft_draft_count_art(draft,
                              &(weft_image){drawn->width, drawn->height * drawn->depth, NULL}))
        return false;
    look->voxels = weft_voxels_posed(draft->pool, drawn, pose);
    return look->voxels != NULL;
}

static bool check_blocks(weft_draft *draft) {
    const weft_design *design = draft->design;
    const weft_voxels *first = NULL;
    for (uint32_t pose = 0; pose < weft_rules_pose_count(design->rules); pose++) {
        const weft_voxels *own = design->looks[pose].voxels;
        first = first ? first : own;
        if (own && (own->width != first->width || own->height != first->height ||
                    own->depth != first->depth))
            return weft_error_set(
                &draft->error, WEFT_ERROR_INPUT,
                "tile \"%s\" is %ux%ux%u voxels in one of its poses, but another is %ux%ux%u; give "
                "all tiles one size, with a square base if they turn",
                draft->names.items[weft_rules_pose(design->rules, pose).tile], own->width,
                own->height, own->depth, first->width, first->height, first->depth);
    }
    return true;
}

// Whatever a model says of a tile's look replaces what its source drew.
static bool add_variant(weft_draft *draft, const weft_variant *variant) {
    weft_design *design = draft->design;
    weft_look *look = &design->looks[weft_rules_find_pose(design->rules, variant->pose)];
    look->variant = variant->name;
    if (!variant->image || look->image || look->color)
        return true;
    return set_image(draft, look, variant->image, variant->posed ? (weft_pose){0} : variant->pose);
}

static bool make_looks(weft_draft *draft) {
    weft_design *design = draft->design;
    size_t count = weft_rules_pose_count(design->rules);
    design->looks = WEFT_NEW(draft->pool, weft_look, count);
    if (!design->looks)
        return false;
    for (uint32_t index = 0; index < count; index++) {
        weft_pose pose = weft_rules_pose(design->rules, index);
        weft_look *look = &design->looks[index];
        *look = draft->looks.items[pose.tile];
        if ((look->image && !set_image(draft, look, look->image, pose)) ||
            (look->voxels && !set_voxels(draft, look, pose)))
            return false;
    }
    for (size_t i = 0; i < draft->variants.count; i++)
        if (!add_variant(draft, &draft->variants.items[i]))
            return false;
    return check_blocks(draft) && (!draft->dress || draft->dress(draft));
}

bool weft_draft_compile(weft_draft *draft) {
    weft_design *design = draft->design;
    if (!weft_draft_make_topology(draft))
        return false;
    design->named_by_color = draft->named_by_color;
    design->rules = weft_rules_new(draft->tileset, &draft->error);
    if (!design->rules || !make_looks(draft))
        return false;
    design->map = weft_map_new(design->rules, design->topology, &draft->error);
    return design->map != NULL;
}
