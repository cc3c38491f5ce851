// Tiles from a folder of pictures or from a sheet, with the colours along each edge as its socket.
#include <string.h>

#include "../../model/design/art.h"
#include "../../model/design/edges.h"
#include "picture.h"

typedef struct edge_reader {
    weft_builder *builder;
    weft_sheet_options sheet_options;
    weft_edges edges;
    const weft_image *first;
} edge_reader;

static const char *socket_of(edge_reader *reader, const weft_image *art, uint32_t side) {
    uint32_t count = weft_read_edge(&reader->edges, art, side);
    char *socket =
             WEFT_NEW(reader->builder->scratch, char, (size_t)count *WEFT_COLOR_NAME_SIZE + 1),
         *end = socket;
    for (uint32_t probe = 0; socket && probe < count; probe++) {
        weft_name_color(reader->edges.probed.items[probe], end);
        end += strlen(end);
        *end++ = ' ';
        *end = '\0';
    }
    return socket;
}

static bool add_tile(edge_reader *reader, const char *name, const weft_image *art) {
    weft_builder *builder = reader->builder;
    const weft_image *first = reader->first = reader->first ? reader->first : art;
    if (!name || !art)
        return false;
    if (art->width != first->width || art->height != first->height)
        return weft_error_set(
            &builder->error, WEFT_ERROR_INPUT,
            "\"%s\" is %ux%u pixels, but \"%s\" is %ux%u; all tiles need one size", name,
            art->width, art->height, builder->names.items[0], first->width, first->height);
    if (reader->sheet_options.rotate && art->width != art->height)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "the tiles are not square, so they cannot rotate");
    const char *sockets[5] = {0};
    for (uint32_t side = 0; side < 4; side++)
        sockets[side] = socket_of(reader, art, side);
    weft_tile_def def = {.name = name,
                         .sockets = sockets,
                         .rotate = reader->sheet_options.rotate,
                         .mirror = reader->sheet_options.mirror,
                         .art_symmetry = weft_image_symmetry(art, WEFT_GRID_SQUARE)};
    return !weft_pool_error(builder->scratch) &&
           weft_builder_add_tile(builder, &def, (weft_look){.image = art}) != WEFT_NONE;
}

static bool add_file(edge_reader *reader, const char *folder, const char *file) {
    weft_pool *scratch = reader->builder->scratch;
    const char *path = weft_print_text(scratch, "%s/%s", folder, file);
    const char *name = weft_stem_of(scratch, file);
    if (name && !weft_text_check(&(weft_text){name, strlen(name)}, NULL))
        return weft_error_set(&reader->builder->error, WEFT_ERROR_INPUT,
                              "the name of a picture is not UTF-8; rename it");
    return path && add_tile(reader, name, reader->builder->sources->image(reader->builder, path));
}

static bool add_folder(edge_reader *reader, const char *path) {
    weft_builder *builder = reader->builder;
    weft_names names =
        weft_list_folder(weft_loader_of(builder)->files, path, builder->scratch, &builder->error);
    if (!names)
        return false;
    for (; *names; names++)
        if (**names != '.' && weft_has_extension(*names, ".png") && !add_file(reader, path, *names))
            return false;
    return reader->first ||
           weft_error_set(&builder->error, WEFT_ERROR_INPUT, "the folder has no .png pictures");
}

static bool is_clear(const weft_image *art) {
    for (size_t k = 0; k < (size_t)art->width * art->height; k++)
        if (art->pixels[k].alpha)
            return false;
    return true;
}

// The tiles are numbered as Tiled numbers them, and unused places are passed over.
static bool add_sheet(edge_reader *reader, const char *path) {
    weft_builder *builder = reader->builder;
    weft_sheet_options cut = reader->sheet_options;
    if (cut.tile_width == 0 || cut.tile_height == 0)
        return weft_error_set(
            &builder->error, WEFT_ERROR_INPUT,
            "say how large the tiles of this sheet are, with --tile-size or \"tile_size\"");
    const weft_image *sheet = weft_read_picture(builder, path, builder->scratch);
    const char *stem = weft_stem_of(builder->scratch, path);
    if (!sheet || !stem)
        return false;
    uint32_t id = 0;
    for (uint64_t y = cut.margin; y + cut.tile_height <= sheet->height;
         y += (uint64_t)cut.tile_height + cut.spacing)
        for (uint64_t x = cut.margin; x + cut.tile_width <= sheet->width;
             x += (uint64_t)cut.tile_width + cut.spacing, id++) {
            const weft_image *art = weft_image_cut(builder->pool, sheet, (uint32_t)x, (uint32_t)y,
                                                   cut.tile_width, cut.tile_height);
            if (!art ||
                (!is_clear(art) &&
                 !add_tile(reader, weft_print_text(builder->scratch, "%s:%u", stem, id), art)))
                return false;
        }
    return reader->first ||
           weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                          "this %ux%u sheet holds no tile of %ux%u pixels", sheet->width,
                          sheet->height, cut.tile_width, cut.tile_height);
}

static bool start(edge_reader *reader, weft_builder *builder, const char *subset) {
    weft_sheet_options cut = weft_builder_cutting(builder);
    *reader = (edge_reader){
        builder, cut, {builder->scratch, .probes = cut.probes, .tolerance = cut.tolerance}, NULL};
    builder->design->sockets_from_art = true;
    return subset ? weft_error_set(&builder->error, WEFT_ERROR_INPUT, "pictures have no subsets")
                  : weft_builder_set_grid(builder, WEFT_GRID_SQUARE);
}

bool weft_read_sheet(weft_builder *builder, const char *path, const char *subset) {
    edge_reader reader;
    return start(&reader, builder, subset) && add_sheet(&reader, path);
}

static bool read_folder(weft_builder *builder, const char *path, const char *subset) {
    if (builder->overrides.tile_size.x)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "--tile-size cuts a sheet, but each picture in a folder is one tile");
    edge_reader reader;
    return start(&reader, builder, subset) && add_folder(&reader, path);
}

const weft_file_format weft_folder_format = {
    .extension = WEFT_FOLDER,
    .read_tileset = read_folder,
    .needs_cutting = true,
};
