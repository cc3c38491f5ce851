// Large tiles in a design: their art, and the objects that stand for them in a painting.
#ifndef WEFT_DESIGN_LARGE_H
#define WEFT_DESIGN_LARGE_H

#include <weft/large.h>

#include "painting.h"

// large_art.c

// Replaces the art of a whole by that of one piece, as drawn.
bool weft_cut_look(weft_builder *builder, weft_piece piece, weft_look *look);

// large.c

// Whether any layer has a large tile.
bool weft_has_large_tiles(const weft_rules *rules);

// What an object of a painting stands for. Returns false unless that is a large tile of the rules.
bool weft_find_object(const weft_rules *rules, const weft_tile_object *placed, weft_object *object);

// Where paint shows the tile that an object's large tile is like, it gets the piece in its place.
// `cells` are those of the paint. Returns false with an error in the pool.
bool weft_paint_objects(const weft_painting *painting, const weft_design *design, uint32_t *cells,
                        weft_pool *pool, weft_paint_def *paint);

#endif
