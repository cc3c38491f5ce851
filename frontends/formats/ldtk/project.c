// Loads an LDtk project, and looks things up in it.
#include "ldtk.h"

enum { MOST_BYTES = 4 * WEFT_MAX_FILE_BYTES };

const char *weft_ldtk_text(ldtk_project *project, const cJSON *object, const char *key) {
    const char *text = weft_json_text(&project->json, weft_json_need(&project->json, object, key));
    return text ? text : "";
}

int32_t weft_ldtk_number(ldtk_project *project, const cJSON *object, const char *key, int32_t min,
                         int32_t max) {
    return (int32_t)weft_json_integer(&project->json, weft_json_need(&project->json, object, key),
                                      min, max, min);
}

cJSON *weft_ldtk_definitions(const ldtk_project *project, const char *kind) {
    const cJSON *list = weft_json_get(weft_json_get(project->json.root, "defs"), kind);
    return cJSON_IsArray(list) ? (cJSON *)list : NULL;
}

const cJSON *weft_ldtk_definition(const ldtk_project *project, const char *kind,
                                  const cJSON *object, const char *key) {
    const cJSON *uid = weft_json_get(object, key), *each = NULL;
    cJSON_ArrayForEach (each, weft_ldtk_definitions(project, kind)) {
        if (cJSON_IsNumber(uid) && cJSON_Compare(uid, weft_json_get(each, "uid"), true))
            return each;
    }
    return NULL;
}

weft_point weft_ldtk_size(ldtk_project *project, const cJSON *level, int32_t grid) {
    int32_t width = weft_ldtk_number(project, level, "pxWid", 1, MOST_LDTK_PIXELS);
    int32_t height = weft_ldtk_number(project, level, "pxHei", 1, MOST_LDTK_PIXELS);
    return (weft_point){(width + grid - 1) / grid, (height + grid - 1) / grid, 1};
}

bool weft_ldtk_is(const cJSON *layer, const char *type) {
    const char *own = cJSON_GetStringValue(weft_json_get(layer, "__type"));
    return own && strcmp(own, type) == 0;
}

const char *weft_ldtk_value_name(ldtk_project *project, const cJSON *layer, const cJSON *value) {
    const char *name = cJSON_GetStringValue(weft_json_get(value, "identifier"));
    if (!name || !*name)
        name = weft_print_text(project->json.pool, "%s:%d",
                               weft_ldtk_text(project, layer, "__identifier"),
                               (int)weft_ldtk_number(project, value, "value", 1, INT32_MAX));
    return name ? name : "";
}

bool weft_ldtk_find_tile(ldtk_project *project, const cJSON *tileset, int64_t id,
                         weft_point *corner) {
    int64_t columns = weft_ldtk_number(project, tileset, "__cWid", 1, UINT16_MAX),
            rows = weft_ldtk_number(project, tileset, "__cHei", 1, UINT16_MAX),
            padding = weft_ldtk_number(project, tileset, "padding", 0, INT16_MAX),
            pitch = weft_ldtk_number(project, tileset, "tileGridSize", 1, INT16_MAX / 2) +
                    weft_ldtk_number(project, tileset, "spacing", 0, INT16_MAX / 2);
    *corner = (weft_point){(int32_t)(padding + id % columns * pitch),
                           (int32_t)(padding + id / columns % rows * pitch), 0};
    return id >= 0 && id < columns * rows;
}

weft_pose weft_ldtk_pose(int32_t flips) {
    return (weft_pose){.turns = flips & FLIP_Y ? 2 : 0,
                       .mirrored = flips == FLIP_X || flips == FLIP_Y};
}

static void list_levels_of(ldtk_project *project, const cJSON *world) {
    WEFT_EACH_ITEM (&project->json, level, weft_json_need(&project->json, world, "levels"))
        (void)WEFT_PUSH(project->json.pool, project->levels,
                        (ldtk_level){(cJSON *)level, (cJSON *)world});
}

static bool list_levels(ldtk_project *project) {
    weft_json *json = &project->json;
    if (!weft_ldtk_definitions(project, "layers") || !weft_json_get(json->root, "jsonVersion"))
        return weft_json_fail(json, NULL,
                              "expected an LDtk project, with \"jsonVersion\" and \"defs\"");
    if (!weft_json_get(json->root, "nextUid") ||
        *weft_ldtk_text(project, json->root, "jsonVersion") == '0')
        return weft_json_fail(json, NULL,
                              "it is from before LDtk 1.0; open it in LDtk and save it again");
    list_levels_of(project, json->root);
    WEFT_EACH_ITEM (json, world, weft_json_get(json->root, "worlds"))
        list_levels_of(project, world);
    project->end = project->levels.count;
    return weft_json_ok(json) &&
           (project->end > 0 || weft_json_fail(json, NULL, "it has no level"));
}

// Returns the bytes that were read.
static size_t take_in_level(ldtk_project *project, const weft_file_system *files, cJSON *stub) {
    weft_pool *pool = project->json.pool;
    const char *path =
        weft_join_path(pool, project->path, weft_ldtk_text(project, stub, "externalRelPath"));
    weft_json own = {0};
    weft_text text = {0};
    weft_error error = {WEFT_ERROR_MEMORY, "out of memory"};
    bool is_read = path && WEFT_PUSH(pool, project->inputs, path) && weft_json_ok(&project->json) &&
                   weft_read_file(files, path, WEFT_MAX_FILE_BYTES, pool, &text, &error);
    if (is_read && weft_json_open(&own, text, weft_pool_allocator(pool)) &&
        weft_json_need(&own, own.root, "layerInstances")) {
        cJSON_DeleteItemFromObjectCaseSensitive(stub, "layerInstances");
        cJSON *layers = cJSON_DetachItemFromObjectCaseSensitive(own.root, "layerInstances");
        if (!cJSON_AddItemToObjectCS(stub, "layerInstances", layers))
            cJSON_Delete(layers);
    }
    if (!is_read || !weft_json_close(&own, &error))
        weft_pool_fail(pool, error.status, "%s: %s", path ? path : "", error.message);
    return text.size;
}

static void choose_level(ldtk_project *project, const char *name) {
    weft_suggestion suggestion = {.word = name};
    weft_error error;
    for (project->first = 0; project->first < project->levels.count; project->first++) {
        const char *own =
            weft_ldtk_text(project, project->levels.items[project->first].item, "identifier");
        project->end = project->first + 1;
        if (weft_same_word(own, name))
            return;
        weft_suggest(&suggestion, own);
    }
    weft_error_unknown(&error, "level", &suggestion);
    weft_json_blame(&project->json, NULL, &error);
}

static bool open_document(ldtk_project *project, const weft_file_system *files, const char *path,
                          const weft_allocator *allocator) {
    const char *part = weft_part_of(path, WEFT_LDTK);
    weft_pool *scratch = weft_pool_new(allocator);
    const char *file =
        scratch ? weft_print_text(scratch, "%.*s",
                                  (int)(part ? (size_t)(part - path) : strlen(path)), path)
                : NULL;
    weft_text text = {"", 0};
    weft_error error = {WEFT_ERROR_MEMORY, "out of memory"};
    if (file && weft_read_file(files, file, WEFT_MAX_FILE_BYTES, scratch, &text, &error))
        weft_json_open(&project->json, text, allocator);
    else if ((project->json.pool = weft_pool_new(allocator)))
        weft_pool_fail(project->json.pool, error.status, "%s", error.message);
    if (weft_json_ok(&project->json))
        project->path = weft_copy_text(project->json.pool, file);
    weft_pool_free(scratch);
    return project->path && WEFT_PUSH(project->json.pool, project->inputs, project->path);
}

bool weft_ldtk_load(ldtk_project *project, const weft_file_system *files, const char *path,
                    const weft_allocator *allocator) {
    *project = (ldtk_project){.path = NULL};
    if (!open_document(project, files, path, allocator) || !list_levels(project))
        return false;
    size_t bytes = 0;
    for (size_t k = 0; k < project->levels.count && weft_json_ok(&project->json); k++) {
        cJSON *level = project->levels.items[k].item;
        if (!cJSON_IsArray(weft_json_need(&project->json, level, "layerInstances")) &&
            weft_json_ok(&project->json))
            bytes += take_in_level(project, files, level);
        if (bytes > MOST_BYTES)
            weft_pool_fail(project->json.pool, WEFT_ERROR_LIMIT,
                           "its levels have more than %d MiB in all", MOST_BYTES >> 20);
    }
    if (weft_part_of(path, WEFT_LDTK))
        choose_level(project, weft_part_of(path, WEFT_LDTK) + 1);
    return weft_json_ok(&project->json);
}

const weft_ldtk_source *weft_ldtk_keep(const ldtk_project *project, const weft_file_system *files,
                                       weft_pool *pool) {
    char *text = cJSON_PrintUnformatted(project->json.root);
    weft_ldtk_source source = {weft_full_path(files->paths, pool, project->path), files->paths,
                               text ? weft_copy_text(pool, text) : NULL, project->first};
    cJSON_free(text);
    if (!text)
        weft_pool_fail(pool, WEFT_ERROR_MEMORY, "out of memory");
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &source, 1, sizeof source);
}

bool weft_ldtk_reopen(ldtk_project *project, const weft_ldtk_source *source,
                      const weft_allocator *allocator) {
    *project = (ldtk_project){.path = source->path, .first = source->level};
    bool is_open = weft_json_open(&project->json, (weft_text){source->text, strlen(source->text)},
                                  allocator) &&
                   list_levels(project);
    project->end = project->first + 1;
    return is_open;
}
