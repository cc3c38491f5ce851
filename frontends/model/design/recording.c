// Keeps copies of what a draft is told.
#include "recording.h"

#include <string.h>

#include <weft/bits.h>

static weft_names copy_names(weft_pool *pool, weft_names names) {
    size_t count = 0;
    while (names && names[count])
        count++;
    const char **copy = names ? WEFT_NEW(pool, const char *, count + 1) : NULL;
    for (size_t k = 0; copy && k < count; k++)
        copy[k] = weft_copy_text(pool, names[k]);
    return copy;
}

bool weft_record_model(weft_draft *draft, weft_text text) {
    weft_recording *recording = draft->design->recording;
    if (recording)
        recording->model =
            (weft_text){weft_copy(draft->pool, text.bytes, text.size + 1, 1), text.size};
    return !recording || recording->model.bytes;
}

bool weft_record_tile(weft_draft *draft, const weft_tile_def *def) {
    weft_recording *recording = draft->design->recording;
    if (!recording)
        return true;
    weft_pool *pool = draft->pool;
    weft_recorded_tile tile = {.def = *def};
    tile.def.name = weft_copy_text(pool, def->name);
    tile.def.like = def->like ? weft_copy_text(pool, def->like) : NULL;
    tile.def.sockets = copy_names(pool, def->sockets);
    tile.def.corners = copy_names(pool, def->corners);
    tile.def.tags = NULL;
    if (def->last_resort || def->weight == 0)
        tile.def.weight = def->last_resort ? 0 : 1;
    if (!WEFT_PUSH(pool, recording->tiles, tile))
        return false;
    for (weft_names tag = def->tags; tag && *tag; tag++)
        weft_record_tag(draft, (weft_tile)recording->tiles.count - 1, *tag);
    return !weft_pool_error(pool);
}

bool weft_record_tag(weft_draft *draft, weft_tile tile, const char *tag) {
    weft_recording *recording = draft->design->recording;
    if (!recording)
        return true;
    weft_recorded_tile *tagged = &recording->tiles.items[tile];
    for (size_t k = 0; k < tagged->tags.count; k++)
        if (strcmp(tagged->tags.items[k], tag) == 0)
            return true;
    const char *copy = weft_copy_text(draft->pool, tag);
    return copy && WEFT_PUSH(draft->pool, tagged->tags, copy);
}

void weft_record_weight(weft_draft *draft, weft_tile tile, double weight) {
    if (draft->design->recording)
        draft->design->recording->tiles.items[tile].def.weight = weight;
}

bool weft_record_pair(weft_draft *draft, weft_pose left, weft_pose right) {
    weft_recording *recording = draft->design->recording;
    return !recording ||
           WEFT_PUSH(draft->pool, recording->pairs, (weft_recorded_pair){left, right});
}

bool weft_record_sample(weft_draft *draft, weft_sample_def def) {
    weft_recording *recording = draft->design->recording;
    if (!recording)
        return true;
    def.depth = WEFT_MAX(def.depth, 1);
    def.cells = weft_copy(draft->pool, def.cells, (size_t)def.width * def.height * def.depth,
                          sizeof *def.cells);
    return def.cells && WEFT_PUSH(draft->pool, recording->samples, def);
}

bool weft_record_paint(weft_draft *draft, weft_paint_def def) {
    const weft_design *design = draft->design;
    if (!design->recording)
        return true;
    size_t words = weft_bits_words(weft_rules_pose_count(design->rules));
    def.cells = weft_copy(draft->pool, def.cells, weft_topology_cell_count(design->topology),
                          sizeof *def.cells);
    if (def.set_count > 0)
        def.sets = weft_copy(draft->pool, def.sets, def.set_count * words, sizeof *def.sets);
    return !weft_pool_error(draft->pool) && WEFT_PUSH(draft->pool, design->recording->paints, def);
}

bool weft_record_factors(weft_draft *draft, const weft_weights_def *def) {
    weft_recording *recording = draft->design->recording;
    if (!recording)
        return true;
    weft_weights_def copy = {.size = def->size};
    copy.factors = weft_copy(draft->pool, def->factors, (size_t)def->size.x * (size_t)def->size.y,
                             sizeof *def->factors);
    return copy.factors && WEFT_PUSH(draft->pool, recording->weights, copy);
}

bool weft_record_connected(weft_draft *draft, weft_names tiles) {
    if (draft->design->recording)
        draft->design->recording->connected = copy_names(draft->pool, tiles);
    return !weft_pool_error(draft->pool);
}
