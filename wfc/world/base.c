// Finds the base: a tiling that repeats, and that leaves the blocks on it free.
//
// Not every tiling does. Inside a rim of solid rock there may be nothing but rock, and a rim of
// parallel rivers sends them all through the block. And where a block is unlike its rim, the
// grid of blocks shows. A tiling may also slope, which makes every block a hard one. So blocks
// are tried on several tilings. The best is the one for which the tiling, its blocks and plain maps
// differ least in how often they use each tile, allowing for the work that the blocks took.
#include <inttypes.h>

#include "world_data.h"

// The layers' own numbers come first.
enum { FOR_PLAIN_MAP = LAYERS, FOR_TILING, FOR_TRIAL };

enum { PLAIN_MAPS = 3, TRIALS = 2 };
enum { TORUS_TRIES = 16, WORK_PER_TILING = 20000, WORK_PER_TILING_CELL = 400 };

// The worst two scores. A poor base is one on which a block had to be retried.
#define NO_BASE UINT64_MAX
#define POOR_BASE (NO_BASE - 1)

typedef struct hunt {
    weft_world *world;
    weft_pool *pool;
    weft_error *error;
    window_solver bench;
    slab tiling, window;
    int64_t *in_plain, *in_tiling,
        *in_trials; // by pose: its count, scaled to PLAIN_MAPS * TRIALS windows
    uint64_t latest_work, least_plain_work;
    uint64_t best_score; // lower is better
} hunt;

void weft_unroll(const slab *tiling, const slab *filled) {
    weft_point period = tiling->size;
    int64_t first_x = filled->x - floor_divide(filled->x, period.x) * period.x;
    int64_t first_y = filled->y - floor_divide(filled->y, period.y) * period.y;
    cell_value *to = filled->values;
    for (int64_t z = 0; z < filled->size.z; z++)
        for (int64_t y = first_y; y < first_y + filled->size.y; y++) {
            const cell_value *row = tiling->values + (z * period.y + y % period.y) * period.x;
            for (int64_t x = first_x, left = filled->size.x; left > 0; left--) {
                *to++ = row[x];
                x = x + 1 == period.x ? 0 : x + 1;
            }
        }
}

// Solves a map and frees it. `var_of` picks the slab's cells from it, unless they are the same.
static weft_outcome solve_into(hunt *job, weft_map *map, const weft_options *options,
                               const weft_var *var_of, const slab *filled) {
    weft_solver *solver = map ? weft_solver_new(map->model, options, job->error) : NULL;
    weft_outcome outcome = solver ? weft_bench_solve(&job->bench, solver, job->error) : WEFT_FAILED;
    for (weft_cell cell = 0; outcome == WEFT_SOLVED && cell < cells_in(filled->size); cell++)
        filled->values[cell] = (cell_value)weft_solver_value(solver, var_of ? var_of[cell] : cell);
    job->latest_work = solver ? weft_solver_stats(solver).work : 0;
    weft_solver_free(solver);
    weft_map_free(map);
    return outcome;
}

static void count_poses(const hunt *job, int64_t *counts, int64_t each) {
    const uint16_t *value_pose = job->world->map->rules->value_pose;
    for (size_t cell = 0; cell < cells_in(job->window.size); cell++)
        counts[value_pose[job->window.values[cell]]] += each;
}

// A plain map that the solver gives up on only leaves less to compare with.
static weft_outcome survey_plain_maps(hunt *job) {
    const weft_world *world = job->world;
    for (int64_t index = 0; index < PLAIN_MAPS; index++) {
        weft_map *map = weft_world_map(world, world->frame, job->error);
        for (size_t k = 0; map && k < world->networks.count; k++)
            weft_map_add(map, &world->networks.items[k].spec);
        weft_options options = {.seed = search_seed(world, FOR_PLAIN_MAP, index, 0),
                                .work_limit = world->options.block_work};
        weft_outcome outcome = solve_into(job, map, &options, world->var_of, &job->window);
        // A part of a connected world need not be connected, so that proves nothing.
        if (outcome == WEFT_FAILED || (outcome == WEFT_IMPOSSIBLE && world->networks.count == 0))
            return outcome;
        if (outcome == WEFT_SOLVED)
            count_poses(job, job->in_plain, TRIALS);
        job->least_plain_work = WEFT_MIN(job->least_plain_work, job->latest_work);
    }
    return WEFT_SOLVED;
}

// Staggered rows or columns only wrap in pairs.
static bool suits_grid(const weft_world *world, int32_t width, int32_t height) {
    weft_grid grid = world->map->topology->grid;
    return !(grid == WEFT_GRID_HEX_POINTY && height % 2) &&
           !(grid == WEFT_GRID_HEX_FLAT && width % 2);
}

// Asks a map that wraps both ways for one of the world's networks.
typedef void network_request(const weft_world *world, const world_network *network, weft_map *map);

static void connect_torus(const weft_world *world, const world_network *network, weft_map *map) {
    (void)world;
    weft_map_add(map, &network->spec);
}

static weft_outcome solve_tiling(hunt *job, network_request *request, const weft_options *options) {
    const weft_world *world = job->world;
    weft_point size = job->tiling.size;
    area torus = {0};
    weft_map *map = NULL;
    if (weft_area_open(&torus, world, size.x, size.y, WEFT_WRAP_X | WEFT_WRAP_Y, job->error))
        map = weft_world_map(world, torus.topology, job->error);
    for (size_t k = 0; map && k < world->networks.count; k++)
        request(world, &world->networks.items[k], map);
    weft_outcome outcome = solve_into(job, map, options, NULL, &job->tiling);
    weft_topology_free(torus.topology);
    for (size_t k = 0; outcome == WEFT_SOLVED && k < world->networks.count; k++)
        if (!weft_network_is_endless(world, &world->networks.items[k], &job->tiling, job->pool))
            outcome = weft_pool_ok(job->pool, job->error) ? WEFT_GAVE_UP : WEFT_FAILED;
    return outcome;
}

// A network on a torus may unroll into islands or stripes. Trying again until one does not is far
// cheaper than steering towards that, and steering crowds the tiling with ways that every block
// must then join up. So it is kept for rules that have given no good base without it.
static weft_outcome find_tiling(hunt *job, int32_t width, int32_t height) {
    const weft_world *world = job->world;
    job->tiling.size = (weft_point){width, height, job->window.size.z};
    uint64_t seed = search_seed(world, FOR_TILING, width, height);
    uint64_t budget = WORK_PER_TILING + WORK_PER_TILING_CELL * (uint64_t)cells_in(job->tiling.size);
    weft_outcome outcome = WEFT_GAVE_UP;
    for (uint64_t tries = 0, spent = 0;
         outcome == WEFT_GAVE_UP && tries < TORUS_TRIES && spent < budget; tries++) {
        outcome = solve_tiling(job, connect_torus,
                               &(weft_options){.seed = seed + tries, .work_limit = budget - spent});
        spent += job->latest_work;
    }
    if (outcome != WEFT_GAVE_UP || world->networks.count == 0 || job->best_score < POOR_BASE)
        return outcome;
    return solve_tiling(job, weft_network_seek,
                        &(weft_options){.seed = seed, .work_limit = budget});
}

static void clear_counts(const hunt *job, int64_t *counts) {
    memset(counts, 0, job->world->map->rules->pose_count * sizeof *counts);
}

// How far apart the three counts of each pose are, in all.
static uint64_t misfit(const hunt *job) {
    uint64_t total = 0;
    for (size_t pose = 0; pose < job->world->map->rules->pose_count; pose++) {
        int64_t plain = job->in_plain[pose], tiling = job->in_tiling[pose];
        total += (uint64_t)(WEFT_MAX(WEFT_MAX(plain, tiling), job->in_trials[pose]) -
                            WEFT_MIN(WEFT_MIN(plain, tiling), job->in_trials[pose]));
    }
    return total;
}

// Solves blocks on different parts of the tiling. It stops at one that has to be retried,
// since that is costly and tells enough, and then returns WEFT_GAVE_UP.
static weft_outcome run_trials(hunt *job) {
    const weft_world *world = job->world;
    clear_counts(job, job->in_tiling);
    clear_counts(job, job->in_trials);
    job->bench.work = 0;
    for (int64_t trial = 0; trial < TRIALS; trial++) {
        job->window.x = job->window.y = trial * world->options.block_size;
        weft_unroll(&job->tiling, &job->window);
        count_poses(job, job->in_tiling, PLAIN_MAPS);
        uint64_t seed = search_seed(world, FOR_TRIAL, job->tiling.size.x, trial);
        if (weft_window_solve(&job->bench, &job->window, seed, job->error) == WEFT_FAILED)
            return WEFT_FAILED;
        if (job->bench.retried)
            return WEFT_GAVE_UP;
        count_poses(job, job->in_trials, PLAIN_MAPS);
    }
    return WEFT_SOLVED;
}

// Half the misfit is worth four times the work. Blocks that are easier than any plain map earn
// nothing by it: they are most likely frozen.
static uint64_t score_trials(const hunt *job) {
    uint64_t work = WEFT_MAX(job->bench.work / TRIALS, job->least_plain_work);
    return 2 * (uint64_t)weft_log2(misfit(job) + 1) + weft_log2(work);
}

// Makes the tiling the base if blocks do better on it than on any before.
static bool try_tiling(hunt *job) {
    weft_world *world = job->world;
    weft_outcome outcome = run_trials(job);
    uint64_t score = outcome == WEFT_SOLVED ? score_trials(job) : POOR_BASE;
    if (score < job->best_score) {
        job->best_score = score;
        world->base.size = job->tiling.size;
        memcpy(world->base.values, job->tiling.values,
               cells_in(job->tiling.size) * sizeof(cell_value));
    }
    return outcome != WEFT_FAILED;
}

static weft_outcome try_period(hunt *job, int32_t width, int32_t height) {
    if (!suits_grid(job->world, width, height))
        return WEFT_IMPOSSIBLE;
    weft_outcome outcome = find_tiling(job, width, height);
    return outcome == WEFT_SOLVED && !try_tiling(job) ? WEFT_FAILED : outcome;
}

// Once there are tilings to choose from, a sample of the longer periods is enough.
static bool try_squares(hunt *job) {
    const weft_world *world = job->world;
    for (uint32_t side = world->least_period; side <= world->options.max_period; side++) {
        weft_outcome outcome = try_period(job, (int32_t)side, (int32_t)side);
        if (outcome == WEFT_FAILED)
            return false;
        if (outcome == WEFT_SOLVED)
            side += side / 3;
    }
    return true;
}

// For rules whose periods along x and y have no common multiple within the limit.
static weft_outcome try_oblongs(hunt *job) {
    int32_t least = (int32_t)job->world->least_period;
    for (int32_t longer = least; longer <= (int32_t)job->world->options.max_period; longer++)
        for (int32_t shorter = least; shorter < longer; shorter++) {
            if (try_period(job, longer, shorter) == WEFT_FAILED ||
                try_period(job, shorter, longer) == WEFT_FAILED)
                return WEFT_FAILED;
            if (job->best_score < NO_BASE)
                return WEFT_SOLVED;
        }
    return WEFT_GAVE_UP;
}

static bool open_hunt(hunt *job) {
    weft_world *world = job->world;
    size_t pose_count = world->map->rules->pose_count, period = world->options.max_period;
    job->window.size = world->window.topology->size;
    size_t most = period * period * (size_t)job->window.size.z;
    job->pool = weft_pool_new(weft_pool_allocator(world->pool));
    if (!weft_pool_ok(job->pool, job->error))
        return false;
    job->window.values = WEFT_NEW(job->pool, cell_value, cells_in(job->window.size));
    job->tiling.values = WEFT_NEW(job->pool, cell_value, most);
    job->in_plain = WEFT_NEW(job->pool, int64_t, pose_count);
    job->in_tiling = WEFT_NEW(job->pool, int64_t, pose_count);
    job->in_trials = WEFT_NEW(job->pool, int64_t, pose_count);
    world->base.values = WEFT_NEW(world->pool, cell_value, most);
    return weft_pool_ok(job->pool, job->error) && weft_pool_ok(world->pool, job->error);
}

static weft_outcome run_hunt(hunt *job) {
    weft_outcome outcome = open_hunt(job) ? survey_plain_maps(job) : WEFT_FAILED;
    if (outcome != WEFT_SOLVED)
        return outcome;
    if (!try_squares(job))
        return WEFT_FAILED;
    return job->best_score < NO_BASE ? WEFT_SOLVED : try_oblongs(job);
}

weft_outcome weft_world_find_base(weft_world *world, const weft_interrupt *interrupt,
                                  weft_error *error) {
    hunt job = {
        .world = world,
        .error = error,
        .bench = {.world = world, .interrupt = interrupt ? *interrupt : (weft_interrupt){0}},
        .best_score = NO_BASE,
        .least_plain_work = world->options.block_work};
    weft_outcome outcome = run_hunt(&job);
    weft_window_close(&job.bench);
    weft_pool_free(job.pool);
    if (outcome == WEFT_IMPOSSIBLE)
        weft_error_set(error, WEFT_ERROR_REFUSED,
                       "there is no such world: the rules cannot even fill %" PRId32 "x%" PRId32
                       " cells",
                       world->frame->size.x, world->frame->size.y);
    if (outcome == WEFT_GAVE_UP)
        weft_error_set(error, WEFT_ERROR_LIMIT,
                       "a world needs a %stiling that repeats, and none turned up with a period of "
                       "up to %" PRIu32 " cells",
                       world->networks.count > 0 ? "connected " : "", world->options.max_period);
    return outcome;
}
