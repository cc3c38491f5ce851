// How badly each value suits each band.
//
// A band's tiles suit it, and those of other bands are as far off as their band is. A value that no
// band names gets the mean misfit of the values that fit beside it. So a shore lies halfway between
// sea and sand, and a road through grass is nearly as good as grass.
#include "biomes.h"

enum { SPREADING_ROUNDS = 24, UNKNOWN = UINT16_MAX };

typedef struct spreader {
    const weft_rules *rules;
    uint32_t *bands_of; // by value: a bit for each band that names its tile
    uint32_t *sums, *counts;
    uint16_t *named; // the misfits that follow from the bands alone
} spreader;

static uint32_t bands_away(uint32_t bands, uint32_t band) {
    uint32_t least = WEFT_MAX_BANDS;
    WEFT_EACH_BIT (other, &(uint64_t){bands}, 1)
        least = WEFT_MIN(least, WEFT_MAX(other, band) - WEFT_MIN(other, band));
    return least;
}

// Choosing a pattern settles all its cells, so they all count.
static uint16_t named_misfit(const spreader *job, uint32_t value, uint32_t band) {
    const pattern_rules *patterns = &job->rules->patterns;
    size_t cells = value < patterns->count ? patterns->size * patterns->size * patterns->depth : 1;
    uint32_t sum = 0, count = 0;
    for (size_t k = 0; k < cells; k++) {
        uint32_t shown = k ? patterns->stand_in[patterns->tiles[value * cells + k]] : value;
        if (job->bands_of[shown]) {
            sum += bands_away(job->bands_of[shown], band) * BAND_MISFIT;
            count++;
        }
    }
    return count ? (uint16_t)(sum / count) : UNKNOWN;
}

static void add_side(const spreader *job, const side_rules *side, const uint16_t *misfits) {
    for (uint32_t kind = 0; kind < side->class_count; kind++) {
        const uint32_t *partners = &side->partners.starts[kind];
        const uint32_t *members = &side->members.starts[kind];
        uint32_t sum = 0, count = 0;
        for (uint32_t k = partners[0]; k < partners[1]; k++)
            if (misfits[side->partners.items[k]] != UNKNOWN) {
                sum += misfits[side->partners.items[k]];
                count++;
            }
        for (uint32_t k = members[0]; count > 0 && k < members[1]; k++) {
            job->sums[side->members.items[k]] += sum / count;
            job->counts[side->members.items[k]]++;
        }
    }
}

static void spread_once(const spreader *job, uint16_t *misfits) {
    const weft_rules *rules = job->rules;
    memset(job->sums, 0, rules->value_count * sizeof *job->sums);
    memset(job->counts, 0, rules->value_count * sizeof *job->counts);
    for (uint32_t side = 0; side < rules->side_count; side++)
        add_side(job, &rules->sides[side], misfits);
    for (uint32_t value = 0; value < rules->value_count; value++)
        if (job->named[value] == UNKNOWN && job->counts[value] > 0)
            misfits[value] = (uint16_t)(job->sums[value] / job->counts[value]);
}

static void fill_band(const spreader *job, uint32_t band, uint16_t *misfits) {
    uint32_t count = job->rules->value_count;
    for (uint32_t value = 0; value < count; value++)
        misfits[value] = job->named[value] = named_misfit(job, value, band);
    for (int round = 0; round < SPREADING_ROUNDS; round++)
        spread_once(job, misfits);
    for (uint32_t value = 0; value < count; value++)
        misfits[value] = WEFT_MIN(misfits[value], WEFT_MAX_BANDS * BAND_MISFIT);
}

const uint16_t *weft_band_misfits(weft_map *map, const weft_band *bands, size_t band_count) {
    size_t count = map->rules->value_count;
    uint16_t *misfits = WEFT_NEW(map->pool, uint16_t, (band_count + 1) * count);
    uint32_t *scratch = WEFT_NEW(map->pool, uint32_t, 3 * count);
    if (!misfits || !scratch)
        return NULL;
    spreader job = {map->rules, scratch, scratch + count, scratch + 2 * count,
                    misfits + band_count * count};
    for (uint32_t band = 0; band < band_count; band++) {
        const uint64_t *values = bands[band].tiles ? weft_map_values(map, bands[band].tiles) : NULL;
        if (values)
            WEFT_EACH_BIT (value, values, map->words)
                job.bands_of[value] |= 1U << band;
    }
    for (uint32_t band = 0; band < band_count; band++)
        if (bands[band].tiles)
            fill_band(&job, band, misfits + band * count);
    weft_release(map->pool, scratch);
    return misfits;
}
