// What a PNG can be read as, and how it is written.
#include "../picture/picture.h"
#include "pngs.h"

static bool streams(const weft_design *design) {
    return weft_layout_of(design).plain;
}

const weft_file_format weft_png_format = {
    .extension = ".png",
    .read_sample = weft_read_picture_sample,
    .read_tileset = weft_read_sheet,
    .read_painting = weft_read_picture_painting,
    .decode_image = weft_decode_png,
    .needs_cutting = true,
    .name = "png",
    .id = WEFT_FORMAT_PNG,
    .binary = true,
    .single = true,
    .picture = true,
    .write = weft_write_png,
    .encode_image = weft_encode_png,
    .check = weft_check_picture,
    .streams = streams,
};
