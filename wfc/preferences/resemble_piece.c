// Chooses a piece of the sample to lay around a cell: of some random ones, that which brings the
// most of what the map lacks to the cells that can still take it. Weights alone see one cell ahead,
// and so begin structures that they never finish.
#include "resemble.h"

enum {
    TRIES = 48,
    LOOKS_PER_WORK = 16,
    // A piece spans no more than half of the map or of the sample, so that neither is a copy of the
    // other.
    SIDE_PER_REACH = 4,
    LEAST_REACH = 2,
    MOST_REACH = 7,
    MOST_SOLID_REACH = 3,
};

// A cell gains this much by being laid at all, and between -1 and 1 by its motif.
static const double gain_of_fit = 0.3;
static const double gain_of_match = 1; // with a cell that is decided

// A place of a sheet, on which a piece is centred.
typedef struct spot {
    const sheet *on;
    weft_point at;
    // Every other row or column of hexagons is further along by this much there than on the map.
    int32_t slip_x, slip_y;
} spot;

weft_point weft_piece_reach(const resemble_rule *rule) {
    weft_point map = rule->map->topology->size, most = {0};
    for (size_t k = 0; k < rule->samples.sheets.count; k++) {
        weft_point size = rule->samples.sheets.items[k].size;
        most = (weft_point){WEFT_MAX(most.x, size.x), WEFT_MAX(most.y, size.y),
                            WEFT_MAX(most.z, size.z)};
    }
    int32_t sides[] = {WEFT_MIN(map.x, most.x), WEFT_MIN(map.y, most.y), WEFT_MIN(map.z, most.z)};
    int32_t limit = sides[2] > 1 ? MOST_SOLID_REACH : MOST_REACH, reach[3];
    for (size_t axis = 0; axis < 3; axis++) {
        reach[axis] = WEFT_MIN(WEFT_MAX(sides[axis] / SIDE_PER_REACH, LEAST_REACH), limit);
        reach[axis] = rule->map->topology->graph ? 0 : WEFT_MIN(reach[axis], sides[axis] - 1);
    }
    return (weft_point){reach[0], reach[1], reach[2]};
}

// Patterns overlap, so one that fits also carries on what is beside it. A lone tile need not, and a
// piece of those is therefore matched against the decided cells too.
static bool has_a_say(const resemble_rule *rule, const mix *counts, weft_cell cell) {
    return weft_bits_has(rule->anchors, cell) &&
           (counts->motif_at[cell] == NO_MOTIF || rule->map->rules->patterns.size <= 1);
}

static bool list_open(piece *chosen, const weft_call *call, const mix *counts, weft_cell centre) {
    const resemble_rule *rule = call->data;
    const weft_topology *topology = rule->map->topology;
    weft_point at = weft_topology_point(topology, centre), reach = rule->reach;
    size_t most = (size_t)(2 * reach.x + 1) * (size_t)(2 * reach.y + 1) * (size_t)(2 * reach.z + 1);
    weft_pool *pool = weft_store_pool(call->store);
    if (!WEFT_RESERVE(pool, chosen->open, most) || !WEFT_RESERVE(pool, chosen->left, most))
        return false;
    chosen->open.items[0] = (opening){.cell = centre};
    chosen->open.count = 1;
    for (int32_t z = -reach.z; z <= reach.z; z++)
        for (int32_t y = -reach.y; y <= reach.y; y++)
            for (int32_t x = -reach.x; x <= reach.x; x++) {
                weft_cell cell =
                    weft_topology_cell(topology, (weft_point){at.x + x, at.y + y, at.z + z});
                if (cell != WEFT_NONE && cell != centre && has_a_say(rule, counts, cell))
                    chosen->open.items[chosen->open.count++] = (opening){{x, y, z}, cell};
            }
    weft_spend(call->store, (2 * most + TRIES * (4 + chosen->open.count)) / LOOKS_PER_WORK);
    return true;
}

static size_t list_candidates(piece *chosen, const resemble_rule *rule, const uint64_t *domain) {
    size_t count = 0;
    WEFT_EACH_BIT (value, domain, rule->map->words)
        if (rule->samples.starts[value] < rule->samples.starts[value + 1])
            chosen->candidates[count++] = (uint16_t)value;
    return count;
}

static int32_t slip_between(int32_t line, bool stagger_even, int32_t other, bool other_even) {
    return (line % 2 != stagger_even) - (other % 2 != other_even);
}

// One of the places that hold a motif, to be laid on a point of the map.
static spot draw_spot(const resemble_rule *rule, uint32_t motif, weft_point onto,
                      weft_random *random) {
    const sheet_set *all = &rule->samples;
    const weft_topology *map = rule->map->topology;
    uint32_t first = all->starts[motif];
    uint32_t place = all->places[first + weft_random_below(random, all->starts[motif + 1] - first)];
    const sheet *on = all->sheets.items + all->sheets.count - 1;
    while (on->first > place)
        on--;
    int32_t index = (int32_t)(place - on->first), row = index / on->size.x;
    spot drawn = {.on = on, .at = {index % on->size.x, row % on->size.y, row / on->size.y}};
    if (map->grid == WEFT_GRID_HEX_POINTY)
        drawn.slip_x = slip_between(drawn.at.y, on->stagger_even, onto.y, map->stagger_even);
    if (map->grid == WEFT_GRID_HEX_FLAT)
        drawn.slip_y = slip_between(drawn.at.x, on->stagger_even, onto.x, map->stagger_even);
    return drawn;
}

// The motif that a piece has for an open cell, or NO_MOTIF if it has none that the cell may hold.
WEFT_INLINE uint32_t motif_for(const resemble_rule *rule, const uint64_t *domains,
                               const spot *centre, const opening *open) {
    const sheet *on = centre->on;
    weft_point at = centre->at, offset = open->offset;
    int32_t x = on_axis(at.x + offset.x + (offset.y & 1) * centre->slip_x, on->size.x, on->wrap);
    int32_t y = on_axis(at.y + offset.y + (offset.x & 1) * centre->slip_y, on->size.y, on->wrap);
    int32_t z = on_axis(at.z + offset.z, on->size.z, false);
    if ((x | y | z) < 0)
        return NO_MOTIF;
    uint32_t place = on->first + (uint32_t)((z * on->size.y + y) * on->size.x + x);
    uint32_t motif = rule->samples.motifs.items[place];
    return motif != NO_MOTIF && weft_bits_has(domains + open->cell * rule->map->words, motif)
               ? motif
               : NO_MOTIF;
}

static double gain_of(const piece *chosen, const weft_call *call, const mix *counts, spot centre) {
    const resemble_rule *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    double pace = weft_mix_pace(counts, rule), gain = 0;
    for (size_t k = 0; k < chosen->open.count; k++) {
        uint32_t motif = motif_for(rule, domains, &centre, &chosen->open.items[k]);
        if (motif == NO_MOTIF)
            continue;
        double due = rule->wanted[motif] * pace, present = counts->present[motif] + 0.5;
        bool matches = counts->motif_at[chosen->open.items[k].cell] == motif;
        gain += matches ? gain_of_match : gain_of_fit + (due - present) / (due + present);
    }
    return gain;
}

// After the centre, the cells are laid in a random order. Each then forces many between them, where
// a growing rim would send wave after wave through the open cells beyond.
static void list_placings(piece *chosen, const weft_call *call, spot centre) {
    placing *left = chosen->left.items;
    for (size_t k = chosen->open.count; k-- > 0;) {
        const opening *open = &chosen->open.items[k];
        placing added = {open->cell, motif_for(call->data, cell_domains(call), &centre, open)};
        if (added.motif == NO_MOTIF)
            continue;
        size_t last = chosen->left.count++;
        size_t to =
            k > 0 ? (size_t)weft_random_below(weft_store_random(call->store), last + 1) : last;
        left[last] = to < last ? left[to] : added;
        left[to] = added;
    }
}

void weft_piece_choose(piece *chosen, const weft_call *call, const mix *counts, weft_cell centre) {
    const resemble_rule *rule = call->data;
    weft_random *random = weft_store_random(call->store);
    size_t count = list_candidates(chosen, rule, cell_domains(call) + centre * rule->map->words);
    chosen->left.count = 0;
    if (count == 0 || !list_open(chosen, call, counts, centre))
        return;
    weft_point onto = weft_topology_point(rule->map->topology, centre);
    spot best = {0};
    double most = 0;
    for (size_t tried = 0; tried < TRIES; tried++) {
        uint32_t motif = chosen->candidates[weft_random_below(random, count)];
        spot drawn = draw_spot(rule, motif, onto, random);
        double gain = gain_of(chosen, call, counts, drawn);
        if (tried == 0 || gain > most) {
            most = gain;
            best = drawn;
        }
    }
    list_placings(chosen, call, best);
}
