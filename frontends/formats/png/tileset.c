// Tiles from a folder of pictures or from a sheet, with the colours along each edge as its socket.
#define _XOPEN_SOURCE 700
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "../../model/design/art.h"
#include "../common/readers.h"

enum { MOST_SHADES = 4096 };

typedef struct edge_reader {
    weft_draft *draft;
    weft_cutting cutting;
    WEFT_ARRAY(weft_color) shades; // the first colour seen of each group that counts as one
    const weft_image *first;
} edge_reader;

bool weft_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static weft_color shade_of(edge_reader *job, weft_color color) {
    int tolerance = (int)job->cutting.tolerance;
    color = color.alpha ? color : (weft_color){0};
    for (size_t k = 0; k < job->shades.count; k++) {
        weft_color known = job->shades.items[k];
        if (abs(known.red - color.red) <= tolerance &&
            abs(known.green - color.green) <= tolerance &&
            abs(known.blue - color.blue) <= tolerance &&
            abs(known.alpha - color.alpha) <= tolerance)
            return known;
    }
    if (tolerance > 0 && job->shades.count < MOST_SHADES)
        (void)WEFT_PUSH(job->draft->scratch, job->shades, color);
    return color;
}

// The probes lie symmetrically, so that two edges that face each other are read at the same places.
static uint32_t probe_place(uint32_t probe, uint32_t probes, uint32_t length) {
    uint32_t nearer = WEFT_MIN(probe, probes - 1 - probe);
    uint32_t place = (uint32_t)((2 * (uint64_t)nearer + 1) * length / (2 * (uint64_t)probes));
    return nearer == probe ? place : length - 1 - place;
}

static const char *socket_of(edge_reader *job, const weft_image *art, uint32_t side) {
    uint32_t length = side % 2 ? art->height : art->width;
    uint32_t probes = job->cutting.probes ? WEFT_MIN(job->cutting.probes, length) : length;
    char *socket = WEFT_NEW(job->draft->scratch, char, (size_t)probes *WEFT_COLOR_NAME_SIZE + 1),
         *end = socket;
    for (uint32_t probe = 0; socket && probe < probes; probe++) {
        // A middle probe on an even edge is read at the same pixel from both sides.
        bool backwards = 2 * probe + 1 == probes && side >= WEFT_SOUTH;
        uint32_t place = probe_place(probe, probes, length);
        weft_name_color(
            shade_of(job, weft_edge_pixel(art, side, backwards ? length - 1 - place : place, 0)),
            end);
        end += strlen(end);
        *end++ = ' ';
        *end = '\0';
    }
    return socket;
}

static bool add_tile(edge_reader *job, const char *name, const weft_image *art) {
    weft_draft *draft = job->draft;
    const weft_image *first = job->first = job->first ? job->first : art;
    if (!name || !art)
        return false;
    if (art->width != first->width || art->height != first->height)
        return weft_error_set(
            &draft->error, WEFT_ERROR_INPUT,
            "\"%s\" is %ux%u pixels, but \"%s\" is %ux%u; all tiles need one size", name,
            art->width, art->height, draft->names.items[0], first->width, first->height);
    if (job->cutting.rotate && art->width != art->height)
        return weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                              "the tiles are not square, so they cannot rotate");
    const char *sockets[5] = {0};
    for (uint32_t side = 0; side < 4; side++)
        sockets[side] = socket_of(job, art, side);
    weft_tile_def def = {.name = name,
                         .sockets = sockets,
                         .rotate = job->cutting.rotate,
                         .mirror = job->cutting.mirror,
                         .art_symmetry = weft_image_symmetry(art, WEFT_GRID_SQUARE)};
    return !weft_pool_error(draft->scratch) &&
           weft_draft_add_tile(draft, &def, (weft_look){.image = art}) != WEFT_NONE;
}

static int is_picture(const struct dirent *entry) {
    return entry->d_name[0] != '.' && weft_has_extension(entry->d_name, ".png");
}

// alphasort would follow the locale, and the order of the tiles decides the map.
static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool add_file(edge_reader *job, const char *folder, const char *file) {
    weft_pool *scratch = job->draft->scratch;
    const char *path = weft_print_text(scratch, "%s/%s", folder, file);
    const char *name = weft_print_text(scratch, "%.*s", (int)(strlen(file) - strlen(".png")), file);
    if (name && !weft_text_check(&(weft_text){name, strlen(name)}, NULL))
        return weft_error_set(&job->draft->error, WEFT_ERROR_INPUT,
                              "the name of a picture is not UTF-8; rename it");
    return path && add_tile(job, name, weft_read_art(job->draft, path));
}

static bool read_folder(edge_reader *job, const char *path) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_picture, compare_names);
    if (count < 0)
        return weft_error_set(&job->draft->error, WEFT_ERROR_FILE, "cannot read it: %s",
                              strerror(errno));
    bool read = count > 0 || weft_error_set(&job->draft->error, WEFT_ERROR_INPUT,
                                            "the folder has no .png pictures");
    for (int k = 0; k < count; k++) {
        read = read && add_file(job, path, entries[k]->d_name);
        free(entries[k]);
    }
    free((void *)entries);
    return read;
}

static bool is_clear(const weft_image *art) {
    for (size_t k = 0; k < (size_t)art->width * art->height; k++)
        if (art->pixels[k].alpha)
            return false;
    return true;
}

// The tiles are numbered as Tiled numbers them, and unused places are passed over.
static bool read_sheet(edge_reader *job, const char *path) {
    weft_draft *draft = job->draft;
    weft_cutting cut = job->cutting;
    weft_text file;
    if (cut.tile_width == 0 || cut.tile_height == 0)
        return weft_error_set(
            &draft->error, WEFT_ERROR_INPUT,
            "say how large the tiles of this sheet are, with --tile-size or \"tile_size\"");
    const weft_image *sheet = weft_read_input(draft, path, &file)
                                  ? weft_decode_png(draft->scratch, file, &draft->error)
                                  : NULL;
    if (!sheet)
        return false;
    const char *stem = path + weft_folder_length(path);
    uint32_t id = 0;
    for (uint64_t y = cut.margin; y + cut.tile_height <= sheet->height;
         y += (uint64_t)cut.tile_height + cut.spacing)
        for (uint64_t x = cut.margin; x + cut.tile_width <= sheet->width;
             x += (uint64_t)cut.tile_width + cut.spacing, id++) {
            const weft_image *art = weft_image_cut(draft->pool, sheet, (uint32_t)x, (uint32_t)y,
                                                   cut.tile_width, cut.tile_height);
            if (!art || (!is_clear(art) &&
                         !add_tile(job,
                                   weft_print_text(draft->scratch, "%.*s:%u",
                                                   (int)(strlen(stem) - strlen(".png")), stem, id),
                                   art)))
                return false;
        }
    return job->first ||
           weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                          "this %ux%u sheet holds no tile of %ux%u pixels", sheet->width,
                          sheet->height, cut.tile_width, cut.tile_height);
}

bool weft_read_edges(weft_draft *draft, const char *path, weft_cutting cutting) {
    edge_reader job = {.draft = draft, .cutting = cutting};
    draft->design->sockets_from_art = true;
    return weft_draft_set_grid(draft, WEFT_GRID_SQUARE) &&
           (weft_is_folder(path) ? read_folder : read_sheet)(&job, path);
}
