// Matches the tiles of a painting with those of a design.
#include <string.h>

#include <weft/bits.h>
#include <weft/catalog.h>

#include "large.h"
#include "spelling.h"
#include "stacking.h"

// All that is painted on one cell.
typedef struct coats {
    uint32_t object; // or WEFT_NONE
    uint32_t entries[WEFT_MOST_LAYERS];
} coats;

typedef struct matcher {
    const weft_painting *painting;
    const weft_design *design;
    const weft_paint *palette; // with the design's names
    weft_pool *pool;
    bool finished, exact;
    uint32_t layers[WEFT_MOST_LAYERS], layer_count;
    const char **glyphs; // by palette entry, made on first use
    size_t words;
    WEFT_ARRAY(uint64_t) sets;
    weft_error error;
} matcher;

static bool match_glyph(matcher *job, const char *glyph, uint64_t *set) {
    size_t count = weft_rules_pose_count(job->design->rules);
    if (!job->glyphs) {
        job->glyphs = WEFT_NEW(job->pool, const char *, count);
        if (!job->glyphs || !job->painting->choose_glyphs(job->design, job->glyphs, job->pool))
            return false;
    }
    for (uint32_t pose = 0; pose < count; pose++)
        if (strcmp(job->glyphs[pose], glyph) == 0)
            weft_bits_add(set, pose);
    return weft_bits_count(set, job->words) > 0 || strchr("? .", glyph[0]) ||
           weft_error_set(&job->error, WEFT_ERROR_INPUT,
                          "no tile has the glyph \"%s\"; a cell that is still open is \"?\"",
                          glyph);
}

// A flipped tile of a Tiled sample, and a pose in a CSV map, have names such as "bend@90".
static bool match_label(matcher *job, const char *label, uint64_t *set) {
    const weft_rules *rules = job->design->rules;
    for (uint32_t index = 0; label && index < weft_rules_pose_count(rules); index++) {
        weft_pose pose = weft_rules_pose(rules, index);
        const char *name = weft_rules_tile_name(rules, pose.tile);
        if (strncmp(name, label, strlen(name)) != 0)
            continue;
        name = weft_name_pose(job->pool, name, weft_rules_grid(rules), pose);
        if (name && strcmp(name, label) == 0) {
            weft_bits_add(set, index);
            return true;
        }
    }
    return false;
}

static const char *label_of(const matcher *job, weft_paint paint) {
    return weft_name_pose(job->pool, paint.name, weft_rules_grid(job->design->rules),
                          (weft_pose){0, paint.turns, paint.mirrored});
}

// An IntGrid value stands for every pose of the tiles that have its name, or that as a tag.
static bool match_value(const matcher *job, const char *name, uint64_t *set) {
    const weft_rules *rules = job->design->rules;
    for (uint32_t pose = 0; pose < weft_rules_pose_count(rules); pose++) {
        weft_tile tile = weft_rules_pose(rules, pose).tile;
        bool has_name = weft_same_word(weft_rules_tile_name(rules, tile), name);
        for (weft_names tag = weft_rules_tile_tags(rules, tile); *tag; tag++)
            has_name |= weft_same_word(*tag, name);
        if (has_name && weft_rules_tile_base(rules, tile) == tile)
            weft_bits_add(set, pose);
    }
    return weft_bits_count(set, job->words) > 0;
}

static bool match_paint(matcher *job, weft_paint paint, uint64_t *set) {
    const weft_rules *rules = job->design->rules;
    if (paint.is_glyph)
        return match_glyph(job, paint.name, set);
    if (job->painting->ldtk && !paint.gid && job->design->stacks.count == 0 &&
        match_value(job, paint.name, set))
        return true;
    weft_tile tile = weft_find_tile(rules, paint.name);
    if (paint.turns >= weft_grid_turn_count(weft_rules_grid(rules)))
        return weft_error_set(&job->error, WEFT_ERROR_INPUT, "only a hexagon can have %d turns",
                              paint.turns);
    const char *label = label_of(job, paint);
    if (!label || match_label(job, label, set))
        return label != NULL;
    // In a sample, each flip of a tile is a tile of its own.
    if (tile < job->design->stacks.count)
        return weft_error_set(&job->error, WEFT_ERROR_INPUT,
                              "the sample never has \"%s\" flipped or turned as \"%s\"", paint.name,
                              label);
    uint32_t pose = weft_rules_find_pose(rules, (weft_pose){tile, paint.turns, paint.mirrored});
    if (pose != WEFT_NONE) {
        weft_bits_add(set, pose);
        return true;
    }
    if (tile != WEFT_NONE)
        return weft_error_set(&job->error, WEFT_ERROR_INPUT, "the model does not let \"%s\" %s",
                              paint.name, paint.mirrored ? "mirror" : "rotate");
    if (weft_is_from_editor(job->painting))
        return weft_error_set(
            &job->error, WEFT_ERROR_INPUT,
            "the rules have no tile \"%s\"; move it to a layer of its own, or mask this cell",
            label);
    weft_suggestion suggestion = {.word = paint.name};
    for (tile = 0; tile < weft_rules_tile_count(rules); tile++)
        weft_suggest(&suggestion, weft_rules_tile_name(rules, tile));
    return weft_error_unknown(&job->error, "tile", &suggestion);
}

// Adds the stacks that have the painted layers and, if `exactly`, nothing on the others.
static bool add_stacks(const matcher *job, const char *const *labels, bool exactly, uint64_t *set) {
    for (weft_tile tile = 0; tile < job->design->stacks.count; tile++) {
        const char **own = job->design->stacks.items[tile].posed_names;
        bool agrees = true;
        for (uint32_t k = 0; agrees && k < job->layer_count; k++)
            agrees = labels[k] ? own[k] && strcmp(own[k], labels[k]) == 0 : !exactly || !own[k];
        if (agrees)
            weft_bits_add(set, weft_rules_find_pose(job->design->rules, (weft_pose){.tile = tile}));
    }
    return weft_bits_count(set, job->words) > 0;
}

static bool match_stack(matcher *job, const coats *painted, uint64_t *set) {
    const char *labels[WEFT_MOST_LAYERS], *top = "";
    for (uint32_t k = 0; k < job->layer_count; k++) {
        uint32_t entry = painted->entries[k];
        labels[k] = entry == WEFT_NONE ? NULL : label_of(job, job->palette[entry]);
        top = labels[k] ? labels[k] : top;
    }
    return add_stacks(job, labels, true, set) ||
           (!job->exact && add_stacks(job, labels, false, set)) ||
           weft_error_set(
               &job->error, WEFT_ERROR_INPUT,
               "the sample never has \"%s\" on this layer with what the others have here", top);
}

// Puts an object in place of the tile beneath it, which is in the set.
static bool match_object(matcher *job, const char *name, uint64_t *set) {
    const weft_rules *rules = job->design->rules;
    weft_tile object = weft_find_tile(rules, name);
    if (object == WEFT_NONE)
        return weft_error_set(
            &job->error, WEFT_ERROR_INPUT,
            "the model has no tile for the object \"%s\"; move it to a layer of your own", name);
    WEFT_EACH_BIT (index, set, job->words) {
        weft_pose pose = weft_rules_pose(rules, index);
        if (pose.tile != weft_rules_tile_base(rules, object))
            continue;
        memset(set, 0, job->words * sizeof *set);
        weft_bits_add(set,
                      weft_rules_find_pose(rules, (weft_pose){object, pose.turns, pose.mirrored}));
        return true;
    }
    return weft_error_set(&job->error, WEFT_ERROR_INPUT,
                          "the object \"%s\" belongs on \"%s\"; move it, or delete it", name,
                          weft_rules_tile_name(rules, weft_rules_tile_base(rules, object)));
}

// Whether a name is that of a tile which the model adds to those of its sample.
static bool is_added(const weft_design *design, const char *name) {
    weft_tile tile = weft_find_tile(design->rules, name);
    return tile != WEFT_NONE && tile >= design->stacks.count;
}

static bool is_like(const weft_rules *rules, const char *name, const char *base) {
    weft_tile tile = weft_find_tile(rules, name);
    return tile != WEFT_NONE && weft_rules_tile_base(rules, tile) == weft_find_tile(rules, base);
}

// NULL for an entity that is no tile, and so is only the game's business.
static const char *name_of_object(const matcher *job, uint32_t index) {
    const char *name = job->painting->objects.items[index].name;
    return job->painting->ldtk ? weft_rules_tile_name(job->design->rules,
                                                      weft_tile_of_entity(job->design->rules, name))
                               : name;
}

// Leaves the set empty if the cell is blank. An object whose tile was erased goes with it.
static bool match_coats(matcher *job, const coats *painted, uint64_t *set) {
    const weft_painting *painting = job->painting;
    const char *object = painted->object == WEFT_NONE ? NULL : name_of_object(job, painted->object);
    weft_paint paint = {0};
    for (uint32_t k = 0; k < job->layer_count; k++)
        if (painted->entries[k] != WEFT_NONE)
            paint = job->palette[painted->entries[k]];
    if (!paint.name && is_like(job->design->rules, object, painting->blank_tile))
        return match_label(job, painting->blank_tile, set) && match_object(job, object, set);
    if (!paint.name) {
        if (job->finished)
            match_label(job, painting->blank_tile, set);
        return true;
    }
    bool matched = job->layer_count > 1 && !is_added(job->design, paint.name)
                       ? match_stack(job, painted, set)
                       : match_paint(job, paint, set);
    return matched && (!object || match_object(job, object, set));
}

// Returns false, with the error in the matcher unless memory ran out.
static bool number_set(matcher *job, const coats *painted, uint32_t *number) {
    if (!WEFT_RESERVE(job->pool, job->sets, job->sets.count + job->words))
        return false;
    uint64_t *set = memset(job->sets.items + job->sets.count, 0, job->words * sizeof *set);
    if (!match_coats(job, painted, set))
        return false;
    *number = (uint32_t)(job->sets.count / job->words);
    job->sets.count += job->words;
    return true;
}

// `cells` starts with each cell's object.
static bool match_cells(matcher *job, const bool *kept, uint32_t *cells) {
    const weft_painting *painting = job->painting;
    size_t count = weft_painting_cell_count(painting);
    weft_catalog known = {.pool = job->pool};
    coats painted = {0};
    for (weft_cell cell = 0; cell < count; cell++) {
        painted.object = cells[cell];
        cells[cell] = WEFT_NONE;
        if ((kept && !kept[cell]) || weft_topology_is_hole(job->design->topology, cell))
            continue;
        for (uint32_t k = 0; k < job->layer_count; k++)
            painted.entries[k] = job->layers[k] == WEFT_NONE
                                     ? WEFT_NONE
                                     : painting->cells.items[job->layers[k] * count + cell];
        uint32_t *set =
            weft_catalog_at(&known, &painted, (job->layer_count + 1) * sizeof(uint32_t));
        if (!set || (*set == WEFT_NONE && !number_set(job, &painted, set)))
            return weft_painting_locate(painting, cell, &job->error);
        if (weft_bits_next(job->sets.items + *set * job->words, job->words, 0) != WEFT_NONE)
            cells[cell] = *set;
    }
    return true;
}

static bool check_shape(const weft_painting *painting, const weft_topology *topology,
                        weft_error *error) {
    weft_grid grid = weft_topology_grid(topology);
    if (weft_is_from_editor(painting) && painting->grid != grid)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s: its grid is %s, but that of the tiles is %s", painting->origin,
                              weft_grid_name(painting->grid), weft_grid_name(grid));
    if (weft_grid_is_hex(grid) &&
        painting->stagger_even == (weft_topology_stagger_even(topology) ? WEFT_OFF : WEFT_ON))
        return weft_error_set(error, WEFT_ERROR_INPUT, "%s: its stagger index is not the model's",
                              painting->origin);
    return weft_painting_check_size(painting, weft_topology_size(topology), error);
}

bool weft_match_tiles(const weft_painting *painting, const weft_design *design, const bool *kept,
                      bool finished, weft_pool *pool, weft_paint_def *def) {
    matcher job = {
        .painting = painting,
        .design = design,
        .palette = weft_painting_palette(painting, design, pool),
        .pool = pool,
        .finished = finished,
        .exact = !kept,
        .layer_count =
            weft_is_from_editor(painting) ? (uint32_t)WEFT_MAX(design->layers.count, 1) : 1,
        .words = weft_bits_words(weft_rules_pose_count(design->rules)),
    };
    uint32_t *cells = WEFT_NEW(pool, uint32_t, weft_painting_cell_count(painting));
    if (!cells || !weft_match_layers(painting, design, job.layers, pool))
        return false;
    memset(cells, 0xff, weft_painting_cell_count(painting) * sizeof *cells);
    for (uint32_t k = 0; k < painting->objects.count; k++)
        if (name_of_object(&job, k) &&
            !weft_find_object(design->rules, &painting->objects.items[k], &(weft_object){0}))
            cells[painting->objects.items[k].cell] = k;
    if (!check_shape(painting, design->topology, &job.error) || !match_cells(&job, kept, cells))
        return weft_pool_fail(pool, job.error.status, "%s", job.error.message);
    *def = (weft_paint_def){
        .cells = cells, .sets = job.sets.items, .set_count = job.sets.count / job.words};
    return weft_paint_objects(painting, design, cells, pool, def);
}

bool weft_match_painting(const weft_painting *painting, const weft_design *design, const bool *kept,
                         bool finished, weft_pool *pool, weft_paint_def *def) {
    return (design->stacked.count > 0 ? weft_match_stacks : weft_match_tiles)(
        painting, design, kept, finished, pool, def);
}
