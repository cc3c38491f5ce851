// Keeps and repeats the definitions of a map's constraints.
#include "notes.h"

static weft_constraint keep(weft_map *map, weft_constraint posted, note noted) {
    if (posted == WEFT_NONE)
        return WEFT_NONE;
    noted.first = posted;
    noted.end = (weft_constraint)weft_model_constraint_count(map->model);
    noted.tiles = weft_copy_names(map->pool, noted.tiles);
    noted.others = weft_copy_names(map->pool, noted.others);
    if (noted.word)
        noted.word = weft_copy_text(map->pool, noted.word);
    (void)WEFT_PUSH(map->pool, map->notes, noted);
    return weft_pool_error(map->pool) ? WEFT_NONE : posted;
}

weft_constraint weft_note_place(weft_map *map, weft_constraint posted, note_kind kind,
                                const weft_place *place, weft_names tiles) {
    return keep(map, posted,
                (note){.kind = kind, .place = place ? *place : (weft_place){0}, .tiles = tiles});
}

weft_constraint weft_note_edge(weft_map *map, weft_constraint posted, uint32_t sides,
                               const char *socket) {
    weft_place place = {.kind = WEFT_SIDE, .sides = sides};
    return keep(map, posted, (note){.kind = NOTE_EDGE, .place = place, .word = socket});
}

weft_constraint weft_note_apart(weft_map *map, weft_constraint posted, const weft_apart_def *def) {
    return keep(map, posted,
                (note){.kind = NOTE_APART,
                       .tiles = def->tiles,
                       .others = def->others,
                       .distance = def->min_distance});
}

weft_constraint weft_note_run(weft_map *map, weft_constraint posted, const weft_run_def *def) {
    return keep(
        map, posted,
        (note){.kind = NOTE_RUN, .tiles = def->tiles, .distance = def->max, .axes = def->axes});
}

weft_constraint weft_note_connected(weft_map *map, weft_constraint posted,
                                    const weft_connected_def *def, const way *walked) {
    return keep(map, posted,
                (note){.kind = NOTE_CONNECTED,
                       .tiles = def->way.tiles,
                       .word = def->way.via,
                       .no_loops = def->no_loops,
                       .no_dead_ends = def->no_dead_ends,
                       .walked = weft_copy(map->pool, walked, 1, sizeof *walked)});
}

void weft_note_repeat(const note *noted, weft_map *map) {
    switch (noted->kind) {
    case NOTE_PIN:
        weft_map_pin(map, &noted->place, noted->tiles);
        break;
    case NOTE_BAN:
        weft_map_ban(map, &noted->place, noted->tiles);
        break;
    case NOTE_EDGE:
        weft_map_edge(map, noted->place.sides, noted->word);
        break;
    case NOTE_APART:
        weft_map_apart(map, &(weft_apart_def){.tiles = noted->tiles,
                                              .others = noted->others,
                                              .min_distance = noted->distance});
        break;
    case NOTE_RUN:
        weft_map_run(map, &(weft_run_def){
                              .tiles = noted->tiles, .max = noted->distance, .axes = noted->axes});
        break;
    case NOTE_CONNECTED:
        weft_map_connected(map, &(weft_connected_def){.way = {noted->tiles, noted->word},
                                                      .no_dead_ends = noted->no_dead_ends});
        break;
    }
}
