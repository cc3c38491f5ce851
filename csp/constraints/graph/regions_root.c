// Proves the plain impossibilities of the regions constraint. The possible edges part the graph
// into *pockets*, and no component can be larger than its pocket.
#include "regions.h"

typedef struct tally {
    uint64_t fewest, most; // components
} tally;

// Takes in the pocket that is listed from `first`. One that is too small is emptied.
static bool add_pocket(regions *state, uint32_t first, uint32_t size, tally *sum) {
    const graph_view *view = &state->view;
    const graph_bounds *bounds = &view->shape.bounds;
    const graph_node *nodes = state->parts.queue + first;
    uint64_t required = 0;
    for (uint32_t k = 0; k < size; k++) {
        required += is_member(&state->parts, nodes[k]);
        if (size < bounds->least_size || bounds->most_size < WEFT_MAX(bounds->least_size, 1))
            if (!keep_values(view, nodes[k], presence(view, nodes[k])->no))
                return fail_at(view, nodes[k], "no region of the right size fits here");
    }
    if (required > 0)
        sum->fewest += (required - 1) / WEFT_MAX(bounds->most_size, 1) + 1;
    sum->most += size / WEFT_MAX(bounds->least_size, 1);
    return true;
}

bool weft_regions_survey(regions *state) {
    const graph_view *view = &state->view;
    const graph_bounds *bounds = &view->shape.bounds;
    tally sum = {0};
    uint32_t listed = 0;
    bool consistent = true;
    for (graph_node node = 0; consistent && node < view->shape.node_count; node++)
        if (!state->parts.marks[node] && may_be_present(view, node)) {
            uint32_t size = weft_regions_flood(state, node, listed, UINT32_MAX);
            consistent = add_pocket(state, listed, size, &sum);
            listed += size;
        }
    weft_regions_unmark(state, listed);
    if (!consistent)
        return false;
    if (sum.fewest > bounds->most_count)
        return weft_conflict_because(view->store, WEFT_NONE,
                                     "there must be more regions than that");
    return (sum.most >= bounds->least_count && bounds->least_count <= bounds->most_count) ||
           weft_conflict_because(view->store, WEFT_NONE, "there is no room for so many regions");
}
