// Changing a wave between steps: undoing, pinning and redoing.
#include "wave.h"

bool weft_wave_undo(weft_wave *wave) {
    return weft_wave_ok(wave, NULL) && weft_solver_undo(wave->search.solver) &&
           weft_wave_changed(wave, NULL);
}

bool weft_wave_pin(weft_wave *wave, uint32_t cell, const char *tiles, weft_error *error) {
    if (!weft_wave_ok(wave, error) || !weft_given(tiles, "list of tiles", error))
        return false;
    weft_json json;
    weft_names names = weft_argument_open(&json, &wave->search.handle, tiles)
                           ? weft_json_names(&json, json.root)
                           : NULL;
    bool pinned = names && weft_json_ok(&json) &&
                  weft_map_pin_live(wave->generator->map, wave->search.solver, cell, names, error);
    if (!weft_json_close(&json, error))
        return weft_error_prefix(error, "tiles");
    return pinned && weft_wave_changed(wave, error);
}

void weft_wave_unpin(weft_wave *wave, uint32_t cell) {
    if (!weft_wave_ok(wave, NULL))
        return;
    // To the solver WEFT_NONE means all, which a cell that does not exist must not.
    weft_var var = weft_map_var(wave->generator->map, cell);
    if (var == WEFT_NONE && cell != WEFT_NONE)
        return;
    weft_solver_unpin(wave->search.solver, var);
    weft_wave_changed(wave, NULL);
}

static bool spans(int32_t start, int32_t length, int32_t whole) {
    return start >= 0 && length > 0 && (int64_t)start + length <= whole;
}

static void retract_area(weft_wave *wave, weft_area area, weft_json *json) {
    const weft_generator *generator = wave->generator;
    weft_point whole = weft_topology_size(generator->topology), at = area.at, size = area.size;
    size.z = size.z || at.z < 0 ? size.z : whole.z - at.z;
    if (!spans(at.x, size.x, whole.x) || !spans(at.y, size.y, whole.y) ||
        !spans(at.z, size.z, whole.z)) {
        weft_json_fail(json, NULL, "it does not lie inside the map");
        return;
    }
    WEFT_ARRAY(weft_var) vars = {0};
    for (int32_t z = at.z; z < at.z + size.z; z++)
        for (int32_t y = at.y; y < at.y + size.y; y++)
            for (int32_t x = at.x; x < at.x + size.x; x++) {
                weft_cell cell = weft_topology_cell(generator->topology, (weft_point){x, y, z});
                if (cell != WEFT_NONE &&
                    !WEFT_PUSH(json->pool, vars, weft_map_var(generator->map, cell)))
                    return;
            }
    weft_solver_retract(wave->search.solver, vars.items, vars.count);
}

bool weft_wave_redo(weft_wave *wave, const char *area, weft_error *error) {
    if (!weft_wave_ok(wave, error) || !weft_given(area, "area", error))
        return false;
    weft_json json;
    if (weft_argument_open(&json, &wave->search.handle, area)) {
        weft_area box = weft_option_area(&json, json.root);
        if (weft_json_ok(&json))
            retract_area(wave, box, &json);
    }
    return (weft_json_close(&json, error) || weft_error_prefix(error, "area")) &&
           weft_wave_changed(wave, error);
}
