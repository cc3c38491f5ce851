// Draws each cell of a wave as the blend of its candidates.
#include <math.h>

#include "../render/layout.h"
#include "twins.h"

// Red, green and blue times alpha, then alpha.
typedef float premultiplied __attribute__((vector_size(16), aligned(4)));

typedef struct blender {
    const weft_wave *wave;
    size_t width, height; // of a cell
    size_t columns, pose_count;
    weft_color *pixels;
    premultiplied *tiles; // each pose at the size of a cell
    premultiplied *sum;
    double *shares;
} blender;

// The mean of the tile's pixels that one pixel of a cell covers.
static premultiplied sample_tile(const blender *job, const weft_color *tile, weft_extent extent,
                                 size_t x, size_t y) {
    size_t left = x * extent.width / job->width, top = y * extent.height / job->height;
    size_t right = WEFT_MAX((x + 1) * extent.width / job->width, left + 1);
    size_t bottom = WEFT_MAX((y + 1) * extent.height / job->height, top + 1);
    premultiplied sum = {0};
    for (size_t row = top; row < bottom; row++)
        for (size_t column = left; column < right; column++) {
            weft_color color = tile[row * extent.width + column];
            sum += (premultiplied){color.red, color.green, color.blue, 1} * (float)color.alpha;
        }
    return sum / (float)((right - left) * (bottom - top));
}

// Sketching tiles takes longer than a frame of an animation, so the wave keeps their pixels.
static const weft_color *tile_art(const weft_wave *wave, size_t area, weft_error *error) {
    if (wave->tile_art)
        return wave->tile_art;
    weft_pool *pool = wave->search.handle.pool;
    size_t poses = weft_generator_pose_count(wave->generator), size = area * sizeof(weft_color);
    weft_color *art = weft_resize(pool, NULL, poses, size);
    if (!art)
        weft_pool_ok(pool, error);
    else if (weft_generator_render_tiles(wave->generator, (uint8_t *)art, poses * size, error))
        ((weft_wave *)wave)->tile_art = art;
    else
        weft_release(pool, art);
    return wave->tile_art;
}

static bool resize_tiles(const blender *job, weft_error *error) {
    weft_extent extent = weft_cell_extent(job->wave->generator->design);
    size_t area = (size_t)extent.width * extent.height;
    const weft_color *art = tile_art(job->wave, area, error);
    if (!art)
        return false;
    premultiplied *next = job->tiles;
    for (size_t pose = 0; pose < job->pose_count; pose++)
        for (size_t y = 0; y < job->height; y++)
            for (size_t x = 0; x < job->width; x++)
                *next++ = sample_tile(job, art + pose * area, extent, x, y);
    return true;
}

static weft_color *line_of(const blender *job, weft_cell cell, size_t y) {
    size_t row = cell / job->columns * job->height + y;
    return job->pixels + (row * job->columns + cell % job->columns) * job->width;
}

static weft_color color_of(premultiplied sum) {
    premultiplied plain = sum[3] > 0 ? sum / sum[3] : (premultiplied){0};
    return (weft_color){(uint8_t)lrintf(plain[0]), (uint8_t)lrintf(plain[1]),
                        (uint8_t)lrintf(plain[2]), (uint8_t)lrintf(sum[3])};
}

static void blend_cell(const blender *job, weft_cell cell) {
    size_t area = job->width * job->height;
    weft_map_candidates(job->wave->generator->map, job->wave->search.solver, cell, job->shares);
    memset(job->sum, 0, area * sizeof *job->sum);
    for (size_t pose = 0; pose < job->pose_count; pose++)
        if (job->shares[pose] > 0)
            for (size_t i = 0; i < area; i++)
                job->sum[i] += job->tiles[pose * area + i] * (float)job->shares[pose];
    for (size_t y = 0; y < job->height; y++)
        for (size_t x = 0; x < job->width; x++)
            line_of(job, cell, y)[x] = color_of(job->sum[y * job->width + x]);
}

static void draw_cells(const blender *job) {
    const weft_topology *topology = job->wave->generator->topology;
    weft_twins twins;
    weft_twins_open(&twins, job->wave);
    for (weft_cell cell = 0, end = (weft_cell)weft_topology_cell_count(topology); cell < end;
         cell++) {
        // A hole has no candidates, whatever its domain, and so comes out clear.
        weft_cell twin =
            weft_topology_is_hole(topology, cell) ? cell : weft_twins_find(&twins, cell);
        if (twin == cell)
            blend_cell(job, cell);
        else
            for (size_t y = 0; y < job->height; y++)
                memcpy(line_of(job, cell, y), line_of(job, twin, y),
                       job->width * sizeof(weft_color));
    }
}

static bool check_size(const weft_wave *wave, uint64_t area, const uint8_t *pixels, size_t size,
                       weft_error *error) {
    uint64_t bytes = 0;
    if (area == 0)
        return weft_error_set(error, WEFT_ERROR_INPUT, "a cell needs at least one pixel each way");
    if (__builtin_mul_overflow(
            area, weft_generator_cell_count(wave->generator) * sizeof(weft_color), &bytes))
        return weft_error_set(error, WEFT_ERROR_LIMIT, "the picture would be too large");
    return weft_has_room(pixels, size, bytes, error);
}

bool weft_wave_blend(const weft_wave *wave, uint32_t cell_width, uint32_t cell_height,
                     uint8_t *pixels, size_t size, weft_error *error) {
    if (!weft_wave_ok(wave, error) ||
        !check_size(wave, (uint64_t)cell_width * cell_height, pixels, size, error))
        return false;
    weft_pool *scratch = weft_handle_scratch(&wave->search.handle, error);
    if (!scratch)
        return false;
    size_t area = (size_t)cell_width * cell_height;
    size_t pose_count = weft_generator_pose_count(wave->generator);
    blender job = {
        .wave = wave,
        .width = cell_width,
        .height = cell_height,
        .columns = weft_generator_width(wave->generator),
        .pose_count = pose_count,
        .pixels = (weft_color *)pixels,
        .tiles = weft_alloc(scratch, area, pose_count * sizeof(premultiplied)),
        .sum = WEFT_NEW(scratch, premultiplied, area),
        .shares = WEFT_NEW(scratch, double, pose_count),
    };
    bool ready = weft_pool_ok(scratch, error) && resize_tiles(&job, error);
    if (ready)
        draw_cells(&job);
    weft_pool_free(scratch);
    return ready;
}
