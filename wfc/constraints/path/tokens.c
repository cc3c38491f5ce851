// Works out where a path's tokens can lie.
#include "tokens.h"

static bool fit_alike(const weft_rules *rules, uint32_t value, uint32_t other) {
    for (uint32_t side = 0; side < rules->side_count; side++)
        if (rules->sides[side].class_of[value] != rules->sides[side].class_of[other])
            return false;
    return true;
}

static weft_tile base_of(const weft_rules *rules, uint32_t value) {
    return rules->tiles[rules->poses[rules->value_pose[value]].pose.tile].base;
}

// Patterns that differ at all fit differently, so only tiles are compared by their sides.
static const uint64_t *hosts_of(weft_map *map, const uint64_t *values) {
    const weft_rules *rules = map->rules;
    uint64_t *hosts = new_values(map);
    bool *bases = WEFT_NEW(map->pool, bool, rules->tile_count);
    if (weft_pool_error(map->pool))
        return NULL;
    WEFT_EACH_BIT (value, values, map->words)
        bases[base_of(rules, value)] = true;
    for (uint32_t host = 0; host < rules->value_count; host++) {
        bool fits = bases[base_of(rules, host)];
        for (uint32_t value = 0; !fits && rules->patterns.size == 0 && value != WEFT_NONE;) {
            value = weft_bits_next(values, map->words, value);
            fits = value != WEFT_NONE && fit_alike(rules, host, value++);
        }
        if (fits)
            weft_bits_add(hosts, host);
    }
    weft_release(map->pool, bases);
    return hosts;
}

void weft_list_tokens(weft_map *map, repair_rule *rule) {
    const path_rule *path = rule->path;
    uint64_t *any = new_values(map);
    rule->any_token = any;
    rule->token_count = door_token(path->lock_count);
    rule->tokens[START] = (token){path->from.values, .place = path->from.has_cell};
    rule->tokens[GOAL] = (token){path->to.values, .place = path->to.has_cell};
    for (uint32_t lock = 0; lock < path->lock_count; lock++) {
        rule->tokens[door_token(lock)].values = path->locks[lock].door;
        rule->tokens[key_token(lock)].values = path->locks[lock].key;
    }
    for (token *each = rule->tokens; any && each < rule->tokens + rule->token_count; each++) {
        bool is_plain = weft_bits_within(path->way.any_lane.yes, each->values.yes, map->words);
        each->hosts = is_plain ? new_values(map) : hosts_of(map, each->values.yes);
        if (!is_plain)
            weft_bits_or(any, each->values.yes, map->words);
    }
}

bool weft_token_allowed(const repair_rule *rule, const network *net, uint32_t index,
                        way_node node) {
    const token *moved = &rule->tokens[index];
    const weft_map *map = rule->path->map;
    weft_cell cell = cell_of_node(&rule->path->way, node);
    return (!moved->place || weft_bits_has(moved->place, cell)) &&
           weft_bits_meet(weft_root_bits(net->store, map->first + cell), moved->values.yes,
                          map->words);
}
