// The formats of maps by name, and what a caller may want to know before writing one.
#include "../formats/table.h"
#include "output.h"

bool weft_find_format(const char *word, const char *name, weft_format *format, weft_error *error) {
    if (word)
        return weft_format_named(word, format, error);
    return name ? weft_format_of_path(name, format, error)
                : weft_error_set(error, WEFT_ERROR_INPUT, "give a \"format\", or a file's name");
}

const char *weft_output_format(const char *format, const char *name, uint32_t *traits,
                               weft_error *error) {
    weft_format id = WEFT_FORMAT_TEXT;
    if (!weft_find_format(format, name, &id, error))
        return NULL;
    const weft_file_format *const *row = weft_formats.rows;
    while (!(*row)->write || (*row)->id != id)
        row++;
    if (traits)
        *traits = ((*row)->binary ? WEFT_TRAIT_BINARY : 0U) |
                  ((*row)->single ? WEFT_TRAIT_SINGLE : 0U) |
                  ((*row)->picture ? WEFT_TRAIT_PICTURE : 0U) |
                  ((*row)->animated ? WEFT_TRAIT_ANIMATED : 0U);
    return (*row)->name;
}
