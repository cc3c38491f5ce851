// Naming, checking and writing the files of a map.
#include "outputs.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "interrupt.h"
#include "paths.h"

// Finds where `path` leads, and fails if that is an input.
static bool find_safely(const struct run *run, const weft_generator *generator, const char *path,
                        struct destination *destination, weft_error *error) {
    if (!destination_find(destination, path))
        return weft_error_set(error, WEFT_ERROR_FILE, "%.200s: %s", path, strerror(errno));
    const char *input = run->settings.input;
    for (size_t k = 0; input; input = weft_generator_input(generator, k++))
        if (destination_replaces(destination, input))
            return refuse_to_replace(path, error);
    return true;
}

bool output_spares_inputs(const struct run *run, const weft_generator *generator, const char *path,
                          weft_error *error) {
    struct destination destination;
    return find_safely(run, generator, path, &destination, error);
}

static bool refuse_second_use(const char *path, weft_error *error) {
    return weft_error_set(error, WEFT_ERROR_INPUT, "%.200s: two outputs name this file", path);
}

static bool check_sheet(const struct run *run, const weft_generator *generator, weft_error *error) {
    const char *sheet = run->settings.sheet, *stats = stats_file(&run->settings);
    struct destination destination;
    return !sheet || (find_safely(run, generator, sheet, &destination, error) &&
                      (!stats || !destination_shared(&destination, stats) ||
                       refuse_second_use(sheet, error)));
}

bool outputs_check(const struct outputs *outputs, const weft_generator *generator,
                   struct region region, weft_error *error) {
    for (size_t i = 0; i < outputs->list.count; i++) {
        const struct output *output = &outputs->list.items[i];
        if (!weft_generator_can_write(generator, region.width, region.height, output->name,
                                      output->options, error))
            return weft_error_prefix(error, "%s", output->name ? output->name : "standard output");
    }
    const char *stats = stats_file(&outputs->run->settings);
    return (!stats || output_spares_inputs(outputs->run, generator, stats, error)) &&
           check_sheet(outputs->run, generator, error);
}

static bool is_named_earlier(const struct outputs *outputs, size_t index, uint64_t seed,
                             const struct destination *destination) {
    char other[PATH_MAX];
    for (size_t i = 0; i < index; i++) {
        const char *name = outputs->list.items[i].name;
        if (name && expand_seed(name, seed, other, NULL) && destination_shared(destination, other))
            return true;
    }
    const char *stats = stats_file(&outputs->run->settings);
    const char *sheet = outputs->run->settings.sheet;
    return (stats && destination_shared(destination, stats)) ||
           (sheet && destination_shared(destination, sheet));
}

bool outputs_check_seed(const struct outputs *outputs, const weft_generator *generator,
                        uint64_t seed, weft_error *error) {
    for (size_t i = 0; i < outputs->list.count; i++) {
        const char *name = outputs->list.items[i].name;
        char path[PATH_MAX];
        struct destination destination;
        if (!name)
            continue;
        if (!expand_seed(name, seed, path, error) ||
            !find_safely(outputs->run, generator, path, &destination, error))
            return false;
        if (is_named_earlier(outputs, i, seed, &destination))
            return refuse_second_use(path, error);
    }
    return true;
}

static bool write_to(weft_output *to, const char *path, const char *options,
                     const struct finished_map *map, weft_error *error) {
    if (map->wave)
        return weft_wave_write(map->wave, to, path, options, error);
    struct region region = map->region;
    return weft_endless_write(map->world, region.x, region.y, region.width, region.height, to, path,
                              options, error);
}

static bool print_map(const struct run *run, const struct output *output,
                      const struct finished_map *map, weft_error *error) {
    interrupt_breaks(stdout);
    bool written = run_flush(write_to(run->standard, NULL, output->options, map, error), error);
    interrupt_breaks(NULL);
    return written;
}

bool outputs_write(const struct outputs *outputs, const struct finished_map *map,
                   weft_error *error) {
    weft_output *disk = weft_output_to_disk(outputs->run->context, error);
    bool written = disk;
    for (size_t i = 0; written && i < outputs->list.count; i++) {
        const struct output *output = &outputs->list.items[i];
        char path[PATH_MAX];
        if (output->partial != map->failed)
            continue;
        written = output->name ? expand_seed(output->name, map->seed, path, error) &&
                                     write_to(disk, path, output->options, map, error)
                               : print_map(outputs->run, output, map, error);
    }
    written = written && weft_output_commit(disk, error);
    weft_output_free(disk);
    return written;
}
