// A painting: a map as a file has it, whole or in part, with its tiles known by their names.
#ifndef WEFT_PAINTING_H
#define WEFT_PAINTING_H

#include <weft/design.h>

WEFT_BEGIN_DECLS

typedef struct weft_painting weft_painting;

// Reads a map: .json, .csv, .txt, .tmx, .tmj, .ldtk, or a .png or .vox with a colour for each cell.
// The path "-" is JSON on standard input. Returns NULL on failure.
WEFT_API weft_painting *weft_painting_load(const char *path, const weft_allocator *allocator,
                                           weft_error *error);
WEFT_API void weft_painting_free(weft_painting *painting);

WEFT_API weft_point weft_painting_size(const weft_painting *painting);

// Fills `poses` with each cell's entry in the design's palette, or WEFT_NONE where it is blank.
// Fails if the sizes differ, or the design lacks a tile or a pose that a cell holds, or a
// glyph stands for several.
WEFT_API bool weft_painting_poses(const weft_painting *painting, const weft_design *design,
                                  uint32_t *poses, weft_error *error);

WEFT_END_DECLS

#endif
