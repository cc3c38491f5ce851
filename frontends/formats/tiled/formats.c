// Tiled's four kinds of file: maps and tilesets, each as XML and as JSON.
#include "tiled.h"

static bool check_flat(const weft_design *design, const weft_write_options *options,
                       weft_error *error) {
    (void)options;
    return weft_is_flat(design) ||
           weft_error_set(error, WEFT_ERROR_INPUT,
                          "a Tiled map is flat, and this one is of cubes; write a .vox file");
}

const weft_file_format weft_tmx_format = {
    .extension = ".tmx",
    .read_sample = weft_read_tiled_sample,
    .read_tileset = weft_read_wang_map,
    .read_painting = weft_read_tiled_painting,
    .name = "tmx",
    .id = WEFT_FORMAT_TMX,
    .single = true,
    .write = weft_write_tmx,
    .check = check_flat,
};

const weft_file_format weft_tmj_format = {
    .extension = ".tmj",
    .read_sample = weft_read_tiled_sample,
    .read_tileset = weft_read_wang_map,
    .read_painting = weft_read_tiled_painting,
    .name = "tmj",
    .id = WEFT_FORMAT_TMJ,
    .single = true,
    .write = weft_write_tmj,
    .check = check_flat,
};

const weft_file_format weft_tsx_format = {
    .extension = ".tsx",
    .read_tileset = weft_read_wang_tileset,
};

const weft_file_format weft_tsj_format = {
    .extension = ".tsj",
    .read_tileset = weft_read_wang_tileset,
};
