// Stacks on a tile that weighs nothing all weigh nothing, and would be equally likely where that
// tile must lie. This gives them the odds of their upper tiles.
#include "../map/map_data.h"

static void bias(const weft_call *call, weft_var var, weft_odds *odds) {
    const weft_map *map = *(const weft_map *const *)call->data;
    if (weft_map_cell(map, var) != WEFT_NONE)
        weft_odds_multiply(odds, map->rules->last_odds);
}

static bool check(const weft_call *call) {
    (void)call;
    return true;
}

static const weft_propagator propagator = {
    .name = "the layers' weights", .check = check, .bias = bias};

void weft_post_last_odds(weft_map *map) {
    if (map->rules->last_odds)
        weft_map_post(map, &propagator, &map, sizeof(weft_map *), WEFT_WAKE_NEVER);
}
