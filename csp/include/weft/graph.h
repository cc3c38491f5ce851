// Constraints on a graph whose nodes and edges come and go with the values of variables.
//
// Each variable is a *site* with numbered sides, and a side may be linked to a side of another
// site, or of the same. A site has a node for each of its *lanes*; most graphs have one lane. The
// site's value says which of its nodes are present and through which sides they are open. Two nodes
// are joined by an edge wherever both are open to the same link.
//
// For a graph whose edges are the variables, make each edge a site, linked to those that it
// touches.
#ifndef WEFT_GRAPH_H
#define WEFT_GRAPH_H

#include <weft/model.h>

WEFT_BEGIN_DECLS

#define WEFT_GRAPH_MAX_LANES 4
#define WEFT_GRAPH_MAX_SIDES 32 // half that with two lanes, and a quarter with more

// Where a side leads. Links come in pairs: the far site's side `back` must lead here.
typedef struct weft_graph_link {
    uint32_t offset; // the far site less this one, modulo 2^32
    uint32_t back;   // WEFT_NONE if the side leads nowhere
} weft_graph_link;

// Everything is copied.
typedef struct weft_graph_def {
    // The sites: `count` variables from `vars` or, if that is NULL, consecutive ones of one block.
    // They must be narrow, and all have been created with the same bounds.
    const weft_var *vars;
    size_t count;
    weft_var first;

    // Rows of `side_count` links. Sites of a regular graph share a few rows, and `row_of` gives
    // each site's. If it is NULL, each site has a row of its own.
    const weft_graph_link *links;
    const uint8_t *row_of;
    uint32_t side_count;
    uint32_t lane_count; // 0 stands for 1

    // Sets of values, of `words` words each, in which bit 0 is the variables' lower bound.
    size_t words;
    const uint64_t *const *present; // by lane
    // By lane, and within that by side. No value may open a side to two lanes. If this is NULL
    // there must be one lane, and a node that is present is open on all sides.
    const uint64_t *const *open;
    uint64_t reserved[4];
} weft_graph_def;

typedef struct weft_connected_options {
    bool no_loops;     // two edges between the same nodes are a loop, and so is an edge to itself
    bool no_dead_ends; // each node has an edge on at least two sides
    uint64_t reserved[4];
} weft_connected_options;

// The nodes that are present, if there are any, form one component. `options` may be NULL.
WEFT_API weft_constraint weft_post_connected(weft_model *model, const weft_graph_def *def,
                                             const weft_connected_options *options);

// All the bounds are inclusive. A flag is needed only for a maximum of 0, which otherwise means
// none.
typedef struct weft_regions_options {
    uint32_t min, max;             // on the number of components
    uint32_t min_size, max_size;   // on the nodes of each
    uint32_t min_loops, max_loops; // on the independent loops of all together
    // On a flat grid whose sides are numbered clockwise, the number of steps round a corner at
    // which sites meet: 4 for squares, 3 for hexagons. So short a walk is not counted as a loop.
    // With 0 every loop is.
    uint32_t face_length;
    bool has_max, has_max_size, has_max_loops;
    bool no_loops;  // as for weft_post_connected, whatever the faces
    bool continues; // as in a weft_constraint_def
    uint64_t reserved[4];
} weft_regions_options;

// Bounds the components that the present nodes form.
WEFT_API weft_constraint weft_post_regions(weft_model *model, const weft_graph_def *def,
                                           const weft_regions_options *options);

// A rectangle of variables, row by row, whose cells are present if they hold one of some values.
typedef struct weft_connected_grid_def {
    const weft_var *vars; // as in a weft_graph_def
    weft_var first;
    uint32_t width, height;
    const int64_t *values;
    size_t value_count;
    uint64_t reserved[4];
} weft_connected_grid_def;

// The same for a grid in which each cell touches the four beside it.
WEFT_API weft_constraint weft_post_connected_grid(weft_model *model,
                                                  const weft_connected_grid_def *def,
                                                  const weft_connected_options *options);

WEFT_END_DECLS

#endif
