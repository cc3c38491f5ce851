// Naming, checking and writing the files of a map.
#include "outputs.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "interrupt.h"
#include "paths.h"

static bool expand(const char *name, uint64_t seed, char path[PATH_MAX], weft_error *error) {
    size_t length = 0;
    for (const char *rest = name; *rest && length < PATH_MAX;) {
        if (strncmp(rest, SEED_MARK, strlen(SEED_MARK)) == 0) {
            length += (size_t)snprintf(path + length, PATH_MAX - length, "%" PRIu64, seed);
            rest += strlen(SEED_MARK);
        } else {
            path[length++] = *rest++;
        }
    }
    if (length >= PATH_MAX)
        return weft_error_set(error, WEFT_ERROR_LIMIT, "%.100s...: the name is too long", name);
    path[length] = '\0';
    return true;
}

// Finds where `path` leads, and fails if that is an input.
static bool find_safely(const struct outputs *outputs, const weft_design *design, const char *path,
                        struct destination *destination, weft_error *error) {
    if (!destination_find(destination, path))
        return weft_error_set(error, WEFT_ERROR_FILE, "%.200s: %s", path, strerror(errno));
    bool clash = destination_replaces(destination, outputs->input);
    for (weft_names input = weft_design_inputs(design); *input && !clash; input++)
        clash = destination_replaces(destination, *input);
    return !clash || refuse_to_replace(path, error);
}

bool outputs_check(const struct outputs *outputs, const weft_design *design, weft_error *error) {
    for (size_t i = 0; i < outputs->list.count; i++) {
        const struct output *output = &outputs->list.items[i];
        if (!weft_write_check(design, output->format, &outputs->options, error))
            return weft_error_prefix(error, "%s", output->name ? output->name : "standard output");
    }
    struct destination stats;
    return !outputs->stats_path || find_safely(outputs, design, outputs->stats_path, &stats, error);
}

static bool is_named_earlier(const struct outputs *outputs, size_t index, uint64_t seed,
                             const struct destination *destination) {
    char other[PATH_MAX];
    for (size_t i = 0; i < index; i++) {
        const char *name = outputs->list.items[i].name;
        if (name && expand(name, seed, other, NULL) && destination_shared(destination, other))
            return true;
    }
    return outputs->stats_path && destination_shared(destination, outputs->stats_path);
}

bool outputs_check_seed(const struct outputs *outputs, const weft_design *design, uint64_t seed,
                        weft_error *error) {
    for (size_t i = 0; i < outputs->list.count; i++) {
        const char *name = outputs->list.items[i].name;
        char path[PATH_MAX];
        struct destination destination;
        if (!name)
            continue;
        if (!expand(name, seed, path, error) ||
            !find_safely(outputs, design, path, &destination, error))
            return false;
        if (is_named_earlier(outputs, i, seed, &destination))
            return weft_error_set(error, WEFT_ERROR_INPUT, "%.200s: two outputs name this file",
                                  path);
    }
    return true;
}

static bool write_one(const struct outputs *outputs, const struct output *output,
                      const weft_result *result, weft_files *files, weft_error *error) {
    char path[PATH_MAX] = "standard output";
    if (output->name && !expand(output->name, result->seed, path, error))
        return false;
    FILE *stream = output->name ? weft_files_open(files, path, error) : stdout;
    if (!stream)
        return false;
    weft_write_options options = outputs->options;
    options.path = output->name ? path : NULL;
    options.files = files;
    interrupt_breaks(stream);
    bool written = interrupted() ? weft_error_set(error, WEFT_ERROR_FILE, "interrupted")
                                 : weft_write(stream, result, output->format, &options, error);
    interrupt_breaks(NULL);
    return written || weft_error_prefix(error, "%s", path);
}

static bool write_all(const struct outputs *outputs, const weft_result *result, bool partial,
                      weft_error *error) {
    weft_files *files = weft_files_new(NULL, error);
    bool written = files;
    for (size_t i = 0; written && i < outputs->list.count; i++)
        written = outputs->list.items[i].partial != partial ||
                  write_one(outputs, &outputs->list.items[i], result, files, error);
    written = written && weft_files_commit(files, error);
    weft_files_free(files);
    return written;
}

bool outputs_write(const struct outputs *outputs, const weft_result *result, weft_error *error) {
    return write_all(outputs, result, false, error);
}

bool outputs_write_partial(const struct outputs *outputs, const weft_result *result,
                           weft_error *error) {
    return write_all(outputs, result, true, error);
}
