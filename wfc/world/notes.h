// Notes of how a map's constraints were asked for, so that a world can ask for them again on each
// of its blocks. A constraint that leaves no note cannot be part of a world.
#ifndef WEFT_WORLD_NOTES_H
#define WEFT_WORLD_NOTES_H

#include <weft/layout.h>

#include "../map/way.h"

typedef enum note_kind {
    NOTE_PIN,
    NOTE_BAN,
    NOTE_EDGE,
    NOTE_APART,
    NOTE_RUN,
    NOTE_CONNECTED,
} note_kind;

// A kind uses the fields that its constraint has.
typedef struct note {
    note_kind kind;
    weft_constraint first, end; // what was posted for it
    weft_place place;
    weft_names tiles, others;
    const char *word; // a socket, or a way's `via`
    uint32_t distance, axes;
    bool no_loops, no_dead_ends;
    const way *walked;
} note;

// Each copies what it is given, and returns `posted`, or WEFT_NONE if the model has an error.
weft_constraint weft_note_place(weft_map *map, weft_constraint posted, note_kind kind,
                                const weft_place *place, weft_names tiles);
weft_constraint weft_note_edge(weft_map *map, weft_constraint posted, uint32_t sides,
                               const char *socket);
weft_constraint weft_note_apart(weft_map *map, weft_constraint posted, const weft_apart_def *def);
weft_constraint weft_note_run(weft_map *map, weft_constraint posted, const weft_run_def *def);
weft_constraint weft_note_connected(weft_map *map, weft_constraint posted,
                                    const weft_connected_def *def, const way *walked);

// Adds the same constraint to another map of the same rules.
void weft_note_repeat(const note *noted, weft_map *map);

#endif
