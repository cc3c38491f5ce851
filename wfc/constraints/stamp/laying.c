// Has the search lay a stamp's minimum before all else, and keep to its maximum.
#include "stamp.h"

enum {
    DARTS = 96,      // thrown at random sites before all are scanned
    CANDIDATES = 16, // of which the best is taken, unless an earlier one is faultless
    SCAN_PIECE = 2048,
    MOVE_ONE_IN = 4,
    // What a site has to its credit, besides its distance from the others.
    UNSHARED = 1 << 16,
    OPEN_TO_WALKS = 1 << 17,
};

static uint32_t draw(const weft_call *call, uint64_t bound) {
    return (uint32_t)weft_random_below(weft_store_random(call->store), bound);
}

bool weft_stamp_press(const weft_call *call, stamp_site site) {
    const stamp_rule *rule = call->data;
    placement at = placement_of(rule, site);
    weft_spend(call->store, rule->part_count);
    for (uint32_t k = 0; k < rule->part_count; k++) {
        const stamp_part *part = &at.image->parts[k];
        if (!narrow_cell(call, cell_under(rule, at, part), part->values, WEFT_NONE))
            return false;
    }
    return true;
}

// Judging a site

static bool may_lay(const weft_call *call, stamp_site site) {
    return is_site(call->data, site) && !is_matched(call, site) &&
           weft_stamp_is_possible(call, site, false);
}

// A room whose door faces the border could be connected only by walling up the rest of the map.
static bool is_open_to_walks(const weft_call *call, placement at) {
    const stamp_rule *rule = call->data;
    const weft_map *map = rule->map;
    for (size_t way = 0; way < map->walkable.count; way++)
        for (size_t k = 0; k < at.image->rim.count; k++) {
            const stamp_part *step = &at.image->rim.items[k];
            const uint64_t *walkable = map->walkable.items[way];
            weft_cell cell = cell_under(rule, at, step);
            if (weft_bits_within(step->values, walkable, map->words) &&
                (cell == WEFT_NONE || !weft_bits_meet(domain_at(call, cell), walkable, map->words)))
                return false;
        }
    return true;
}

// What the search has put there already is most likely another stamp.
static bool is_unshared(const weft_call *call, placement at) {
    const stamp_rule *rule = call->data;
    for (uint32_t k = 0; k < rule->part_count; k++) {
        const stamp_part *part = &at.image->parts[k];
        weft_cell cell = cell_under(rule, at, part);
        if (is_certain(call, cell, part) &&
            !weft_bits_within(weft_root_bits(call->store, call->first + cell), part->values,
                              rule->map->words))
            return false;
    }
    return true;
}

static uint32_t clearance_of(const weft_call *call, stamp_site site) {
    const stamp_rule *rule = call->data;
    const stamp_state *state = call->state;
    const weft_topology *topology = rule->map->topology;
    weft_point own = weft_topology_point(topology, middle_of(rule, site));
    uint32_t least = rule->spacing;
    for (uint32_t k = 0; k < WEFT_MIN(state->chosen, MOST_RECENT); k++) {
        if (!is_matched(call, state->recent[k]))
            continue;
        weft_point other = weft_topology_point(topology, middle_of(rule, state->recent[k]));
        least = WEFT_MIN(least, weft_topology_distance(topology, own, other));
    }
    return least;
}

// Returns whether the site could be laid.
static bool offer(const weft_call *call, stamp_site site) {
    const stamp_rule *rule = call->data;
    site_choice *choice = &((stamp_state *)call->state)->choice;
    if (!may_lay(call, site))
        return false;
    placement at = placement_of(rule, site);
    uint32_t merit = clearance_of(call, site) + (is_unshared(call, at) ? UNSHARED : 0) +
                     (is_open_to_walks(call, at) ? OPEN_TO_WALKS : 0);
    weft_spend(call->store, 1 + rule->part_count / 4);
    if (merit > choice->merit) {
        choice->merit = merit;
        choice->ties = 0;
    }
    if (merit == choice->merit && draw(call, ++choice->ties) == 0)
        choice->best = site;
    return true;
}

// Choosing a site

// After a retraction, most of the room that there is lies in the retracted cells.
static stamp_site throw_dart(const weft_call *call, uint32_t dart) {
    const stamp_rule *rule = call->data;
    const stamp_state *state = call->state;
    if (state->opened.count == 0 || (dart % 2 && !state->improving))
        return rule->low + draw(call, rule->end - rule->low);
    weft_cell cell = state->opened.items[draw(call, state->opened.count)];
    uint32_t image = draw(call, rule->image_count);
    return weft_stamp_site_through(rule, cell, image, rule->images[image].rarest);
}

static void throw_darts(const weft_call *call) {
    const stamp_rule *rule = call->data;
    const site_choice *choice = &((stamp_state *)call->state)->choice;
    uint32_t faultless = OPEN_TO_WALKS + UNSHARED + rule->spacing, dart = 0;
    for (uint32_t found = 0; dart < DARTS && found < CANDIDATES && choice->merit < faultless;)
        found += offer(call, throw_dart(call, dart++));
    weft_spend(call->store, dart);
}

// What is left of a stamp that a patch has cut into is best used where it is. But the site itself
// may have called for the patch, so one that has lost its rarest tile may move.
static stamp_site regain_lost(const weft_call *call) {
    const stamp_rule *rule = call->data;
    stamp_matches *matches = &((stamp_state *)call->state)->matches;
    while (matches->lost.count > 0) {
        stamp_site site = matches->lost.items[--matches->lost.count];
        if (!is_matched(call, site))
            ((stamp_state *)call->state)->trouble = middle_of(rule, site);
        if (may_lay(call, site))
            return site;
    }
    return WEFT_NONE;
}

static bool may_move(const weft_call *call, stamp_site site) {
    placement at = placement_of(call->data, site);
    return weft_stamp_open_part(call, at, at.image->rarest) == at.image->rarest &&
           draw(call, MOVE_ONE_IN) == 0;
}

// Returns false if the scan must go on in another call.
static bool scan_on(const weft_call *call) {
    const stamp_rule *rule = call->data;
    site_choice *choice = &((stamp_state *)call->state)->choice;
    stamp_site end = WEFT_MIN(choice->scanned + SCAN_PIECE, rule->end);
    weft_spend(call->store, (end - choice->scanned) / 4);
    while (choice->scanned < end)
        offer(call, choice->scanned++);
    choice->scanned = end < rule->end ? end : WEFT_NONE;
    return end == rule->end;
}

// A round of improving is too short for a scan of the whole map.
static bool choose_site(const weft_call *call) {
    const stamp_rule *rule = call->data;
    stamp_state *state = call->state;
    site_choice *choice = &state->choice;
    if (choice->scanned != WEFT_NONE)
        return scan_on(call);
    stamp_site lost = regain_lost(call);
    *choice = (site_choice){.best = lost, .scanned = WEFT_NONE};
    if (rule->end > rule->low && (lost == WEFT_NONE || may_move(call, lost)))
        throw_darts(call);
    if (choice->best != WEFT_NONE || (state->improving && weft_guess(call->store)))
        return true;
    choice->scanned = rule->low;
    return scan_on(call);
}

// Steering

// The patches must keep to one spot, since only there do they grow.
static bool fail_for_room(const weft_call *call) {
    stamp_state *state = call->state;
    stamp_site site = state->trouble == WEFT_NONE ? weft_stamp_draw_site(call, false) : WEFT_NONE;
    if (site != WEFT_NONE)
        state->trouble = middle_of(call->data, site);
    return conflict_at(call, state->trouble, "there is no room for the drawing");
}

// The rarest part comes first, since it is the least loss if the search should rule it out.
static void propose_part(const weft_call *call, stamp_site site) {
    placement at = placement_of(call->data, site);
    const stamp_part *part = &at.image->parts[weft_stamp_open_part(call, at, at.image->rarest)];
    weft_propose(call->store, call->first + cell_under(call->data, at, part), part->values);
}

bool weft_stamp_steer(const weft_call *call) {
    const stamp_rule *rule = call->data;
    stamp_state *state = call->state;
    if (state->matches.count >= rule->min) {
        state->matches.lost.count = 0;
        state->trouble = state->laying = WEFT_NONE;
        return true;
    }
    if (call->relaxed && state->exhausted)
        return true;
    if (!may_lay(call, state->laying)) {
        if (!choose_site(call))
            return weft_pause(call->store);
        state->laying = state->choice.best;
        state->exhausted = state->laying == WEFT_NONE;
        if (state->exhausted)
            return call->relaxed || fail_for_room(call);
        state->recent[state->chosen++ % MOST_RECENT] = state->laying;
    }
    state->pressing = true;
    propose_part(call, state->laying);
    return true;
}

// A site that lacks only this cell is among its watchers.
void weft_stamp_bias(const weft_call *call, weft_var var, weft_odds *odds) {
    const stamp_rule *rule = call->data;
    const stamp_matches *matches = &((const stamp_state *)call->state)->matches;
    weft_cell cell = weft_map_cell(rule->map, var);
    if (matches->count < rule->max || cell == WEFT_NONE)
        return;
    for (stamp_site site = matches->first[cell]; site != WEFT_NONE;
         site = matches->next[site - rule->low]) {
        placement at = placement_of(rule, site);
        uint32_t part = matches->watched[site - rule->low];
        if (weft_stamp_open_part(call, at, (part + 1) % rule->part_count) == part)
            weft_odds_scale(odds, at.image->parts[part].values, 0, 1);
    }
}
