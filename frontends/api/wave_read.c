// Reading a wave: its cells, its walks and its statistics.
#include <weft/ways.h>

#include "wave.h"

double weft_wave_progress(const weft_wave *wave) {
    if (!weft_wave_ok(wave, NULL))
        return 0;
    return (double)weft_solver_decided(wave->search.solver) /
           (double)weft_model_var_count(weft_map_model(wave->generator->map));
}

uint32_t *weft_wave_poses(const weft_wave *wave, weft_pool *pool) {
    uint32_t *poses =
        weft_resize(pool, NULL, weft_generator_cell_count(wave->generator), sizeof *poses);
    if (poses)
        weft_map_read(wave->generator->map, wave->search.solver, poses);
    return poses;
}

bool weft_wave_cells(const weft_wave *wave, uint32_t *cells, size_t count, weft_error *error) {
    if (!weft_wave_ok(wave, error) ||
        !weft_has_room(cells, count, weft_generator_cell_count(wave->generator), error))
        return false;
    weft_map_read(wave->generator->map, wave->search.solver, cells);
    return true;
}

bool weft_wave_candidates(const weft_wave *wave, uint32_t cell, double *shares, size_t count,
                          weft_error *error) {
    if (!weft_wave_ok(wave, error) ||
        !weft_has_index(cell, weft_generator_cell_count(wave->generator), "cell", error) ||
        !weft_has_room(shares, count, weft_generator_pose_count(wave->generator), error))
        return false;
    weft_map_candidates(wave->generator->map, wave->search.solver, cell, shares);
    return true;
}

static void add_walk(weft_reply *reply, const weft_wave *wave, size_t path) {
    weft_error error;
    uint32_t *poses = weft_wave_poses(wave, reply->pool);
    if (!poses)
        return;
    weft_walk *walk = weft_map_walk(wave->generator->map, path, poses, &error);
    weft_release(reply->pool, poses);
    if (!walk) {
        weft_pool_fail(reply->pool, error.status, "%s", error.message);
        return;
    }
    weft_reply_begin(reply, NULL, '[');
    for (size_t k = 0; k < walk->count; k++)
        weft_reply_cell(reply, NULL, wave->generator->topology, walk->cells[k]);
    weft_reply_end(reply, ']');
    weft_walk_free(walk);
}

char *weft_wave_walk(const weft_wave *wave, size_t path, weft_error *error) {
    weft_reply reply;
    if (!weft_wave_ok(wave, error) ||
        !weft_has_index(path, weft_generator_path_count(wave->generator), "path", error) ||
        !weft_reply_open(&reply, &wave->search.handle, error))
        return NULL;
    add_walk(&reply, wave, path);
    return weft_reply_close(&reply, error);
}

uint64_t weft_wave_count(const weft_wave *wave, const char *name) {
    return wave ? weft_stepper_count(&wave->search, name) : 0;
}

// The share of the cells that each tile has, if it has any.
static void add_shares(weft_reply *reply, const weft_wave *wave) {
    const weft_rules *rules = wave->generator->rules;
    uint32_t *poses = weft_wave_poses(wave, reply->pool);
    size_t *counts = WEFT_NEW(reply->pool, size_t, weft_rules_tile_count(rules)), filled = 0;
    if (!poses || !counts)
        return;
    for (size_t cell = 0, end = weft_generator_cell_count(wave->generator); cell < end; cell++)
        if (poses[cell] != WEFT_NONE) {
            counts[weft_rules_pose(rules, poses[cell]).tile]++;
            filled++;
        }
    weft_release(reply->pool, poses);
    weft_reply_begin(reply, "shares", '{');
    for (weft_tile tile = 0; tile < weft_rules_tile_count(rules); tile++)
        if (counts[tile] > 0)
            weft_reply_share(reply, weft_rules_tile_name(rules, tile),
                             (double)counts[tile] / (double)filled);
    weft_reply_end(reply, '}');
}

char *weft_wave_stats(const weft_wave *wave, const char *options, weft_error *error) {
    if (!weft_wave_ok(wave, error))
        return NULL;
    weft_json json;
    weft_reply reply;
    weft_options_open(&json, &wave->search.handle, options, WEFT_NAMES("shares"));
    bool with_shares = weft_json_flag(&json, weft_json_get(json.root, "shares"), true);
    if (!weft_options_close(&json, error) || !weft_reply_open(&reply, &wave->search.handle, error))
        return NULL;
    const weft_topology *topology = wave->generator->topology;
    weft_reply_begin(&reply, NULL, '{');
    weft_reply_point(&reply, "size", weft_topology_size(topology),
                     weft_topology_grid(topology) == WEFT_GRID_CUBE);
    weft_reply_count(&reply, "values", weft_rules_value_count(wave->generator->rules));
    weft_stepper_add_stats(&wave->search, &reply);
    if (wave->search.state == WEFT_STATE_IMPOSSIBLE) {
        weft_fault fault = weft_wave_fault(wave);
        weft_reply_cell(&reply, "cell", topology, fault.cell);
        weft_reply_text(&reply, "constraint", weft_wave_label(wave, fault.constraint));
    }
    if (wave->search.state == WEFT_STATE_SOLVED && with_shares)
        add_shares(&reply, wave);
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}
