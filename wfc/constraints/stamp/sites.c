// Finds the sites of a stamp: where in its place each image has room.
#include <stdlib.h>

#include "stamp.h"

typedef struct surveyor {
    const stamp_rule *rule;
    uint64_t *inside;     // the cells of the place, or NULL for all
    weft_point low, high; // a corner from `low` to `high` is well inside the place
} surveyor;

static bool is_well_inside(const surveyor *job, weft_point at) {
    return at.x >= job->low.x && at.x <= job->high.x && at.y >= job->low.y && at.y <= job->high.y &&
           at.z >= job->low.z && at.z <= job->high.z;
}

static bool has_room(const surveyor *job, stamp_site site) {
    placement at = placement_of(job->rule, site);
    for (uint32_t k = 0; k < job->rule->part_count && !is_well_inside(job, at.corner); k++) {
        weft_cell cell = cell_under(job->rule, at, &at.image->parts[k]);
        if (cell == WEFT_NONE || (job->inside && !weft_bits_has(job->inside, cell)))
            return false;
    }
    return true;
}

static weft_point reach_of(const stamp_rule *rule) {
    weft_point reach = {0};
    for (const stamp_image *image = rule->images; image < rule->images + rule->image_count; image++)
        for (const stamp_part *part = image->parts; part < image->parts + rule->part_count; part++)
            reach = (weft_point){WEFT_MAX(reach.x, abs(part->offset.x)),
                                 WEFT_MAX(reach.y, abs(part->offset.y)),
                                 WEFT_MAX(reach.z, part->offset.z)};
    return reach;
}

// In a place that is a box, only the sites near its sides need a look at each part.
static void find_core(surveyor *job, region place) {
    const weft_topology *topology = job->rule->map->topology;
    weft_point reach = reach_of(job->rule);
    weft_point first = weft_topology_point(topology, place.runs[0].first);
    weft_point last = weft_topology_point(topology, place.runs[place.run_count - 1].end - 1);
    job->low = point_plus(first, (weft_point){reach.x, reach.y, 0});
    job->high = point_minus(last, reach);
}

static uint32_t spacing_of(const stamp_rule *rule, size_t cell_count) {
    uint64_t share =
        cell_count / (uint64_t)rule->map->topology->size.z / (uint64_t)WEFT_MAX(rule->min, 1);
    uint32_t side = 0;
    while ((uint64_t)side * side < share)
        side++;
    return side * 3 / 4;
}

static void add_sites(stamp_rule *rule, const surveyor *job, weft_cell first, weft_cell end) {
    for (stamp_site site = first * rule->image_count; site < end * rule->image_count; site++) {
        if (!has_room(job, site))
            continue;
        weft_bits_add(rule->sites, site);
        rule->low = rule->end == 0 ? site : rule->low;
        rule->end = site + 1;
    }
}

bool weft_stamp_find_sites(weft_map *map, const weft_place *place, stamp_rule *rule) {
    region cells = {0};
    if (!weft_region_of(map, place, &cells))
        return false;
    surveyor job = {.rule = rule, .high = {-1, -1, -1}};
    rule->spacing = spacing_of(rule, cells.cell_count);
    rule->sites =
        WEFT_NEW(map->pool, uint64_t, weft_bits_words((size_t)map->cell_count * rule->image_count));
    if (!rule->sites || cells.cell_count == 0)
        return rule->sites != NULL;
    if (place->kind == WEFT_AT) {
        add_sites(rule, &job, cells.runs[0].first, cells.runs[0].end);
        return true;
    }
    job.inside = WEFT_NEW(map->pool, uint64_t, weft_bits_words(map->cell_count));
    if (!job.inside)
        return false;
    EACH_CELL (cell, cells)
        weft_bits_add(job.inside, cell);
    if (place->kind != WEFT_SIDE && !map->topology->holes)
        find_core(&job, cells);
    add_sites(rule, &job, 0, map->cell_count);
    weft_release(map->pool, job.inside);
    return true;
}

stamp_site weft_stamp_site_through(const stamp_rule *rule, weft_cell cell, uint32_t image,
                                   uint32_t part) {
    // A blank corner may lie in a hole.
    weft_topology whole = *rule->map->topology;
    whole.holes = NULL;
    weft_point back = point_minus((weft_point){0}, rule->images[image].parts[part].offset);
    weft_cell corner = weft_topology_cell(
        &whole, point_at_offset(&whole, weft_topology_point(&whole, cell), back));
    stamp_site site = corner == WEFT_NONE ? corner : corner * rule->image_count + image;
    return is_site(rule, site) ? site : WEFT_NONE;
}
