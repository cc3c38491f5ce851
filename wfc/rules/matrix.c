// Works out what fits from sockets and pairs together, one side at a time, in a matrix of bits:
// row p is the set of poses beyond that side of pose p.
#include <weft/bits.h>

#include "compiler.h"

typedef struct matrix {
    const weft_tileset *tileset;
    uint32_t side, back;
    size_t words; // in a row
    uint64_t *bits;
} matrix;

static uint64_t *row(const matrix *pairs, size_t pose) {
    return pairs->bits + pose * pairs->words;
}

// Poses that want the same socket have the same row, so one is filled and the others copy it.
// `seeker` has room for a pose for each socket.
static void mark_sockets(const matrix *pairs, uint32_t *seeker) {
    const weft_tileset *tileset = pairs->tileset;
    uint32_t count = (uint32_t)pairs->tileset->poses.count;
    for (size_t socket = 0; socket < pairs->tileset->sockets.keys.count; socket++)
        seeker[socket] = WEFT_NONE;
    for (uint32_t pose = 0; pose < count; pose++) {
        uint32_t wanted = socket_at(tileset, pose, pairs->side).reversed;
        if (wanted != WEFT_NONE)
            seeker[wanted] = pose;
    }
    for (uint32_t other = 0; other < count; other++) {
        uint32_t offered = socket_at(tileset, other, pairs->back).own;
        if (offered != WEFT_NONE && seeker[offered] != WEFT_NONE)
            weft_bits_add(row(pairs, seeker[offered]), other);
    }
    for (uint32_t pose = 0; pose < count; pose++) {
        uint32_t wanted = socket_at(tileset, pose, pairs->side).reversed;
        if (wanted != WEFT_NONE)
            weft_bits_copy(row(pairs, pose), row(pairs, seeker[wanted]), pairs->words);
    }
}

static void mark_links(const matrix *pairs) {
    for (size_t k = 0; k < pairs->tileset->links.count; k++) {
        const pose_link *link = &pairs->tileset->links.items[k];
        bool any_side = pairs->tileset->grid == WEFT_GRID_GRAPH;
        if (any_side || link->side == pairs->side)
            weft_bits_add(row(pairs, link->pose), link->other);
        if (any_side || link->side == pairs->back)
            weft_bits_add(row(pairs, link->other), link->pose);
    }
}

static void add_pose(uint64_t *set, uint32_t pose) {
    if (pose != WEFT_NONE)
        weft_bits_add(set, pose);
}

// Marks what a rule says once its tiles have been moved by `transform`.
static void mark_rule(const matrix *pairs, const pair_rule *rule, uint32_t transform) {
    const weft_tileset *tileset = pairs->tileset;
    uint32_t sides = rule->sides ? 0 : UINT32_MAX;
    WEFT_EACH_BIT (side, &(uint64_t){rule->sides}, 1)
        sides |= UINT32_C(1) << transform_side(tileset->grid, transform, side);
    if (!mask_has(sides, pairs->side) && !mask_has(sides, pairs->back))
        return;

    uint64_t poses[WEFT_MAX_TILES / 64], others[WEFT_MAX_TILES / 64];
    memset(poses, 0, pairs->words * sizeof *poses);
    memset(others, 0, pairs->words * sizeof *others);
    for (size_t k = 0; k < rule->tiles.count; k++) {
        weft_tile tile = rule->tiles.items[k];
        if (mask_has(tileset->traits.items[tile].transforms, transform))
            add_pose(poses, entry_of(tileset, tile, transform));
    }
    if (weft_bits_count(poses, pairs->words) == 0)
        return;
    for (size_t k = 0; k < rule->others.count; k++)
        WEFT_EACH_BIT (drawn, &(uint64_t){rule->other_transforms}, 1)
            add_pose(others, entry_of(tileset, rule->others.items[k],
                                      transform_then(tileset->grid, drawn, transform)));
    if (mask_has(sides, pairs->side))
        WEFT_EACH_BIT (pose, poses, pairs->words)
            weft_bits_or(row(pairs, pose), others, pairs->words);
    if (mask_has(sides, pairs->back))
        WEFT_EACH_BIT (other, others, pairs->words)
            weft_bits_or(row(pairs, other), poses, pairs->words);
}

static void mark_rules(const matrix *pairs, bool forbidden) {
    for (size_t k = 0; k < pairs->tileset->pairs.count; k++) {
        const pair_rule *rule = &pairs->tileset->pairs.items[k];
        for (uint32_t transform = 0; transform < transform_count(pairs->tileset->grid); transform++)
            if (rule->forbidden == forbidden)
                mark_rule(pairs, rule, transform);
    }
}

// The same pose of the tile that this one's is like, or WEFT_NONE. A large tile may turn where that
// cannot.
static uint32_t original_pose(const weft_tileset *tileset, uint32_t pose) {
    weft_pose twin = tileset->poses.items[pose].pose;
    weft_tile like = tileset->traits.items[twin.tile].like;
    if (like == WEFT_NONE)
        return WEFT_NONE;
    uint32_t same = tileset->tiles.items[like].pose_of[transform_of(tileset->grid, twin)];
    return same == WEFT_NONE ? tileset->tiles.items[like].first_pose : same;
}

// What is said of a tile is said of those like it. They come later, so one pass follows chains.
static void mark_twins(const matrix *pairs) {
    size_t count = pairs->tileset->poses.count;
    for (uint32_t twin = 0; twin < count; twin++) {
        uint32_t original = original_pose(pairs->tileset, twin);
        if (original == WEFT_NONE)
            continue;
        weft_bits_or(row(pairs, twin), row(pairs, original), pairs->words);
        for (size_t pose = 0; pose < count; pose++)
            if (weft_bits_has(row(pairs, pose), original))
                weft_bits_add(row(pairs, pose), twin);
    }
}

static bool check_sides(const compiler *job) {
    const weft_tileset *tileset = job->tileset;
    uint32_t used = 0;
    for (size_t k = 0; k < tileset->pairs.count; k++)
        used |= tileset->pairs.items[k].sides;
    for (size_t k = 0; k < tileset->links.count; k++)
        used |= UINT32_C(1) << tileset->links.items[k].side;
    if (used >> job->rules->side_count != 0 && tileset->grid != WEFT_GRID_SQUARE)
        return weft_pool_fail(job->scratch, WEFT_ERROR_INPUT,
                              "a pair names a side that these cells lack");
    return used >> job->rules->side_count == 0 ||
           weft_pool_fail(job->scratch, WEFT_ERROR_INPUT,
                          "a pair names a diagonal, which needs a sample learnt with 8 neighbors");
}

bool weft_compile_pairs(compiler *job) {
    if (!check_sides(job))
        return false;
    size_t words = weft_bits_words(job->rules->pose_count);
    size_t total = words * job->rules->pose_count;
    matrix allowed = {job->tileset, 0, 0, words, weft_alloc_words(job->scratch, total)};
    matrix forbidden = {job->tileset, 0, 0, words, weft_alloc_words(job->scratch, total)};
    uint32_t *seeker = WEFT_NEW(job->scratch, uint32_t, job->tileset->sockets.keys.count);
    if (!allowed.bits || !forbidden.bits || !seeker)
        return false;
    for (uint32_t side = 0; side < job->rules->side_count; side++) {
        allowed.side = forbidden.side = side;
        allowed.back = forbidden.back = opposite_side(job->tileset->grid, side);
        memset(allowed.bits, 0, total * sizeof(uint64_t));

        mark_sockets(&allowed, seeker);
        mark_links(&allowed);
        mark_rules(&allowed, false);
        mark_twins(&allowed);
        memset(forbidden.bits, 0, total * sizeof(uint64_t));
        mark_rules(&forbidden, true);
        mark_twins(&forbidden);
        weft_bits_minus(allowed.bits, allowed.bits, forbidden.bits, total);
        if (!weft_side_from_sets(job, side, allowed.bits))
            return false;
    }
    return true;
}
