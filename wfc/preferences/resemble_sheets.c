// Lays out each image of each sample as a sheet of motifs, and lists where each motif lies.
#include <weft/catalog.h>

#include "resemble.h"

enum {
    MOST_CELLS = WEFT_MAX_PATTERN_SIZE * WEFT_MAX_PATTERN_SIZE * WEFT_MAX_PATTERN_SIZE,
    ENOUGH_PLACES = 1 << 22, // further images would take time and memory, and add little
};

typedef struct reader {
    const weft_rules *rules;
    weft_pool *pool;
    weft_catalog patterns; // numbered as their motifs
    int32_t size, depth;   // of a motif
} reader;

// An image is turned anticlockwise and then mirrored.
static weft_point size_of_image(const kept_sample *sample, uint32_t image) {
    return image / 2 % 2 ? (weft_point){sample->height, sample->width, sample->depth}
                         : (weft_point){sample->width, sample->height, sample->depth};
}

static uint16_t tile_in_image(const kept_sample *sample, uint32_t image, weft_point at) {
    weft_point size = size_of_image(sample, image);
    int32_t x = on_axis(at.x, size.x, true), y = on_axis(at.y, size.y, true);
    if (image % 2)
        x = size.x - 1 - x;
    for (uint32_t turn = 0; turn < image / 2; turn++) {
        int32_t turned_x = (turn % 2 ? size.x : size.y) - 1 - y;
        y = x;
        x = turned_x;
    }
    return sample->tiles[(at.z * sample->height + y) * sample->width + x];
}

static uint16_t motif_in_image(const reader *job, const kept_sample *sample, uint32_t image,
                               weft_point at) {
    uint16_t first = tile_in_image(sample, image, at);
    if (first == SAMPLE_GAP)
        return NO_MOTIF;
    if (job->rules->patterns.size == 0)
        return (uint16_t)job->rules->tiles[first].first_pose;
    uint16_t tiles[MOST_CELLS];
    size_t count = 0;
    for (int32_t z = at.z; z < at.z + job->depth; z++)
        for (int32_t y = at.y; y < at.y + job->size; y++)
            for (int32_t x = at.x; x < at.x + job->size; x++)
                tiles[count++] = tile_in_image(sample, image, (weft_point){x, y, z});
    return (uint16_t)weft_catalog_find(&job->patterns, tiles, count * sizeof *tiles);
}

static bool add_sheet(sheet_set *built, const reader *job, const kept_sample *sample,
                      uint32_t image) {
    weft_point size = size_of_image(sample, image);
    int32_t margin = sample->wrap ? 0 : job->size - 1;
    size = (weft_point){size.x - margin, size.y - margin, size.z - job->depth + 1};
    sheet added = {size, (uint32_t)built->motifs.count, sample->wrap, sample->stagger_even};
    for (int32_t z = 0; z < size.z; z++)
        for (int32_t y = 0; y < size.y; y++)
            for (int32_t x = 0; x < size.x; x++)
                if (!WEFT_PUSH(job->pool, built->motifs,
                               motif_in_image(job, sample, image, (weft_point){x, y, z})))
                    return false;
    return WEFT_PUSH(job->pool, built->sheets, added);
}

static bool add_sheets(sheet_set *built, const reader *job) {
    for (uint32_t image = 0; image < SAMPLE_IMAGES; image++)
        for (size_t k = 0; k < job->rules->sample_count; k++)
            if (mask_has(job->rules->samples[k].images, image) &&
                built->motifs.count < ENOUGH_PLACES &&
                !add_sheet(built, job, &job->rules->samples[k], image))
                return false;
    return true;
}

// The patterns as learnt are the first values, so the catalog gives each its own number.
static uint32_t find_motif(reader *job, uint32_t value) {
    const weft_rules *rules = job->rules;
    if (rules->patterns.size == 0)
        return rules->tiles[rules->tiles[rules->poses[value].pose.tile].base].first_pose;
    if (value >= rules->patterns.count)
        return value;
    size_t cells = (size_t)job->size * (size_t)job->size * (size_t)job->depth;
    return weft_catalog_add(&job->patterns, rules->patterns.tiles + value * cells,
                            cells * sizeof *rules->patterns.tiles);
}

static bool name_motifs(sheet_set *built, reader *job) {
    uint16_t *motif_of = WEFT_NEW(job->pool, uint16_t, job->rules->value_count);
    for (uint32_t value = 0; motif_of && value < job->rules->value_count; value++)
        motif_of[value] = (uint16_t)find_motif(job, value);
    built->motif_of = motif_of;
    return motif_of && !weft_pool_error(job->patterns.pool);
}

static bool list_places(sheet_set *built, uint32_t value_count, weft_pool *pool) {
    uint32_t *starts = WEFT_NEW(pool, uint32_t, value_count + 1);
    uint32_t *places = WEFT_NEW(pool, uint32_t, built->motifs.count);
    if (!starts || !places)
        return false;
    for (size_t place = 0; place < built->motifs.count; place++)
        if (built->motifs.items[place] != NO_MOTIF)
            starts[built->motifs.items[place]]++;
    for (uint32_t motif = 0; motif < value_count; motif++)
        starts[motif + 1] += starts[motif];
    // Each start is now its list's end, and moves back as the list is filled.
    for (uint32_t place = (uint32_t)built->motifs.count; place-- > 0;)
        if (built->motifs.items[place] != NO_MOTIF)
            places[--starts[built->motifs.items[place]]] = place;
    built->starts = starts;
    built->places = places;
    return true;
}

bool weft_sheets_build(sheet_set *built, const weft_rules *rules, weft_pool *pool) {
    reader job = {.rules = rules,
                  .pool = pool,
                  .patterns.pool = weft_pool_new(weft_pool_allocator(pool)),
                  .size = WEFT_MAX((int32_t)rules->patterns.size, 1),
                  .depth = WEFT_MAX((int32_t)rules->patterns.depth, 1)};
    bool done = job.patterns.pool && name_motifs(built, &job) && add_sheets(built, &job) &&
                list_places(built, rules->value_count, pool);
    weft_pool_free(job.patterns.pool);
    return done || weft_pool_fail(pool, WEFT_ERROR_MEMORY, "out of memory");
}
