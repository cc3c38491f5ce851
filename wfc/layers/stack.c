// Lays a layer over rules.
#include <inttypes.h>
#include <string.h>

#include "stacker.h"

bool weft_check_stack_count(const stacker *held, uint64_t count, const char *things) {
    return count <= WEFT_MAX_TILES ||
           weft_pool_fail(held->job.scratch, WEFT_ERROR_LIMIT,
                          "the layers' %s can lie on each other in %" PRIu64
                          " ways, and the limit is %d; let each tile lie on fewer others",
                          things, count, WEFT_MAX_TILES);
}

static const char *fault_of(const weft_rules *below, const weft_layer_def *def) {
    if (!below || !def || !def->rules)
        return "a layer needs rules of its own, and rules to lie on";
    if (!def->name || !*def->name)
        return "a layer needs a name";
    if ((def->on_count > 0 && !def->on) || (def->hides_count > 0 && !def->hides))
        return "a list of the layer's rules is NULL, but its count is not 0";
    if (def->rules->layers)
        return "a layer cannot have layers of its own; lay them one after the other";
    if (def->rules->ground.bottom)
        return "only the lowest layer can keep its sample's ground at the bottom";
    return NULL;
}

static bool check_def(const weft_rules *below, const weft_layer_def *def, weft_error *error) {
    const char *fault = fault_of(below, def);
    if (fault)
        return weft_error_set(error, WEFT_ERROR_INPUT, "%s", fault);
    if (def->rules->grid != below->grid)
        return weft_error_set(error, WEFT_ERROR_INPUT, "the layer's grid is %s, but it lies on %s",
                              weft_grid_name(def->rules->grid), weft_grid_name(below->grid));
    if (below->layer_count == WEFT_MAX_LAYERS)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "there can be at most %d layers, counting the lowest",
                              WEFT_MAX_LAYERS);
    for (uint32_t layer = 1; layer < below->layer_count; layer++)
        if (strcmp(below->layers[layer].name, def->name) == 0)
            return weft_error_set(error, WEFT_ERROR_INPUT,
                                  "there are two layers named \"%s\"; rename one of them",
                                  def->name);
    return WEFT_CHECK_RESERVED(error, weft_layer_def, def);
}

static bool find_empty(stacker *held) {
    weft_suggestion suggestion = {.word = held->def->empty};
    for (weft_tile tile = 0; suggestion.word && tile < held->above->tile_count; tile++) {
        if (strcmp(held->above->tiles[tile].name, suggestion.word) == 0) {
            held->added->empty = tile;
            return true;
        }
        weft_suggest(&suggestion, held->above->tiles[tile].name);
    }
    weft_error error;
    return !suggestion.word || weft_error_unknown(&error, "tile", &suggestion) ||
           weft_pool_fail(held->job.scratch, error.status, "empty: %s", error.message);
}

// Lists the first `count` values by the pose that they show.
static bool list_by_pose(weft_pool *pool, const weft_rules *rules, uint32_t count,
                         value_lists *lists) {
    uint32_t *starts = lists->starts = WEFT_NEW(pool, uint32_t, (size_t)rules->pose_count + 1);
    lists->items = WEFT_NEW(pool, uint16_t, count);
    if (!starts || !lists->items)
        return false;
    for (uint32_t value = 0; value < count; value++)
        starts[rules->value_pose[value]]++;
    for (uint32_t pose = 0; pose < rules->pose_count; pose++)
        starts[pose + 1] += starts[pose];
    // Each start is now its list's end, and moves back as the list is filled.
    for (uint32_t value = count; value-- > 0;)
        lists->items[--starts[rules->value_pose[value]]] = (uint16_t)value;
    return true;
}

// A layer above the lowest has no margin, and so no use for values that only stand in.
static bool list_values(stacker *held) {
    const weft_rules *above = held->above;
    return list_by_pose(held->job.scratch, held->below, held->below->value_count,
                        &held->below_values) &&
           list_by_pose(held->job.scratch, above,
                        above->patterns.size ? above->patterns.count : above->value_count,
                        &held->above_values);
}

typedef uint32_t layer_lookup(const weft_rules *rules, uint32_t index, uint32_t layer);

static const uint16_t *trace(const stacker *held, const pairings *list, layer_lookup *on_layer,
                             uint32_t layer) {
    uint16_t *found = WEFT_NEW(held->job.rules->pool, uint16_t, list->count);
    for (size_t k = 0; found && k < list->count; k++)
        found[k] = (uint16_t)(layer < count_layers(held->below)
                                  ? on_layer(held->below, list->items[k].below, layer)
                                  : list->items[k].above);
    return found;
}

static bool stack(stacker *held) {
    weft_rules *rules = held->job.rules;
    const weft_rules *below = held->below;
    uint32_t top = count_layers(below);
    stacked_layer *layers = WEFT_NEW(rules->pool, stacked_layer, top + 1);
    if (!layers)
        return false;
    for (uint32_t layer = 0; layer < top; layer++)
        layers[layer] = below->layers ? below->layers[layer]
                                      : (stacked_layer){.rules = below, .empty = WEFT_NONE};
    layers[top] = (stacked_layer){.name = weft_copy_text(rules->pool, held->def->name),
                                  .rules = held->above,
                                  .empty = WEFT_NONE};
    held->added = &layers[top];
    rules->grid = below->grid;
    rules->samples = below->samples;
    rules->sample_count = below->sample_count;
    if (!held->added->name || !find_empty(held) || !weft_read_placing(held) || !list_values(held) ||
        !weft_list_stacks(held) || !weft_stack_values(held) || !weft_stack_sides(held))
        return false;
    for (uint32_t layer = 0; layer <= top; layer++) {
        layers[layer].pose_of = trace(held, &held->poses, pose_on_layer, layer);
        layers[layer].value_of = trace(held, &held->values, value_on_layer, layer);
    }
    rules->layers = layers;
    rules->layer_count = top + 1;
    return true;
}

weft_rules *weft_rules_stack(const weft_rules *below, const weft_layer_def *layer,
                             weft_error *error) {
    if (!check_def(below, layer, error))
        return NULL;
    weft_pool *pool = weft_pool_new(weft_pool_allocator(below->pool));
    compiler job = {.rules = pool ? WEFT_NEW(pool, weft_rules, 1) : NULL,
                    .scratch = weft_pool_new(weft_pool_allocator(below->pool))};
    if (job.rules && job.scratch) {
        job.rules->pool = pool;
        stack(&(stacker){.job = job, .below = below, .above = layer->rules, .def = layer});
    }
    bool ok = weft_pool_ok(pool, error) && weft_pool_ok(job.scratch, error);
    weft_pool_free(job.scratch);
    if (ok)
        return job.rules;
    weft_pool_free(pool);
    return NULL;
}
