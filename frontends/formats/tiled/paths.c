// Keeps the paths in a Tiled file true wherever it is written.
//
// Tiled works paths out from their text, so "../" leaves a folder that is a symbolic link by the
// way it came. The same is done here.
#include "tiled.h"

// The attribute in which an element names a file, or NULL.
static const char *path_attribute(const weft_element *element) {
    const char *type = weft_xml_text(element, "type"), *name = NULL;
    if (weft_xml_is(element, "tileset") || weft_xml_is(element, "image"))
        name = "source";
    else if (weft_xml_is(element, "object"))
        name = "template";
    else if (weft_xml_is(element, "export"))
        name = "target";
    else if ((weft_xml_is(element, "property") || weft_xml_is(element, "item")) && type &&
             strcmp(type, "file") == 0)
        name = "value";
    const char *path = name ? weft_xml_text(element, name) : NULL;
    // A drive or a scheme means nothing relative to a folder.
    return path && *path && path[strcspn(path, ":/")] != ':' ? name : NULL;
}

static const char *joined(weft_pool *pool, const char *origin, const char *name) {
    const char *path = weft_join_path(pool, *name == '\\' ? "" : origin, name);
    return path ? weft_full_path(NULL, pool, path) : NULL;
}

typedef const char *path_change(weft_pool *pool, const char *origin, const char *path);

static void change_paths(weft_element *root, const char *origin, path_change *change) {
    for (weft_element *element = root; origin && element;
         element = weft_xml_following(root, element, true)) {
        const char *name = path_attribute(element);
        if (name)
            weft_xml_set(element, name, change(root->pool, origin, weft_xml_text(element, name)));
    }
}

void weft_tiled_anchor(const weft_path_queries *paths, weft_element *root, const char *path) {
    change_paths(root, weft_full_path(paths, root->pool, path), joined);
}

void weft_tiled_rebase(const weft_path_queries *paths, weft_element *root, const char *path) {
    change_paths(root, weft_full_path(paths, root->pool, path ? path : "-"), weft_relative_path);
}
