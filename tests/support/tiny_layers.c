// Stacks two sets of random rules. Brute force judges each layer as a map of its own.
#include "tiny_layers.h"

#include <check.h>

#include "tiny_rules.h"

// More stacks would leave room for too few cells, and more values take long to try.
enum { MOST_STACKS = 12, MOST_VALUES = 32 };

static weft_tile tile_on(const tiny_map *tiny, uint32_t pose, size_t layer) {
    return weft_rules_pose(tiny->layers[layer].rules,
                           weft_rules_layer_pose(tiny->rules, pose, layer))
        .tile;
}

// The upper layer has no sockets, so that what brute force reads of a stack's is all there is.
static void make_layers(instance *it) {
    tiny_map *tiny = it->map;
    for (int layer = 0; layer < 2; layer++) {
        it->map = &tiny->layers[layer];
        *it->map = (tiny_map){.kind = (tiny_kind)random_between(
                                  &it->random, layer ? TINY_PAIRS : TINY_SOCKETS, TINY_PATTERNS),
                              .is_upper = layer == 1};
        tiny_rules_make(it);
    }
    it->map = tiny;
}

// "A" is the empty tile, and "B" may be kept to "a".
void tiny_layers_make(instance *it) {
    tiny_map *tiny = it->map, *layers = tiny->layers = WEFT_NEW(it->pool, tiny_map, 2);
    const weft_layer_rule rule = {WEFT_NAMES("B"), WEFT_NAMES("a")};
    const weft_layer_rule on[] = {rule, {rule.tiles, WEFT_NAMES("a@0", "b")}};
    for (;;) {
        make_layers(it);
        layers[1].hides = random_one_in(&it->random, 2);
        weft_layer_def def = {.name = "top",
                              .rules = layers[1].rules,
                              .empty = "A",
                              .on = &on[random_one_in(&it->random, 3)],
                              .on_count = random_one_in(&it->random, 2),
                              .hides = &rule,
                              .hides_count = layers[1].hides};
        tiny->rules = weft_rules_stack(layers[0].rules, &def, NULL);
        if (tiny->rules && weft_rules_pose_count(tiny->rules) <= MOST_STACKS &&
            weft_rules_value_count(tiny->rules) <= MOST_VALUES)
            break;
        weft_rules_free(tiny->rules);
        weft_rules_free(layers[0].rules);
        weft_rules_free(layers[1].rules);
    }
    tiny->tile_count = (uint32_t)weft_rules_tile_count(tiny->rules);
    instance_log(it, "layers of kinds %d and %d", layers[0].kind, layers[1].kind);
}

bool tiny_layers_fit(const instance *it, const int64_t *row, size_t last) {
    const tiny_map *tiny = it->map;
    instance view = *it;
    for (size_t layer = 0; layer < 2; layer++) {
        tiny_map own = tiny->layers[layer];
        own.width = tiny->width;
        own.height = tiny->height;
        own.wrap = tiny->wrap;
        view.map = &own;
        int64_t pieces[MAX_SCOPE];
        for (size_t cell = 0; cell <= last; cell++)
            pieces[cell] = weft_rules_layer_pose(tiny->rules, (uint32_t)row[cell], layer);
        if (!tiny_rules_fit(&view, pieces, last))
            return false;
    }
    return true;
}

// Takes a name from each of one or two stacks, and from either of its layers.
tile_choice tiny_layers_choose(instance *it) {
    const tiny_map *tiny = it->map;
    size_t count = weft_rules_pose_count(tiny->rules);
    const char **names = WEFT_NEW(it->pool, const char *, 3);
    tile_choice choice = {.names = names};
    for (int64_t left = random_between(&it->random, 1, 2); left > 0;) {
        size_t layer = random_one_in(&it->random, 2);
        weft_tile tile = tile_on(tiny, (uint32_t)weft_random_below(&it->random, count), layer);
        uint64_t poses = 0;
        for (uint32_t pose = 0; pose < count; pose++) {
            bool hidden =
                layer == 0 && tile == 0 && tiny->layers[1].hides && tile_on(tiny, pose, 1) == 1;
            poses |= (uint64_t)(tile_on(tiny, pose, layer) == tile && !hidden) << pose;
        }
        if (poses == 0)
            continue;
        choice.poses |= poses;
        names[--left] = layer == 1 && tile == 0
                            ? "no top"
                            : weft_rules_tile_name(tiny->layers[layer].rules, tile);
    }
    return choice;
}
