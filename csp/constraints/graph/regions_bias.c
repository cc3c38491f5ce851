// Keeps the search from choices that would break the bounds on regions. Odds suit this better than
// narrowing, which would outlive its cause when a patch takes a distant part of a region away.
#include "regions.h"

enum {
    AGAINST_NEW_REGION = 32,
    AGAINST_LOOP = 1024,
    AGAINST_LIMB = 1024,
    FEW_IN = 128,
    LEAFLESS_OF_64 = 16
};

// What a node would join, if it took every edge that its neighbours are sure to offer.
typedef struct prospect {
    uint64_t size;
    uint32_t offers; // exits
    uint32_t components;
} prospect;

static prospect prospect_of(const regions *state, graph_node node) {
    const graph_view *view = &state->view;
    uint32_t seen[WEFT_GRAPH_MAX_SIDES];
    prospect found = {.size = 1};
    EACH_EXIT (exit, linked_exits(view, node)) {
        dart back = reversed(view, (dart){node, exit});
        if (!is_member(&state->parts, back.node) || !must_be_open(view, back.node, back.exit))
            continue;
        found.offers |= 1U << exit;
        uint32_t k = 0;
        for (seen[found.components] = state->parts.members[back.node].component;
             seen[k] != seen[found.components];)
            k++;
        if (k == found.components)
            found.size += state->parts.all[seen[found.components++]].size;
    }
    return found;
}

// Whether the step and an offer that leads back would be two sides of a face.
static bool would_close_face(const regions *state, dart step, uint32_t offers) {
    const graph_view *view = &state->view;
    dart last = step;
    for (uint32_t k = 2; k < view->shape.face_length && last.exit != WEFT_NONE; k++)
        last = weft_components_turn(&state->parts, last);
    if (view->shape.face_length == 0 || last.exit == WEFT_NONE)
        return false;
    graph_node corner = node_beyond(view, last.node, last.exit);
    EACH_EXIT (exit, offers)
        if (node_beyond(view, step.node, exit) == corner)
            return true;
    return false;
}

static bool would_add_loop(const regions *state, graph_node node, prospect ahead) {
    int64_t added = __builtin_popcount(ahead.offers) - (int64_t)ahead.components;
    EACH_EXIT (exit, added > 0 ? ahead.offers : 0)
        added -= would_close_face(state, (dart){node, exit}, ahead.offers);
    return added > 0;
}

// A first assignment has to begin regions freely, since most of them will meet others later.
static bool shuns_new_region(const regions *state) {
    const graph_bounds *bounds = &state->view.shape.bounds;
    return state->in_round && state->parts.count >= bounds->least_count &&
           (state->parts.count >= bounds->most_count || bounds->least_size > 1);
}

// Loops that come by chance are mostly tiny, so a few that are asked for are left to the repair.
static bool shuns_loops(const regions *state) {
    const graph *shape = &state->view.shape;
    return (shape->bounds.least_loops > 0 &&
            shape->bounds.most_loops <= shape->site_count / FEW_IN) ||
           weft_components_loops(&state->parts) >= shape->bounds.most_loops;
}

const uint64_t *weft_regions_leaves(const graph_view *view) {
    const graph *shape = &view->shape;
    uint64_t *leaves = shape->no_loops && shape->by_sides
                           ? WEFT_NEW(weft_store_pool(view->store), uint64_t, shape->words)
                           : NULL;
    uint64_t any = 0;
    for (size_t word = 0; leaves && word < shape->words; word++) {
        uint64_t once = 0, twice = 0;
        for (uint32_t side = 0; side < shape->side_count; side++) {
            twice |= once & shape->open[0][side].yes[word];
            once |= shape->open[0][side].yes[word];
        }
        any |= leaves[word] = shape->present[0].yes[word] & ~twice;
    }
    return any ? leaves : NULL;
}

// Every limb of a tree ends in a leaf. Where those are banned or used up, as the springs of rivers
// may be, a limb that is begun by chance can hardly be finished. A few sites that still allow a
// leaf make no difference, so the latest choices are tallied.
static bool shuns_limbs(regions *state, const weft_odds *odds) {
    if (!state->leaves || state->parts.count == 0)
        return false;
    bool leafless = weft_odds_weight(odds, state->leaves) == 0;
    state->leafless = state->leafless << 1 | leafless;
    return leafless || __builtin_popcountll(state->leafless) >= LEAFLESS_OF_64;
}

// Values with fewer open sides are favoured.
static void shun_limbs(const regions *state, graph_node node, weft_odds *odds) {
    const graph_view *view = &state->view;
    for (uint32_t side = 0; side < view->shape.side_count; side++)
        weft_odds_scale(odds, opening(view, node, side << view->shape.lane_bits)->yes, 1,
                        AGAINST_LIMB);
}

void weft_regions_bias(const weft_call *call, weft_var var, weft_odds *odds) {
    regions *state = call->state;
    const graph_view *view = &state->view;
    const graph_bounds *bounds = &view->shape.bounds;
    uint32_t site = weft_graph_site(&view->shape, var);
    graph_node node = site << view->shape.lane_bits;
    if (site == WEFT_NONE || state->settled[site])
        return;
    if (shuns_limbs(state, odds))
        shun_limbs(state, node, odds);
    if (is_member(&state->parts, node))
        return;
    prospect ahead = prospect_of(state, node);
    const uint64_t *present = presence(view, node)->yes;
    if (ahead.size > bounds->most_size)
        weft_odds_scale(odds, present, 0, 1);
    else if (ahead.components == 0 && shuns_new_region(state))
        weft_odds_scale(odds, present, 1, AGAINST_NEW_REGION);
    else if (shuns_loops(state) && would_add_loop(state, node, ahead))
        weft_odds_scale(odds, present, 1, AGAINST_LOOP);
}
