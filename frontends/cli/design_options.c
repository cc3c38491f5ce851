// What the options for loading a design set.
#include "setters.h"
#include "values.h"

bool set_size(struct settings *settings, const char *text, weft_error *error) {
    return read_size(text, &settings->overrides.size, error);
}

bool set_wrap(struct settings *settings, const char *text, weft_error *error) {
    static const struct choice axes[] = {{"x", 0}, {"y", 0}, {"xy", 0}, {"none", 0}, {0}};
    const struct choice *chosen = read_choice(text, axes, error);
    if (chosen)
        settings->overrides.wrap = chosen->word;
    return chosen;
}

bool set_connected(struct settings *settings, const char *text, weft_error *error) {
    (void)error;
    settings->overrides.connected = text;
    return true;
}

bool set_subset(struct settings *settings, const char *text, weft_error *error) {
    (void)error;
    settings->overrides.subset = text;
    return true;
}

bool set_pattern(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, WEFT_MAX_PATTERN_SIZE, &settings->overrides.pattern, error);
}

bool set_neighbors(struct settings *settings, const char *text, weft_error *error) {
    static const struct choice counts[] = {{"4", 4}, {"6", 6}, {"8", 8}, {0}};
    const struct choice *chosen = read_choice(text, counts, error);
    if (chosen)
        settings->overrides.neighbors = (uint32_t)chosen->value;
    return chosen;
}

bool set_symmetry(struct settings *settings, const char *text, weft_error *error) {
    (void)error;
    settings->overrides.symmetry = text;
    return true;
}

bool set_sample_wrap(struct settings *settings, const char *text, weft_error *error) {
    return read_switch(text, &settings->overrides.sample_wrap, error);
}

bool set_ground(struct settings *settings, const char *text, weft_error *error) {
    return read_switch(text, &settings->overrides.ground, error);
}

bool set_as(struct settings *settings, const char *text, weft_error *error) {
    static const struct choice uses[] = {{"sample", false}, {"tileset", true}, {0}};
    const struct choice *chosen = read_choice(text, uses, error);
    settings->overrides.as_tileset = chosen && chosen->value;
    settings->overrides.as_sample = chosen && !chosen->value;
    return chosen;
}

bool set_tile_size(struct settings *settings, const char *text, weft_error *error) {
    weft_point *size = &settings->overrides.tile_size;
    uint32_t side = 0;
    if (!read_count(text, UINT16_MAX, &side, NULL))
        return read_size(text, size, error);
    *size = (weft_point){(int32_t)side, (int32_t)side, 0};
    return true;
}

static bool set_name(const char **name, const char *text, weft_error *error) {
    *name = text;
    return *text || weft_error_set(error, WEFT_ERROR_INPUT, "the name is empty");
}

bool set_layer(struct settings *settings, const char *text, weft_error *error) {
    return set_name(&settings->overrides.layer, text, error);
}

bool set_fill(struct settings *settings, const char *text, weft_error *error) {
    return set_name(&settings->overrides.fill, text, error);
}

bool set_mask(struct settings *settings, const char *text, weft_error *error) {
    return set_name(&settings->overrides.mask, text, error);
}

bool set_classes(struct settings *settings, const char *text, weft_error *error) {
    return set_name(&settings->overrides.classes, text, error);
}

bool add_redo(struct settings *settings, const char *text, weft_error *error) {
    weft_area area;
    if (!read_box(text, &area.at, &area.size, error))
        return false;
    if (!WEFT_PUSH(settings->pool, settings->redo, area))
        return weft_pool_ok(settings->pool, error);
    settings->overrides.redo = settings->redo.items;
    settings->overrides.redo_count = (uint32_t)settings->redo.count;
    return true;
}
