// Tells whether the tilesets of different maps are one and the same.
//
// A tileset in a file is known by that file, whatever its name. An embedded one has no file, so it
// is known by its name, its pictures and how they are cut.
#include <string.h>

#include "tiled.h"

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

// XML leaves out the zeros that JSON spells out, and the "#" of a colour.
static const char *plain_value(const weft_element *element, const char *name) {
    const char *text = element ? weft_xml_text(element, name) : NULL;
    return text ? text + (*text == '#') : "0";
}

static bool same_values(const weft_element *a, const weft_element *b, weft_names names) {
    while (*names && weft_same_word(plain_value(a, *names), plain_value(b, *names)))
        names++;
    return !*names;
}

static const weft_element *child_of(const weft_element *element, const char *name) {
    return element ? weft_xml_child(element, name) : NULL;
}

// Takes two tilesets or two tiles, which may be NULL.
static bool same_picture(const weft_path_queries *paths, const weft_element *a,
                         const weft_element *b) {
    a = child_of(a, "image");
    b = child_of(b, "image");
    const char *first = a ? weft_xml_text(a, "source") : NULL;
    const char *second = b ? weft_xml_text(b, "source") : NULL;
    return (first && second ? weft_same_file(paths, first, second) : first == second) &&
           same_values(a, b, WEFT_NAMES("trans"));
}

static bool same_art(weft_tiled_tile a, weft_tiled_tile b) {
    const weft_element *first = weft_tiled_element(a), *second = weft_tiled_element(b);
    return same_picture(a.set->paths, first, second) &&
           same_values(first, second, WEFT_NAMES("x", "y", "width", "height"));
}

static bool same_tags(weft_tiled_tile a, weft_tiled_tile b) {
    WEFT_EACH_CHILD (property, child_of(weft_tiled_element(a), "properties")) {
        const char *name = weft_xml_text(property, "name");
        if (name && !same_text(weft_tiled_property(a, name), weft_tiled_property(b, name)))
            return false;
    }
    return same_text(weft_tiled_class(a), weft_tiled_class(b));
}

typedef bool tile_test(weft_tiled_tile a, weft_tiled_tile b);

// Tries the tiles that `a` lists.
static bool tiles_agree(const weft_tiled_set *a, const weft_tiled_set *b, tile_test *agree) {
    for (size_t k = 0; k < a->tiles.count; k++) {
        uint32_t id = (uint32_t)weft_xml_integer(a->tiles.items[k], "id", 0, INT32_MAX, 0);
        if (!agree((weft_tiled_tile){a, id, 0}, (weft_tiled_tile){b, id, 0}))
            return false;
    }
    return true;
}

static bool look_alike(const weft_tiled_set *a, const weft_tiled_set *b) {
    return same_values(a->root, b->root,
                       WEFT_NAMES("tilewidth", "tileheight", "margin", "spacing")) &&
           same_values(child_of(a->root, "tileoffset"), child_of(b->root, "tileoffset"),
                       WEFT_NAMES("x", "y")) &&
           same_picture(a->paths, a->root, b->root) && tiles_agree(a, b, same_art) &&
           tiles_agree(b, a, same_art);
}

typedef enum likeness { UNLIKE, SAME_ART, SAME_TAGS, SAME_FILE } likeness;

// Tags may be edited in one copy of an embedded tileset, so they part only those of one map.
static likeness likeness_of(const weft_tiled_set *a, const weft_tiled_set *b) {
    if (a->path && b->path)
        return weft_same_file(a->paths, a->path, b->path) &&
                       same_picture(a->paths, a->root, b->root)
                   ? SAME_FILE
                   : UNLIKE;
    if (!same_text(weft_xml_text(a->root, "name"), weft_xml_text(b->root, "name")) ||
        !look_alike(a, b))
        return UNLIKE;
    if (tiles_agree(a, b, same_tags) && tiles_agree(b, a, same_tags))
        return SAME_TAGS;
    return a->map == b->map ? UNLIKE : SAME_ART;
}

const weft_tiled_set *weft_tiled_find_set(const weft_tiled_sets *sets, const weft_tiled_set *set) {
    const weft_tiled_set *found = NULL;
    likeness best = UNLIKE;
    for (size_t k = 0; k < sets->count; k++) {
        likeness own = likeness_of(sets->items[k], set);
        found = own > best ? sets->items[k] : found;
        best = WEFT_MAX(best, own);
    }
    return found;
}

const weft_tiled_set *weft_tiled_set_named(const weft_tiled_sets *sets, const char *name) {
    for (size_t k = 0; k < sets->count; k++)
        if (strcmp(sets->items[k]->name, name) == 0)
            return sets->items[k];
    return NULL;
}

bool weft_tiled_list_set(weft_pool *pool, weft_tiled_sets *sets, weft_tiled_set *set) {
    while (set->name && weft_tiled_set_named(sets, set->name))
        set->name = weft_print_text(pool, "%s#%zu", set->name, sets->count + 1);
    return set->name && WEFT_PUSH(pool, *sets, set);
}
