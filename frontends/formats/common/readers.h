// The readers of files. Those that take a draft are its weft_sources.
#ifndef WEFT_READ_READERS_H
#define WEFT_READ_READERS_H

#include <stdio.h>

#include <weft/load.h>

#include "../../model/design/sources.h"
#include "../../model/design/spelling.h"
#include "../../model/design/table.h"
#include "../vox/vox.h"

// files.c

// Reads all of a stream or a file into the pool. The errors do not name the file.
bool weft_read_stream(weft_pool *pool, FILE *stream, weft_text *text, weft_error *error);
bool weft_read_file(weft_pool *pool, const char *path, weft_text *text, weft_error *error);

// Reads a file into the draft's scratch pool, and notes it as an input.
bool weft_read_input(weft_draft *draft, const char *path, weft_text *text);

// How much of a path names its folder, with the last slash.
int weft_folder_length(const char *path);

// Whether a path ends with an extension such as ".png", in any letter case.
bool weft_has_extension(const char *path, const char *extension);

const char *weft_resolve_path(weft_draft *draft, const char *origin, const char *name);

// png.c

// The picture is in the pool. The errors do not name the file.
const weft_image *weft_decode_png(weft_pool *pool, weft_text file, weft_error *error);
const weft_image *weft_read_art(weft_draft *draft, const char *path);

// Finds the size of a picture without decoding it. Returns whether the file is a PNG.
bool weft_measure_png(const char *path, weft_image *size);

// samples.c

// These two know pictures, texts and voxels.
bool weft_is_sample(const char *path);
bool weft_read_sample(weft_draft *draft, const char *path, weft_lesson lesson);

// mosaic.c

// Learns from a picture of a level, cut into tiles of the overrides' size. The errors do not name
// the file.
bool weft_read_mosaic(weft_draft *draft, const char *path, weft_lesson lesson);

// edges.c

bool weft_is_folder(const char *path);

// Takes tiles from a folder of pictures or from a sheet, and their sockets from their edges. The
// errors do not name the folder or the sheet.
bool weft_read_edges(weft_draft *draft, const char *path, weft_cutting cutting);

// tables.c. Errors go to the painting's pool.

void weft_read_text_painting(weft_painting *painting, weft_text text);
void weft_read_csv_painting(weft_painting *painting, weft_text text);

// paintings.c

// The entry of the palette with that name, which is added if it is new; or WEFT_NONE.
uint32_t weft_painting_entry(weft_painting *painting, weft_table *entries, const char *name,
                             bool is_glyph);

// weft_painting_load, which also notes the file as an input.
weft_painting *weft_read_painting(weft_draft *draft, const char *path);

// load.c

// Every way to read the files that a model names.
extern const weft_sources weft_file_sources;

// classic.c

bool weft_read_classic_tileset(weft_draft *draft, const char *path, const char *subset);

#endif
