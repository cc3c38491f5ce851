// Writes a map's cells as the IntGrid values and the tiles of a level.
#include <stdlib.h>

#include "editor.h"

// What a palette entry has on one of LDtk's layers.
typedef struct coat {
    const cJSON *layer;
    int32_t number, flips; // a value, or a tile's id
    weft_point corner;     // of a tile in its tileset
} coat;

typedef WEFT_ARRAY(coat) coat_list;

typedef struct cell_writer {
    ldtk_editor *editor;
    const weft_writing *writing;
    const weft_design *design;
    coat_list *coats; // by palette entry
} cell_writer;

static bool find_value(ldtk_project *project, const char *name, coat *found) {
    const cJSON *definition = weft_ldtk_definition(project, "layers", found->layer, "layerDefUid");
    WEFT_EACH_ITEM (&project->json, value, weft_json_get(definition, "intGridValues"))
        if (weft_same_word(weft_ldtk_value_name(project, found->layer, value), name))
            found->number = weft_ldtk_number(project, value, "value", 1, INT32_MAX);
    return found->number > 0;
}

// A tile is named after its tileset and its id, as in "Cave:12@m0".
static bool find_tile(ldtk_project *project, const char *label, coat *found) {
    const cJSON *tileset =
        weft_ldtk_definition(project, "tilesets", found->layer, "__tilesetDefUid");
    const char *set = tileset ? weft_ldtk_text(project, tileset, "identifier") : "";
    size_t length = strlen(set);
    if (!tileset || strncmp(label, set, length) != 0 || label[length] != ':')
        return false;
    char *rest = NULL;
    long id = strtol(label + length + 1, &rest, 10);
    found->number = (int32_t)id;
    for (found->flips = 0; found->flips <= (FLIP_X | FLIP_Y); found->flips++) {
        const char *pose =
            weft_name_pose(project->json.pool, "", WEFT_GRID_SQUARE, weft_ldtk_pose(found->flips));
        if (pose && strcmp(rest, pose) == 0)
            return id <= INT32_MAX && weft_ldtk_find_tile(project, tileset, id, &found->corner);
    }
    return false;
}

// Looks on the layer that is called `wanted`, which may be NULL, and then on the others.
static bool add_coat(const cell_writer *job, const char *label, const char *wanted,
                     coat_list *coats) {
    ldtk_project *project = &job->editor->project;
    for (int pass = wanted ? 0 : 1; pass < 2; pass++)
        WEFT_EACH_ITEM (&project->json, layer,
                        weft_json_get(job->editor->level.item, "layerInstances")) {
            coat found = {.layer = layer};
            if (weft_ldtk_number(project, layer, "__gridSize", 1, INT16_MAX) != job->editor->grid ||
                (pass == 0 &&
                 !weft_same_word(weft_ldtk_text(project, layer, "__identifier"), wanted)))
                continue;
            if (weft_ldtk_is(layer, "IntGrid")
                    ? find_value(project, label, &found)
                    : weft_ldtk_is(layer, "Tiles") && find_tile(project, label, &found))
                return WEFT_PUSH(project->json.pool, *coats, found);
        }
    return false;
}

static void find_sample_coats(const cell_writer *job, weft_tile tile, coat_list *coats) {
    const weft_design *design = job->design;
    for (size_t k = 0; k < design->layers.count; k++) {
        const char *label = design->stacks.items[tile].posed_names[k];
        if (label && !add_coat(job, label, design->layers.items[k].name, coats))
            weft_json_fail(&job->editor->project.json, NULL,
                           "the project has no layer with the value or tile \"%s\"", label);
    }
}

// A model's own tile is found by its name, or else by a tag. With neither it leaves a cell empty.
static void find_coats(const cell_writer *job, uint32_t index) {
    const weft_rules *rules = job->writing->rules;
    weft_pose pose = weft_rules_pose(rules, index);
    weft_tile base = weft_rules_tile_base(rules, pose.tile);
    if (base < job->design->stacks.count) {
        find_sample_coats(job, base, &job->coats[index]);
        return;
    }
    const char *name = weft_rules_tile_name(rules, base), *wanted = job->design->fill_layer,
               *label =
                   weft_name_pose(job->editor->project.json.pool, name, WEFT_GRID_SQUARE, pose);
    bool is_found = !label || add_coat(job, label, wanted, &job->coats[index]) ||
                    add_coat(job, name, wanted, &job->coats[index]);
    for (weft_names tag = weft_rules_tile_tags(rules, base); !is_found && *tag; tag++)
        is_found = add_coat(job, *tag, wanted, &job->coats[index]);
}

static bool has_coat_on(const coat_list *coats, const cJSON *layer) {
    for (size_t k = 0; k < coats->count; k++)
        if (coats->items[k].layer == layer)
            return true;
    return false;
}

// What is to be written on a cell of a layer, or NULL if that stays as it is.
static const coat_list *coats_at(const cell_writer *job, const cJSON *layer, weft_cell cell) {
    uint32_t pose = cell == WEFT_NONE ? WEFT_NONE : job->writing->result->poses[cell];
    const bool *kept = job->editor->is_fill ? job->editor->design->kept : NULL;
    if (pose == WEFT_NONE || (!has_coat_on(&job->coats[pose], layer) && (!kept || kept[cell])))
        return NULL;
    return &job->coats[pose];
}

static void write_values(const cell_writer *job, const cJSON *layer) {
    weft_cell cell = 0, count = (weft_cell)weft_topology_cell_count(job->design->topology);
    WEFT_EACH_ITEM (&job->editor->project.json, item, weft_json_get(layer, "intGridCsv")) {
        const coat_list *coats = coats_at(job, layer, cell < count ? cell++ : WEFT_NONE);
        int32_t number = 0;
        for (size_t k = 0; coats && k < coats->count; k++)
            number = coats->items[k].layer == layer ? coats->items[k].number : number;
        if (coats)
            cJSON_SetNumberHelper((cJSON *)item, number);
    }
}

static void add_tile(const cell_writer *job, const cJSON *tiles, weft_cell cell, coat drawn) {
    ldtk_editor *editor = job->editor;
    weft_point at = weft_topology_point(job->design->topology, cell);
    cJSON *tile = weft_ldtk_append(editor, tiles, cJSON_CreateObject());
    weft_ldtk_set(editor, tile, "px", weft_ldtk_pair(at.x * editor->grid, at.y * editor->grid));
    weft_ldtk_set(editor, tile, "src", weft_ldtk_pair(drawn.corner.x, drawn.corner.y));
    weft_ldtk_set_number(editor, tile, "f", drawn.flips);
    weft_ldtk_set_number(editor, tile, "t", drawn.number);
    weft_ldtk_set(editor, tile, "d", cJSON_CreateIntArray(&(int){(int)cell}, 1));
    weft_ldtk_set_number(editor, tile, "a", 1);
}

static void write_tiles(const cell_writer *job, const cJSON *layer) {
    ldtk_project *project = &job->editor->project;
    cJSON *tiles = (cJSON *)weft_json_need(&project->json, layer, "gridTiles");
    for (cJSON *tile = (cJSON *)weft_json_first(&project->json, tiles), *next = NULL; tile;
         tile = next) {
        next = tile->next;
        if (coats_at(job, layer,
                     weft_ldtk_cell_of(project, tile, job->editor->grid, job->writing->size)))
            cJSON_Delete(cJSON_DetachItemViaPointer(tiles, tile));
    }
    for (weft_cell cell = 0;
         cell < weft_topology_cell_count(job->design->topology) && weft_json_ok(&project->json);
         cell++) {
        const coat_list *coats = coats_at(job, layer, cell);
        for (size_t k = 0; coats && k < coats->count; k++)
            if (coats->items[k].layer == layer)
                add_tile(job, tiles, cell, coats->items[k]);
    }
}

void weft_ldtk_write_cells(ldtk_editor *job, const weft_writing *layer) {
    weft_json *json = &job->project.json;
    size_t count = weft_rules_pose_count(layer->rules), used = 0;
    cell_writer writer = {job, layer, layer->result->design,
                          WEFT_NEW(json->pool, coat_list, count)};
    if (!writer.coats)
        return;
    for (uint32_t pose = 0; pose < count; pose++)
        find_coats(&writer, pose);
    WEFT_EACH_ITEM (json, each, weft_json_get(job->level.item, "layerInstances")) {
        bool is_used = false;
        for (size_t pose = 0; pose < count; pose++)
            is_used |= has_coat_on(&writer.coats[pose], each);
        if (is_used)
            (weft_ldtk_is(each, "IntGrid") ? write_values : write_tiles)(&writer, each);
        used += is_used;
    }
    if (used == 0 && !writer.design->is_layer)
        weft_json_fail(json, NULL,
                       "no tile has the name of one of the project's IntGrid values, nor such a "
                       "tag, so the level would be empty");
}
