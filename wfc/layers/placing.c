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

static bool highest_answers_to(const weft_rules *rules, weft_tile stack, const char *word) {
    uint32_t pose = rules->tiles[stack].first_pose, layer = count_layers(rules) - 1;
    while (layer > 0 && piece_of(rules, pose, layer)->pose.tile == rules->layers[layer].empty)
        layer--;
    weft_tile highest = piece_of(rules, pose, layer)->pose.tile;
    return answers_to(&rules_of_layer(rules, layer)->tiles[highest], word) ||
           (layer > 0 && strcmp(rules->layers[layer].name, word) == 0);
}

static bool choose_bearers(const stacker *held, weft_names names, uint64_t *bearers) {
    const weft_rules *below = held->below;
    weft_error error;
    if (!weft_choose_tiles(below->tiles, below->tile_count, names, bearers, &error))
        return blame(held, "on", &error);
    memset(bearers, 0, TILE_WORDS * sizeof *bearers);
    for (; *names; names++)
        for (weft_tile stack = 0; stack < below->tile_count; stack++)
            if (highest_answers_to(below, stack, *names))
                weft_bits_add(bearers, stack);
    return true;
}

static bool read_on(stacker *held, const weft_layer_rule *rule, uint64_t **bearers) {
    uint64_t tiles[TILE_WORDS], beneath[TILE_WORDS];
    size_t words = weft_bits_words(held->below->tile_count);
    if (!choose_above(held, "on", rule->tiles, tiles) ||
        !choose_bearers(held, rule->beneath, beneath))
        return false;
    WEFT_EACH_BIT (tile, tiles, TILE_WORDS) {
        if (!bearers[tile])
            bearers[tile] = weft_copy(held->job.scratch, beneath, words, sizeof *beneath);
        if (!bearers[tile])
            return false;
        weft_bits_and(bearers[tile], beneath, words);
        if (weft_bits_next(bearers[tile], words, 0) == WEFT_NONE)
            return weft_pool_fail(held->job.scratch, WEFT_ERROR_INPUT,
                                  "on: \"%s\" is left with nothing to lie on; it must obey every "
                                  "rule that names it",
                                  held->above->tiles[tile].name);
    }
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
    uint64_t **bearers = WEFT_NEW(held->job.scratch, uint64_t *, count);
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
