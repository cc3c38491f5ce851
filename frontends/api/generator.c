// What can be asked of a generator without making a map.
#include "generator.h"

#include <weft/layers.h>
#include <weft/spec.h>

#include "../model/pack/packer.h"
#include "../render/layout.h"
#include "reply.h"

void weft_generator_free(weft_generator *generator) {
    if (!weft_handle_release(generator))
        return;
    weft_clash_free(atomic_load(&generator->clash));
    weft_design_free(generator->design);
    weft_design_free(generator->base);
    weft_pool_free(generator->handle.pool);
}

static weft_point size_of(const weft_generator *generator) {
    return generator ? weft_topology_size(generator->topology) : (weft_point){0};
}

uint32_t weft_generator_width(const weft_generator *generator) {
    return (uint32_t)size_of(generator).x;
}

uint32_t weft_generator_height(const weft_generator *generator) {
    return (uint32_t)size_of(generator).y;
}

uint32_t weft_generator_depth(const weft_generator *generator) {
    return (uint32_t)size_of(generator).z;
}

size_t weft_generator_cell_count(const weft_generator *generator) {
    return generator ? weft_topology_cell_count(generator->topology) : 0;
}

size_t weft_generator_pose_count(const weft_generator *generator) {
    return generator ? weft_rules_pose_count(generator->rules) : 0;
}

size_t weft_generator_path_count(const weft_generator *generator) {
    return generator ? weft_map_path_count(generator->map) : 0;
}

size_t weft_generator_preference_count(const weft_generator *generator) {
    size_t count = 0;
    for (size_t k = 0; generator && k < weft_map_spec_count(generator->map); k++)
        count += weft_map_spec(generator->map, k).kind->is_preference;
    return count;
}

const char *weft_generator_input(const weft_generator *generator, size_t index) {
    if (!generator)
        return NULL;
    weft_names input = weft_design_inputs(generator->design);
    for (; *input && index > 0; index--)
        input++;
    return *input;
}

const weft_design *weft_generator_design(const weft_generator *generator) {
    return generator ? generator->design : NULL;
}

weft_map *weft_generator_map(weft_generator *generator) {
    return generator ? (weft_map *)generator->map : NULL;
}

static void begin_pose(weft_reply *reply, const weft_rules *rules, weft_pose pose) {
    weft_reply_begin(reply, NULL, '{');
    weft_reply_text(reply, "name", weft_rules_tile_name(rules, pose.tile));
    weft_reply_count(reply, "turns", pose.turns);
    weft_reply_flag(reply, "mirrored", pose.mirrored);
}

static void describe_pieces(weft_reply *reply, const weft_rules *rules, uint32_t index) {
    weft_reply_begin(reply, "layers", '[');
    for (size_t layer = 0; layer < weft_rules_layer_count(rules); layer++) {
        const weft_rules *own = weft_rules_layer(rules, layer);
        weft_pose piece = weft_rules_pose(own, weft_rules_layer_pose(rules, index, layer));
        if (piece.tile == weft_rules_layer_empty(rules, layer))
            continue;
        begin_pose(reply, own, piece);
        weft_reply_text(reply, "layer", weft_rules_layer_name(rules, layer));
        weft_reply_end(reply, '}');
    }
    weft_reply_end(reply, ']');
}

static void describe_pose(weft_reply *reply, const weft_rules *rules, uint32_t index) {
    weft_pose pose = weft_rules_pose(rules, index);
    begin_pose(reply, rules, pose);
    if (weft_rules_layer_count(rules) > 1)
        describe_pieces(reply, rules, index);
    weft_reply_begin(reply, "tags", '[');
    for (weft_names tag = weft_rules_tile_tags(rules, pose.tile); tag && *tag; tag++)
        weft_reply_text(reply, NULL, *tag);
    weft_reply_end(reply, ']');
    weft_reply_end(reply, '}');
}

char *weft_generator_describe(const weft_generator *generator, weft_error *error) {
    weft_reply reply;
    if (!weft_given(generator, "generator", error) ||
        !weft_reply_open(&reply, &generator->handle, error))
        return NULL;
    weft_grid grid = weft_topology_grid(generator->topology);
    weft_extent tile = weft_cell_extent(generator->design);
    weft_reply_begin(&reply, NULL, '{');
    weft_reply_text(&reply, "grid", weft_grid_name(grid));
    weft_reply_point(&reply, "size", size_of(generator), grid == WEFT_GRID_CUBE);
    weft_reply_count(&reply, "sides", weft_topology_side_count(generator->topology));
    weft_reply_point(&reply, "tile_size",
                     (weft_point){(int32_t)tile.width, (int32_t)tile.height, 0}, false);
    weft_reply_begin(&reply, "palette", '[');
    for (uint32_t pose = 0; pose < weft_rules_pose_count(generator->rules); pose++)
        describe_pose(&reply, generator->rules, pose);
    weft_reply_end(&reply, ']');
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}

char *weft_generator_pack(const weft_generator *generator, weft_error *error) {
    if (generator && generator->has_functions) {
        weft_error_set(error, WEFT_ERROR_INPUT, "a function cannot be packed into a model");
        return NULL;
    }
    weft_reply reply;
    if (!weft_given(generator, "generator", error) ||
        !weft_reply_open(&reply, &generator->handle, error))
        return NULL;
    // Packing allocates in the design's pool, and other threads may share the generator's own.
    weft_design copy = *generator->design;
    copy.pool = reply.pool;
    const char *text = weft_pack_design(&copy, error);
    if (!text) {
        weft_pool_free(reply.pool);
        return NULL;
    }
    weft_reply_raw(&reply, text);
    return weft_reply_close(&reply, error);
}

const weft_clash *weft_generator_keep_clash(const weft_generator *generator, weft_clash *clash) {
    _Atomic(weft_clash *) *kept = &((weft_generator *)generator)->clash;
    weft_clash *earlier = NULL;
    if (atomic_compare_exchange_strong(kept, &earlier, clash))
        return clash;
    // Another thread has found the same meanwhile.
    weft_clash_free(clash);
    return earlier;
}
