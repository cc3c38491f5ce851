// Learns from a picture of a level, which is cut into tiles. Those that look alike are one.
#include <string.h>

#include <weft/bits.h>

#include "../../model/design/art.h"
#include "../../model/design/painting.h"
#include "picture.h"

typedef struct level_reader {
    weft_builder *builder;
    const char *stem; // of the file's name
    uint32_t tile_width, tile_height;
    weft_catalog known; // by the pixels of a tile: its number
} level_reader;

static uint32_t *tile_with_art(level_reader *reader, const weft_image *art) {
    return weft_catalog_at(&reader->known, art->pixels,
                           (size_t)art->width * art->height * sizeof *art->pixels);
}

// A model may list several pictures, and they share their tiles.
static bool recall_tiles(level_reader *reader) {
    for (weft_tile tile = 0; tile < reader->builder->looks.count; tile++) {
        const weft_image *art = reader->builder->looks.items[tile].image;
        uint32_t *known = art ? tile_with_art(reader, art) : NULL;
        if (known)
            *known = tile;
    }
    return weft_pool_ok(reader->builder->scratch, &reader->builder->error);
}

// Clear pixels look alike whatever colour they hide. Returns whether all are clear.
static bool blank_clear_pixels(weft_image *art) {
    bool all = true;
    for (size_t k = 0; k < (size_t)art->width * art->height; k++) {
        all &= art->pixels[k].alpha == 0;
        art->pixels[k] = art->pixels[k].alpha ? art->pixels[k] : (weft_color){0};
    }
    return all;
}

static weft_tile add_tile(level_reader *reader, const weft_image *art, bool is_clear) {
    weft_builder *builder = reader->builder;
    if (builder->looks.count == WEFT_MAX_TILES) {
        weft_error_set(&builder->error, WEFT_ERROR_LIMIT,
                       "it has more than %d different tiles of %ux%u pixels; check the tile size",
                       WEFT_MAX_TILES, art->width, art->height);
        return WEFT_NONE;
    }
    const char *name =
        is_clear ? WEFT_EMPTY_TILE
                 : weft_print_text(builder->scratch, "%s:%zu", reader->stem, builder->looks.count);
    weft_look look = {.image = weft_image_cut(builder->pool, art, 0, 0, art->width, art->height)};
    return name && look.image && weft_builder_count_art(builder, art)
               ? weft_builder_add_tile(builder, &(weft_tile_def){.name = name}, look)
               : WEFT_NONE;
}

// The nearest earlier tile within the tolerance, or WEFT_NONE.
static weft_tile find_alike(const weft_builder *builder, const weft_image *art) {
    uint32_t least = builder->design->cutting.tolerance + 1;
    weft_tile found = WEFT_NONE;
    for (weft_tile tile = 0; least > 1 && tile < builder->looks.count; tile++) {
        const weft_image *other = builder->looks.items[tile].image;
        uint32_t distance = other && other->width == art->width && other->height == art->height
                                ? weft_image_distance(art, other, least - 1)
                                : least;
        found = distance < least ? tile : found;
        least = WEFT_MIN(least, distance);
    }
    return found;
}

// `art` is room for the pixels of one tile.
static weft_tile tile_at(level_reader *reader, const weft_image *picture, weft_image *art,
                         uint32_t column, uint32_t row) {
    const weft_color *corner =
        picture->pixels + (size_t)row * art->height * picture->width + (size_t)column * art->width;
    for (size_t y = 0; y < art->height; y++)
        memcpy(art->pixels + y * art->width, corner + y * picture->width,
               art->width * sizeof *corner);
    bool is_clear = blank_clear_pixels(art);
    uint32_t *tile = tile_with_art(reader, art);
    if (tile && *tile == WEFT_NONE)
        *tile = find_alike(reader->builder, art);
    if (tile && *tile == WEFT_NONE)
        *tile = add_tile(reader, art, is_clear);
    return tile ? *tile : WEFT_NONE;
}

static bool learn_picture(level_reader *reader, const weft_image *picture,
                          weft_sample_options options) {
    weft_pool *scratch = reader->builder->scratch;
    uint32_t width = picture->width / reader->tile_width,
             height = picture->height / reader->tile_height;
    weft_tile *cells = WEFT_NEW(scratch, weft_tile, (size_t)width * height);
    weft_image *art = weft_image_new(scratch, reader->tile_width, reader->tile_height);
    bool learnt = cells && art;
    for (uint32_t cell = 0; learnt && cell < width * height; cell++) {
        cells[cell] = tile_at(reader, picture, art, cell % width, cell / width);
        learnt = cells[cell] != WEFT_NONE;
    }
    weft_sample_def sample = {.cells = cells, .width = width, .height = height};
    learnt = learnt && weft_learn_sample(reader->builder, sample, options);
    weft_release(scratch, cells);
    return learnt;
}

static bool learn_image(level_reader *reader, const weft_image *picture,
                        weft_sample_options options, uint32_t image) {
    // The moved picture may be large, so it goes before the next is made.
    weft_pool *pool = weft_pool_new(weft_pool_allocator(reader->builder->pool));
    const weft_image *moved =
        pool ? weft_image_posed(pool, picture, WEFT_GRID_SQUARE, weft_move_of_image(image)) : NULL;
    bool learnt = moved && learn_picture(reader, moved, weft_options_of_image(options, image));
    weft_pool_free(pool);
    return learnt;
}

// The whole tiles from the offset on, or NULL on failure.
static const weft_image *crop(weft_builder *builder, const weft_image *picture) {
    weft_sheet_options cut = builder->design->cutting;
    uint32_t width = picture->width - WEFT_MIN(cut.offset_x, picture->width),
             height = picture->height - WEFT_MIN(cut.offset_y, picture->height);
    if (cut.tile_width == 0 || cut.tile_height == 0 || width < cut.tile_width ||
        height < cut.tile_height)
        weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                       "its %ux%u pixels hold no whole tile of %ux%u", picture->width,
                       picture->height, cut.tile_width, cut.tile_height);
    else if (cut.has_offset)
        return weft_image_cut(builder->scratch, picture, cut.offset_x, cut.offset_y,
                              width - width % cut.tile_width, height - height % cut.tile_height);
    else if (width % cut.tile_width == 0 && height % cut.tile_height == 0)
        return picture;
    else
        weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                       "its %ux%u pixels are not a whole number of %ux%u tiles; give another "
                       "--tile-size, or where the first starts, as in --offset 0,0",
                       width, height, cut.tile_width, cut.tile_height);
    return NULL;
}

static bool check_turns(const level_reader *reader, weft_sample_options options) {
    return options.images <= 3 || reader->tile_width == reader->tile_height ||
           weft_error_set(&reader->builder->error, WEFT_ERROR_INPUT,
                          "its tiles are not square, so it cannot be learnt turned");
}

bool weft_read_level_picture(weft_builder *builder, const char *path, weft_sample_options options) {
    if (options.layer)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "it is not a Tiled map, so it has no layers");
    const weft_image *whole = weft_read_sample_picture(builder, path),
                     *picture = whole ? crop(builder, whole) : NULL;
    if (!picture)
        return false;
    level_reader reader = {
        .builder = builder,
        .stem = weft_stem_of(builder->scratch, path),
        .tile_width = builder->design->cutting.tile_width,
        .tile_height = builder->design->cutting.tile_height,
        .known = {.pool = builder->scratch},
    };
    if (!reader.stem || !weft_builder_set_grid(builder, WEFT_GRID_SQUARE) ||
        !weft_complete_sample_options(builder, (weft_sample_options){.pattern = 2, .images = 1},
                                      &options) ||
        !check_turns(&reader, options) || !recall_tiles(&reader))
        return false;
    WEFT_EACH_BIT (image, &(uint64_t){options.images}, 1)
        if (!learn_image(&reader, picture, options, image))
            return false;
    return true;
}
