// Writes the keys, the doors and the large tiles of a map as entities. Where the project has no
// such entity, or no layer for any, it gets a plain one.
#include <math.h>

#include <weft/large.h>

#include "editor.h"

static const char plain_entity[] = "{\"tags\":[],\"exportToToc\":false,\"allowOutOfBounds\":false,"
                                   "\"resizableX\":true,\"resizableY\":true,"
                                   "\"keepAspectRatio\":false,\"tileOpacity\":1,\"fillOpacity\":0."
                                   "5,\"lineOpacity\":1,\"hollow\":false,"
                                   "\"color\":\"#F2C14E\",\"renderMode\":\"Rectangle\","
                                   "\"showName\":true,\"tileRenderMode\":\"FitInside\","
                                   "\"nineSliceBorders\":[],\"maxCount\":0,\"limitScope\":"
                                   "\"PerLevel\",\"limitBehavior\":\"MoveLastOne\","
                                   "\"pivotX\":0,\"pivotY\":0,\"fieldDefs\":[]}";

static const char plain_layer[] =
    "{\"__type\":\"Entities\",\"identifier\":\"Weft_entities\",\"type\":\"Entities\","
    "\"guideGridWid\":0,\"guideGridHei\":0,"
    "\"displayOpacity\":1,\"inactiveOpacity\":1,\"hideInList\":false,\"hideFieldsWhenInactive\":"
    "true,"
    "\"canSelectWhenInactive\":true,\"renderInWorldView\":true,\"pxOffsetX\":0,\"pxOffsetY\":0,"
    "\"parallaxFactorX\":0,\"parallaxFactorY\":0,\"parallaxScaling\":true,\"requiredTags\":[],"
    "\"excludedTags\":[],"
    "\"uiFilterTags\":[],\"useAsyncRender\":false,\"intGridValues\":[],\"intGridValuesGroups\":[],"
    "\"autoRuleGroups\":[],\"tilePivotX\":0,\"tilePivotY\":0}";

static const char plain_instance[] =
    "{\"__identifier\":\"Weft_entities\",\"__type\":\"Entities\",\"__opacity\":1,\"__"
    "pxTotalOffsetX\":0,"
    "\"__pxTotalOffsetY\":0,\"pxOffsetX\":0,\"pxOffsetY\":0,\"visible\":true,\"optionalRules\":[]}";

static cJSON *put_on_top(ldtk_editor *job, const cJSON *list, const char *text) {
    cJSON *item = cJSON_Parse(text);
    return item && cJSON_InsertItemInArray((cJSON *)list, 0, item)
               ? item
               : weft_ldtk_append(job, NULL, item);
}

static const cJSON *add_layer(ldtk_editor *job) {
    cJSON *definition =
              put_on_top(job, weft_ldtk_definitions(&job->project, "layers"), plain_layer),
          *layer =
              put_on_top(job, weft_json_get(job->level.item, "layerInstances"), plain_instance);
    weft_ldtk_set_number(job, layer, "layerDefUid", weft_ldtk_give_uid(job, definition));
    weft_ldtk_set_number(job, definition, "gridSize", job->grid);
    weft_ldtk_set_number(job, layer, "__gridSize", job->grid);
    weft_ldtk_reset_layer(job, layer);
    return layer;
}

static bool share_a_tag(const cJSON *tags, const cJSON *others) {
    const cJSON *tag = NULL, *other = NULL;
    cJSON_ArrayForEach (tag, tags) {
        cJSON_ArrayForEach (other, others) {
            if (cJSON_Compare(tag, other, true))
                return true;
        }
    }
    return false;
}

static const cJSON *find_layer(ldtk_editor *job, const cJSON *entity) {
    const cJSON *tags = weft_json_get(entity, "tags");
    WEFT_EACH_ITEM (&job->project.json, layer, weft_json_get(job->level.item, "layerInstances")) {
        const cJSON *definition =
                        weft_ldtk_definition(&job->project, "layers", layer, "layerDefUid"),
                    *required = weft_json_get(definition, "requiredTags");
        if (weft_ldtk_is(layer, "Entities") &&
            !share_a_tag(tags, weft_json_get(definition, "excludedTags")) &&
            (cJSON_GetArraySize(required) == 0 || share_a_tag(tags, required)))
            return layer;
    }
    return add_layer(job);
}

static const cJSON *find_entity(ldtk_editor *job, const char *name) {
    WEFT_EACH_ITEM (&job->project.json, entity, weft_ldtk_definitions(&job->project, "entities"))
        if (weft_same_word(weft_ldtk_text(&job->project, entity, "identifier"), name))
            return entity;
    return NULL;
}

static const cJSON *add_entity(ldtk_editor *job, const char *name) {
    const cJSON *list = weft_ldtk_definitions(&job->project, "entities");
    if (!list)
        weft_json_fail(&job->project.json, NULL,
                       "the project's \"defs\" have no list of \"entities\"");
    cJSON *entity = weft_ldtk_append(job, list, cJSON_Parse(plain_entity));
    weft_ldtk_set(job, entity, "identifier", cJSON_CreateString(name));
    weft_ldtk_give_uid(job, entity);
    weft_ldtk_set_number(job, entity, "width", job->grid);
    weft_ldtk_set_number(job, entity, "height", job->grid);
    return entity;
}

static void copy_member(ldtk_editor *job, cJSON *to, const char *key, const cJSON *from,
                        const char *own) {
    const cJSON *item = weft_json_get(from, own);
    weft_ldtk_set(job, to, key, item ? cJSON_Duplicate(item, true) : cJSON_CreateNull());
}

// LDtk gives it the default of each field when it opens the project.
static void place(ldtk_editor *job, const cJSON *entity, const weft_object *object, bool is_large) {
    weft_json *json = &job->project.json;
    const cJSON *layer = find_layer(job, entity);
    double pivot[] = {weft_json_number(json, weft_json_get(entity, "pivotX"), 0, 1, 0),
                      weft_json_number(json, weft_json_get(entity, "pivotY"), 0, 1, 0)};
    int32_t grid = weft_ldtk_number(&job->project, layer, "__gridSize", 1, INT16_MAX),
            x = (int32_t)lround((object->at.x + pivot[0] * object->size.x) * job->grid),
            y = (int32_t)lround((object->at.y + pivot[1] * object->size.y) * job->grid);
    cJSON *item =
        weft_ldtk_append(job, weft_json_need(json, layer, "entityInstances"), cJSON_CreateObject());
    copy_member(job, item, "__identifier", entity, "identifier");
    weft_ldtk_set(job, item, "__grid",
                  weft_ldtk_pair((x - (pivot[0] >= 1)) / grid, (y - (pivot[1] >= 1)) / grid));
    weft_ldtk_set(job, item, "__pivot", cJSON_CreateDoubleArray(pivot, 2));
    copy_member(job, item, "__tags", entity, "tags");
    copy_member(job, item, "__tile", entity, "tileRect");
    copy_member(job, item, "__smartColor", entity, "color");
    weft_ldtk_give_iid(job, item);
    weft_ldtk_set_number(job, item, "width",
                         is_large ? object->size.x * job->grid
                                  : weft_ldtk_number(&job->project, entity, "width", 0, INT32_MAX));
    weft_ldtk_set_number(job, item, "height",
                         is_large
                             ? object->size.y * job->grid
                             : weft_ldtk_number(&job->project, entity, "height", 0, INT32_MAX));
    copy_member(job, item, "defUid", entity, "uid");
    weft_ldtk_set(job, item, "px", weft_ldtk_pair(x, y));
    weft_ldtk_set(job, item, "fieldInstances", cJSON_CreateArray());
}

// An entity that was drawn stays, with its fields, if the map has its tile there; that cell is then
// marked as done. Otherwise it was redone, and goes.
static void review_entities(ldtk_editor *job, const weft_writing *map, cJSON *list, bool *is_done) {
    for (cJSON *item = (cJSON *)weft_json_first(&job->project.json, list), *next = NULL; item;
         item = next) {
        const char *name = weft_ldtk_text(&job->project, item, "__identifier");
        weft_cell cell = weft_ldtk_cell_of(&job->project, item, job->grid, map->size);
        uint32_t pose = cell == WEFT_NONE ? WEFT_NONE : map->result->poses[cell];
        next = item->next;
        if (pose == WEFT_NONE)
            continue;
        if (weft_same_word(weft_rules_tile_name(map->rules, weft_rules_pose(map->rules, pose).tile),
                           name))
            is_done[cell] = true;
        else if (!job->design->kept[cell] && weft_tile_of_entity(map->rules, name) != WEFT_NONE)
            cJSON_Delete(cJSON_DetachItemViaPointer(list, item));
    }
}

void weft_ldtk_write_entities(ldtk_editor *job, const weft_writing *layer) {
    weft_json *json = &job->project.json;
    const weft_topology *topology = job->design->topology;
    bool *is_done = WEFT_NEW(json->pool, bool, weft_topology_cell_count(topology));
    WEFT_EACH_ITEM (json, each,
                    job->is_fill ? weft_json_get(job->level.item, "layerInstances") : NULL)
        review_entities(job, layer, (cJSON *)weft_json_get(each, "entityInstances"), is_done);
    for (weft_cell cell = 0; cell < weft_topology_cell_count(topology) && weft_json_ok(json);
         cell++) {
        uint32_t pose = layer->result->poses[cell];
        if (pose == WEFT_NONE || is_done[cell])
            continue;
        weft_object object = {
            weft_rules_pose(layer->rules, pose), weft_topology_point(topology, cell), {1, 1, 1}};
        bool is_large = weft_rules_piece(layer->rules, pose).count > 1;
        if (is_large && !weft_object_of(layer->rules, topology, cell, pose, &object))
            continue;
        const char *name = weft_rules_tile_name(layer->rules, object.pose.tile);
        const cJSON *entity = find_entity(job, name);
        if (entity || is_large ||
            weft_rules_tile_base(layer->rules, object.pose.tile) != object.pose.tile)
            place(job, entity ? entity : add_entity(job, name), &object, is_large);
    }
}
