// Writes a map as a level of the LDtk project that it was learnt from, or that it fills.
#include <weft/layers.h>

#include "editor.h"

enum { DEEPEST = WEFT_MAX_NESTING + 8 };

static const weft_ldtk_source *source_of(const weft_design *design) {
    if (design->fill && design->fill->ldtk)
        return design->fill->ldtk;
    for (size_t k = 0; k < design->stacked.count; k++)
        if (design->stacked.items[k]->ldtk)
            return design->stacked.items[k]->ldtk;
    return design->ldtk;
}

static bool check_project(const weft_design *design, const weft_write_options *options,
                          weft_error *error) {
    (void)options;
    return source_of(design) ||
           weft_error_set(
               error, WEFT_ERROR_INPUT,
               "an LDtk level needs a project; learn from one, or name a level of one with --fill");
}

static void rebase(ldtk_editor *job, cJSON *item, const char *target) {
    weft_pool *pool = job->project.json.pool;
    // A drive or a scheme means nothing relative to a folder.
    if (!cJSON_IsString(item) || !*item->valuestring || *item->valuestring == '/' ||
        strchr(item->valuestring, ':'))
        return;
    const char *path = weft_join_path(pool, job->project.path, item->valuestring);
    path = path ? weft_full_path(NULL, pool, path) : NULL;
    path = path ? weft_relative_path(pool, target, path) : NULL;
    if (!path || !cJSON_SetValuestring(item, path))
        weft_pool_fail(pool, WEFT_ERROR_MEMORY, "out of memory");
}

// Keeps every path true where the project is written, those in fields too.
static void rebase_all(ldtk_editor *job, const char *target) {
    struct {
        cJSON *item;
        bool is_path, is_path_field;
    } trail[DEEPEST] = {{job->project.json.root->child, false, false}};
    for (size_t depth = 0; trail->item || depth > 0;) {
        cJSON *item = trail[depth].item;
        if (!item) {
            depth--;
            continue;
        }
        const char *key = item->string ? item->string : "",
                   *type = cJSON_GetStringValue(weft_json_get(item, "__type"));
        bool in_field = trail[depth].is_path_field,
             is_path = weft_is_among(key, WEFT_NAMES("relPath", "__tilesetRelPath", "bgRelPath",
                                                     "externalRelPath", "backupRelPath")) ||
                       (in_field && weft_is_among(key, WEFT_NAMES("__value", "params"))) ||
                       (!*key && trail[depth].is_path);
        if (is_path)
            rebase(job, item, target);
        trail[depth].item = item->next;
        if (item->child && depth + 1 < DEEPEST) {
            trail[++depth].item = item->child;
            trail[depth].is_path = is_path;
            trail[depth].is_path_field = in_field || (type && strstr(type, "FilePath"));
        }
    }
}

static void put_document(ldtk_editor *job, weft_sink *sink, const cJSON *root) {
    char *text = cJSON_IsTrue(weft_json_get(job->project.json.root, "minifyJson"))
                     ? cJSON_PrintUnformatted(root)
                     : cJSON_Print(root);
    if (text)
        weft_put_format(sink, "%s\n", text);
    else
        weft_pool_fail(job->project.json.pool, WEFT_ERROR_MEMORY, "out of memory");
    cJSON_free(text);
}

// As LDtk does, it goes into a folder with the project's name, and leaves a stub behind.
static void put_level_apart(ldtk_editor *job, cJSON *level) {
    weft_pool *pool = job->project.json.pool;
    const weft_destination *destination = job->writing->destination;
    const char *own = job->writing->options.path,
               *name = weft_ldtk_text(&job->project, level, "identifier");
    const char *stem = own && destination->open_beside ? weft_stem_of(pool, own) : NULL;
    if (!stem) {
        weft_json_fail(&job->project.json, NULL,
                       "the project keeps its levels in files of their own, so write it to a file");
        return;
    }
    if (strpbrk(name, "/\\"))
        weft_json_fail(&job->project.json, level, "a level's name cannot have a slash in it");
    const char *relative = weft_json_ok(&job->project.json)
                               ? weft_print_text(pool, "%s/%s.ldtkl", stem, name)
                               : NULL,
               *path = relative ? weft_join_path(pool, own, relative) : NULL;
    weft_sink sink;
    weft_error error;
    if (!path ||
        (!destination->open_beside(destination->user, path, "one of its levels", &sink, &error) &&
         !weft_pool_fail(pool, error.status, "%s", error.message)))
        return;
    weft_ldtk_set(job, level, "externalRelPath", cJSON_CreateNull());
    put_document(job, &sink, level);
    if (sink.failed)
        weft_pool_fail(pool, WEFT_ERROR_FILE, "cannot write %s", path);
    weft_ldtk_set(job, level, "externalRelPath", cJSON_CreateString(relative));
    weft_ldtk_set(job, level, "layerInstances", cJSON_CreateNull());
}

// A new level has the grid of the layers that were learnt.
static int32_t find_grid(ldtk_editor *job) {
    ldtk_sheets sheets = weft_ldtk_sheets(&job->project);
    const weft_design *learnt =
        job->design->stacked.count > 0 ? *job->design->stacked.items : job->design;
    for (size_t k = 0; !job->is_fill && learnt->layers.count > 0 && k < sheets.count; k++)
        if (strcmp(sheets.items[k].name, learnt->layers.items->name) == 0)
            return sheets.items[k].grid;
    return weft_ldtk_usual_grid(&sheets);
}

static void write_level(ldtk_editor *job) {
    weft_json *json = &job->project.json;
    job->level = job->project.levels.items[job->project.first];
    job->grid = find_grid(job);
    if (!job->is_fill && weft_json_ok(json))
        weft_ldtk_add_level(job);
    // What the rules of auto-layers drew is stale now. LDtk draws it anew.
    WEFT_EACH_ITEM (json, layer, weft_json_get(job->level.item, "layerInstances"))
        weft_ldtk_set(job, (cJSON *)layer, "autoLayerTiles", cJSON_CreateArray());
    for (size_t k = 0; k < weft_rules_layer_count(job->writing->rules) && weft_json_ok(json); k++) {
        const weft_writing *layer = weft_writing_layer(job->writing, k);
        if (layer) {
            weft_ldtk_write_cells(job, layer);
            weft_ldtk_write_entities(job, layer);
        }
    }
}

// The same map in the same project gets the same identifiers, and in any other gets others.
static weft_random seed_identifiers(const weft_ldtk_source *source, uint64_t seed) {
    for (const char *letter = source->text; *letter; letter++)
        seed = (seed ^ (uint8_t)*letter) * UINT64_C(0x100000001b3);
    return (weft_random){seed};
}

static void write_project(const weft_writing *writing) {
    const weft_design *design = writing->result->design;
    const weft_ldtk_source *source = source_of(design);
    ldtk_editor job = {.writing = writing,
                       .design = design,
                       .is_fill = design->fill && design->fill->ldtk,
                       .random = seed_identifiers(source, writing->result->seed)};
    weft_json *json = &job.project.json;
    const char *target = weft_full_path(source->paths, writing->pool,
                                        writing->options.path ? writing->options.path : "-");
    if (weft_ldtk_reopen(&job.project, source, weft_pool_allocator(writing->pool)) && target)
        write_level(&job);
    if (weft_json_ok(json) && target)
        rebase_all(&job, target);
    for (size_t k = 0; k < job.project.levels.count && weft_json_ok(json); k++)
        if (cJSON_IsString(weft_json_get(job.project.levels.items[k].item, "externalRelPath")))
            put_level_apart(&job, job.project.levels.items[k].item);
    if (weft_json_ok(json))
        put_document(&job, writing->sink, json->root);
    weft_error error;
    if (!weft_json_close(json, &error))
        weft_pool_fail(writing->pool, error.status, "%s", error.message);
}

const weft_file_format weft_ldtk_format = {
    .extension = WEFT_LDTK,
    .read_sample = weft_read_ldtk_sample,
    .read_painting = weft_read_ldtk_painting,
    .has_parts = true,
    .name = "ldtk",
    .id = WEFT_FORMAT_LDTK,
    .single = true,
    .write = write_project,
    .check = check_project,
};
