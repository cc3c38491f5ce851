// Small changes to an LDtk project, and adding a level to it.
#include <inttypes.h>

#include "editor.h"

enum { LEVEL_GAP = 48 };

static cJSON *check_added(ldtk_editor *job, bool is_added, cJSON *item) {
    if (is_added)
        return item;
    cJSON_Delete(item);
    weft_pool_fail(job->project.json.pool, WEFT_ERROR_MEMORY, "out of memory");
    return NULL;
}

cJSON *weft_ldtk_set(ldtk_editor *job, cJSON *object, const char *key, cJSON *item) {
    return check_added(job,
                       weft_json_get(object, key)
                           ? item && cJSON_ReplaceItemInObjectCaseSensitive(object, key, item)
                           : cJSON_AddItemToObject(object, key, item),
                       item);
}

void weft_ldtk_set_number(ldtk_editor *job, cJSON *object, const char *key, double number) {
    weft_ldtk_set(job, object, key, cJSON_CreateNumber(number));
}

cJSON *weft_ldtk_append(ldtk_editor *job, const cJSON *list, cJSON *item) {
    return check_added(job, cJSON_AddItemToArray((cJSON *)list, item), item);
}

cJSON *weft_ldtk_pair(int32_t x, int32_t y) {
    return cJSON_CreateIntArray((int[]){x, y}, 2);
}

void weft_ldtk_give_iid(ldtk_editor *job, cJSON *object) {
    uint64_t high = weft_random_next(&job->random), low = weft_random_next(&job->random);
    char iid[40];
    (void)snprintf(
        iid, sizeof iid, "%08" PRIx64 "-%04" PRIx64 "-4%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64,
        high >> 32, high >> 16 & 0xffff, high & 0xfff, low >> 52, low & UINT64_C(0xffffffffffff));
    weft_ldtk_set(job, object, "iid", cJSON_CreateString(iid));
}

int32_t weft_ldtk_give_uid(ldtk_editor *job, cJSON *object) {
    int32_t uid =
        weft_ldtk_number(&job->project, job->project.json.root, "nextUid", 0, INT32_MAX - 1);
    weft_ldtk_set_number(job, job->project.json.root, "nextUid", uid + 1);
    weft_ldtk_set_number(job, object, "uid", uid);
    return uid;
}

void weft_ldtk_reset_layer(ldtk_editor *job, cJSON *layer) {
    ldtk_project *project = &job->project;
    int32_t grid = weft_ldtk_number(project, layer, "__gridSize", 1, INT16_MAX);
    weft_point size = weft_ldtk_size(project, job->level.item, grid);
    int64_t cells = weft_ldtk_is(layer, "IntGrid") ? (int64_t)size.x * size.y : 0;
    if (cells > WEFT_MAX_PAINTED_CELLS)
        weft_pool_fail(project->json.pool, WEFT_ERROR_LIMIT, "a layer can have at most %u cells",
                       WEFT_MAX_PAINTED_CELLS);
    weft_ldtk_give_iid(job, layer);
    weft_ldtk_set_number(job, layer, "levelId",
                         weft_ldtk_number(project, job->level.item, "uid", 0, INT32_MAX));
    weft_ldtk_set_number(job, layer, "__cWid", size.x);
    weft_ldtk_set_number(job, layer, "__cHei", size.y);
    weft_ldtk_set_number(job, layer, "seed", (double)weft_random_below(&job->random, 9999999));
    weft_ldtk_set(job, layer, "autoLayerTiles", cJSON_CreateArray());
    weft_ldtk_set(job, layer, "gridTiles", cJSON_CreateArray());
    weft_ldtk_set(job, layer, "entityInstances", cJSON_CreateArray());
    const cJSON *values = weft_ldtk_set(job, layer, "intGridCsv", cJSON_CreateArray());
    for (int64_t k = 0; k < cells && weft_json_ok(&project->json); k++)
        weft_ldtk_append(job, values, cJSON_CreateNumber(0));
}

static bool has_level(ldtk_editor *job, const char *name) {
    for (size_t k = 0; k < job->project.levels.count; k++)
        if (weft_same_word(
                weft_ldtk_text(&job->project, job->project.levels.items[k].item, "identifier"),
                name))
            return true;
    return false;
}

static void name_level(ldtk_editor *job) {
    char name[64];
    int length = snprintf(name, sizeof name, "Weft_%" PRIu64, job->writing->result->seed);
    for (unsigned copy = 2; has_level(job, name); copy++)
        (void)snprintf(name + length, sizeof name - (size_t)length, "_%u", copy);
    weft_ldtk_set(job, job->level.item, "identifier", cJSON_CreateString(name));
    weft_ldtk_set(job, job->level.item, "useAutoIdentifier", cJSON_CreateFalse());
    if (cJSON_IsString(weft_json_get(job->level.item, "externalRelPath")))
        weft_ldtk_set(job, job->level.item, "externalRelPath", cJSON_CreateString(name));
}

// It goes to the right of the others, unless the world lines its levels up by itself.
static void place_level(ldtk_editor *job) {
    ldtk_project *project = &job->project;
    const char *layout = cJSON_GetStringValue(weft_json_get(job->level.world, "worldLayout"));
    if (!layout || !weft_is_among(layout, WEFT_NAMES("Free", "GridVania")))
        return;
    int64_t pitch = strcmp(layout, "Free") == 0 ? job->grid
                                                : weft_ldtk_number(project, job->level.world,
                                                                   "worldGridWidth", 1, INT32_MAX),
            right = 0;
    WEFT_EACH_ITEM (&project->json, level, weft_json_get(job->level.world, "levels")) {
        int64_t own = (int64_t)weft_ldtk_number(project, level, "worldX", INT32_MIN, INT32_MAX) +
                      weft_ldtk_number(project, level, "pxWid", 0, INT32_MAX);
        right = WEFT_MAX(right, own);
    }
    int64_t left = (right + LEVEL_GAP + pitch - 1) / pitch * pitch;
    weft_ldtk_set_number(job, job->level.item, "worldX", (double)left);
}

void weft_ldtk_add_level(ldtk_editor *job) {
    ldtk_project *project = &job->project;
    int64_t width = (int64_t)job->writing->size.x * job->grid,
            height = (int64_t)job->writing->size.y * job->grid;
    if (WEFT_MAX(width, height) > MOST_LDTK_PIXELS)
        weft_pool_fail(project->json.pool, WEFT_ERROR_LIMIT,
                       "a level can be at most %d pixels a side", MOST_LDTK_PIXELS);
    cJSON *level = job->level.item = cJSON_Duplicate(job->level.item, true);
    name_level(job);
    place_level(job);
    weft_ldtk_give_iid(job, level);
    weft_ldtk_give_uid(job, level);
    weft_ldtk_set_number(job, level, "pxWid", (double)width);
    weft_ldtk_set_number(job, level, "pxHei", (double)height);
    weft_ldtk_set(job, level, "__neighbours", cJSON_CreateArray());
    job->level.item = weft_ldtk_append(job, weft_json_get(job->level.world, "levels"), level);
    (void)WEFT_PUSH(project->json.pool, project->levels, job->level);
    WEFT_EACH_ITEM (&project->json, layer, weft_json_get(job->level.item, "layerInstances"))
        weft_ldtk_reset_layer(job, (cJSON *)layer);
}
