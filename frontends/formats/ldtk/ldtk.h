// LDtk's projects.
//
// A project is held as its own JSON, so whatever weft does not understand passes through. Levels
// that are saved in files of their own are put in place of their stubs. Errors stick to the
// document's pool.
#ifndef WEFT_LDTK_LDTK_H
#define WEFT_LDTK_LDTK_H

#include "../../model/json/json.h"
#include "../common/format.h"

#define WEFT_LDTK ".ldtk"

enum { MOST_LDTK_PIXELS = 1 << 24, FLIP_X = 1, FLIP_Y = 2 };

extern const weft_file_format weft_ldtk_format;

// What a design or a painting keeps of its project, for writing.
typedef struct weft_ldtk_source {
    const char *path; // a full one
    const weft_path_queries *paths;
    const char *text; // with all its levels
    size_t level;     // the one that was read, or the first
} weft_ldtk_source;

typedef struct ldtk_level {
    cJSON *item, *world; // the second has it among its "levels", and may be the project
} ldtk_level;

typedef struct ldtk_project {
    weft_json json;
    const char *path;                // without a level's name
    WEFT_ARRAY(const char *) inputs; // its files
    WEFT_ARRAY(ldtk_level) levels;
    size_t first, end; // of the levels that the path stands for
} ldtk_project;

// project.c

// Close the project's document even if these fail.
bool weft_ldtk_load(ldtk_project *project, const weft_file_system *files, const char *path,
                    const weft_allocator *allocator);
bool weft_ldtk_reopen(ldtk_project *project, const weft_ldtk_source *source,
                      const weft_allocator *allocator);

// NULL if out of memory.
const weft_ldtk_source *weft_ldtk_keep(const ldtk_project *project, const weft_file_system *files,
                                       weft_pool *pool);

// Values that must be there. They give "" and `min` on an error.
const char *weft_ldtk_text(ldtk_project *project, const cJSON *object, const char *key);
int32_t weft_ldtk_number(ldtk_project *project, const cJSON *object, const char *key, int32_t min,
                         int32_t max);

// The "layers", "entities" or "tilesets" that the project defines.
cJSON *weft_ldtk_definitions(const ldtk_project *project, const char *kind);

// The one of those with the uid that `object` has under `key`, or NULL.
const cJSON *weft_ldtk_definition(const ldtk_project *project, const char *kind,
                                  const cJSON *object, const char *key);

// How many cells of that grid cover a level.
weft_point weft_ldtk_size(ldtk_project *project, const cJSON *level, int32_t grid);

bool weft_ldtk_is(const cJSON *layer, const char *type);

// The name of the tile for one of an IntGrid layer's values, in the document's pool.
const char *weft_ldtk_value_name(ldtk_project *project, const cJSON *layer, const cJSON *value);

// Finds a tile's place in its tileset's picture. Returns whether the tileset has it.
bool weft_ldtk_find_tile(ldtk_project *project, const cJSON *tileset, int64_t id,
                         weft_point *corner);

weft_pose weft_ldtk_pose(int32_t flips);

// painting.c

// One layer of a painting. Tiles may be stacked on a cell, so a layer of LDtk can give several.
typedef struct ldtk_sheet {
    const char *name;
    uint32_t height; // in the stack
    bool visible, is_painted;
    int32_t grid;
} ldtk_sheet;

typedef WEFT_ARRAY(ldtk_sheet) ldtk_sheets;

// What an entry of a painting's palette is drawn with: an IntGrid value, or else a tileset.
typedef struct ldtk_look {
    const cJSON *value, *tileset;
} ldtk_look;

typedef WEFT_ARRAY(ldtk_look) ldtk_looks;

// The IntGrid and tile layers of the project's chosen levels, from the bottom up.
ldtk_sheets weft_ldtk_sheets(ldtk_project *project);

// Reads those layers of a level, which have one grid. The painting's pool gets no error but a lack
// of memory or a limit.
ldtk_looks weft_ldtk_paint(ldtk_project *project, const cJSON *level, const ldtk_sheets *sheets,
                           weft_painting *painting);

// The cell under an entity or a tile, or WEFT_NONE if it is off the map.
weft_cell weft_ldtk_cell_of(ldtk_project *project, const cJSON *item, int32_t grid,
                            weft_point size);

// The grid that a level is filled on: the one that most of the layers have.
int32_t weft_ldtk_usual_grid(const ldtk_sheets *sheets);

bool weft_read_ldtk_painting(weft_painting *painting, const weft_loader *loader, const char *path,
                             weft_error *error);

// sample.c

bool weft_read_ldtk_sample(weft_builder *builder, const char *path, weft_sample_options options);

#endif
