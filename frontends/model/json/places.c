// How a model points at cells and tiles.
#include "reader.h"

// `masks` has the sides that each of `words` stands for.
static uint32_t read_sides(weft_json *json, const cJSON *item, weft_names words,
                           const uint32_t *masks) {
    if (!item)
        return 0;
    if (cJSON_IsArray(item) && !item->child)
        weft_json_fail(json, item, "the list of sides is empty");
    uint32_t sides = 0;
    for (const cJSON *side = cJSON_IsArray(item) ? item->child : item; side;
         side = side == item ? NULL : side->next) {
        uint32_t index = weft_json_choice(json, side, "side", words);
        sides |= index == WEFT_NONE ? 0 : masks[index];
    }
    return sides;
}

uint32_t weft_read_sides(weft_json *json, const cJSON *item) {
    static const uint32_t masks[] = {1, 2, 4, 8, 16, 32, 0xf, UINT32_MAX};
    uint32_t sides = read_sides(
        json, item, WEFT_NAMES("north", "east", "south", "west", "up", "down", "around", "all"),
        masks);
    return sides == UINT32_MAX ? 0 : sides;
}

uint32_t weft_read_tile_sides(weft_reader *reader, const cJSON *item) {
    const char *words[WEFT_MAX_SIDES] = {0};
    uint32_t masks[WEFT_MAX_SIDES] = {0}, count = weft_grid_socket_count(reader->builder->grid);
    for (uint32_t side = 0; side < count; side++) {
        words[side] = weft_grid_side_name(reader->builder->grid, side);
        masks[side] = UINT32_C(1) << side;
    }
    words[count] = "all";
    masks[count] = (UINT32_C(1) << count) - 1;
    return read_sides(reader->json, item, words, masks);
}

weft_point weft_read_point(weft_json *json, const cJSON *item, const char *shape, int32_t third) {
    int32_t numbers[] = {0, 0, third};
    weft_json_integers(json, item, shape, numbers, cJSON_GetArraySize(item) == 3 ? 3 : 2);
    return (weft_point){numbers[0], numbers[1], numbers[2]};
}

// A box among cubes is [x, y, z, width, height, depth].
static weft_place read_area(weft_json *json, const cJSON *item) {
    int32_t box[6] = {0};
    size_t axes = cJSON_GetArraySize(item) == 6 ? 3 : 2;
    weft_json_integers(json, item, "[x, y, width, height]", box, 2 * axes);
    weft_point size = {box[axes], box[axes + 1], axes == 3 ? box[5] : 1};
    if (size.x < 1 || size.y < 1 || size.z < 1)
        weft_json_fail(json, item, "the width and the height%s must be 1 or more",
                       axes == 3 ? " and the depth" : "");
    return (weft_place){
        .kind = WEFT_AREA, .at = {box[0], box[1], axes == 3 ? box[2] : 0}, .size = size};
}

weft_place weft_read_place(weft_json *json, const cJSON *object) {
    const cJSON *at = weft_json_get(object, "at"), *area = weft_json_get(object, "area"),
                *side = weft_json_get(object, "side"), *depth = weft_json_get(object, "depth");
    weft_json_one_of(json, object, WEFT_NAMES("at", "area", "side"));
    if (depth && !side)
        weft_json_fail(json, depth, "a depth needs a \"side\" to be measured from");
    if (at)
        return (weft_place){.kind = WEFT_AT, .at = weft_read_point(json, at, "[x, y]", 0)};
    if (area)
        return read_area(json, area);
    weft_place place = {.kind = side ? WEFT_SIDE : WEFT_EVERYWHERE};
    place.sides = weft_read_sides(json, side);
    place.depth = (uint32_t)weft_json_integer(json, depth, 1, INT32_MAX, 0);
    return place;
}

const char *weft_read_tile_name(weft_reader *reader, const cJSON *item) {
    return weft_builder_usual_name(reader->builder, weft_json_text(reader->json, item));
}

weft_names weft_read_tile_names(weft_reader *reader, const cJSON *item) {
    const char **names = weft_json_names(reader->json, item);
    for (const char **name = names; name && *name; name++)
        *name = weft_builder_usual_name(reader->builder, *name);
    return names;
}
