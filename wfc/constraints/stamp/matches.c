// Keeps count of the sites that match, at a cost that does not grow with the drawing.
#include "stamp.h"

static stamp_matches *matches_of(const weft_call *call) {
    return &((stamp_state *)call->state)->matches;
}

bool weft_stamp_matches_init(stamp_matches *made, const stamp_rule *rule, weft_pool *pool) {
    *made = (stamp_matches){.first = WEFT_NEW(pool, stamp_site, rule->map->cell_count),
                            .next = WEFT_NEW(pool, stamp_site, rule->end - rule->low),
                            .watched = WEFT_NEW(pool, uint16_t, rule->end - rule->low),
                            .cover = WEFT_NEW(pool, uint32_t, rule->map->cell_count)};
    return !weft_pool_error(pool);
}

uint32_t weft_stamp_open_part(const weft_call *call, placement at, uint32_t start) {
    const stamp_rule *rule = call->data;
    for (uint32_t k = 0; k < rule->part_count; k++) {
        uint32_t index = start + k - (start + k < rule->part_count ? 0 : rule->part_count);
        const stamp_part *part = &at.image->parts[index];
        if (!is_certain(call, cell_under(rule, at, part), part))
            return index;
    }
    return MATCHED;
}

bool weft_stamp_is_possible(const weft_call *call, stamp_site site, bool at_root) {
    const stamp_rule *rule = call->data;
    placement at = placement_of(rule, site);
    for (uint32_t k = 0; k < rule->part_count; k++) {
        const stamp_part *part = &at.image->parts[(at.image->rarest + k) % rule->part_count];
        weft_cell cell = cell_under(rule, at, part);
        const uint64_t *domain =
            at_root ? weft_root_bits(call->store, call->first + cell) : domain_at(call, cell);
        if (!weft_bits_meet(domain, part->values, rule->map->words))
            return false;
    }
    return true;
}

// `change` is 1 or -1.
static void count_site(const weft_call *call, placement at, int32_t change) {
    const stamp_rule *rule = call->data;
    stamp_matches *matches = matches_of(call);
    for (uint32_t k = 0; k < rule->part_count; k++)
        matches->cover[cell_under(rule, at, &at.image->parts[k])] += (uint32_t)change;
    matches->count += change;
}

// Has a site that is in no list watch its next open part, or else match.
static void watch(const weft_call *call, stamp_site site, placement at, uint32_t start) {
    const stamp_rule *rule = call->data;
    stamp_matches *matches = matches_of(call);
    uint32_t part = weft_stamp_open_part(call, at, start);
    matches->watched[site - rule->low] = (uint16_t)part;
    if (part == MATCHED) {
        count_site(call, at, 1);
        matches->latest = site;
        return;
    }
    stamp_site *first = &matches->first[cell_under(rule, at, &at.image->parts[part])];
    matches->next[site - rule->low] = *first;
    *first = site;
}

static void note_if_needed(const weft_call *call, stamp_site site) {
    stamp_matches *matches = matches_of(call);
    if (matches->count < ((const stamp_rule *)call->data)->min)
        (void)WEFT_PUSH(weft_store_pool(call->store), matches->lost, site);
}

void weft_stamp_match_all(const weft_call *call) {
    const stamp_rule *rule = call->data;
    stamp_matches *matches = matches_of(call);
    memset(matches->first, 0xff, rule->map->cell_count * sizeof *matches->first);
    memset(matches->cover, 0, rule->map->cell_count * sizeof *matches->cover);
    matches->count = 0;
    matches->latest = WEFT_NONE;
    EACH_SITE(site, rule) {
        placement at = placement_of(rule, site);
        bool had_matched = is_matched(call, site);
        watch(call, site, at, at.image->rarest);
        if (had_matched && !is_matched(call, site))
            note_if_needed(call, site);
    }
}

void weft_stamp_match_narrowed(const weft_call *call) {
    const stamp_rule *rule = call->data;
    stamp_matches *matches = matches_of(call);
    uint64_t work = 0;
    for (size_t k = 0; k < call->changed_count; k++) {
        weft_cell cell = call->changed[k];
        stamp_site site = matches->first[cell], *last = &matches->first[cell], moving = WEFT_NONE;
        for (stamp_site next = 0; site != WEFT_NONE; site = next, work++) {
            stamp_site *link = &matches->next[site - rule->low];
            const stamp_part *parts = rule->images[site % rule->image_count].parts;
            next = *link;
            if (is_certain(call, cell, &parts[matches->watched[site - rule->low]])) {
                *last = next;
                *link = moving;
                moving = site;
            } else {
                last = link;
            }
        }
        // On a small map that wraps, a site may come back to this cell, so its list is whole first.
        while ((site = moving) != WEFT_NONE) {
            moving = matches->next[site - rule->low];
            watch(call, site, placement_of(rule, site), matches->watched[site - rule->low]);
        }
    }
    weft_spend(call->store, work / 8);
}

static void unmatch_at(const weft_call *call, weft_cell cell, uint32_t image) {
    const stamp_rule *rule = call->data;
    for (uint32_t part = 0; part < rule->part_count && matches_of(call)->cover[cell] > 0; part++) {
        if (is_certain(call, cell, &rule->images[image].parts[part]))
            continue;
        stamp_site site = weft_stamp_site_through(rule, cell, image, part);
        if (site == WEFT_NONE || !is_matched(call, site))
            continue;
        placement at = placement_of(rule, site);
        count_site(call, at, -1);
        watch(call, site, at, part);
        note_if_needed(call, site);
    }
}

void weft_stamp_match_widened(const weft_call *call) {
    const stamp_rule *rule = call->data;
    for (size_t k = 0; k < call->changed_count; k++)
        for (uint32_t image = 0; image < rule->image_count; image++)
            unmatch_at(call, call->changed[k], image);
}

stamp_site weft_stamp_draw_site(const weft_call *call, bool matched) {
    const stamp_rule *rule = call->data;
    uint32_t count = rule->end - rule->low;
    uint32_t start = count ? (uint32_t)weft_random_below(weft_store_random(call->store), count) : 0;
    for (uint32_t k = 0; k < count; k++) {
        stamp_site site = rule->low + (start + k) % count;
        if (is_site(rule, site) && is_matched(call, site) == matched &&
            (matched || weft_stamp_is_possible(call, site, true))) {
            weft_spend(call->store, k / 16);
            return site;
        }
    }
    weft_spend(call->store, count / 16);
    return WEFT_NONE;
}
