// The connected regions among the decided cells of a wave.
#include <weft/regions.h>

#include "wave.h"

bool weft_wave_regions(const weft_wave *wave, const char *way, uint32_t *regions, size_t count,
                       weft_error *error) {
    if (!weft_wave_ok(wave, error) ||
        !weft_has_room(regions, count, weft_generator_cell_count(wave->generator), error))
        return false;
    weft_json json;
    weft_options_open(&json, &wave->search.handle, way, WEFT_NAMES("tiles", "via"));
    weft_way def = {0};
    def.tiles = weft_json_names(&json, weft_json_get(json.root, "tiles"));
    def.via = weft_option_text(&json, "via");
    const uint32_t *poses = weft_pool_ok(json.pool, NULL) ? weft_wave_poses(wave, json.pool) : NULL;
    bool found = poses && weft_map_regions(wave->generator->map, def, poses, regions, error);
    return (weft_json_close(&json, error) || weft_error_prefix(error, "way")) && found;
}
