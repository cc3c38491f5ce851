// Writes the large tiles of a map as a list of objects.
#include <weft/layers.h>

#include "../../model/design/large.h"
#include "json.h"

static void put_object(const weft_writing *writing, size_t layer, const weft_object *object) {
    weft_put_text(writing->sink, "    {\"name\": ");
    weft_put_json_string(
        writing, weft_rules_tile_name(weft_rules_layer(writing->rules, layer), object->pose.tile));
    if (layer > 0) {
        weft_put_text(writing->sink, ", \"layer\": ");
        weft_put_json_string(writing, weft_rules_layer_name(writing->rules, layer));
    }
    weft_put_text(writing->sink, ", \"at\": ");
    weft_put_json_point(writing, object->at, ", ");
    if (!weft_grid_is_hex(weft_rules_grid(writing->rules))) {
        weft_put_text(writing->sink, ", \"size\": ");
        weft_put_json_point(writing, object->size, ", ");
    }
    weft_put_format(writing->sink, ", \"turns\": %d, \"mirrored\": %s}", object->pose.turns,
                    object->pose.mirrored ? "true" : "false");
}

void weft_put_json_objects(const weft_writing *writing) {
    const weft_topology *topology = writing->result->design->topology;
    if (!weft_has_large_tiles(writing->rules))
        return;
    bool any = false;
    weft_put_text(writing->sink, ",\n  \"objects\": [");
    for (size_t layer = 0; layer < weft_rules_layer_count(writing->rules); layer++)
        for (weft_cell cell = 0; cell < weft_topology_cell_count(topology); cell++) {
            uint32_t pose =
                weft_rules_layer_pose(writing->rules, writing->result->poses[cell], layer);
            weft_object object;
            if (!weft_object_of(weft_rules_layer(writing->rules, layer), topology, cell, pose,
                                &object))
                continue;
            weft_put_text(writing->sink, any ? ",\n" : "\n");
            put_object(writing, layer, &object);
            any = true;
        }
    weft_put_text(writing->sink, any ? "\n  ]" : "]");
}
