// The functions about connectivity: of a grid's cells, and of the edges of a grid or any graph.
#include "compiler.h"

enum { MOST_DEGREE = WEFT_GRAPH_MAX_SIDES, MOST_POINTS = 1 << 20 };

typedef struct edge {
    weft_literal is_used;
    uint32_t ends[2];
} edge;

typedef struct network {
    WEFT_ARRAY(edge) edges;
    uint32_t point_count;
} network;

// The used edges at one point.
typedef WEFT_ARRAY(weft_literal) star;

void weft_tie_site(compiler *job, weft_var site, weft_literal truth) {
    uint32_t owner = weft_rulebook_own(job->encoder.book, WEFT_NONE);
    weft_logic_all(&job->encoder, &truth, 1, (weft_literal){site, WEFT_GE, 1});
    weft_model_auxiliary(job->encoder.model, site);
    weft_rulebook_own(job->encoder.book, owner);
}

// The graph needs variables of one range, so each cell gets a Boolean.
static value call_connected(const function_call *call) {
    compiler *job = call->job;
    grid_value grid = weft_grid_argument(call, 0);
    value wanted = call->count > 1
                       ? weft_flattened(job, call->at, list_value(&call->arguments[1], 1))
                       : number_value(0);
    if (has_failed(job))
        return truth_value(job->encoder.yes);
    weft_var first = weft_model_block(job->encoder.model, grid.cells.count, 0, 1);
    for (uint32_t k = 0; k < grid.cells.count && weft_take_steps(job, call->at, 1); k++) {
        uint32_t owner = weft_rulebook_own(job->encoder.book, WEFT_NONE);
        weft_tie_site(job, first + k,
                      call->count > 1
                          ? weft_compare(job, call->at, grid.cells.items[k], "in", wanted, false)
                          : weft_as_truth(job, call->at, grid.cells.items[k]));
        weft_rulebook_own(job->encoder.book, owner);
    }
    weft_post_connected_grid(
        job->encoder.model,
        &(weft_connected_grid_def){NULL, first, grid.width, grid.height, &(int64_t){1}, 1, {0}},
        NULL);
    return truth_value(job->encoder.yes);
}

static void add_edge(const function_call *call, network *graph, value is_used, uint32_t from,
                     uint32_t to) {
    edge added = {weft_as_truth(call->job, call->at, is_used), {from, to}};
    (void)WEFT_PUSH(call->job->in.pool, graph->edges, added);
    graph->point_count = WEFT_MAX(graph->point_count, WEFT_MAX(from, to) + 1);
}

static void read_grid_edges(const function_call *call, network *graph) {
    grid_value across = weft_grid_argument(call, 0), down = weft_grid_argument(call, 1);
    if (across.width + 1 != down.width || down.height + 1 != across.height)
        weft_source_fail(
            &call->job->in, call->at,
            "for h rows of w points, give h rows of w - 1 edges across, and h - 1 rows "
            "of w edges down");
    for (uint32_t k = 0; !has_failed(call->job) && k < across.cells.count; k++) {
        uint32_t from = k + k / across.width;
        add_edge(call, graph, across.cells.items[k], from, from + 1);
    }
    for (uint32_t k = 0; !has_failed(call->job) && k < down.cells.count; k++)
        add_edge(call, graph, down.cells.items[k], k, k + down.width);
}

static void read_listed_edges(const function_call *call, network *graph, value used) {
    grid_value pairs = weft_grid_argument(call, 1);
    if (pairs.height != used.count || (pairs.height > 0 && pairs.width != 2))
        weft_source_fail(&call->job->in, call->at, "give a pair of points for each of the %u edges",
                         used.count);
    for (uint32_t k = 0; k < used.count && !has_failed(call->job); k++) {
        int64_t from = weft_as_known(call->job, call->at, pairs.cells.items[2 * k]),
                to = weft_as_known(call->job, call->at, pairs.cells.items[2 * k + 1]);
        if (from == to || WEFT_MIN(from, to) < 0 || WEFT_MAX(from, to) >= MOST_POINTS)
            weft_source_fail(&call->job->in, call->at,
                             "an edge joins two points, numbered from 0 to %d", MOST_POINTS - 1);
        else
            add_edge(call, graph, used.items[k], (uint32_t)from, (uint32_t)to);
    }
}

// Each point's edges, or NULL on an error.
static star *read_network(const function_call *call, network *graph) {
    compiler *job = call->job;
    value first = weft_as_list(job, call->at, *call->arguments);
    if (first.count > 0 && first.items->kind == VALUE_LIST)
        read_grid_edges(call, graph);
    else
        read_listed_edges(call, graph, first);
    star *stars = weft_take_steps(job, call->at, graph->point_count + graph->edges.count)
                      ? WEFT_NEW(job->in.pool, star, graph->point_count)
                      : NULL;
    for (size_t k = 0; stars && k < 2 * graph->edges.count; k++) {
        star *at = &stars[graph->edges.items[k / 2].ends[k % 2]];
        if (WEFT_PUSH(job->in.pool, *at, graph->edges.items[k / 2].is_used) &&
            at->count > MOST_DEGREE)
            weft_source_fail(&job->in, call->at, "a point can have at most %d edges", MOST_DEGREE);
    }
    return has_failed(job) ? NULL : stars;
}

// The sites are the points and then the edges, each of which is linked to its two points.
static weft_graph_link *link_sites(compiler *job, const network *graph, uint32_t sides) {
    size_t count = (graph->point_count + graph->edges.count) * sides;
    weft_graph_link *links = WEFT_NEW(job->in.pool, weft_graph_link, count);
    uint32_t *taken = WEFT_NEW(job->in.pool, uint32_t, graph->point_count);
    if (!links || !taken)
        return NULL;
    for (size_t k = 0; k < count; k++)
        links[k].back = WEFT_NONE;
    for (uint32_t k = 0; k < 2 * graph->edges.count; k++) {
        uint32_t site = graph->point_count + k / 2, point = graph->edges.items[k / 2].ends[k % 2];
        links[(size_t)site * sides + k % 2] = (weft_graph_link){point - site, taken[point]};
        links[(size_t)point * sides + taken[point]++] = (weft_graph_link){site - point, k % 2};
    }
    return links;
}

// Returns the first site, which says whether the first point has a used edge.
static weft_var post_connected(compiler *job, const network *graph, const star *stars) {
    size_t count = graph->point_count + graph->edges.count;
    weft_var first = weft_model_block(job->encoder.model, count, 0, 1);
    uint32_t sides = 2, owner = weft_rulebook_own(job->encoder.book, WEFT_NONE);
    for (uint32_t point = 0; point < graph->point_count; point++) {
        sides = WEFT_MAX(sides, (uint32_t)stars[point].count);
        weft_logic_any(&job->encoder, stars[point].items, stars[point].count,
                       (weft_literal){first + point, WEFT_GE, 1});
        weft_model_auxiliary(job->encoder.model, first + point);
    }
    for (uint32_t k = 0; k < graph->edges.count; k++)
        weft_tie_site(job, first + graph->point_count + k, graph->edges.items[k].is_used);
    weft_rulebook_own(job->encoder.book, owner);
    weft_graph_def def = {.count = count,
                          .first = first,
                          .links = link_sites(job, graph, sides),
                          .side_count = sides,
                          .words = 1,
                          .present = (const uint64_t *[]){&(uint64_t){2}}};
    if (def.links && count > 0)
        weft_post_connected(job->encoder.model, &def, NULL);
    return first;
}

static value call_connected_edges(const function_call *call) {
    network graph = {0};
    const star *stars = read_network(call, &graph);
    if (stars)
        post_connected(call->job, &graph, stars);
    return truth_value(call->job->encoder.yes);
}

// A line has no forks, and so many ends.
static value post_line(const function_call *call, int64_t end_count) {
    compiler *job = call->job;
    logic *encoder = &job->encoder;
    network graph = {0};
    const star *stars = read_network(call, &graph);
    weft_literal *ends = WEFT_NEW(job->in.pool, weft_literal, graph.point_count),
                 *visited = WEFT_NEW(job->in.pool, weft_literal, graph.point_count);
    if (has_failed(job) || !stars)
        return truth_value(encoder->yes);
    weft_var first = post_connected(job, &graph, stars);
    for (uint32_t point = 0; point < graph.point_count; point++) {
        weft_var degree = weft_logic_new_var(encoder, (weft_range){0, 2});
        weft_post_count(encoder->model, stars[point].items, stars[point].count, degree);
        ends[point] = (weft_literal){degree, WEFT_EQ, 1};
        visited[point] = (weft_literal){first + point, WEFT_GE, 1};
        weft_logic_all(encoder, &(weft_literal){degree, WEFT_GE, 1}, 1, visited[point]);
    }
    weft_logic_clause(encoder, visited, graph.point_count);
    weft_post_count(encoder->model, ends, graph.point_count,
                    weft_logic_constant(encoder, end_count));
    return truth_value(encoder->yes);
}

static value call_single_loop(const function_call *call) {
    return post_line(call, 0);
}

static value call_single_path(const function_call *call) {
    return post_line(call, 2);
}

const function weft_graph_functions[] = {
    {"connected", 1, 2, call_connected, FUNCTION_REQUIRED},
    {"connected_edges", 2, 2, call_connected_edges, FUNCTION_REQUIRED},
    {"single_loop", 2, 2, call_single_loop, FUNCTION_REQUIRED},
    {"single_path", 2, 2, call_single_path, FUNCTION_REQUIRED},
    {0},
};
