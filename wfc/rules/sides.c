// Sorts the values on one side into classes, so that those with the same partners share one.
#include <weft/bits.h>

#include "compiler.h"

enum { MAX_PARTNERS = 1 << 26 }; // in the lists of one side

// Lists the values by their group, leaving out those whose group is WEFT_NONE.
static bool group_values(const weft_rules *rules, const uint32_t *group_of, uint32_t groups,
                         value_lists *lists) {
    uint32_t *starts = lists->starts = WEFT_NEW(rules->pool, uint32_t, (size_t)groups + 1);
    lists->items = WEFT_NEW(rules->pool, uint16_t, rules->value_count);
    if (!starts || !lists->items)
        return false;
    for (uint32_t value = 0; value < rules->value_count; value++)
        if (group_of[value] != WEFT_NONE)
            starts[group_of[value]]++;
    for (uint32_t group = 0; group < groups; group++)
        starts[group + 1] += starts[group];
    // Each start is now its list's end, and moves back as the list is filled.
    for (uint32_t value = rules->value_count; value-- > 0;)
        if (group_of[value] != WEFT_NONE)
            lists->items[--starts[group_of[value]]] = (uint16_t)value;
    return true;
}

static bool set_classes(const weft_rules *rules, side_rules *side, const uint32_t *class_of) {
    side->class_of = WEFT_NEW(rules->pool, uint16_t, rules->value_count);
    if (!side->class_of)
        return false;
    for (uint32_t value = 0; value < rules->value_count; value++)
        side->class_of[value] = (uint16_t)class_of[value];
    return group_values(rules, class_of, side->class_count, &side->members);
}

bool weft_side_from_keys(compiler *job, uint32_t side, const uint32_t *wants,
                         const uint32_t *offers, size_t key_count) {
    uint32_t count = job->rules->value_count;
    side_rules *filled = &job->rules->sides[side];
    bool *offered = WEFT_NEW(job->scratch, bool, key_count);
    uint32_t *key_class = WEFT_NEW(job->scratch, uint32_t, key_count);
    uint32_t *groups = WEFT_NEW(job->scratch, uint32_t, count);
    if (!offered || !key_class || !groups)
        return false;
    for (size_t key = 0; key < key_count; key++)
        key_class[key] = WEFT_NONE;
    for (uint32_t value = 0; value < count; value++)
        if (offers[value] != WEFT_NONE)
            offered[offers[value]] = true;

    uint32_t partnerless = WEFT_NONE;
    for (uint32_t value = 0; value < count; value++) {
        uint32_t key = wants[value];
        uint32_t *number = key != WEFT_NONE && offered[key] ? &key_class[key] : &partnerless;
        if (*number == WEFT_NONE)
            *number = filled->class_count++;
        groups[value] = *number;
    }
    if (!set_classes(job->rules, filled, groups))
        return false;
    for (uint32_t value = 0; value < count; value++)
        groups[value] = offers[value] == WEFT_NONE ? WEFT_NONE : key_class[offers[value]];
    return group_values(job->rules, groups, filled->class_count, &filled->partners);
}

static bool list_partners(weft_rules *rules, side_rules *side, const weft_catalog *sets) {
    size_t words = weft_bits_words(rules->value_count);
    uint32_t *starts = WEFT_NEW(rules->pool, uint32_t, (size_t)side->class_count + 1);
    if (!starts)
        return false;
    for (uint32_t k = 0; k < side->class_count; k++)
        starts[k + 1] = starts[k] + weft_bits_count(sets->keys.items[k], words);
    if (starts[side->class_count] > MAX_PARTNERS)
        return weft_pool_fail(rules->pool, WEFT_ERROR_LIMIT,
                              "the rules come to %u separate pairs on one side, and the limit is "
                              "%d; use fewer tiles, or fewer pairs that single one out",
                              starts[side->class_count], MAX_PARTNERS);
    uint16_t *items = WEFT_NEW(rules->pool, uint16_t, starts[side->class_count]);
    if (!items)
        return false;
    side->partners = (value_lists){starts, items};
    uint64_t taken[WEFT_MAX_TILES / 64] = {0};
    for (uint32_t k = 0; k < side->class_count; k++) {
        const uint64_t *partners = sets->keys.items[k];
        WEFT_EACH_BIT (value, partners, words)
            *items++ = (uint16_t)value;
        if (weft_bits_meet(taken, partners, words))
            rules->matched = false;
        weft_bits_or(taken, partners, words);
    }
    return true;
}

bool weft_side_from_classes(compiler *job, uint32_t side, const uint32_t *class_of,
                            const weft_catalog *sets) {
    side_rules *filled = &job->rules->sides[side];
    filled->class_count = (uint32_t)sets->keys.count;
    return set_classes(job->rules, filled, class_of) && list_partners(job->rules, filled, sets);
}

bool weft_side_from_sets(compiler *job, uint32_t side, const uint64_t *sets) {
    weft_rules *rules = job->rules;
    size_t words = weft_bits_words(rules->value_count);
    weft_catalog distinct = {.pool = job->scratch};
    uint32_t *class_of = WEFT_NEW(job->scratch, uint32_t, rules->value_count);
    if (!class_of)
        return false;
    for (uint32_t value = 0; value < rules->value_count; value++) {
        class_of[value] = weft_catalog_add(&distinct, sets + value * words, words * sizeof *sets);
        if (class_of[value] == WEFT_NONE)
            return false;
    }
    return weft_side_from_classes(job, side, class_of, &distinct);
}
