// The JSON lines of --stats.
#ifndef WEFT_CLI_STATS_H
#define WEFT_CLI_STATS_H

#include <weft/write.h>

#include "attempt.h"

// Starts zeroed, which is closed.
struct stats_log {
    FILE *stream;
    weft_files *files; // if the stream is a file
    bool written;
};

// What a line is about.
struct stats_subject {
    const char *input;
    size_t job; // from 1; 0 outside a batch
    const char *job_name;
    const weft_map *map;
    size_t puzzle;         // from 1, if there is no map
    const uint32_t *poses; // of a finished map, or NULL
};

// Opens the log unless it is open. A NULL path is standard error, and "-" standard output.
bool stats_open(struct stats_log *log, const char *path, weft_error *error);

bool stats_write(struct stats_log *log, const struct stats_subject *subject,
                 const struct attempt *attempt, weft_error *error);

// Writes a line and frees it. One that could not be `built` in full is a lack of memory.
struct cJSON;
bool stats_print(struct stats_log *log, struct cJSON *line, bool built, weft_error *error);

// Puts a file in place, if it has any lines.
bool stats_commit(struct stats_log *log, weft_error *error);

// Drops a file that was not committed.
void stats_close(struct stats_log *log);

#endif
