// Compiling a loaded design again, with another size or more constraints.
#ifndef WEFT_JSON_RECOMPILE_H
#define WEFT_JSON_RECOMPILE_H

#include "../design/sources.h"
#include "../design/utf8.h"

// Whatever is zero stays as it is.
typedef struct weft_changes {
    weft_point size;
    const char *wrap; // as in weft_overrides
    // A JSON list of further constraints, which a NUL follows.
    weft_text constraints;
    const char *name; // of that list in errors and labels, such as "options.constraints"
    // Likewise for further preferences, which may speak of the further constraints' paths.
    weft_text preferences;
    const char *preferences_name;
    // For the files that those constraints name, as in weft_read_model.
    const char *origin;
    const weft_sources *sources;
} weft_changes;

// A design with a map of its own, which has the constraints of `base` and then the further ones. It
// shares the rules and looks of `base`, which it only reads, so free it first. Nothing is read or
// learnt again. A design with a mask or paint cannot change its size. Returns NULL on failure.
weft_design *weft_design_recompile(const weft_design *base, const weft_changes *changes,
                                   weft_error *error);

#endif
