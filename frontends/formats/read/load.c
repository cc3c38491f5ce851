// Loading a design from a file, whose extension tells its kind.
#include <string.h>

#include "../json/model.h"
#include "readers.h"

static const weft_sources files = {
    .resolve = weft_resolve_path,
    .image = weft_read_art,
    .sample = weft_read_sample,
    .tileset = weft_read_classic_tileset,
};

// Names the file in the error of a step that is not `done`.
static bool in_file(weft_draft *draft, const char *name, bool done) {
    return done || weft_error_prefix(&draft->error, "%s", name);
}

static bool load_standard_input(weft_draft *draft) {
    weft_text text;
    return in_file(draft, "standard input",
                   weft_read_stream(draft->scratch, stdin, &text, &draft->error) &&
                       weft_read_model(draft, text, "", &files));
}

static bool load_model(weft_draft *draft, const char *path) {
    weft_text text;
    return in_file(draft, path,
                   weft_read_input(draft, path, &text) &&
                       weft_read_model(draft, text, path, &files));
}

static bool load_sample(weft_draft *draft, const char *path) {
    return in_file(draft, path, weft_check_overrides(draft, true, false)) &&
           weft_read_sample(draft, path, (weft_lesson){0}) &&
           in_file(draft, path, weft_draft_compile(draft));
}

static bool load_tileset(weft_draft *draft, const char *path) {
    return in_file(draft, path, weft_check_overrides(draft, false, true)) &&
           weft_read_classic_tileset(draft, path, NULL) &&
           in_file(draft, path, weft_draft_compile(draft));
}

static const struct {
    const char *extension;
    bool (*load)(weft_draft *draft, const char *path);
} kinds[] = {
    {".json", load_model},
    {".png", load_sample},
    {".txt", load_sample},
    {".xml", load_tileset},
};

static bool load(weft_draft *draft, const char *path) {
    if (strcmp(path, "-") == 0)
        return load_standard_input(draft);
    for (size_t i = 0; i < WEFT_LENGTH(kinds); i++)
        if (weft_has_extension(path, kinds[i].extension))
            return kinds[i].load(draft, path);
    weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                   "expected a model (.json), a sample (.png, .txt) or a tileset (.xml)");
    return in_file(draft, path, false);
}

weft_design *weft_design_load(const char *path, const weft_overrides *overrides,
                              const weft_allocator *allocator, weft_error *error) {
    weft_draft draft;
    bool loaded = weft_draft_open(&draft, overrides, allocator) && load(&draft, path);
    return weft_draft_close(&draft, loaded, error);
}
