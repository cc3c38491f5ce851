// weft's high-level API: maps, worlds and puzzles, for C and for any language that can call C.
// Start here. The other headers are the expert's tier, for constraints of your own.
//
//     weft_generator *roads = weft_generator_load(NULL, "roads.json", "{\"size\": [64, 48]}", &e);
//     weft_wave *wave = weft_wave_new(roads, 7, NULL, &e);
//     if (weft_wave_solve(wave, &e) == WEFT_STATE_SOLVED)
//         weft_wave_cells(wave, cells, 64 * 48, &e);
//     weft_wave_free(wave);
//     weft_generator_free(roads);
//
// These rules hold throughout.
//
// Handles are opaque. Free each once, in any order: one that was made from another keeps what it
// needs alive. Generators, job lists and puzzle files never change, and threads may share them. Any
// other handle belongs to one thread at a time.
//
// A function that fails returns false, NULL or WEFT_STATE_FAILED, and fills its last argument, a
// `weft_error`, unless that is NULL. A NULL handle, an index out of range and a buffer that is too
// small are such errors. A function without that argument answers them with 0, NULL or WEFT_NONE,
// or does nothing. After running out of memory a handle may refuse further work, but can be freed.
//
// Texts are UTF-8 and end with a NUL. `options` is a JSON object as text, or NULL for the defaults;
// an unknown key is an error. A result of type `char *` is yours to give to weft_free. Later
// releases may add keys to any JSON result.
//
// The *palette* lists what a cell can show: each tile in each of its *poses*, as turned and
// mirrored. Cells are numbered row by row from the north-west, lowest layer first. In JSON a cell
// is [x, y], or [x, y, z] among cubes. A pixel is red, green, blue and alpha, a byte each.
//
// The library `weft` has everything. `weft-lite` needs no picture, XML or compression library, and
// lacks the formats that do, and the functions marked "Not in weft-lite". It has files only through
// a context's reader, which gives it a .png decoded: the width and the height as two uint32_t, and
// then the pixels.
#ifndef WEFT_WEFT_H
#define WEFT_WEFT_H

#include <weft/base.h>

WEFT_BEGIN_DECLS

// How a search stands.
typedef enum weft_state {
    WEFT_STATE_RUNNING,    // there is more to do: the budget is spent, or it was interrupted
    WEFT_STATE_SOLVED,     // every cell or variable is decided, and every constraint holds
    WEFT_STATE_IMPOSSIBLE, // proved: there is no solution
    WEFT_STATE_EXHAUSTED,  // proved: a puzzle has no solution beyond those found
    WEFT_STATE_GAVE_UP,    // a limit was reached or it was cancelled; a solution may still exist
    WEFT_STATE_FAILED,     // an error
    WEFT_STATE_UNFINISHED, // a map has had as many decisions as "decision_limit" asks for
} weft_state;

// Frees a text that a function below has returned.
WEFT_API void weft_free(char *text);

// The greatest value of the option "scale", "fps", "pattern", "effort", "block_size" or
// "max_period", or the limit on a map's "cells", on a model's "tiles", on a world's "coordinate",
// on the "region_side" that can be written or on the "sheet_pixels".
WEFT_API int64_t weft_limit(const char *name);

// ---- Contexts ----------------------------------------------------------------------------------
//
// A context holds what the host lends to weft: memory, files and threads. Wherever one is asked for
// NULL will do, and means malloc, the file system and the calling thread. A handle copies the
// context that it is made with, and hands it on to those made from it. So the context can be
// changed or freed at once, but each `user` must last as long as those handles.

typedef struct weft_context weft_context;

// `allocator` may be NULL.
WEFT_API weft_context *weft_context_new(const weft_allocator *allocator, weft_error *error);
WEFT_API void weft_context_free(weft_context *context);

// Returns the bytes of the file at `path` and sets `size`, or returns NULL if there is none. weft
// copies them before it calls again. Paths have forward slashes. One that ends with a slash asks
// for the names in a folder, each followed by a NUL.
typedef const void *weft_read_callback(void *user, const char *path, size_t *size);

// Has every file read through `read`. NULL restores the file system.
WEFT_API void weft_context_set_reader(weft_context *context, weft_read_callback *read, void *user);

// The same, but a file that `read` does not have comes from the file system.
WEFT_API void weft_context_set_overlay(weft_context *context, weft_read_callback *read, void *user);

// Says whether one of the host's own functions accepts some arguments, which come as a JSON list.
// `function` is its place in the loading option "functions". It must give the same answer for the
// same arguments, and is called on every thread that searches. A function that cannot answer should
// return true and interrupt the call; the search is then good for nothing until it is reset.
typedef bool weft_function_callback(void *user, size_t function, const char *arguments);

// Lets maps and puzzles have such functions as constraints. They are forward-checked: once all but
// one of the arguments are decided, the values that a function rejects for that one are removed.
WEFT_API void weft_context_set_functions(weft_context *context, weft_function_callback *call,
                                         void *user);

// Is asked every few milliseconds during a long call, perhaps on several threads at once. If it
// returns true, a search or a propagation returns WEFT_STATE_RUNNING and can go on later, and an
// explanation says what it has found so far. Writing, pinning, checking, verifying, inventing, and
// making or reading a world fail with the message "interrupted".
typedef bool weft_interrupt_callback(void *user);

WEFT_API void weft_context_set_interrupt(weft_context *context, weft_interrupt_callback *interrupt,
                                         void *user);

// Is told how much of a region weft_endless_write has made, from 0 to 1, by one thread at a time.
// It is told 1 whenever the making pauses for rows to be written.
typedef void weft_progress_callback(void *user, double done);

WEFT_API void weft_context_set_progress(weft_context *context, weft_progress_callback *progress,
                                        void *user);

// Must call `task(shared, index)` once for each index below `count`, on any threads, and return
// when all have.
typedef void weft_task_callback(void *shared, size_t index);
typedef void weft_parallel_callback(void *user, size_t count, weft_task_callback *task,
                                    void *shared);

// weft starts no thread. With this, weft_endless_write cuts its work into at most `threads` tasks.
// It never changes a result.
WEFT_API void weft_context_set_threads(weft_context *context, uint32_t threads,
                                       weft_parallel_callback *parallel, void *user);

// ---- Outputs -----------------------------------------------------------------------------------
//
// An output takes named files. A file begins when its name is first written to, and writing to the
// name again adds to its end. One write may begin several: a Tiled map whose tiles are not Tiled's
// own comes with a sheet of them. Except on disk a name may be NULL.

typedef struct weft_output weft_output;

// Keeps the files in memory.
WEFT_API weft_output *weft_output_to_memory(const weft_context *context, weft_error *error);

// Takes the next bytes. Returns 0, or an errno value such as ENOSPC to make the write fail.
typedef int weft_write_callback(void *user, const void *bytes, size_t size);

// Hands the bytes on as they are made, whatever their name, and keeps none. A write that needs a
// second file fails.
WEFT_API weft_output *weft_output_to_callback(const weft_context *context,
                                              weft_write_callback *write, void *user,
                                              weft_error *error);

// Streams the files to disk under temporary names, making any missing folders. A pipe or a device
// is written directly. Not in weft-lite.
WEFT_API weft_output *weft_output_to_disk(const weft_context *context, weft_error *error);

// Puts the files on disk in place: all of them, each whole, or none if any write has failed. The
// output is then empty. Other kinds have nothing to do.
WEFT_API bool weft_output_commit(weft_output *output, weft_error *error);

// Both drop the files that are in memory, or on disk but not committed.
WEFT_API void weft_output_clear(weft_output *output);
WEFT_API void weft_output_free(weft_output *output);

// Adds bytes of your own to a file. With a size of 0 it only begins the file.
WEFT_API bool weft_output_append(weft_output *output, const char *name, const void *bytes,
                                 size_t size, weft_error *error);

// Hands what is buffered for the disk to the system, for whoever reads at the end of a pipe.
WEFT_API bool weft_output_flush(weft_output *output, weft_error *error);

// The files in memory, in the order in which they began. The output owns the name and the bytes,
// until it is next changed. A NUL follows the bytes, and `size`, which may be NULL, leaves it out.
WEFT_API size_t weft_output_count(const weft_output *output);
WEFT_API const char *weft_output_name(const weft_output *output, size_t index);
WEFT_API const void *weft_output_bytes(const weft_output *output, size_t index, size_t *size);

// Writing a map takes these options.
//
//   "format"            "text", "json", "csv", "classic", "png", "gif", "tmx", "tmj", "ldtk" or
//                       "vox". By default the name's extension tells
//   "scale"             enlarges a picture; 1 to 256
//   "walks"             true draws the walk of each path
//   "trouble"           true marks the cells that weft_wave_explain lists as "marks", and shows
//                       its "near_miss", if there is one, in place of the wave
//   "black_background"  true draws a cell that could still be anything black, not blended
//   "duration", "fps"   of a GIF, which replays the search: 4 seconds at 20 frames by default

enum {
    WEFT_TRAIT_BINARY = 1,   // it is not text
    WEFT_TRAIT_SINGLE = 2,   // a file holds one map, so another cannot follow it
    WEFT_TRAIT_PICTURE = 4,  // "scale" and "walks" apply
    WEFT_TRAIT_ANIMATED = 8, // "duration" and "fps" apply, and a world cannot be written in it
};

// The usual name of `format` or, if that is NULL, of the one that the extension of `name` stands
// for. `traits`, which may be NULL, gets its WEFT_TRAIT_ bits.
WEFT_API const char *weft_output_format(const char *format, const char *name, uint32_t *traits,
                                        weft_error *error);

// ---- Generators --------------------------------------------------------------------------------
//
// A generator is a map model, loaded and compiled: its tiles, what fits beside what, a size and
// constraints. Loading takes these options, which replace or add to what the model says.
//
//   "size"         [width, height], or [width, height, depth]
//   "wrap"         "x", "y", "xy" or "none"
//   "constraints"  a list of further constraints, spelt as in a model
//   "preferences"  likewise, further preferences: what makes one valid map better than another
//   "connected"    tiles, tags or colours, parted by commas, that must form one region
//   "subset"       one subset, or Wang set, of a tileset
//   "as"           "sample" or "tileset": how to read a Tiled map or a picture
//   "tile_size"    [width, height] of the tiles in a picture, in pixels
//   "offset"       [x, y] of the first whole tile in a picture of a level
//   "pixel_size"   how many times a picture that is a sample was enlarged
//   "tolerance"    colours of a picture count as one if no channel differs by more
//   "probes"       how many pixels along the edge of a sheet's tile are compared
//   "layer"        the one layer of a Tiled map or an LDtk project to learn from, or to fill
//   "pattern"      N, to learn NxN patterns from a sample
//   "neighbors"    4, 6 or 8, to learn pairs of neighbours instead
//   "symmetry"     "1" to "8", "none", "mirror", "rotate" or "all": the sample's images to learn
//   "sample_wrap"  whether to learn across the sample's edges
//   "ground"       whether to keep the sample's ground along the bottom
//   "resemble"     true adds the preference for the sample's mix of patterns
//   "fill"         the path of a partly painted map to complete
//   "redo"         [{"at": [x, y], "size": [width, height]}, ...]: parts of it to clear first
//   "mask"         the path of a map whose blank cells are holes
//   "classes"      the path of a map that limits each painted cell to a class of tiles
//   "art"          false leaves a classic tileset's pictures unread
//   "functions"    constraints that the context's functions judge, by the palette indices of cells.
//                  {"name": "fair", "cells": [[0, 0], [9, 9]]} is about those cells, and
//                  {"name": "calm", "around": ["here", "east"]} about every cell that has those
//                  neighbours. A generator that has any can make no world, and cannot be packed

typedef struct weft_generator weft_generator;

// Loads a model (.json), a sample (.png, .jpg, .txt, .csv, .vox, .tmx, .tmj, .ldtk) or a tileset
// (.tsx, .tsj, a classic .xml, or a folder of pictures). On disk, "-" is a model on standard input.
WEFT_API weft_generator *weft_generator_load(const weft_context *context, const char *path,
                                             const char *options, weft_error *error);

// Loads a JSON model from `size` bytes, which need not end with a NUL and are not kept. Any file
// that it names is read through the context.
WEFT_API weft_generator *weft_generator_parse(const weft_context *context, const char *text,
                                              size_t size, const char *options, weft_error *error);

WEFT_API void weft_generator_free(weft_generator *generator);

// The size in cells. A flat map has a depth of 1.
WEFT_API uint32_t weft_generator_width(const weft_generator *generator);
WEFT_API uint32_t weft_generator_height(const weft_generator *generator);
WEFT_API uint32_t weft_generator_depth(const weft_generator *generator);
WEFT_API size_t weft_generator_cell_count(const weft_generator *generator);

// How many entries the palette has, and how many "path" constraints and preferences the model.
WEFT_API size_t weft_generator_pose_count(const weft_generator *generator);
WEFT_API size_t weft_generator_path_count(const weft_generator *generator);
WEFT_API size_t weft_generator_preference_count(const weft_generator *generator);

// The files that it was read from, and NULL after the last. The generator owns the text.
WEFT_API const char *weft_generator_input(const weft_generator *generator, size_t index);

// {"grid": "square", "size": [48, 48], "sides": 4, "tile_size": [16, 16],
//  "palette": [{"name": "bend", "turns": 1, "mirrored": false, "tags": ["road"]}, ...]}
// A pose is mirrored left to right first, and then turned clockwise. In a model with layers an
// entry is a stack, and lists its tiles from the lowest, which has no "layer":
//  "layers": [{"name": "grass", ...}, {"name": "tree", ..., "layer": "top"}]
WEFT_API char *weft_generator_describe(const weft_generator *generator, weft_error *error);

// The generator as one JSON model that names no other file, gives the same maps, and has no
// pictures or voxels.
WEFT_API char *weft_generator_pack(const weft_generator *generator, weft_error *error);

// Draws each palette entry at "tile_size", one below the other, in `size` bytes. Of a tile with
// layers that are drawn in turn, it draws the lowest.
WEFT_API bool weft_generator_render_tiles(const weft_generator *generator, uint8_t *pixels,
                                          size_t size, weft_error *error);

// Writes a PNG of every pose with its name and its sockets. Not in weft-lite.
WEFT_API bool weft_generator_write_poses(const weft_generator *generator, weft_output *output,
                                         const char *name, weft_error *error);

// Whether a write with this name and these options is within the format's limits. It is quick, so
// ask before solving. The width and height are those of a world's region, or 0 for a map.
WEFT_API bool weft_generator_can_write(const weft_generator *generator, uint32_t width,
                                       uint32_t height, const char *name, const char *options,
                                       weft_error *error);

// Looks for what is wrong or odd in the rules, without making a map. Not in weft-lite.
// {"sound": false, "tiles": 5, "poses": 12, "faults": 1, "warnings": 0,
//  "findings": [{"fault": true, "tile": "bend", "message": "...", "remedy": "..."}, ...]}
// If the constraints fail before the first choice, "contradiction" is as weft_wave_explain's
// result.
WEFT_API char *weft_generator_check(const weft_generator *generator, weft_error *error);

// Judges a finished map, given as a palette index for each of `count` cells.
// {"sound": true, "message": "sound"}, or the first fault with as much as is known of it:
// {"sound": false, "message": "...", "cell": [3, 4], "constraint": "...", "reason": "..."}
WEFT_API char *weft_generator_verify(const weft_generator *generator, const uint32_t *cells,
                                     size_t count, weft_error *error);

// The same for a map in a file, against a model that is loaded with `options` at the map's size.
WEFT_API char *weft_verify_files(const weft_context *context, const char *model_path,
                                 const char *map_path, const char *options, weft_error *error);

// ---- Waves -------------------------------------------------------------------------------------
//
// A wave is one map in the making: for each cell, what it could still show. The same generator,
// seed, options and calls give the same map on every machine, however the work is cut into steps.
// A search, for a map or for a puzzle, takes these options.
//
//   "time_limit"      seconds after which it gives up, in place of a map's usual limit on work
//   "work_limit"      units of work after which it gives up
//   "decision_limit"  decisions after which a map is left unfinished
//   "propagation"     what is deduced from each choice: "check", "forward" or "full"
//   "order"           which cell is next: "entropy", "fewest", "scanline" or "activity"
//   "recovery"        after a conflict: "backtrack", "restart", "patch", "learn" or "adapt"
//
// If the model has preferences, the search goes on to improve its first map before it is solved.
// The time limit and cancelling end that early, with the best map so far, and the other limits
// bound only the first map. A map is improved once: not again after a pin or a redo.
//
//   "effort"          of a wave: how long it improves its map, in work; above 0, and 1 by default

typedef struct weft_wave weft_wave;

WEFT_API weft_wave *weft_wave_new(const weft_generator *generator, uint64_t seed,
                                  const char *options, weft_error *error);
WEFT_API void weft_wave_free(weft_wave *wave);

// Starts again as a new wave with this seed would, at a fraction of the cost. Pins stay.
WEFT_API void weft_wave_reset(weft_wave *wave, uint64_t seed);

// Searches until there is an outcome. Once there is one, these four return it again.
WEFT_API weft_state weft_wave_solve(weft_wave *wave, weft_error *error);

// Searches for about `budget` units of work. 65536 take a few milliseconds at most.
WEFT_API weft_state weft_wave_step(weft_wave *wave, uint64_t budget, weft_error *error);

// Makes one decision, and works out all that follows from it.
WEFT_API weft_state weft_wave_decide(weft_wave *wave, weft_error *error);

// Works out what follows from the decisions and pins so far, and makes no new decision.
WEFT_API weft_state weft_wave_propagate(weft_wave *wave, weft_error *error);

// Makes the search give up soon, and until a reset. Safe from any thread or a signal handler.
WEFT_API void weft_wave_cancel(weft_wave *wave);

// Reading a wave, finished or not. `count` is how many items the buffer has room for.

// How far the search is, from 0 to 1: the share of the cells that are decided. With preferences
// that makes up the first tenth, and improving the rest. It looks at every cell.
WEFT_API double weft_wave_progress(const weft_wave *wave);

// The sum of a solved map's costs by the model's preferences. Of two maps, the one that costs less
// is the better. Fails unless the wave is solved.
WEFT_API bool weft_wave_cost(const weft_wave *wave, double *cost, weft_error *error);

// Each cell's palette index, or WEFT_NONE in a hole and where it could still show several.
WEFT_API bool weft_wave_cells(const weft_wave *wave, uint32_t *cells, size_t count,
                              weft_error *error);

// For each palette entry, how likely the cell is to show it.
WEFT_API bool weft_wave_candidates(const weft_wave *wave, uint32_t cell, double *shares,
                                   size_t count, weft_error *error);

// For each cell, how undecided it is, in bits.
WEFT_API bool weft_wave_entropy(const weft_wave *wave, float *bits, size_t count,
                                weft_error *error);

// For each decided, walkable cell a number that names its connected region, and for any other
// WEFT_NONE. `way` says what is walkable, as in a "connected" constraint: {"tiles": ..., "via":
// ...}
WEFT_API bool weft_wave_regions(const weft_wave *wave, const char *way, uint32_t *regions,
                                size_t count, weft_error *error);

// The walk that proves one of the model's paths on a finished map: [[x, y], ...]. It fetches each
// key before it passes that door.
WEFT_API char *weft_wave_walk(const weft_wave *wave, size_t path, weft_error *error);

// Changing a wave, between any two steps. Step or propagate afterwards.

// Chooses a palette entry for a cell, or with WEFT_NONE draws one by weight. The search may take it
// back, like a decision of its own. Fails with WEFT_ERROR_REFUSED if it is no longer a candidate.
WEFT_API bool weft_wave_collapse(weft_wave *wave, uint32_t cell, uint32_t pose, weft_error *error);

// Takes back the latest decision. Returns false if there is none.
WEFT_API bool weft_wave_undo(weft_wave *wave);

// Holds a cell to some tiles until it is unpinned. `tiles` is JSON: a name or a tag in quotes, or a
// list of them. Decided cells stay where they still can. Fails with WEFT_ERROR_REFUSED, and changes
// nothing, if the pin contradicts the model or other pins.
WEFT_API bool weft_wave_pin(weft_wave *wave, uint32_t cell, const char *tiles, weft_error *error);

// Removes the pins of a cell, or with WEFT_NONE all pins.
WEFT_API void weft_wave_unpin(weft_wave *wave, uint32_t cell);

// Makes the cells of an area undecided again, so that the search fills it anew. `area` is
// {"at": [x, y], "size": [width, height]}, with a third number in each for part of a map's depth.
WEFT_API bool weft_wave_redo(weft_wave *wave, const char *area, weft_error *error);

// Statistics and explanations

// One count since the last reset: "decisions", "conflicts", "backtracks", "restarts",
// "retractions", "nogoods", "solutions", "work", the "rounds" of improving, or the "improvements"
// among them.
WEFT_API uint64_t weft_wave_count(const weft_wave *wave, const char *name);

// All of those, with "size", "values", "seed" (as a string), "outcome" and "seconds", on one line.
// After giving up, "limit" says at which; an impossible map has the "cell" and the "constraint" of
// its last conflict. A solved one has these, as far as they apply:
//
//   "shares", "tag_shares"  of the cells, by tile and by tag, unless the option "shares" is false
//   "objects"               with those, how many there are of each tile of several cells
//   "sample_tiles"          likewise, how many of the sample's it shows: {"used": 6, "share": 0.4}
//   "walk_steps"            the length of each path's walk
//   "preferences"           [{"label": "preferences[0] (fewer)", "measure": 61, "cost": 122}, ...]
//   "cost"                  as from weft_wave_cost
//   "improved"              the share of the effort that was spent: below 1 if it was cut short
WEFT_API char *weft_wave_stats(const weft_wave *wave, const char *options, weft_error *error);

// The latest conflict, with as much as is known of it, or {} if there has been none.
// {"cell": [2, 1], "constraint": "...", "reason": "...", "message": "...", "tiles": ["road"],
//  "neighbors": [{"side": "east", "cell": [3, 1], "tiles": ["water"], "fits": false}, ...]}
// The tiles are those that are possible now, and "fits" says whether any two can be neighbours.
// A tile that can lie only in some ways is listed by those poses: "bend" as drawn, "bend@90"
// turned.
WEFT_API char *weft_wave_conflict(const weft_wave *wave, weft_error *error);

// Why a wave is impossible or gave up, as sentences and as data. In any other state it is an error.
//
//   "outcome"   "impossible", or "gave-up" with the "limit" that was reached
//   "message"   one line
//   "details"   further lines, indented where they make a list
//   "marks"     the cells to look at
//   "conflict"  as from weft_wave_conflict
//   "clash"     if impossible, constraints and painted cells that cannot hold together:
//               {"members": [{"constraint": "...", "cell": [x, y]}, ...], "minimal": true,
//               "cell": [x, y]}. The first to ask it of a generator may wait a few seconds
//   "stuck"     if it gave up, where a sample of its conflicts lay: {"sampled": 200, "constraint":
//               "...", "conflicts": 150, "places": [{"cell": [x, y], "conflicts": 90}, ...]}
//   "near_miss" if it gave up, and a map was seen that obeys all but a few constraints, those:
//               [{"constraint": "...", "reason": "...", "cell": [x, y], "key": "min", "value":
//               190}]. With that value for that key the map would obey it too
//
// It searches for the clash or the near miss within what is left of the time limit, or for 0.1 s.
// Cancelling ends that search.
WEFT_API char *weft_wave_explain(const weft_wave *wave, weft_error *error);

// Pictures and files

// Draws the picture that a PNG would hold, in `size` bytes, and sets its width and height. With
// NULL `pixels` it only sets those. It takes "scale", "walks", "trouble" and "black_background".
WEFT_API bool weft_wave_render(const weft_wave *wave, const char *options, uint8_t *pixels,
                               size_t size, uint32_t *width, uint32_t *height, weft_error *error);

// Draws each cell as the blend of its candidates, in a box of that many pixels, with the boxes in
// rows as the cells are numbered. It is quick enough for every frame of an animation.
WEFT_API bool weft_wave_blend(const weft_wave *wave, uint32_t cell_width, uint32_t cell_height,
                              uint8_t *pixels, size_t size, weft_error *error);

// Writes the map as it stands, row by row, with the options listed under Outputs.
WEFT_API bool weft_wave_write(const weft_wave *wave, weft_output *output, const char *name,
                              const char *options, weft_error *error);

// ---- Sheets ------------------------------------------------------------------------------------
//
// A sheet is one picture of several maps of a generator, each with its seed beneath. It takes
// "scale" and "walks" as a picture does, and "costs": true adds each map's cost.

typedef struct weft_sheet weft_sheet;

// A sheet with room for `count` maps. Fails if so many would pass the limit on "sheet_pixels".
WEFT_API weft_sheet *weft_sheet_new(const weft_generator *generator, uint32_t count,
                                    const char *options, weft_error *error);
WEFT_API void weft_sheet_free(weft_sheet *sheet);

// Draws a solved wave of that generator in the next place. The wave is not kept.
WEFT_API bool weft_sheet_add(weft_sheet *sheet, const weft_wave *wave, weft_error *error);

// These draw the maps so far, as weft_wave_render does one, or write them as a PNG, which weft-lite
// lacks. Both fail if there is none.
WEFT_API bool weft_sheet_render(const weft_sheet *sheet, uint8_t *pixels, size_t size,
                                uint32_t *width, uint32_t *height, weft_error *error);
WEFT_API bool weft_sheet_write(const weft_sheet *sheet, weft_output *output, const char *name,
                               weft_error *error);

// ---- Endless worlds ----------------------------------------------------------------------------
//
// A map without end along x and y, of which any region can be had on its own. The regions of one
// seed all agree. The generator's width and height are ignored, and cubes keep their depth.
//
//   "block_size"   the world is solved in blocks of NxN cells; 32 by default
//   "max_period"   the longest period of the tiling that lies under the blocks; 32 by default
//   "cache_bytes"  how much of the recent blocks to keep, which changes only the speed; 32 MB

typedef struct weft_endless weft_endless;

// `state`, which may be NULL, tells WEFT_STATE_IMPOSSIBLE and WEFT_STATE_GAVE_UP from other errors.
WEFT_API weft_endless *weft_endless_new(const weft_generator *generator, uint64_t seed,
                                        const char *options, weft_state *state, weft_error *error);

// Another handle on the same world, for another thread.
WEFT_API weft_endless *weft_endless_share(const weft_endless *world, weft_error *error);
WEFT_API void weft_endless_free(weft_endless *world);

WEFT_API uint32_t weft_endless_block_size(const weft_endless *world);

// The palette indices of a region, numbered as a map of its size. Coordinates reach 2^62 each way.
WEFT_API bool weft_endless_cells(weft_endless *world, int64_t x, int64_t y, uint32_t width,
                                 uint32_t height, uint32_t *cells, size_t count, weft_error *error);

// Counts the blocks whose north-west corner is in a region: {"blocks": 9, "retries": 1,
// "fallbacks": 0}. One that fell back shows the layer below it, which is valid all the same.
WEFT_API char *weft_endless_tally(weft_endless *world, int64_t x, int64_t y, uint32_t width,
                                  uint32_t height, weft_error *error);

// Writes a region of up to 65536 cells a side, as weft_wave_write does a map. Where the format
// allows, only a band of rows is in memory at a time.
WEFT_API bool weft_endless_write(weft_endless *world, int64_t x, int64_t y, uint32_t width,
                                 uint32_t height, weft_output *output, const char *name,
                                 const char *options, weft_error *error);

// "period" and "block_size", and a tally of the blocks that overlap the region last written.
WEFT_API char *weft_endless_stats(const weft_endless *world, weft_error *error);

// ---- Classic job lists. Not in weft-lite -------------------------------------------------------

typedef struct weft_job_list weft_job_list;

// Reads a samples.xml, but none of the files that it names.
WEFT_API weft_job_list *weft_job_list_load(const weft_context *context, const char *path,
                                           weft_error *error);
WEFT_API void weft_job_list_free(weft_job_list *list);
WEFT_API size_t weft_job_list_count(const weft_job_list *list);

// {"name": "Knots", "tiled": true, "maps": 2, "search": {...}, "write": {...}}. The last two are
// the options that the job asks of weft_wave_new and weft_wave_write.
WEFT_API char *weft_job_list_describe(const weft_job_list *list, size_t index, weft_error *error);

// Loads one job, with the options of weft_generator_load.
WEFT_API weft_generator *weft_job_list_generator(const weft_job_list *list, size_t index,
                                                 const char *options, weft_error *error);

// ---- Puzzles. Not in weft-lite -----------------------------------------------------------------
//
// A puzzle file holds one general model, or any number of grid puzzles of one kind.
//
//   "format"     "json", "flatzinc", "sudoku", "nonogram" or "slitherlink". By default a path's
//                extension tells: .json, .fzn, .sdk, .non or .loopy
//   "free"       true takes a FlatZinc model's search annotations as advice only
//   "functions"  the names by which a JSON model's expressions may call the context's functions.
//                The arguments of one call can take up to 16 KiB as JSON
//   "data"       adds to a JSON model's data: a file's path, or a JSON object's text
//
// A `style` of writing is "plain" (for programs), "drawn" (for a terminal), "json" or "png".

typedef struct weft_puzzle_file weft_puzzle_file;
typedef struct weft_puzzle_search weft_puzzle_search;

// The path "-" is standard input.
WEFT_API weft_puzzle_file *weft_puzzle_file_load(const weft_context *context, const char *path,
                                                 const char *options, weft_error *error);

// The same from `size` bytes, which are not kept. The format is "json" by default.
WEFT_API weft_puzzle_file *weft_puzzle_file_parse(const weft_context *context, const char *text,
                                                  size_t size, const char *options,
                                                  weft_error *error);

// Makes a puzzle with exactly one solution. "format" is "sudoku" or "slitherlink", and "size" is
// [9, 9] or [10, 10] by default. It fails with WEFT_ERROR_GAVE_UP if it finds no such puzzle.
//
//   "symmetric"   the clues lie alike after a half "turn", or mirrored "left-right" or "top-bottom"
//   "grade"       "easy", "medium", "hard" or "fiendish", or the least and the most, as [3, 4.5]
//   "time_limit"  in seconds, in place of a fixed amount of work
WEFT_API weft_puzzle_file *weft_puzzle_file_invent(const weft_context *context, uint64_t seed,
                                                   const char *options, weft_error *error);

// Likewise makes an instance of a JSON model, whose variables named in "clues" are its clues.
WEFT_API weft_puzzle_file *weft_puzzle_file_invent_from(const weft_puzzle_file *rules,
                                                        uint64_t seed, const char *options,
                                                        weft_error *error);

WEFT_API void weft_puzzle_file_free(weft_puzzle_file *file);
WEFT_API size_t weft_puzzle_file_count(const weft_puzzle_file *file);

// {"format": "sudoku", "line": 1, "objective": false, "variables": 81, "constraints": 1}
WEFT_API char *weft_puzzle_file_describe(const weft_puzzle_file *file, size_t index,
                                         weft_error *error);

// Solves a puzzle by the simplest deductions. "hints" is "all" (the default), "next", which stops
// once one more value is known, or "none". It also takes a "time_limit".
//
// {"outcome": "solved", "grade": 3.3, "level": "medium",
//  "hints": [{"text": "...", "clues": ["..."], "premises": [{"name": "red", "is": "3"}],
//             "conclusions": [{"name": "blue", "is_not": "2"}], "difficulty": 2}, ...]}
//
// Without a grade, the outcome is "running" after the next hint, or has a "message" and is
// "ambiguous", "gave_up" or "impossible". The last comes with what weft_puzzle_search_explain
// gives.
WEFT_API char *weft_puzzle_file_explain(const weft_puzzle_file *file, size_t index,
                                        const char *options, weft_error *error);

// Whether its puzzles can be written in that style.
WEFT_API bool weft_puzzle_file_can_write(const weft_puzzle_file *file, const char *style,
                                         weft_error *error);

// Writes the clues of a Sudoku or a Slitherlink, or the data that a model was given.
WEFT_API bool weft_puzzle_file_write(const weft_puzzle_file *file, size_t index,
                                     weft_output *output, const char *name, const char *style,
                                     weft_error *error);

// Makes a search for the file's puzzles, with the options listed under Waves and two more:
// "count_only": true keeps no solution, which is quicker, and "count_pauses": true counts the time
// between steps towards the limit. Unless it is started, it takes the first puzzle with seed 0.
WEFT_API weft_puzzle_search *weft_puzzle_search_new(const weft_puzzle_file *file,
                                                    const char *options, weft_error *error);
WEFT_API void weft_puzzle_search_free(weft_puzzle_search *search);

// Starts on one of the puzzles. That is much quicker than making a new search.
WEFT_API bool weft_puzzle_search_start(weft_puzzle_search *search, size_t index, uint64_t seed,
                                       weft_error *error);

// Finds the first solution, and on each further call another or, if the model has an objective, a
// better one. The last before WEFT_STATE_EXHAUSTED is then the best. None comes twice.
WEFT_API weft_state weft_puzzle_search_next(weft_puzzle_search *search, weft_error *error);

// The same, but it returns WEFT_STATE_RUNNING after about `budget` units of work.
WEFT_API weft_state weft_puzzle_search_step(weft_puzzle_search *search, uint64_t budget,
                                            weft_error *error);

// Makes the search give up soon, and until it is started again. Safe from any thread or a signal
// handler.
WEFT_API void weft_puzzle_search_cancel(weft_puzzle_search *search);

// Writes the latest solution. In the style "json" it maps each name to its value.
WEFT_API bool weft_puzzle_search_write(const weft_puzzle_search *search, weft_output *output,
                                       const char *name, const char *style, weft_error *error);

// The objective's value in the latest solution. Fails if there is no objective, or no solution.
WEFT_API bool weft_puzzle_search_objective(const weft_puzzle_search *search, int64_t *value,
                                           weft_error *error);

// As weft_wave_count and weft_wave_stats. The "limit" is "bounds" if variables without bounds had
// to be given some, so that nothing is proved. "objective" is its latest value.
WEFT_API uint64_t weft_puzzle_search_count(const weft_puzzle_search *search, const char *name);
WEFT_API char *weft_puzzle_search_stats(const weft_puzzle_search *search, weft_error *error);

// Why a search is impossible or gave up: "outcome", "message" and, if it gave up, "limit". If a
// few clues are found that clash, "details" and "clash" name them, as in weft_wave_explain.
WEFT_API char *weft_puzzle_search_explain(const weft_puzzle_search *search, weft_error *error);

// ---- The way down to the expert's tier ---------------------------------------------------------
//
// The handle owns what these return. See <weft/design.h>, <weft/map.h> and <weft/solver.h>.

WEFT_API const struct weft_design *weft_generator_design(const weft_generator *generator);

// Add constraints of your own to the map before the first wave or world is made.
WEFT_API struct weft_map *weft_generator_map(weft_generator *generator);

WEFT_API struct weft_solver *weft_wave_solver(weft_wave *wave);

// Starting on a puzzle of another size replaces the solver. Not in weft-lite.
WEFT_API struct weft_solver *weft_puzzle_search_solver(weft_puzzle_search *search);

WEFT_END_DECLS

#endif
