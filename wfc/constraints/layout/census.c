// Keeps a census in step with the domains, at a cost in proportion to its place.
#include "census.h"

enum {
    DARTS = 8,    // thrown at the place before its cells are counted off
    LARGE_IN = 4, // a place is large if it has at least one cell in this many
};

// A scope of consecutive variables takes no memory, but looks at every change in the map.
census_rule weft_census_rule(weft_map *map, region place, const uint64_t *values) {
    census_rule rule = {.first = map->first + place.runs[0].first,
                        .count = (uint32_t)place.cell_count,
                        .words = map->words,
                        .values = weft_split_values(map, values),
                        .first_cell = map->first,
                        .grid = weft_plot_grid(map->topology, place)};
    if (place.run_count == 0 || (place.run_count == 1 && rule.count >= map->cell_count / LARGE_IN))
        return rule;
    weft_var *vars = WEFT_NEW(map->pool, weft_var, rule.count);
    if (!vars)
        return rule;
    rule.vars = vars;
    EACH_CELL (cell, place)
        *vars++ = map->first + cell;
    return rule;
}

bool weft_census_init(census *made, const census_rule *rule, weft_store *store) {
    size_t words = weft_bits_words(rule->count);
    uint64_t *bits = WEFT_NEW(weft_store_pool(store), uint64_t, STANDINGS * words);
    *made = (census){.rule = rule, .domains = weft_view_of(store, rule->first).bits};
    for (standing kind = 0; bits && kind < STANDINGS; kind++)
        made->positions[kind] = bits + kind * words;
    if (rule->grid.plot_cells > 0)
        made->plots = WEFT_NEW(weft_store_pool(store), plot, plot_count(&rule->grid));
    return !weft_pool_error(weft_store_pool(store));
}

static void enter(census *taken, uint32_t position, standing kind) {
    weft_bits_add(taken->positions[kind], position);
    taken->sizes[kind]++;
}

static void move_in_plot(census *taken, uint32_t position, standing was, standing now) {
    const census_rule *rule = taken->rule;
    plot *own =
        &taken->plots[weft_plot_of(&rule->grid, census_var(rule, position) - rule->first_cell)];
    own->settled += (now != OPEN) - (was != OPEN);
    own->counted += (now == COUNTED) - (was == COUNTED);
}

void weft_census_take(census *taken) {
    taken->plotted = false;
    for (standing kind = 0; kind < STANDINGS; kind++) {
        memset(taken->positions[kind], 0, weft_bits_words(taken->rule->count) * sizeof(uint64_t));
        taken->sizes[kind] = 0;
    }
    for (uint32_t position = 0; position < taken->rule->count; position++)
        enter(taken, position, standing_at(taken, position));
}

void weft_census_update(census *taken, const weft_call *call) {
    for (size_t k = 0; k < call->changed_count; k++) {
        uint32_t position = call->changed[k];
        standing now = standing_at(taken, position), was = 0;
        if (weft_bits_has(taken->positions[now], position))
            continue;
        while (was + 1 < STANDINGS && !weft_bits_has(taken->positions[was], position))
            was++;
        weft_bits_remove(taken->positions[was], position);
        taken->sizes[was]--;
        enter(taken, position, now);
        if (taken->plotted)
            move_in_plot(taken, position, was, now);
    }
}

weft_var weft_census_draw(const census *taken, weft_store *store, standing kind) {
    const uint64_t *positions = taken->positions[kind];
    weft_random *random = weft_store_random(store);
    for (int dart = 0; dart < DARTS; dart++) {
        uint32_t position = (uint32_t)weft_random_below(random, taken->rule->count);
        if (weft_bits_has(positions, position))
            return census_var(taken->rule, position);
    }
    uint64_t skipped = weft_random_below(random, (uint64_t)taken->sizes[kind]);
    uint32_t word = 0;
    for (; skipped >= weft_bits_count(positions + word, 1); word++)
        skipped -= weft_bits_count(positions + word, 1);
    weft_spend(store, word / 16);
    uint64_t bits = positions[word];
    for (; skipped > 0; skipped--)
        bits &= bits - 1;
    return census_var(taken->rule, word * 64 + (uint32_t)__builtin_ctzll(bits));
}

weft_var weft_census_draw_near(const census *taken, weft_store *store, weft_var var) {
    const census_rule *rule = taken->rule;
    for (int dart = 0; dart < DARTS; dart++) {
        weft_cell cell =
            weft_plot_scatter(&rule->grid, var - rule->first_cell, weft_store_random(store));
        uint32_t position =
            cell == WEFT_NONE ? cell : weft_census_position(rule, rule->first_cell + cell);
        if (position != WEFT_NONE && weft_bits_has(taken->positions[OPEN], position))
            return rule->first_cell + cell;
    }
    return WEFT_NONE;
}

// What pins and bans have settled is left out, or the cells next to them would make up for it.
static void tally_plots(census *taken, const weft_store *store) {
    const census_rule *rule = taken->rule;
    memset(taken->plots, 0, plot_count(&rule->grid) * sizeof *taken->plots);
    memset(taken->root_sizes, 0, sizeof taken->root_sizes);
    for (uint32_t position = 0; position < rule->count; position++) {
        standing at_root = standing_of(rule, weft_root_bits(store, census_var(rule, position)));
        standing now = standing_at(taken, position);
        taken->root_sizes[at_root]++;
        if (now != at_root)
            move_in_plot(taken, position, at_root, now);
    }
    taken->plotted = true;
}

plot weft_census_around(census *taken, const weft_store *store, weft_var var) {
    if (!taken->plotted)
        tally_plots(taken, store);
    return weft_plots_around(&taken->rule->grid, taken->plots, var - taken->rule->first_cell);
}

uint32_t weft_census_position(const census_rule *rule, weft_var var) {
    if (!rule->vars)
        return var - rule->first < rule->count ? var - rule->first : WEFT_NONE;
    uint32_t low = 0;
    for (uint32_t span = rule->count; span > 1; span -= span / 2)
        low += rule->vars[low + span / 2] <= var ? span / 2 : 0;
    return rule->vars[low] == var ? low : WEFT_NONE;
}
