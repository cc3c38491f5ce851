// A Tiled map as a painting, with a layer of cells for each of its tile layers.
#include <cJSON.h>

#include "tiled.h"

static weft_paint paint_of(weft_pool *pool, const weft_tiled_map *map, uint32_t gid) {
    weft_tiled_tile tile = weft_tiled_tile_of(map, gid);
    weft_pose pose = weft_tiled_pose(map->layout.grid, tile.flags);
    const char *name = weft_tiled_property(tile, WEFT_TILE_PROPERTY);
    return (weft_paint){.name = name ? name : weft_tiled_name(pool, tile),
                        .turns = pose.turns,
                        .mirrored = pose.mirrored,
                        .class_name = weft_tiled_class(tile),
                        .gid = gid};
}

// A tile of one of the design's tilesets has the name that the design gives it. Any other must not
// pass for one, even if its tileset has the same name.
static const char *name_in_design(weft_pool *pool, const weft_tiled_sets *sets,
                                  const weft_tiled_set *same, weft_tiled_tile tile,
                                  const char *name) {
    if (same)
        return weft_tiled_name(pool, (weft_tiled_tile){same, tile.id, 0});
    if (weft_tiled_property(tile, WEFT_TILE_PROPERTY) ||
        !weft_tiled_set_named(sets, tile.set->name))
        return name;
    return weft_print_text(pool, "%s of %s", name,
                           tile.set->path ? tile.set->path : "another embedded tileset");
}

static const weft_paint *name_tiles(const weft_painting *painting, const weft_design *design,
                                    weft_pool *pool) {
    const weft_tiled_map *map = painting->tiled;
    const weft_tiled_sets *sets = &design->tiled->sets;
    const weft_tiled_set **same = WEFT_NEW(pool, const weft_tiled_set *, map->sets.count);
    weft_paint *palette = WEFT_NEW(pool, weft_paint, painting->palette.count);
    for (size_t set = 0; same && set < map->sets.count; set++)
        same[set] = weft_tiled_find_set(sets, map->sets.items[set]);
    for (size_t k = 0; same && palette && k < painting->palette.count; k++) {
        palette[k] = painting->palette.items[k];
        weft_tiled_tile tile = weft_tiled_tile_of(map, palette[k].gid);
        size_t set = 0;
        while (map->sets.items[set] != tile.set)
            set++;
        palette[k].name = name_in_design(pool, sets, same[set], tile, palette[k].name);
    }
    return palette;
}

static bool add_layer(weft_painting *painting, const weft_tiled_layer *layer,
                      weft_catalog *entries) {
    for (size_t cell = 0; cell < weft_painting_cell_count(painting); cell++) {
        uint32_t gid = layer->gids[cell], *entry = weft_catalog_at(entries, &gid, sizeof gid);
        if (entry && gid && *entry == WEFT_NONE)
            *entry = weft_painting_add(painting, paint_of(painting->pool, painting->tiled, gid));
        if (!entry || !WEFT_PUSH(painting->pool, painting->cells, *entry) ||
            weft_pool_error(painting->pool))
            return false;
    }
    return WEFT_PUSH(painting->pool, painting->layers,
                     (weft_layer_name){layer->name, layer->visible});
}

// Objects may be dragged to fractions of a pixel, and off the map.
static int64_t coordinate(const weft_element *object, const char *name) {
    enum { FARTHEST = 1 << 28 };
    const char *text = weft_xml_text(object, name);
    cJSON *item = text ? cJSON_Parse(text) : NULL;
    int64_t value = item ? item->valueint : 0;
    cJSON_Delete(item);
    return WEFT_MAX(WEFT_MIN(value, FARTHEST), -FARTHEST);
}

// The corner of an object of one cell that has the same middle.
static weft_spot centred(const weft_layout *layout, const weft_element *object) {
    weft_extent size = weft_tiled_object_size(layout);
    return (weft_spot){coordinate(object, "x") + (coordinate(object, "width") - size.width) / 2,
                       coordinate(object, "y") + (coordinate(object, "height") - size.height) / 2};
}

// The cell whose object would be nearest.
static weft_point cell_under(const weft_tiled_map *map, weft_spot corner) {
    const weft_layout *layout = &map->layout;
    weft_spot first = weft_tiled_object_corner(layout, (weft_point){0}),
              third = weft_tiled_object_corner(layout, (weft_point){2, 2, 0});
    weft_point guess = {(int32_t)(2 * corner.x / (third.x - first.x)),
                        (int32_t)(2 * corner.y / (third.y - first.y)), 0},
               best = guess;
    int64_t least = INT64_MAX;
    for (int32_t k = 0; k < 9; k++) {
        weft_point at = {guess.x + k % 3 - 1, guess.y + k / 3 - 1, 0};
        weft_spot own = weft_tiled_object_corner(layout, at);
        int64_t gap =
            (own.x - corner.x) * (own.x - corner.x) + (own.y - corner.y) * (own.y - corner.y);
        best = gap < least ? at : best;
        least = WEFT_MIN(least, gap);
    }
    return (weft_point){best.x - map->origin.x, best.y - map->origin.y, 0};
}

static void add_tile_objects(weft_painting *painting) {
    const weft_tiled_map *map = painting->tiled;
    const weft_element *group = weft_tiled_object_layer(map->root);
    WEFT_EACH_CHILD (object, group) {
        if (!weft_xml_is(object, "object"))
            continue;
        weft_tile_object placed = {.name = weft_xml_need(object, "name"),
                                   .corner = cell_under(map, (weft_spot){coordinate(object, "x"),
                                                                         coordinate(object, "y")})};
        weft_point at = weft_tiled_read_object_pose(object, &placed)
                            ? placed.corner
                            : cell_under(map, centred(&map->layout, object));
        placed.cell = (weft_cell)at.y * (weft_cell)painting->size.x + (weft_cell)at.x;
        if (at.x < 0 || at.y < 0 || at.x >= painting->size.x || at.y >= painting->size.y)
            weft_xml_fail(object, "it lies off the map; the layer \"" WEFT_OBJECT_LAYER
                                  "\" is for weft's own objects");
        else
            (void)WEFT_PUSH(painting->pool, painting->objects, placed);
    }
}

static bool read_painting(const weft_file_system *files, weft_painting *painting,
                          const char *path) {
    const weft_tiled_map *map = painting->tiled = weft_tiled_read_map(files, painting->pool, path);
    if (!map)
        return false;
    if (map->staggered || map->layers.count == 0)
        return weft_pool_fail(painting->pool, WEFT_ERROR_INPUT, "%s",
                              map->staggered ? "it is a staggered isometric map, whose rows are "
                                               "not a grid of neighbours; use an isometric one"
                                             : "it has no tile layer");
    painting->size = map->layout.size;
    painting->grid = map->layout.grid;
    painting->stagger_even = weft_tiled_stagger_even(map) ? WEFT_ON : WEFT_OFF;
    painting->name_tiles = name_tiles;
    painting->blank_tile = WEFT_EMPTY_TILE;
    weft_catalog entries = {.pool = painting->pool};
    for (size_t k = 0; k < map->layers.count; k++)
        if (!add_layer(painting, &map->layers.items[k], &entries))
            return false;
    add_tile_objects(painting);
    return weft_xml_ok(map->root);
}

bool weft_read_tiled_painting(weft_painting *painting, const weft_loader *loader, const char *path,
                              weft_error *error) {
    return read_painting(loader->files, painting, path) || weft_pool_ok(painting->pool, error);
}
