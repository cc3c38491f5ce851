// What the writers of all formats share.
#ifndef WEFT_COMMON_WRITING_H
#define WEFT_COMMON_WRITING_H

#include <weft/ways.h>
#include <weft/write.h>

#include "../../render/walks.h"
#include "../io/destination.h"

// One map on its way to a destination. A writer records any failure in the pool, and may stop early
// once the sink has failed, which its caller reports.
typedef struct weft_writing {
    const weft_destination *destination;
    weft_sink *sink; // the destination's
    const weft_result *result;
    const weft_rules *rules;
    weft_point size;
    weft_write_options options; // with their defaults filled in
    weft_pool *pool;
} weft_writing;

// What a map has on one layer, as a map of that layer alone. It lives in the writing's pool, and is
// the writing itself if there are no layers. Returns NULL if out of memory.
const weft_writing *weft_writing_layer(const weft_writing *writing, size_t layer);

// The walk of one of the map's paths, or NULL if the map is unfinished or has none. Free it with
// weft_walk_free.
weft_walk *weft_writing_walk(const weft_writing *writing, size_t path);

// The walks and the marks that go over the map's picture. `layout` must outlive it.
weft_overlay weft_writing_overlay(const weft_writing *writing, const weft_layout *layout);

// A painter of the result, as the options ask for it, or NULL if out of memory.
weft_painter *weft_writing_painter(const weft_writing *writing, const weft_result *result);

// Whether a picture of the design's maps is within the limits of every picture.
bool weft_check_picture(const weft_design *design, const weft_write_options *options,
                        weft_error *error);

// Whether the design's maps are not of cubes.
bool weft_is_flat(const weft_design *design);

#endif
