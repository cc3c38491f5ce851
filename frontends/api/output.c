// What all outputs do alike: keeping files apart by name, and passing bytes on in pieces.
#include "output.h"

#include <errno.h>

weft_output *weft_output_new(const weft_context *context, const weft_output_kind *kind,
                             weft_error *error) {
    weft_output *output = weft_handle_new(context, sizeof *output, error);
    if (output)
        output->kind = kind;
    return output;
}

void weft_output_clear(weft_output *output) {
    if (!output)
        return;
    if (output->kind->drop)
        output->kind->drop(output);
    weft_pool_free(output->contents);
    output->contents = NULL;
    memset(&output->files, 0, sizeof output->files);
    output->spoilt = false;
}

void weft_output_free(weft_output *output) {
    weft_output_clear(output);
    if (output)
        weft_pool_free(output->handle.pool);
}

bool weft_cannot_write(int number, weft_error *error) {
    return weft_error_set(error, WEFT_ERROR_FILE, "cannot write: %s",
                          strerror(number ? number : EIO));
}

static bool name_file(const char *name, weft_error *error) {
    return name && weft_error_prefix(error, "%s", name);
}

static bool is_interrupted(void *user) {
    weft_output *owner = ((weft_open_file *)user)->owner;
    return weft_handle_interrupted(&owner->handle) &&
           !weft_error_set(&owner->failure, WEFT_ERROR_FILE, "interrupted");
}

static bool pass_on(weft_open_file *file) {
    weft_output *owner = file->owner;
    size_t size = file->staged_size;
    file->staged_size = 0;
    if (size == 0 || owner->failure.status != WEFT_OK)
        return owner->failure.status == WEFT_OK;
    return !is_interrupted(file) && owner->kind->put(file, file->staged, size, &owner->failure);
}

static bool stage(void *user, const void *bytes, size_t size) {
    weft_open_file *file = user;
    for (const char *rest = bytes; size > 0;) {
        size_t taken = WEFT_MIN(size, WEFT_STAGED_BYTES - file->staged_size);
        memcpy(file->staged + file->staged_size, rest, taken);
        file->staged_size += taken;
        rest += taken;
        size -= taken;
        if (file->staged_size == WEFT_STAGED_BYTES && !pass_on(file))
            return false;
    }
    return true;
}

static weft_open_file *find_file(const weft_output *output, const char *name) {
    for (size_t k = 0; k < output->files.count; k++) {
        weft_open_file *file = output->files.items[k];
        if (output->kind->single ||
            (name && file->name ? strcmp(name, file->name) == 0 : name == file->name))
            return file;
    }
    return NULL;
}

static weft_open_file *begin_file(weft_output *output, const char *name, weft_error *error) {
    if (!output->contents)
        output->contents = weft_handle_scratch(&output->handle, error);
    weft_pool *pool = output->contents;
    weft_open_file *file = pool ? WEFT_NEW(pool, weft_open_file, 1) : NULL;
    if (file) {
        file->owner = output;
        file->name = name ? weft_copy_text(pool, name) : NULL;
        file->memory.pool = pool;
        (void)WEFT_RESERVE(pool, output->files, output->files.count + 1);
    }
    if (!weft_pool_ok(pool, error) || !file ||
        (output->kind->begin && !output->kind->begin(file, error)))
        return NULL;
    return output->files.items[output->files.count++] = file;
}

static bool open_sink(weft_output *output, const char *name, weft_sink *sink, weft_error *error) {
    weft_open_file *file = find_file(output, name);
    file = file ? file : begin_file(output, name, error);
    *sink = (weft_sink){.write = stage,
                        .interrupted = is_interrupted,
                        .user = file,
                        .allocator = &output->handle.context.allocator};
    output->spoilt |= !file;
    return file;
}

bool weft_output_start(weft_output *output, const char *name, weft_sink *sink, weft_error *error) {
    if (!weft_given(output, "output", error))
        return false;
    output->failure.status = WEFT_OK;
    return open_sink(output, name, sink, error);
}

bool weft_output_finish(weft_output *output, const char *name, bool written, weft_error *error) {
    for (size_t k = 0; k < output->files.count; k++)
        pass_on(output->files.items[k]);
    if (written && output->failure.status == WEFT_OK)
        return true;
    output->spoilt = true;
    // A writer knows only that its sink has failed.
    if (output->failure.status != WEFT_OK && error)
        *error = output->failure;
    return name_file(name, error);
}

bool weft_output_append(weft_output *output, const char *name, const void *bytes, size_t size,
                        weft_error *error) {
    weft_sink sink;
    return (size == 0 || weft_given(bytes, "buffer", error)) &&
           weft_output_start(output, name, &sink, error) &&
           weft_output_finish(output, name, weft_put(&sink, bytes, size), error);
}

bool weft_output_flush(weft_output *output, weft_error *error) {
    if (!weft_given(output, "output", error))
        return false;
    for (size_t k = 0; output->kind->flush && k < output->files.count; k++)
        if (!output->kind->flush(output->files.items[k], error)) {
            output->spoilt = true;
            return name_file(output->files.items[k]->name, error);
        }
    return true;
}

bool weft_output_commit(weft_output *output, weft_error *error) {
    if (!weft_given(output, "output", error))
        return false;
    if (!output->kind->commit)
        return true;
    bool committed = output->spoilt
                         ? weft_error_set(error, WEFT_ERROR_FILE,
                                          "a write has failed, so no file is put in place")
                         : output->kind->commit(output, error);
    weft_output_clear(output);
    return committed;
}

typedef struct map_write {
    weft_output *output;
    weft_names inputs;
} map_write;

static bool open_beside(void *user, const char *path, const char *role, weft_sink *sink,
                        weft_error *error) {
    const map_write *write = user;
    const weft_output_kind *kind = write->output->kind;
    for (weft_names input = write->inputs; kind->same_file && *input; input++)
        if (kind->same_file(path, *input))
            return weft_error_set(error, WEFT_ERROR_INPUT,
                                  "%s would replace the input %s; give the output another name",
                                  role, path);
    return open_sink(write->output, path, sink, error);
}

static bool spares_inputs(const weft_output *output, const char *name, const weft_design *design,
                          weft_error *error) {
    for (weft_names input = weft_design_inputs(design); *input; input++)
        if (output && name && output->kind->same_file && output->kind->same_file(name, *input))
            return weft_error_set(error, WEFT_ERROR_INPUT,
                                  "%s: that would replace a file that the map is made from", name);
    return true;
}

bool weft_output_write_map(weft_output *output, const char *name, const weft_result *result,
                           weft_format format, weft_write_options options, weft_error *error) {
    map_write write = {output, weft_design_inputs(result->design)};
    weft_destination destination = {.user = &write};
    options.path = name;
    if (!spares_inputs(output, name, result->design, error))
        return false;
    if (!weft_write_check(result->design, format, &options, error))
        return name_file(name, error);
    if (!weft_output_start(output, name, &destination.sink, error))
        return false;
    destination.open_beside = output->kind->single ? NULL : open_beside;
    bool written = weft_write_to(&destination, result, format, &options, error);
    return weft_output_finish(output, name, written, error) && weft_output_flush(output, error);
}
