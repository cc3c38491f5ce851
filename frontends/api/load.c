// Loading a generator, from a file or from memory.
#include "../formats/loader.h"
#include "../model/json/reader.h"
#include "../model/json/recompile.h"
#include "files.h"
#include "generator.h"

static weft_switch read_switch(weft_json *json, const char *key) {
    if (!weft_json_get(json->root, key))
        return WEFT_UNSET;
    return weft_option_flag(json, key) ? WEFT_ON : WEFT_OFF;
}

static void read_redo(weft_json *json, weft_overrides *overrides) {
    WEFT_ARRAY(weft_area) areas = {0};
    WEFT_EACH_ITEM (json, item, weft_json_get(json->root, "redo"))
        (void)WEFT_PUSH(json->pool, areas, weft_option_area(json, item));
    overrides->redo = areas.items;
    overrides->redo_count = (uint32_t)areas.count;
}

static void read_cutting(weft_json *json, weft_overrides *overrides) {
    const cJSON *given = weft_json_get(json->root, "offset");
    weft_point offset = weft_option_point(json, given, 0);
    if (WEFT_MAX(offset.x, offset.y) > UINT16_MAX || offset.z != 0)
        weft_json_fail(json, given, "expected two numbers of up to %d", UINT16_MAX);
    overrides->has_offset = given != NULL;
    overrides->offset_x = (uint16_t)offset.x;
    overrides->offset_y = (uint16_t)offset.y;
    overrides->tile_size = weft_option_point(json, weft_json_get(json->root, "tile_size"), 1);
    overrides->pixel_size = (uint16_t)weft_option_count(json, "pixel_size", UINT16_MAX);
    overrides->probes = (uint16_t)weft_option_count(json, "probes", UINT16_MAX);
    overrides->tolerance = (uint8_t)weft_option_count(json, "tolerance", UINT8_MAX);
}

static void read_overrides(weft_json *json, weft_overrides *overrides) {
    overrides->size = weft_option_point(json, weft_json_get(json->root, "size"), 1);
    overrides->wrap = weft_option_text(json, "wrap");
    overrides->connected = weft_option_text(json, "connected");
    overrides->subset = weft_option_text(json, "subset");
    uint32_t use = weft_json_choice(json, weft_json_get(json->root, "as"), "use",
                                    WEFT_NAMES("sample", "tileset"));
    overrides->as_sample = use == 0;
    overrides->as_tileset = use == 1;
    read_cutting(json, overrides);
    overrides->layer = weft_option_text(json, "layer");
    overrides->pattern = (uint32_t)weft_option_count(json, "pattern", WEFT_MAX_PATTERN_SIZE);
    overrides->neighbors = (uint32_t)weft_option_count(json, "neighbors", WEFT_MAX_SIDES);
    overrides->symmetry = weft_option_text(json, "symmetry");
    overrides->sample_wrap = read_switch(json, "sample_wrap");
    overrides->ground = read_switch(json, "ground");
    overrides->resemble = weft_option_flag(json, "resemble");
    overrides->fill = weft_option_text(json, "fill");
    overrides->mask = weft_option_text(json, "mask");
    overrides->classes = weft_option_text(json, "classes");
    overrides->skip_art = read_switch(json, "art") == WEFT_OFF;
    read_redo(json, overrides);
}

bool weft_loading_open(weft_loading *loading, const weft_context *context, const char *options,
                       weft_error *error) {
    *loading = (weft_loading){.generator = weft_handle_new(context, sizeof(weft_generator), error)};
    if (!loading->generator)
        return false;
    const weft_handle *handle = &loading->generator->handle;
    atomic_init(&loading->generator->clash, NULL);
    loading->allocator = &handle->context.allocator;
    loading->files = weft_files_of(handle);
    weft_options_open(&loading->options, handle, options,
                      WEFT_NAMES("size", "wrap", "constraints", "preferences", "connected",
                                 "subset", "as", "tile_size", "offset", "pixel_size", "probes",
                                 "tolerance", "layer", "pattern", "neighbors", "symmetry",
                                 "sample_wrap", "ground", "resemble", "fill", "redo", "mask",
                                 "classes", "art", "functions"));
    read_overrides(&loading->options, &loading->overrides);
    if (weft_pool_ok(loading->options.pool, NULL))
        return true;
    weft_options_close(&loading->options, error);
    weft_generator_free(loading->generator);
    return false;
}

// One of the options' lists as text, for cJSON_free. It stays NULL if the list is absent or empty.
static bool print_list(const weft_loading *loading, const char *key, char **text,
                       weft_error *error) {
    const cJSON *list = weft_json_get(loading->options.root, key);
    if (!list || (cJSON_IsArray(list) && !list->child))
        return true;
    *text = cJSON_PrintUnformatted(list);
    return *text || weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
}

static bool recompile(weft_loading *loading, const char *constraints, const char *preferences,
                      weft_error *error) {
    weft_generator *generator = loading->generator;
    weft_loader loader = weft_loader_for(&loading->files);
    weft_changes changes = {.constraints = {constraints, constraints ? strlen(constraints) : 0},
                            .name = "options.constraints",
                            .preferences = {preferences, preferences ? strlen(preferences) : 0},
                            .preferences_name = "options.preferences",
                            .sources = &loader.sources};
    generator->base = generator->design;
    generator->design = weft_design_recompile(generator->base, &changes, error);
    return generator->design;
}

static bool add_further(weft_loading *loading, weft_error *error) {
    char *constraints = NULL, *preferences = NULL;
    bool added =
        print_list(loading, "constraints", &constraints, error) &&
        print_list(loading, "preferences", &preferences, error) &&
        ((!constraints && !preferences) || recompile(loading, constraints, preferences, error));
    cJSON_free(constraints);
    cJSON_free(preferences);
    return added;
}

weft_generator *weft_loading_close(weft_loading *loading, weft_design *design, weft_error *error) {
    weft_generator *generator = loading->generator;
    generator->design = design;
    bool loaded = design && add_further(loading, error);
    if (loaded) {
        generator->map = weft_design_map(generator->design);
        generator->rules = weft_design_rules(generator->design);
        generator->topology = weft_map_topology(generator->map);
        weft_add_functions(loading);
    }
    if (weft_options_close(&loading->options, loaded ? error : NULL) && loaded)
        return generator;
    weft_generator_free(generator);
    return NULL;
}

static weft_generator *load_path(weft_loading *loading, const char *path, weft_error *error) {
    weft_design *design = weft_design_load_from(&loading->files, path, &loading->overrides,
                                                loading->allocator, error);
    return weft_loading_close(loading, design, error);
}

weft_generator *weft_generator_load(const weft_context *context, const char *path,
                                    const char *options, weft_error *error) {
    weft_loading loading;
    if (!weft_given(path, "path", error) || !weft_loading_open(&loading, context, options, error))
        return NULL;
    return load_path(&loading, path, error);
}

weft_generator *weft_generator_parse(const weft_context *context, const char *text, size_t size,
                                     const char *options, weft_error *error) {
    weft_loading loading;
    if (!weft_loading_open(&loading, context, options, error))
        return NULL;
    weft_loader loader = weft_loader_for(&loading.files);
    weft_design *design = weft_design_parse_with(&loader.sources, text, size, &loading.overrides,
                                                 loading.allocator, error);
    return weft_loading_close(&loading, design, error);
}

static weft_painting *load_map(weft_loading *loading, const char *path, weft_error *error) {
    weft_painting *map = weft_painting_load_from(&loading->files, path, loading->allocator, error);
    loading->overrides.verifying = true;
    loading->overrides.verified = map;
    if (map && loading->overrides.size.x == 0)
        loading->overrides.size = weft_painting_size(map);
    return map;
}

static char *verify_map(const weft_generator *generator, const weft_painting *map,
                        weft_error *error) {
    weft_pool *scratch = weft_handle_scratch(&generator->handle, error);
    size_t count = weft_generator_cell_count(generator);
    uint32_t *cells = scratch ? WEFT_NEW(scratch, uint32_t, count) : NULL;
    char *verdict =
        weft_pool_ok(scratch, error) && weft_painting_poses(map, generator->design, cells, error)
            ? weft_generator_verify(generator, cells, count, error)
            : NULL;
    weft_pool_free(scratch);
    return verdict;
}

char *weft_verify_files(const weft_context *context, const char *model_path, const char *map_path,
                        const char *options, weft_error *error) {
    weft_loading loading;
    if (!weft_given(model_path, "model's path", error) ||
        !weft_given(map_path, "map's path", error) ||
        !weft_loading_open(&loading, context, options, error))
        return NULL;
    weft_painting *map = load_map(&loading, map_path, error);
    weft_generator *generator =
        map ? load_path(&loading, model_path, error) : weft_loading_close(&loading, NULL, error);
    char *verdict = generator ? verify_map(generator, map, error) : NULL;
    weft_generator_free(generator);
    weft_painting_free(map);
    return verdict;
}
