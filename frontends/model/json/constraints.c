// A model's "constraints". A type of constraint is one function, and one row of a table.
#include <stdio.h>

#include "model.h"

enum { MOST_TYPES = 32 };

static const weft_constraint_type *read_type(weft_json *json, const cJSON *item) {
    const weft_constraint_type *tables[] = {weft_pin_types, weft_layout_types, weft_connected_types,
                                            weft_path_types};
    const weft_constraint_type *types[MOST_TYPES] = {0};
    const char *names[MOST_TYPES + 1] = {0};
    size_t count = 0;
    for (size_t table = 0; table < WEFT_LENGTH(tables); table++)
        for (const weft_constraint_type *type = tables[table]; type->name; type++) {
            types[count] = type;
            names[count++] = type->name;
        }
    uint32_t index = weft_json_choice(json, weft_json_need(json, item, "type"), "type", names);
    weft_json_text(json, weft_json_get(item, "description"));
    return index == WEFT_NONE ? NULL : types[index];
}

void weft_read_constraints(weft_reader *reader, const cJSON *list) {
    weft_json *json = reader->json;
    weft_map *map = reader->draft->design->map;
    weft_model *model = weft_map_model(map);
    size_t index = 0;
    WEFT_EACH_ITEM (json, item, list) {
        const weft_constraint_type *type = read_type(json, item);
        if (!type || !weft_json_object(json, item, type->keys))
            return;
        weft_constraint posted = (weft_constraint)weft_model_constraint_count(model);
        type->read(reader, item, map);
        char label[64];
        snprintf(label, sizeof label, "constraints[%zu] (%s)", index++, type->name);
        for (; posted < weft_model_constraint_count(model); posted++)
            weft_model_set_label(model, posted, label);
        weft_json_blame(json, item, weft_model_error(model));
    }
}
