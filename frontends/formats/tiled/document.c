// Reads a Tiled file of either spelling.
#include "tiled.h"

static weft_element *parse(const weft_file_system *files, weft_pool *pool, const char *path,
                           const char *kind) {
    weft_text text;
    weft_error error;
    if (!weft_read_file(files, path, WEFT_MAX_FILE_BYTES, pool, &text, &error)) {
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
        weft_tiled_anchor(files->paths, root, path);
    return weft_pool_error(pool) ? NULL : root;
}

weft_element *weft_tiled_load(const weft_file_system *files, weft_pool *pool, const char *path,
                              const char *kind, bool nested) {
    weft_pool *scratch = weft_pool_new(weft_pool_allocator(pool));
    const weft_element *parsed = scratch ? parse(files, scratch, path, kind) : NULL;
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
