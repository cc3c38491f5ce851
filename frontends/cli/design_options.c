// The options for a designer's own files, for failed maps and for animations.
#include <weft/write.h>

#include "settings.h"
#include "values.h"

bool set_as(struct settings *settings, const char *text, weft_error *error) {
    static const struct choice uses[] = {{"sample", false}, {"tileset", true}, {0}};
    const struct choice *chosen = read_choice(text, uses, error);
    settings->overrides.as_tileset = chosen && chosen->value;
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

bool set_redo(struct settings *settings, const char *text, weft_error *error) {
    return read_box(text, &settings->overrides.redo_at, &settings->overrides.redo_size, error);
}

bool add_partial(struct settings *settings, const char *text, weft_error *error) {
    return WEFT_PUSH(settings->pool, settings->partials, text) ||
           weft_pool_ok(settings->pool, error);
}

bool set_duration(struct settings *settings, const char *text, weft_error *error) {
    return read_seconds(text, &settings->duration, error);
}

bool set_fps(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, WEFT_MAX_FPS, &settings->fps, error);
}
