// Searching for the map of one seed, and explaining a failure.
#include "attempt.h"

#include <inttypes.h>
#include <stdio.h>

#include "interrupt.h"

struct attempt attempt_solve(weft_solver *solver, uint64_t seed, struct watcher watcher) {
    struct attempt attempt = {.seed = seed, .outcome = WEFT_RUNNING};
    while (attempt.outcome == WEFT_RUNNING && !interrupted()) {
        attempt.outcome = weft_solver_step(solver, STEP_BUDGET);
        watcher.look(watcher.user, solver);
    }
    attempt.stats = weft_solver_stats(solver);
    attempt.unfinished =
        attempt.outcome == WEFT_GAVE_UP && attempt.stats.stop == WEFT_STOP_DECISIONS;
    return attempt;
}

bool attempt_conflict_point(const struct attempt *attempt, const weft_map *map, weft_point *point) {
    const weft_topology *topology = weft_map_topology(map);
    weft_var var = attempt->stats.conflict_var, first = weft_map_var(map, 0);
    if (var < first || var - first >= weft_topology_cell_count(topology))
        return false;
    *point = weft_topology_point(topology, var - first);
    return true;
}

const char *attempt_conflict_label(const struct attempt *attempt, const weft_map *map) {
    weft_constraint constraint = attempt->stats.conflict_constraint;
    return constraint == WEFT_NONE ? NULL : weft_model_label(weft_map_model(map), constraint);
}

struct place place_of(const weft_map *map, weft_cell cell) {
    struct place place = {""};
    weft_point at = weft_topology_point(weft_map_topology(map), cell);
    if (cell != WEFT_NONE && weft_topology_grid(weft_map_topology(map)) == WEFT_GRID_CUBE)
        snprintf(place.text, sizeof place.text, " at cell [%" PRId32 ", %" PRId32 ", %" PRId32 "]",
                 at.x, at.y, at.z);
    else if (cell != WEFT_NONE)
        snprintf(place.text, sizeof place.text, " at cell [%" PRId32 ", %" PRId32 "]", at.x, at.y);
    return place;
}

static void describe_conflict(const struct attempt *attempt, const weft_map *map, char *text,
                              size_t size) {
    struct place place = place_of(map, weft_map_var(map, attempt->stats.conflict_var));
    const char *label = attempt_conflict_label(attempt, map);
    const char *reason = attempt->stats.conflict_reason;
    snprintf(text, size, "%s cannot hold%s%s%s", label ? label : "the rules", place.text,
             reason ? ": " : "", reason ? reason : "");
}

void attempt_explain(const struct attempt *attempt, const weft_map *map, char *text, size_t size) {
    const weft_stats *stats = &attempt->stats;
    char conflict[300];
    describe_conflict(attempt, map, conflict, sizeof conflict);
    if (attempt->outcome == WEFT_IMPOSSIBLE && stats->decisions == 0)
        snprintf(text, size, "impossible: %s", conflict);
    else if (attempt->outcome == WEFT_IMPOSSIBLE)
        snprintf(text, size, "impossible: every choice fails; after the last, %s", conflict);
    else
        snprintf(text, size,
                 "gave up at the %s, after %" PRIu64 " conflicts; a map may still exist, so try "
                 "another seed or a longer --time-limit",
                 stats->stop == WEFT_STOP_TIME ? "time limit" : "limit on work", stats->conflicts);
}
