// A generator: a design that waves and worlds share.
#ifndef WEFT_API_GENERATOR_H
#define WEFT_API_GENERATOR_H

#include <weft/clash.h>
#include <weft/design.h>

#include "files.h"
#include "options.h"

struct weft_generator {
    weft_handle handle;
    weft_design *design;
    weft_design *base; // that it borrows its tiles from if it has further constraints, or NULL
    const weft_map *map;
    const weft_rules *rules;
    const weft_topology *topology;
    bool has_functions;
    _Atomic(weft_clash *) clash; // once it has been asked for; it is the same for every seed
};

// A generator on its way: its options are read, and some reader is to make its design.
typedef struct weft_loading {
    weft_generator *generator;
    const weft_allocator *allocator;
    weft_file_system files;
    weft_json options; // the overrides point into it
    weft_overrides overrides;
} weft_loading;

// If this fails there is nothing to close.
bool weft_loading_open(weft_loading *loading, const weft_context *context, const char *options,
                       weft_error *error);

// Takes over the design. If that is NULL, so is the result, and `error` is left as it is.
weft_generator *weft_loading_close(weft_loading *loading, weft_design *design, weft_error *error);

// functions.c: adds the constraints of the option "functions". Errors go to the options.
void weft_add_functions(weft_loading *loading);

// Takes over a clash that was not cut short, and returns the one that the generator now owns.
const weft_clash *weft_generator_keep_clash(const weft_generator *generator, weft_clash *clash);

#endif
