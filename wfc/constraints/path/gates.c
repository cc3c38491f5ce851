// Reads off a map's counts how many doors and keys a lock is to have, and how far apart.
#include "gates.h"

enum { MOST_SUMMED = 16 };

// Counts of different tiles add up.
static uint32_t least_of(const weft_map *map, const uint64_t *values) {
    const uint64_t *summed[MOST_SUMMED];
    uint64_t sum = 0, most = 0;
    size_t count = 0;
    for (size_t k = 0; k < map->counts.count; k++) {
        const count_note *each = &map->counts.items[k];
        if (each->min == 0 || !weft_bits_within(each->values, values, map->words))
            continue;
        most = WEFT_MAX(most, each->min);
        size_t other = 0;
        while (other < count && !weft_bits_meet(summed[other], each->values, map->words))
            other++;
        if (other == count && count < MOST_SUMMED) {
            summed[count++] = each->values;
            sum += each->min;
        }
    }
    return (uint32_t)WEFT_MIN(WEFT_MAX(sum, most), UINT32_MAX);
}

static uint32_t most_of(const weft_map *map, const uint64_t *values) {
    uint32_t most = UINT32_MAX;
    for (size_t k = 0; k < map->counts.count; k++)
        if (weft_bits_within(values, map->counts.items[k].values, map->words))
            most = WEFT_MIN(most, map->counts.items[k].max);
    return most;
}

static uint32_t within_limits(uint32_t count) {
    return WEFT_MIN(WEFT_MAX(count, 1), WEFT_MAX_SPENT_DOORS);
}

// Further keys may lie anywhere, unless they must be behind the lock before.
lock_demand weft_lock_demand(const path_rule *rule, uint32_t lock) {
    const uint64_t *key = rule->locks[lock].key.yes, *door = rule->locks[lock].door.yes;
    uint32_t doors = 1, gates = 1, keys = 1;
    if (rule->spent >> lock & 1) {
        doors = within_limits(least_of(rule->map, door));
        gates = within_limits(WEFT_MIN(doors, most_of(rule->map, key)));
    }
    if (rule->ordered && lock > 0)
        keys = within_limits(least_of(rule->map, key));
    return (lock_demand){gates, WEFT_MAX(gates, keys), doors - gates,
                         rule->spent >> lock & 1 || most_of(rule->map, door) == 1};
}

uint64_t weft_least_spent_doors(const path_rule *rule) {
    uint64_t doors = 0;
    for (uint32_t lock = 0; lock < rule->lock_count; lock++)
        doors += rule->spent >> lock & 1 ? least_of(rule->map, rule->locks[lock].door.yes) : 0;
    return doors;
}

uint32_t weft_distance_asked(const weft_map *map, const uint64_t *one, const uint64_t *other) {
    uint32_t distance = 1;
    // A graph knows no distances.
    for (size_t k = 0; !map->topology->graph && k < map->aparts.count; k++) {
        const apart_note *asked = &map->aparts.items[k];
        if ((weft_bits_within(one, asked->values, map->words) &&
             weft_bits_within(other, asked->others, map->words)) ||
            (weft_bits_within(other, asked->values, map->words) &&
             weft_bits_within(one, asked->others, map->words)))
            distance = WEFT_MAX(distance, asked->min_distance);
    }
    return distance;
}
