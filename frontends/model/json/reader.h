// The reader of JSON map models, and its parts.
#ifndef WEFT_JSON_READER_H
#define WEFT_JSON_READER_H

#include <weft/spec.h>

#include "../design/painting.h"
#include "../design/sources.h"
#include "json.h"

// Reads a whole model into a builder, and compiles it. `origin` is the model's path. Without
// `sources`, a model that names a file is an error.
bool weft_read_model(weft_builder *builder, weft_text text, const char *origin,
                     const weft_sources *sources);

// As weft_design_parse, but the model may name files.
weft_design *weft_design_parse_with(const weft_sources *sources, const char *text, size_t size,
                                    const weft_overrides *overrides,
                                    const weft_allocator *allocator, weft_error *error);

// Reads a map into an empty painting.
bool weft_read_map(weft_painting *painting, weft_text text, weft_error *error);

// The keys that every file may have. They come first, because a later format's would be unknown.
bool weft_read_version(weft_json *json);

weft_point weft_read_size(weft_json *json, const cJSON *item);

// Whether an object's "stagger" is "even".
bool weft_read_stagger(weft_json *json, const cJSON *object, bool fallback);

// Errors go to `json`.
typedef struct weft_reader {
    weft_json *json;
    weft_builder *builder;
    const char *origin;
    const weft_sources *sources;
} weft_reader;

// Blames an item for the builder's error, unless the step is `done`. Returns whether all is well.
static inline bool weft_reader_check(weft_reader *reader, const cJSON *item, bool done) {
    return weft_json_blame(reader->json, item, done ? NULL : &reader->builder->error) && done;
}

// model.c

#define WEFT_RULE_KEYS "tiles", "tileset", "sample", "learn", "allow", "forbid", "colors"

// Reads those keys of a model or a layer, all but its source, and compiles the builder.
bool weft_read_rules(weft_reader *reader, const cJSON *model, bool has_source);

// layers.c

bool weft_read_layers(weft_reader *reader, const cJSON *list);

// fields.c

// Where the value of a field goes. A field that has no companion has NULL for it.
typedef struct weft_member {
    const weft_field *field;
    void *value, *companion;
    // The whole definition, and the member's place among the items of a list.
    struct weft_site {
        char *def;
        size_t index, count;
    } site;
} weft_member;

// Fills a zeroed definition, which then points into the document. The object may also have
// `more_keys`, unless that is NULL.
void weft_read_fields(weft_reader *reader, const cJSON *object, const weft_field *fields,
                      weft_names more_keys, void *def);

// drawing.c

void weft_read_drawing(weft_reader *reader, const cJSON *object, weft_member to);

// factors.c

void weft_read_factors(weft_reader *reader, const cJSON *object, weft_member to);
void weft_read_heights(weft_reader *reader, const cJSON *object, weft_member to);

// sources.c

// Reads the model's "sample" or "tileset", and returns whether it has one.
bool weft_read_source(weft_reader *reader, const cJSON *model);
const weft_image *weft_read_image(weft_reader *reader, const cJSON *item);
const weft_voxels *weft_read_voxels(weft_reader *reader, const cJSON *item);
void weft_read_mask(weft_reader *reader, const cJSON *item);
void weft_read_classes(weft_reader *reader, const cJSON *object, weft_member to);

// Each name that is painted, and then what it stands for.
const weft_legend_entry *weft_read_legend(weft_json *json, const cJSON *object);

// The path of the file that an item names. NULL if the item is absent or anything has gone wrong.
const char *weft_read_path(weft_reader *reader, const cJSON *item);

#define WEFT_SAMPLE_OPTION_KEYS "pattern", "neighbors", "symmetry", "wrap", "ground"

// The options that an object's WEFT_SAMPLE_OPTION_KEYS describe.
weft_sample_options weft_read_sample_options(weft_reader *reader, const cJSON *sample);

// cells.c

typedef struct weft_cells {
    uint32_t *numbers; // in the document's pool
    weft_point size;
} weft_cells;

// An object's "cells": rows, or layers of rows, of numbers below `choices`. With `blanks`, null is
// WEFT_NONE.
weft_cells weft_read_cells(weft_json *json, const cJSON *object, size_t choices, bool blanks);
void weft_read_mask_cells(weft_reader *reader, const cJSON *mask);
void weft_read_paint(weft_reader *reader, const cJSON *object, weft_member to);

// footprint.c

// Gives a tile its footprint and its sockets, and returns true, if its entry makes it large.
bool weft_read_footprint_of(weft_reader *reader, const cJSON *entry, weft_tile_def *def);

// learn.c

void weft_read_learn(weft_reader *reader, const cJSON *list);

// tiles.c

void weft_read_tiles(weft_reader *reader, const cJSON *model, bool amending);
void weft_read_pairs(weft_reader *reader, const cJSON *list, bool forbidden);

// The tile that an item names, or WEFT_NONE with an error.
weft_tile weft_read_tile(weft_reader *reader, const cJSON *item);

// An object's "turns" and "mirrored".
weft_pose weft_read_turns(weft_reader *reader, const cJSON *object);
weft_color weft_read_color(weft_json *json, const cJSON *item);

// places.c

// The place that an object's "at", "area", "side" and "depth" describe.
weft_place weft_read_place(weft_json *json, const cJSON *object);

// [x, y] or [x, y, z]. `shape` names the first for the error, and `third` stands in for z.
weft_point weft_read_point(weft_json *json, const cJSON *item, const char *shape, int32_t third);

// A side of a tile or a list of them, as a bit for each. Absent, it is 0.
uint32_t weft_read_tile_sides(weft_reader *reader, const cJSON *item);

// The same for the sides of the map, where 0 also stands for all.
uint32_t weft_read_sides(weft_json *json, const cJSON *item);

// A tile's name. A colour may be spelt in any way that "color" may.
const char *weft_read_tile_name(weft_reader *reader, const cJSON *item);

// A name or a tag, or a list of them.
weft_names weft_read_tile_names(weft_reader *reader, const cJSON *item);

// constraints.c

void weft_read_constraints(weft_reader *reader, const cJSON *list);
void weft_read_preferences(weft_reader *reader, const cJSON *list);

#endif
