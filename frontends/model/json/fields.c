// Reads an object into a definition, as a table of fields describes it.
#include <float.h>

#include <stdio.h>

#include "reader.h"

typedef struct weft_site site;

static void read_field(weft_reader *reader, const weft_field *field, const cJSON *item, char *def,
                       site at);
static void read_fields(weft_reader *reader, const cJSON *object, const weft_field *fields,
                        weft_names more_keys, char *def, site at);

static void read_comment(weft_reader *reader, const cJSON *item, weft_member to) {
    (void)to;
    weft_json_text(reader->json, item);
}

static void read_text(weft_reader *reader, const cJSON *item, weft_member to) {
    *(const char **)to.value = weft_json_text(reader->json, item);
}

static void read_tiles(weft_reader *reader, const cJSON *item, weft_member to) {
    *(weft_names *)to.value = weft_read_tile_names(reader, item);
}

static void read_words(weft_reader *reader, const cJSON *item, weft_member to) {
    *(weft_names *)to.value = weft_json_names(reader->json, item);
}

static void read_flag(weft_reader *reader, const cJSON *item, weft_member to) {
    *(bool *)to.value = weft_json_flag(reader->json, item, false) != to.field->negated;
}

static void mark_as_given(weft_member to) {
    if (to.companion)
        *(bool *)to.companion = true;
}

static void read_integer(weft_reader *reader, const cJSON *item, weft_member to) {
    *(uint32_t *)to.value = (uint32_t)weft_json_integer(reader->json, item, 0, INT32_MAX, 0);
    mark_as_given(to);
}

static void read_share(weft_reader *reader, const cJSON *item, weft_member to) {
    *(double *)to.value = weft_json_number(reader->json, item, 0, 1, 0);
    mark_as_given(to);
}

static void read_positive(weft_reader *reader, const cJSON *item, weft_member to) {
    *(double *)to.value = weft_json_number(reader->json, item, 0, DBL_MAX, 0);
    if (*(double *)to.value == 0)
        weft_json_fail(reader->json, item, "expected a number above 0");
}

static void read_choice(weft_reader *reader, const cJSON *item, weft_member to) {
    *(uint32_t *)to.value =
        weft_json_choice(reader->json, item, to.field->key, to.field->words) + 1;
}

static void read_sides(weft_reader *reader, const cJSON *item, weft_member to) {
    *(uint32_t *)to.value = weft_read_sides(reader->json, item);
}

static void read_offset(weft_reader *reader, const cJSON *item, weft_member to) {
    *(weft_point *)to.value = weft_read_point(reader->json, item, "[dx, dy]", 0);
}

static void read_place(weft_reader *reader, const cJSON *item, weft_member to) {
    *(weft_place *)to.value = weft_read_place(reader->json, item);
}

static void check_not_empty(weft_json *json, const cJSON *item, const weft_field *field) {
    if (field->if_empty && !item->child)
        weft_json_fail(json, item, "%s", field->if_empty);
}

static void read_object(weft_reader *reader, const cJSON *item, weft_member to) {
    read_fields(reader, item, to.field->fields, NULL, to.value, to.site);
    mark_as_given(to);
    check_not_empty(reader->json, item, to.field);
}

static void read_list(weft_reader *reader, const cJSON *list, weft_member to) {
    weft_json *json = reader->json;
    size_t size = to.field->item_size, *count = to.companion;
    site at = {to.site.def, 0, (size_t)cJSON_GetArraySize(list)};
    char *items = weft_alloc(json->pool, at.count, size);
    memcpy(to.value, &items, sizeof items);
    WEFT_EACH_ITEM (json, item, list) {
        at.index = (*count)++;
        read_field(reader, to.field->fields, item, items + size * at.index, at);
    }
    check_not_empty(json, list, to.field);
}

static const struct {
    void (*read)(weft_reader *reader, const cJSON *item, weft_member to);
    weft_names keys; // of a type that has several
} types[] = {
    [WEFT_FIELD_COMMENT] = {read_comment, NULL},
    [WEFT_FIELD_TEXT] = {read_text, NULL},
    [WEFT_FIELD_TILES] = {read_tiles, NULL},
    [WEFT_FIELD_WORDS] = {read_words, NULL},
    [WEFT_FIELD_FLAG] = {read_flag, NULL},
    [WEFT_FIELD_INTEGER] = {read_integer, NULL},
    [WEFT_FIELD_SHARE] = {read_share, NULL},
    [WEFT_FIELD_POSITIVE] = {read_positive, NULL},
    [WEFT_FIELD_CHOICE] = {read_choice, NULL},
    [WEFT_FIELD_SIDES] = {read_sides, NULL},
    [WEFT_FIELD_OFFSET] = {read_offset, NULL},
    [WEFT_FIELD_OBJECT] = {read_object, NULL},
    [WEFT_FIELD_LIST] = {read_list, NULL},
    [WEFT_FIELD_PLACE] = {read_place, WEFT_NAMES("at", "area", "side", "depth")},
    [WEFT_FIELD_FACTORS] = {weft_read_factors, WEFT_NAMES("image", "black", "white", "factors")},
    [WEFT_FIELD_HEIGHTS] = {weft_read_heights, WEFT_NAMES("image", "heights")},
    [WEFT_FIELD_PAINT] = {weft_read_paint, WEFT_NAMES("palette", "cells")},
    [WEFT_FIELD_CLASSES] = {weft_read_classes, WEFT_NAMES("file", "layer", "legend", "default")},
    [WEFT_FIELD_DRAWING] = {weft_read_drawing, WEFT_NAMES("cells", "file", "layer", "legend")},
};

// Returns the site's part of the annex, which is made when it is first needed, or NULL.
static char *open_annex(weft_pool *pool, const weft_field *field, site at) {
    char *annex = NULL;
    memcpy(&annex, at.def + field->annex, sizeof annex);
    annex = annex ? annex : weft_alloc(pool, at.count, field->annex_size);
    memcpy(at.def + field->annex, &annex, sizeof annex);
    return annex ? annex + at.index * field->annex_size : NULL;
}

// A field without a key takes the whole item: it has several keys, or is the item of a list.
static void read_field(weft_reader *reader, const weft_field *field, const cJSON *item, char *def,
                       site at) {
    if (field->key)
        item = field->presence == WEFT_REQUIRED ? weft_json_need(reader->json, item, field->key)
                                                : weft_json_get(item, field->key);
    if (item && field->annex)
        def = open_annex(reader->json->pool, field, at);
    if (item && def)
        types[field->type].read(reader, item,
                                (weft_member){field, def + field->offset,
                                              field->companion ? def + field->companion : NULL,
                                              at});
}

static bool check_keys(weft_json *json, const cJSON *object, const weft_field *fields,
                       weft_names more_keys) {
    WEFT_ARRAY(const char *) keys = {0};
    for (weft_names key = more_keys; key && *key; key++)
        (void)WEFT_PUSH(json->pool, keys, *key);
    for (const weft_field *field = fields; field->type != WEFT_FIELD_END; field++) {
        if (field->key)
            (void)WEFT_PUSH(json->pool, keys, field->key);
        for (weft_names key = types[field->type].keys; key && *key; key++)
            (void)WEFT_PUSH(json->pool, keys, *key);
    }
    bool known = WEFT_PUSH(json->pool, keys, NULL) && weft_json_object(json, object, keys.items);
    weft_release(json->pool, keys.items);
    return known;
}

static void check_alternatives(weft_json *json, const cJSON *object, const weft_field *fields) {
    char others[128] = "";
    const char *last = NULL;
    for (const weft_field *field = fields; field->type != WEFT_FIELD_END; field++) {
        if (field->presence != WEFT_ALTERNATIVE)
            continue;
        if (weft_json_get(object, field->key))
            return;
        size_t used = strlen(others);
        if (last)
            snprintf(others + used, sizeof others - used, "%s\"%s\"", used ? ", " : "", last);
        last = field->key;
    }
    if (last)
        weft_json_fail(json, object, "expected %s or \"%s\"", others, last);
}

static void read_fields(weft_reader *reader, const cJSON *object, const weft_field *fields,
                        weft_names more_keys, char *def, site at) {
    if (!check_keys(reader->json, object, fields, more_keys))
        return;
    for (const weft_field *field = fields; field->type != WEFT_FIELD_END; field++)
        read_field(reader, field, object, def, at);
    check_alternatives(reader->json, object, fields);
}

void weft_read_fields(weft_reader *reader, const cJSON *object, const weft_field *fields,
                      weft_names more_keys, void *def) {
    read_fields(reader, object, fields, more_keys, def, (site){def, 0, 1});
}
