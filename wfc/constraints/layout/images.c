// Finds the images of the palette's entries under a symmetry.
#include "images.h"

#include <weft/catalog.h>

#include "../../rules/pieces.h"

static bool same_words(weft_names words, weft_names others, bool reversed) {
    size_t count = 0;
    if (!words || !others)
        return words == others;
    while (words[count] && others[count])
        count++;
    for (size_t k = 0; k < count; k++)
        if (strcmp(words[k], others[reversed ? count - 1 - k : k]) != 0)
            return false;
    return words[count] == others[count];
}

// The top or the bottom of a cube has one word, or one for each corner.
static bool same_corners(weft_names words, weft_names others, uint32_t transform) {
    if (!words || !others || !words[1] || !others[1])
        return same_words(words, others, false);
    for (uint32_t corner = 0; corner < SQUARE_SIDES; corner++)
        if (strcmp(words[corner], others[transform_corner(transform, corner)]) != 0)
            return false;
    return true;
}

// Whether `other` has the sockets that the transform gives to `pose`.
static bool has_sockets_of(const weft_rules *rules, uint32_t other, uint32_t pose,
                           uint32_t transform) {
    for (uint32_t side = 0; side < weft_grid_socket_count(rules->grid); side++) {
        weft_names words = rules->poses[pose].sockets[side];
        weft_names others =
            rules->poses[other].sockets[transform_side(rules->grid, transform, side)];
        if (is_level_face(rules->grid, side) ? !same_corners(words, others, transform)
                                             : !same_words(words, others, transform % 2))
            return false;
    }
    return true;
}

// The first entry that lacks an exact image and has the sockets that `moved` gives to `pose`.
static uint32_t first_stand_in(const weft_rules *rules, uint32_t pose, uint32_t moved,
                               uint32_t transform) {
    for (uint32_t other = 0; other < rules->pose_count; other++)
        if (moved_entry(rules, other, transform) == WEFT_NONE &&
            has_sockets_of(rules, other, pose, moved))
            return other;
    return WEFT_NONE;
}

static pose_image *images_of(weft_pool *pool, const weft_rules *rules, uint32_t transform) {
    pose_image *images = WEFT_NEW(pool, pose_image, rules->pose_count);
    for (uint32_t pose = 0; images && pose < rules->pose_count; pose++) {
        images[pose] = (pose_image){pose, moved_entry(rules, pose, transform)};
        if (images[pose].faces != WEFT_NONE)
            continue;
        if (has_sockets_of(rules, pose, pose, transform))
            images[pose].faces = pose;
        else
            images[pose] = (pose_image){first_stand_in(rules, pose, 0, transform),
                                        first_stand_in(rules, pose, transform, transform)};
    }
    return images;
}

// Stacks face each other if their tiles do on every layer. Each kin is known by its first stack.
static void join_layers(const weft_rules *rules, pose_image *const *layers, weft_catalog *kins,
                        pose_image *images) {
    uint32_t key[WEFT_MAX_LAYERS] = {0};
    for (uint32_t pose = 0; pose < rules->pose_count; pose++) {
        for (uint32_t layer = 0; layer < rules->layer_count; layer++)
            key[layer] = layers[layer][pose_on_layer(rules, pose, layer)].kin;
        uint32_t *first = weft_catalog_at(kins, key, sizeof key);
        if (!first)
            return;
        images[pose].kin = *first = WEFT_MIN(*first, pose);
    }
    for (uint32_t pose = 0; pose < rules->pose_count; pose++) {
        for (uint32_t layer = 0; layer < rules->layer_count; layer++)
            key[layer] = layers[layer][pose_on_layer(rules, pose, layer)].faces;
        const uint32_t *first = weft_catalog_value(kins, key, sizeof key);
        images[pose].faces = first ? *first : WEFT_NONE;
    }
}

const pose_image *weft_pose_images(weft_map *map, weft_symmetry symmetry) {
    const weft_rules *rules = map->rules;
    uint32_t transform = transform_of_symmetry(rules->grid, symmetry);
    if (!rules->layers)
        return images_of(map->pool, rules, transform);
    pose_image *layers[WEFT_MAX_LAYERS],
        *images = WEFT_NEW(map->pool, pose_image, rules->pose_count);
    for (uint32_t layer = 0; layer < rules->layer_count; layer++)
        layers[layer] = images_of(map->pool, rules->layers[layer].rules, transform);
    if (!weft_pool_error(map->pool))
        join_layers(rules, layers, &(weft_catalog){.pool = map->pool}, images);
    return images;
}
