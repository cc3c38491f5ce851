// The writer of each format.
#ifndef WEFT_WRITE_WRITERS_H
#define WEFT_WRITE_WRITERS_H

#include <weft/support.h>
#include <weft/ways.h>
#include <weft/write.h>

#include "../../render/walks.h"

// One map on its way to a stream. A writer records any failure in the pool, and may stop early
// once the stream has an error, which its caller reports.
typedef struct weft_writing {
    FILE *stream;
    const weft_result *result;
    const weft_rules *rules;
    weft_point size;
    weft_write_options options; // with their defaults filled in
    weft_pool *pool;
} weft_writing;

// The walk of one of the map's paths, or NULL if the map is unfinished or has none. Free it with
// weft_walk_free.
weft_walk *weft_writing_walk(const weft_writing *writing, size_t path);

void weft_write_text(const weft_writing *writing);
void weft_write_png(const weft_writing *writing);
void weft_write_json(const weft_writing *writing);
void weft_write_csv(const weft_writing *writing);
void weft_write_classic(const weft_writing *writing);
void weft_write_tmx(const weft_writing *writing);
void weft_write_tmj(const weft_writing *writing);
void weft_write_vox(const weft_writing *writing);
void weft_write_gif(const weft_writing *writing);

// The walks and the marks that go over the map's picture. `layout` must outlive it.
weft_overlay weft_writing_overlay(const weft_writing *writing, const weft_layout *layout);

// A picture of every palette entry, in rows.
typedef struct weft_sheet {
    const char *path;
    uint32_t columns, rows;
} weft_sheet;

// Writes the sheet beside the map.
bool weft_write_sheet(const weft_writing *writing, weft_sheet *sheet);

#endif
