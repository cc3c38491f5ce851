// Loading a design from a model in memory.
#include <string.h>

#include "reader.h"

// The reader wants a NUL after the text, which the caller's may lack.
static bool parse(weft_builder *builder, const weft_sources *sources, const char *text,
                  size_t size) {
    if (!text || size == 0)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT, "the model is empty");
    if (size > WEFT_MAX_FILE_BYTES)
        return weft_error_set(&builder->error, WEFT_ERROR_LIMIT,
                              "the model is larger than the limit of %u MiB",
                              WEFT_MAX_FILE_BYTES >> 20);
    char *copy = WEFT_NEW(builder->scratch, char, size + 1);
    return copy &&
           weft_read_model(builder, (weft_text){memcpy(copy, text, size), size}, "", sources);
}

weft_design *weft_design_parse_with(const weft_sources *sources, const char *text, size_t size,
                                    const weft_overrides *overrides,
                                    const weft_allocator *allocator, weft_error *error) {
    weft_builder builder;
    bool parsed =
        weft_builder_open(&builder, overrides, allocator) && parse(&builder, sources, text, size);
    return weft_builder_close(&builder, parsed, error);
}

weft_design *weft_design_parse(const char *text, size_t size, const weft_overrides *overrides,
                               const weft_allocator *allocator, weft_error *error) {
    return weft_design_parse_with(NULL, text, size, overrides, allocator, error);
}
