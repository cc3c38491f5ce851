// Pictures that arrive as plain pixels.
#include "../../model/design/art.h"
#include "picture.h"

static const weft_image *decode(weft_pool *pool, weft_text file, weft_error *error) {
    uint32_t size[2] = {0};
    memcpy(size, file.bytes, WEFT_MIN(sizeof size, file.size));
    uint64_t pixels = (uint64_t)size[0] * size[1];
    if (pixels == 0 || pixels > file.size || file.size != sizeof size + pixels * 4) {
        weft_error_set(error, WEFT_ERROR_INPUT,
                       "expected a picture: a width, a height and four bytes for each pixel");
        return NULL;
    }
    weft_image *image = weft_image_new(pool, size[0], size[1]);
    if (image)
        memcpy(image->pixels, file.bytes + sizeof size, file.size - sizeof size);
    return weft_pool_ok(pool, error) ? image : NULL;
}

const weft_file_format weft_decoded_picture_format = {
    .extension = ".png",
    .read_sample = weft_read_picture_sample,
    .read_painting = weft_read_picture_painting,
    .decode_image = decode,
    .needs_cutting = true,
};
