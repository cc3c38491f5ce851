// Writing a map in a format of the table.
#include <inttypes.h>

#include "formats.h"
#include "table.h"

enum { USUAL_SECONDS = 4, USUAL_FPS = 20 };

// Suggestions ignore letter case, so one at no distance is the word itself.
static bool find_format(weft_suggestion *suggestion, weft_format *format) {
    WEFT_EACH_FORMAT (row) {
        if (!(*row)->write)
            continue;
        weft_suggest(suggestion, (*row)->name);
        weft_suggest(suggestion, (*row)->extension + 1);
        if (suggestion->nearest && suggestion->distance == 0) {
            *format = (*row)->id;
            return true;
        }
    }
    return false;
}

bool weft_format_named(const char *name, weft_format *format, weft_error *error) {
    weft_suggestion suggestion = {.word = name};
    if (find_format(&suggestion, format))
        return true;
    if (suggestion.nearest)
        return weft_error_unknown(error, "format", &suggestion);
    weft_format_list known = weft_list_format_names();
    return weft_error_set(error, WEFT_ERROR_INPUT, "unknown format \"%s\"; use %s%s", name,
                          known.text, weft_formats.advice);
}

bool weft_format_of_path(const char *path, weft_format *format, weft_error *error) {
    const char *dot = strrchr(path, '.');
    if (dot && find_format(&(weft_suggestion){.word = dot + 1}, format))
        return true;
    weft_format_list known = weft_list_extensions(WEFT_AS_OUTPUT);
    weft_error_set(error, WEFT_ERROR_INPUT,
                   "cannot tell which format to write; end the name in %s%s", known.text,
                   weft_formats.advice);
    return weft_error_prefix(error, "%s", path);
}

static const weft_file_format *writer_of(weft_format format) {
    WEFT_EACH_FORMAT (row)
        if ((*row)->write && (*row)->id == format)
            return *row;
    return NULL;
}

static weft_write_options with_defaults(const weft_write_options *options) {
    weft_write_options given = options ? *options : (weft_write_options){0};
    given.scale = WEFT_MAX(given.scale, 1);
    given.duration = given.duration == 0 ? USUAL_SECONDS : given.duration;
    given.fps = given.fps ? given.fps : USUAL_FPS;
    return given;
}

bool weft_write_check(const weft_design *design, weft_format format,
                      const weft_write_options *options, weft_error *error) {
    const weft_file_format *writer = writer_of(format);
    if (!writer)
        return weft_error_set(error, WEFT_ERROR_INPUT, "there is no format %d%s", (int)format,
                              weft_formats.advice);
    weft_write_options given = with_defaults(options);
    return WEFT_CHECK_RESERVED(error, weft_write_options, &given) &&
           (!writer->check || writer->check(design, &given, error));
}

bool weft_write_streams(const weft_design *design, weft_format format) {
    const weft_file_format *writer = writer_of(format);
    return writer && writer->streams && writer->streams(design);
}

static bool check_poses(const weft_writing *writing, weft_format format, weft_error *error) {
    size_t pose_count = weft_rules_pose_count(writing->rules);
    const uint32_t *poses = writing->result->poses;
    size_t count = weft_topology_cell_count(weft_design_topology(writing->result->design));
    for (size_t k = 0; k < writing->result->trouble_count; k++)
        if (writing->result->trouble[k] >= count)
            return weft_error_set(error, WEFT_ERROR_INPUT, "the trouble lies off the map");
    if (!poses)
        return (writing->result->read_row && weft_write_streams(writing->result->design, format)) ||
               weft_error_set(error, WEFT_ERROR_INPUT,
                              "this output needs all the map's cells at once");
    for (size_t cell = 0; cell < count; cell++)
        if (poses[cell] >= pose_count && poses[cell] != WEFT_NONE)
            return weft_error_set(error, WEFT_ERROR_INPUT,
                                  "cell %zu holds %" PRIu32 ", but the palette has %zu entries",
                                  cell, poses[cell], pose_count);
    return true;
}

bool weft_write_to(weft_destination *destination, const weft_result *result, weft_format format,
                   const weft_write_options *options, weft_error *error) {
    weft_writing writing = {
        .destination = destination,
        .sink = &destination->sink,
        .result = result,
        .rules = weft_design_rules(result->design),
        .size = weft_topology_size(weft_design_topology(result->design)),
        .options = with_defaults(options),
    };
    if (!WEFT_CHECK_RESERVED(error, weft_result, result) ||
        !weft_write_check(result->design, format, options, error) ||
        !check_poses(&writing, format, error))
        return false;
    writing.pool = weft_pool_new(writing.options.allocator);
    if (writing.pool)
        writer_of(format)->write(&writing);
    bool written =
        weft_pool_ok(writing.pool, error) &&
        (!destination->sink.failed || weft_error_set(error, WEFT_ERROR_FILE, "cannot write"));
    weft_pool_free(writing.pool);
    return written;
}
