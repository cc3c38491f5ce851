// Maps that are written out in a model: a mask's "cells", and the "paint" constraint.
#include <weft/bits.h>

#include "reader.h"

typedef struct cell_reader {
    weft_json *json;
    int64_t last; // the highest number that a cell may hold
    bool blanks;
    WEFT_ARRAY(uint32_t) numbers;
    weft_point size;
} cell_reader;

// The first list along an axis sets the length of the others.
static void check_length(weft_json *json, const cJSON *list, const char *parts, int32_t *length) {
    int own = cJSON_GetArraySize(list);
    if (own == 0)
        weft_json_fail(json, list, "expected a list of %s that is not empty", parts);
    else if (*length != 0 && own != *length)
        weft_json_fail(json, list, "expected %d %s, as in the first, but found %d", *length, parts,
                       own);
    *length = own;
}

static void read_layer(cell_reader *job, const cJSON *rows) {
    weft_json *json = job->json;
    check_length(json, rows, "rows", &job->size.y);
    WEFT_EACH_ITEM (json, row, rows) {
        check_length(json, row, "cells", &job->size.x);
        WEFT_EACH_ITEM (json, item, row)
            (void)WEFT_PUSH(json->pool, job->numbers,
                            job->blanks && cJSON_IsNull(item)
                                ? WEFT_NONE
                                : (uint32_t)weft_json_integer(json, item, 0, job->last, 0));
    }
    job->size.z++;
}

weft_cells weft_read_cells(weft_json *json, const cJSON *object, size_t choices, bool blanks) {
    const cJSON *list = weft_json_need(json, object, "cells"), *first = weft_json_first(json, list);
    cell_reader job = {.json = json, .last = (int64_t)choices - 1, .blanks = blanks};
    if (first && cJSON_IsArray(first->child)) {
        WEFT_EACH_ITEM (json, layer, list)
            read_layer(&job, layer);
    } else if (list) {
        read_layer(&job, list);
    }
    return (weft_cells){job.numbers.items, job.size};
}

void weft_read_mask_cells(weft_reader *reader, const cJSON *mask) {
    weft_cells cells = weft_read_cells(reader->json, mask, 2, false);
    weft_builder_set_mask(reader->builder, reader->json->pool, cells.numbers, cells.size);
}

static void add_pose(weft_reader *reader, const cJSON *item, uint64_t *set) {
    weft_json *json = reader->json;
    weft_json_object(json, item, WEFT_NAMES("name", "turns", "mirrored"));
    weft_pose pose = weft_read_turns(reader, item);
    pose.tile = weft_read_tile(reader, weft_json_need(json, item, "name"));
    if (!weft_json_ok(json))
        return;
    uint32_t index = weft_rules_find_pose(reader->builder->design->rules, pose);
    if (index == WEFT_NONE)
        weft_json_fail(json, item, "the model does not let \"%s\" lie like that",
                       reader->builder->names.items[pose.tile]);
    else
        weft_bits_add(set, index);
}

static void read_sets(weft_reader *reader, const cJSON *palette, weft_paint_def *def) {
    weft_json *json = reader->json;
    size_t words = weft_bits_words(weft_rules_pose_count(reader->builder->design->rules));
    size_t count = (size_t)cJSON_GetArraySize(palette);
    if (count > WEFT_MAX_TILES)
        weft_json_fail(json, palette, "a palette can have at most %d entries", WEFT_MAX_TILES);
    uint64_t *sets = weft_json_ok(json) ? WEFT_NEW(json->pool, uint64_t, count * words) : NULL;
    WEFT_EACH_ITEM (json, entry, palette) {
        if (!sets)
            return;
        WEFT_EACH_ITEM (json, item, entry)
            add_pose(reader, item, sets + def->set_count * words);
        def->set_count++;
    }
    def->sets = sets;
}

void weft_read_paint(weft_reader *reader, const cJSON *object, weft_member to) {
    weft_json *json = reader->json;
    weft_builder *builder = reader->builder;
    weft_paint_def *def = to.value;
    read_sets(reader, weft_json_need(json, object, "palette"), def);
    weft_cells cells = weft_read_cells(json, object, def->set_count, true);
    def->cells = cells.numbers;
    *(weft_point *)to.companion = cells.size;
    if (weft_json_ok(json))
        weft_reader_check(reader, object,
                          weft_painting_check_size(
                              &(weft_painting){.origin = "cells", .size = cells.size},
                              weft_topology_size(builder->design->topology), &builder->error));
}
