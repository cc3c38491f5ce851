// Writes the specs of a map's constraints, as their kinds' tables of fields describe them.
#include <weft/bits.h>
#include <weft/spec.h>

#include "packer.h"

// Where a field is: in which definition, and in which item of a list.
typedef struct site {
    const char *def;
    size_t index;
} site;

// A member of a definition, on its way into an object or a list.
typedef struct entry {
    const weft_packer *packer;
    cJSON *parent;
    const weft_field *field;
    const void *value, *companion;
    site site;
} entry;

static bool pack_field(const weft_packer *packer, cJSON *parent, const weft_field *field,
                       const char *def, site at);
static void pack_fields(const weft_packer *packer, cJSON *object, const weft_field *fields,
                        const char *def, site at);

static cJSON *add(entry at, cJSON *item) {
    return weft_pack_add(at.packer, at.parent, at.field->key, item);
}

// Zero goes without saying, unless the key is required or a flag says that it was given.
static bool needs_saying(entry at, bool is_zero) {
    return !is_zero || at.field->presence == WEFT_REQUIRED ||
           (at.companion && *(const bool *)at.companion);
}

static void pack_text(entry at) {
    const char *text = *(const char *const *)at.value;
    if (text)
        add(at, cJSON_CreateString(text));
}

static void pack_tiles(entry at) {
    weft_names names = *(const weft_names *)at.value;
    if (names && !names[1])
        add(at, cJSON_CreateString(names[0]));
    else
        weft_pack_names(at.packer, at.parent, at.field->key, names);
}

static void pack_flag(entry at) {
    bool flag = *(const bool *)at.value;
    if (needs_saying(at, !flag))
        add(at, cJSON_CreateBool(flag != at.field->negated));
}

static void pack_integer(entry at) {
    uint32_t number = *(const uint32_t *)at.value;
    if (needs_saying(at, number == 0))
        add(at, cJSON_CreateNumber(number));
}

static void pack_real(entry at) {
    double number = *(const double *)at.value;
    if (needs_saying(at, number == 0))
        add(at, cJSON_CreateNumber(number));
}

static void pack_choice(entry at) {
    uint32_t choice = *(const uint32_t *)at.value;
    if (choice > 0)
        add(at, cJSON_CreateString(at.field->words[choice - 1]));
}

static void add_sides(entry at, const char *key, uint32_t sides) {
    const char *names[WEFT_MAX_SIDES + 1] = {0}, **end = names;
    WEFT_EACH_BIT (side, &(uint64_t){sides}, 1)
        *end++ = weft_grid_side_name(WEFT_GRID_CUBE, side);
    if (names[1])
        weft_pack_names(at.packer, at.parent, key, names);
    else
        weft_pack_word(at.packer, at.parent, key, names[0] ? names[0] : "all");
}

static void pack_sides(entry at) {
    uint32_t sides = *(const uint32_t *)at.value;
    if (needs_saying(at, sides == 0))
        add_sides(at, at.field->key, sides);
}

static cJSON *new_point(weft_point point) {
    return cJSON_CreateIntArray((int[]){point.x, point.y, point.z}, point.z ? 3 : 2);
}

static void pack_offset(entry at) {
    add(at, new_point(*(const weft_point *)at.value));
}

static cJSON *new_area(weft_point at, weft_point size) {
    if (at.z == 0 && size.z <= 1)
        return cJSON_CreateIntArray((int[]){at.x, at.y, size.x, size.y}, 4);
    return cJSON_CreateIntArray((int[]){at.x, at.y, at.z, size.x, size.y, WEFT_MAX(size.z, 1)}, 6);
}

static void pack_place(entry at) {
    const weft_place *place = at.value;
    if (place->kind == WEFT_AT)
        weft_pack_add(at.packer, at.parent, "at", new_point(place->at));
    if (place->kind == WEFT_AREA)
        weft_pack_add(at.packer, at.parent, "area", new_area(place->at, place->size));
    if (place->kind == WEFT_SIDE)
        add_sides(at, "side", place->sides);
    if (place->kind == WEFT_SIDE && place->depth > 0)
        weft_pack_number(at.packer, at.parent, "depth", place->depth);
}

static bool is_zero_number(const weft_field *field, const void *value) {
    if (field->type == WEFT_FIELD_SHARE)
        return *(const double *)value == 0;
    return field->type == WEFT_FIELD_INTEGER && *(const uint32_t *)value == 0;
}

static bool are_zero(const weft_field *fields, const char *def) {
    for (const weft_field *field = fields; field->type != WEFT_FIELD_END; field++)
        if (!is_zero_number(field, def + field->offset))
            return false;
    return true;
}

static void pack_object(entry at) {
    if (!at.field->key || needs_saying(at, are_zero(at.field->fields, at.value)))
        pack_fields(at.packer, add(at, cJSON_CreateObject()), at.field->fields, at.value, at.site);
}

static void pack_list(entry at) {
    size_t count = *(const size_t *)at.companion;
    const char *items = NULL;
    memcpy(&items, at.value, sizeof items);
    bool wanted = count > 0 || at.field->presence == WEFT_REQUIRED;
    cJSON *list = wanted ? add(at, cJSON_CreateArray()) : NULL;
    for (size_t k = 0; k < count; k++)
        pack_field(at.packer, list, at.field->fields, items + k * at.field->item_size,
                   (site){at.site.def, k});
}

static void pack_grid(entry at) {
    const double *grid = *(const double *const *)at.value;
    if (grid)
        weft_pack_grid(at.packer, at.parent,
                       at.field->type == WEFT_FIELD_HEIGHTS ? "heights" : "factors", grid,
                       *(const weft_point *)at.companion);
}

static void pack_poses(const weft_packer *packer, cJSON *list, const uint64_t *set, size_t words) {
    const weft_rules *rules = packer->design->rules;
    WEFT_EACH_BIT (index, set, words) {
        weft_pose pose = weft_rules_pose(rules, index);
        cJSON *object = weft_pack_add(packer, list, NULL, cJSON_CreateObject());
        weft_pack_word(packer, object, "name", weft_rules_tile_name(rules, pose.tile));
        weft_pack_turns(packer, object, pose);
    }
}

static void pack_paint(entry at) {
    const weft_packer *packer = at.packer;
    const weft_paint_def *def = at.value;
    size_t words = weft_bits_words(weft_rules_pose_count(packer->design->rules));
    cJSON *palette = weft_pack_add(packer, at.parent, "palette", cJSON_CreateArray());
    for (size_t k = 0; k < def->set_count; k++)
        pack_poses(packer, weft_pack_add(packer, palette, NULL, cJSON_CreateArray()),
                   def->sets + k * words, words);
    weft_pack_cells(packer, at.parent, def->cells, *(const weft_point *)at.companion);
}

static void pack_drawn_cell(const weft_packer *packer, cJSON *row, weft_names names) {
    if (names && names[1])
        weft_pack_names(packer, row, NULL, names);
    else
        weft_pack_add(packer, row, NULL, names ? cJSON_CreateString(*names) : cJSON_CreateNull());
}

static void pack_drawing(entry at) {
    const weft_packer *packer = at.packer;
    const weft_drawing *drawing = at.value;
    const weft_names *cell = drawing->cells;
    cJSON *list = weft_pack_add(packer, at.parent, "cells", cJSON_CreateArray()), *rows = list;
    for (int32_t line = 0; line < drawing->size.y * WEFT_MAX(drawing->size.z, 1); line++) {
        if (packer->grid == WEFT_GRID_CUBE && line % drawing->size.y == 0)
            rows = weft_pack_add(packer, list, NULL, cJSON_CreateArray());
        cJSON *row = weft_pack_add(packer, rows, NULL, cJSON_CreateArray());
        for (int32_t x = 0; x < drawing->size.x; x++)
            pack_drawn_cell(packer, row, *cell++);
    }
}

// A comment has no member, and a map keeps classes as paint.
static void (*const packers[])(entry at) = {
    [WEFT_FIELD_COMMENT] = NULL,         [WEFT_FIELD_TEXT] = pack_text,
    [WEFT_FIELD_TILES] = pack_tiles,     [WEFT_FIELD_FLAG] = pack_flag,
    [WEFT_FIELD_INTEGER] = pack_integer, [WEFT_FIELD_SHARE] = pack_real,
    [WEFT_FIELD_POSITIVE] = pack_real,   [WEFT_FIELD_CHOICE] = pack_choice,
    [WEFT_FIELD_SIDES] = pack_sides,     [WEFT_FIELD_OFFSET] = pack_offset,
    [WEFT_FIELD_OBJECT] = pack_object,   [WEFT_FIELD_LIST] = pack_list,
    [WEFT_FIELD_DRAWING] = pack_drawing, [WEFT_FIELD_PLACE] = pack_place,
    [WEFT_FIELD_FACTORS] = pack_grid,    [WEFT_FIELD_HEIGHTS] = pack_grid,
    [WEFT_FIELD_PAINT] = pack_paint,     [WEFT_FIELD_CLASSES] = NULL,
    [WEFT_FIELD_WORDS] = pack_tiles,
};

static const char *annex_at(const weft_field *field, site at) {
    const char *annex = NULL;
    memcpy(&annex, at.def + field->annex, sizeof annex);
    return annex ? annex + at.index * field->annex_size : NULL;
}

// Returns whether the parent has the field's key afterwards.
static bool pack_field(const weft_packer *packer, cJSON *parent, const weft_field *field,
                       const char *def, site at) {
    def = field->annex ? annex_at(field, at) : def;
    if (def && packers[field->type])
        packers[field->type]((entry){packer, parent, field, def + field->offset,
                                     field->companion ? def + field->companion : NULL, at});
    return field->key && weft_json_get(parent, field->key);
}

static void pack_fields(const weft_packer *packer, cJSON *object, const weft_field *fields,
                        const char *def, site at) {
    weft_field first_alternative = {0};
    bool has_alternative = false;
    for (const weft_field *field = fields; field->type != WEFT_FIELD_END; field++) {
        bool written = pack_field(packer, object, field, def, at);
        if (field->presence != WEFT_ALTERNATIVE)
            continue;
        has_alternative = has_alternative || written;
        if (!first_alternative.key)
            first_alternative = *field;
    }
    // One of them must be there, even if all are zero.
    if (first_alternative.key && !has_alternative) {
        first_alternative.presence = WEFT_REQUIRED;
        pack_field(packer, object, &first_alternative, def, at);
    }
}

static void pack_specs(const weft_packer *packer, cJSON *model, const char *key, bool preferences) {
    const weft_map *map = packer->design->map;
    cJSON *list = NULL;
    for (size_t k = 0; k < weft_map_spec_count(map); k++) {
        weft_spec spec = weft_map_spec(map, k);
        if (spec.kind->is_preference != preferences)
            continue;
        list = list ? list : weft_pack_add(packer, model, key, cJSON_CreateArray());
        cJSON *object = weft_pack_add(packer, list, NULL, cJSON_CreateObject());
        weft_pack_word(packer, object, "type", spec.kind->name);
        if (spec.description)
            weft_pack_word(packer, object, "description", spec.description);
        pack_fields(packer, object, spec.kind->fields, spec.def, (site){spec.def, 0});
    }
}

void weft_pack_constraints(const weft_packer *packer, cJSON *model) {
    pack_specs(packer, model, "constraints", false);
    pack_specs(packer, model, "preferences", true);
}
