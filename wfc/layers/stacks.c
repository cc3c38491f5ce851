// Lists the stacks that a new layer makes with the tiles below, and names and tags them.
#include <stdio.h>
#include <string.h>

#include <weft/bits.h>

#include "stacker.h"

static weft_tile tile_above(const stacker *held, uint32_t pose) {
    return held->above->poses[pose].pose.tile;
}

static bool may_lie(const stacker *held, pairing poses) {
    const uint64_t *bearers = held->bearers[poses.above];
    return list_length(&held->above_values, poses.above) > 0 &&
           (!bearers || weft_bits_has(bearers, poses.below));
}

// In how many of its poses the tile below bears the pose above.
static uint32_t count_poses(const stacker *held, pairing stack) {
    const compiled_tile *below = &held->below->tiles[stack.below];
    uint32_t count = 0;
    for (uint32_t k = 0; k < below->pose_count; k++)
        count += may_lie(held, (pairing){below->first_pose + k, stack.above});
    return count;
}

// What may lie on a tile in all its poses: the empty tile, or else the first, or else WEFT_NONE.
static uint32_t first_on(const stacker *held, weft_tile below) {
    uint32_t all = held->below->tiles[below].pose_count;
    weft_tile empty = held->added->empty;
    if (empty != WEFT_NONE &&
        count_poses(held, (pairing){below, held->above->tiles[empty].first_pose}) == all)
        return held->above->tiles[empty].first_pose;
    for (uint32_t pose = 0; pose < held->above->pose_count; pose++)
        if (count_poses(held, (pairing){below, pose}) == all)
            return pose;
    return WEFT_NONE;
}

// Stacks with the same top come together, which lets a domain be read in long runs. Past the limit
// they are only counted, for the message.
static bool pair_tiles(stacker *held) {
    const weft_rules *below = held->below;
    weft_pool *scratch = held->job.scratch;
    uint64_t pose_count = below->pose_count;
    for (weft_tile tile = 0; tile < below->tile_count; tile++) {
        pairing first = {tile, first_on(held, tile)};
        if (first.above == WEFT_NONE)
            return weft_pool_fail(scratch, WEFT_ERROR_INPUT,
                                  "no tile of the layer may lie on \"%s\" however that is turned, "
                                  "not even an empty one",
                                  below->tiles[tile].name);
        if (!WEFT_PUSH(scratch, held->tiles, first))
            return false;
    }
    for (pairing stack = {0}; stack.above < held->above->pose_count; stack.above++)
        for (stack.below = 0; stack.below < below->tile_count; stack.below++) {
            uint32_t count = count_poses(held, stack);
            if (count == 0 || stack.above == held->tiles.items[stack.below].above)
                continue;
            pose_count += count;
            if (pose_count <= WEFT_MAX_TILES && !WEFT_PUSH(scratch, held->tiles, stack))
                return false;
        }
    held->job.rules->pose_count = (uint32_t)pose_count;
    return weft_check_stack_count(held, pose_count, "tiles");
}

static const char *join(weft_pool *pool, weft_names parts) {
    size_t size = 1, used = 0;
    for (weft_names part = parts; *part; part++)
        size += strlen(*part);
    char *text = WEFT_NEW(pool, char, size);
    for (; text && *parts; used += strlen(*parts++))
        memcpy(text + used, *parts, strlen(*parts));
    return text;
}

pose_suffix weft_pose_suffix(weft_grid grid, weft_pose pose) {
    pose_suffix suffix;
    (void)snprintf(suffix.text, sizeof suffix.text, "@%s%u", pose.mirrored ? "m" : "",
                   pose.turns * 360U / weft_grid_turn_count(grid));
    return suffix;
}

// The lowest tile comes last, so that its pose can be written after the name as for any tile.
static const char *name_of(const stacker *held, pairing stack) {
    weft_pose pose = held->above->poses[stack.above].pose;
    const char *below = held->below->tiles[stack.below].name;
    if (pose.tile == held->added->empty)
        return below;
    pose_suffix turn = {""};
    if (pose.turns != 0 || pose.mirrored)
        turn = weft_pose_suffix(held->below->grid, pose);
    return join(held->job.rules->pool,
                WEFT_NAMES(held->above->tiles[pose.tile].name, turn.text, " on ", below));
}

static size_t count_names(weft_names names) {
    size_t count = 0;
    while (names && names[count])
        count++;
    return count;
}

// The list has room for the word, and NULLs after its end.
static void add_tag(const char **tags, const char *word, weft_names except) {
    if (!is_among_words(word, except) && !is_among_words(word, tags))
        tags[count_names(tags)] = word;
}

static void add_tags(const char **tags, const compiled_tile *tile, weft_names except) {
    add_tag(tags, tile->name, except);
    for (weft_names tag = tile->tags; tag && *tag; tag++)
        add_tag(tags, *tag, except);
}

static weft_names tags_of(const stacker *held, pairing stack, const char *name,
                          const char *vacant) {
    weft_tile top = tile_above(held, stack.above);
    const compiled_tile *below = &held->below->tiles[stack.below],
                        *above = &held->above->tiles[top];
    const char **tags = WEFT_NEW(held->job.rules->pool, const char *,
                                 count_names(below->tags) + count_names(above->tags) + 5);
    if (!tags)
        return NULL;
    tags[0] = name; // so that it is not repeated as a tag
    add_tags(tags, below, held->added->hides[top]);
    if (top != held->added->empty)
        add_tags(tags, above, NULL);
    add_tag(tags, top == held->added->empty ? vacant : held->added->name, NULL);
    return tags + 1;
}

static bool has_lanes(const compiled_pose *pose) {
    return memcmp(pose->lane_of, (uint8_t[WEFT_MAX_SIDES]){0}, WEFT_MAX_SIDES) != 0;
}

// A stack turns with its lowest tile alone, and has the sockets of that.
static bool add_poses(stacker *held, weft_tile tile) {
    weft_rules *rules = held->job.rules;
    pairing stack = held->tiles.items[tile];
    compiled_tile *own = &rules->tiles[tile];
    const compiled_pose *above = &held->above->poses[stack.above];
    const compiled_tile *below = &held->below->tiles[stack.below];
    own->first_pose = (uint32_t)held->poses.count;
    own->pose_count = 0;
    memset(own->pose_of, 0xff, sizeof own->pose_of);
    for (uint32_t lower = below->first_pose; lower < below->first_pose + below->pose_count;
         lower++) {
        if (!may_lie(held, (pairing){lower, stack.above}))
            continue;
        uint32_t index = own->first_pose + own->pose_count++;
        for (uint32_t transform = 0; transform < MOST_TRANSFORMS; transform++)
            if (below->pose_of[transform] == lower)
                own->pose_of[transform] = index;
        rules->poses[index] = held->below->poses[lower];
        rules->poses[index].pose.tile = tile;
        if (has_lanes(above))
            memcpy(rules->poses[index].lane_of, above->lane_of, sizeof above->lane_of);
        if (!WEFT_PUSH(held->job.scratch, held->poses, (pairing){lower, stack.above}))
            return false;
    }
    return true;
}

static bool check_name(const stacker *held, weft_catalog *names, const char *name) {
    size_t known = names->keys.count;
    return weft_catalog_add(names, name, strlen(name) + 1) == known ||
           weft_pool_fail(held->job.scratch, WEFT_ERROR_INPUT,
                          "\"%s\" could mean two things; give the layers' tiles different names",
                          name);
}

bool weft_list_stacks(stacker *held) {
    weft_rules *rules = held->job.rules;
    if (!pair_tiles(held))
        return false;
    rules->tile_count = (uint32_t)held->tiles.count;
    rules->tiles = WEFT_NEW(rules->pool, compiled_tile, rules->tile_count);
    rules->poses = WEFT_NEW(rules->pool, compiled_pose, rules->pose_count);
    const char *vacant = join(rules->pool, WEFT_NAMES("no ", held->added->name));
    weft_catalog names = {.pool = held->job.scratch};
    bool ok = rules->tiles && rules->poses && vacant;
    for (weft_tile tile = 0; ok && tile < rules->tile_count; tile++) {
        pairing stack = held->tiles.items[tile];
        compiled_tile *own = &rules->tiles[tile];
        *own = held->below->tiles[stack.below];
        own->name = name_of(held, stack);
        own->tags = own->name ? tags_of(held, stack, own->name, vacant) : NULL;
        ok = own->tags && check_name(held, &names, own->name) && add_poses(held, tile);
    }
    return ok;
}
