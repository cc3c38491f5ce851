// Reads a list of constraints or of preferences into specs, and adds those to the map.
#include <weft/preferences.h>

#include "../design/spelling.h"
#include "reader.h"

static weft_names names_of(weft_pool *pool, const weft_kind *const *kinds) {
    WEFT_ARRAY(const char *) names = {0};
    for (; *kinds; kinds++)
        (void)WEFT_PUSH(pool, names, (*kinds)->name);
    return WEFT_PUSH(pool, names, NULL) ? names.items : NULL;
}

static weft_spec read_spec(weft_reader *reader, const cJSON *item, const weft_kind *kind) {
    weft_json *json = reader->json;
    const char *description = weft_json_text(json, weft_json_get(item, "description"));
    void *def = weft_alloc(json->pool, 1, kind->size);
    if (def)
        weft_read_fields(reader, item, kind->fields, WEFT_NAMES("type", "description"), def);
    return (weft_spec){.kind = kind, .def = def, .description = description};
}

// A spec for each item, labelled with its place in the document, whose pool they are in.
static const weft_spec *read_specs(weft_reader *reader, const cJSON *list,
                                   const weft_kind *const *kinds) {
    weft_json *json = reader->json;
    weft_names names = names_of(json->pool, kinds);
    WEFT_ARRAY(weft_spec) specs = {0};
    char path[WEFT_JSON_PATH_SIZE];
    weft_json_path(json, list, path);
    WEFT_EACH_ITEM (json, item, list) {
        uint32_t kind = weft_json_choice(json, weft_json_need(json, item, "type"), "type", names);
        if (kind == WEFT_NONE)
            return NULL;
        weft_spec spec = read_spec(reader, item, kinds[kind]);
        spec.label = weft_print_text(json->pool, "%s[%zu] (%s)", path, specs.count, names[kind]);
        (void)WEFT_PUSH(json->pool, specs, spec);
    }
    return specs.items;
}

static void add_specs(weft_reader *reader, const cJSON *list, const weft_kind *const *kinds) {
    weft_map *map = reader->builder->design->map;
    const weft_spec *spec = list ? read_specs(reader, list, kinds) : NULL;
    WEFT_EACH_ITEM (reader->json, item, list) {
        weft_map_add(map, spec++);
        weft_json_blame(reader->json, item, weft_model_error(weft_map_model(map)));
    }
}

void weft_read_constraints(weft_reader *reader, const cJSON *list) {
    add_specs(reader, list, weft_constraint_kinds());
}

void weft_read_preferences(weft_reader *reader, const cJSON *list) {
    add_specs(reader, list, weft_preference_kinds());
}
