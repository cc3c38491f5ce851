// The formats that need no library for pictures, XML or compression.
#include "classic/classic.h"
#include "csv/csv.h"
#include "picture/picture.h"
#include "table.h"
#include "text/text.h"
#include "vox/vox.h"
#include "json/json.h"

static const weft_file_format *const rows[] = {
    &weft_json_format,            // models and maps
    &weft_decoded_picture_format, // samples, art and maps
    &weft_csv_format,             // maps
    &weft_text_format,            // samples and maps
    &weft_classic_list_format,    // maps, for writing only
    &weft_vox_format,             // samples, art and maps of cubes
    NULL,
};

const weft_format_table weft_formats = {rows, "; only the weft command has the other formats"};
