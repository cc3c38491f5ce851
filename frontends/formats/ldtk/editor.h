// Writing a map into an LDtk project. Errors stick to the project's pool.
#ifndef WEFT_LDTK_EDITOR_H
#define WEFT_LDTK_EDITOR_H

#include "ldtk.h"

typedef struct ldtk_editor {
    ldtk_project project;
    const weft_writing *writing;
    const weft_design *design; // the whole, where there are layers
    ldtk_level level;          // that gets the map
    int32_t grid;
    bool is_fill;
    weft_random random; // for identifiers
} ldtk_editor;

// edit.c

// Replaces or adds a member, and takes over `item`, which is NULL if out of memory. Returns it, or
// NULL on failure.
cJSON *weft_ldtk_set(ldtk_editor *job, cJSON *object, const char *key, cJSON *item);
void weft_ldtk_set_number(ldtk_editor *job, cJSON *object, const char *key, double number);
cJSON *weft_ldtk_append(ldtk_editor *job, const cJSON *list, cJSON *item);
cJSON *weft_ldtk_pair(int32_t x, int32_t y);

// These give an object an identifier that nothing else has. The second returns it.
void weft_ldtk_give_iid(ldtk_editor *job, cJSON *object);
int32_t weft_ldtk_give_uid(ldtk_editor *job, cJSON *object);

// Empties a layer of the editor's level, and gives it that level's size.
void weft_ldtk_reset_layer(ldtk_editor *job, cJSON *layer);

// Makes the editor's level a new, empty one, which is otherwise like the one that it was.
void weft_ldtk_add_level(ldtk_editor *job);

// cells.c and entities.c, each for one of the model's layers

void weft_ldtk_write_cells(ldtk_editor *job, const weft_writing *layer);
void weft_ldtk_write_entities(ldtk_editor *job, const weft_writing *layer);

#endif
