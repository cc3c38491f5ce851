// What makes an entry of "tiles" a large tile: its "size" or "shape", and its outline.
#include <weft/large.h>

#include "reader.h"

typedef struct shape_reader {
    weft_json *json;
    WEFT_ARRAY(bool) holes;
    weft_point size;
} shape_reader;

static void read_row(shape_reader *job, const cJSON *row) {
    const char *text = weft_json_text(job->json, row);
    size_t length = text ? strlen(text) : 0;
    if (!text || length == 0 || text[strspn(text, "#.")])
        weft_json_fail(job->json, row, "expected a row with \"#\" for a cell and \".\" for a gap");
    else if (job->size.x != 0 && length != (size_t)job->size.x)
        weft_json_fail(job->json, row, "expected %d characters, as in the first row", job->size.x);
    job->size.x = (int32_t)length;
    for (size_t k = 0; k < length; k++)
        (void)WEFT_PUSH(job->json->pool, job->holes, text[k] == '.');
}

static void read_layer(shape_reader *job, const cJSON *rows) {
    WEFT_EACH_ITEM (job->json, row, rows)
        read_row(job, row);
    if (job->size.z++ > 0 && cJSON_GetArraySize(rows) != job->size.y)
        weft_json_fail(job->json, rows, "expected %d rows, as in the first layer", job->size.y);
    job->size.y = cJSON_GetArraySize(rows);
}

static void read_shape(weft_reader *reader, const cJSON *shape, weft_footprint *footprint) {
    shape_reader job = {.json = reader->json};
    if (reader->builder->grid == WEFT_GRID_CUBE) {
        WEFT_EACH_ITEM (reader->json, layer, shape)
            read_layer(&job, layer);
    } else {
        read_layer(&job, shape);
    }
    footprint->size = job.size;
    footprint->holes = job.holes.items;
}

// A side that has a list of sockets gets a blank one among the tile's own, which is never read.
static weft_names read_outline(weft_reader *reader, const cJSON *list, weft_footprint *footprint) {
    weft_json *json = reader->json;
    uint32_t count = weft_grid_socket_count(reader->builder->grid), side = 0;
    const char **sockets = WEFT_NEW(json->pool, const char *, count + 1);
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != (int)count)
        weft_json_fail(json, list, "expected a list of %u sides, each a socket or a list of them",
                       count);
    WEFT_EACH_ITEM (json, item, list) {
        footprint->sockets[side] = cJSON_IsArray(item) ? weft_json_names(json, item) : NULL;
        sockets[side++] = cJSON_IsArray(item) ? "" : weft_json_text(json, item);
    }
    return sockets;
}

bool weft_read_footprint_of(weft_reader *reader, const cJSON *entry, weft_tile_def *def) {
    weft_json *json = reader->json;
    const cJSON *shape = weft_json_get(entry, "shape"), *inside = weft_json_get(entry, "inside");
    const cJSON *sockets = weft_json_get(entry, "sockets");
    if (!weft_json_one_of(json, entry, WEFT_NAMES("size", "shape"))) {
        if (inside)
            weft_json_fail(json, inside, "this is for a tile that has a \"size\" or a \"shape\"");
        return false;
    }
    weft_footprint footprint = {.inside = weft_json_text(json, inside)};
    if (shape)
        read_shape(reader, shape, &footprint);
    else
        footprint.size = weft_read_size(json, weft_json_get(entry, "size"));
    def->sockets = sockets ? read_outline(reader, sockets, &footprint) : NULL;
    def->footprint = weft_copy(json->pool, &footprint, 1, sizeof footprint);
    return true;
}
