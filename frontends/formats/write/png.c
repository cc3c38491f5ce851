// Writes a map as a PNG picture.
#include <png.h>

#include "../draw/painter.h"
#include "writers.h"

_Static_assert(sizeof(weft_color) == 4, "a line of colours must be a row of RGBA bytes");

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

static void encode(const weft_writing *writing, weft_painter *painter, png_structp png,
                   png_infop info) {
    weft_extent cell = weft_cell_extent(writing->result->design);
    uint32_t width = (uint32_t)writing->size.x * cell.width * writing->options.scale;
    uint32_t height = (uint32_t)writing->size.y * cell.height * writing->options.scale;
    png_init_io(png, writing->stream);
    // Tiles repeat exactly, so filters gain nothing, and more effort very little.
    png_set_compression_level(png, 3);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (uint32_t y = 0; y < height; y++) {
        const weft_color *line = weft_painter_line(painter, y);
        if (!line)
            return;
        png_write_row(png, (png_const_bytep)line);
    }
    png_write_end(png, NULL);
}

// On its own, so that the jump can clobber no variable that is still needed.
static void try_encode(const weft_writing *writing, weft_painter *painter, png_structp png,
                       png_infop info) {
    if (setjmp(png_jmpbuf(png)) == 0)
        encode(writing, painter, png, info);
}

void weft_write_png(const weft_writing *writing) {
    weft_pool *pool = writing->pool;
    weft_painter *painter = weft_painter_new(writing->result, &writing->options, pool);
    if (!painter)
        return;
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, pool, on_error, on_warning,
                                                pool, allocate, release);
    png_infop info = png_create_info_struct(png);
    if (info)
        try_encode(writing, painter, png, info);
    else
        weft_pool_fail(pool, WEFT_ERROR_MEMORY, "libpng could not start");
    png_destroy_write_struct(&png, &info);
}
