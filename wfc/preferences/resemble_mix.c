// Counts a map's motifs as its cells are decided and undone, and sums how far they are off.
#include "resemble.h"

enum {
    PARTS = 1 << 16,  // of a cell, in `misplaced`
    LOOK_AHEAD = 512, // cells
};

static double off_by(double present, double wanted) {
    return present > wanted ? present - wanted : wanted - present;
}

// A cell that holds the wrong motif is one too many of that and one too few of another.
static int64_t misplaced_of(const resemble_rule *rule, uint32_t motif, uint32_t present) {
    return (int64_t)(off_by(present, rule->wanted[motif]) * PARTS / 2);
}

// The mean of the total variation and the triangular discrimination. The first alone would as soon
// have one more of a common motif as the first of a missing one.
static int64_t cost_of(const resemble_rule *rule, uint32_t motif, uint32_t present) {
    double wanted = rule->wanted[motif], off = off_by(present, wanted);
    return off > 0 ? (int64_t)(rule->unit * (off + off * off / (present + wanted)) / 4) : 0;
}

// A variant such as a door does not make its floor more common, unless it stands in for a tile that
// has no weight of its own.
static double weigh_motifs(const resemble_rule *rule, double *weights) {
    const weft_rules *rules = rule->map->rules;
    double heaviest = 0, total = 0;
    for (uint32_t value = 0; value < rules->value_count; value++)
        heaviest = WEFT_MAX(heaviest, rules->weights[value]);
    for (uint32_t value = 0; value < rules->value_count; value++) {
        uint32_t motif = rule->samples.motif_of[value];
        if (rules->weights[value] > 0 && (motif == value || rules->weights[motif] == 0)) {
            weights[motif] += rules->weights[value] / heaviest;
            total += rules->weights[value] / heaviest;
        }
    }
    return total;
}

bool weft_mix_describe(resemble_rule *rule, weft_pool *pool) {
    const weft_map *map = rule->map;
    uint64_t *anchors = WEFT_NEW(pool, uint64_t, weft_bits_words(map->cell_count));
    double *wanted = WEFT_NEW(pool, double, map->rules->value_count);
    if (!anchors || !wanted)
        return false;
    for (weft_cell cell = 0; cell < map->cell_count; cell++)
        if (is_anchor(map, cell) && !is_hole(map->topology, cell))
            weft_bits_add(anchors, cell);
    rule->anchor_count = weft_bits_count(anchors, weft_bits_words(map->cell_count));
    double total = weigh_motifs(rule, wanted);
    for (uint32_t motif = 0; total > 0 && motif < map->rules->value_count; motif++)
        wanted[motif] = wanted[motif] / total * rule->anchor_count;
    rule->anchors = anchors;
    rule->wanted = wanted;
    return true;
}

bool weft_mix_init(mix *made, const resemble_rule *rule, weft_pool *pool) {
    *made = (mix){.motif_at = WEFT_NEW(pool, uint16_t, rule->map->cell_count),
                  .present = WEFT_NEW(pool, uint32_t, rule->map->rules->value_count)};
    return made->motif_at && made->present;
}

static void add_terms(mix *counts, const resemble_rule *rule, uint32_t motif, int64_t sign) {
    counts->cost += sign * cost_of(rule, motif, counts->present[motif]);
    counts->misplaced += sign * misplaced_of(rule, motif, counts->present[motif]);
}

static void count(mix *counts, const resemble_rule *rule, uint32_t motif, int32_t change) {
    if (motif == NO_MOTIF)
        return;
    add_terms(counts, rule, motif, -1);
    counts->present[motif] += (uint32_t)change;
    counts->total += (uint32_t)change;
    add_terms(counts, rule, motif, 1);
}

void weft_mix_update(mix *counts, const resemble_rule *rule, const uint64_t *domains,
                     weft_cell cell) {
    size_t words = rule->map->words;
    const uint64_t *domain = domains + cell * words;
    uint16_t motif = !weft_bits_has(rule->anchors, cell) || weft_bits_several(domain, words)
                         ? NO_MOTIF
                         : rule->samples.motif_of[weft_bits_next(domain, words, 0)];
    if (motif == counts->motif_at[cell])
        return;
    count(counts, rule, counts->motif_at[cell], -1);
    count(counts, rule, motif, 1);
    counts->motif_at[cell] = motif;
}

void weft_mix_recount(mix *counts, const resemble_rule *rule, const uint64_t *domains) {
    *counts = (mix){.motif_at = counts->motif_at, .present = counts->present};
    for (uint32_t motif = 0; motif < rule->map->rules->value_count; motif++) {
        counts->present[motif] = 0;
        add_terms(counts, rule, motif, 1);
    }
    for (weft_cell cell = 0; cell < rule->map->cell_count; cell++) {
        counts->motif_at[cell] = NO_MOTIF;
        weft_mix_update(counts, rule, domains, cell);
    }
}

double weft_mix_distance(const mix *counts, const resemble_rule *rule) {
    return (double)counts->misplaced / PARTS / WEFT_MAX(rule->anchor_count, 1);
}

double weft_mix_pace(const mix *counts, const resemble_rule *rule) {
    uint32_t due = counts->total + LOOK_AHEAD;
    return due < rule->anchor_count ? (double)due / rule->anchor_count : 1;
}
