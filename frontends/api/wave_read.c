// Reading a wave: its progress, its cost, its cells and its walks.
#include <weft/preferences.h>

#include "wave.h"

// Improving usually takes many times as long as finding the first map.
static const double FIRST_MAP_SHARE = 0.1;

double weft_wave_progress(const weft_wave *wave) {
    if (!weft_wave_ok(wave, NULL))
        return 0;
    weft_stats stats = weft_solver_stats(wave->search.solver);
    bool to_improve = stats.solutions == 0;
    if (to_improve && (stats.rounds > 0 || stats.improved > 0))
        return FIRST_MAP_SHARE + (1 - FIRST_MAP_SHARE) * stats.improved;
    double decided = (double)weft_solver_decided(wave->search.solver) /
                     (double)weft_model_var_count(weft_map_model(wave->generator->map));
    return to_improve && weft_generator_preference_count(wave->generator) > 0
               ? FIRST_MAP_SHARE * decided
               : decided;
}

bool weft_wave_is_solved(const weft_wave *wave, weft_error *error) {
    return weft_wave_ok(wave, error) &&
           (wave->search.state == WEFT_STATE_SOLVED ||
            weft_error_set(error, WEFT_ERROR_INPUT, "there is no finished map: the search is %s",
                           weft_state_word(wave->search.state)));
}

bool weft_wave_cost(const weft_wave *wave, double *cost, weft_error *error) {
    if (!weft_wave_is_solved(wave, error) || !weft_given(cost, "place for the cost", error))
        return false;
    *cost = (double)weft_solver_cost(wave->search.solver, WEFT_NONE) / WEFT_UNIT_COST;
    return true;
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
