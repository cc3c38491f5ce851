// The formats that spell out each cell: text, CSV, JSON and the classic list. Each makes one label
// for each palette entry, and lays the labels out in rows.
#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include <cJSON.h>

#include "../../model/design/spelling.h"
#include "../../render/glyphs.h"
#include "../../render/rows.h"
#include "../common/writers.h"

typedef struct layout {
    const char *row_start, *between_cells, *row_end, *between_rows;
    const char *undecided, *hole;
    const char *layer_start, *layer_end, *between_layers; // of a map of cubes
    const char *trouble; // NULL if it is not marked among the cells
} layout;

// Returns NULL if out of memory.
typedef const char *labeller(const weft_writing *writing, uint32_t pose);

static void put(const weft_writing *writing, const char *text) {
    if (text && *text)
        (void)fputs(text, writing->stream);
}

static const weft_topology *topology_of(const weft_writing *writing) {
    return weft_design_topology(writing->result->design);
}

static bool is_layered(const weft_writing *writing) {
    return weft_rules_grid(writing->rules) == WEFT_GRID_CUBE;
}

static const char *label_at(const weft_writing *writing, const char *const *labels,
                            const layout *form, weft_cell cell) {
    const weft_result *result = writing->result;
    for (size_t k = 0; form->trouble && k < result->trouble_count; k++)
        if (result->trouble[k] == cell)
            return form->trouble;
    uint32_t pose = weft_result_pose(result, cell, writing->pool);
    if (pose != WEFT_NONE)
        return labels[pose];
    return form->hole && weft_topology_is_hole(topology_of(writing), cell) ? form->hole
                                                                           : form->undecided;
}

static void put_layer(const weft_writing *writing, const char *const *labels, const layout *form,
                      weft_cell cell) {
    for (int32_t y = 0;
         y < writing->size.y && !ferror(writing->stream) && !weft_pool_error(writing->pool); y++) {
        put(writing, y > 0 ? form->between_rows : NULL);
        put(writing, form->row_start);
        for (int32_t x = 0; x < writing->size.x; x++, cell++) {
            put(writing, x > 0 ? form->between_cells : NULL);
            put(writing, label_at(writing, labels, form, cell));
        }
        put(writing, form->row_end);
    }
}

static void put_rows(const weft_writing *writing, const char *const *labels, const layout *form) {
    for (int32_t z = 0; z < writing->size.z; z++) {
        if (z > 0)
            put(writing, form->between_layers ? form->between_layers : "\n");
        put(writing, is_layered(writing) ? form->layer_start : NULL);
        put_layer(writing, labels, form, (weft_cell)(z * writing->size.y * writing->size.x));
        put(writing, is_layered(writing) ? form->layer_end : NULL);
    }
}

static void put_table(const weft_writing *writing, labeller *label, const layout *form) {
    size_t count = weft_rules_pose_count(writing->rules);
    const char **labels = WEFT_NEW(writing->pool, const char *, count);
    for (uint32_t pose = 0; labels && pose < count; pose++)
        labels[pose] = label(writing, pose);
    if (labels && !weft_pool_error(writing->pool))
        put_rows(writing, labels, form);
}

void weft_write_text(const weft_writing *writing) {
    size_t count = weft_rules_pose_count(writing->rules);
    const char **glyphs = WEFT_NEW(writing->pool, const char *, count);
    if (glyphs && weft_choose_glyphs(writing->result->design, glyphs, writing->pool))
        put_rows(writing, glyphs,
                 &(layout){.row_end = "\n", .undecided = "?", .hole = " ", .trouble = "!"});
}

static const char *posed_name(const weft_writing *writing, uint32_t index) {
    weft_pose pose = weft_rules_pose(writing->rules, index);
    return weft_name_pose(writing->pool, weft_rules_tile_name(writing->rules, pose.tile),
                          weft_rules_grid(writing->rules), pose);
}

static const char *csv_field(const weft_writing *writing, uint32_t pose) {
    const char *name = posed_name(writing, pose);
    if (!name)
        return NULL;
    // An apostrophe keeps a spreadsheet from running the name. A name that starts with one gets
    // another, so that dropping the first always gives the name back.
    char first = name[strspn(name, " \n")];
    bool guarded = first != '\0' && strchr("=+-@\t\r'", first);
    if (!guarded && !strpbrk(name, ",;\" \t\r\n"))
        return name;
    char *field = WEFT_NEW(writing->pool, char, 2 * strlen(name) + sizeof "\"'\"");
    if (!field)
        return NULL;
    char *end = field;
    *end++ = '"';
    if (guarded)
        *end++ = '\'';
    for (; *name; name++) {
        if (*name == '"')
            *end++ = '"';
        *end++ = *name;
    }
    *end = '"';
    return field;
}

void weft_write_csv(const weft_writing *writing) {
    // Readers skip an empty line, which a lone undecided cell would otherwise make.
    const char *undecided = writing->size.x == 1 ? "\"\"" : "";
    put_table(writing, csv_field,
              &(layout){.between_cells = ",", .row_end = "\n", .undecided = undecided});
}

static const char *classic_name(const weft_writing *writing, uint32_t pose) {
    const char *variant = weft_design_look(writing->result->design, pose)->variant;
    return variant ? variant : posed_name(writing, pose);
}

void weft_write_classic(const weft_writing *writing) {
    put_table(
        writing, classic_name,
        &(layout){.between_cells = ", ", .row_end = ", \n", .undecided = "?", .trouble = "!"});
}

static void put_json_string(const weft_writing *writing, const char *text) {
    // An escape takes up to six bytes, and cJSON asks for a few to spare.
    size_t size = WEFT_MIN(6 * strlen(text) + 16, INT_MAX);
    char *quoted = WEFT_NEW(writing->pool, char, size);
    cJSON item = {.type = cJSON_String, .valuestring = (char *)text};
    if (quoted && cJSON_PrintPreallocated(&item, quoted, (int)size, false))
        put(writing, quoted);
    else
        weft_pool_fail(writing->pool, WEFT_ERROR_LIMIT, "a tile's name is too long for JSON");
    weft_release(writing->pool, quoted);
}

static void put_palette(const weft_writing *writing) {
    for (uint32_t index = 0; index < weft_rules_pose_count(writing->rules); index++) {
        weft_pose pose = weft_rules_pose(writing->rules, index);
        put(writing, index > 0 ? ",\n    {\"name\": " : "    {\"name\": ");
        put_json_string(writing, weft_rules_tile_name(writing->rules, pose.tile));
        if (pose.turns != 0 || pose.mirrored)
            (void)fprintf(writing->stream, ", \"turns\": %d, \"mirrored\": %s", pose.turns,
                          pose.mirrored ? "true" : "false");
        put(writing, "}");
    }
}

static const char *palette_index(const weft_writing *writing, uint32_t pose) {
    char digits[sizeof "4294967295"];
    (void)snprintf(digits, sizeof digits, "%" PRIu32, pose);
    return weft_copy_text(writing->pool, digits);
}

static void put_point(const weft_writing *writing, weft_point at, const char *comma) {
    (void)fprintf(writing->stream, "[%" PRId32 "%s%" PRId32, at.x, comma, at.y);
    if (is_layered(writing))
        (void)fprintf(writing->stream, "%s%" PRId32, comma, at.z);
    put(writing, "]");
}

static void put_points(const weft_writing *writing, const weft_cell *cells, size_t count) {
    for (size_t k = 0; k < count; k++) {
        put(writing, k > 0 ? "," : NULL);
        put_point(writing, weft_topology_point(topology_of(writing), cells[k]), ",");
    }
}

static void put_header(const weft_writing *writing) {
    weft_grid grid = weft_rules_grid(writing->rules);
    (void)fprintf(writing->stream, "{\n  \"weft\": 1,\n  \"version\": \"%s\",\n", weft_version());
    if (grid != WEFT_GRID_SQUARE)
        (void)fprintf(writing->stream, "  \"grid\": \"%s\",\n", weft_grid_name(grid));
    if (weft_grid_is_hex(grid))
        (void)fprintf(writing->stream, "  \"stagger\": \"%s\",\n",
                      weft_topology_stagger_even(topology_of(writing)) ? "even" : "odd");
    put(writing, "  \"size\": ");
    put_point(writing, writing->size, ", ");
    (void)fprintf(writing->stream, ",\n  \"seed\": \"%" PRIu64 "\",\n", writing->result->seed);
    if (writing->result->trouble_count > 0) {
        put(writing, "  \"trouble\": [");
        put_points(writing, writing->result->trouble, writing->result->trouble_count);
        put(writing, "],\n");
    }
}

static void put_walks(const weft_writing *writing) {
    const weft_map *map = weft_design_map(writing->result->design);
    for (size_t path = 0; path < weft_map_path_count(map); path++) {
        weft_walk *walk = weft_writing_walk(writing, path);
        put(writing, path > 0 ? ",\n    [" : "\n    [");
        if (walk)
            put_points(writing, walk->cells, walk->count);
        put(writing, path + 1 < weft_map_path_count(map) ? "]" : "]\n  ");
        weft_walk_free(walk);
    }
}

void weft_write_json(const weft_writing *writing) {
    static const layout rows = {
        .row_start = "    [",
        .between_cells = ",",
        .row_end = "]",
        .between_rows = ",\n",
        .undecided = "null",
        .layer_start = "   [\n",
        .layer_end = "\n   ]",
        .between_layers = ",\n",
    };
    put_header(writing);
    put(writing, "  \"palette\": [\n");
    put_palette(writing);
    put(writing, "\n  ],\n  \"cells\": [\n");
    put_table(writing, palette_index, &rows);
    put(writing, "\n  ],\n  \"walks\": [");
    put_walks(writing);
    put(writing, "]\n}\n");
}
