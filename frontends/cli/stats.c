// Writing a JSON line of statistics for each attempt.
#include "stats.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <cJSON.h>
#include <weft/support.h>

bool stats_open(struct stats_log *log, const char *path, weft_error *error) {
    if (log->stream)
        return true;
    if (!path || strcmp(path, "-") == 0) {
        log->stream = path ? stdout : stderr;
        return true;
    }
    if (!log->files)
        log->files = weft_files_new(NULL, error);
    if (log->files)
        log->stream = weft_files_open(log->files, path, error);
    return log->stream;
}

static const char *outcome_name(const struct attempt *attempt) {
    if (attempt->outcome == WEFT_SOLVED)
        return "solved";
    if (attempt->outcome == WEFT_IMPOSSIBLE)
        return "impossible";
    return attempt->unfinished ? "unfinished" : "gave-up";
}

static bool add_count(cJSON *line, const char *key, uint64_t count) {
    return cJSON_AddNumberToObject(line, key, (double)count);
}

static bool add_point(cJSON *line, const char *key, weft_point point, const weft_map *map) {
    int axes = weft_topology_grid(weft_map_topology(map)) == WEFT_GRID_CUBE ? 3 : 2;
    return cJSON_AddItemToObjectCS(line, key,
                                   cJSON_CreateIntArray((int[]){point.x, point.y, point.z}, axes));
}

// The share of the cells that each tile has, if it has any.
static bool add_shares(cJSON *line, const weft_map *map, const uint32_t *poses) {
    const weft_rules *rules = weft_map_rules(map);
    cJSON *shares = cJSON_AddObjectToObject(line, "shares");
    size_t *counts = calloc(weft_rules_tile_count(rules), sizeof *counts), cells = 0;
    for (size_t cell = 0; counts && cell < weft_topology_cell_count(weft_map_topology(map)); cell++)
        if (poses[cell] != WEFT_NONE) {
            counts[weft_rules_pose(rules, poses[cell]).tile]++;
            cells++;
        }
    bool added = counts != NULL;
    for (weft_tile tile = 0; added && tile < weft_rules_tile_count(rules); tile++)
        added =
            counts[tile] == 0 || cJSON_AddNumberToObject(shares, weft_rules_tile_name(rules, tile),
                                                         (double)counts[tile] / (double)cells);
    free(counts);
    return added;
}

static bool add_subject(cJSON *line, const struct stats_subject *subject) {
    if (!cJSON_AddStringToObject(line, "input", subject->input))
        return false;
    if (subject->job && !(add_count(line, "job", subject->job) &&
                          cJSON_AddStringToObject(line, "name", subject->job_name)))
        return false;
    if (!subject->map)
        return add_count(line, "puzzle", subject->puzzle);
    return add_point(line, "size", weft_topology_size(weft_map_topology(subject->map)),
                     subject->map) &&
           add_count(line, "values", weft_rules_value_count(weft_map_rules(subject->map)));
}

static bool add_search(cJSON *line, const struct attempt *attempt) {
    const weft_stats *stats = &attempt->stats;
    // The seed is a string, since JSON numbers lose 64-bit values.
    char seed[24], seconds[32];
    snprintf(seed, sizeof seed, "%" PRIu64, attempt->seed);
    snprintf(seconds, sizeof seconds, "%.6f", stats->seconds);
    return cJSON_AddStringToObject(line, "seed", seed) &&
           cJSON_AddStringToObject(line, "outcome", outcome_name(attempt)) &&
           cJSON_AddRawToObject(line, "seconds", seconds) &&
           add_count(line, "decisions", stats->decisions) &&
           add_count(line, "conflicts", stats->conflicts) &&
           add_count(line, "backtracks", stats->backtracks) &&
           add_count(line, "restarts", stats->restarts) &&
           add_count(line, "retractions", stats->retractions) &&
           add_count(line, "nogoods", stats->nogoods) &&
           add_count(line, "solutions", stats->solutions) && add_count(line, "work", stats->work);
}

static bool add_cause(cJSON *line, const struct attempt *attempt, const weft_map *map) {
    if (attempt->outcome == WEFT_GAVE_UP && !attempt->unfinished)
        return cJSON_AddStringToObject(line, "limit",
                                       attempt->stats.stop == WEFT_STOP_TIME ? "time" : "work");
    if (attempt->outcome != WEFT_IMPOSSIBLE || !map)
        return true;
    weft_point point;
    const char *label = attempt_conflict_label(attempt, map);
    return (!attempt_conflict_point(attempt, map, &point) || add_point(line, "cell", point, map)) &&
           (!label || cJSON_AddStringToObject(line, "constraint", label));
}

bool stats_write(struct stats_log *log, const struct stats_subject *subject,
                 const struct attempt *attempt, weft_error *error) {
    cJSON *line = cJSON_CreateObject();
    bool built = line && add_subject(line, subject) && add_search(line, attempt) &&
                 add_cause(line, attempt, subject->map) &&
                 (!subject->poses || add_shares(line, subject->map, subject->poses));
    return stats_print(log, line, built, error);
}

bool stats_print(struct stats_log *log, cJSON *line, bool built, weft_error *error) {
    char *text = built ? cJSON_PrintUnformatted(line) : NULL;
    cJSON_Delete(line);
    if (!text)
        return weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
    log->written = true;
    bool printed = (fprintf(log->stream, "%s\n", text) >= 0 && fflush(log->stream) == 0) ||
                   weft_error_set(error, WEFT_ERROR_FILE, "--stats: %s", strerror(errno));
    cJSON_free(text);
    return printed;
}

bool stats_commit(struct stats_log *log, weft_error *error) {
    return !log->files || !log->written || weft_files_commit(log->files, error);
}

void stats_close(struct stats_log *log) {
    weft_files_free(log->files);
    *log = (struct stats_log){0};
}
