// Finds the pictures of tiles that are stranded, and how loose a match would join them to the rest.
//
// A tile is stranded if it cannot lie in the middle of a map, or never on one with most others.
#include <stdio.h>

#include <weft/catalog.h>

#include "../model/design/edges.h"
#include "checker.h"

enum { SIDES = 4, MOST_NAMED = 12, MOST_POSES = 4096 };

// Sides are of poses, and each has the number of a socket. That of a side which fits it differs in
// the lowest bit.
typedef struct survey {
    const weft_checker *checker;
    weft_pool *pool;
    uint32_t *sockets; // by pose and side
    uint32_t socket_count;
    bool *is_live;   // by pose
    bool *is_joined; // by tile
} survey;

typedef struct looseness {
    uint32_t probes, tolerance;
    size_t stranded;
} looseness;

// Two sides that face each other read their common edge in opposite orders.
static void number_sockets(survey *job, looseness match) {
    weft_edges edges = {job->pool, .probes = match.probes, .tolerance = match.tolerance};
    weft_catalog known = {.pool = job->pool};
    for (uint32_t k = 0; k < job->checker->pose_count * SIDES && !weft_pool_error(job->pool); k++) {
        uint32_t side = k % SIDES,
                 count = weft_read_edge(&edges, job->checker->design->looks[k / SIDES].image, side);
        for (uint32_t at = 0; side >= WEFT_SOUTH && at < count / 2; at++) {
            weft_color kept = edges.probed.items[at];
            edges.probed.items[at] = edges.probed.items[count - 1 - at];
            edges.probed.items[count - 1 - at] = kept;
        }
        job->sockets[k] =
            weft_catalog_add(&known, edges.probed.items, count * sizeof(weft_color)) * SIDES +
            side % 2 * 2 + side / 2;
    }
    job->socket_count = (uint32_t)known.keys.count * SIDES;
}

static void drop_unpartnered(const survey *job, uint32_t *offers) {
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t k = 0; k < job->checker->pose_count * SIDES; k++) {
            if (!job->is_live[k / SIDES] || offers[job->sockets[k] ^ 1] > 0)
                continue;
            job->is_live[k / SIDES] = false;
            changed = true;
            for (uint32_t side = 0; side < SIDES; side++)
                offers[job->sockets[k / SIDES * SIDES + side]]--;
        }
    }
}

static uint32_t root_of(uint32_t *parents, uint32_t edge) {
    while (parents[edge] != edge)
        edge = parents[edge] = parents[parents[edge]];
    return edge;
}

// Marks the tiles of the largest group of poses that their edges tie together.
static void join_largest(const survey *job, uint32_t *parents, uint32_t *sizes) {
    uint32_t poses = job->checker->pose_count, largest = 0;
    for (uint32_t edge = 0; edge < job->socket_count / 2; edge++)
        parents[edge] = edge;
    for (uint32_t k = 0; k < poses * SIDES; k++)
        if (job->is_live[k / SIDES])
            parents[root_of(parents, job->sockets[k] / 2)] =
                root_of(parents, job->sockets[k / SIDES * SIDES] / 2);
    for (size_t pose = 0; pose < poses; pose++) {
        uint32_t root = root_of(parents, job->sockets[pose * SIDES] / 2);
        sizes[root] += job->is_live[pose];
        largest = sizes[root] > sizes[largest] ? root : largest;
    }
    for (uint32_t pose = 0; pose < poses; pose++)
        job->is_joined[weft_rules_pose(job->checker->rules, pose).tile] |=
            job->is_live[pose] &&
            root_of(parents, job->sockets[(size_t)pose * SIDES] / 2) == largest;
}

// Fills `is_joined`, and returns how many tiles are not.
static size_t count_stranded(const weft_checker *checker, looseness match, bool *is_joined) {
    size_t poses = checker->pose_count, tiles = weft_rules_tile_count(checker->rules), stranded = 0;
    survey job = {checker, weft_pool_new(weft_pool_allocator(checker->pool)),
                  .is_joined = memset(is_joined, 0, tiles)};
    job.sockets = job.pool ? WEFT_NEW(job.pool, uint32_t, poses * SIDES) : NULL;
    job.is_live = job.sockets ? WEFT_NEW(job.pool, bool, poses) : NULL;
    if (job.is_live)
        number_sockets(&job, match);
    uint32_t *counts = job.is_live && !weft_pool_error(job.pool)
                           ? WEFT_NEW(job.pool, uint32_t, 2 * (size_t)job.socket_count)
                           : NULL;
    if (counts) {
        memset(job.is_live, true, poses);
        for (size_t k = 0; k < poses * SIDES; k++)
            counts[job.sockets[k]]++;
        drop_unpartnered(&job, counts);
        join_largest(&job, counts, counts + job.socket_count);
    } else {
        weft_pool_fail(checker->pool, WEFT_ERROR_MEMORY, "out of memory");
    }
    weft_pool_free(job.pool);
    for (weft_tile tile = 0; tile < tiles; tile++)
        stranded += !is_joined[tile];
    return stranded;
}

// The strictest match that leaves the fewest stranded. Any looser would only make the seams worse.
static looseness find_match(const weft_checker *checker, looseness best, bool *spare) {
    static const uint32_t probes[] = {0, 7, 5, 3, 2, 1}, tolerances[] = {0, 4, 8, 16, 32, 64};
    enum { LEVELS = WEFT_LENGTH(probes) };
    looseness own = best;
    for (size_t k = 0; k < (size_t)2 * LEVELS * LEVELS && best.stranded > 0 &&
                       !weft_is_interrupted(checker->interrupt);
         k++) {
        size_t fewer = k % LEVELS, wider = k / LEVELS - fewer;
        if (wider >= LEVELS)
            continue;
        looseness tried = {fewer ? probes[fewer] : own.probes,
                           WEFT_MAX(tolerances[wider], own.tolerance), 0};
        tried.stranded = count_stranded(checker, tried, spare);
        best = tried.stranded < best.stranded ? tried : best;
    }
    while (best.tolerance > own.tolerance && best.tolerance <= tolerances[3] &&
           count_stranded(checker, (looseness){best.probes, best.tolerance - 1, 0}, spare) <=
               best.stranded)
        best.tolerance--;
    return best;
}

static const char *list_stranded(weft_checker *checker, const bool *is_joined) {
    const char *names = "";
    for (weft_tile tile = 0, named = 0;
         names && tile < weft_rules_tile_count(checker->rules) && named <= MOST_NAMED; tile++)
        if (!is_joined[tile])
            names = ++named > MOST_NAMED
                        ? WEFT_SAY(checker, "%s and more", names)
                        : WEFT_SAY(checker, "%s%s\"%s\"", names, named > 1 ? ", " : "",
                                   weft_rules_tile_name(checker->rules, tile));
    return names ? names : "";
}

static const char *advise(weft_checker *checker, looseness own, looseness best) {
    char probes[32] = "", tolerance[32] = "";
    if (best.stranded == own.stranded)
        return "no tolerance or number of probes joins them; draw tiles that lead to them, or "
               "paint a sample with them";
    if (best.probes != own.probes)
        snprintf(probes, sizeof probes, " --probes %u", best.probes);
    if (best.tolerance != own.tolerance)
        snprintf(tolerance, sizeof tolerance, " --tolerance %u", best.tolerance);
    return best.stranded == 0
               ? WEFT_SAY(checker, "they all join with%s%s", probes, tolerance)
               : WEFT_SAY(checker, "all but %zu join with%s%s", best.stranded, probes, tolerance);
}

void weft_check_sheet(weft_checker *checker) {
    const weft_design *design = checker->design;
    size_t tiles = weft_rules_tile_count(checker->rules);
    if (!design->sockets_from_art || checker->pose_count > MOST_POSES ||
        design->edge_sockets.count > 0)
        return;
    // The edges of a tile that a model adds say nothing of how it fits.
    for (weft_tile tile = 0; tile < tiles; tile++)
        if (weft_rules_tile_base(checker->rules, tile) != tile ||
            !weft_look_of_tile(checker, tile)->image)
            return;
    bool *is_joined = WEFT_NEW(checker->pool, bool, tiles);
    looseness own = {design->cutting.probes, design->cutting.tolerance, 0};
    own.stranded = is_joined ? count_stranded(checker, own, is_joined) : 0;
    if (own.stranded == 0)
        return;
    const char *message = WEFT_SAY(
        checker, "%zu of %zu tiles are stranded, since their edges lead to none of the rest: %s",
        own.stranded, tiles, list_stranded(checker, is_joined));
    weft_add_finding(checker,
                     (weft_finding){WEFT_FINDING_STRANDED, 2 * own.stranded >= tiles, WEFT_NONE,
                                    message,
                                    advise(checker, own, find_match(checker, own, is_joined))});
}
