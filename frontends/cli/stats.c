// Writing a JSON line of statistics for each map or puzzle.
#include "stats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool stats_open(struct stats_log *log, const char *path, weft_error *error) {
    if (log->stream || log->file)
        return true;
    if (!path || strcmp(path, "-") == 0) {
        log->stream = path ? stdout : stderr;
        return true;
    }
    log->path = path;
    log->file = weft_output_to_disk(NULL, error);
    if (log->file && weft_output_append(log->file, path, NULL, 0, error))
        return true;
    stats_close(log);
    return false;
}

static bool put_line(struct stats_log *log, const char *line, weft_error *error) {
    log->written = true;
    if (log->file)
        return weft_output_append(log->file, log->path, line, strlen(line), error) &&
               weft_output_flush(log->file, error);
    return (fputs(line, log->stream) >= 0 && fflush(log->stream) == 0) ||
           weft_error_set(error, WEFT_ERROR_FILE, "%s", strerror(errno));
}

// The two are joined as text, because parsing the counts would round the large ones.
bool stats_write(struct stats_log *log, const cJSON *subject, const char *counts,
                 weft_error *error) {
    char *start = cJSON_PrintUnformatted(subject);
    size_t size = start ? strlen(start) + (counts ? strlen(counts) : 0) + 2 : 0;
    char *line = start ? malloc(size) : NULL;
    if (line)
        snprintf(line, size, "%.*s%s%s\n", (int)strlen(start) - 1, start, counts ? "," : "}",
                 counts ? counts + 1 : "");
    bool written = line ? put_line(log, line, error) || weft_error_prefix(error, "--stats")
                        : weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
    free(line);
    cJSON_free(start);
    return written;
}

bool stats_commit(struct stats_log *log, weft_error *error) {
    return !log->file || !log->written || weft_output_commit(log->file, error);
}

void stats_close(struct stats_log *log) {
    weft_output_free(log->file);
    *log = (struct stats_log){0};
}
