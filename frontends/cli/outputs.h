// Where the maps of one design go: files that are named after their seeds, and standard output.
#ifndef WEFT_CLI_OUTPUTS_H
#define WEFT_CLI_OUTPUTS_H

#include <weft/support.h>
#include <weft/write.h>

// In an output's name, this stands for the map's seed.
#define SEED_MARK "{seed}"

struct output {
    const char *name; // NULL for standard output
    weft_format format;
    bool partial; // it is written in place of the others if the map fails
};

struct outputs {
    WEFT_ARRAY(struct output) list;
    weft_write_options options;
    // Besides the design's inputs, files that no map may replace. `stats_path` may be NULL.
    const char *input, *stats_path;
};

// Whether the formats can hold the design's maps, and the statistics would replace no input.
bool outputs_check(const struct outputs *outputs, const weft_design *design, weft_error *error);

// Whether the files of this seed would replace neither an input nor each other.
bool outputs_check_seed(const struct outputs *outputs, const weft_design *design, uint64_t seed,
                        weft_error *error);

// Writes a map everywhere. Its files appear together or not at all.
bool outputs_write(const struct outputs *outputs, const weft_result *result, weft_error *error);

// The same for a failed map and the partial outputs.
bool outputs_write_partial(const struct outputs *outputs, const weft_result *result,
                           weft_error *error);

#endif
