// How a model points at cells and tiles.
#include "model.h"

static uint32_t read_side(weft_json *json, const cJSON *item) {
    uint32_t side =
        weft_json_choice(json, item, "side", WEFT_NAMES("north", "east", "south", "west", "all"));
    return side <= WEFT_WEST ? UINT32_C(1) << side : 0xf;
}

uint32_t weft_read_sides(weft_json *json, const cJSON *item) {
    if (!item)
        return 0;
    if (!cJSON_IsArray(item))
        return read_side(json, item);
    if (!item->child)
        weft_json_fail(json, item, "the list of sides is empty");
    uint32_t sides = 0;
    WEFT_EACH_ITEM (json, side, item)
        sides |= read_side(json, side);
    return sides;
}

weft_place weft_read_place(weft_json *json, const cJSON *object) {
    const cJSON *at = weft_json_get(object, "at"), *area = weft_json_get(object, "area"),
                *side = weft_json_get(object, "side"), *depth = weft_json_get(object, "depth");
    weft_json_one_of(json, object, WEFT_NAMES("at", "area", "side"));
    if (depth && !side)
        weft_json_fail(json, depth, "a depth needs a \"side\" to be measured from");
    int32_t box[4] = {0};
    if (weft_json_integers(json, at, "[x, y]", box, 2))
        return (weft_place){.kind = WEFT_AT, .at = {box[0], box[1], 0}};
    if (weft_json_integers(json, area, "[x, y, width, height]", box, 4)) {
        if (box[2] < 1 || box[3] < 1)
            weft_json_fail(json, area, "the width and the height must be 1 or more");
        return (weft_place){
            .kind = WEFT_AREA, .at = {box[0], box[1], 0}, .size = {box[2], box[3], 0}};
    }
    weft_place place = {.kind = side ? WEFT_SIDE : WEFT_EVERYWHERE};
    place.sides = weft_read_sides(json, side);
    place.depth = (uint32_t)weft_json_integer(json, depth, 1, INT32_MAX, 0);
    return place;
}

const char *weft_read_tile_name(weft_reader *reader, const cJSON *item) {
    return weft_draft_usual_name(reader->draft, weft_json_text(reader->json, item));
}

weft_names weft_read_selection(weft_reader *reader, const cJSON *object, const char *key) {
    const char **names = weft_json_names(reader->json, weft_json_need(reader->json, object, key));
    for (const char **name = names; name && *name; name++)
        *name = weft_draft_usual_name(reader->draft, *name);
    return names;
}

weft_way weft_read_way(weft_reader *reader, const cJSON *object) {
    bool over_tiles = weft_json_get(object, "tiles") != NULL;
    return (weft_way){over_tiles ? weft_read_selection(reader, object, "tiles") : NULL,
                      weft_json_text(reader->json, weft_json_get(object, "via"))};
}
