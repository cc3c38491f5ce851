// The list of formats, their limits, and what all writers share.
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "../render/painter.h"
#include "common/writers.h"

enum { USUAL_SECONDS = 4, USUAL_FPS = 20 };

// The WebAssembly build takes this file without the writers that need files and further libraries.
#ifdef WEFT_ALL_FORMATS
#define IF_LINKED(writer) writer
#else
#define IF_LINKED(writer) NULL
#endif

static const struct {
    const char *name, *extension;
    void (*write)(const weft_writing *writing);
} formats[] = {
    [WEFT_FORMAT_TEXT] = {"text", "txt", weft_write_text},
    [WEFT_FORMAT_PNG] = {"png", "png", IF_LINKED(weft_write_png)},
    [WEFT_FORMAT_JSON] = {"json", "json", weft_write_json},
    [WEFT_FORMAT_CSV] = {"csv", "csv", weft_write_csv},
    [WEFT_FORMAT_CLASSIC] = {"classic", "txt", weft_write_classic},
    [WEFT_FORMAT_TMX] = {"tmx", "tmx", IF_LINKED(weft_write_tmx)},
    [WEFT_FORMAT_TMJ] = {"tmj", "tmj", IF_LINKED(weft_write_tmj)},
    [WEFT_FORMAT_VOX] = {"vox", "vox", IF_LINKED(weft_write_vox)},
    [WEFT_FORMAT_GIF] = {"gif", "gif", IF_LINKED(weft_write_gif)},
};

// Suggestions ignore letter case, so one at no distance is the word itself.
static bool find_format(weft_suggestion *suggestion, weft_format *format) {
    for (size_t i = 0; i < WEFT_LENGTH(formats); i++) {
        weft_suggest(suggestion, formats[i].name);
        weft_suggest(suggestion, formats[i].extension);
        if (suggestion->nearest && suggestion->distance == 0) {
            *format = (weft_format)i;
            return true;
        }
    }
    return false;
}

bool weft_format_named(const char *name, weft_format *format, weft_error *error) {
    weft_suggestion suggestion = {.word = name};
    if (find_format(&suggestion, format))
        return true;
    if (suggestion.nearest)
        return weft_error_unknown(error, "format", &suggestion);
    return weft_error_set(
        error, WEFT_ERROR_INPUT,
        "unknown format \"%s\"; use png, json, csv, text or classic, or tmx, tmj, vox or gif",
        name);
}

bool weft_format_of_path(const char *path, weft_format *format, weft_error *error) {
    const char *dot = strrchr(path, '.');
    if (dot && find_format(&(weft_suggestion){.word = dot + 1}, format))
        return true;
    weft_error_set(error, WEFT_ERROR_INPUT,
                   "cannot tell which format to write; end the name in .png, .json, .csv or .txt, "
                   "or in .tmx, .tmj, .vox or .gif");
    return weft_error_prefix(error, "%s", path);
}

static weft_point map_size(const weft_design *design) {
    return weft_topology_size(weft_design_topology(design));
}

static bool check_picture(const weft_design *design, uint32_t scale, weft_error *error) {
    if (scale > WEFT_MAX_SCALE)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "a scale of %" PRIu32 " is beyond the limit of %d", scale,
                              WEFT_MAX_SCALE);
    weft_spot end = weft_layout_of(design).end;
    uint64_t width = (uint64_t)end.x * scale, height = (uint64_t)end.y * scale;
    if (WEFT_MAX(width, height) <= WEFT_MAX_PICTURE_SIDE &&
        width * height <= WEFT_MAX_PICTURE_PIXELS)
        return true;
    return weft_error_set(error, WEFT_ERROR_LIMIT,
                          "a picture of %" PRIu64 "x%" PRIu64 " pixels is beyond the limit of %d a "
                          "side and %" PRIu64 " in all; choose a smaller %s, or another format",
                          width, height, WEFT_MAX_PICTURE_SIDE, WEFT_MAX_PICTURE_PIXELS,
                          scale > 1 ? "scale or size" : "size");
}

static bool check_animation(const weft_design *design, const weft_write_options *options,
                            weft_error *error) {
    weft_spot end = weft_layout_of(design).end;
    int64_t width = end.x * options->scale, height = end.y * options->scale;
    if (WEFT_MAX(width, height) > UINT16_MAX || width * height > WEFT_MAX_GIF_PIXELS)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "a GIF of %" PRId64 "x%" PRId64
                              " pixels is beyond the limit of %d a side and %u in all; choose a "
                              "smaller size or scale",
                              width, height, UINT16_MAX, WEFT_MAX_GIF_PIXELS);
    return (options->duration >= 0 && options->fps <= WEFT_MAX_FPS &&
            options->duration * options->fps <= WEFT_MAX_GIF_FRAMES) ||
           weft_error_set(error, WEFT_ERROR_LIMIT,
                          "a GIF can have at most %d frames, and %d a second", WEFT_MAX_GIF_FRAMES,
                          WEFT_MAX_FPS);
}

static bool check_voxels(const weft_design *design, weft_error *error) {
    weft_layout layout = weft_layout_of(design);
    if (layout.grid != WEFT_GRID_CUBE)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "a .vox file is for a map of cubes, and this one is flat");
    double count = (double)layout.size.x * layout.size.y * layout.size.z * layout.block.x *
                   layout.block.y * layout.block.z;
    return count <= WEFT_MAX_VOXELS ||
           weft_error_set(
               error, WEFT_ERROR_LIMIT,
               "%.0f voxels are beyond the limit of %u; choose a smaller size, or another format",
               count, WEFT_MAX_VOXELS);
}

static weft_write_options with_defaults(const weft_write_options *options) {
    weft_write_options given = options ? *options : (weft_write_options){0};
    given.scale = WEFT_MAX(given.scale, 1);
    given.duration = given.duration == 0 ? USUAL_SECONDS : given.duration;
    given.fps = given.fps ? given.fps : USUAL_FPS;
    return given;
}

bool weft_write_check(const weft_design *design, weft_format format,
                      const weft_write_options *options, weft_error *error) {
    if ((size_t)format >= WEFT_LENGTH(formats))
        return weft_error_set(error, WEFT_ERROR_INPUT, "there is no format %d", (int)format);
    if (!formats[format].write)
        return weft_error_set(error, WEFT_ERROR_INPUT, "this program cannot write %s",
                              formats[format].name);
    weft_write_options given = with_defaults(options);
    if (!WEFT_CHECK_RESERVED(error, weft_write_options, &given))
        return false;
    switch (format) {
    case WEFT_FORMAT_PNG:
        return check_picture(design, given.scale, error);
    case WEFT_FORMAT_GIF:
        return check_picture(design, given.scale, error) && check_animation(design, &given, error);
    case WEFT_FORMAT_VOX:
        return check_voxels(design, error);
    case WEFT_FORMAT_TMX:
    case WEFT_FORMAT_TMJ:
        return weft_rules_grid(weft_design_rules(design)) != WEFT_GRID_CUBE ||
               weft_error_set(error, WEFT_ERROR_INPUT,
                              "a Tiled map is flat, and this one is of cubes; write a .vox file");
    default:
        return true;
    }
}

static bool check_poses(const weft_writing *writing, weft_format format, weft_error *error) {
    size_t pose_count = weft_rules_pose_count(writing->rules);
    const uint32_t *poses = writing->result->poses;
    size_t count = weft_topology_cell_count(weft_design_topology(writing->result->design));
    for (size_t k = 0; k < writing->result->trouble_count; k++)
        if (writing->result->trouble[k] >= count)
            return weft_error_set(error, WEFT_ERROR_INPUT, "the trouble lies off the map");
    if (!poses)
        return (writing->result->read_row && weft_write_streams(writing->result->design, format)) ||
               weft_error_set(error, WEFT_ERROR_INPUT,
                              "this output needs all the map's cells at once");
    for (size_t cell = 0; cell < count; cell++)
        if (poses[cell] >= pose_count && poses[cell] != WEFT_NONE)
            return weft_error_set(error, WEFT_ERROR_INPUT,
                                  "cell %zu holds %" PRIu32 ", but the palette has %zu entries",
                                  cell, poses[cell], pose_count);
    return true;
}

weft_walk *weft_writing_walk(const weft_writing *writing, size_t path) {
    if (!writing->result->poses)
        return NULL;
    weft_error error = {0};
    weft_walk *walk = weft_map_walk(weft_design_map(writing->result->design), path,
                                    writing->result->poses, &error);
    if (error.status == WEFT_ERROR_MEMORY)
        weft_pool_fail(writing->pool, error.status, "%s", error.message);
    return walk;
}

weft_overlay weft_writing_overlay(const weft_writing *writing, const weft_layout *layout) {
    const weft_map *map = weft_design_map(writing->result->design);
    uint32_t scale = writing->options.scale;
    weft_overlay overlay = {.pool = writing->pool,
                            .topology = weft_map_topology(map),
                            .cell = {layout->box.width * scale, layout->box.height * scale},
                            .layout = layout,
                            .scale = scale};
    for (size_t path = 0; writing->options.walks && path < weft_map_path_count(map); path++) {
        weft_walk *walk = weft_writing_walk(writing, path);
        if (walk)
            weft_overlay_add(&overlay, walk, path);
        weft_walk_free(walk);
    }
    for (size_t k = 0; k < writing->result->trouble_count; k++)
        weft_overlay_mark(&overlay, writing->result->trouble[k]);
    return overlay;
}

bool weft_write(FILE *stream, const weft_result *result, weft_format format,
                const weft_write_options *options, weft_error *error) {
    weft_writing writing = {
        .stream = stream,
        .result = result,
        .rules = weft_design_rules(result->design),
        .size = map_size(result->design),
        .options = with_defaults(options),
    };
    if (!WEFT_CHECK_RESERVED(error, weft_result, result) ||
        !weft_write_check(result->design, format, options, error) ||
        !check_poses(&writing, format, error))
        return false;
    writing.pool = weft_pool_new(writing.options.allocator);
    errno = 0;
    if (writing.pool)
        formats[format].write(&writing);
    bool written = fflush(stream) == 0 && !ferror(stream);
    if (!written)
        weft_error_set(error, WEFT_ERROR_FILE, "cannot write: %s", strerror(errno ? errno : EIO));
    written = written && weft_pool_ok(writing.pool, error);
    weft_pool_free(writing.pool);
    return written;
}
