// Works out what each tile of a new layer may lie on, and what it hides.
#include <string.h>

#include <weft/bits.h>

#include "stacker.h"

enum { TILE_WORDS = WEFT_MAX_TILES / 64 };

static bool blame(const stacker *held, const char *key, const weft_error *error) {
    return weft_pool_fail(held->job.scratch, error->status, "%s: %s", key, error->message);
}

static bool choose_above(const stacker *held, const char *key, weft_names names, uint64_t *chosen) {
    const weft_rules *above = held->above;
    weft_error error;
    if (names)
        return weft_choose_tiles(above->tiles, above->tile_count, names, chosen, &error) ||
               blame(held, key, &error);
    weft_bits_range(chosen, TILE_WORDS, 0, above->tile_count);
    if (held->added->empty != WEFT_NONE)
        weft_bits_remove(chosen, held->added->empty);
    return true;
}

static bool answers_to(const compiled_tile *tile, const char *word) {
    return strcmp(tile->name, word) == 0 || is_among_words(word, tile->tags);
}

static uint32_t highest_layer(const weft_rules *rules, uint32_t pose) {
    uint32_t layer = count_layers(rules) - 1;
    while (layer > 0 && piece_of(rules, pose, layer)->pose.tile == rules->layers[layer].empty)
        layer--;
    return layer;
}

// Adds the palette entries below whose highest tile answers to a word.
static bool add_bearers(const stacker *held, const char *word, uint64_t *bearers,
                        weft_error *error) {
    const weft_rules *below = held->below;
    uint64_t tiles[TILE_WORDS];
    if (!weft_choose_tiles(below->tiles, below->tile_count, WEFT_NAMES(word), tiles, error))
        return false;
    for (uint32_t pose = 0; pose < below->pose_count; pose++) {
        uint32_t layer = highest_layer(below, pose);
        weft_tile highest = piece_of(below, pose, layer)->pose.tile;
        if (answers_to(&rules_of_layer(below, layer)->tiles[highest], word) ||
            (layer > 0 && strcmp(below->layers[layer].name, word) == 0))
            weft_bits_add(bearers, pose);
    }
    return true;
}

// The palette entries below that a rule names. Those that it names in a pose, as in "stream@90",
// are kept apart by that.
typedef struct bearer_sets {
    uint64_t any[TILE_WORDS], posed[MOST_TRANSFORMS][TILE_WORDS];
} bearer_sets;

// A tile's own name may look like a pose, and then it is the name that is meant.
static bool read_bearer(const stacker *held, const char *word, bearer_sets *sets) {
    weft_error error;
    if (add_bearers(held, word, sets->any, &error))
        return true;
    const char *mark = word ? strrchr(word, '@') : NULL;
    for (uint32_t transform = 0; mark && transform < transform_count(held->below->grid);
         transform++) {
        if (strcmp(mark, weft_pose_suffix(held->below->grid, pose_moved_by(0, transform)).text) !=
            0)
            continue;
        char *name = weft_copy_text(held->job.scratch, word);
        if (!name)
            return false;
        name[mark - word] = '\0';
        if (add_bearers(held, name, sets->posed[transform], &error))
            return true;
    }
    return blame(held, "on", &error);
}

// Adds those of `named` whose highest tile lies as a transform leaves it.
static void add_lying_as(const weft_rules *rules, const uint64_t *named, uint32_t transform,
                         uint64_t *bearers) {
    WEFT_EACH_BIT (pose, named, weft_bits_words(rules->pose_count)) {
        uint32_t layer = highest_layer(rules, pose);
        weft_tile highest = piece_of(rules, pose, layer)->pose.tile;
        if (rules_of_layer(rules, layer)->tiles[highest].pose_of[transform] ==
            pose_on_layer(rules, pose, layer))
            weft_bits_add(bearers, pose);
    }
}

// A pose that a rule names is that under the tile as drawn, and turns with the tile.
static void find_bearers(const stacker *held, const bearer_sets *sets, uint32_t pose,
                         uint64_t *bearers) {
    weft_grid grid = held->below->grid;
    const uint32_t *pose_of = held->above->tiles[held->above->poses[pose].pose.tile].pose_of;
    memcpy(bearers, sets->any, sizeof sets->any);
    for (uint32_t move = 0; move < transform_count(grid); move++)
        for (uint32_t drawn = 0; pose_of[move] == pose && drawn < transform_count(grid); drawn++)
            add_lying_as(held->below, sets->posed[drawn], transform_then(grid, drawn, move),
                         bearers);
}

static bool limit_tile(const stacker *held, const bearer_sets *sets, const compiled_tile *tile,
                       uint64_t **bearers) {
    size_t words = weft_bits_words(held->below->pose_count);
    bool lies_anywhere = false;
    for (uint32_t pose = tile->first_pose; pose < tile->first_pose + tile->pose_count; pose++) {
        uint64_t own[TILE_WORDS];
        find_bearers(held, sets, pose, own);
        if (!bearers[pose])
            bearers[pose] = weft_copy(held->job.scratch, own, words, sizeof *own);
        if (!bearers[pose])
            return false;
        weft_bits_and(bearers[pose], own, words);
        lies_anywhere |= weft_bits_next(bearers[pose], words, 0) != WEFT_NONE;
    }
    return lies_anywhere ||
           weft_pool_fail(held->job.scratch, WEFT_ERROR_INPUT,
                          "on: \"%s\" is left with nothing to lie on; it must obey every rule that "
                          "names it",
                          tile->name);
}

static bool read_on(const stacker *held, const weft_layer_rule *rule, uint64_t **bearers) {
    uint64_t tiles[TILE_WORDS];
    bearer_sets *sets = WEFT_NEW(held->job.scratch, bearer_sets, 1);
    bool ok = sets && choose_above(held, "on", rule->tiles, tiles);
    for (weft_names word = rule->beneath; ok && word && *word; word++)
        ok = read_bearer(held, *word, sets);
    if (!ok)
        return false;
    WEFT_EACH_BIT (tile, tiles, TILE_WORDS)
        if (!limit_tile(held, sets, &held->above->tiles[tile], bearers))
            return false;
    weft_release(held->job.scratch, sets);
    return true;
}

static bool is_socket_word(const weft_rules *rules, const char *word) {
    for (uint32_t pose = 0; pose < rules->pose_count; pose++)
        for (uint32_t side = 0; side < rules->side_count; side++)
            if (is_among_words(word, rules->poses[pose].sockets[side]))
                return true;
    return false;
}

static bool check_hidden_word(const stacker *held, const char *word) {
    const weft_rules *below = held->below;
    for (uint32_t layer = 0; layer < count_layers(below); layer++)
        if (is_socket_word(rules_of_layer(below, layer), word))
            return true;
    uint64_t tiles[TILE_WORDS];
    weft_error error;
    return weft_choose_tiles(below->tiles, below->tile_count, WEFT_NAMES(word), tiles, &error) ||
           blame(held, "hides", &error);
}

typedef WEFT_ARRAY(const char *) word_list;

static bool read_hides(stacker *held, const weft_layer_rule *rule, word_list *hidden) {
    uint64_t tiles[TILE_WORDS];
    if (!choose_above(held, "hides", rule->tiles, tiles))
        return false;
    for (weft_names word = rule->beneath; word && *word; word++) {
        if (!check_hidden_word(held, *word))
            return false;
        WEFT_EACH_BIT (tile, tiles, TILE_WORDS)
            if (!WEFT_PUSH(held->job.scratch, hidden[tile], *word))
                return false;
    }
    return true;
}

bool weft_read_placing(stacker *held) {
    uint32_t count = held->above->tile_count;
    weft_pool *pool = held->job.rules->pool;
    uint64_t **bearers = WEFT_NEW(held->job.scratch, uint64_t *, held->above->pose_count);
    word_list *hidden = WEFT_NEW(held->job.scratch, word_list, count);
    weft_names *hides = WEFT_NEW(pool, weft_names, count);
    bool ok = bearers && hidden && hides;
    for (size_t k = 0; ok && k < held->def->on_count; k++)
        ok = read_on(held, &held->def->on[k], bearers);
    for (size_t k = 0; ok && k < held->def->hides_count; k++)
        ok = read_hides(held, &held->def->hides[k], hidden);
    for (weft_tile tile = 0; ok && tile < count; tile++)
        if (hidden[tile].count > 0 && (ok = WEFT_PUSH(held->job.scratch, hidden[tile], NULL)))
            hides[tile] = weft_copy_names(pool, hidden[tile].items);
    held->bearers = (const uint64_t **)bearers;
    held->added->hides = hides;
    return ok && weft_pool_ok(pool, NULL);
}
