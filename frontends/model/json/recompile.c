// Makes a new map for a design, from the specs of its old one.
#include "recompile.h"

#include "reader.h"

// The further constraints look up tiles by name, and need to know no more of them.
static bool name_tiles(weft_builder *builder, const weft_design *base) {
    for (size_t tile = 0; tile < base->tiles.count; tile++)
        if (weft_builder_add_tile(builder, &(weft_tile_def){.name = base->tiles.items[tile].name},
                                  (weft_look){0}) == WEFT_NONE)
            return false;
    builder->named_by_color = base->named_by_color;
    return true;
}

static bool keep_holes(weft_builder *builder, const weft_topology *old) {
    size_t count = weft_topology_cell_count(old);
    weft_cell first = 0;
    while (first < count && !weft_topology_is_hole(old, first))
        first++;
    if (first == count)
        return true;
    uint32_t *cells = WEFT_NEW(builder->scratch, uint32_t, count);
    for (weft_cell cell = 0; cells && cell < count; cell++)
        cells[cell] = !weft_topology_is_hole(old, cell);
    return cells &&
           weft_builder_set_mask(builder, builder->scratch, cells, weft_topology_size(old));
}

static bool make_topology(weft_builder *builder, const weft_topology *old) {
    weft_point size = weft_topology_size(old);
    builder->grid = weft_topology_grid(old);
    builder->stagger_even = weft_topology_stagger_even(old);
    builder->wrap = weft_topology_wrap(old);
    builder->width = (uint32_t)size.x;
    builder->height = (uint32_t)size.y;
    builder->depth = (uint32_t)size.z;
    return keep_holes(builder, old) && weft_builder_make_topology(builder);
}

// Shares all but the pool, the topology, the map and the list of inputs, which may grow.
static bool share_tiles(weft_builder *builder, const weft_design *base) {
    weft_design own = *builder->design, *design = builder->design;
    *design = *base;
    design->borrows = true;
    design->pool = own.pool;
    design->topology = own.topology;
    design->inputs = own.inputs;
    design->map = weft_map_new(design->rules, design->topology, &builder->error);
    for (weft_names input = base->inputs.items; *input; input++)
        if (!weft_builder_add_input(builder, *input))
            return false;
    return design->map != NULL;
}

static bool add_old_constraints(weft_builder *builder, const weft_map *old) {
    for (size_t k = 0; k < weft_map_spec_count(old); k++) {
        weft_spec spec = weft_map_spec(old, k);
        weft_map_add(builder->design->map, &spec);
        if (!weft_builder_map_ok(builder))
            return weft_error_prefix(&builder->error, "%s", spec.label);
    }
    return true;
}

static bool add_list(weft_builder *builder, const weft_changes *changes, weft_text list,
                     const char *name, void (*read)(weft_reader *, const cJSON *)) {
    if (!list.bytes)
        return true;
    weft_json json;
    weft_reader reader = {&json, builder, changes->origin ? changes->origin : "", changes->sources};
    builder->sources = changes->sources;
    if (!weft_json_open(&json, list, weft_pool_allocator(builder->pool))) {
        weft_json_close(&json, &builder->error);
        return weft_error_prefix(&builder->error, "%s", name);
    }
    json.name = name;
    read(&reader, json.root);
    return weft_json_close(&json, &builder->error);
}

static bool add_further(weft_builder *builder, const weft_changes *changes) {
    return add_list(builder, changes, changes->constraints,
                    changes->name ? changes->name : "constraints", weft_read_constraints) &&
           add_list(builder, changes, changes->preferences,
                    changes->preferences_name ? changes->preferences_name : "preferences",
                    weft_read_preferences);
}

weft_design *weft_design_recompile(const weft_design *base, const weft_changes *changes,
                                   weft_error *error) {
    weft_builder builder;
    weft_overrides overrides = {.size = changes->size, .wrap = changes->wrap};
    bool compiled = weft_builder_open(&builder, &overrides, weft_pool_allocator(base->pool)) &&
                    name_tiles(&builder, base) && make_topology(&builder, base->topology) &&
                    share_tiles(&builder, base) && add_old_constraints(&builder, base->map) &&
                    add_further(&builder, changes);
    return weft_builder_close(&builder, compiled, error);
}
