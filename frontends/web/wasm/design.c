// Loading a design from a model's text, and describing it.
#include <stdio.h>
#include <string.h>

#include "../../model/json/reader.h"
#include "../../render/painter.h"
#include "module.h"
#include "sources.h"

// Otherwise a message could not tell them from the model's own.
static void label_as_options(weft_model *model, size_t first) {
    for (size_t added = first; added < weft_model_constraint_count(model); added++) {
        const char *old = weft_model_label(model, (weft_constraint)added);
        // The parts of a constraint share one label.
        if (strncmp(old, "options.", strlen("options.")) == 0)
            continue;
        char label[96];
        snprintf(label, sizeof label, "options.%s", old);
        weft_model_set_label(model, (weft_constraint)added, label);
    }
}

static bool add_constraints(weft_builder *builder, const char *options) {
    weft_model *model = weft_map_model(weft_design_map(builder->design));
    size_t first = weft_model_constraint_count(model);
    weft_json json;
    if (weft_json_open(&json, (weft_text){options, strlen(options)}, NULL)) {
        weft_reader reader = {.json = &json, .builder = builder, .origin = ""};
        weft_read_constraints(&reader,
                              weft_json_get(weft_json_get(json.root, "options"), "constraints"));
        label_as_options(model, first);
    }
    return weft_json_close(&json, &builder->error);
}

static weft_design *read_design(weft_text model, const char *options, weft_point size) {
    weft_loader loader = weft_loader_for(&wasm_files);
    weft_builder builder;
    bool read = weft_builder_open(&builder, &(weft_overrides){.size = size}, NULL) &&
                weft_read_model(&builder, model, "", &loader.sources) &&
                add_constraints(&builder, options);
    return weft_builder_close(&builder, read, wasm_error());
}

static void survey(wasm_design *made) {
    made->map = weft_design_map(made->design);
    made->rules = weft_design_rules(made->design);
    made->topology = weft_map_topology(made->map);
    made->cell_count = weft_topology_cell_count(made->topology);
    made->pose_count = weft_rules_pose_count(made->rules);
    weft_extent tile = weft_cell_extent(made->design);
    made->tile_width = tile.width;
    made->tile_height = tile.height;
    made->blank.design = made->design;
    made->painter = weft_painter_new(&made->blank, (weft_painter_options){.scale = 1}, made->pool);
}

wasm_design *wasm_design_new(const char *model, size_t model_size, const char *options,
                             int32_t width, int32_t height, int32_t depth) {
    weft_design *design =
        read_design((weft_text){model, model_size}, options, (weft_point){width, height, depth});
    if (!design)
        return NULL;
    weft_pool *pool = weft_pool_new(NULL);
    wasm_design *made = pool ? WEFT_NEW(pool, wasm_design, 1) : NULL;
    if (made) {
        *made = (wasm_design){.pool = pool, .design = design};
        survey(made);
    }
    if (weft_pool_ok(pool, wasm_error()))
        return made;
    weft_design_free(design);
    weft_pool_free(pool);
    return NULL;
}

void wasm_design_free(wasm_design *design) {
    weft_design_free(design->design);
    weft_pool_free(design->pool);
}

static bool describe_pose(const weft_rules *rules, weft_pose pose, cJSON *palette) {
    cJSON *entry = cJSON_CreateObject();
    cJSON *tags = cJSON_AddArrayToObject(entry, "tags");
    bool described =
        cJSON_AddItemToArray(palette, entry) && tags &&
        cJSON_AddStringToObject(entry, "name", weft_rules_tile_name(rules, pose.tile)) &&
        cJSON_AddNumberToObject(entry, "turns", pose.turns) &&
        cJSON_AddBoolToObject(entry, "mirrored", pose.mirrored);
    for (weft_names tag = weft_rules_tile_tags(rules, pose.tile); described && tag && *tag; tag++)
        described = cJSON_AddItemToArray(tags, cJSON_CreateString(*tag));
    return described;
}

char *wasm_describe(const wasm_design *design) {
    weft_point size = weft_topology_size(design->topology);
    int sizes[] = {size.x, size.y, size.z};
    int tile[] = {(int)design->tile_width, (int)design->tile_height};
    cJSON *root = cJSON_CreateObject();
    cJSON *palette = cJSON_AddArrayToObject(root, "palette");
    bool described =
        palette &&
        cJSON_AddItemToObject(root, "size", cJSON_CreateIntArray(sizes, size.z > 1 ? 3 : 2)) &&
        cJSON_AddItemToObject(root, "tileSize", cJSON_CreateIntArray(tile, 2)) &&
        cJSON_AddNumberToObject(root, "sideCount", weft_topology_side_count(design->topology));
    for (uint32_t pose = 0; described && pose < design->pose_count; pose++)
        described = describe_pose(design->rules, weft_rules_pose(design->rules, pose), palette);
    char *text = described ? cJSON_PrintUnformatted(root) : NULL;
    cJSON_Delete(root);
    if (!text)
        wasm_out_of_memory();
    return text;
}

const weft_color *wasm_tile(const wasm_design *design, uint32_t pose) {
    const weft_color *pixels = weft_painter_tile(design->painter, pose);
    if (!pixels)
        wasm_out_of_memory();
    return pixels;
}
