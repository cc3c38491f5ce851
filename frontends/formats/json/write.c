// Writes a map as JSON.
#include <inttypes.h>
#include <limits.h>

#include <cJSON.h>
#include <weft/layers.h>

#include "../common/labels.h"
#include "json.h"

void weft_put_json_string(const weft_writing *writing, const char *text) {
    // An escape takes up to six bytes, and cJSON asks for a few to spare.
    size_t size = WEFT_MIN(6 * strlen(text) + 16, INT_MAX);
    char *quoted = WEFT_NEW(writing->pool, char, size);
    cJSON item = {.type = cJSON_String, .valuestring = (char *)text};
    if (quoted && cJSON_PrintPreallocated(&item, quoted, (int)size, false))
        weft_put_text(writing->sink, quoted);
    else
        weft_pool_fail(writing->pool, WEFT_ERROR_LIMIT, "a tile's name is too long for JSON");
    weft_release(writing->pool, quoted);
}

static void put_palette(const weft_writing *writing) {
    for (uint32_t index = 0; index < weft_rules_pose_count(writing->rules); index++) {
        weft_pose pose = weft_rules_pose(writing->rules, index);
        weft_put_text(writing->sink, index > 0 ? ",\n    {\"name\": " : "    {\"name\": ");
        weft_put_json_string(writing, weft_rules_tile_name(writing->rules, pose.tile));
        if (pose.turns != 0 || pose.mirrored)
            weft_put_format(writing->sink, ", \"turns\": %d, \"mirrored\": %s", pose.turns,
                            pose.mirrored ? "true" : "false");
        weft_put_text(writing->sink, "}");
    }
}

static const char *palette_index(const weft_writing *writing, uint32_t pose) {
    char digits[sizeof "4294967295"];
    (void)snprintf(digits, sizeof digits, "%" PRIu32, pose);
    return weft_copy_text(writing->pool, digits);
}

void weft_put_json_point(const weft_writing *writing, weft_point at, const char *comma) {
    weft_put_format(writing->sink, "[%" PRId32 "%s%" PRId32, at.x, comma, at.y);
    if (!weft_is_flat(writing->result->design))
        weft_put_format(writing->sink, "%s%" PRId32, comma, at.z);
    weft_put_text(writing->sink, "]");
}

static void put_points(const weft_writing *writing, const weft_cell *cells, size_t count) {
    for (size_t k = 0; k < count; k++) {
        weft_put_text(writing->sink, k > 0 ? "," : NULL);
        weft_put_json_point(
            writing, weft_topology_point(weft_design_topology(writing->result->design), cells[k]),
            ",");
    }
}

static void put_header(const weft_writing *writing) {
    weft_grid grid = weft_rules_grid(writing->rules);
    weft_put_format(writing->sink, "{\n  \"weft\": 1,\n  \"version\": \"%s\",\n", weft_version());
    if (grid != WEFT_GRID_SQUARE)
        weft_put_format(writing->sink, "  \"grid\": \"%s\",\n", weft_grid_name(grid));
    if (weft_grid_is_hex(grid))
        weft_put_format(writing->sink, "  \"stagger\": \"%s\",\n",
                        weft_topology_stagger_even(weft_design_topology(writing->result->design))
                            ? "even"
                            : "odd");
    weft_put_text(writing->sink, "  \"size\": ");
    weft_put_json_point(writing, writing->size, ", ");
    weft_put_format(writing->sink, ",\n  \"seed\": \"%" PRIu64 "\",\n", writing->result->seed);
    if (writing->result->trouble_count > 0) {
        weft_put_text(writing->sink, "  \"trouble\": [");
        put_points(writing, writing->result->trouble, writing->result->trouble_count);
        weft_put_text(writing->sink, "],\n");
    }
}

static void put_walks(const weft_writing *writing) {
    const weft_map *map = weft_design_map(writing->result->design);
    for (size_t path = 0; path < weft_map_path_count(map); path++) {
        weft_walk *walk = weft_writing_walk(writing, path);
        weft_put_text(writing->sink, path > 0 ? ",\n    [" : "\n    [");
        if (walk)
            put_points(writing, walk->cells, walk->count);
        weft_put_text(writing->sink, path + 1 < weft_map_path_count(map) ? "]" : "]\n  ");
        weft_walk_free(walk);
    }
}

static void put_cells(const weft_writing *writing) {
    static const weft_punctuation rows = {
        .row_start = "    [",
        .between_cells = ",",
        .row_end = "]",
        .between_rows = ",\n",
        .undecided = "null",
        .layer_start = "   [\n",
        .layer_end = "\n   ]",
        .between_layers = ",\n",
    };
    if (!writing)
        return;
    weft_put_text(writing->sink, "  \"palette\": [\n");
    put_palette(writing);
    weft_put_text(writing->sink, "\n  ],\n  \"cells\": [\n");
    weft_put_labelled(writing, palette_index, &rows);
    weft_put_text(writing->sink, "\n  ]");
}

static void put_layers(const weft_writing *writing) {
    size_t count = weft_rules_layer_count(writing->rules);
    for (size_t layer = 1; layer < count; layer++) {
        weft_put_text(writing->sink,
                      layer > 1 ? ", {\n  \"name\": " : ",\n  \"layers\": [{\n  \"name\": ");
        weft_put_json_string(writing, weft_rules_layer_name(writing->rules, layer));
        const char *empty = weft_rules_tile_name(weft_rules_layer(writing->rules, layer),
                                                 weft_rules_layer_empty(writing->rules, layer));
        if (empty) {
            weft_put_text(writing->sink, ",\n  \"empty\": ");
            weft_put_json_string(writing, empty);
        }
        weft_put_text(writing->sink, ",\n");
        put_cells(weft_writing_layer(writing, layer));
        weft_put_text(writing->sink, layer + 1 < count ? "\n  }" : "\n  }]");
    }
}

void weft_write_json(const weft_writing *writing) {
    put_header(writing);
    put_cells(weft_writing_layer(writing, 0));
    put_layers(writing);
    weft_put_json_objects(writing);
    weft_put_text(writing->sink, ",\n  \"walks\": [");
    put_walks(writing);
    weft_put_text(writing->sink, "]\n}\n");
}
