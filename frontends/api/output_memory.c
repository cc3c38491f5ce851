// The outputs that need no file system: memory, and a callback.
#include "output.h"

static bool keep(weft_open_file *file, const void *bytes, size_t size, weft_error *error) {
    weft_sink sink = weft_buffer_sink(&file->memory);
    return weft_put(&sink, bytes, size) ||
           weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
}

static const weft_output_kind memory_kind = {.put = keep};

weft_output *weft_output_to_memory(const weft_context *context, weft_error *error) {
    return weft_output_new(context, &memory_kind, error);
}

size_t weft_output_count(const weft_output *output) {
    return output && output->kind == &memory_kind ? output->files.count : 0;
}

const char *weft_output_name(const weft_output *output, size_t index) {
    return index < weft_output_count(output) ? output->files.items[index]->name : NULL;
}

const void *weft_output_bytes(const weft_output *output, size_t index, size_t *size) {
    weft_text text = {0};
    if (index < weft_output_count(output))
        text = weft_buffer_text(&output->files.items[index]->memory);
    if (size)
        *size = text.size;
    return text.bytes;
}

static bool hand_on(weft_open_file *file, const void *bytes, size_t size, weft_error *error) {
    int number = file->owner->write(file->owner->user, bytes, size);
    return number == 0 || weft_cannot_write(number, error);
}

weft_output *weft_output_to_callback(const weft_context *context, weft_write_callback *write,
                                     void *user, weft_error *error) {
    static const weft_output_kind kind = {.single = true, .put = hand_on};
    if (!write) {
        weft_given(NULL, "callback", error);
        return NULL;
    }
    weft_output *output = weft_output_new(context, &kind, error);
    if (output) {
        output->write = write;
        output->user = user;
    }
    return output;
}
