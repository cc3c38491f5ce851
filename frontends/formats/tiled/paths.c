// Keeps the paths in a Tiled file true wherever it is written.
//
// Tiled works paths out from their text, so "../" leaves a folder that is a symbolic link by the
// way it came. The same is done here.
#define _XOPEN_SOURCE 700
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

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

// Takes ".", ".." and needless slashes out of an absolute path, in place.
static char *clean(char *path) {
    size_t kept = 0;
    for (const char *part = path; path && *(part += strspn(part, "/"));) {
        size_t length = strcspn(part, "/");
        if (length > 2 || strspn(part, ".") < length) {
            path[kept++] = '/';
            memmove(path + kept, part, length);
            kept += length;
        } else if (length == 2) {
            while (kept > 0 && path[--kept] != '/')
                continue;
        }
        part += length;
    }
    if (path)
        path[WEFT_MAX(kept, 1)] = '\0';
    return path;
}

// The system opens the user's own paths, so it must say where their last ".." leads.
const char *weft_absolute_path(weft_pool *pool, const char *path) {
    const char *rest = path + (path[0] == '/');
    for (const char *up = path; (up = strstr(up, "../")); up++)
        rest = up == path || up[-1] == '/' ? up + strlen("../") : rest;
    char real[PATH_MAX];
    const char *start = weft_print_text(pool, "%.*s.", (int)(rest - path), path);
    if (start && realpath(start, real))
        return clean(weft_print_text(pool, "%s/%s", real, rest));
    weft_pool_fail(pool, WEFT_ERROR_FILE, "cannot find the folder of %s: %s", path,
                   strerror(errno));
    return NULL;
}

static const char *joined(weft_pool *pool, const char *folder, const char *name) {
    char *rest = weft_copy_text(pool, name);
    if (!rest)
        return NULL;
    for (char *slash = rest; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return clean(weft_print_text(pool, "%s%s", rest[0] == '/' ? "" : folder, rest));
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

// `folder` ends with a slash.
typedef const char *path_change(weft_pool *pool, const char *folder, const char *path);

static void change_paths(weft_element *root, const char *path, path_change *change) {
    const char *file = weft_absolute_path(root->pool, path);
    const char *folder =
        file ? weft_print_text(root->pool, "%.*s", weft_folder_length(file), file) : NULL;
    for (weft_element *element = root; folder && element;
         element = weft_xml_following(root, element, true)) {
        const char *name = path_attribute(element);
        if (name)
            weft_xml_set(element, name, change(root->pool, folder, weft_xml_text(element, name)));
    }
}

void weft_tiled_anchor(weft_element *root, const char *path) {
    change_paths(root, path, joined);
}

void weft_tiled_rebase(weft_element *root, const char *path) {
    change_paths(root, path ? path : "-", relative);
}
