// A recording: what the readers told a draft, whichever files they had it from. A self-contained
// model is written from it. It lives in the design's pool.
//
// The functions do nothing unless the design has a recording, and return false if out of memory.
#ifndef WEFT_DESIGN_RECORDING_H
#define WEFT_DESIGN_RECORDING_H

#include <weft/layout.h>

#include "draft.h"
#include "utf8.h"

typedef struct weft_recorded_tile {
    weft_tile_def def; // without its tags, and with the weight that it has in the end
    WEFT_ARRAY(const char *) tags;
} weft_recorded_tile;

// Two squares that may lie side by side.
typedef struct weft_recorded_pair {
    weft_pose left, right;
} weft_recorded_pair;

typedef struct weft_recording {
    weft_text model; // the JSON model that was read, if any
    WEFT_ARRAY(weft_recorded_tile) tiles;
    WEFT_ARRAY(weft_recorded_pair) pairs;
    WEFT_ARRAY(weft_sample_def) samples;
    // These two are in the order in which they were posted.
    WEFT_ARRAY(weft_paint_def) paints;
    WEFT_ARRAY(weft_weights_def) weights; // only their factors and size
    weft_names connected;                 // of the shorthand, or NULL
} weft_recording;

bool weft_record_model(weft_draft *draft, weft_text text);
bool weft_record_tile(weft_draft *draft, const weft_tile_def *def);
bool weft_record_tag(weft_draft *draft, weft_tile tile, const char *tag);
void weft_record_weight(weft_draft *draft, weft_tile tile, double weight);
bool weft_record_pair(weft_draft *draft, weft_pose left, weft_pose right);
bool weft_record_sample(weft_draft *draft, weft_sample_def def);
bool weft_record_paint(weft_draft *draft, weft_paint_def def);
bool weft_record_factors(weft_draft *draft, const weft_weights_def *def);
bool weft_record_connected(weft_draft *draft, weft_names tiles);

#endif
