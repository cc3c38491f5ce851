// A stamp's drawing, which is written out as "cells" or painted in a "file".
#include "reader.h"

typedef struct drawing_reader {
    weft_reader *reader;
    const weft_legend_entry *legend;
    WEFT_ARRAY(weft_names) cells;
    weft_point size;
} drawing_reader;

static void add_cell(drawing_reader *job, const cJSON *row, weft_names names) {
    weft_json *json = job->reader->json;
    if (job->cells.count == WEFT_MAX_STAMP_CELLS)
        weft_json_fail(json, row, "a stamp can have at most %d cells", WEFT_MAX_STAMP_CELLS);
    else
        (void)WEFT_PUSH(json->pool, job->cells, names);
}

static void read_characters(drawing_reader *job, const cJSON *row) {
    weft_builder *builder = job->reader->builder;
    const char *text = row->valuestring;
    for (size_t length = 0; weft_json_ok(job->reader->json) && (length = weft_utf8_length(text));
         text += length) {
        char character[8] = "";
        memcpy(character, text, length);
        add_cell(job, row, weft_look_up_legend(builder, character, job->legend));
        weft_json_blame(job->reader->json, row, weft_pool_error(builder->scratch));
    }
}

// The first list along an axis sets the length of the others.
static void check_length(weft_json *json, const cJSON *list, const char *parts, size_t own,
                         int32_t *length) {
    if (own == 0)
        weft_json_fail(json, list, "expected a list of %s that is not empty", parts);
    else if (*length != 0 && own != (size_t)*length)
        weft_json_fail(json, list, "expected %d %s, as in the first, but found %zu", *length, parts,
                       own);
    *length = (int32_t)own;
}

static void read_row(drawing_reader *job, const cJSON *row) {
    weft_json *json = job->reader->json;
    size_t before = job->cells.count;
    if (cJSON_IsString(row))
        read_characters(job, row);
    else
        WEFT_EACH_ITEM (json, item, row)
            add_cell(job, row, cJSON_IsNull(item) ? NULL : weft_read_tile_names(job->reader, item));
    check_length(json, row, "cells", job->cells.count - before, &job->size.x);
}

static void read_layer(drawing_reader *job, const cJSON *rows) {
    weft_json *json = job->reader->json;
    WEFT_EACH_ITEM (json, row, rows)
        read_row(job, row);
    check_length(json, rows, "rows", (size_t)cJSON_GetArraySize(rows), &job->size.y);
    job->size.z++;
}

static weft_drawing read_cells(weft_reader *reader, const cJSON *list,
                               const weft_legend_entry *legend) {
    drawing_reader job = {.reader = reader, .legend = legend};
    if (reader->builder->grid == WEFT_GRID_CUBE) {
        WEFT_EACH_ITEM (reader->json, layer, list)
            read_layer(&job, layer);
    } else {
        read_layer(&job, list);
    }
    return (weft_drawing){job.cells.items, job.size};
}

void weft_read_drawing(weft_reader *reader, const cJSON *object, weft_member to) {
    weft_json *json = reader->json;
    const cJSON *cells = weft_json_get(object, "cells"), *given = weft_json_get(object, "legend");
    if (!weft_json_one_of(json, object, WEFT_NAMES("cells", "file")))
        weft_json_fail(json, object, "expected rows of \"cells\" or a \"file\"");
    weft_json_one_of(json, object, WEFT_NAMES("cells", "layer"));
    const char *layer = weft_json_text(json, weft_json_get(object, "layer"));
    const weft_legend_entry *legend = given ? weft_read_legend(json, given) : NULL;
    const char *path = weft_read_path(reader, weft_json_get(object, "file"));
    if (path)
        weft_reader_check(
            reader, object,
            weft_builder_read_drawing(reader->builder, path, layer, legend, to.value));
    else if (cells && weft_json_ok(json))
        *(weft_drawing *)to.value = read_cells(reader, cells, legend);
}
