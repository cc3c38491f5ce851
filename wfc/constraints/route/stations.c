// Keeps a plan's ends, doors and keys out of each other's way.
#include "route.h"

// The ends, then the gates, then the finds.
static size_t station_count(const planner *plan) {
    return 2 + plan->gates.count + plan->finds.count;
}

static station station_at(const planner *plan, size_t index) {
    if (index == 0)
        return (station){.node = plan->legs[0].from, .values = plan->rule->from.values};
    if (index == 1)
        return (station){.node = plan->legs[plan->main_count - 1].to,
                         .values = plan->rule->to.values};
    index -= 2;
    return index < plan->gates.count ? plan->gates.items[index]
                                     : plan->finds.items[index - plan->gates.count];
}

bool weft_route_is_station(const planner *plan, way_node node) {
    for (size_t k = 0; k < station_count(plan); k++) {
        way_node other = station_at(plan, k).node;
        if (other != WEFT_NONE && cell_of(plan, other) == cell_of(plan, node))
            return true;
    }
    return false;
}

void weft_route_clear_around_stations(planner *plan, const uint64_t *values) {
    plan->clearances.count = 0;
    for (size_t k = 0; k < station_count(plan); k++) {
        station other = station_at(plan, k);
        if (other.node != WEFT_NONE)
            (void)WEFT_PUSH(plan->pool, plan->clearances,
                            (clearance){other.node, weft_distance_asked(plan->rule->map, values,
                                                                        other.values.yes)});
    }
}

bool weft_route_has_room(const planner *plan, way_node node) {
    for (size_t k = 0; k < plan->clearances.count; k++) {
        clearance kept = plan->clearances.items[k];
        if (kept.distance == 1 ? cell_of(plan, kept.node) == cell_of(plan, node)
                               : weft_route_distance(plan, kept.node, node) < kept.distance)
            return false;
    }
    return true;
}
