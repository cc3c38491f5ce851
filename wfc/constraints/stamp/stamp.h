// What the parts of the stamp constraint share.
//
// An *image* is the drawing in one pose, and a *part* is one of its cells that is not blank. A
// *site* is an image with its corner at some cell. A site *matches* once each of its parts is
// certain to hold.
#ifndef WEFT_STAMP_STAMP_H
#define WEFT_STAMP_STAMP_H

#include <weft/catalog.h>
#include <weft/stamp.h>

#include "../../map/map_data.h"
#include "../../topology/offsets.h"

typedef struct stamp_part {
    weft_point offset; // from the corner
    const uint64_t *values;
} stamp_part;

typedef struct stamp_image {
    stamp_part *parts;          // in reading order
    WEFT_ARRAY(stamp_part) rim; // each cell beside a part, with the values of that part
    uint32_t rarest, middle;    // parts
} stamp_image;

typedef uint32_t stamp_site; // its corner times the number of images, plus its image

typedef struct stamp_rule {
    const weft_map *map;
    stamp_image images[MOST_TRANSFORMS];
    uint32_t image_count, part_count;
    const char *misfit;  // why the drawing cannot occur as it is drawn, or NULL
    uint64_t *sites;     // those that lie in the place,
    stamp_site low, end; // which are all in this range
    uint32_t spacing;    // in steps, that there is room for between occurrences
    int64_t min, max;
} stamp_rule;

// A site, spelt out.
typedef struct placement {
    const stamp_image *image;
    weft_point corner;
} placement;

// A site that does not match watches one part that is not certain. Widening a domain cannot spoil
// that, and narrowing one concerns only the sites that watch its cell.
typedef struct stamp_matches {
    stamp_site *first; // by cell: a list of its watchers
    stamp_site *next;  // by site, counting from the lowest
    uint16_t *watched; // likewise: the part, or MATCHED
    uint32_t *cover;   // by cell: how many matching sites lie on it
    int64_t count;
    stamp_site latest;           // to have matched
    WEFT_ARRAY(stamp_site) lost; // sites that matched, and may be needed again
} stamp_matches;

enum { MATCHED = UINT16_MAX, MOST_RECENT = 64 };

// The search for a site to lay.
typedef struct site_choice {
    stamp_site best;
    uint32_t merit, ties;
    stamp_site scanned; // where a scan of all sites has paused, or WEFT_NONE
} site_choice;

typedef struct stamp_state {
    stamp_matches matches;
    weft_phase phase;
    bool improving;
    stamp_site laying; // or WEFT_NONE
    bool pressing;     // the latest decision was the first for that site
    bool exhausted;    // there is no site to lay until cells are retracted
    site_choice choice;
    weft_cell trouble;              // where patches are to make room, or WEFT_NONE
    WEFT_ARRAY(weft_cell) opened;   // by the latest retraction
    stamp_site recent[MOST_RECENT]; // the latest sites that were chosen
    uint32_t chosen;
} stamp_state;

static inline placement placement_of(const stamp_rule *rule, stamp_site site) {
    return (placement){&rule->images[site % rule->image_count],
                       weft_topology_point(rule->map->topology, site / rule->image_count)};
}

// WEFT_NONE off the map.
static inline weft_cell cell_under(const stamp_rule *rule, placement at, const stamp_part *part) {
    const weft_topology *topology = rule->map->topology;
    return weft_topology_cell(topology, point_at_offset(topology, at.corner, part->offset));
}

static inline weft_cell middle_of(const stamp_rule *rule, stamp_site site) {
    placement at = placement_of(rule, site);
    return cell_under(rule, at, &at.image->parts[at.image->middle]);
}

static inline const uint64_t *domain_at(const weft_call *call, weft_cell cell) {
    return cell_domains(call) + cell * ((const stamp_rule *)call->data)->map->words;
}

static inline bool is_certain(const weft_call *call, weft_cell cell, const stamp_part *part) {
    return weft_bits_within(domain_at(call, cell), part->values,
                            ((const stamp_rule *)call->data)->map->words);
}

static inline bool is_site(const stamp_rule *rule, stamp_site site) {
    return site >= rule->low && site < rule->end && weft_bits_has(rule->sites, site);
}

static inline bool is_matched(const weft_call *call, stamp_site site) {
    const stamp_rule *rule = call->data;
    return ((const stamp_state *)call->state)->matches.watched[site - rule->low] == MATCHED;
}

// Runs the statement that follows for each site in the place.
#define EACH_SITE(site, rule)                                           \
    for (stamp_site site = (rule)->low; (site) < (rule)->end; (site)++) \
        if (weft_bits_has((rule)->sites, site))

// drawing.c and sites.c. These fill a rule, or return false and leave an error in the model.

bool weft_stamp_find_images(weft_map *map, const weft_stamp_def *def, stamp_rule *rule);
bool weft_stamp_find_sites(weft_map *map, const weft_place *place, stamp_rule *rule);

// The part at an offset, or NULL.
const stamp_part *weft_stamp_part_at(const stamp_part *parts, size_t count, weft_point offset);

// The site that has this part of this image on the cell, or WEFT_NONE.
stamp_site weft_stamp_site_through(const stamp_rule *rule, weft_cell cell, uint32_t image,
                                   uint32_t part);

// words.c

typedef struct stamp_words {
    weft_map *map;
    weft_catalog sets;           // so that equal sets of values have one address
    weft_catalog stacks;         // the palette's entries by their layers, listed on first use
    uint64_t *values, *selected; // scratch
} stamp_words;

bool weft_stamp_words_init(stamp_words *made, weft_map *map);

// These return a set of values, or NULL with the error in the model or else in `error`.
const uint64_t *weft_stamp_select(stamp_words *known, weft_names words, weft_error *error);
const uint64_t *weft_stamp_move(stamp_words *known, const uint64_t *values, uint32_t transform);

// misfits.c

// A part around which the rules cannot have these parts, or NULL.
const stamp_part *weft_stamp_misfit(const weft_map *map, const stamp_part *parts, size_t count);

// matches.c

bool weft_stamp_matches_init(stamp_matches *made, const stamp_rule *rule, weft_pool *pool);

// Finds the matches anew, or brings them up to date with the changed cells.
void weft_stamp_match_all(const weft_call *call);
void weft_stamp_match_narrowed(const weft_call *call);
void weft_stamp_match_widened(const weft_call *call);

// The first part from `start` on, and round again, that is not certain; or MATCHED.
uint32_t weft_stamp_open_part(const weft_call *call, placement at, uint32_t start);

// Whether every part may still hold, now or before any decision.
bool weft_stamp_is_possible(const weft_call *call, stamp_site site, bool at_root);

// Some site that matches, or with `matched` false one that does not but could; or WEFT_NONE.
stamp_site weft_stamp_draw_site(const weft_call *call, bool matched);

// laying.c

bool weft_stamp_steer(const weft_call *call);
void weft_stamp_bias(const weft_call *call, weft_var var, weft_odds *odds);

// Narrows every cell of a site to its part.
bool weft_stamp_press(const weft_call *call, stamp_site site);

#endif
