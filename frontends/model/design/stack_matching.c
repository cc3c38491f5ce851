// Matches a painting with a design that has layers: each layer by itself, and then the stacks.
#include <string.h>

#include <weft/bits.h>
#include <weft/catalog.h>

#include "spelling.h"
#include "stacking.h"

typedef struct matcher {
    const weft_painting *painting;
    const weft_design *design;
    const bool *kept;
    bool finished;
    weft_pool *pool;
    weft_paint_def layers[WEFT_MAX_LAYERS]; // without cells where the painting lacks the layer
    WEFT_ARRAY(uint64_t) sets;
} matcher;

static bool match_layer(matcher *job, size_t layer) {
    const weft_painting *whole = job->painting;
    weft_design view = weft_layer_view(job->design, layer);
    weft_painting own = *whole;
    uint32_t found = 0;
    if (layer > 0 && !weft_painting_layer(whole, view.fill_layer, NULL, &found, NULL))
        return true;
    if (layer > 0 && weft_is_from_editor(whole)) {
        own.blank_tile =
            weft_rules_tile_name(view.rules, weft_rules_layer_empty(job->design->rules, layer));
    } else if (layer > 0) {
        own.cells.items += found * weft_painting_cell_count(whole);
        view.fill_layer = NULL;
    }
    memset(&own.objects, 0, sizeof own.objects);
    for (size_t k = 0; k < whole->objects.count; k++)
        if (weft_layer_with_tile(job->design, whole->objects.items[k].name) == layer)
            (void)WEFT_PUSH(job->pool, own.objects, whole->objects.items[k]);
    return weft_match_painting(&own, &view, job->kept, job->finished, job->pool,
                               &job->layers[layer]);
}

// One of a layer's sets, by its number, or NULL for WEFT_NONE.
static const uint64_t *set_on(const matcher *job, size_t layer, uint32_t number) {
    size_t words = weft_bits_words(weft_rules_pose_count(job->design->stacked.items[layer]->rules));
    return number == WEFT_NONE ? NULL : job->layers[layer].sets + number * words;
}

// A layer that is blank is open in a map to fill, and empty in one that is taken just as it is.
static bool agrees(const matcher *job, uint32_t pose, const uint32_t *numbers, size_t count) {
    for (size_t layer = 0; layer < count; layer++) {
        const uint64_t *set = set_on(job, layer, numbers[layer]);
        if (set ? !weft_bits_has(set, weft_rules_layer_pose(job->design->rules, pose, layer))
                : !job->kept && !weft_is_empty_on(job->design, pose, layer))
            return false;
    }
    return true;
}

static bool has_stack(const matcher *job, const uint32_t *numbers, size_t count) {
    for (uint32_t pose = 0; pose < weft_rules_pose_count(job->design->rules); pose++)
        if (agrees(job, pose, numbers, count))
            return true;
    return false;
}

static const char *name_on(const matcher *job, size_t layer, uint32_t number) {
    const weft_rules *rules = job->design->stacked.items[layer]->rules;
    const uint64_t *set = set_on(job, layer, number);
    weft_tile empty = weft_rules_layer_empty(job->design->rules, layer), tile = empty;
    if (set)
        tile = weft_rules_pose(
                   rules, weft_bits_next(set, weft_bits_words(weft_rules_pose_count(rules)), 0))
                   .tile;
    return tile == empty ? NULL : weft_rules_tile_name(rules, tile);
}

// Names the lowest layer whose paint cannot lie on what is beneath it.
static bool fail_on_cell(const matcher *job, weft_cell cell, const uint32_t *numbers) {
    size_t layer = 1;
    while (layer + 1 < job->design->stacked.count && has_stack(job, numbers, layer + 1))
        layer++;
    const char *own = name_on(job, layer, numbers[layer]), *beneath = NULL;
    for (size_t lower = layer; !beneath && lower-- > 0;)
        beneath = name_on(job, lower, numbers[lower]);
    weft_error error;
    if (own)
        weft_error_set(&error, WEFT_ERROR_INPUT, "\"%s\" cannot lie on \"%s\"", own,
                       beneath ? beneath : "anything here");
    else
        weft_error_set(&error, WEFT_ERROR_INPUT, "the layer \"%s\" cannot be empty here",
                       weft_rules_layer_name(job->design->rules, layer));
    weft_painting_locate(job->painting, cell, &error);
    return weft_pool_fail(job->pool, error.status, "%s", error.message);
}

// Returns the new set's number, or WEFT_NONE with an error in the pool.
static uint32_t add_set(matcher *job, weft_cell cell, const uint32_t *numbers) {
    size_t count = weft_rules_pose_count(job->design->rules), words = weft_bits_words(count);
    if (!WEFT_RESERVE(job->pool, job->sets, job->sets.count + words))
        return WEFT_NONE;
    uint64_t *set = memset(job->sets.items + job->sets.count, 0, words * sizeof *set);
    for (uint32_t pose = 0; pose < count; pose++)
        if (agrees(job, pose, numbers, job->design->stacked.count))
            weft_bits_add(set, pose);
    if (weft_bits_next(set, words, 0) == WEFT_NONE && !fail_on_cell(job, cell, numbers))
        return WEFT_NONE;
    job->sets.count += words;
    return (uint32_t)(job->sets.count / words - 1);
}

static bool join_layers(matcher *job, weft_paint_def *def) {
    size_t count = weft_painting_cell_count(job->painting);
    uint32_t *cells = WEFT_NEW(job->pool, uint32_t, count), numbers[WEFT_MAX_LAYERS] = {0};
    weft_catalog known = {.pool = job->pool};
    for (weft_cell cell = 0; cells && cell < count; cell++) {
        bool painted = false;
        for (size_t layer = 0; layer < job->design->stacked.count; layer++) {
            numbers[layer] = job->layers[layer].cells ? job->layers[layer].cells[cell] : WEFT_NONE;
            painted |= numbers[layer] != WEFT_NONE && (job->kept || layer == 0);
        }
        uint32_t *set = weft_catalog_at(&known, numbers, sizeof numbers);
        if (!set ||
            (painted && *set == WEFT_NONE && (*set = add_set(job, cell, numbers)) == WEFT_NONE))
            return false;
        cells[cell] = *set;
    }
    *def = (weft_paint_def){
        .cells = cells,
        .sets = job->sets.items,
        .set_count = job->sets.count / weft_bits_words(weft_rules_pose_count(job->design->rules))};
    return cells != NULL;
}

// A text or a CSV has one entry for each cell. It is either of the lowest layer, or of stacks.
static bool is_of_stacks(const matcher *job) {
    if (!job->painting->in_lines)
        return false;
    weft_pool *trial = weft_pool_new(weft_pool_allocator(job->pool));
    weft_design view = weft_layer_view(job->design, 0);
    bool lowest = trial && weft_match_tiles(job->painting, &view, job->kept, job->finished, trial,
                                            &(weft_paint_def){0});
    if (!trial || (!lowest && weft_pool_error(trial)->status == WEFT_ERROR_MEMORY))
        weft_pool_fail(job->pool, WEFT_ERROR_MEMORY, "out of memory");
    weft_pool_free(trial);
    return !lowest;
}

bool weft_match_stacks(const weft_painting *painting, const weft_design *design, const bool *kept,
                       bool finished, weft_pool *pool, weft_paint_def *def) {
    matcher job = {painting, design, kept, finished, .pool = pool};
    if (is_of_stacks(&job))
        return weft_match_tiles(painting, design, kept, finished, pool, def) &&
               weft_pool_ok(pool, NULL);
    for (size_t layer = 0; layer < design->stacked.count; layer++)
        if (!match_layer(&job, layer))
            return false;
    return join_layers(&job, def) && weft_pool_ok(pool, NULL);
}
