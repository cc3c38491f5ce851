// Finds the large tiles of a design, and those that a painting holds as objects.
#include "large.h"

#include <weft/bits.h>
#include <weft/layers.h>

bool weft_has_large_tiles(const weft_rules *rules) {
    for (size_t layer = 0; layer < weft_rules_layer_count(rules); layer++) {
        const weft_rules *own = weft_rules_layer(rules, layer);
        for (uint32_t pose = 0; pose < weft_rules_pose_count(own); pose++)
            if (weft_rules_piece(own, pose).count > 1)
                return true;
    }
    return false;
}

bool weft_find_object(const weft_rules *rules, const weft_tile_object *placed,
                      weft_object *object) {
    weft_pose drawn = {.tile = weft_find_tile(rules, placed->name)};
    *object =
        (weft_object){.pose = {drawn.tile, placed->turns, placed->mirrored}, .at = placed->corner};
    return weft_rules_piece(rules, weft_rules_find_pose(rules, drawn)).count > 1;
}

typedef struct painter {
    const weft_design *design;
    weft_pool *pool;
    uint32_t *cells;
    size_t words;
    WEFT_ARRAY(uint64_t) sets;
    uint32_t *set_of; // by palette entry: the number of the set that has it alone, plus 1
} painter;

static bool shows_base(const painter *job, weft_cell cell, uint32_t piece) {
    const weft_rules *rules = job->design->rules;
    weft_tile base = weft_rules_tile_base(rules, weft_rules_pose(rules, piece).tile);
    if (cell == WEFT_NONE || job->cells[cell] == WEFT_NONE)
        return false;
    WEFT_EACH_BIT (pose, job->sets.items + job->cells[cell] * job->words, job->words)
        if (weft_rules_pose(rules, pose).tile == base && weft_rules_piece(rules, pose).count == 1)
            return true;
    return false;
}

static bool paint_piece(painter *job, weft_cell cell, uint32_t piece) {
    if (job->set_of[piece] == 0) {
        if (!WEFT_RESERVE(job->pool, job->sets, job->sets.count + job->words))
            return false;
        weft_bits_range(job->sets.items + job->sets.count, job->words, piece, piece + 1);
        job->sets.count += job->words;
        job->set_of[piece] = (uint32_t)(job->sets.count / job->words);
    }
    job->cells[cell] = job->set_of[piece] - 1;
    return true;
}

static bool paint_object(painter *job, const weft_painting *painting,
                         const weft_tile_object *placed) {
    const weft_design *design = job->design;
    weft_object object;
    if (!weft_find_object(design->rules, placed, &object))
        return true;
    for (uint32_t index = 0;; index++) {
        weft_cell cell = WEFT_NONE;
        uint32_t piece = weft_object_piece(design->rules, design->topology, &object, index, &cell);
        if (piece == WEFT_NONE)
            return index > 0 ||
                   weft_pool_fail(job->pool, WEFT_ERROR_INPUT,
                                  "%s: the model does not let the object \"%s\" lie like that",
                                  painting->origin, placed->name);
        if (shows_base(job, cell, piece) && !paint_piece(job, cell, piece))
            return false;
    }
}

bool weft_paint_objects(const weft_painting *painting, const weft_design *design, uint32_t *cells,
                        weft_pool *pool, weft_paint_def *paint) {
    if (painting->objects.count == 0 || paint->set_count == 0)
        return true;
    size_t count = weft_rules_pose_count(design->rules);
    painter job = {.design = design,
                   .pool = pool,
                   .words = weft_bits_words(count),
                   .set_of = WEFT_NEW(pool, uint32_t, count)};
    job.cells = cells;
    job.sets.count = job.sets.capacity = paint->set_count * job.words;
    job.sets.items = weft_copy(pool, paint->sets, job.sets.count, sizeof *paint->sets);
    bool painted = job.set_of && job.sets.items;
    for (size_t k = 0; painted && k < painting->objects.count; k++)
        painted = paint_object(&job, painting, &painting->objects.items[k]);
    paint->sets = job.sets.items;
    paint->set_count = job.sets.count / job.words;
    return painted;
}
