// Makes a stamp's drawing from a painted map.
#include <weft/bits.h>
#include <weft/large.h>

#include "painting.h"
#include "spelling.h"

typedef struct tracer {
    weft_builder *builder;
    const weft_painting *painting;
    const uint32_t *cells; // by cell of the painting: an entry of `lists`, or WEFT_NONE
    weft_names *lists;
} tracer;

// "bend" alone would stand for all its poses.
static const char *name_exactly(weft_builder *builder, uint32_t index) {
    const weft_rules *rules = builder->design->rules;
    weft_pose pose = weft_rules_pose(rules, index);
    const char *name = weft_rules_tile_name(rules, pose.tile);
    bool may_turn = weft_rules_pose(rules, index + 1).tile == pose.tile ||
                    weft_rules_piece(rules, index).count > 1 || builder->design->stacked.count > 0;
    if (pose.turns == 0 && !pose.mirrored && may_turn &&
        (!strchr(name, '@') || builder->design->stacked.count > 0))
        return weft_print_text(builder->scratch, "%s@0", name);
    return weft_name_pose(builder->scratch, name, weft_rules_grid(rules), pose);
}

static weft_names name_poses(weft_builder *builder, const uint64_t *set, size_t words) {
    const char **names = WEFT_NEW(builder->scratch, const char *, weft_bits_count(set, words) + 1);
    size_t count = 0;
    if (names)
        WEFT_EACH_BIT (index, set, words)
            names[count++] = name_exactly(builder, index);
    return names;
}

// The painting is read as a fill would be, for a map of its own size.
static bool trace_tiles(tracer *job, const char *layer) {
    weft_builder *builder = job->builder;
    weft_design design = *builder->design;
    weft_topology_def shape = {.grid = weft_rules_grid(design.rules),
                               .size = job->painting->size,
                               .stagger_even = weft_topology_stagger_even(design.topology)};
    design.fill_layer = layer;
    design.topology =
        weft_topology_new(&shape, weft_pool_allocator(builder->pool), &builder->error);
    if (!design.topology)
        return false;
    weft_paint_def paint = {0};
    bool matched =
        weft_match_painting(job->painting, &design, NULL, false, builder->scratch, &paint);
    weft_topology_free(design.topology);
    size_t words = weft_bits_words(weft_rules_pose_count(design.rules));
    job->cells = paint.cells;
    job->lists = matched ? WEFT_NEW(builder->scratch, weft_names, paint.set_count) : NULL;
    for (size_t set = 0; job->lists && set < paint.set_count; set++)
        job->lists[set] = name_poses(builder, paint.sets + set * words, words);
    return weft_pool_ok(builder->scratch, &builder->error) && job->lists;
}

weft_names weft_look_up_legend(weft_builder *builder, const char *painted,
                               const weft_legend_entry *legend) {
    weft_names listed = weft_find_in_legend(legend, painted);
    if (listed)
        return listed;
    bool is_open = weft_is_among(painted, WEFT_NAMES("?", " ")) &&
                   weft_find_tile(builder->design->rules, painted) == WEFT_NONE;
    if (is_open)
        return NULL;
    const char *names[] = {weft_copy_text(builder->scratch, painted), NULL};
    return weft_copy(builder->scratch, names, WEFT_LENGTH(names), sizeof *names);
}

static bool trace_legend(tracer *job, const char *layer_name, const weft_legend_entry *legend) {
    weft_builder *builder = job->builder;
    const weft_painting *painting = job->painting;
    uint32_t layer = 0;
    if (!weft_painting_layer(painting, layer_name, "", &layer, &builder->error))
        return false;
    job->cells = painting->cells.items + layer * weft_painting_cell_count(painting);
    job->lists = WEFT_NEW(builder->scratch, weft_names, painting->palette.count);
    for (size_t k = 0; job->lists && k < painting->palette.count; k++)
        job->lists[k] = weft_look_up_legend(builder, painting->palette.items[k].name, legend);
    return weft_pool_ok(builder->scratch, &builder->error) && job->lists;
}

static weft_names list_at(const tracer *job, weft_point at) {
    weft_point size = job->painting->size;
    uint32_t entry = job->cells[(at.z * size.y + at.y) * size.x + at.x];
    return entry == WEFT_NONE ? NULL : job->lists[entry];
}

static weft_point point_in(weft_point size, size_t cell) {
    int32_t row = (int32_t)cell / size.x;
    return (weft_point){(int32_t)cell % size.x, row % size.y, row / size.y};
}

// The box around what is painted. Hexagons keep their stagger only if it starts on an even line.
static weft_area painted_area(const tracer *job) {
    weft_point low = job->painting->size, high = {0};
    for (size_t cell = 0; cell < weft_painting_cell_count(job->painting); cell++) {
        weft_point at = point_in(job->painting->size, cell);
        if (!list_at(job, at))
            continue;
        low = (weft_point){WEFT_MIN(low.x, at.x), WEFT_MIN(low.y, at.y), WEFT_MIN(low.z, at.z)};
        high = (weft_point){WEFT_MAX(high.x, at.x + 1), WEFT_MAX(high.y, at.y + 1),
                            WEFT_MAX(high.z, at.z + 1)};
    }
    if (weft_grid_is_hex(weft_rules_grid(job->builder->design->rules)))
        low = (weft_point){low.x - low.x % 2, low.y - low.y % 2, low.z};
    return (weft_area){low, {high.x - low.x, high.y - low.y, high.z - low.z}};
}

static bool crop(const tracer *job, weft_drawing *drawing) {
    weft_area area = painted_area(job);
    if (area.size.z <= 0)
        return weft_error_set(&job->builder->error, WEFT_ERROR_INPUT, "%s: nothing is painted",
                              job->painting->origin);
    size_t count = (size_t)area.size.x * (size_t)area.size.y * (size_t)area.size.z;
    weft_names *cells = WEFT_NEW(job->builder->scratch, weft_names, count);
    for (size_t cell = 0; cells && cell < count; cell++) {
        weft_point at = point_in(area.size, cell);
        cells[cell] =
            list_at(job, (weft_point){area.at.x + at.x, area.at.y + at.y, area.at.z + at.z});
    }
    *drawing = (weft_drawing){cells, area.size};
    return cells != NULL;
}

bool weft_builder_read_drawing(weft_builder *builder, const char *path, const char *layer,
                               const weft_legend_entry *legend, weft_drawing *drawing) {
    weft_painting *painting = weft_builder_load_painting(builder, path);
    tracer job = {.builder = builder, .painting = painting};
    bool traced = painting &&
                  (legend ? trace_legend(&job, layer, legend) : trace_tiles(&job, layer)) &&
                  crop(&job, drawing);
    weft_painting_discard(painting);
    return traced;
}
