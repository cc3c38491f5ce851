// The wave as it stands, made visible: each cell's entropy, and the blend of its candidates.
#include <math.h>
#include <string.h>

#include <weft/propagator.h>

#include "module.h"

enum { TWIN_BITS = 12 };

// Few of a map's domains differ, so most cells can copy what was worked out for an earlier twin.
typedef struct twins {
    weft_view domains;
    weft_cell latest[1 << TWIN_BITS]; // by hash
} twins;

static void open_twins(twins *all, const wasm_solver *solver) {
    all->domains =
        weft_view_of(weft_solver_store(solver->solver), weft_map_var(solver->owner->map, 0));
    memset(all->latest, 0, sizeof all->latest);
}

// An earlier cell with the same domain, or the cell itself.
static weft_cell find_twin(twins *all, weft_cell cell) {
    size_t words = all->domains.words;
    const uint64_t *domain = all->domains.bits + cell * words;
    uint64_t hash = 0;
    for (size_t word = 0; word < words; word++)
        hash = (hash ^ (hash >> 32) ^ domain[word]) * UINT64_C(0x9e3779b97f4a7c15);
    weft_cell *twin = &all->latest[hash >> (64 - TWIN_BITS)];
    if (memcmp(domain, all->domains.bits + *twin * words, words * sizeof *domain) != 0)
        *twin = cell;
    return *twin;
}

static float entropy_of(const weft_rules *rules, const uint64_t *domain, size_t words) {
    if (!weft_bits_several(domain, words))
        return 0;
    double total = 0, weighted = 0;
    WEFT_EACH_BIT (value, domain, words) {
        double weight = weft_rules_value_weight(rules, (uint32_t)value);
        total += weight;
        weighted += weight > 0 ? weight * log2(weight) : 0;
    }
    // Values that are all last resorts are equally likely.
    return (float)(total > 0 ? fmax(log2(total) - weighted / total, 0)
                             : log2((double)weft_bits_count(domain, words)));
}

void wasm_entropy(const wasm_solver *solver, float *bits) {
    twins all;
    open_twins(&all, solver);
    size_t words = all.domains.words;
    for (weft_cell cell = 0; cell < solver->owner->cell_count; cell++) {
        weft_cell twin = find_twin(&all, cell);
        bits[cell] = twin < cell
                         ? bits[twin]
                         : entropy_of(solver->owner->rules, all.domains.bits + cell * words, words);
    }
}

// Red, green and blue times alpha, then alpha.
typedef float light __attribute__((vector_size(16), aligned(4)));

typedef struct easel {
    const wasm_solver *solver;
    size_t width, height; // of a cell
    size_t columns;
    weft_color *pixels;
    light *tiles; // each pose at the size of a cell
    light *sum;
    double *shares;
} easel;

// The mean of the tile's pixels that one pixel of a cell covers.
static light sample_tile(const easel *at, const weft_color *tile, size_t x, size_t y) {
    size_t width = at->solver->owner->tile_width, height = at->solver->owner->tile_height;
    size_t left = x * width / at->width, top = y * height / at->height;
    size_t right = WEFT_MAX((x + 1) * width / at->width, left + 1);
    size_t bottom = WEFT_MAX((y + 1) * height / at->height, top + 1);
    light sum = {0};
    for (size_t row = top; row < bottom; row++)
        for (size_t column = left; column < right; column++) {
            weft_color color = tile[row * width + column];
            sum += (light){color.red, color.green, color.blue, 1} * (float)color.alpha;
        }
    return sum / (float)((right - left) * (bottom - top));
}

static bool resize_tiles(const easel *at) {
    light *next = at->tiles;
    for (uint32_t pose = 0; pose < at->solver->owner->pose_count; pose++) {
        const weft_color *tile = wasm_tile(at->solver->owner, pose);
        if (!tile)
            return false;
        for (size_t y = 0; y < at->height; y++)
            for (size_t x = 0; x < at->width; x++)
                *next++ = sample_tile(at, tile, x, y);
    }
    return true;
}

static weft_color *line_of(const easel *at, weft_cell cell, size_t y) {
    size_t row = cell / at->columns * at->height + y;
    return at->pixels + (row * at->columns + cell % at->columns) * at->width;
}

static weft_color color_of(light sum) {
    light plain = sum[3] > 0 ? sum / sum[3] : (light){0};
    return (weft_color){(uint8_t)lrintf(plain[0]), (uint8_t)lrintf(plain[1]),
                        (uint8_t)lrintf(plain[2]), (uint8_t)lrintf(sum[3])};
}

static void blend_cell(const easel *at, weft_cell cell) {
    size_t area = at->width * at->height;
    wasm_candidates(at->solver, cell, at->shares);
    memset(at->sum, 0, area * sizeof *at->sum);
    for (size_t pose = 0; pose < at->solver->owner->pose_count; pose++)
        if (at->shares[pose] > 0)
            for (size_t i = 0; i < area; i++)
                at->sum[i] += at->tiles[pose * area + i] * (float)at->shares[pose];
    for (size_t y = 0; y < at->height; y++)
        for (size_t x = 0; x < at->width; x++)
            line_of(at, cell, y)[x] = color_of(at->sum[y * at->width + x]);
}

static void draw_cells(const easel *at) {
    twins all;
    open_twins(&all, at->solver);
    for (weft_cell cell = 0; cell < at->solver->owner->cell_count; cell++) {
        weft_cell twin = find_twin(&all, cell);
        if (twin == cell)
            blend_cell(at, cell);
        else
            for (size_t y = 0; y < at->height; y++)
                memcpy(line_of(at, cell, y), line_of(at, twin, y), at->width * sizeof(weft_color));
    }
}

bool wasm_picture(const wasm_solver *solver, uint32_t width, uint32_t height, weft_color *pixels) {
    weft_pool *scratch = weft_pool_new(NULL);
    if (!scratch)
        return wasm_out_of_memory();
    size_t area = (size_t)width * height, pose_count = solver->owner->pose_count;
    easel at = {
        .solver = solver,
        .width = width,
        .height = height,
        .columns = (size_t)weft_topology_size(solver->owner->topology).x,
        .pixels = pixels,
        .tiles = weft_alloc(scratch, area, pose_count * sizeof(light)),
        .sum = WEFT_NEW(scratch, light, area),
        .shares = WEFT_NEW(scratch, double, pose_count),
    };
    bool ready = weft_pool_ok(scratch, wasm_error()) && resize_tiles(&at);
    if (ready)
        draw_cells(&at);
    weft_pool_free(scratch);
    return ready;
}
