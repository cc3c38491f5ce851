// Names the constraints that clash, and the places where a search got stuck.
#include "failure.h"

#include <stdlib.h>

#include <weft/clash.h>

enum { MOST_NAMED = 12, CLUSTER_RADIUS = 3, MOST_CLUSTERS = 3 };

void trouble_watch(struct trouble *trouble, const weft_map *map, const weft_solver *solver) {
    weft_stats stats = weft_solver_stats(solver);
    weft_cell cell = weft_map_var(map, stats.conflict_var);
    if (stats.conflicts == trouble->conflicts || trouble->looks++ % (trouble->thinning + 1) != 0)
        return;
    trouble->conflicts = stats.conflicts;
    if (trouble->count == MOST_SIGHTINGS) {
        trouble->count /= 2;
        trouble->thinning = 2 * trouble->thinning + 1;
        for (size_t k = 0; k < trouble->count; k++)
            trouble->sightings[k] = trouble->sightings[2 * k];
    }
    trouble->sightings[trouble->count++] =
        (weft_fault){cell, stats.conflict_constraint, stats.conflict_reason};
}

static void mark(struct trouble *trouble, weft_cell cell) {
    for (size_t k = 0; k < trouble->mark_count; k++)
        cell = trouble->marks[k] == cell ? WEFT_NONE : cell;
    if (cell != WEFT_NONE && trouble->mark_count < MOST_MARKS)
        trouble->marks[trouble->mark_count++] = cell;
}

static void name_members(struct trouble *trouble, const weft_map *map, const weft_clash *clash,
                         struct console *console) {
    for (size_t k = 0; k < clash->count; k++) {
        weft_clash_member member = clash->members[k];
        mark(trouble, member.cell);
        if (k < MOST_NAMED)
            console_say(console, "    %s%s",
                        weft_model_label(weft_map_model(map), member.constraint),
                        place_of(map, member.cell).text);
    }
    if (clash->count > MOST_NAMED)
        console_say(console, "    and %zu more", clash->count - MOST_NAMED);
}

void explain_impossible(struct trouble *trouble, const weft_map *map, struct console *console) {
    weft_error error;
    weft_clash *clash = weft_map_clash(map, 0, &error);
    if (!clash) {
        console_say(console, "  cannot narrow the cause down: %s", error.message);
        return;
    }
    mark(trouble, clash->fault.cell);
    if (clash->count == 0)
        console_say(
            console,
            "  the tiles cannot fill this map, whatever its constraints; weft check may say why");
    else
        console_say(console, "  %s%s%s:",
                    clash->count == 1 ? "this cannot hold with the tiles"
                                      : "these cannot hold together",
                    clash->fault.cell == WEFT_NONE ? "" : ", and the clash shows",
                    place_of(map, clash->fault.cell).text);
    name_members(trouble, map, clash, console);
    if (clash->count > 0)
        console_say(console, "  %s",
                    !clash->minimal
                        ? "this set may not be minimal: the search for a smaller one was cut short"
                    : clash->count == 1 ? "it is needed for the clash"
                                        : "each is needed for the clash: the set is minimal");
    weft_clash_free(clash);
}

static bool are_near(const weft_topology *topology, weft_cell a, weft_cell b) {
    weft_point first = weft_topology_point(topology, a), second = weft_topology_point(topology, b);
    return a != WEFT_NONE && b != WEFT_NONE && abs(first.x - second.x) <= CLUSTER_RADIUS &&
           abs(first.y - second.y) <= CLUSTER_RADIUS && abs(first.z - second.z) <= CLUSTER_RADIUS;
}

// The sighting with the most others near it or, if `by_constraint`, in the same constraint.
static weft_fault commonest(const struct trouble *trouble, const weft_topology *topology,
                            bool by_constraint, size_t *most) {
    weft_fault best = {WEFT_NONE, WEFT_NONE, NULL};
    *most = 0;
    for (const weft_fault *own = trouble->sightings; own < trouble->sightings + trouble->count;
         own++) {
        size_t count = 0;
        for (const weft_fault *other = trouble->sightings;
             other < trouble->sightings + trouble->count; other++)
            count += by_constraint ? own->constraint == other->constraint
                                   : are_near(topology, own->cell, other->cell);
        best = count > *most ? *own : best;
        *most = WEFT_MAX(*most, count);
    }
    return best;
}

void explain_giving_up(struct trouble *trouble, const weft_map *map, struct console *console) {
    const weft_topology *topology = weft_map_topology(map);
    size_t count = 0;
    weft_fault usual = commonest(trouble, topology, true, &count);
    if (usual.constraint != WEFT_NONE)
        console_say(console, "  %zu of %zu sampled conflicts were in %s%s%s", count, trouble->count,
                    weft_model_label(weft_map_model(map), usual.constraint),
                    usual.reason ? ": " : "", usual.reason ? usual.reason : "");
    for (size_t cluster = 0; cluster < MOST_CLUSTERS; cluster++) {
        weft_cell centre = commonest(trouble, topology, false, &count).cell;
        if (centre == WEFT_NONE)
            return;
        console_say(console, "  %zu of %zu clustered%s, within %d cells", count, trouble->count,
                    place_of(map, centre).text, CLUSTER_RADIUS);
        mark(trouble, centre);
        for (weft_fault *seen = trouble->sightings; seen < trouble->sightings + trouble->count;
             seen++)
            if (are_near(topology, centre, seen->cell)) {
                mark(trouble, seen->cell);
                seen->cell = WEFT_NONE;
            }
    }
}
