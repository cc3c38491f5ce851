// The words in a drawing's cells: which values they select, and what turning makes of those.
#include <stdio.h>

#include "../../map/large_tiles.h"
#include "stamp.h"

// Returns the length of what comes before a suffix such as "@m90", or 0 if there is none.
static size_t split_pose(weft_grid grid, const char *word, uint32_t *transform) {
    const char *mark = word ? strrchr(word, '@') : NULL;
    for (*transform = 0; mark && *transform < transform_count(grid); ++*transform) {
        char suffix[16];
        (void)snprintf(suffix, sizeof suffix, "@%s%u", *transform % 2 ? "m" : "",
                       *transform / 2 * 360 / weft_grid_turn_count(grid));
        if (strcmp(mark, suffix) == 0)
            return (size_t)(mark - word);
    }
    return 0;
}

static bool lies_as(const weft_rules *rules, uint32_t pose, uint32_t transform) {
    weft_piece piece = weft_rules_piece(rules, pose);
    uint32_t image = moved_entry(rules, rules->tiles[piece.whole.tile].first_pose, transform);
    return image != WEFT_NONE && transform_of(rules->grid, weft_rules_piece(rules, image).whole) ==
                                     transform_of(rules->grid, piece.whole);
}

// The pose is that of the tile that is named, or after the name of a stack that of its lowest.
static bool named_lies_as(const weft_rules *rules, uint32_t pose, weft_names name,
                          uint32_t transform) {
    uint32_t layer = count_layers(rules) - 1;
    while (layer > 0 && !weft_is_named(rules, pose, layer, name))
        layer--;
    return lies_as(rules_of_layer(rules, layer), pose_on_layer(rules, pose, layer), transform);
}

static bool has_piece(const weft_rules *rules, uint32_t pose) {
    for (uint32_t layer = 0; layer < count_layers(rules); layer++)
        if (large_piece_of(rules_of_layer(rules, layer), pose_on_layer(rules, pose, layer)))
            return true;
    return false;
}

// A tile's own name may look like a pose. Then that tile is meant, with its pieces if it has any.
static bool add_word(stamp_words *known, const char *word, weft_error *error) {
    const weft_rules *rules = known->map->rules;
    bool is_name = weft_rules_select(rules, WEFT_NAMES(word), known->selected, error),
         found = is_name;
    if (is_name)
        weft_bits_or(known->values, known->selected, known->map->words);
    uint32_t transform = 0;
    size_t length = split_pose(rules->grid, word, &transform);
    char *name = length > 0 ? weft_copy_text(known->map->pool, word) : NULL;
    if (!name)
        return is_name;
    name[length] = '\0';
    if (!weft_rules_select(rules, WEFT_NAMES(name), known->selected, error))
        return is_name;
    WEFT_EACH_BIT (value, known->selected, known->map->words) {
        uint32_t pose = rules->value_pose[value];
        if ((is_name && !has_piece(rules, pose)) ||
            !named_lies_as(rules, pose, WEFT_NAMES(name), transform))
            continue;
        weft_bits_add(known->values, value);
        found = true;
    }
    return found || weft_error_set(error, WEFT_ERROR_INPUT,
                                   "the model does not let \"%s\" lie as \"%s\"", name, word);
}

static const uint64_t *keep_values(stamp_words *known) {
    uint32_t set =
        weft_catalog_add(&known->sets, known->values, known->map->words * sizeof *known->values);
    return set == WEFT_NONE ? NULL : known->sets.keys.items[set];
}

bool weft_stamp_words_init(stamp_words *made, weft_map *map) {
    *made = (stamp_words){.map = map,
                          .sets = {.pool = map->pool},
                          .stacks = {.pool = map->pool},
                          .values = new_values(map),
                          .selected = new_values(map)};
    return made->values && made->selected;
}

const uint64_t *weft_stamp_select(stamp_words *known, weft_names words, weft_error *error) {
    memset(known->values, 0, known->map->words * sizeof *known->values);
    do {
        if (!add_word(known, *words, error))
            return NULL;
    } while (*++words);
    return keep_values(known);
}

// A tile that cannot lie the new way stays as it is.
static void move_layers(const weft_rules *rules, uint32_t pose, uint32_t transform,
                        uint32_t layers[WEFT_MAX_LAYERS]) {
    for (uint32_t layer = 0; layer < count_layers(rules); layer++) {
        uint32_t own = pose_on_layer(rules, pose, layer);
        uint32_t moved = moved_entry(rules_of_layer(rules, layer), own, transform);
        layers[layer] = moved == WEFT_NONE ? own : moved;
    }
}

static uint32_t move_pose(stamp_words *known, uint32_t pose, uint32_t transform) {
    const weft_rules *rules = known->map->rules;
    uint32_t layers[WEFT_MAX_LAYERS] = {0};
    for (uint32_t stack = (uint32_t)known->stacks.keys.count;
         rules->layers && stack < rules->pose_count && !weft_pool_error(known->map->pool);
         stack++) {
        move_layers(rules, stack, 0, layers);
        weft_catalog_add(&known->stacks, layers, sizeof layers);
    }
    move_layers(rules, pose, transform, layers);
    uint32_t moved =
        rules->layers ? weft_catalog_find(&known->stacks, layers, sizeof layers) : layers[0];
    return moved == WEFT_NONE ? pose : moved;
}

const uint64_t *weft_stamp_move(stamp_words *known, const uint64_t *values, uint32_t transform) {
    const weft_rules *rules = known->map->rules;
    uint64_t *poses = memset(known->selected, 0, known->map->words * sizeof *poses);
    WEFT_EACH_BIT (value, values, known->map->words)
        weft_bits_add(poses, move_pose(known, rules->value_pose[value], transform));
    memset(known->values, 0, known->map->words * sizeof *known->values);
    for (uint32_t value = 0; value < rules->value_count; value++)
        if (weft_bits_has(poses, rules->value_pose[value]))
            weft_bits_add(known->values, value);
    return keep_values(known);
}
