// Tilesets, and their tiles' names, tags and weights.
#include <float.h>

#include <weft/bits.h>

#include "source.h"

weft_tileset *weft_tileset_new(const weft_allocator *allocator) {
    weft_pool *pool = weft_pool_new(allocator);
    weft_tileset *tileset = pool ? WEFT_NEW(pool, weft_tileset, 1) : NULL;
    if (!tileset) {
        weft_pool_free(pool);
        return NULL;
    }
    tileset->pool = pool;
    tileset->names = tileset->tags = tileset->sockets = tileset->patterns =
        (weft_catalog){.pool = pool};
    return tileset;
}

void weft_tileset_free(weft_tileset *tileset) {
    if (tileset)
        weft_pool_free(tileset->pool);
}

const weft_error *weft_tileset_error(const weft_tileset *tileset) {
    static const weft_error no_tileset = {WEFT_ERROR_MEMORY, "out of memory"};
    return tileset ? weft_pool_error(tileset->pool) : &no_tileset;
}

bool weft_tileset_usable(const weft_tileset *tileset) {
    return tileset && !weft_pool_error(tileset->pool);
}

void weft_tileset_set_grid(weft_tileset *tileset, weft_grid grid) {
    if (!weft_tileset_usable(tileset) || grid == tileset->grid)
        return;
    if (!weft_grid_name(grid))
        weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT, "there is no such grid");
    else if (tileset->tiles.count > 0)
        weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                       "the grid is %s already, and cannot become %s",
                       weft_grid_name(tileset->grid), weft_grid_name(grid));
    else
        tileset->grid = grid;
}

bool weft_tileset_check_tile(weft_tileset *tileset, weft_tile tile) {
    return tile < tileset->tiles.count ||
           weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                          "there is no tile number %u; the tileset has %zu", tile,
                          tileset->tiles.count);
}

weft_tile weft_tileset_find(const weft_tileset *tileset, const char *name) {
    weft_tile tile = WEFT_NONE;
    if (tileset && name)
        tile = weft_catalog_find(&tileset->names, name, strlen(name) + 1);
    // A tile that was refused may have left its name behind.
    return tileset && tile < tileset->tiles.count ? tile : WEFT_NONE;
}

const char *weft_tileset_name(const weft_tileset *tileset, weft_tile tile) {
    return tileset && tile < tileset->tiles.count ? tileset->tiles.items[tile].name : NULL;
}

void weft_tileset_set_weight(weft_tileset *tileset, weft_tile tile, double weight) {
    if (!weft_tileset_usable(tileset) || !weft_tileset_check_tile(tileset, tile))
        return;
    if (weight >= 0 && weight <= DBL_MAX)
        for (uint32_t k = 0; k <= tileset->traits.items[tile].fellows; k++)
            tileset->traits.items[tile + k].weight = weight;
    else
        weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                       "tile \"%s\": the weight must be a finite number, 0 or more",
                       tileset->tiles.items[tile].name);
}

static void add_tag(weft_pool *pool, compiled_tile *tagged, const char *tag) {
    size_t count = 0;
    for (; tagged->tags && tagged->tags[count]; count++)
        if (strcmp(tagged->tags[count], tag) == 0)
            return;
    const char **tags = weft_resize(pool, (void *)tagged->tags, count + 2, sizeof *tags);
    if (!tags)
        return;
    tags[count] = weft_copy_text(pool, tag);
    tags[count + 1] = NULL;
    tagged->tags = tags;
}

void weft_tileset_add_tag(weft_tileset *tileset, weft_tile tile, const char *tag) {
    if (!weft_tileset_usable(tileset) || !weft_tileset_check_tile(tileset, tile))
        return;
    if (!tag || !*tag) {
        weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                       "tile \"%s\": a tag is empty; give it a word or remove it",
                       tileset->tiles.items[tile].name);
        return;
    }
    weft_catalog_add(&tileset->tags, tag, strlen(tag) + 1);
    for (uint32_t k = 0; k <= tileset->traits.items[tile].fellows; k++)
        add_tag(tileset->pool, &tileset->tiles.items[tile + k], tag);
}

static bool check_def(weft_tileset *tileset, const weft_tile_def *def) {
    weft_pool *pool = tileset->pool;
    if (!def || !def->name || !*def->name)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "a tile needs a name that is not empty");
    if (!WEFT_POOL_CHECK_RESERVED(pool, weft_tile_def, def))
        return false;
    if ((def->sockets != NULL) + (def->corners != NULL) + (def->like != NULL) > 1)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "tile \"%s\": give only one of sockets, corners and like", def->name);
    if ((def->sockets || def->corners) && tileset->samples.count > 0)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "tile \"%s\": a tileset that learns from samples cannot have "
                              "sockets; make the tile like one of the sample's",
                              def->name);
    for (size_t side = 0; side < WEFT_MAX_SIDES; side++)
        if (def->lanes[side] >= (def->like ? 1 : WEFT_MAX_LANES))
            return weft_pool_fail(pool, WEFT_ERROR_INPUT, "tile \"%s\": %s", def->name,
                                  def->like ? "it has the lanes of the tile that it is like"
                                            : "a lane's number must be from 0 to 3");
    if ((def->art_symmetry | def->transforms) > all_transforms(tileset->grid))
        return weft_pool_fail(
            pool, WEFT_ERROR_INPUT,
            "tile \"%s\": transforms and art_symmetry must be made of WEFT_TRANSFORMs", def->name);
    return true;
}

static bool fail_unknown_like(weft_tileset *tileset, const weft_tile_def *def) {
    weft_suggestion suggestion = {.word = def->like};
    for (size_t tile = 0; tile < tileset->tiles.count; tile++)
        weft_suggest(&suggestion, tileset->tiles.items[tile].name);
    weft_error error;
    weft_error_unknown(&error, "tile", &suggestion);
    return weft_pool_fail(tileset->pool, error.status,
                          "tile \"%s\" can only be like an earlier one: %s", def->name,
                          error.message);
}

bool weft_push_tile(weft_tileset *tileset, const weft_tile_def *def) {
    weft_tile like = weft_tileset_find(tileset, def->like);
    if (weft_tileset_find(tileset, def->name) != WEFT_NONE)
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "there are two tiles named \"%s\"; rename one of them", def->name);
    weft_tile tile = weft_catalog_add(&tileset->names, def->name, strlen(def->name) + 1);
    if (tile == WEFT_NONE)
        return false;
    compiled_tile added = {
        .name = tileset->names.keys.items[tile],
        .base = def->like ? tileset->tiles.items[like].base : tile,
        .first_pose = (uint32_t)tileset->poses.count,
    };
    memset(added.pose_of, 0xff, sizeof added.pose_of);
    return WEFT_PUSH(tileset->pool, tileset->traits, (tile_traits){.like = like, .weight = 1}) &&
           WEFT_PUSH(tileset->pool, tileset->tiles, added);
}

static bool add_tile(weft_tileset *tileset, const weft_tile_def *def) {
    weft_tile like = weft_tileset_find(tileset, def->like);
    if (def->like && like == WEFT_NONE)
        return fail_unknown_like(tileset, def);
    if (def->like && piece_of_tile(tileset, like))
        return weft_add_like_large(tileset, def);
    if (def->footprint)
        return weft_add_large(tileset, def);
    return weft_push_tile(tileset, def) && weft_add_poses(tileset, def);
}

weft_tile weft_tileset_add(weft_tileset *tileset, const weft_tile_def *def) {
    if (!weft_tileset_usable(tileset) || !check_def(tileset, def))
        return WEFT_NONE;
    weft_tile tile = (weft_tile)tileset->tiles.count;
    if (!add_tile(tileset, def))
        return WEFT_NONE;
    if (def->weight != 0)
        weft_tileset_set_weight(tileset, tile, def->weight);
    if (def->last_resort)
        weft_tileset_set_weight(tileset, tile, 0);
    for (weft_names tag = def->tags; tag && *tag; tag++)
        weft_tileset_add_tag(tileset, tile, *tag);
    return weft_tileset_usable(tileset) ? tile : WEFT_NONE;
}

static bool answers_to(const compiled_tile *tile, const char *word) {
    for (weft_names tag = tile->tags; tag && *tag; tag++)
        if (strcmp(*tag, word) == 0)
            return true;
    return strcmp(tile->name, word) == 0;
}

static bool report_unknown(const compiled_tile *tiles, size_t count, const char *word,
                           weft_error *error) {
    weft_suggestion suggestion = {.word = word};
    for (size_t tile = 0; tile < count; tile++) {
        weft_suggest(&suggestion, tiles[tile].name);
        for (weft_names tag = tiles[tile].tags; tag && *tag; tag++)
            weft_suggest(&suggestion, *tag);
    }
    return weft_error_unknown(error, "tile or tag", &suggestion);
}

bool weft_choose_tiles(const compiled_tile *tiles, size_t count, weft_names names, uint64_t *chosen,
                       weft_error *error) {
    memset(chosen, 0, WEFT_MAX_TILES / 8);
    if (!names || !*names)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "the list of tiles is empty; name at least one tile or tag");
    for (; *names; names++) {
        bool known = false;
        for (size_t tile = 0; tile < count; tile++) {
            if (answers_to(&tiles[tile], *names)) {
                weft_bits_add(chosen, tile);
                known = true;
            }
        }
        if (!known)
            return report_unknown(tiles, count, *names, error);
    }
    return true;
}
