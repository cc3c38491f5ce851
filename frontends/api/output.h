// An output: the files that writes go to, in memory, on disk or to a callback.
#ifndef WEFT_API_OUTPUT_H
#define WEFT_API_OUTPUT_H

#include "../formats/formats.h"
#include "handle.h"

// Writers put a few bytes at a time, and these are gathered first. A pipe takes this many whole or
// not at all, so a signal ends a write that is waiting for one.
enum { WEFT_STAGED_BYTES = 4096 };

typedef struct weft_open_file {
    weft_output *owner;
    const char *name;   // or NULL
    weft_buffer memory; // in memory
    FILE *stream;       // on disk
    size_t staged_size;
    char staged[WEFT_STAGED_BYTES];
} weft_open_file;

// A function that is NULL has nothing to do.
typedef struct weft_output_kind {
    bool single; // all names stand for one file
    bool (*begin)(weft_open_file *file, weft_error *error);
    bool (*put)(weft_open_file *file, const void *bytes, size_t size, weft_error *error);
    bool (*flush)(weft_open_file *file, weft_error *error);
    bool (*commit)(weft_output *output, weft_error *error);
    void (*drop)(weft_output *output);
    bool (*same_file)(const char *path, const char *other);
} weft_output_kind;

struct weft_output {
    weft_handle handle;
    const weft_output_kind *kind;
    weft_pool *contents; // holds the files; NULL while there are none
    WEFT_ARRAY(weft_open_file *) files;
    weft_error failure; // of the write under way
    bool spoilt;        // a write has failed since it was last empty
    weft_files *disk;
    weft_write_callback *write;
    void *user;
};

weft_output *weft_output_new(const weft_context *context, const weft_output_kind *kind,
                             weft_error *error);

// Starts a write to a file, and makes the sink for it. If this fails there is nothing to finish.
bool weft_output_start(weft_output *output, const char *name, weft_sink *sink, weft_error *error);

// Ends it. Unless it was `written`, `error` says why already. Errors name the file.
bool weft_output_finish(weft_output *output, const char *name, bool written, weft_error *error);

// A whole write of one map.
bool weft_output_write_map(weft_output *output, const char *name, const weft_result *result,
                           weft_format format, weft_write_options options, weft_error *error);

// Reports an errno value, and returns false.
bool weft_cannot_write(int number, weft_error *error);

// format.c

// The format that is called `word` or, if that is NULL, that the extension of `name` stands for.
bool weft_find_format(const char *word, const char *name, weft_format *format, weft_error *error);

#endif
