// Classic tilesets: an XML file of tiles and their neighbours, beside a folder of pictures.
#include <string.h>

#include "../../model/design/spelling.h"
#include "../xml/xml.h"
#include "classic.h"

// A tile's symmetry is the letter that has the same one.
static const char *const letters[] = {"X", "I", "\\", "T", "L", "F", NULL};
static const struct shape {
    uint32_t variants;
    uint32_t symmetry;
} shapes[] = {
    {1, WEFT_TRANSFORM(1, 0) | WEFT_TRANSFORM(0, 1)},
    {2, WEFT_TRANSFORM(2, 0) | WEFT_TRANSFORM(0, 1)},
    {2, WEFT_TRANSFORM(2, 0) | WEFT_TRANSFORM(1, 1)},
    {4, WEFT_TRANSFORM(0, 1)},
    {4, WEFT_TRANSFORM(1, 1)},
    {8, WEFT_TRANSFORM(0, 0)},
};

typedef struct classic {
    weft_builder *builder;
    weft_pool *pool;
    const char *folder; // of the pictures
    bool unique;        // each variant has its own picture
    // Every tile in the file, whether it is kept or not, numbered as in `entries`.
    weft_tileset *declared;
    WEFT_ARRAY(struct entry) entries;
} classic;

struct entry {
    const weft_element *element;
    const char *name;
    bool kept;
    weft_tile tile;
};

// Variant k is turned anticlockwise k times and, from 4 on, then mirrored.
static weft_pose variant_pose(weft_tile tile, uint32_t variant) {
    bool mirrored = variant >= 4;
    return (weft_pose){tile, (uint8_t)((mirrored ? variant : 4 - variant) % 4), mirrored};
}

static void declare_tiles(classic *set, const weft_element *tiles, bool kept) {
    weft_xml_expect(tiles, NULL, WEFT_NAMES("tile"));
    WEFT_EACH_CHILD (element, tiles) {
        weft_xml_expect(element, WEFT_NAMES("name", "symmetry", "weight"), NULL);
        struct entry entry = {element, weft_xml_need(element, "name"), kept, WEFT_NONE};
        if (weft_tileset_add(set->declared, &(weft_tile_def){.name = entry.name}) == WEFT_NONE)
            weft_xml_blame(element, weft_tileset_error(set->declared));
        else if (!WEFT_PUSH(set->pool, set->entries, entry))
            return;
    }
}

static struct entry *find_entry(classic *set, const weft_element *asking, const char *name) {
    if (!name)
        return NULL;
    weft_tile index = weft_tileset_find(set->declared, name);
    if (index < set->entries.count)
        return &set->entries.items[index];
    weft_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < set->entries.count; i++)
        weft_suggest(&suggestion, set->entries.items[i].name);
    weft_error error;
    weft_error_unknown(&error, "tile", &suggestion);
    weft_xml_blame(asking, &error);
    return NULL;
}

static const weft_element *find_subset(classic *set, const weft_element *root, const char *name) {
    const weft_element *subsets = weft_xml_child(root, "subsets"), *found = NULL;
    WEFT_ARRAY(const char *) names = {0};
    if (subsets)
        weft_xml_expect(subsets, NULL, WEFT_NAMES("subset"));
    WEFT_EACH_CHILD (subset, subsets) {
        const char *known = weft_xml_need(subset, "name");
        if (!known || !WEFT_PUSH(set->pool, names, known))
            return NULL;
        if (strcmp(known, name) == 0 || (!found && weft_same_word(known, name)))
            found = subset;
    }
    weft_error error;
    uint32_t index = 0;
    if (!found && WEFT_PUSH(set->pool, names, NULL) &&
        !weft_parse_choice(name, "subset", names.items, &index, &error))
        weft_pool_fail(set->pool, error.status, "%s%s", error.message,
                       names.count == 1 ? "; this tileset has no subsets" : "");
    return found;
}

static void keep_subset(classic *set, const weft_element *subset) {
    if (!subset || !weft_xml_expect(subset, WEFT_NAMES("name"), WEFT_NAMES("tile")))
        return;
    WEFT_EACH_CHILD (element, subset) {
        struct entry *entry = find_entry(set, element, weft_xml_need(element, "name"));
        if (entry)
            entry->kept = true;
    }
}

static const weft_image *read_picture(classic *set, const char *name) {
    const char *path = weft_print_text(set->pool, "%s/%s.png", set->folder, name);
    return path ? set->builder->sources->image(set->builder, path) : NULL;
}

static bool add_variants(classic *set, const struct entry *entry, uint32_t count) {
    weft_builder *builder = set->builder;
    weft_variant variant = {.posed = set->unique};
    for (uint32_t k = 0; k < count; k++) {
        variant.pose = variant_pose(entry->tile, k);
        variant.name = weft_print_text(builder->pool, "%s %u", entry->name, k);
        if (!variant.name)
            return false;
        if (!builder->overrides.skip_art && (set->unique || k == 0)) {
            variant.image = read_picture(set, set->unique ? variant.name : entry->name);
            if (!variant.image)
                return false;
        }
        if (!WEFT_PUSH(builder->scratch, builder->variants, variant))
            return false;
    }
    return true;
}

static void add_tile(classic *set, struct entry *entry) {
    struct shape shape = shapes[weft_xml_choice(entry->element, "symmetry", letters)];
    double weight = weft_xml_amount(entry->element, "weight", 1);
    weft_tile_def def = {
        .name = entry->name,
        .weight = weight,
        .last_resort = weight == 0,
        .rotate = true,
        .mirror = true,
        .art_symmetry = shape.symmetry,
    };
    if (!entry->kept || !weft_xml_ok(entry->element))
        return;
    entry->tile = weft_builder_add_tile(set->builder, &def, (weft_look){0});
    if (entry->tile == WEFT_NONE || !add_variants(set, entry, shape.variants))
        weft_xml_blame(entry->element, &set->builder->error);
}

// Reads "name" or "name 2". The pose's tile is WEFT_NONE if the subset leaves it out.
static weft_pose read_variant(classic *set, const weft_element *neighbor, const char *side) {
    const char *text = weft_xml_need(neighbor, side);
    char *name = text ? weft_copy_text(set->pool, text + strspn(text, " ")) : NULL;
    if (!name)
        return (weft_pose){.tile = WEFT_NONE};
    size_t length = strlen(name);
    uint32_t variant = 0;
    bool numbered = length > 2 && name[length - 2] == ' ' && strchr("01234567", name[length - 1]);
    if (numbered && weft_tileset_find(set->declared, name) == WEFT_NONE)
        variant = (uint32_t)(name[--length] - '0');
    while (length > 0 && name[length - 1] == ' ')
        length--;
    name[length] = '\0';
    const struct entry *entry = find_entry(set, neighbor, name);
    weft_release(set->pool, name);
    return variant_pose(entry ? entry->tile : WEFT_NONE, variant);
}

static void add_neighbors(classic *set, const weft_element *neighbors) {
    weft_xml_expect(neighbors, NULL, WEFT_NAMES("neighbor"));
    WEFT_EACH_CHILD (neighbor, neighbors) {
        weft_xml_expect(neighbor, WEFT_NAMES("left", "right"), NULL);
        weft_pose left = read_variant(set, neighbor, "left");
        weft_pose right = read_variant(set, neighbor, "right");
        if (left.tile == WEFT_NONE || right.tile == WEFT_NONE)
            continue;
        if (!weft_builder_allow(set->builder, left, right))
            weft_xml_blame(neighbor, &set->builder->error);
    }
}

static bool check_root(const weft_element *root) {
    if (weft_xml_is(root, "samples"))
        return weft_xml_fail(root, "this is a list of jobs, not a tileset; run it as a batch");
    if (!weft_xml_is(root, "set"))
        return weft_xml_fail(root, "a classic tileset starts with <set>");
    // Older files give the size of their pictures, which the pictures say as well.
    weft_xml_expect(root, WEFT_NAMES("unique", "size"),
                    WEFT_NAMES("tiles", "neighbors", "subsets"));
    WEFT_EACH_CHILD (part, root)
        if (weft_xml_child(root, part->name) != part)
            weft_xml_fail(part, "a tileset has only one of these");
    if (!weft_xml_child(root, "tiles") || !weft_xml_child(root, "neighbors"))
        return weft_xml_fail(root, "a classic tileset needs <tiles> and <neighbors>");
    return weft_xml_ok(root);
}

static void read_set(classic *set, const weft_element *root, const char *subset) {
    set->unique = weft_xml_flag(root, "unique", false);
    declare_tiles(set, weft_xml_child(root, "tiles"), !subset);
    if (subset)
        keep_subset(set, find_subset(set, root, subset));
    for (size_t i = 0; i < set->entries.count && weft_xml_ok(root); i++)
        add_tile(set, &set->entries.items[i]);
    add_neighbors(set, weft_xml_child(root, "neighbors"));
}

static bool read_tileset(weft_builder *builder, const char *path, const char *subset) {
    weft_text file;
    if (!weft_builder_set_grid(builder, WEFT_GRID_SQUARE) || !weft_read_input(builder, path, &file))
        return false;
    const weft_allocator *allocator = weft_pool_allocator(builder->pool);
    classic set = {
        .builder = builder,
        .pool = weft_pool_new(allocator),
        .folder =
            weft_print_text(builder->scratch, "%.*s", (int)(strlen(path) - strlen(".xml")), path),
        .declared = weft_tileset_new(allocator),
    };
    bool ready = set.pool && set.folder && set.declared;
    const weft_element *root = ready ? weft_xml_parse(set.pool, file) : NULL;
    if (root && check_root(root))
        read_set(&set, root, subset);
    bool read = ready && weft_pool_ok(set.pool, &builder->error);
    weft_tileset_free(set.declared);
    weft_pool_free(set.pool);
    return read;
}

const weft_file_format weft_classic_tileset_format = {
    .extension = ".xml",
    .read_tileset = read_tileset,
};
