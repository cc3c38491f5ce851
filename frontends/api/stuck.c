// Sampling a search's conflicts, and finding where they cluster.
#include "stuck.h"

#include <stdlib.h>

void weft_conflict_sample_clear(weft_conflict_sample *sample) {
    sample->count = 0;
    sample->conflicts = sample->offers = sample->skipped = 0;
}

void weft_conflict_sample_offer(weft_conflict_sample *sample, uint64_t conflicts,
                                weft_fault fault) {
    if (conflicts == sample->conflicts || sample->offers++ % (sample->skipped + 1) != 0)
        return;
    sample->conflicts = conflicts;
    if (sample->count == WEFT_MOST_SAMPLED) {
        sample->count /= 2;
        sample->skipped = 2 * sample->skipped + 1;
        for (size_t k = 0; k < sample->count; k++)
            sample->faults[k] = sample->faults[2 * k];
    }
    sample->faults[sample->count++] = fault;
}

void weft_marks_add(weft_marks *marks, weft_cell cell) {
    for (size_t k = 0; k < marks->count; k++)
        if (marks->cells[k] == cell)
            return;
    if (cell != WEFT_NONE && marks->count < WEFT_MOST_MARKS)
        marks->cells[marks->count++] = cell;
}

static bool are_near(const weft_topology *topology, weft_cell a, weft_cell b) {
    if (a == WEFT_NONE || b == WEFT_NONE)
        return false;
    weft_point first = weft_topology_point(topology, a), second = weft_topology_point(topology, b);
    return abs(first.x - second.x) <= WEFT_CLUSTER_RADIUS &&
           abs(first.y - second.y) <= WEFT_CLUSTER_RADIUS &&
           abs(first.z - second.z) <= WEFT_CLUSTER_RADIUS;
}

static void find_usual(const weft_conflict_sample *sample, weft_stuck *stuck) {
    for (size_t own = 0; own < sample->count; own++) {
        size_t count = 0;
        for (size_t other = 0; other < sample->count; other++)
            count += sample->faults[own].constraint == sample->faults[other].constraint;
        if (count > stuck->usual_count) {
            stuck->usual = sample->faults[own];
            stuck->usual_count = count;
        }
    }
}

// The cell with the most others near it, or WEFT_NONE.
static weft_cell densest(const weft_cell *cells, size_t count, const weft_topology *topology,
                         size_t *most) {
    weft_cell best = WEFT_NONE;
    for (size_t own = 0; own < count; own++) {
        size_t near = 0;
        for (size_t other = 0; other < count; other++)
            near += are_near(topology, cells[own], cells[other]);
        best = near > *most ? cells[own] : best;
        *most = WEFT_MAX(*most, near);
    }
    return best;
}

weft_stuck weft_find_stuck(const weft_conflict_sample *sample, const weft_topology *topology,
                           weft_marks *marks) {
    weft_stuck stuck = {.usual = {WEFT_NONE, WEFT_NONE, NULL}};
    find_usual(sample, &stuck);
    weft_cell left[WEFT_MOST_SAMPLED];
    for (size_t k = 0; k < sample->count; k++)
        left[k] = sample->faults[k].cell;
    for (; stuck.cluster_count < WEFT_MOST_CLUSTERS; stuck.cluster_count++) {
        weft_cell centre =
            densest(left, sample->count, topology, &stuck.clusters[stuck.cluster_count].count);
        if (centre == WEFT_NONE)
            break;
        stuck.clusters[stuck.cluster_count].centre = centre;
        weft_marks_add(marks, centre);
        for (size_t k = 0; k < sample->count; k++)
            if (are_near(topology, centre, left[k])) {
                weft_marks_add(marks, left[k]);
                left[k] = WEFT_NONE;
            }
    }
    return stuck;
}
