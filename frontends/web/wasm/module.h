// What the WebAssembly module exports; ../weft/exports.ts declares the same for TypeScript.
//
// A function that returns false or NULL has said why in wasm_error(). Text that is not const is the
// caller's to release. A list of names is one text after another, ended by an empty one.
#ifndef WEFT_WASM_MODULE_H
#define WEFT_WASM_MODULE_H

#include <weft/design.h>
#include <weft/support.h>
#include <weft/world.h>
#include <weft/write.h>

#define EXPORT(name) __attribute__((export_name(#name)))

typedef struct wasm_design {
    weft_pool *pool;
    weft_design *design;
    const weft_map *map;
    const weft_rules *rules;
    const weft_topology *topology;
    size_t cell_count, pose_count;
    uint32_t tile_width, tile_height;
    struct weft_painter *painter;
    weft_result blank; // the painter keeps pointers to this and the next
} wasm_design;

typedef struct wasm_solver {
    const wasm_design *owner;
    weft_solver *solver;
    uint64_t seed;
    uint32_t poses[]; // as of the latest wasm_cells
} wasm_solver;

// host.c

EXPORT(allocate) void *wasm_allocate(size_t size);
EXPORT(release) void wasm_release(void *block);
EXPORT(error) weft_error *wasm_error(void);
EXPORT(version) const char *wasm_version(void);

bool wasm_out_of_memory(void);

// The names of a list, in the pool. Returns NULL if out of memory.
weft_names wasm_split_names(weft_pool *pool, const char *list);

// design.c

// A width or depth of 0 leaves the model's. `options` is {"options": {"constraints": [...]}}.
EXPORT(designNew)
wasm_design *wasm_design_new(const char *model, size_t model_size, const char *options,
                             int32_t width, int32_t height, int32_t depth);
EXPORT(designFree) void wasm_design_free(wasm_design *design);

// The design's sizes and palette, as JSON.
EXPORT(describe) char *wasm_describe(const wasm_design *design);
EXPORT(tile) const weft_color *wasm_tile(const wasm_design *design, uint32_t pose);

// solver.c

EXPORT(solverNew) wasm_solver *wasm_solver_new(const wasm_design *design, uint64_t seed);
EXPORT(solverFree) void wasm_solver_free(wasm_solver *solver);
EXPORT(reset) void wasm_reset(wasm_solver *solver, uint64_t seed);
EXPORT(work) weft_outcome wasm_work(wasm_solver *solver, uint32_t budget);
EXPORT(propagate) weft_outcome wasm_propagate(wasm_solver *solver);
EXPORT(step) weft_outcome wasm_step(wasm_solver *solver);
EXPORT(undo) bool wasm_undo(wasm_solver *solver);

// `pose` may be WEFT_NONE, for any.
EXPORT(collapse) bool wasm_collapse(wasm_solver *solver, weft_cell cell, uint32_t pose);
EXPORT(pin) bool wasm_pin(wasm_solver *solver, weft_cell cell, const char *tiles);
EXPORT(unpin) void wasm_unpin(wasm_solver *solver, weft_cell cell);
EXPORT(cells) const uint32_t *wasm_cells(wasm_solver *solver);
EXPORT(candidates) void wasm_candidates(const wasm_solver *solver, weft_cell cell, double *shares);

// Decisions, conflicts, backtracks, restarts, retractions, and the latest conflict's cell or -1.
EXPORT(stats) const double *wasm_stats(const wasm_solver *solver);

// Of the latest conflict. Either may be NULL, which is no error.
EXPORT(conflictLabel) const char *wasm_conflict_label(const wasm_solver *solver);
EXPORT(conflictReason) const char *wasm_conflict_reason(const wasm_solver *solver);

// The map as the command line writes it.
EXPORT(mapJson) char *wasm_map_json(wasm_solver *solver);

// picture.c

EXPORT(entropy) void wasm_entropy(const wasm_solver *solver, float *bits);

// Draws each cell, as the blend of its candidates, in `width` by `height` pixels.
EXPORT(picture)
bool wasm_picture(const wasm_solver *solver, uint32_t width, uint32_t height, weft_color *pixels);

// regions.c

// Names each decided, walkable cell's region by a number, and the others' by WEFT_NONE. An empty
// `tiles` or `via` is no condition.
EXPORT(regions)
bool wasm_regions(wasm_solver *solver, const char *tiles, const char *via, uint32_t *regions);

// world.c

typedef struct wasm_world wasm_world;

// A block size of 0 is the default. `outcome` is as in weft_world_new.
EXPORT(worldNew)
wasm_world *wasm_world_new(const wasm_design *design, uint64_t seed, uint32_t block_size,
                           weft_outcome *outcome);
EXPORT(worldFree) void wasm_world_free(wasm_world *world);
EXPORT(worldBlockSize) uint32_t wasm_world_block_size(const wasm_world *world);
EXPORT(worldRead)
bool wasm_world_read(wasm_world *world, int64_t x, int64_t y, uint32_t width, uint32_t height,
                     uint32_t *poses);

// Blocks, retries and fallbacks.
EXPORT(worldTally)
bool wasm_world_tally(wasm_world *world, int64_t x, int64_t y, uint32_t width, uint32_t height,
                      double *counts);

#endif
