// Reads a Tiled file of either spelling, and keeps the paths in it true wherever it is written.
#define _XOPEN_SOURCE 700
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "tiled.h"

bool weft_is_tiled_map(const char *path) {
    return weft_has_extension(path, ".tmx") || weft_has_extension(path, ".tmj");
}

bool weft_is_tiled_set(const char *path) {
    return weft_has_extension(path, ".tsx") || weft_has_extension(path, ".tsj");
}

// The attribute in which an element names a file, or NULL.
static const char *path_attribute(const weft_element *element) {
    const char *type = weft_xml_text(element, "type"), *name = NULL;
    if (weft_xml_is(element, "tileset") || weft_xml_is(element, "image"))
        name = "source";
    else if (weft_xml_is(element, "object"))
        name = "template";
    else if ((weft_xml_is(element, "property") || weft_xml_is(element, "item")) && type &&
             strcmp(type, "file") == 0)
        name = "value";
    const char *path = name ? weft_xml_text(element, name) : NULL;
    // A drive or a scheme means nothing relative to a folder.
    return path && *path && path[strcspn(path, ":/")] != ':' ? name : NULL;
}

// The folder of a file, with a slash at its end.
static const char *real_folder(weft_pool *pool, const char *path) {
    char real[PATH_MAX];
    const char *folder = weft_print_text(pool, "%.*s.", weft_folder_length(path), path);
    if (folder && realpath(folder, real))
        return weft_print_text(pool, "%s%s", real, real[1] ? "/" : "");
    weft_pool_fail(pool, WEFT_ERROR_FILE, "cannot find the folder of %s: %s", path,
                   strerror(errno));
    return NULL;
}

const char *weft_absolute_path(weft_pool *pool, const char *path) {
    const char *folder = real_folder(pool, path);
    return folder ? weft_print_text(pool, "%s%s", folder, path + weft_folder_length(path)) : NULL;
}

static const char *joined(weft_pool *pool, const char *folder, const char *name) {
    char *rest = weft_copy_text(pool, name);
    if (!rest)
        return NULL;
    for (char *slash = rest; (slash = strchr(slash, '\\'));)
        *slash = '/';
    int kept = rest[0] == '/' ? 0 : (int)strlen(folder);
    for (; kept > 1 && strncmp(rest, "../", 3) == 0; rest += 3)
        for (kept--; folder[kept - 1] != '/';)
            kept--;
    return weft_print_text(pool, "%.*s%s", kept, folder, rest);
}

static const char *relative(weft_pool *pool, const char *folder, const char *path) {
    size_t shared = 0;
    for (size_t k = 0; folder[k] && folder[k] == path[k]; k++)
        shared = folder[k] == '/' ? k + 1 : shared;
    const char *found = path + shared;
    for (const char *slash = strchr(folder + shared, '/'); found && slash;
         slash = strchr(slash + 1, '/'))
        found = weft_print_text(pool, "../%s", found);
    return found;
}

typedef const char *path_change(weft_pool *pool, const char *folder, const char *path);

static void change_paths(weft_element *root, const char *path, path_change *change) {
    const char *folder = real_folder(root->pool, path);
    for (weft_element *element = root; folder && element;
         element = weft_xml_following(root, element, true)) {
        const char *name = path_attribute(element);
        if (name)
            weft_xml_set(element, name, change(root->pool, folder, weft_xml_text(element, name)));
    }
}

void weft_tiled_rebase(weft_element *root, const char *path) {
    change_paths(root, path ? path : "", relative);
}

static weft_element *parse(weft_pool *pool, const char *path, const char *kind) {
    weft_text text;
    weft_error error;
    if (!weft_read_file(pool, path, &text, &error)) {
        weft_pool_fail(pool, error.status, "%s", error.message);
        return NULL;
    }
    bool is_json = weft_has_extension(path, ".tmj") || weft_has_extension(path, ".tsj") ||
                   weft_has_extension(path, ".json");
    weft_element *root =
        is_json ? weft_tiled_from_json(pool, text, kind) : weft_xml_parse(pool, text);
    if (root && !weft_xml_is(root, kind))
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "expected a Tiled %s, but this is a <%.40s>", kind,
                       root->name);
    else if (root)
        change_paths(root, path, joined);
    return weft_pool_error(pool) ? NULL : root;
}

weft_element *weft_tiled_load(weft_pool *pool, const char *path, const char *kind, bool nested) {
    weft_pool *scratch = weft_pool_new(weft_pool_allocator(pool));
    const weft_element *parsed = scratch ? parse(scratch, path, kind) : NULL;
    weft_element *root = parsed ? weft_xml_copy(pool, parsed) : NULL;
    weft_error error;
    if (!weft_pool_ok(scratch, &error))
        weft_pool_fail(pool, error.status, "%s%s%s", nested ? path : "", nested ? ": " : "",
                       error.message);
    weft_pool_free(scratch);
    if (root && nested)
        root->origin = path;
    return root;
}
