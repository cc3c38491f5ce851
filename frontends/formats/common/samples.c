// Samples: a picture or voxels, whose tiles are their colours, or a text, whose tiles are its
// characters.
#include <string.h>

#include "../../model/design/painting.h"
#include "readers.h"

// A sample while its cells are being read.
typedef struct grid {
    weft_tile *cells;
    uint32_t width, height, depth;
} grid;

static weft_tile add_tile(weft_draft *draft, const char *name, weft_look look) {
    if (draft->looks.count == WEFT_MAX_TILES) {
        weft_error_set(&draft->error, WEFT_ERROR_LIMIT,
                       "it has more than %d different %s, and each would be a tile; a sample works "
                       "best with a handful",
                       WEFT_MAX_TILES, look.color ? "colours" : "characters");
        return WEFT_NONE;
    }
    return weft_draft_add_tile(draft, &(weft_tile_def){.name = name}, look);
}

static weft_tile tile_of_color(weft_draft *draft, weft_color color) {
    char name[WEFT_COLOR_NAME_SIZE] = WEFT_EMPTY_TILE;
    if (color.alpha || draft->grid != WEFT_GRID_CUBE)
        weft_name_color(color, name);
    weft_tile tile = weft_tileset_find(draft->tileset, name);
    if (tile != WEFT_NONE)
        return tile;
    weft_look look = {.color = weft_copy(draft->pool, &color, 1, sizeof color)};
    return look.color ? add_tile(draft, name, look) : WEFT_NONE;
}

static bool read_colors(weft_draft *draft, weft_voxels drawn, grid *sample) {
    size_t count = (size_t)drawn.width * drawn.height * drawn.depth;
    *sample =
        (grid){WEFT_NEW(draft->scratch, weft_tile, count), drawn.width, drawn.height, drawn.depth};
    if (!sample->cells)
        return false;
    draft->named_by_color = true;
    for (size_t i = 0; i < count; i++) {
        const weft_color *pixel = &drawn.colors[i];
        bool repeated = i > 0 && memcmp(pixel, pixel - 1, sizeof *pixel) == 0;
        sample->cells[i] = repeated ? sample->cells[i - 1] : tile_of_color(draft, *pixel);
        if (sample->cells[i] == WEFT_NONE)
            return false;
    }
    return true;
}

static bool read_picture(weft_draft *draft, weft_text file, grid *sample) {
    const weft_image *image = weft_decode_png(draft->scratch, file, &draft->error);
    return image &&
           read_colors(draft, (weft_voxels){image->width, image->height, 1, image->pixels}, sample);
}

static bool read_voxels(weft_draft *draft, weft_text file, grid *sample) {
    const weft_voxels *voxels = weft_decode_vox(draft->scratch, file, &draft->error);
    return voxels && weft_draft_set_grid(draft, WEFT_GRID_CUBE) &&
           read_colors(draft, *voxels, sample);
}

static weft_tile tile_of_character(weft_draft *draft, const char *character) {
    if (weft_utf8_is_control(character)) {
        weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                       "a tab or another control character cannot be a tile");
        return WEFT_NONE;
    }
    char name[5] = {0};
    memcpy(name, character, weft_utf8_length(character));
    weft_tile tile = weft_tileset_find(draft->tileset, name);
    if (tile != WEFT_NONE)
        return tile;
    weft_look look = {.glyph = weft_copy_text(draft->pool, name)};
    return look.glyph ? add_tile(draft, name, look) : WEFT_NONE;
}

// Reads the line that starts at `*at`, and moves past it.
static bool read_row(weft_draft *draft, weft_text text, const char **at, grid *sample) {
    weft_tile *row = sample->cells + (size_t)sample->width * sample->height;
    uint32_t width = 0;
    for (const char *end = *at + strcspn(*at, "\r\n"); *at < end; *at += weft_utf8_length(*at)) {
        row[width] = tile_of_character(draft, *at);
        if (row[width++] == WEFT_NONE)
            return weft_text_locate(text, *at, &draft->error);
    }
    if (sample->height > 0 && width != sample->width) {
        weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                       "this row has %u characters, but the first has %u", width, sample->width);
        return weft_text_locate(text, *at, &draft->error);
    }
    sample->width = width;
    sample->height++;
    *at += **at == '\r';
    *at += **at == '\n';
    return true;
}

// Empty lines part the layers of a sample of cubes.
static bool read_layers(weft_draft *draft, weft_text text, const char *at, const char *end,
                        grid *sample) {
    uint32_t layer_height = 0;
    for (sample->depth = 0; at < end; at += strspn(at, "\r\n")) {
        while (at < end && (draft->grid != WEFT_GRID_CUBE || !strchr("\r\n", *at)))
            if (!read_row(draft, text, &at, sample))
                return false;
        layer_height = layer_height ? layer_height : sample->height;
        if (sample->height != ++sample->depth * layer_height)
            return weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                                  "layer %u has another number of rows than the first",
                                  sample->depth);
    }
    sample->height = layer_height;
    return true;
}

static bool read_text(weft_draft *draft, weft_text text, grid *sample) {
    if (!weft_text_check(&text, &draft->error))
        return false;
    // Empty lines before and after the rows do not count.
    const char *at = text.bytes + strspn(text.bytes, "\r\n"), *end = text.bytes + text.size;
    while (end > at && (end[-1] == '\r' || end[-1] == '\n'))
        end--;
    if (at == end)
        return weft_error_set(&draft->error, WEFT_ERROR_INPUT, "it is empty");
    sample->cells = WEFT_NEW(draft->scratch, weft_tile, text.size);
    return sample->cells && read_layers(draft, text, at, end, sample);
}

static const struct sample_kind {
    const char *extension;
    bool (*read)(weft_draft *draft, weft_text file, grid *sample);
    weft_lesson usual;
} kinds[] = {
    {".png", read_picture, {.pattern = 3, .images = 0xff, .wrap = WEFT_ON}},
    {".txt", read_text, {.pattern = 2, .images = 0x01, .wrap = WEFT_OFF}},
    {".vox", read_voxels, {.pattern = 2, .images = 0xff, .wrap = WEFT_OFF}},
};

static const struct sample_kind *kind_of(const char *path) {
    for (const struct sample_kind *kind = kinds; kind < kinds + WEFT_LENGTH(kinds); kind++)
        if (weft_has_extension(path, kind->extension))
            return kind;
    return NULL;
}

bool weft_is_sample(const char *path) {
    return kind_of(path) != NULL;
}

static bool read_sample(weft_draft *draft, const char *path, weft_lesson lesson) {
    const struct sample_kind *kind = kind_of(path);

    if (!kind)
        return weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                              "a sample must be a .png or .txt file, a Tiled map or a .vox model");
    if (draft->design->tiled || lesson.layer)
        return weft_error_set(
            &draft->error, WEFT_ERROR_INPUT,
            "it is not a Tiled map, so it has no layers and cannot be learnt with one");
    weft_text file;
    grid sample = {0};
    if (!weft_read_input(draft, path, &file) || !kind->read(draft, file, &sample) ||
        !weft_settle_lesson(draft, kind->usual, &lesson))
        return false;
    weft_sample_def def = {.cells = sample.cells,
                           .width = sample.width,
                           .height = sample.height,
                           .depth = sample.depth,
                           .stagger_even = draft->stagger_even};
    return weft_learn_sample(draft, def, lesson);
}

bool weft_read_sample(weft_draft *draft, const char *path, weft_lesson lesson) {
    return read_sample(draft, path, lesson) || weft_error_prefix(&draft->error, "%s", path);
}
