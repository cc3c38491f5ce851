// Which cells of a place must hold some tiles, which may, and which cannot.
#ifndef WEFT_LAYOUT_CENSUS_H
#define WEFT_LAYOUT_CENSUS_H

#include "../../map/way.h"
#include "plots.h"

// The cells of a place are the constraint's scope, and go by their positions in it.
typedef struct census_rule {
    const weft_var *vars; // ascending, or NULL if they are consecutive
    weft_var first;
    uint32_t count;
    size_t words; // in a domain
    value_split values;
    weft_var first_cell; // of the map
    plot_grid grid;
} census_rule;

typedef enum standing { COUNTED, OPEN, RULED_OUT, STANDINGS } standing;

typedef struct census {
    const census_rule *rule;
    const uint64_t *domains; // from the first variable on
    uint64_t *positions[STANDINGS];
    int64_t sizes[STANDINGS];
    // These are kept only from when they are first asked for.
    bool plotted;
    plot *plots;
    int64_t root_sizes[STANDINGS];
} census;

// Running out of memory is an error of the model.
census_rule weft_census_rule(weft_map *map, region place, const uint64_t *values);

// Returns false if out of memory.
bool weft_census_init(census *made, const census_rule *rule, weft_store *store);

// Count all the cells anew, or those that a call lists as changed.
void weft_census_take(census *taken);
void weft_census_update(census *taken, const weft_call *call);

// The variable of any cell of a standing, with even chances. There must be one.
weft_var weft_census_draw(const census *taken, weft_store *store, standing kind);

// An open cell within half a plot of another, or WEFT_NONE if a few tries find none.
weft_var weft_census_draw_near(const census *taken, weft_store *store, weft_var var);

// What the search has settled around a cell, in a place that has plots.
plot weft_census_around(census *taken, const weft_store *store, weft_var var);

// WEFT_NONE if the variable is outside the place.
uint32_t weft_census_position(const census_rule *rule, weft_var var);

static inline weft_var census_var(const census_rule *rule, uint32_t position) {
    return rule->vars ? rule->vars[position] : rule->first + position;
}

static inline standing standing_of(const census_rule *rule, const uint64_t *domain) {
    if (!weft_bits_meet(domain, rule->values.yes, rule->words))
        return RULED_OUT;
    return weft_bits_meet(domain, rule->values.no, rule->words) ? OPEN : COUNTED;
}

// By the domain, whether or not the census is up to date.
static inline standing standing_at(const census *taken, uint32_t position) {
    const census_rule *rule = taken->rule;
    return standing_of(rule,
                       taken->domains + (census_var(rule, position) - rule->first) * rule->words);
}

#endif
