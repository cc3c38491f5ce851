// Reading PNG pictures.
//
// libpng's simplified reader is of no use for pixels: it corrects gamma, and a sample's colours are
// the names of its tiles, so they must arrive as they were painted.
#include <png.h>
#include <string.h>

#include "pngs.h"

typedef struct decoder {
    weft_text unread;
    weft_error *error;
} decoder;

static void on_error(png_structp png, const char *message) {
    const decoder *decoding = png_get_error_ptr(png);
    weft_error_set(decoding->error, WEFT_ERROR_INPUT, "cannot read it as a PNG picture: %s",
                   message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static void take_bytes(png_structp png, png_bytep bytes, size_t count) {
    decoder *decoding = png_get_io_ptr(png);
    if (count > decoding->unread.size)
        png_error(png, "the file ends too soon");
    memcpy(bytes, decoding->unread.bytes, count);
    decoding->unread = (weft_text){decoding->unread.bytes + count, decoding->unread.size - count};
}

static const weft_image *read_pixels(weft_pool *pool, png_structp png, png_infop info,
                                     weft_error *error) {
    // Text and colour profiles are not needed, and may unpack to any size.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    weft_image *image = weft_new_picture(pool, width, height, error);
    if (!image)
        return NULL;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (png_bytep)&image->pixels[y * width], NULL);
    return image;
}

// On its own, so that no variable is live across the jump.
static const weft_image *try_pixels(weft_pool *pool, png_structp png, png_infop info,
                                    weft_error *error) {
    if (setjmp(png_jmpbuf(png)))
        return NULL;
    return read_pixels(pool, png, info, error);
}

const weft_image *weft_decode_png(weft_pool *pool, weft_text file, weft_error *error) {
    decoder decoding = {file, error};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoding, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    const weft_image *image = NULL;
    if (info) {
        png_set_read_fn(png, &decoding, take_bytes);
        image = try_pixels(pool, png, info, error);
    } else {
        weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
    }
    png_destroy_read_struct(&png, &info, NULL);
    return image;
}

// Every PNG starts with the same signature and chunk, whose first words are the size.
bool weft_measure_png(const weft_file_system *files, const char *path, weft_extent *size) {
    static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    enum { WIDTH = sizeof start - 1, HEIGHT = WIDTH + 4 };
    png_byte header[HEIGHT + 4];
    if (!weft_read_start(files, path, header, sizeof header) || memcmp(header, start, WIDTH) != 0)
        return false;
    *size = (weft_extent){png_get_uint_32(header + WIDTH), png_get_uint_32(header + HEIGHT)};
    return true;
}
