// A file system in memory, for the suites on loading through a callback.
#ifndef WEFT_TESTS_MEMORY_FILES_H
#define WEFT_TESTS_MEMORY_FILES_H

#include "../../frontends/formats/formats.h"
#include "suite.h"

// A list of them ends with one that has no path.
typedef struct served_file {
    const char *path;
    weft_text content;
} served_file;

#define TEXT(literal) ((weft_text){(literal), sizeof(literal) - 1})

// A byte at a time, since the pieces may have any size.
static inline bool serve(void *user, const char *path, weft_sink *sink, weft_error *error) {
    for (const served_file *file = user; file->path; file++) {
        if (strcmp(file->path, path) != 0)
            continue;
        for (size_t k = 0; k < file->content.size; k++)
            weft_put_char(sink, file->content.bytes[k]);
        return true;
    }
    return weft_error_set(error, WEFT_ERROR_FILE, "it is not served");
}

static inline weft_design *load_served(served_file *list, const char *path,
                                       const weft_overrides *overrides) {
    weft_error error = {0};
    weft_file_system files = {.read = serve, .user = list};
    weft_design *design = weft_design_load_from(&files, path, overrides, NULL, &error);
    ck_assert_msg(design, "%s", error.message);
    return design;
}

static inline void assert_holds(const char *text, const char *part) {
    ck_assert_msg(strstr(text, part), "no \"%s\" in \"%.500s\"", part, text);
}

#endif
