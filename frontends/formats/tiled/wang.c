// Turns a Wang set, which Tiled calls a terrain set, into tiles with sockets.
//
// A tile has eight slots, clockwise from its top: edges in the even ones and corners in the odd.
// A slot that is not painted counts as one more colour, "none".
#include <stdlib.h>
#include <string.h>

#include <weft/bits.h>

#include "../../model/design/art.h"
#include "tiled.h"

enum { SLOTS = 8, EDGES = 0x55, CORNERS = 0xaa, MOST_COLORS = 255, TRANSFORMS = 8 };

typedef struct wang_color {
    const char *word;
    double probability;
} wang_color;

typedef struct wang_tile {
    uint32_t id;
    uint8_t slots[SLOTS];
} wang_tile;

typedef struct wang_set {
    weft_builder *builder;
    weft_tiled_set *set;
    const weft_element *element; // a <wangset>, or the <terraintypes> of an old file
    uint32_t used;               // a bit for each slot
    wang_color colors[MOST_COLORS + 1];
    uint32_t color_count;      // with "none"
    uint32_t first_old_corner; // an old file numbers its corners' colours apart, after its edges'
    WEFT_ARRAY(wang_tile) tiles;
    weft_catalog drawn; // the slots of each tile as drawn
} wang_set;

static bool is_taken(const wang_set *wang, const char *word) {
    for (uint32_t k = 0; word && k < wang->color_count; k++)
        if (strcmp(wang->colors[k].word, word) == 0)
            return true;
    return false;
}

static void add_color(wang_set *wang, const weft_element *element) {
    const char *name = weft_xml_text(element, "name");
    char *word = weft_copy_text(element->pool, name ? name : "");
    for (char *blank = word; blank && (blank = strpbrk(blank, " \t\r\n"));)
        *blank = '_';
    while (word && (!*word || is_taken(wang, word)))
        word = weft_print_text(element->pool, "%s%u", *word ? word : "color", wang->color_count);
    if (wang->color_count > MOST_COLORS)
        weft_xml_fail(element, "a set can have at most %d colours", MOST_COLORS);
    else if (word)
        wang->colors[wang->color_count++] =
            (wang_color){word, weft_xml_amount(element, "probability", 1)};
}

static void read_colors(wang_set *wang) {
    wang->colors[wang->color_count++] = (wang_color){"none", 1};
    WEFT_EACH_CHILD (child, wang->element)
        if (weft_is_among(child->name, WEFT_NAMES("wangcolor", "wangedgecolor", "terrain")))
            add_color(wang, child);
    wang->first_old_corner = wang->color_count - 1;
    WEFT_EACH_CHILD (child, wang->element)
        if (weft_xml_is(child, "wangcornercolor"))
            add_color(wang, child);
}

static void set_slot(const wang_set *wang, const weft_element *element, uint8_t *slot, long color) {
    if (color < 0 || color >= (long)wang->color_count)
        weft_xml_fail(element, "it has a colour that its set lacks");
    else
        *slot = (uint8_t)color;
}

// A missing number is -1. Returns whether there are `count`.
static bool read_numbers(const char *text, long *numbers, size_t count) {
    for (size_t k = 0; k < count; k++) {
        char *end = NULL;
        numbers[k] = strtol(text, &end, 10);
        numbers[k] = end == text ? -1 : WEFT_MIN(numbers[k], INT16_MAX);
        if (*end != (k + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

// An old file has a nibble for each slot, the top in the lowest.
static bool read_old_slots(const wang_set *wang, const char *text, long *colors) {
    char *end = NULL;
    unsigned long long packed = strtoull(text, &end, 0);
    for (size_t slot = 0; slot < SLOTS; slot++) {
        colors[slot] = (long)(packed >> 4 * slot & 0xf);
        colors[slot] += slot % 2 && colors[slot] ? wang->first_old_corner : 0;
    }
    return !*end && packed <= UINT32_MAX;
}

static void read_wang_tile(wang_set *wang, const weft_element *element) {
    const char *text = weft_xml_need(element, "wangid");
    long colors[SLOTS] = {0};
    if (!text || !weft_xml_need(element, "tileid"))
        return;
    if (!(strchr(text, ',') ? read_numbers(text, colors, SLOTS)
                            : read_old_slots(wang, text, colors)))
        weft_xml_fail(element, "wangid must be eight numbers, not \"%.40s\"", text);
    wang_tile tile = {.id = (uint32_t)weft_xml_integer(element, "tileid", 0, INT32_MAX, 0)};
    for (size_t slot = 0; slot < SLOTS; slot++)
        set_slot(wang, element, &tile.slots[slot], colors[slot]);
    // An old file lists a tile again for each way that it may be flipped.
    for (weft_names key = WEFT_NAMES("hflip", "vflip", "dflip"); *key; key++)
        if (weft_xml_text(element, *key) &&
            weft_is_among(weft_xml_text(element, *key), WEFT_NAMES("1", "true")))
            return;
    (void)WEFT_PUSH(element->pool, wang->tiles, tile);
}

static void read_terrain_tile(wang_set *wang, const weft_element *element) {
    static const uint8_t slots[] = {7, 1, 5, 3};
    long colors[WEFT_LENGTH(slots)] = {0};
    if (!read_numbers(weft_xml_text(element, "terrain"), colors, WEFT_LENGTH(slots)))
        weft_xml_fail(element, "terrain must be four numbers");
    wang_tile tile = {.id = (uint32_t)weft_xml_integer(element, "id", 0, INT32_MAX, 0)};
    for (size_t k = 0; k < WEFT_LENGTH(slots); k++)
        set_slot(wang, element, &tile.slots[slots[k]], colors[k] + 1);
    (void)WEFT_PUSH(element->pool, wang->tiles, tile);
}

// A set that does not say which slots it uses is taken to use those that are painted.
static void read_tiles(wang_set *wang) {
    static const uint32_t by_type[] = {EDGES | CORNERS, CORNERS, EDGES};
    bool old = weft_xml_is(wang->element, "terraintypes");
    WEFT_EACH_CHILD (child, old ? wang->set->root : wang->element)
        if (old ? weft_xml_is(child, "tile") && weft_xml_text(child, "terrain")
                : weft_xml_is(child, "wangtile"))
            (old ? read_terrain_tile : read_wang_tile)(wang, child);
    uint32_t allowed =
        by_type[weft_xml_choice(wang->element, "type", WEFT_NAMES("mixed", "corner", "edge"))];
    for (size_t k = 0; k < wang->tiles.count; k++) {
        uint8_t *slots = wang->tiles.items[k].slots;
        for (size_t slot = 0; slot < SLOTS; slot++) {
            slots[slot] = (allowed >> slot) & 1 ? slots[slot] : 0;
            wang->used |= slots[slot] ? (slot % 2 ? CORNERS : EDGES) : 0;
        }
        weft_catalog_at(&wang->drawn, slots, SLOTS);
    }
}

static bool has_tile_like(const wang_set *wang, const wang_tile *tile, weft_pose pose) {
    uint8_t moved[SLOTS];
    for (size_t slot = 0; slot < SLOTS; slot++)
        moved[((pose.mirrored ? SLOTS - slot : slot) + 2U * pose.turns) % SLOTS] =
            tile->slots[slot];
    return weft_catalog_value(&wang->drawn, moved, SLOTS) != NULL;
}

static uint32_t transforms_of(const wang_set *wang, const wang_tile *tile) {
    const weft_element *given = weft_xml_child(wang->set->root, "transformations");
    if (!given)
        return 0;
    bool across = weft_xml_integer(given, "hflip", 0, 1, 0),
         down = weft_xml_integer(given, "vflip", 0, 1, 0);
    uint32_t transforms = (across ? WEFT_TRANSFORM(0, 1) : 0) | (down ? WEFT_TRANSFORM(2, 1) : 0) |
                          (across && down ? WEFT_TRANSFORM(2, 0) : 0);
    for (uint32_t turns = 0; turns < 4 && weft_xml_integer(given, "rotate", 0, 1, 0); turns++)
        transforms |= WEFT_TRANSFORM(turns, 0) | WEFT_TRANSFORM(turns, across || down);
    for (uint8_t k = 0; k < TRANSFORMS && weft_xml_integer(given, "preferuntransformed", 0, 1, 0);
         k++)
        if (has_tile_like(wang, tile, (weft_pose){.turns = k / 2, .mirrored = k % 2}))
            transforms &= ~WEFT_TRANSFORM(k / 2, k % 2);
    return transforms;
}

static const char *socket_of(const wang_set *wang, const wang_tile *tile, size_t side) {
    const char *words[3];
    for (size_t k = 0; k < WEFT_LENGTH(words); k++) {
        size_t slot = (2 * side + SLOTS - 1 + k) % SLOTS;
        words[k] = (wang->used >> slot) & 1 ? wang->colors[tile->slots[slot]].word : "";
    }
    return weft_print_text(wang->builder->scratch, "%s %s %s", words[0], words[1], words[2]);
}

// The word of a tile that has one colour, or else NULL.
static const char *sole_color(const wang_set *wang, const wang_tile *tile) {
    uint8_t color = tile->slots[wang->used & 1 ? 0 : 1];
    WEFT_EACH_BIT (slot, &(uint64_t){wang->used}, 1)
        if (tile->slots[slot] != color)
            return NULL;
    return color ? wang->colors[color].word : NULL;
}

static void list_plain_tiles(weft_builder *builder, weft_tiled_set *set,
                             const weft_element *element) {
    wang_set wang = {
        .builder = builder, .set = set, .element = element, .drawn = {.pool = builder->scratch}};
    read_colors(&wang);
    read_tiles(&wang);
    for (size_t k = 0; k < wang.tiles.count; k++) {
        weft_plain_tile plain = {wang.tiles.items[k].id, sole_color(&wang, &wang.tiles.items[k])};
        if (plain.terrain)
            (void)WEFT_PUSH(builder->pool, set->plain_tiles, plain);
    }
}

void weft_tiled_find_terrains(weft_builder *builder, weft_tiled_set *set) {
    WEFT_EACH_CHILD (element, weft_xml_child(set->root, "wangsets"))
        list_plain_tiles(builder, set, element);
    if (weft_xml_child(set->root, "terraintypes"))
        list_plain_tiles(builder, set, weft_xml_child(set->root, "terraintypes"));
}

static bool add_tile(const wang_set *wang, const wang_tile *tile) {
    weft_builder *builder = wang->builder;
    weft_tiled_tile source = {wang->set, tile->id, 0};
    const weft_element *element = weft_tiled_element(source);
    const char *sockets[5] = {0}, *tags[2] = {sole_color(wang, tile)};
    weft_tile_def def = {
        .name = weft_tiled_name(builder->scratch, source), .sockets = sockets, .tags = tags};
    def.weight = element ? weft_xml_amount(element, "probability", 1) : 1;
    WEFT_EACH_BIT (slot, &(uint64_t){wang->used}, 1)
        def.weight *= wang->colors[tile->slots[slot]].probability;
    def.last_resort = def.weight == 0;
    for (size_t side = 0; side < 4; side++)
        sockets[side] = socket_of(wang, tile, side);
    def.transforms = transforms_of(wang, tile);
    const weft_image *art = weft_tiled_art(builder, source);
    if (!art || weft_pool_error(builder->scratch))
        return false;
    def.art_symmetry = weft_image_symmetry(art, WEFT_GRID_SQUARE);
    weft_tile added = weft_builder_add_tile(builder, &def, (weft_look){0});
    if (added == WEFT_NONE || !WEFT_PUSH(builder->pool, builder->design->tiled->tiles, source))
        return false;
    weft_tiled_add_tags(builder, added, source);
    return weft_builder_tileset_ok(builder);
}

// Offers one set, which is taken if it is the first that is wanted.
static void consider(wang_set *wang, weft_tiled_set *set, const weft_element *element,
                     weft_suggestion *wanted) {
    const char *name = weft_xml_text(element, "name");
    name = name ? name : "Terrains";
    if (wanted->word)
        weft_suggest(wanted, name);
    if (!wang->element && (!wanted->word || weft_same_word(name, wanted->word))) {
        wang->set = set;
        wang->element = element;
    }
}

static bool find_set(wang_set *wang, const weft_tiled_map *map, const char *subset) {
    weft_suggestion wanted = {.word = subset};
    for (size_t k = 0; k < map->sets.count; k++) {
        weft_tiled_set *set = map->sets.items[k];
        WEFT_EACH_CHILD (element, weft_xml_child(set->root, "wangsets"))
            consider(wang, set, element, &wanted);
        if (weft_xml_child(set->root, "terraintypes"))
            consider(wang, set, weft_xml_child(set->root, "terraintypes"), &wanted);
    }
    if (!wang->set && subset)
        weft_error_unknown(&wang->builder->error, "Wang set", &wanted);
    else if (!wang->set)
        weft_error_set(&wang->builder->error, WEFT_ERROR_INPUT,
                       "it has no Wang set; paint a terrain set in Tiled, or "
                       "paint a map and use that as a sample");
    return wang->set != NULL;
}

// A tileset on its own is treated as an empty map that uses it.
static const weft_tiled_map *map_around(const weft_file_system *files, weft_pool *pool,
                                        const char *path) {
    weft_tiled_map *map = WEFT_NEW(pool, weft_tiled_map, 1);
    const weft_element *root = weft_tiled_load(files, pool, path, "tileset", false);
    weft_tiled_set *set = root ? weft_tiled_read_set(files, root) : NULL;
    if (!map || !set || !WEFT_PUSH(pool, map->sets, set))
        return NULL;
    set->path = weft_full_path(files->paths, pool, path);
    const weft_element *grid = weft_xml_child(root, "grid");
    map->layout.isometric =
        grid && weft_xml_choice(grid, "orientation", WEFT_NAMES("orthogonal", "isometric"));
    const weft_element *sized = map->layout.isometric ? grid : root;
    map->layout.box.width =
        (uint32_t)weft_xml_integer(sized, sized == root ? "tilewidth" : "width", 1, UINT16_MAX, 1);
    map->layout.box.height = (uint32_t)weft_xml_integer(
        sized, sized == root ? "tileheight" : "height", 1, UINT16_MAX, 1);
    return map;
}

// `map` is NULL if it could not be read.
static bool read_wang_set(weft_builder *builder, const weft_tiled_map *map, const char *path,
                          const char *subset) {
    wang_set wang = {.builder = builder, .drawn = {.pool = builder->scratch}};
    if (!weft_pool_ok(builder->pool, &builder->error) || !map || !find_set(&wang, map, subset))
        return false;
    if (weft_grid_is_hex(map->layout.grid))
        return weft_error_set(
            &builder->error, WEFT_ERROR_INPUT,
            "a Wang set has four sides, and this map is hexagonal; use it as a sample");
    read_colors(&wang);
    read_tiles(&wang);
    if (!wang.used)
        weft_xml_fail(wang.element, "none of its tiles is painted with a terrain");
    if (!weft_pool_ok(builder->pool, &builder->error) || !weft_builder_add_input(builder, path))
        return false;
    weft_tiled_source *source = weft_tiled_open_source(builder, &map->layout);
    weft_tiled_layer layer = {.name = "Tiles", .visible = true, .opacity = 1};
    bool read = source && weft_tiled_share_set(builder, wang.set) &&
                WEFT_PUSH(builder->pool, source->layers, layer);
    for (size_t k = 0; read && k < wang.tiles.count; k++)
        read = add_tile(&wang, &wang.tiles.items[k]);
    return read;
}

bool weft_read_wang_map(weft_builder *builder, const char *path, const char *subset) {
    const weft_file_system *files = weft_loader_of(builder)->files;
    return read_wang_set(builder, weft_tiled_read_map(files, builder->pool, path), path, subset);
}

bool weft_read_wang_tileset(weft_builder *builder, const char *path, const char *subset) {
    const weft_file_system *files = weft_loader_of(builder)->files;
    return read_wang_set(builder, map_around(files, builder->pool, path), path, subset);
}
