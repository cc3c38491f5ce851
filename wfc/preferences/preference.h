// What the preferences have in common.
#ifndef WEFT_PREFERENCES_PREFERENCE_H
#define WEFT_PREFERENCES_PREFERENCE_H

#include <weft/preferences.h>

#include "../constraints/layout/pace.h"
#include "../map/way.h"

// Every preference's state begins with this.
typedef struct preference_state {
    double measure; // at the latest call of `cost`
    // How hard to bias the odds in this round of improving. It is drawn anew for each, since a hard
    // push gains most at first, and a gentle one later. The first map gets none.
    int64_t push;
} preference_state;

// The hooks of a preference that keeps no more than that up to date. It propagates, if idly, so
// that it is told which cells have changed.
#define PREFERENCE_HOOKS                                                              \
    .check = weft_preference_allow, .propagate = weft_preference_allow,               \
    .retract = weft_preference_ignore, .enter = weft_preference_enter, .exact = true, \
    .knows_levels = true, .priority = WEFT_PRIORITY_LAST

bool weft_preference_allow(const weft_call *call);
void weft_preference_ignore(const weft_call *call);
void weft_preference_enter(const weft_call *call, weft_phase phase);

// Checks what all definitions have, and returns the cost of one thing that the preference counts.
// An error is left in the model.
double weft_preference_unit(weft_map *map, const weft_preference_def *def);

// The cells that `cost` must look at: `changed`, or all from scratch.
static inline size_t cells_to_cost(const weft_call *call, const weft_map *map) {
    return call->from_scratch ? map->cell_count : call->changed_count;
}

static inline weft_cell cell_to_cost(const weft_call *call, size_t index) {
    return call->from_scratch ? (weft_cell)index : call->changed[index];
}

// The lane in which a decided cell is open on one side, or WEFT_NONE.
static inline uint32_t open_lane(const way *walked, const uint64_t *domains, weft_cell cell,
                                 uint32_t side) {
    for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++)
        if (weft_bits_meet(domains + cell * walked->words, walked->open[lane][side].yes,
                           walked->words))
            return lane;
    return WEFT_NONE;
}

#define PREFERENCE_FIELD(name, field_type, ...) \
    { .key = #name, .type = field_type, .offset = offsetof(weft_preference_def, name), __VA_ARGS__ }

#define STRENGTH_FIELD PREFERENCE_FIELD(strength, WEFT_FIELD_POSITIVE, .presence = WEFT_OPTIONAL)

#define PREFERENCE_KIND(type, field_table, post_function)                 \
    {                                                                     \
        .name = (type), .fields = (field_table), .post = (post_function), \
        .size = sizeof(weft_preference_def), .is_preference = true        \
    }

extern const weft_field weft_preferred_way_fields[];

#endif
