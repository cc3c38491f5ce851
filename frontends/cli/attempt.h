// An attempt: the search for the map of one seed. It reads and writes nothing.
#ifndef WEFT_CLI_ATTEMPT_H
#define WEFT_CLI_ATTEMPT_H

#include <weft/map.h>

struct attempt {
    uint64_t seed;
    weft_outcome outcome; // WEFT_RUNNING if a signal cut it short
    bool unfinished;      // it stopped at a job's limit on decisions, which counts as solved
    weft_stats stats;
};

// Is shown the search now and then.
struct watcher {
    void (*look)(void *user, const weft_solver *solver);
    void *user;
};

// Searches with a solver that is new or has just been reset to `seed`.
struct attempt attempt_solve(weft_solver *solver, uint64_t seed, struct watcher watcher);

struct place {
    char text[64];
};

// " at cell [3, 4]", or nothing for WEFT_NONE.
struct place place_of(const weft_map *map, weft_cell cell);

// Says why there is no map.
void attempt_explain(const struct attempt *attempt, const weft_map *map, char *text, size_t size);

// The cell where the latest conflict showed. Returns false if there is none.
bool attempt_conflict_point(const struct attempt *attempt, const weft_map *map, weft_point *point);

// The label of the constraint that met the latest conflict, or NULL.
const char *attempt_conflict_label(const struct attempt *attempt, const weft_map *map);

#endif
