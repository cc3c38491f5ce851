// How many of its sample's tiles a finished map uses, which tells whether it needs to resemble it.
#include "preference.h"

enum { TILE_WORDS = WEFT_MAX_TILES / 64 };

double weft_map_variety(const weft_map *map, const uint32_t *poses, size_t *used) {
    const weft_rules *rules = map->rules;
    uint64_t drawn[TILE_WORDS] = {0}, shown[TILE_WORDS] = {0};
    for (size_t k = 0; k < rules->sample_count; k++)
        for (size_t cell = 0; cell < sample_cells(&rules->samples[k]); cell++)
            if (rules->samples[k].tiles[cell] != SAMPLE_GAP)
                weft_bits_add(drawn, rules->samples[k].tiles[cell]);
    for (weft_cell cell = 0; cell < map->cell_count; cell++)
        if (poses[cell] < rules->pose_count)
            weft_bits_add(shown, rules->tiles[rules->poses[poses[cell]].pose.tile].base);
    weft_bits_and(shown, drawn, TILE_WORDS);
    uint32_t count = weft_bits_count(shown, TILE_WORDS);
    if (used)
        *used = count;
    return rules->sample_count > 0 ? (double)count / weft_bits_count(drawn, TILE_WORDS) : 1;
}
