// The functions that the table of options names.
#ifndef WEFT_CLI_SETTERS_H
#define WEFT_CLI_SETTERS_H

#include "settings.h"

// design_options.c
option_setter set_size, set_wrap, set_connected, set_subset, set_pattern, set_neighbors,
    set_symmetry, set_sample_wrap, set_ground, set_resemble, set_as, set_layer, set_tile_size,
    set_offset, set_pixel_size, set_tolerance, set_probes, set_fill, add_redo, set_mask,
    set_classes;

// A size as the library takes it, or NULL if out of memory.
cJSON *size_item(struct point size);

// search_options.c
option_setter set_seed, set_maps, set_best, set_effort, set_only, set_time_limit, set_threads,
    set_propagation, set_order, set_recovery;

// output_options.c
option_setter add_output, set_to, set_sheet, set_scale, set_walks, set_stats, add_partial,
    set_duration, set_fps;

// solve_options.c
option_setter set_format, set_data, set_hint, set_grade, add_clues, set_symmetric, set_all,
    set_solutions, set_count, set_unique, set_free, set_improving, set_statistics, set_milliseconds,
    set_verbose;

// world_options.c
option_setter set_region, set_block_size, set_max_period;

#endif
