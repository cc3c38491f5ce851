// A Tiled tileset, and what it says of each tile.
#include <string.h>

#include "../png/pngs.h"
#include "tiled.h"

enum { AMPLE_IDS = 1 << 16, LAST_ID = (1 << 24) - 1 };

static void list_tiles(weft_tiled_set *set) {
    weft_pool *pool = set->root->pool;
    set->stated_ids = (uint32_t)weft_xml_integer(set->root, "tilecount", 0, LAST_ID, 0);
    WEFT_EACH_CHILD (tile, set->root) {
        if (!weft_xml_is(tile, "tile") || !weft_xml_need(tile, "id"))
            continue;
        uint32_t id = (uint32_t)weft_xml_integer(tile, "id", 0, LAST_ID, 0);
        uint32_t *number = weft_catalog_at(&set->tile_numbers, &id, sizeof id);
        if (number && WEFT_PUSH(pool, set->tiles, tile))
            *number = (uint32_t)set->tiles.count - 1;
        set->stated_ids = WEFT_MAX(set->stated_ids, id + 1);
    }
}

// The files may be out of reach by the time that a map is written, which is when the size is
// needed.
static void measure_sheet(const weft_file_system *files, weft_tiled_set *set) {
    const weft_element *sheet = weft_xml_child(set->root, "image");
    const char *path = sheet ? weft_xml_text(sheet, "source") : NULL;
    if (path)
        weft_measure_png(files, path, &set->sheet);
}

weft_tiled_set *weft_tiled_read_set(const weft_file_system *files, const weft_element *element) {
    weft_pool *pool = element->pool;
    const char *path = weft_xml_text(element, "source");
    const weft_element *root = path ? weft_tiled_load(files, pool, path, "tileset", true) : element;
    weft_tiled_set *set = root ? WEFT_NEW(pool, weft_tiled_set, 1) : NULL;
    if (!set)
        return NULL;
    const char *name = weft_xml_text(root, "name");
    *set = (weft_tiled_set){
        .root = root,
        .map = element->parent,
        .name = name && *name ? name : "tileset",
        .path = path,
        .paths = files->paths,
        .first_gid = (uint32_t)weft_xml_integer(element, "firstgid", 1, ~WEFT_TILED_FLAGS, 1),
        .tile_numbers = {.pool = pool},
    };
    list_tiles(set);
    measure_sheet(files, set);
    return weft_xml_ok(root) ? set : NULL;
}

static uint64_t tiles_along(const weft_element *set, const char *side, uint64_t pixels) {
    uint64_t margin = (uint64_t)weft_xml_integer(set, "margin", 0, INT32_MAX, 0),
             spacing = (uint64_t)weft_xml_integer(set, "spacing", 0, INT32_MAX, 0),
             step = (uint64_t)weft_xml_integer(set, side, 0, INT32_MAX, 0) + spacing;
    return step > 0 && pixels > margin ? (pixels - margin + spacing) / step : 0;
}

// Tiled counts a sheet's tiles from its picture. Gids may have gaps, so a picture that cannot be
// measured only needs enough.
uint32_t weft_tiled_id_count(const weft_tiled_set *set) {
    uint64_t count = weft_xml_child(set->root, "image") ? AMPLE_IDS : 0;
    if (set->sheet.width > 0)
        count = tiles_along(set->root, "tilewidth", set->sheet.width) *
                tiles_along(set->root, "tileheight", set->sheet.height);
    return (uint32_t)WEFT_MAX(WEFT_MIN(count, LAST_ID + 1), WEFT_MAX(set->stated_ids, 1));
}

const weft_element *weft_tiled_element(weft_tiled_tile tile) {
    const uint32_t *number = weft_catalog_value(&tile.set->tile_numbers, &tile.id, sizeof tile.id);
    return number ? tile.set->tiles.items[*number] : NULL;
}

const char *weft_tiled_name(weft_pool *pool, weft_tiled_tile tile) {
    return weft_print_text(pool, "%s:%u", tile.set->name, tile.id);
}

// Tiled 1.9 alone wrote "class".
const char *weft_tiled_class(weft_tiled_tile tile) {
    const weft_element *element = weft_tiled_element(tile);
    for (weft_names key = WEFT_NAMES("type", "class"); element && *key; key++)
        if (weft_xml_text(element, *key) && *weft_xml_text(element, *key))
            return weft_xml_text(element, *key);
    return NULL;
}

static const weft_element *properties_of(weft_tiled_tile tile) {
    const weft_element *element = weft_tiled_element(tile);
    return element ? weft_xml_child(element, "properties") : NULL;
}

static const char *value_of(const weft_element *property) {
    const char *value = weft_xml_text(property, "value");
    return value ? value : property->text;
}

const char *weft_tiled_property(weft_tiled_tile tile, const char *name) {
    const weft_element *properties = properties_of(tile);
    WEFT_EACH_CHILD (property, properties)
        if (weft_xml_text(property, "name") && strcmp(weft_xml_text(property, "name"), name) == 0)
            return value_of(property);
    return NULL;
}

// A false Boolean is no tag, and neither is a class or a list, which have no single value.
static const char *tag_of(weft_pool *pool, const weft_element *property) {
    const char *name = weft_xml_text(property, "name"), *type = weft_xml_text(property, "type");
    const char *value = value_of(property);
    if (!name || !*name || !value)
        return NULL;
    if (type && strcmp(type, "bool") == 0)
        return weft_same_word(value, "true") || strcmp(value, "1") == 0 ? name : NULL;
    // The folder would tie the tag to one machine.
    if (type && strcmp(type, "file") == 0)
        value += weft_folder_length(value);
    return weft_print_text(pool, "%s=%s", name, value);
}

void weft_tiled_add_tags(weft_builder *builder, weft_tile tagged, weft_tiled_tile tile) {
    const weft_element *properties = properties_of(tile);
    for (size_t k = 0; k < tile.set->plain_tiles.count; k++)
        if (tile.set->plain_tiles.items[k].id == tile.id)
            weft_builder_add_tag(builder, tagged, tile.set->plain_tiles.items[k].terrain);
    if (weft_tiled_class(tile))
        weft_builder_add_tag(builder, tagged, weft_tiled_class(tile));
    WEFT_EACH_CHILD (property, properties) {
        const char *tag = tag_of(builder->scratch, property);
        if (tag)
            weft_builder_add_tag(builder, tagged, tag);
    }
}
