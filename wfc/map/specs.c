// Posts the specs of a map's constraints, and keeps a copy of each.
#include <weft/stamp.h>

#include "map_data.h"

static size_t factor_count(weft_point size) {
    return (size_t)size.x * (size_t)size.y * (size_t)WEFT_MAX(size.z, 1);
}

static void copy_paint(weft_map *map, weft_paint_def *paint) {
    size_t words = weft_bits_words(map->rules->pose_count);
    paint->cells = weft_copy(map->pool, paint->cells, map->cell_count, sizeof *paint->cells);
    paint->sets = weft_copy(map->pool, paint->sets, paint->set_count * words, sizeof *paint->sets);
}

// Where a field is: in which definition, and in which of how many items of a list.
typedef struct site {
    char *def;
    size_t index, count;
} site;

static void copy_drawing(weft_map *map, weft_drawing *drawing) {
    size_t count = factor_count(drawing->size);
    weft_names *cells = WEFT_NEW(map->pool, weft_names, count);
    for (size_t k = 0; cells && k < count; k++)
        cells[k] = weft_copy_names(map->pool, drawing->cells[k]);
    drawing->cells = cells;
}

// Returns the site's part of the annex, or NULL. The first item has all of it copied.
static char *copy_annex(weft_map *map, const weft_field *field, site at) {
    char *annex = NULL;
    memcpy(&annex, at.def + field->annex, sizeof annex);
    if (annex && at.index == 0)
        annex = weft_copy(map->pool, annex, at.count, field->annex_size);
    memcpy(at.def + field->annex, &annex, sizeof annex);
    return annex ? annex + at.index * field->annex_size : NULL;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the kinds' tables of fields
static void copy_field(weft_map *map, const weft_field *field, char *def, site at);

static void copy_fields(weft_map *map, const weft_field *fields, char *def, site at) {
    for (const weft_field *field = fields; def && field->type != WEFT_FIELD_END; field++)
        copy_field(map, field, def, at);
}

static const void *copy_list(weft_map *map, const weft_field *list, const void *items, size_t count,
                             char *def) {
    char *copy = count > 0 ? weft_copy(map->pool, items, count, list->item_size) : NULL;
    for (size_t k = 0; copy && k < count; k++)
        copy_field(map, list->fields, copy + k * list->item_size, (site){def, k, count});
    return copy;
}

// Replaces what the field's member points to by a copy that the map owns.
static void copy_field(weft_map *map, const weft_field *field, char *def, site at) {
    def = field->annex ? copy_annex(map, field, at) : def;
    if (!def)
        return;
    void *member = def + field->offset;
    const void *companion = def + field->companion;
    if (field->type == WEFT_FIELD_TEXT) {
        const char **text = member;
        *text = *text ? weft_copy_text(map->pool, *text) : NULL;
    } else if (field->type == WEFT_FIELD_TILES || field->type == WEFT_FIELD_WORDS) {
        weft_names *names = member;
        *names = weft_copy_names(map->pool, *names);
    } else if (field->type == WEFT_FIELD_OBJECT) {
        copy_fields(map, field->fields, member, at);
    } else if (field->type == WEFT_FIELD_LIST) {
        // The member's own pointer type is not known here, so it is handled as bytes.
        const void *items = NULL;
        memcpy(&items, member, sizeof items);
        items = copy_list(map, field, items, *(const size_t *)companion, at.def);
        memcpy(member, &items, sizeof items);
    } else if (field->type == WEFT_FIELD_FACTORS ||
               (field->type == WEFT_FIELD_HEIGHTS && *(const double **)member)) {
        const double **factors = member;
        *factors = weft_copy(map->pool, *factors, factor_count(*(const weft_point *)companion),
                             sizeof **factors);
    } else if (field->type == WEFT_FIELD_PAINT) {
        copy_paint(map, member);
    } else if (field->type == WEFT_FIELD_DRAWING) {
        copy_drawing(map, member);
    }
}
// NOLINTEND(misc-no-recursion)

static void keep(weft_map *map, const weft_kind *kind, const weft_spec *spec,
                 weft_constraint first) {
    char *def = weft_copy(map->pool, spec->def, 1, kind->size);
    copy_fields(map, kind->fields, def, (site){def, 0, 1});
    posted_spec posted = {
        .kind = kind,
        .def = def,
        .description = spec->description ? weft_copy_text(map->pool, spec->description) : NULL,
        .first = first,
        .end = (weft_constraint)weft_model_constraint_count(map->model),
    };
    for (weft_constraint part = first; spec->label && part < posted.end; part++)
        weft_model_set_label(map->model, part, spec->label);
    (void)WEFT_PUSH(map->pool, map->specs, posted);
}

weft_constraint weft_map_add(weft_map *map, const weft_spec *spec) {
    const weft_kind *kind = spec->kind->same_as ? spec->kind->same_as : spec->kind;
    weft_constraint first = kind->post(map, spec->def);
    // Only a definition that has passed the kind's checks is safe to copy.
    if (!weft_pool_error(map->pool))
        keep(map, kind, spec, first);
    return weft_pool_error(map->pool) ? WEFT_NONE : first;
}

size_t weft_map_spec_count(const weft_map *map) {
    return map->specs.count;
}

weft_spec weft_map_spec(const weft_map *map, size_t index) {
    const posted_spec *posted = &map->specs.items[index];
    return (weft_spec){posted->kind, posted->def, weft_model_label(map->model, posted->first),
                       posted->description};
}

void weft_map_drop_preferences(const weft_map *map, weft_solver *solver) {
    for (size_t k = 0; k < map->specs.count; k++)
        if (map->specs.items[k].kind->is_preference)
            weft_solver_enable(solver, map->specs.items[k].first, false);
}
