// Where the maps of one model go: files that are named after their seeds, and standard output.
#ifndef WEFT_CLI_OUTPUTS_H
#define WEFT_CLI_OUTPUTS_H

#include "paths.h"
#include "run.h"

struct output {
    const char *name; // NULL for standard output
    bool partial;     // it is written in place of the others if the map fails
    const char *format;
    uint32_t traits;
    const char *options; // for the library
};

struct outputs {
    struct run *run;
    WEFT_ARRAY(struct output) list;
};

// A map to write: a wave, or else a region of a world.
struct finished_map {
    uint64_t seed;
    bool failed; // so it goes to the partial outputs
    const weft_wave *wave;
    weft_endless *world;
    struct region region;
};

// Without a `format`, the name tells it. `options` may be NULL, and add to those of the settings.
bool outputs_add(struct outputs *outputs, struct output output, const char *format,
                 const cJSON *options, weft_error *error);

// Adds what -o, --partial and --to name, and refuses options that are for none of them.
bool outputs_add_named(struct outputs *outputs, weft_error *error);

// Whether the formats can hold the maps, and the statistics and the sheet would replace no input.
// The region is empty unless they are of a world.
bool outputs_check(const struct outputs *outputs, const weft_generator *generator,
                   struct region region, weft_error *error);

// Whether the files of this seed would replace neither an input nor each other.
bool outputs_check_seed(const struct outputs *outputs, const weft_generator *generator,
                        uint64_t seed, weft_error *error);

// Writes a map everywhere. Its files appear together or not at all.
bool outputs_write(const struct outputs *outputs, const struct finished_map *map,
                   weft_error *error);

// Whether writing to one path would leave every input alone.
bool output_spares_inputs(const struct run *run, const weft_generator *generator, const char *path,
                          weft_error *error);

// Whether the path's extension stands for that format.
bool has_format(const char *path, const char *format);

#endif
