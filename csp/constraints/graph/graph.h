// A graph of variables as its propagators see it, and what the domains say about it.
//
// A node is its site shifted left by `lane_bits`, plus its lane. An *exit* is a way out of a node,
// numbered likewise from a side and the lane that it leads to. A node's exits fit in one word.
#ifndef WEFT_GRAPH_GRAPH_H
#define WEFT_GRAPH_GRAPH_H

#include <weft/graph.h>
#include <weft/propagator.h>

typedef uint32_t graph_node;

typedef struct value_sets {
    const uint64_t *yes, *no;
} value_sets;

// All are inclusive, and a maximum of UINT32_MAX is none.
typedef struct graph_bounds {
    uint32_t least_count, most_count; // of components
    uint32_t least_size, most_size;
    uint32_t least_loops, most_loops;
} graph_bounds;

typedef struct graph {
    const weft_var *vars; // NULL if they are consecutive
    weft_var first;
    uint32_t site_count, node_count, side_count, lane_bits;
    const weft_graph_link *links;
    const uint8_t *row_of;
    size_t words;
    bool by_sides; // a node that is present may have sides that are shut
    bool no_loops;
    uint32_t face_length; // 0 unless loops are counted
    graph_bounds bounds;
    value_sets present[WEFT_GRAPH_MAX_LANES];
    value_sets open[WEFT_GRAPH_MAX_LANES][WEFT_GRAPH_MAX_SIDES]; // implies present
} graph;

// A graph with one solver's domains.
typedef struct graph_view {
    graph shape;
    weft_store *store;
    const uint64_t *block;    // the domains, if the variables are consecutive
    const uint64_t **domains; // by site, if not
} graph_view;

// Returns false, and leaves an error in the solver, if the variables do not suit the graph.
bool weft_graph_view(graph_view *view, const weft_call *call);

extern const weft_propagator weft_connected_propagator, weft_no_loops_propagator,
    weft_no_dead_ends_propagator, weft_regions_propagator;

// Adds a part to a ban on loops, if the values have forks but no dead ends.
void weft_post_few_forks(weft_model *model, const graph *shape);

// Runs the statement that follows for each exit in a set.
#define EACH_EXIT(exit, exits)                                                                  \
    for (uint32_t left_ = (exits), exit; left_ && ((exit) = (uint32_t)__builtin_ctz(left_), 1); \
         left_ &= left_ - 1)

// Runs the statement that follows for each node of the sites that have changed.
#define EACH_CHANGED_NODE(node, view, call)                                    \
    for (size_t k_ = 0; k_ < (call)->changed_count; k_++)                      \
        for (graph_node node = (call)->changed[k_] << (view)->shape.lane_bits, \
                        end_ = (node) + (1U << (view)->shape.lane_bits);       \
             (node) < end_; (node)++)

// The shape

// These two take an exit apart as well as a node.
static inline uint32_t site_of(const graph_view *view, graph_node node) {
    return node >> view->shape.lane_bits;
}

static inline uint32_t lane_of(const graph_view *view, graph_node node) {
    return node & ((1U << view->shape.lane_bits) - 1);
}

static inline const weft_graph_link *links_at(const graph *shape, uint32_t site) {
    return shape->links + (size_t)(shape->row_of ? shape->row_of[site] : site) * shape->side_count;
}

static inline const weft_graph_link *link_of(const graph_view *view, graph_node node,
                                             uint32_t exit) {
    return &links_at(&view->shape, site_of(view, node))[site_of(view, exit)];
}

// Where a node's exits lead. A loop that writes marks takes this first, or else the compiler would
// have to look it all up again after each mark.
typedef struct signpost {
    const weft_graph_link *links;
    uint32_t site, lane_bits;
} signpost;

static inline signpost signpost_at(const graph_view *view, graph_node node) {
    uint32_t site = site_of(view, node);
    return (signpost){links_at(&view->shape, site), site, view->shape.lane_bits};
}

static inline graph_node follow(signpost from, uint32_t exit) {
    return (from.site + from.links[exit >> from.lane_bits].offset) << from.lane_bits |
           (exit & ((1U << from.lane_bits) - 1));
}

static inline graph_node node_beyond(const graph_view *view, graph_node node, uint32_t exit) {
    return follow(signpost_at(view, node), exit);
}

// The exit that leads back from there.
static inline uint32_t exit_back(const graph_view *view, graph_node node, uint32_t exit) {
    return link_of(view, node, exit)->back << view->shape.lane_bits | lane_of(view, node);
}

// The exits that lead somewhere, whatever the values.
static inline uint32_t linked_exits(const graph_view *view, graph_node node) {
    const graph *shape = &view->shape;
    const weft_graph_link *links = links_at(shape, site_of(view, node));
    uint32_t lanes = (1U << (1U << shape->lane_bits)) - 1, exits = 0;
    for (uint32_t side = 0; side < shape->side_count; side++)
        exits |= links[side].back == WEFT_NONE ? 0 : lanes << (side << shape->lane_bits);
    return exits;
}

// The domains

static inline weft_var var_of(const graph_view *view, graph_node node) {
    uint32_t site = site_of(view, node);
    return view->shape.vars ? view->shape.vars[site] : view->shape.first + site;
}

// The site of a variable, or WEFT_NONE. Among listed variables it is found only if they ascend.
uint32_t weft_graph_site(const graph *shape, weft_var var);

static inline bool may_take(const graph_view *view, graph_node node, const uint64_t *values) {
    size_t site = site_of(view, node), words = view->shape.words;
    const uint64_t *domain = view->block ? view->block + site * words : view->domains[site];
    return words == 1 ? (*domain & *values) != 0 : weft_bits_meet(domain, values, words);
}

static inline const value_sets *presence(const graph_view *view, graph_node node) {
    return &view->shape.present[lane_of(view, node)];
}

static inline const value_sets *opening(const graph_view *view, graph_node node, uint32_t exit) {
    return &view->shape.open[lane_of(view, node)][site_of(view, exit)];
}

static inline bool may_be_present(const graph_view *view, graph_node node) {
    return may_take(view, node, presence(view, node)->yes);
}

static inline bool must_be_present(const graph_view *view, graph_node node) {
    return !may_take(view, node, presence(view, node)->no);
}

// These two look at the near end of an exit alone.
static inline bool may_be_open(const graph_view *view, graph_node node, uint32_t exit) {
    return may_take(view, node, opening(view, node, exit)->yes);
}

static inline bool must_be_open(const graph_view *view, graph_node node, uint32_t exit) {
    return !may_take(view, node, opening(view, node, exit)->no);
}

// Those of some linked exits that may be edges, and those that must be.
static inline uint32_t possible_edges(const graph_view *view, graph_node node, uint32_t exits) {
    EACH_EXIT (exit, exits)
        if (!may_be_open(view, node, exit) ||
            !may_be_open(view, node_beyond(view, node, exit), exit_back(view, node, exit)))
            exits &= ~(1U << exit);
    return exits;
}

static inline uint32_t certain_edges(const graph_view *view, graph_node node, uint32_t exits) {
    EACH_EXIT (exit, exits)
        if (!must_be_open(view, node, exit) ||
            !must_be_open(view, node_beyond(view, node, exit), exit_back(view, node, exit)))
            exits &= ~(1U << exit);
    return exits;
}

static inline bool fail_at(const graph_view *view, graph_node node, const char *reason) {
    return weft_conflict_because(view->store, var_of(view, node), reason);
}

static inline bool keep_values(const graph_view *view, graph_node node, const uint64_t *values) {
    return weft_narrow(view->store, var_of(view, node), values, node);
}

#endif
