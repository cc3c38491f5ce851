// A wave: one search for a map of a generator.
#ifndef WEFT_API_WAVE_H
#define WEFT_API_WAVE_H

#include "../render/layout.h"
#include "generator.h"
#include "search.h"
#include "stuck.h"

// What has been found out about a failure.
typedef struct weft_findings {
    weft_clash *clash; // only if the search for it was cut short; the generator keeps any other
    weft_near_miss *near_miss;
} weft_findings;

struct weft_wave {
    weft_stepper search;
    weft_generator *generator;
    weft_conflict_sample sample;
    weft_findings findings;
    const weft_color *tile_art; // every pose's pixels, once weft_wave_blend has needed them
};

// Whether the wave exists and has not run out of memory. Every public function asks this first.
static inline bool weft_wave_ok(const weft_wave *wave, weft_error *error) {
    return weft_given(wave, "wave", error) && weft_stepper_ok(&wave->search, "wave", error);
}

// Call this after changing the solver's domains or pins. Returns whether the wave is still ok.
bool weft_wave_changed(weft_wave *wave, weft_error *error);

// Whether the wave is ok, and has a finished map.
bool weft_wave_is_solved(const weft_wave *wave, weft_error *error);

// Each cell's palette index, in the pool, or NULL if out of memory.
uint32_t *weft_wave_poses(const weft_wave *wave, weft_pool *pool);

// Where the latest conflict showed, and in what.
weft_fault weft_wave_fault(const weft_wave *wave);

// The constraint's label, or NULL for WEFT_NONE.
const char *weft_wave_label(const weft_wave *wave, weft_constraint constraint);

// write.c

// The wave as the writers and the renderer take it, in the pool.
bool weft_wave_result(const weft_wave *wave, bool trouble, weft_result *result, weft_pool *pool,
                      weft_error *error);

// render.c

// The size of a map's picture. Fails if that is beyond the limits.
bool weft_measure_picture(const weft_generator *generator, const weft_write_request *request,
                          weft_extent *picture, weft_error *error);

// Fills the pixels of a picture of that size.
bool weft_draw_map(const weft_wave *wave, const weft_write_request *request, weft_extent picture,
                   uint8_t *pixels, weft_error *error);

// conflict.c

// The latest conflict in a sentence, in the pool, or NULL if out of memory.
const char *weft_conflict_sentence(const weft_wave *wave, weft_pool *pool);

// What a cell and those beside it can still hold, likewise.
const char *weft_surroundings_sentence(const weft_wave *wave, weft_cell cell, weft_pool *pool);

void weft_add_conflict(weft_reply *reply, const char *key, const weft_wave *wave);

// findings.c

// Why the map is impossible, or NULL. The wave or its generator owns it.
const weft_clash *weft_wave_clash(const weft_wave *wave, weft_error *error);

// If the wave gave up, a map that lacks only a few constraints, or NULL. An error goes to the pool.
const weft_near_miss *weft_wave_near_miss(const weft_wave *wave, weft_pool *pool);

void weft_findings_clear(weft_findings *findings);

// explain.c

// Adds the explanation of a wave that is impossible or gave up.
void weft_add_explanation(weft_reply *reply, const char *key, const weft_wave *wave);

// The cells to look at. A wave that has not failed has none. Returns false if out of memory.
bool weft_wave_marks(const weft_wave *wave, weft_marks *marks, weft_pool *pool);

#endif
