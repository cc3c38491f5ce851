// Animates a search as a GIF.
//
// The frames cannot be spaced until the search's length is known, so it is run again: the same seed
// and options give the same search however it is sliced. A frame holds only the pixels that change.
#include <inttypes.h>
#include <string.h>

#include <gif_lib.h>

#include "../../model/design/art.h"
#include "../../model/design/color.h"
#include "../common/color_table.h"
#include "gif.h"

enum { LAST_HUNDREDTHS = 200, BACKDROP = 0x14161f };
enum { UNCHANGED = 255, TO_QUANTISE = 254, MOST_EXACT = 224, SLICES_PER_FRAME = 16 };
enum { PILOT_SLICE = 1024 };

typedef struct animation {
    const weft_writing *writing;
    GifFileType *file;
    weft_solver *solver;
    weft_result result; // as the search stands
    uint32_t *poses;
    weft_painter *painter;
    uint32_t width, height;
    weft_color *shown, *line;
    uint8_t *indices;     // by pixel
    uint8_t *channels[4]; // of the pixels to quantise: red, green, blue and then their index
    size_t changed;
    weft_color_table exact; // the finished map's colours, or none if they are too many
} animation;

static weft_color on_backdrop(weft_color color) {
    return color.alpha == UINT8_MAX ? color : weft_color_over(color, weft_color_opaque(BACKDROP));
}

// The quantiser keeps five bits of each channel, which would make decided cells flicker.
static bool find_exact_colors(animation *out) {
    for (uint32_t y = 0; y < out->height && out->exact.count <= MOST_EXACT; y++) {
        const weft_color *line = weft_painter_line(out->painter, y);
        if (!line)
            return false;
        for (size_t x = 0; x < out->width; x++)
            weft_color_table_add(&out->exact, (weft_color[]){on_backdrop(line[x])}, 1);
    }
    if (out->exact.count > MOST_EXACT)
        out->exact = (weft_color_table){0};
    return true;
}

// Lists the pixels that differ from those shown, or all for the last frame, which has an overlay.
static bool find_changes(animation *out, weft_overlay *overlay) {
    out->changed = 0;
    weft_painter_forget(out->painter);
    for (uint32_t y = 0; y < out->height; y++) {
        const weft_color *line = weft_painter_line(out->painter, y);
        if (!line)
            return false;
        memcpy(out->line, line, out->width * sizeof *line);
        if (overlay)
            weft_overlay_draw(overlay, y, out->line, out->width);
        for (size_t x = 0, pixel = (size_t)y * out->width; x < out->width; x++, pixel++) {
            weft_color color = on_backdrop(out->line[x]);
            bool same = !overlay && memcmp(&color, &out->shown[pixel], sizeof color) == 0;
            out->shown[pixel] = color;
            out->indices[pixel] = UNCHANGED;
            if (!same)
                weft_color_table_index(&out->exact, &color, 1, &out->indices[pixel]);
            if (same || out->indices[pixel] < out->exact.count)
                continue;
            out->indices[pixel] = TO_QUANTISE;
            out->channels[0][out->changed] = color.red;
            out->channels[1][out->changed] = color.green;
            out->channels[2][out->changed++] = color.blue;
        }
    }
    return true;
}

static bool choose_colors(const animation *out, GifColorType *colors) {
    uint8_t *const *channels = out->channels;
    for (uint32_t k = 0; k < out->exact.count; k++)
        colors[k] = (GifColorType){out->exact.colors[k].red, out->exact.colors[k].green,
                                   out->exact.colors[k].blue};
    int count = UNCHANGED - (int)out->exact.count;
    return out->changed == 0 ||
           GifQuantizeBuffer((unsigned)out->changed, 1, &count, channels[0], channels[1],
                             channels[2], channels[3], colors + out->exact.count) == GIF_OK;
}

static bool put_frame(animation *out, int hundredths, weft_overlay *overlay) {
    GifColorType colors[UNCHANGED + 1] = {0};
    ColorMapObject palette = {.ColorCount = UNCHANGED + 1, .BitsPerPixel = 8, .Colors = colors};
    if (!find_changes(out, overlay) || !choose_colors(out, colors))
        return false;
    size_t count = (size_t)out->width * out->height;
    for (size_t pixel = 0, k = 0; pixel < count; pixel++)
        if (out->indices[pixel] == TO_QUANTISE)
            out->indices[pixel] = (uint8_t)(out->exact.count + out->channels[3][k++]);
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, hundredths, UNCHANGED};
    GifByteType extension[4];
    int size = (int)EGifGCBToExtension(&control, extension);
    return EGifPutExtension(out->file, GRAPHICS_EXT_FUNC_CODE, size, extension) == GIF_OK &&
           EGifPutImageDesc(out->file, 0, 0, (int)out->width, (int)out->height, false, &palette) ==
               GIF_OK &&
           EGifPutLine(out->file, out->indices, (int)count) == GIF_OK;
}

static bool put_header(const animation *out) {
    static const uint8_t for_ever[] = {1, 0, 0};
    EGifSetGifVersion(out->file, true);
    return EGifPutScreenDesc(out->file, (int)out->width, (int)out->height, 8, 0, NULL) == GIF_OK &&
           EGifPutExtensionLeader(out->file, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(out->file, 11, "NETSCAPE2.0") == GIF_OK &&
           EGifPutExtensionBlock(out->file, sizeof for_ever, for_ever) == GIF_OK &&
           EGifPutExtensionTrailer(out->file) == GIF_OK;
}

// A part of the search, and the frames that show it.
typedef struct act {
    weft_stats start, end;
    uint32_t frames;
} act;

// Frames in which little changes make too few bytes for the sink to notice an interrupt.
static bool is_interrupted(void *user) {
    weft_sink *sink = user;
    sink->failed |= sink->interrupted && sink->interrupted(sink->user);
    return sink->failed;
}

// Frames are spaced by decisions, since the first propagation alone may be most of the work.
static void advance(const animation *out, const act *part, uint32_t frame) {
    uint64_t slice = (part->end.work - part->start.work) / part->frames / SLICES_PER_FRAME + 1;
    uint64_t decisions = part->end.decisions - part->start.decisions;
    uint64_t goal = part->start.decisions + decisions * frame / part->frames;
    weft_solver_set_interrupt(out->solver, &(weft_interrupt){is_interrupted, out->writing->sink});
    weft_outcome outcome = frame == 0 ? weft_solver_propagate(out->solver) : WEFT_RUNNING;
    while (outcome == WEFT_RUNNING && !is_interrupted(out->writing->sink) &&
           weft_solver_stats(out->solver).decisions < goal)
        outcome = weft_solver_step(out->solver, slice);
    weft_map_read(weft_design_map(out->result.design), out->solver, out->poses);
}

// The counts at the first map, which a trial run finds. It leaves the solver at its start again.
static weft_stats find_first_map(const animation *out, weft_stats whole) {
    weft_stats stats = {0};
    while (stats.rounds == 0 && stats.work < whole.work &&
           weft_solver_step(out->solver, PILOT_SLICE) == WEFT_RUNNING)
        stats = weft_solver_stats(out->solver);
    weft_solver_reset(out->solver, out->result.seed);
    return stats.work < whole.work && stats.decisions < whole.decisions ? stats : whole;
}

// Improving takes most of the decisions, so the first map would pass in a frame or two if it did
// not have a share of its own.
static void plan_acts(const animation *out, uint32_t frames, act acts[2]) {
    weft_stats whole = weft_solver_stats(out->writing->result->solver);
    weft_stats first = whole.rounds > 0 ? find_first_map(out, whole) : whole;
    uint32_t later = whole.rounds > 0 ? frames * 2 / 3 : 0;
    acts[0] = (act){.end = first, .frames = frames - later};
    acts[1] = (act){first, whole, later};
}

static bool put_frames(animation *out, const weft_layout *layout) {
    const weft_writing *writing = out->writing;
    uint32_t frames = WEFT_MAX((uint32_t)(writing->options.duration * writing->options.fps), 1);
    uint32_t rate = writing->options.fps;
    if (!find_exact_colors(out))
        return false;
    act acts[2];
    plan_acts(out, frames, acts);
    out->result.poses = out->poses;
    out->result.solver = out->solver;
    for (uint32_t frame = 0; frame < frames; frame++) {
        bool later = frame >= acts[0].frames;
        advance(out, &acts[later], later ? frame - acts[0].frames : frame);
        if (is_interrupted(writing->sink) ||
            !put_frame(out, (int)((frame + 1) * 100 / rate - frame * 100 / rate), NULL))
            return false;
    }
    out->result = *writing->result;
    weft_overlay overlay = weft_writing_overlay(writing, layout);
    return put_frame(out, LAST_HUNDREDTHS, &overlay);
}

static int put_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    return weft_put(file->UserData, bytes, (size_t)count) ? count : 0;
}

static void record(animation *out, const weft_layout *layout) {
    int code = 0;
    out->file = EGifOpen(out->writing->sink, put_bytes, &code);
    bool written = out->file && put_header(out) && put_frames(out, layout);
    if (out->file && EGifCloseFile(out->file, &code) != GIF_OK)
        written = false;
    if ((!written && !out->writing->sink->failed) || weft_solver_error(out->solver))
        weft_pool_fail(out->writing->pool, WEFT_ERROR_MEMORY, "out of memory");
}

static bool prepare(animation *out) {
    weft_pool *pool = out->writing->pool;
    size_t count = (size_t)out->width * out->height;
    out->poses =
        WEFT_NEW(pool, uint32_t,
                 weft_topology_cell_count(weft_map_topology(weft_design_map(out->result.design))));

    out->painter = weft_writing_painter(out->writing, &out->result);
    out->shown = WEFT_NEW(pool, weft_color, count);
    out->line = WEFT_NEW(pool, weft_color, out->width);
    out->indices = WEFT_NEW(pool, uint8_t, count);
    for (size_t k = 0; k < WEFT_LENGTH(out->channels); k++)
        out->channels[k] = WEFT_NEW(pool, uint8_t, count);
    return !weft_pool_error(pool);
}

static void write_search(const weft_writing *writing) {
    const weft_result *result = writing->result;
    if (!result->solver) {
        weft_pool_fail(writing->pool, WEFT_ERROR_INPUT,
                       "a GIF shows a search, so it needs the solver");
        return;
    }
    weft_options search = result->search ? *result->search : (weft_options){0};
    search.seed = result->seed;
    search.time_limit = 0;
    weft_layout layout = weft_layout_of(result->design);
    weft_error error;
    animation out = {
        .writing = writing,
        .solver = weft_solver_new(weft_map_model(weft_design_map(result->design)), &search, &error),
        .result = *result,
        .width = (uint32_t)layout.end.x * writing->options.scale,
        .height = (uint32_t)layout.end.y * writing->options.scale};
    if (!out.solver)
        weft_pool_fail(writing->pool, error.status, "%s", error.message);
    else if (prepare(&out))
        record(&out, &layout);
    weft_solver_free(out.solver);
}

static bool check_animation(const weft_design *design, const weft_write_options *options,
                            weft_error *error) {
    if (!weft_check_picture(design, options, error))
        return false;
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

const weft_file_format weft_gif_format = {
    .extension = ".gif",
    .name = "gif",
    .id = WEFT_FORMAT_GIF,
    .binary = true,
    .single = true,
    .picture = true,
    .animated = true,
    .write = write_search,
    .check = check_animation,
};
