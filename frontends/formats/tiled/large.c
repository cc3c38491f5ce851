// A large tile as one Tiled object: the box around its cells, with its pose as properties.
#include "../../model/design/large.h"

#include "tiled.h"

void weft_tiled_describe_object(weft_element *element, const weft_layout *layout,
                                const weft_object *object) {
    weft_extent cell = weft_tiled_object_size(layout);
    weft_xml_set_number(element, "width", (int64_t)cell.width * object->size.x);
    weft_xml_set_number(element, "height", (int64_t)cell.height * object->size.y);
    weft_element *properties = weft_xml_add(element, "properties");
    weft_element *turns = weft_xml_add(properties, "property");
    weft_element *mirrored = weft_xml_add(properties, "property");
    weft_xml_set(turns, "name", "turns");
    weft_xml_set(turns, "type", "int");
    weft_xml_set_number(turns, "value", object->pose.turns);
    weft_xml_set(mirrored, "name", "mirrored");
    weft_xml_set(mirrored, "type", "bool");
    weft_xml_set(mirrored, "value", object->pose.mirrored ? "true" : "false");
}

bool weft_tiled_read_object_pose(const weft_element *element, weft_tile_object *placed) {
    bool posed = false;
    WEFT_EACH_CHILD (property, weft_xml_child(element, "properties")) {
        const char *name = weft_xml_text(property, "name"),
                   *value = weft_xml_text(property, "value");
        if (name && strcmp(name, "turns") == 0 && value && *value >= '0' && *value <= '5') {
            placed->turns = (uint8_t)(*value - '0');
            posed = true;
        }
        if (name && strcmp(name, "mirrored") == 0)
            placed->mirrored = value && strcmp(value, "true") == 0;
    }
    return posed;
}

weft_cell weft_tiled_object_cell(const weft_result *result, size_t layer,
                                 const weft_tile_object *placed) {
    const weft_rules *stacked = result->design->rules, *rules = weft_rules_layer(stacked, layer);
    weft_cell cell = placed->cell;
    weft_object object;
    bool is_large = weft_find_object(rules, placed, &object);
    uint32_t first =
        is_large ? weft_object_piece(rules, result->design->topology, &object, 0, &cell) : 0;
    if (first == WEFT_NONE || cell == WEFT_NONE)
        return WEFT_NONE;
    uint32_t pose = weft_rules_layer_pose(stacked, result->poses[cell], layer);
    const char *name = weft_rules_tile_name(rules, weft_rules_pose(rules, pose).tile);
    return (is_large ? pose == first : name && strcmp(name, placed->name) == 0) ? cell : WEFT_NONE;
}
