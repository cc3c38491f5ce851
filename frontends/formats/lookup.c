// Finding formats in the table, and listing them for messages.
#include "table.h"

static bool serves(const weft_file_format *format, weft_file_use use) {
    switch (use) {
    case WEFT_AS_MODEL:
        return format->read_model;
    case WEFT_AS_SAMPLE:
        return format->read_sample;
    case WEFT_AS_TILESET:
        return format->read_tileset;
    case WEFT_AS_PAINTING:
        return format->read_painting;
    case WEFT_AS_IMAGE:
        return format->decode_image;
    case WEFT_AS_VOXELS:
        return format->decode_voxels;
    case WEFT_AS_OUTPUT:
        return format->write;
    }
    return false;
}

const weft_file_format *weft_format_for(const char *path, weft_file_use use) {
    WEFT_EACH_FORMAT (row)
        if (serves(*row, use) && (weft_has_extension(path, (*row)->extension) ||
                                  ((*row)->has_parts && weft_part_of(path, (*row)->extension))))
            return *row;
    return NULL;
}

const weft_file_format *weft_usual_format(weft_file_use use) {
    WEFT_EACH_FORMAT (row)
        if (serves(*row, use))
            return *row;
    return NULL;
}

const weft_file_format *weft_format_for_folders(void) {
    WEFT_EACH_FORMAT (row)
        if (strcmp((*row)->extension, WEFT_FOLDER) == 0)
            return *row;
    return NULL;
}

// What stands for a format in a list, or NULL if it is left out.
typedef const char *format_word(const weft_file_format *format, weft_file_use use);

static weft_format_list list_of(format_word *word_of, weft_file_use use) {
    weft_format_list list = {{0}};
    size_t left = 0;
    WEFT_EACH_FORMAT (row)
        left += word_of(*row, use) != NULL;
    WEFT_EACH_FORMAT (row) {
        const char *word = word_of(*row, use);
        if (!word)
            continue;
        size_t used = strlen(list.text);
        const char *joint = --left > 0 ? ", " : " or ";
        (void)snprintf(list.text + used, sizeof list.text - used, "%s%s", used ? joint : "", word);
    }
    return list;
}

// Of several formats with one extension, only the one that it stands for is listed.
static const char *extension_of(const weft_file_format *format, weft_file_use use) {
    if (serves(format, use) && format == weft_format_for_folders())
        return "a folder of pictures";
    if (format->read_model && (use == WEFT_AS_SAMPLE || use == WEFT_AS_TILESET))
        return NULL; // it only stands in for others
    return weft_format_for(format->extension, use) == format ? format->extension : NULL;
}

static const char *name_of(const weft_file_format *format, weft_file_use use) {
    return serves(format, use) ? format->name : NULL;
}

weft_format_list weft_list_extensions(weft_file_use use) {
    return list_of(extension_of, use);
}

weft_format_list weft_list_format_names(void) {
    return list_of(name_of, WEFT_AS_OUTPUT);
}
