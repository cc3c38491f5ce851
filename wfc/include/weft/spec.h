// A map's constraints as data. A *kind* describes one type of constraint, and a *spec* is one
// constraint of a kind. A map keeps the spec of everything that weft_map_pin and its like add to
// it, so that it can be written to a file, or added to another map or to the blocks of a world.
//
// Only the library makes kinds and fields. Later releases may add members and types to them.
#ifndef WEFT_SPEC_H
#define WEFT_SPEC_H

#include <weft/ways.h>

WEFT_BEGIN_DECLS

// Each comment gives the C type of the field's member. A member that is not given is zero.
typedef enum weft_field_type {
    WEFT_FIELD_END,      // follows the last field of a table
    WEFT_FIELD_COMMENT,  // none: a text that is ignored
    WEFT_FIELD_TEXT,     // const char *
    WEFT_FIELD_TILES,    // weft_names
    WEFT_FIELD_FLAG,     // bool
    WEFT_FIELD_INTEGER,  // uint32_t
    WEFT_FIELD_SHARE,    // double, from 0 to 1
    WEFT_FIELD_POSITIVE, // double, above 0
    WEFT_FIELD_CHOICE,   // uint32_t: one of `words`, counting from 1
    WEFT_FIELD_SIDES,    // uint32_t: sides of the map, as in a weft_place
    WEFT_FIELD_OFFSET,   // weft_point
    WEFT_FIELD_OBJECT,   // a struct, which `fields` describes
    WEFT_FIELD_LIST,     // a pointer to items, each of which is described by the one field `fields`
    // These have several keys, which follow from the type.
    WEFT_FIELD_PLACE,   // weft_place
    WEFT_FIELD_FACTORS, // const double *, as in a weft_weights_def
    WEFT_FIELD_HEIGHTS, // const double *, as in a weft_biomes_def
    WEFT_FIELD_PAINT,   // weft_paint_def
    WEFT_FIELD_CLASSES, // weft_paint_def, which is read from a file of classes
    WEFT_FIELD_DRAWING, // weft_drawing
    WEFT_FIELD_WORDS,   // weft_names that are not those of tiles; it has one key
} weft_field_type;

typedef enum weft_presence {
    WEFT_OPTIONAL,
    WEFT_REQUIRED,
    WEFT_ALTERNATIVE, // at least one such field of the table must be given
} weft_presence;

// A key of a constraint in a model, and the member of its definition that holds the value.
typedef struct weft_field {
    const char *key;
    weft_field_type type;
    weft_presence presence;
    size_t offset;
    // The offset of a second member, or 0. For a number or an object it is the bool that says that
    // it was given, for a list the size_t that counts it, and for a grid the weft_point of its
    // size.
    size_t companion;
    bool negated; // the flag is true unless it is given, and its member holds the opposite
    weft_names words;
    const struct weft_field *fields;
    size_t item_size;     // of a list
    const char *if_empty; // the error for an empty list or object, or NULL if it may be empty
    // For a member that its struct had no room for: the offset, in the whole definition, of a
    // pointer to where it is instead, or 0. That points to one thing of `annex_size` bytes, or to
    // one for each item if the field is in a list. `offset` and `companion` count from there. If
    // the pointer is NULL, the member is not given.
    size_t annex, annex_size;
} weft_field;

// What a constraint asks of an endless world, where it holds around every cell.
typedef struct weft_reach {
    uint32_t cells;                    // how far away along x or y a change can break it
    uint32_t least_period;             // of a tiling that obeys it when it repeats
    const weft_connected_def *network; // what it keeps in one piece across blocks, or NULL
} weft_reach;

typedef struct weft_kind {
    const char *name; // its "type" in a model
    const weft_field *fields;
    size_t size; // of its definition
    // Checks a definition, and adds propagators to the map's model. Returns the first of them.
    weft_constraint (*post)(weft_map *map, const void *def);
    // NULL if the constraint speaks of a whole map, and so has no meaning in a world.
    weft_reach (*reach)(const void *def);
    // Instead of those two: the kind of which this is another spelling, with the same definition.
    const struct weft_kind *same_as;
    bool is_preference; // it stands among a model's "preferences", not its "constraints"
} weft_kind;

typedef struct weft_spec {
    const weft_kind *kind;
    const void *def;
    const char *label;       // what messages call it, or NULL
    const char *description; // the designer's own, or NULL
} weft_spec;

// Every kind of constraint, and then NULL.
WEFT_API const weft_kind *const *weft_constraint_kinds(void);

// Adds a constraint as weft_map_pin and its like do.
WEFT_API weft_constraint weft_map_add(weft_map *map, const weft_spec *spec);

// The constraints that have been added, in order. The map owns what a spec points to.
WEFT_API size_t weft_map_spec_count(const weft_map *map);
WEFT_API weft_spec weft_map_spec(const weft_map *map, size_t index);

WEFT_END_DECLS

#endif
