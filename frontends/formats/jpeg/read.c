// Reading JPEG pictures.
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include "../picture/picture.h"
#include "jpeg.h"

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    weft_error *error;
} decoder;

static void on_error(j_common_ptr jpeg) {
    decoder *decoding = (decoder *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    weft_error_set(decoding->error, WEFT_ERROR_INPUT, "cannot read it as a JPEG picture: %s",
                   message);
    longjmp(decoding->escape, 1);
}

// A warning means damage, which libjpeg would paint over in grey.
static void on_message(j_common_ptr jpeg, int level) {
    if (level < 0)
        on_error(jpeg);
}

static const weft_image *read_pixels(weft_pool *pool, weft_text file, decoder *decoding) {
    struct jpeg_decompress_struct *jpeg = &decoding->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, (const unsigned char *)file.bytes, file.size);
    jpeg_read_header(jpeg, TRUE);
    weft_image *image =
        weft_new_picture(pool, jpeg->image_width, jpeg->image_height, decoding->error);
    if (!image)
        return NULL;
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < image->height)
        jpeg_read_scanlines(
            jpeg,
            &(JSAMPROW){(JSAMPROW)&image->pixels[(size_t)jpeg->output_scanline * image->width]}, 1);
    return image;
}

// On its own, so that no variable is live across the jump.
static const weft_image *try_pixels(weft_pool *pool, weft_text file, decoder *decoding) {
    if (setjmp(decoding->escape))
        return NULL;
    return read_pixels(pool, file, decoding);
}

static const weft_image *decode(weft_pool *pool, weft_text file, weft_error *error) {
    decoder decoding = {.error = error};
    decoding.jpeg.err = jpeg_std_error(&decoding.errors);
    decoding.errors.error_exit = on_error;
    decoding.errors.emit_message = on_message;
    const weft_image *image = try_pixels(pool, file, &decoding);
    jpeg_destroy_decompress(&decoding.jpeg);
    return image;
}

const weft_file_format weft_jpg_format = {
    .extension = ".jpg",
    .read_sample = weft_read_picture_sample,
    .read_tileset = weft_read_sheet,
    .decode_image = decode,
    .needs_cutting = true,
};

const weft_file_format weft_jpeg_format = {
    .extension = ".jpeg",
    .read_sample = weft_read_picture_sample,
    .read_tileset = weft_read_sheet,
    .decode_image = decode,
    .needs_cutting = true,
};
