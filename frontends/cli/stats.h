// The JSON lines of --stats.
#ifndef WEFT_CLI_STATS_H
#define WEFT_CLI_STATS_H

#include <stdio.h>

#include <weft/weft.h>

#include "json.h"

// Starts zeroed, which is closed. An open log has a stream or a file.
struct stats_log {
    FILE *stream;
    weft_output *file;
    const char *path;
    bool written;
};

// Opens the log unless it is open. A NULL path is standard error, and "-" standard output.
bool stats_open(struct stats_log *log, const char *path, weft_error *error);

// Writes one object with the keys of `subject`, which has some, and then those of the library's
// `counts`, which may be NULL.
bool stats_write(struct stats_log *log, const cJSON *subject, const char *counts,
                 weft_error *error);

// Puts a file in place, if it has any lines.
bool stats_commit(struct stats_log *log, weft_error *error);

// Drops a file that was not committed.
void stats_close(struct stats_log *log);

#endif
