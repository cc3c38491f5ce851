// What a written map takes over from its sample: the settings of the map, its groups and its
// layers.
#include <string.h>

#include "tiled.h"

// Objects are not learnt, so a reference to one would point at nothing, or at one of weft's.
static void clear_references(weft_element *root) {
    for (weft_element *part = root; part; part = weft_xml_following(root, part, true))
        if (weft_xml_text(part, "type") && strcmp(weft_xml_text(part, "type"), "object") == 0)
            weft_xml_set(part, "value", "0");
}

void weft_tiled_inherit(weft_element *target, const weft_element *from) {
    if (!target || !from)
        return;
    for (weft_names attribute = from->attributes; *attribute; attribute += 2)
        if (!weft_xml_text(target, *attribute) &&
            !weft_is_among(*attribute, WEFT_NAMES("visible", "x", "y", "tiledversion",
                                                  "nextlayerid", "nextobjectid")))
            weft_xml_set(target, attribute[0], attribute[1]);
    const weft_element *properties = weft_xml_child(from, "properties");
    if (properties)
        clear_references(weft_xml_insert(target, NULL, weft_xml_copy(target->pool, properties)));
}

static bool lies_in(const weft_element *element, const weft_element *group) {
    while (element && element != group)
        element = element->parent;
    return element != NULL;
}

weft_element *weft_tiled_inherit_groups(weft_element *layer, const weft_element *from,
                                        const weft_element *from_below, int64_t *next_id) {
    for (const weft_element *group = from ? from->parent : NULL;
         group && group->parent && !lies_in(from_below, group) && layer; group = group->parent) {
        weft_element *target = weft_xml_new(layer->pool, "group");
        weft_xml_set_number(target, "id", (*next_id)++);
        weft_xml_insert(target, NULL, layer);
        weft_tiled_inherit(target, group);
        layer = target;
    }
    return layer;
}

weft_element *weft_tiled_leave_groups(weft_element *below, const weft_element *from_below,
                                      const weft_element *from) {
    for (const weft_element *group = from_below ? from_below->parent : NULL;
         group && !lies_in(from, group) && below->parent->parent; group = group->parent)
        below = below->parent;
    return below;
}
