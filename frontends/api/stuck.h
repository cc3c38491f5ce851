// Where a search is stuck, as told by a sample of its conflicts.
#ifndef WEFT_API_STUCK_H
#define WEFT_API_STUCK_H

#include <weft/map.h>
#include <weft/support.h>

enum {
    WEFT_MOST_SAMPLED = 1024,
    WEFT_MOST_MARKS = 64,
    WEFT_MOST_CLUSTERS = 3,
    WEFT_CLUSTER_RADIUS = 3,
};

// Some of a search's conflicts, evenly spread over it. It starts zeroed.
typedef struct weft_conflict_sample {
    size_t count;
    uint64_t conflicts;       // how many the search had met at the latest one
    uint64_t offers, skipped; // one offer is taken, and then `skipped` are not
    weft_fault faults[WEFT_MOST_SAMPLED];
} weft_conflict_sample;

void weft_conflict_sample_clear(weft_conflict_sample *sample);

// Call this between steps, with the search's count of conflicts and the latest of them.
void weft_conflict_sample_offer(weft_conflict_sample *sample, uint64_t conflicts, weft_fault fault);

// Cells that show the trouble, each once.
typedef struct weft_marks {
    weft_cell cells[WEFT_MOST_MARKS];
    size_t count;
} weft_marks;

// WEFT_NONE is ignored, and so is any cell once the list is full.
void weft_marks_add(weft_marks *marks, weft_cell cell);

typedef struct weft_stuck {
    weft_fault usual; // of the constraint with the most conflicts
    size_t usual_count;
    struct {
        weft_cell centre;
        size_t count;
    } clusters[WEFT_MOST_CLUSTERS];
    size_t cluster_count;
} weft_stuck;

// Also marks the cells of the clusters.
weft_stuck weft_find_stuck(const weft_conflict_sample *sample, const weft_topology *topology,
                           weft_marks *marks);

#endif
