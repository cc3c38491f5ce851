// Writes a map as a PNG picture. Compression takes most of the time, so pixels get as few bytes as
// their colours allow.
#include <string.h>

#include <png.h>

#include "../../render/walks.h"
#include "../common/color_table.h"
#include "pngs.h"

_Static_assert(sizeof(weft_color) == 4, "a line of colours must be a row of RGBA bytes");

typedef struct encoder {
    const weft_writing *writing;
    weft_painter *painter;
    uint32_t width, height;
    weft_overlay *overlay;
    weft_color *overlaid; // a line, or NULL if nothing is drawn over the map
    weft_color_table table;
    uint8_t *indices; // a line of them, or NULL if there are too many colours
    png_structp png;
    png_infop info;
} encoder;

static void on_error(png_structp png, png_const_charp message) {
    weft_pool_fail(png_get_error_ptr(png), WEFT_ERROR_FILE, "cannot write a PNG: %s", message);
    png_longjmp(png, 1);
}

// Without this, libpng would print.
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    return weft_resize(png_get_mem_ptr(png), NULL, 1, size);
}

static void release(png_structp png, png_voidp block) {
    weft_release(png_get_mem_ptr(png), block);
}

static void put_bytes(png_structp png, png_bytep bytes, size_t count) {
    weft_put(png_get_io_ptr(png), bytes, count);
}

// Without this, libpng would take the sink for a stream.
static void flush_nothing(png_structp png) {
    (void)png;
}

static void add_overlay(encoder *out) {
    for (size_t k = 0; k < out->overlay->strokes.count; k++)
        weft_color_table_add(&out->table, &out->overlay->strokes.items[k].color, 1);
    out->overlaid = WEFT_NEW(out->writing->pool, weft_color, out->width);
}

// Gathers the colours of the tiles that the map shows. Returns false if out of memory.
static bool gather_colors(encoder *out) {
    const weft_writing *writing = out->writing;
    weft_extent cell = weft_cell_extent(writing->result->design);
    bool *seen = WEFT_NEW(writing->pool, bool, weft_rules_pose_count(writing->rules));
    if (!seen)
        return false;
    // Rows that are yet to come may show any tile.
    const uint32_t *poses = writing->result->poses;
    size_t count = poses ? (size_t)writing->size.x * (size_t)writing->size.y
                         : weft_rules_pose_count(writing->rules);
    for (size_t i = 0; i < count; i++) {
        uint32_t pose = poses ? poses[i] : (uint32_t)i;
        if (pose == WEFT_NONE || !out->overlay->layout->plain) {
            // A blend may have any colour, and so may art that lies over other art.
            out->table.overflowed = out->table.translucent = true;
            break;
        }
        if (seen[pose])
            continue;
        seen[pose] = true;
        const weft_color *tile = weft_painter_tile(out->painter, pose);
        if (!tile)
            return false;
        weft_color_table_add(&out->table, tile, (size_t)cell.width * cell.height);
    }
    if (!out->table.overflowed)
        out->indices = WEFT_NEW(writing->pool, uint8_t, out->width);
    return !weft_pool_error(writing->pool);
}

static void set_palette(const encoder *out) {
    png_color colors[WEFT_MAX_TABLE_COLORS];
    png_byte alphas[WEFT_MAX_TABLE_COLORS];
    int count = (int)out->table.count;
    for (int i = 0; i < count; i++) {
        weft_color color = out->table.colors[i];
        colors[i] = (png_color){color.red, color.green, color.blue};
        alphas[i] = color.alpha;
    }
    png_set_PLTE(out->png, out->info, colors, count);
    if (out->table.translucent)
        png_set_tRNS(out->png, out->info, alphas, count, NULL);
}

static void write_header(const encoder *out) {
    int type = out->table.translucent ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    if (out->indices)
        type = PNG_COLOR_TYPE_PALETTE;
    png_set_write_fn(out->png, out->writing->sink, put_bytes, flush_nothing);
    // Tiles repeat exactly, so filters gain nothing, and more effort very little.
    png_set_compression_level(out->png, 3);
    png_set_filter(out->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    // libpng would otherwise read every index once more.
    png_set_check_for_invalid_index(out->png, 0);
    png_set_IHDR(out->png, out->info, out->width, out->height, 8, type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (out->indices)
        set_palette(out);
    png_write_info(out->png, out->info);
    if (type == PNG_COLOR_TYPE_RGB)
        png_set_filler(out->png, 0, PNG_FILLER_AFTER);
}

static void encode(const encoder *out) {
    write_header(out);
    for (uint32_t y = 0; y < out->height && !out->writing->sink->failed; y++) {
        const weft_color *line = weft_painter_line(out->painter, y);
        if (!line)
            return;
        if (out->overlaid) {
            line = memcpy(out->overlaid, line, out->width * sizeof *line);
            weft_overlay_draw(out->overlay, y, out->overlaid, out->width);
        }
        if (out->indices && (out->overlaid || y % out->writing->options.scale == 0))
            weft_color_table_index(&out->table, line, out->width, out->indices);
        png_write_row(out->png, out->indices ? out->indices : (png_const_bytep)line);
    }
    if (!out->writing->sink->failed)
        png_write_end(out->png, NULL);
}

// On its own, so that the jump can clobber no variable that is still needed.
static void try_encode(const encoder *out) {
    if (setjmp(png_jmpbuf(out->png)) == 0)
        encode(out);
}

void weft_write_png(const weft_writing *writing) {
    weft_pool *pool = writing->pool;
    weft_layout layout = weft_layout_of(writing->result->design);
    uint32_t scale = writing->options.scale;
    weft_overlay overlay = weft_writing_overlay(writing, &layout);
    encoder out = {
        .overlay = &overlay,
        .writing = writing,
        .painter = weft_writing_painter(writing, writing->result),
        .width = (uint32_t)layout.end.x * scale,
        .height = (uint32_t)layout.end.y * scale,
    };
    if (overlay.strokes.count > 0)
        add_overlay(&out);
    if (!out.painter || !gather_colors(&out))
        return;
    out.png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, pool, on_error, on_warning, pool,
                                        allocate, release);
    out.info = png_create_info_struct(out.png);
    if (out.info)
        try_encode(&out);
    else
        weft_pool_fail(pool, WEFT_ERROR_MEMORY, "libpng could not start");
    png_destroy_write_struct(&out.png, &out.info);
}

static void encode_whole(weft_sink *sink, weft_extent extent, uint32_t format, const void *pixels,
                         weft_pool *pool) {
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = extent.width,
                        .height = extent.height,
                        .format = format};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    void *bytes = weft_resize(pool, NULL, 1, size);
    if (bytes && png_image_write_to_memory(&header, bytes, &size, false, pixels, 0, NULL))
        weft_put(sink, bytes, size);
    else
        weft_pool_fail(pool, WEFT_ERROR_FILE, "cannot write a PNG: %s", header.message);
    weft_release(pool, bytes);
}

void weft_encode_png(weft_sink *sink, const weft_image *image, weft_pool *pool) {
    encode_whole(sink, (weft_extent){image->width, image->height}, PNG_FORMAT_RGBA, image->pixels,
                 pool);
}

void weft_encode_rgb_png(weft_sink *sink, weft_extent size, const void *pixels, weft_pool *pool) {
    encode_whole(sink, size, PNG_FORMAT_RGB, pixels, pool);
}
