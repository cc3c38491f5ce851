// Overrules what fits across the joints of large tiles: there, each piece has one partner.
#include <weft/bits.h>

#include "compiler.h"

static void release_side(weft_pool *pool, side_rules *side) {
    weft_release(pool, side->class_of);
    weft_release(pool, side->members.starts);
    weft_release(pool, side->members.items);
    weft_release(pool, side->partners.starts);
    weft_release(pool, side->partners.items);
    *side = (side_rules){0};
}

// Patterns must overlap across a joint as they do elsewhere. Other values are poses.
static void find_partners(const weft_rules *rules, uint32_t value, uint32_t side, uint64_t *set) {
    uint32_t pose = rules->value_pose[value], partner = partner_of(rules, pose, side);
    uint32_t back = opposite_side(rules->grid, side), group = rules->sides[side].class_of[value];
    if (partner != WEFT_NONE && rules->patterns.size == 0) {
        weft_bits_add(set, partner);
        return;
    }
    const value_lists *lists = &rules->sides[side].partners;
    for (uint32_t k = lists->starts[group]; k < lists->starts[group + 1]; k++) {
        uint32_t other = rules->value_pose[lists->items[k]];
        if (partner == WEFT_NONE ? partner_of(rules, other, back) == WEFT_NONE : other == partner)
            weft_bits_add(set, lists->items[k]);
    }
}

static bool copy_pieces(const compiler *job) {
    weft_rules *rules = job->rules;
    large_piece *pieces = WEFT_NEW(rules->pool, large_piece, rules->pose_count);
    if (pieces)
        memcpy(pieces, job->tileset->pieces.items, job->tileset->pieces.count * sizeof *pieces);
    rules->pieces = pieces;
    return pieces != NULL;
}

bool weft_compile_joints(compiler *job) {
    weft_rules *rules = job->rules;
    if (job->tileset->pieces.count == 0)
        return true;
    size_t words = weft_bits_words(rules->value_count);
    uint64_t *sets = weft_alloc_words(job->scratch, words * rules->value_count);
    if (!sets || !copy_pieces(job))
        return false;
    for (uint32_t side = 0; side < weft_grid_socket_count(rules->grid); side++) {
        memset(sets, 0, words * rules->value_count * sizeof *sets);
        for (uint32_t value = 0; value < rules->value_count; value++)
            find_partners(rules, value, side, sets + value * words);
        release_side(rules->pool, &rules->sides[side]);
        if (!weft_side_from_sets(job, side, sets))
            return false;
    }
    return true;
}
