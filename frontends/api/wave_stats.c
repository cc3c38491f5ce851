// A wave's statistics: the counts of its search, and what can be measured on its map.
#include <stdlib.h>

#include <weft/large.h>
#include <weft/layers.h>
#include <weft/preferences.h>

#include "../model/design/large.h"
#include "wave.h"

uint64_t weft_wave_count(const weft_wave *wave, const char *name) {
    return wave ? weft_stepper_count(&wave->search, name) : 0;
}

typedef struct tagged_tile {
    const char *tag;
    weft_tile tile;
} tagged_tile;

static int compare_tagged(const void *first, const void *second) {
    const tagged_tile *one = first, *other = second;
    int order = strcmp(one->tag, other->tag);
    return order ? order : (one->tile > other->tile) - (one->tile < other->tile);
}

// `counts` has the cells of each tile, and `filled` is their sum.
static void add_tag_shares(weft_reply *reply, const weft_rules *rules, const size_t *counts,
                           size_t filled) {
    WEFT_ARRAY(tagged_tile) all = {0};
    for (weft_tile tile = 0; tile < weft_rules_tile_count(rules); tile++)
        for (weft_names tag = weft_rules_tile_tags(rules, tile); counts[tile] && tag && *tag; tag++)
            (void)WEFT_PUSH(reply->pool, all, (tagged_tile){*tag, tile});
    if (all.count > 0)
        qsort(all.items, all.count, sizeof *all.items, compare_tagged);
    weft_reply_begin(reply, "tag_shares", '{');
    for (size_t k = 0, cells = 0; k < all.count; k++) {
        const tagged_tile *entry = &all.items[k];
        // A tile may list a tag twice.
        if (k == 0 || compare_tagged(entry - 1, entry) != 0)
            cells += counts[entry->tile];
        if (k + 1 < all.count && strcmp(entry->tag, entry[1].tag) == 0)
            continue;
        weft_reply_share(reply, entry->tag, (double)cells / (double)filled);
        cells = 0;
    }
    weft_reply_end(reply, '}');
}

// The share of the cells that each tile and each tag has, if it has any.
static void add_shares(weft_reply *reply, const weft_generator *generator, const uint32_t *poses) {
    const weft_rules *rules = generator->rules;
    size_t *counts = WEFT_NEW(reply->pool, size_t, weft_rules_tile_count(rules)), filled = 0;
    if (!counts)
        return;
    for (size_t cell = 0, end = weft_generator_cell_count(generator); cell < end; cell++)
        if (poses[cell] != WEFT_NONE) {
            counts[weft_rules_piece(rules, poses[cell]).whole.tile]++;
            filled++;
        }
    weft_reply_begin(reply, "shares", '{');
    for (weft_tile tile = 0; tile < weft_rules_tile_count(rules); tile++)
        if (counts[tile] > 0)
            weft_reply_share(reply, weft_rules_tile_name(rules, tile),
                             (double)counts[tile] / (double)filled);
    weft_reply_end(reply, '}');
    add_tag_shares(reply, rules, counts, filled);
}

static void count_objects(weft_reply *reply, const weft_generator *generator, const uint32_t *poses,
                          size_t layer) {
    const weft_rules *rules = weft_rules_layer(generator->rules, layer);
    size_t *counts = WEFT_NEW(reply->pool, size_t, weft_rules_tile_count(rules));
    for (weft_cell cell = 0; counts && cell < weft_generator_cell_count(generator); cell++) {
        weft_object object;
        if (weft_object_of(rules, generator->topology, cell,
                           weft_rules_layer_pose(generator->rules, poses[cell], layer), &object))
            counts[object.pose.tile]++;
    }
    for (weft_tile tile = 0; counts && tile < weft_rules_tile_count(rules); tile++)
        if (counts[tile] > 0)
            weft_reply_count(reply, weft_rules_tile_name(rules, tile), counts[tile]);
}

static void add_objects(weft_reply *reply, const weft_generator *generator, const uint32_t *poses) {
    if (!weft_has_large_tiles(generator->rules))
        return;
    weft_reply_begin(reply, "objects", '{');
    for (size_t layer = 0; layer < weft_rules_layer_count(generator->rules); layer++)
        count_objects(reply, generator, poses, layer);
    weft_reply_end(reply, '}');
}

static void add_sample_tiles(weft_reply *reply, const weft_map *map, const uint32_t *poses) {
    size_t used = 0;
    double share = weft_map_variety(map, poses, &used);
    bool has_sample = used > 0 || share < 1;
    if (!has_sample)
        return;
    weft_reply_begin(reply, "sample_tiles", '{');
    weft_reply_count(reply, "used", used);
    weft_reply_share(reply, "share", share);
    weft_reply_end(reply, '}');
}

static void add_walk_steps(weft_reply *reply, const weft_map *map, const uint32_t *poses) {
    weft_reply_begin(reply, "walk_steps", '[');
    for (size_t path = 0; path < weft_map_path_count(map); path++) {
        weft_error error;
        weft_walk *walk = weft_map_walk(map, path, poses, &error);
        if (!walk) {
            weft_pool_fail(reply->pool, error.status, "%s", error.message);
            return;
        }
        weft_reply_count(reply, NULL, walk->count - 1);
        weft_walk_free(walk);
    }
    weft_reply_end(reply, ']');
}

static void add_preferences(weft_reply *reply, const weft_wave *wave) {
    const weft_map *map = wave->generator->map;
    weft_reply_begin(reply, "preferences", '[');
    for (size_t k = 0; k < weft_map_spec_count(map); k++) {
        double measure = 0, cost = 0;
        if (!weft_map_measure(map, wave->search.solver, k, &measure, &cost))
            continue;
        weft_reply_begin(reply, NULL, '{');
        weft_reply_text(reply, "label", weft_map_spec(map, k).label);
        weft_reply_text(reply, "description", weft_map_spec(map, k).description);
        weft_reply_share(reply, "measure", measure);
        weft_reply_share(reply, "cost", cost);
        weft_reply_end(reply, '}');
    }
    weft_reply_end(reply, ']');
}

// A cost function that the caller has posted is no spec of the map, but it counts in the sum.
static void add_costs(weft_reply *reply, const weft_wave *wave) {
    double cost = 0, improved = weft_solver_stats(wave->search.solver).improved;
    weft_wave_cost(wave, &cost, NULL);
    if (cost == 0 && improved == 0 && weft_generator_preference_count(wave->generator) == 0)
        return;
    weft_reply_share(reply, "cost", cost);
    weft_reply_share(reply, "improved", improved);
    add_preferences(reply, wave);
}

static void add_measures(weft_reply *reply, const weft_wave *wave, bool with_shares) {
    bool with_walks = weft_generator_path_count(wave->generator) > 0;
    uint32_t *poses = with_shares || with_walks ? weft_wave_poses(wave, reply->pool) : NULL;
    add_costs(reply, wave);
    if (poses && with_walks)
        add_walk_steps(reply, wave->generator->map, poses);
    if (poses && with_shares) {
        add_shares(reply, wave->generator, poses);
        add_objects(reply, wave->generator, poses);
        add_sample_tiles(reply, wave->generator->map, poses);
    }
    weft_release(reply->pool, poses);
}

char *weft_wave_stats(const weft_wave *wave, const char *options, weft_error *error) {
    if (!weft_wave_ok(wave, error))
        return NULL;
    weft_json json;
    weft_reply reply;
    weft_options_open(&json, &wave->search.handle, options, WEFT_NAMES("shares"));
    bool with_shares = weft_json_flag(&json, weft_json_get(json.root, "shares"), true);
    if (!weft_options_close(&json, error) || !weft_reply_open(&reply, &wave->search.handle, error))
        return NULL;
    const weft_topology *topology = wave->generator->topology;
    weft_reply_begin(&reply, NULL, '{');
    weft_reply_point(&reply, "size", weft_topology_size(topology),
                     weft_topology_grid(topology) == WEFT_GRID_CUBE);
    weft_reply_count(&reply, "values", weft_rules_value_count(wave->generator->rules));
    weft_stepper_add_stats(&wave->search, &reply);
    if (wave->search.state == WEFT_STATE_IMPOSSIBLE) {
        weft_fault fault = weft_wave_fault(wave);
        weft_reply_cell(&reply, "cell", topology, fault.cell);
        weft_reply_text(&reply, "constraint", weft_wave_label(wave, fault.constraint));
    }
    if (wave->search.state == WEFT_STATE_SOLVED)
        add_measures(&reply, wave, with_shares);
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}
