// What the options for loading a model set.
#include "setters.h"
#include "values.h"

static cJSON *point_item(struct point point, bool layered) {
    return cJSON_CreateIntArray((int[]){point.x, point.y, point.z}, layered ? 3 : 2);
}

cJSON *size_item(struct point size) {
    return point_item(size, size.z > 0);
}

static bool set_text(struct settings *settings, const char *key, const char *text,
                     weft_error *error) {
    return json_set(&settings->loading, key, cJSON_CreateString(text), error);
}

bool set_size(struct settings *settings, const char *text, weft_error *error) {
    return read_size(text, &settings->size, error) &&
           json_set(&settings->loading, "size", size_item(settings->size), error);
}

bool set_wrap(struct settings *settings, const char *text, weft_error *error) {
    return put_word(&settings->loading, "wrap", text, WORDS("x", "y", "xy", "none"), error);
}

bool set_connected(struct settings *settings, const char *text, weft_error *error) {
    return set_text(settings, "connected", text, error);
}

bool set_subset(struct settings *settings, const char *text, weft_error *error) {
    return set_text(settings, "subset", text, error);
}

bool set_pattern(struct settings *settings, const char *text, weft_error *error) {
    return put_count(&settings->loading, "pattern", text, error);
}

bool set_neighbors(struct settings *settings, const char *text, weft_error *error) {
    const char *digit = read_word(text, WORDS("4", "6", "8"), error);
    return digit && json_set(&settings->loading, "neighbors", cJSON_CreateRaw(digit), error);
}

bool set_symmetry(struct settings *settings, const char *text, weft_error *error) {
    return set_text(settings, "symmetry", text, error);
}

static bool set_switch(struct settings *settings, const char *key, const char *text,
                       weft_error *error) {
    bool on = false;
    return read_switch(text, &on, error) &&
           json_set(&settings->loading, key, cJSON_CreateBool(on), error);
}

bool set_sample_wrap(struct settings *settings, const char *text, weft_error *error) {
    return set_switch(settings, "sample_wrap", text, error);
}

bool set_ground(struct settings *settings, const char *text, weft_error *error) {
    return set_switch(settings, "ground", text, error);
}

bool set_resemble(struct settings *settings, const char *text, weft_error *error) {
    return set_switch(settings, "resemble", text, error);
}

bool set_as(struct settings *settings, const char *text, weft_error *error) {
    return put_word(&settings->loading, "as", text, WORDS("sample", "tileset"), error);
}

bool set_tile_size(struct settings *settings, const char *text, weft_error *error) {
    uint32_t side = 0;
    bool square = read_count(text, UINT16_MAX, &side, NULL);
    struct point size = {(int32_t)side, (int32_t)side, 0};
    return (square || read_size(text, &size, error)) &&
           json_set(&settings->loading, "tile_size", size_item(size), error);
}

bool set_offset(struct settings *settings, const char *text, weft_error *error) {
    struct point at;
    return read_offset(text, &at, error) &&
           json_set(&settings->loading, "offset", point_item(at, false), error);
}

bool set_pixel_size(struct settings *settings, const char *text, weft_error *error) {
    return put_count(&settings->loading, "pixel_size", text, error);
}

bool set_tolerance(struct settings *settings, const char *text, weft_error *error) {
    return put_count(&settings->loading, "tolerance", text, error);
}

bool set_probes(struct settings *settings, const char *text, weft_error *error) {
    return put_count(&settings->loading, "probes", text, error);
}

bool set_layer(struct settings *settings, const char *text, weft_error *error) {
    return set_text(settings, "layer", text, error);
}

bool set_fill(struct settings *settings, const char *text, weft_error *error) {
    return set_text(settings, "fill", text, error);
}

bool set_mask(struct settings *settings, const char *text, weft_error *error) {
    return set_text(settings, "mask", text, error);
}

bool set_classes(struct settings *settings, const char *text, weft_error *error) {
    return set_text(settings, "classes", text, error);
}

bool add_redo(struct settings *settings, const char *text, weft_error *error) {
    struct point at, size;
    if (!read_box(text, &at, &size, error) ||
        (!json_get(settings->loading, "redo") &&
         !json_set(&settings->loading, "redo", cJSON_CreateArray(), error)))
        return false;
    cJSON *area = NULL;
    bool made = json_set(&area, "at", point_item(at, true), error) &&
                json_set(&area, "size", size_item(size), error);
    cJSON_AddItemToArray(cJSON_GetObjectItem(settings->loading, "redo"), area);
    return made;
}
