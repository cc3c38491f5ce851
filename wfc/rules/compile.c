// Compiles a tileset: copies its tiles and palette, and has the right model fill in the rest.
#include <float.h>

#include <weft/bits.h>

#include "compiler.h"

weft_names weft_copy_names(weft_pool *pool, weft_names names) {
    if (!names)
        return NULL;
    size_t count = 0;
    while (names[count])
        count++;
    const char **copies = WEFT_NEW(pool, const char *, count + 1);
    for (size_t k = 0; copies && k < count; k++)
        copies[k] = weft_copy_text(pool, names[k]);
    return copies;
}

static bool copy_tiles(const compiler *job) {
    static const char *const no_tags[] = {NULL};
    weft_rules *rules = job->rules;
    rules->tile_count = (uint32_t)job->tileset->tiles.count;
    rules->tiles =
        weft_copy(rules->pool, job->tileset->tiles.items, rules->tile_count, sizeof *rules->tiles);
    for (weft_tile tile = 0; rules->tiles && tile < rules->tile_count; tile++) {
        compiled_tile *copy = &rules->tiles[tile];
        copy->name = weft_copy_text(rules->pool, copy->name);
        copy->tags = copy->tags ? weft_copy_names(rules->pool, copy->tags) : no_tags;
        if (job->tileset->samples.count > 0 && copy->pose_count > 1)
            return weft_pool_fail(rules->pool, WEFT_ERROR_INPUT,
                                  "tile \"%s\" cannot rotate or mirror, since a sample holds "
                                  "tiles as they are drawn; give the sample a symmetry instead",
                                  copy->name);
    }
    return weft_pool_ok(rules->pool, NULL);
}

static bool copy_samples(const compiler *job) {
    weft_rules *rules = job->rules;
    rules->sample_count = job->tileset->samples.count;
    if (rules->sample_count == 0)
        return true;
    rules->samples = weft_copy(rules->pool, job->tileset->samples.items, rules->sample_count,
                               sizeof *rules->samples);
    for (size_t k = 0; rules->samples && k < rules->sample_count; k++) {
        kept_sample *copy = &rules->samples[k];
        copy->tiles = weft_copy(rules->pool, copy->tiles, sample_cells(copy), sizeof *copy->tiles);
    }
    return weft_pool_ok(rules->pool, NULL);
}

static weft_names split_words(weft_pool *pool, const char *socket) {
    size_t count = 1;
    for (const char *space = strchr(socket, ' '); space; space = strchr(space + 1, ' '))
        count++;
    const char **words = WEFT_NEW(pool, const char *, count + 1);
    char *text = weft_copy_text(pool, socket);
    for (size_t k = 0; words && text && k < count; k++) {
        words[k] = text;
        text += strcspn(text, " ");
        *text++ = '\0';
    }
    return words;
}

static bool copy_palette(const compiler *job) {
    weft_rules *rules = job->rules;
    const weft_catalog *sockets = &job->tileset->sockets;
    rules->pose_count = (uint32_t)job->tileset->poses.count;
    rules->poses = WEFT_NEW(rules->pool, compiled_pose, rules->pose_count);
    weft_names *words = WEFT_NEW(job->scratch, weft_names, sockets->keys.count);
    if (!rules->poses || !words)
        return false;
    for (size_t socket = 0; socket < sockets->keys.count; socket++)
        words[socket] = split_words(rules->pool, sockets->keys.items[socket]);
    for (uint32_t pose = 0; pose < rules->pose_count; pose++) {
        const source_pose *source = &job->tileset->poses.items[pose];
        rules->poses[pose].pose = source->pose;
        memcpy(rules->poses[pose].lane_of, source->lanes, sizeof source->lanes);
        for (uint32_t side = 0; side < rules->side_count; side++) {
            uint32_t socket = socket_at(job->tileset, pose, side).own;
            rules->poses[pose].sockets[side] = socket == WEFT_NONE ? NULL : words[socket];
        }
    }
    return weft_pool_ok(rules->pool, NULL);
}

bool weft_reserve_values(compiler *job, uint32_t count) {
    weft_rules *rules = job->rules;
    rules->value_count = count;
    rules->value_pose = WEFT_NEW(rules->pool, uint16_t, count);
    rules->weights = WEFT_NEW(rules->pool, double, count);
    if (job->tileset->grounded) {
        rules->ground.bottom = WEFT_NEW(rules->pool, uint64_t, weft_bits_words(count));
        rules->ground.above = WEFT_NEW(rules->pool, uint64_t, weft_bits_words(count));
        rules->ground.overhangs = job->tileset->ground_overhangs;
    }
    return weft_pool_ok(rules->pool, NULL);
}

bool weft_set_value(compiler *job, uint32_t value, uint32_t pose, sightings seen) {
    weft_rules *rules = job->rules;
    weft_tile tile = rules->poses[pose].pose.tile;
    rules->value_pose[value] = (uint16_t)pose;
    rules->weights[value] = job->tileset->traits.items[tile].weight * (double)seen.count;
    if (rules->ground.bottom && seen.at_bottom)
        weft_bits_add(rules->ground.bottom, value);
    if (rules->ground.above && (seen.above || !seen.at_bottom))
        weft_bits_add(rules->ground.above, value);
    return rules->weights[value] <= DBL_MAX ||
           weft_pool_fail(rules->pool, WEFT_ERROR_LIMIT,
                          "tile \"%s\": the weight is too large to multiply by how often the "
                          "tile was seen; scale the weights down",
                          rules->tiles[tile].name);
}

static bool make_poses_values(compiler *job) {
    const weft_tileset *tileset = job->tileset;
    const weft_rules *rules = job->rules;
    if (!weft_reserve_values(job, rules->pose_count))
        return false;
    for (uint32_t pose = 0; pose < rules->pose_count; pose++) {
        sightings seen =
            tileset->traits.items[rules->tiles[rules->poses[pose].pose.tile].base].seen;
        // A tile that is in no sample counts as seen once.
        seen.count = WEFT_MAX(seen.count, 1);
        if (!weft_set_value(job, pose, pose, seen))
            return false;
    }
    return true;
}

static bool compile_sockets(compiler *job) {
    const weft_tileset *tileset = job->tileset;
    uint32_t *wants = WEFT_NEW(job->scratch, uint32_t, tileset->poses.count);
    uint32_t *offers = WEFT_NEW(job->scratch, uint32_t, tileset->poses.count);
    if (!wants || !offers)
        return false;
    for (uint32_t side = 0; side < job->rules->side_count; side++) {
        for (size_t pose = 0; pose < tileset->poses.count; pose++) {
            wants[pose] = socket_at(tileset, pose, side).reversed;
            offers[pose] = socket_at(tileset, pose, opposite_side(tileset->grid, side)).own;
        }
        if (!weft_side_from_keys(job, side, wants, offers, tileset->sockets.keys.count))
            return false;
    }
    return true;
}

static uint32_t count_sides(const weft_tileset *tileset) {
    if (tileset->grid == WEFT_GRID_GRAPH)
        return WEFT_MAX_SIDES;
    return tileset->neighbors ? tileset->neighbors : weft_grid_socket_count(tileset->grid);
}

static bool compile(compiler *job) {
    const weft_tileset *tileset = job->tileset;
    job->rules->grid = tileset->grid;
    job->rules->side_count = count_sides(tileset);
    job->rules->matched = true; // until a side shows otherwise
    if (!copy_tiles(job) || !copy_palette(job) || !copy_samples(job))
        return false;
    if (tileset->pattern_size)
        return weft_compile_patterns(job);
    bool only_sockets = !tileset->neighbors && !tileset->pairs.count && !tileset->links.count;
    return make_poses_values(job) &&
           (only_sockets ? compile_sockets(job) : weft_compile_pairs(job));
}

weft_rules *weft_rules_new(const weft_tileset *tileset, weft_error *error) {
    if (!weft_pool_ok(tileset ? tileset->pool : NULL, error) || !tileset)
        return NULL;
    if (tileset->tiles.count == 0) {
        weft_error_set(error, WEFT_ERROR_INPUT, "there are no tiles; add at least one");
        return NULL;
    }
    weft_pool *pool = weft_pool_new(weft_pool_allocator(tileset->pool));
    compiler job = {
        .tileset = tileset,
        .rules = pool ? WEFT_NEW(pool, weft_rules, 1) : NULL,
        .scratch = weft_pool_new(weft_pool_allocator(tileset->pool)),
    };
    if (job.rules && job.scratch) {
        job.rules->pool = pool;
        (void)(compile(&job) && weft_compile_joints(&job));
    }
    bool ok = weft_pool_ok(pool, error) && weft_pool_ok(job.scratch, error);
    weft_pool_free(job.scratch);
    if (ok)
        return job.rules;
    weft_pool_free(pool);
    return NULL;
}

void weft_rules_free(weft_rules *rules) {
    if (rules)
        weft_pool_free(rules->pool);
}
