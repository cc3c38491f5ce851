// Compiles the locks of a path.
#include <inttypes.h>

#include "path.h"

static bool compile_lock(weft_map *map, const weft_lock *def, uint32_t index, path_lock *lock) {
    if (!def->key || !def->door)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "locks[%" PRIu32 "] needs a key and a door", index);
    lock->key = weft_split_values(map, weft_map_values(map, def->key));
    lock->door = weft_split_values(map, weft_map_values(map, def->door));
    return weft_pool_ok(map->pool, NULL) &&
           (!weft_bits_meet(lock->key.yes, lock->door.yes, map->words) ||
            weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                           "locks[%" PRIu32 "] has a tile that is both key and door", index));
}

static bool can_be_taken_back(const path_rule *rule, const weft_move *move) {
    for (const weft_move *other = rule->moves; other < rule->moves + rule->move_count; other++)
        if (other->step.x == -move->step.x && other->step.y == -move->step.y &&
            other->step.z == -move->step.z)
            return move->clear_count + move->solid_count == 0;
    return false;
}

static bool may_spend(weft_map *map, const path_rule *rule, uint32_t index) {
    for (uint32_t k = 0; k < rule->move_count; k++)
        if (!can_be_taken_back(rule, &rule->moves[k]))
            return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                                  "spend needs steps that can be taken back, and moves[%" PRIu32
                                  "] has clear or solid cells, or no opposite",
                                  k);
    for (uint32_t k = 0; k < rule->lock_count; k++)
        if (k != index &&
            weft_bits_meet(rule->locks[k].door.yes, rule->locks[index].door.yes, map->words))
            return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                                  "locks[%" PRIu32 "] spends its keys, so it cannot share a door "
                                  "with locks[%" PRIu32 "]",
                                  index, k);
    return true;
}

static bool compile_spending(weft_map *map, const weft_lock_options *options, path_rule *rule) {
    for (uint32_t k = 0; options && k < rule->lock_count; k++) {
        if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_lock_options, &options[k]) ||
            (options[k].spend && !may_spend(map, rule, k)))
            return false;
        rule->spent |= (lock_set)options[k].spend << k;
    }
    return true;
}

static bool compile_order(weft_map *map, const path_rule *rule, path_lock *locks) {
    uint64_t *has_cell = WEFT_NEW(map->pool, uint64_t, weft_bits_words(map->cell_count));
    path_rule to_keys = *rule;
    to_keys.to = (path_end){.has_cell = has_cell};
    if (!has_cell || !weft_region_of(map, &(weft_place){0}, &to_keys.to.cells))
        return false;
    EACH_CELL (cell, to_keys.to.cells)
        weft_bits_add(has_cell, cell);
    for (uint32_t k = 1; k < rule->lock_count; k++) {
        to_keys.to.values = locks[k].key;
        locks[k].to_keys = weft_copy(map->pool, &to_keys, 1, sizeof to_keys);
    }
    return weft_pool_ok(map->pool, NULL);
}

bool weft_compile_locks(weft_map *map, const weft_path_def *def, path_rule *rule) {
    if (def->lock_count > WEFT_MAX_LOCKS)
        return weft_pool_fail(map->pool, WEFT_ERROR_LIMIT,
                              "%zu locks are too many: the limit is %d", def->lock_count,
                              WEFT_MAX_LOCKS);
    if (rule->ordered && def->lock_count == 0)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "ordered is for the locks of a path, and there are none");
    path_lock *locks = WEFT_NEW(map->pool, path_lock, def->lock_count);
    for (uint32_t k = 0; k < def->lock_count; k++)
        if (!locks || !compile_lock(map, &def->locks[k], k, &locks[k]))
            return false;
    rule->locks = locks;
    rule->lock_count = (uint32_t)def->lock_count;
    return weft_pool_ok(map->pool, NULL) && compile_spending(map, def->lock_options, rule) &&
           (!rule->ordered || compile_order(map, rule, locks));
}
