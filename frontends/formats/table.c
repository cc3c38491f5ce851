// Every format.
#include "table.h"

#include "classic/classic.h"
#include "csv/csv.h"
#include "gif/gif.h"
#include "jpeg/jpeg.h"
#include "ldtk/ldtk.h"
#include "picture/picture.h"
#include "png/pngs.h"
#include "text/text.h"
#include "tiled/tiled.h"
#include "vox/vox.h"
#include "json/json.h"

static const weft_file_format *const rows[] = {
    &weft_json_format,            // models and maps
    &weft_png_format,             // samples, sheets, art and maps
    &weft_jpg_format,             // samples, sheets and art
    &weft_jpeg_format,            // the same
    &weft_csv_format,             // samples and maps
    &weft_text_format,            // samples and maps
    &weft_classic_list_format,    // maps, for writing only
    &weft_vox_format,             // samples, art and maps of cubes
    &weft_tmx_format,             // Tiled maps
    &weft_tmj_format,             // the same as JSON
    &weft_ldtk_format,            // LDtk projects
    &weft_gif_format,             // searches, for writing only
    &weft_classic_tileset_format, // .xml
    &weft_tsx_format,             // Tiled tilesets
    &weft_tsj_format,             // the same as JSON
    &weft_folder_format,          // a picture for each tile
    NULL,
};

const weft_format_table weft_formats = {rows, ""};
