// A Tiled map: its geometry, its tilesets and the cells of its tile layers.
#include <string.h>

#include "tiled.h"

enum { FARTHEST = 1 << 26, LARGEST_TILE = 1 << 14 };

// The cells from `low` up to `high`.
typedef struct bounds {
    weft_spot low, high;
} bounds;

static const bounds nowhere = {{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}};

static void widen(bounds *all, bounds part) {
    *all = (bounds){{WEFT_MIN(all->low.x, part.low.x), WEFT_MIN(all->low.y, part.low.y)},
                    {WEFT_MAX(all->high.x, part.high.x), WEFT_MAX(all->high.y, part.high.y)}};
}

static size_t area_of(bounds box) {
    return (size_t)((box.high.x - box.low.x) * (box.high.y - box.low.y));
}

static int64_t needed(const weft_element *element, const char *name, int64_t most) {
    return weft_xml_need(element, name) ? weft_xml_integer(element, name, 1, most, 1) : 1;
}

static bounds bounds_of(const weft_element *holder) {
    weft_spot low = {0};
    if (weft_xml_is(holder, "chunk"))
        low = (weft_spot){weft_xml_integer(holder, "x", -FARTHEST, FARTHEST, 0),
                          weft_xml_integer(holder, "y", -FARTHEST, FARTHEST, 0)};
    int64_t width = needed(holder, "width", FARTHEST), height = needed(holder, "height", FARTHEST);
    return (bounds){low, {low.x + width, low.y + height}};
}

static void read_geometry(weft_tiled_map *map) {
    enum { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL };
    const weft_element *root = map->root;
    weft_layout *layout = &map->layout;
    uint32_t kind = weft_xml_choice(
        root, "orientation", WEFT_NAMES("orthogonal", "isometric", "staggered", "hexagonal"));
    if (kind == HEXAGONAL) {
        layout->grid = weft_xml_choice(root, "staggeraxis", WEFT_NAMES("y", "x"))
                           ? WEFT_GRID_HEX_FLAT
                           : WEFT_GRID_HEX_POINTY;
        layout->stagger_even = weft_xml_choice(root, "staggerindex", WEFT_NAMES("odd", "even"));
        layout->hex_side = (uint32_t)weft_xml_integer(root, "hexsidelength", 0, LARGEST_TILE, 0);
    }
    layout->isometric = kind == ISOMETRIC || kind == STAGGERED;
    layout->box.width = (uint32_t)needed(root, "tilewidth", LARGEST_TILE);
    layout->box.height = (uint32_t)needed(root, "tileheight", LARGEST_TILE);
    uint32_t order = weft_xml_choice(
        root, "renderorder", WEFT_NAMES("right-down", "right-up", "left-down", "left-up", ""));
    layout->upwards = order & 1;
    layout->leftwards = order & 2;
    map->staggered = kind == STAGGERED;
    map->infinite = weft_xml_integer(root, "infinite", 0, 1, 0);
}

// A file that is named again is not read again, or a small map could fill the memory.
static weft_tiled_set *read_set(const weft_file_system *files, const weft_tiled_map *map,
                                const weft_element *element) {
    const char *path = weft_xml_text(element, "source");
    for (size_t k = 0; path && k < map->sets.count; k++) {
        weft_tiled_set again = *map->sets.items[k];
        again.first_gid = (uint32_t)weft_xml_integer(element, "firstgid", 1, ~WEFT_TILED_FLAGS, 1);
        if (again.path && strcmp(again.path, path) == 0)
            return weft_copy(element->pool, &again, 1, sizeof again);
    }
    return weft_tiled_read_set(files, element);
}

static void add_set(const weft_file_system *files, weft_tiled_map *map,
                    const weft_element *element) {
    enum { MOST_SETS = 1024 };
    if (map->sets.count == MOST_SETS)
        weft_xml_fail(element, "a map may have at most %d tilesets", MOST_SETS);
    weft_tiled_set *set = weft_xml_ok(element) ? read_set(files, map, element) : NULL;
    if (set)
        weft_tiled_list_set(element->pool, &map->sets, set);
}

weft_element *weft_tiled_next_layer(const weft_element *root, const weft_element *element) {
    weft_element *next = weft_xml_following(root, element, element == root);
    while (next && !weft_xml_is(next, "layer"))
        next = weft_xml_following(root, next, weft_xml_is(next, "group"));
    return next;
}

weft_element *weft_tiled_object_layer(const weft_element *root) {
    for (weft_element *next = root->children; next;
         next = weft_xml_following(root, next, weft_xml_is(next, "group"))) {
        const char *name = weft_xml_text(next, "name");
        if (weft_xml_is(next, "objectgroup") && name && strcmp(name, WEFT_OBJECT_LAYER) == 0)
            return next;
    }
    return NULL;
}

static void add_layer(weft_tiled_map *map, const weft_element *element) {
    const char *name = weft_xml_text(element, "name");
    weft_tiled_layer layer = {element, name ? name : "", true, 1, NULL};
    for (const weft_element *part = element; part != map->root; part = part->parent) {
        double opacity = weft_xml_amount(part, "opacity", 1);
        layer.visible &= weft_xml_integer(part, "visible", 0, 1, 1) == 1;
        layer.opacity *= WEFT_MIN(opacity, 1);
    }
    if (!weft_xml_child(element, "data"))
        weft_xml_fail(element, "it has no <data>");
    else
        (void)WEFT_PUSH(element->pool, map->layers, layer);
}

static bool check_area(const weft_tiled_map *map, uint64_t cells, size_t layers) {
    return (double)cells * (double)WEFT_MAX(layers, 1) <= WEFT_MAX_PAINTED_CELLS ||
           weft_pool_fail(map->root->pool, WEFT_ERROR_LIMIT,
                          "its layers span more than the limit of %u cells in all",
                          WEFT_MAX_PAINTED_CELLS);
}

// An infinite map with nothing on it has the size that it states.
static bounds bounds_of_cells(const weft_tiled_map *map) {
    bounds all = nowhere;
    uint64_t decoded = 0;
    for (size_t k = 0; map->infinite && k < map->layers.count; k++)
        WEFT_EACH_CHILD (chunk, weft_xml_child(map->layers.items[k].element, "data")) {
            widen(&all, bounds_of(chunk));
            check_area(map, decoded += area_of(bounds_of(chunk)), 1);
        }
    return all.low.x == INT64_MAX ? bounds_of(map->root) : all;
}

static void copy_cells(uint32_t *to, bounds target, const uint32_t *from, bounds source,
                       bounds part) {
    for (int64_t y = part.low.y; y < part.high.y; y++)
        memmove(
            to + (y - target.low.y) * (target.high.x - target.low.x) + part.low.x - target.low.x,
            from + (y - source.low.y) * (source.high.x - source.low.x) + part.low.x - source.low.x,
            (size_t)(part.high.x - part.low.x) * sizeof *to);
}

static void read_cells(const weft_tiled_map *map, weft_tiled_layer *layer, bounds all) {
    weft_pool *pool = map->root->pool;
    const weft_element *data = weft_xml_child(layer->element, "data");
    layer->gids = WEFT_NEW(pool, uint32_t, area_of(all));
    if (layer->gids && !map->infinite)
        weft_tiled_decode(data, data, layer->gids, area_of(all));
    WEFT_EACH_CHILD (chunk, map->infinite ? data : NULL) {
        bounds part = bounds_of(chunk);
        uint32_t *gids = WEFT_NEW(pool, uint32_t, area_of(part));
        if (layer->gids && gids && weft_tiled_decode(data, chunk, gids, area_of(part)))
            copy_cells(layer->gids, all, gids, part, part);
        weft_release(pool, gids);
    }
}

// Checks that each tile has a tileset, and returns where the tiles lie.
static bounds painted_bounds(const weft_tiled_map *map, bounds all) {
    bounds painted = nowhere;
    WEFT_EACH (layer, map->layers) {
        uint32_t *gid = layer->gids;
        for (int64_t y = all.low.y; y < all.high.y; y++)
            for (int64_t x = all.low.x; x < all.high.x; x++, gid++) {
                *gid = *gid & ~WEFT_TILED_FLAGS ? *gid : 0;
                if (*gid && !weft_tiled_tile_of(map, *gid).set)
                    weft_xml_fail(layer->element, "no tileset has the tile at [%d, %d]", (int)x,
                                  (int)y);
                if (*gid)
                    widen(&painted, (bounds){{x, y}, {x + 1, y + 1}});
            }
    }
    return painted;
}

static void read_layers(weft_tiled_map *map) {
    const weft_element *root = map->root;
    for (const weft_element *layer = root; (layer = weft_tiled_next_layer(root, layer));)
        add_layer(map, layer);
    bounds all = bounds_of_cells(map);
    check_area(map, area_of(all), map->layers.count);
    for (size_t k = 0; k < map->layers.count && weft_xml_ok(root); k++)
        read_cells(map, &map->layers.items[k], all);
    if (!weft_xml_ok(root))
        return;
    bounds kept = painted_bounds(map, all);
    kept = map->infinite && kept.low.x != INT64_MAX ? kept : all;
    for (size_t k = 0; k < map->layers.count; k++)
        copy_cells(map->layers.items[k].gids, kept, map->layers.items[k].gids, all, kept);
    map->origin = (weft_point){(int32_t)kept.low.x, (int32_t)kept.low.y, 0};
    map->layout.size =
        (weft_point){(int32_t)(kept.high.x - kept.low.x), (int32_t)(kept.high.y - kept.low.y), 1};
}

weft_tiled_map *weft_tiled_read_map(const weft_file_system *files, weft_pool *pool,
                                    const char *path) {
    const weft_element *root = weft_tiled_load(files, pool, path, "map", false);
    weft_tiled_map *map = root ? WEFT_NEW(pool, weft_tiled_map, 1) : NULL;
    if (!map)
        return NULL;
    map->root = root;
    map->paths = files->paths;
    read_geometry(map);
    WEFT_EACH_CHILD (child, root)
        if (weft_xml_is(child, "tileset"))
            add_set(files, map, child);
    if (weft_xml_ok(root))
        read_layers(map);
    return weft_xml_ok(root) ? map : NULL;
}

weft_tiled_tile weft_tiled_tile_of(const weft_tiled_map *map, uint32_t gid) {
    uint32_t bare = gid & ~WEFT_TILED_FLAGS;
    const weft_tiled_set *found = NULL;
    for (size_t k = 0; k < map->sets.count; k++) {
        const weft_tiled_set *set = map->sets.items[k];
        if (set->first_gid <= bare && (!found || set->first_gid > found->first_gid))
            found = set;
    }
    return found ? (weft_tiled_tile){found, bare - found->first_gid, gid & WEFT_TILED_FLAGS}
                 : (weft_tiled_tile){0};
}

bool weft_tiled_stagger_even(const weft_tiled_map *map) {
    int32_t first = map->layout.grid == WEFT_GRID_HEX_FLAT ? map->origin.x : map->origin.y;
    return weft_grid_is_hex(map->layout.grid) && map->layout.stagger_even != (first % 2 != 0);
}

// On an isometric map, objects are measured along its two axes in tile heights.
weft_extent weft_tiled_object_size(const weft_layout *layout) {
    return (weft_extent){layout->isometric ? layout->box.height : layout->box.width,
                         layout->box.height};
}

weft_spot weft_tiled_object_corner(const weft_layout *layout, weft_point at) {
    int64_t unit = layout->box.height;
    return layout->isometric ? (weft_spot){at.x * unit, at.y * unit}
                             : weft_layout_corner(layout, at);
}
