// Describes the kinds "path" and "no_path".
#include "path.h"

static const weft_field offset = {.type = WEFT_FIELD_OFFSET};

static const weft_field move_fields[] = {
    {.key = "description", .type = WEFT_FIELD_COMMENT},
    {.key = "step",
     .type = WEFT_FIELD_OFFSET,
     .offset = offsetof(weft_move, step),
     .presence = WEFT_REQUIRED},
    {.key = "clear",
     .type = WEFT_FIELD_LIST,
     .offset = offsetof(weft_move, clear),
     .companion = offsetof(weft_move, clear_count),
     .fields = &offset,
     .item_size = sizeof(weft_point)},
    {.key = "solid",
     .type = WEFT_FIELD_LIST,
     .offset = offsetof(weft_move, solid),
     .companion = offsetof(weft_move, solid_count),
     .fields = &offset,
     .item_size = sizeof(weft_point)},
    {.key = "tags",
     .type = WEFT_FIELD_WORDS,
     .annex = offsetof(weft_path_def, move_tags),
     .annex_size = sizeof(weft_names)},
    {0},
};

static const weft_field move = {.type = WEFT_FIELD_OBJECT, .fields = move_fields};

static const weft_field jump_fields[] = {
    {.key = "height",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_jump, height),
     .presence = WEFT_REQUIRED},
    {.key = "reach",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_jump, reach),
     .presence = WEFT_REQUIRED},
    {0},
};

static const weft_field take_fields[] = {
    {.key = "description", .type = WEFT_FIELD_COMMENT},
    {.key = "moves",
     .type = WEFT_FIELD_WORDS,
     .offset = offsetof(weft_take, moves),
     .presence = WEFT_REQUIRED},
    {.type = WEFT_FIELD_PLACE, .offset = offsetof(weft_take, place)},
    {.key = "min",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_take, min),
     .presence = WEFT_ALTERNATIVE},
    {.key = "max",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_take, max),
     .companion = offsetof(weft_take, has_max),
     .presence = WEFT_ALTERNATIVE},
    {0},
};

static const weft_field take = {.type = WEFT_FIELD_OBJECT, .fields = take_fields};

static const weft_field lock_fields[] = {
    {.key = "key",
     .type = WEFT_FIELD_TILES,
     .offset = offsetof(weft_lock, key),
     .presence = WEFT_REQUIRED},
    {.key = "door",
     .type = WEFT_FIELD_TILES,
     .offset = offsetof(weft_lock, door),
     .presence = WEFT_REQUIRED},
    {.key = "spend",
     .type = WEFT_FIELD_FLAG,
     .offset = offsetof(weft_lock_options, spend),
     .annex = offsetof(weft_path_def, lock_options),
     .annex_size = sizeof(weft_lock_options)},
    {0},
};

static const weft_field lock = {.type = WEFT_FIELD_OBJECT, .fields = lock_fields};

// Places a field in the weft_path_options.
#define OPTION(member)                                                                        \
    .offset = offsetof(weft_path_options, member), .annex = offsetof(weft_path_def, options), \
    .annex_size = sizeof(weft_path_options)

#define END_FIELDS                                                                         \
    {.type = WEFT_FIELD_PLACE, .offset = offsetof(weft_path_end, place)}, {                \
        .key = "tiles", .type = WEFT_FIELD_TILES, .offset = offsetof(weft_path_end, tiles) \
    }

static const weft_field end_fields[] = {END_FIELDS, {0}};

static const weft_field from_fields[] = {
    END_FIELDS,
    {.key = "every", .type = WEFT_FIELD_FLAG, OPTION(every_from)},
    {0},
};

static const weft_field to_fields[] = {
    END_FIELDS,
    {.key = "every", .type = WEFT_FIELD_FLAG, OPTION(every_to)},
    {0},
};

#define END_FIELD(end, table)                                                           \
    {                                                                                   \
        .key = #end, .type = WEFT_FIELD_OBJECT, .offset = offsetof(weft_path_def, end), \
        .presence = WEFT_REQUIRED, .fields = (table),                                   \
        .if_empty = "give a place, \"tiles\" or both"                                   \
    }

#define MOVES_FIELD                                                                        \
    {                                                                                      \
        .key = "moves", .type = WEFT_FIELD_LIST, .offset = offsetof(weft_path_def, moves), \
        .companion = offsetof(weft_path_def, move_count), .fields = &move,                 \
        .item_size = sizeof(weft_move), .if_empty = "the list of moves is empty"           \
    }

static const weft_field path_fields[] = {
    WAY_FIELDS(weft_path_def),
    END_FIELD(from, from_fields),
    END_FIELD(to, to_fields),
    MOVES_FIELD,
    {.key = "ground", .type = WEFT_FIELD_TILES, OPTION(ground)},
    {.key = "jump",
     .type = WEFT_FIELD_OBJECT,
     OPTION(jump),
     .fields = jump_fields,
     .companion = offsetof(weft_path_options, has_jump)},
    {.key = "takes",
     .type = WEFT_FIELD_LIST,
     OPTION(takes),
     .companion = offsetof(weft_path_options, take_count),
     .fields = &take,
     .item_size = sizeof(weft_take)},
    {.key = "deadly_falls", .type = WEFT_FIELD_FLAG, OPTION(deadly_falls)},
    {.key = "min_steps", .type = WEFT_FIELD_INTEGER, .offset = offsetof(weft_path_def, min_steps)},
    {.key = "max_steps",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_path_def, max_steps),
     .companion = offsetof(weft_path_def, has_max_steps)},
    {.key = "locks",
     .type = WEFT_FIELD_LIST,
     .offset = offsetof(weft_path_def, locks),
     .companion = offsetof(weft_path_def, lock_count),
     .fields = &lock,
     .item_size = sizeof(weft_lock)},
    {.key = "ordered", .type = WEFT_FIELD_FLAG, OPTION(ordered)},
    {.key = "traps",
     .type = WEFT_FIELD_FLAG,
     .offset = offsetof(weft_path_def, no_traps),
     .negated = true},
    {0},
};

static const weft_field no_path_fields[] = {
    WAY_FIELDS(weft_path_def),
    END_FIELD(from, end_fields),
    END_FIELD(to, end_fields),
    MOVES_FIELD,
    {.key = "ground", .type = WEFT_FIELD_TILES, OPTION(ground)},
    {.key = "jump",
     .type = WEFT_FIELD_OBJECT,
     OPTION(jump),
     .fields = jump_fields,
     .companion = offsetof(weft_path_options, has_jump)},
    {0},
};

const weft_kind weft_path_kind = {
    .name = "path",
    .fields = path_fields,
    .size = sizeof(weft_path_def),
    .post = weft_post_path,
};

const weft_kind weft_no_path_kind = {
    .name = "no_path",
    .fields = no_path_fields,
    .size = sizeof(weft_path_def),
    .post = weft_post_no_path,
};

weft_constraint weft_map_path(weft_map *map, const weft_path_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_path_kind, .def = def});
}

weft_constraint weft_map_no_path(weft_map *map, const weft_path_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_no_path_kind, .def = def});
}
