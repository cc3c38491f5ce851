// The readers of files. Those that take a draft are its weft_sources.
#ifndef WEFT_READ_READERS_H
#define WEFT_READ_READERS_H

#include <stdio.h>

#include "../design/sources.h"
#include "../design/utf8.h"

// files.c

// Reads all of a stream or a file into the pool. The errors do not name the file.
bool weft_read_stream(weft_pool *pool, FILE *stream, weft_text *text, weft_error *error);
bool weft_read_file(weft_pool *pool, const char *path, weft_text *text, weft_error *error);

// Reads a file into the draft's scratch pool, and notes it as an input.
bool weft_read_input(weft_draft *draft, const char *path, weft_text *text);

// As sprintf, into the pool. Returns NULL if out of memory.
char *weft_print_text(weft_pool *pool, const char *format, ...) WEFT_PRINTF(2, 3);

// How much of a path names its folder, with the last slash.
int weft_folder_length(const char *path);

// Whether a path ends with an extension such as ".png", in any letter case.
bool weft_has_extension(const char *path, const char *extension);

const char *weft_resolve_path(weft_draft *draft, const char *origin, const char *name);

// png.c

// The picture is in the pool. The errors do not name the file.
const weft_image *weft_decode_png(weft_pool *pool, weft_text file, weft_error *error);
const weft_image *weft_read_art(weft_draft *draft, const char *path);

// samples.c

bool weft_read_sample(weft_draft *draft, const char *path, weft_lesson lesson);

// classic.c

bool weft_read_classic_tileset(weft_draft *draft, const char *path, const char *subset);

#endif
