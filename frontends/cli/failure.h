// Why a map failed, in the terms of its designer.
#ifndef WEFT_CLI_FAILURE_H
#define WEFT_CLI_FAILURE_H

#include "attempt.h"
#include "console.h"

enum { MOST_SIGHTINGS = 1024, MOST_MARKS = 64 };

// Some of a search's conflicts, evenly spread over it. It starts zeroed.
struct trouble {
    weft_fault sightings[MOST_SIGHTINGS];
    size_t count;
    uint64_t conflicts, looks, thinning;
    // What explaining has found.
    weft_cell marks[MOST_MARKS];
    size_t mark_count;
};

// Call this between the steps of a search.
void trouble_watch(struct trouble *trouble, const weft_map *map, const weft_solver *solver);

// These say more of a failure, on lines of their own, and fill in the marks.
void explain_impossible(struct trouble *trouble, const weft_map *map, struct console *console);
void explain_giving_up(struct trouble *trouble, const weft_map *map, struct console *console);

#endif
