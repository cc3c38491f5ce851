// The table of formats, and looking things up in it. A program links one table: table.c with every
// format, or portable_table.c with those that need no library but cJSON.
#ifndef WEFT_FORMATS_TABLE_H
#define WEFT_FORMATS_TABLE_H

#include "common/format.h"

typedef struct weft_format_table {
    // Ends with NULL. Where several would do, the first is taken, and messages keep this order.
    const weft_file_format *const *rows;
    const char *advice; // ends a message about a format that the table lacks
} weft_format_table;

extern const weft_format_table weft_formats;

#define WEFT_EACH_FORMAT(row) \
    for (const weft_file_format *const *(row) = weft_formats.rows; *(row); (row)++)

// What a file is wanted for.
typedef enum weft_file_use {
    WEFT_AS_MODEL,
    WEFT_AS_SAMPLE,
    WEFT_AS_TILESET,
    WEFT_AS_PAINTING,
    WEFT_AS_IMAGE,
    WEFT_AS_VOXELS,
    WEFT_AS_OUTPUT,
} weft_file_use;

// The format with the path's extension that can be used so, or NULL.
const weft_file_format *weft_format_for(const char *path, weft_file_use use);

// The format that is taken when a path does not tell: the first that can be used so. Every table
// has one for models, paintings, images and voxels.
const weft_file_format *weft_usual_format(weft_file_use use);

// The format that reads a folder as a tileset, or NULL.
const weft_file_format *weft_format_for_folders(void);

// A list for a message, such as ".png, .txt or .vox". It is empty if no format can be used so.
typedef struct weft_format_list {
    char text[160];
} weft_format_list;

weft_format_list weft_list_extensions(weft_file_use use);

// The names of the formats that can be written.
weft_format_list weft_list_format_names(void);

#endif
