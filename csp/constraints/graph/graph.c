// Checks and copies the definition of a graph, and posts the propagators that it needs.
#include "graph.h"

static uint32_t lane_bits_for(uint32_t lane_count) {
    return lane_count > 2 ? 2 : lane_count == 2;
}

static bool check_sizes(weft_pool *pool, const weft_graph_def *def) {
    if (!def || !def->present || def->words == 0 ||
        (!def->links && def->count > 0 && def->side_count > 0))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "a graph needs links and sets of values");
    if (def->lane_count > 1 && !def->open)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "lanes must say which sides they open");
    uint32_t lane_bits = lane_bits_for(def->lane_count);
    if (def->lane_count > WEFT_GRAPH_MAX_LANES ||
        def->side_count > (uint32_t)WEFT_GRAPH_MAX_SIDES >> lane_bits ||
        def->count > (UINT32_MAX - 1) >> lane_bits)
        return weft_pool_fail(pool, WEFT_ERROR_LIMIT,
                              "the graph has too many sites, sides or lanes");
    return WEFT_POOL_CHECK_RESERVED(pool, weft_graph_def, def);
}

static bool copy_sites(weft_pool *pool, const weft_graph_def *def, graph *shape) {
    size_t rows = def->row_of ? 0 : def->count;
    for (size_t site = 0; def->row_of && site < def->count; site++)
        rows = WEFT_MAX(rows, def->row_of[site] + (size_t)1);
    shape->links = weft_copy(pool, def->links, rows * def->side_count, sizeof *def->links);
    if (def->row_of)
        shape->row_of = weft_copy(pool, def->row_of, def->count, sizeof *def->row_of);
    if (def->vars)
        shape->vars = weft_copy(pool, def->vars, def->count, sizeof *def->vars);
    return weft_pool_ok(pool, NULL);
}

static bool leads_back(const graph *shape, uint32_t site, uint32_t side) {
    weft_graph_link link = links_at(shape, site)[side];
    uint32_t far = site + link.offset;
    if (far >= shape->site_count || link.back >= shape->side_count ||
        (far == site && link.back == side))
        return false;
    weft_graph_link back = links_at(shape, far)[link.back];
    return far + back.offset == site && back.back == side;
}

static bool check_links(weft_pool *pool, const graph *shape) {
    for (uint32_t site = 0; site < shape->site_count; site++)
        for (uint32_t side = 0; side < shape->side_count; side++)
            if (links_at(shape, site)[side].back != WEFT_NONE && !leads_back(shape, site, side))
                return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                                      "side %u of site %u has no link that leads back", side, site);
    return true;
}

// The values in both sets, of which a missing one is empty, and the rest.
static value_sets split_values(weft_pool *pool, size_t words, const uint64_t *some,
                               const uint64_t *others) {
    uint64_t *yes = WEFT_NEW(pool, uint64_t, words), *no = WEFT_NEW(pool, uint64_t, words);
    for (size_t k = 0; yes && no && k < words; k++) {
        yes[k] = some && others ? some[k] & others[k] : 0;
        no[k] = ~yes[k];
    }
    return (value_sets){yes, no};
}

static bool copy_values(weft_pool *pool, const weft_graph_def *def, graph *shape) {
    for (uint32_t lane = 0; lane < 1U << shape->lane_bits; lane++) {
        const uint64_t *present = lane < WEFT_MAX(def->lane_count, 1) ? def->present[lane] : NULL;
        shape->present[lane] = split_values(pool, def->words, present, present);
        for (uint32_t side = 0; side < def->side_count; side++)
            shape->open[lane][side] = def->open && present
                                          ? split_values(pool, def->words, present,
                                                         def->open[lane * def->side_count + side])
                                          : shape->present[lane];
    }
    return weft_pool_ok(pool, NULL);
}

static graph *compile(weft_pool *pool, const weft_graph_def *def) {
    graph *shape = check_sizes(pool, def) ? WEFT_NEW(pool, graph, 1) : NULL;
    if (!shape)
        return NULL;
    shape->first = def->first;
    shape->site_count = (uint32_t)def->count;
    shape->side_count = def->side_count;
    shape->lane_bits = lane_bits_for(def->lane_count);
    shape->node_count = shape->site_count << shape->lane_bits;
    shape->words = def->words;
    shape->by_sides = def->open != NULL;
    shape->bounds = (graph_bounds){0, UINT32_MAX, 0, UINT32_MAX, 0, UINT32_MAX};
    bool done =
        copy_sites(pool, def, shape) && check_links(pool, shape) && copy_values(pool, def, shape);
    return done ? shape : NULL;
}

static weft_constraint post(weft_model *model, const graph *shape,
                            const weft_propagator *propagator, bool continues) {
    return weft_post(model, &(weft_constraint_def){
                                .propagator = propagator,
                                .data = shape,
                                .vars = shape->vars,
                                .count = shape->site_count,
                                .first = shape->first,
                                .continues = continues,
                            });
}

static void ban_loops_if_asked(weft_model *model, const graph *shape) {
    if (!shape->no_loops)
        return;
    post(model, shape, &weft_no_loops_propagator, true);
    if (shape->by_sides)
        weft_post_few_forks(model, shape);
}

weft_constraint weft_post_connected(weft_model *model, const weft_graph_def *def,
                                    const weft_connected_options *options) {
    graph *shape = weft_model_error(model) ? NULL : compile(weft_model_pool(model), def);
    if (!shape || (options && !WEFT_POOL_CHECK_RESERVED(weft_model_pool(model),
                                                        weft_connected_options, options)))
        return WEFT_NONE;
    shape->no_loops = options && options->no_loops;
    weft_constraint posted = post(model, shape, &weft_connected_propagator, false);
    ban_loops_if_asked(model, shape);
    if (options && options->no_dead_ends)
        post(model, shape, &weft_no_dead_ends_propagator, true);
    return weft_model_error(model) ? WEFT_NONE : posted;
}

static uint32_t maximum(uint32_t max, bool given) {
    return given || max > 0 ? max : UINT32_MAX;
}

static bool set_bounds(weft_pool *pool, graph *shape, const weft_regions_options *options) {
    shape->no_loops = options->no_loops;
    shape->bounds = (graph_bounds){
        options->min,       maximum(options->max, options->has_max),
        options->min_size,  maximum(options->max_size, options->has_max_size),
        options->min_loops, maximum(options->max_loops, options->has_max_loops),
    };
    if (shape->bounds.least_loops == 0 && shape->bounds.most_loops == UINT32_MAX)
        return true;
    shape->face_length = options->face_length;
    return options->face_length == 0 ||
           (options->face_length >= 3 && shape->side_count > 0 &&
            shape->side_count % options->face_length == 0) ||
           weft_pool_fail(pool, WEFT_ERROR_INPUT,
                          "the length of a face must be 3 or more, and divide the number of sides");
}

weft_constraint weft_post_regions(weft_model *model, const weft_graph_def *def,
                                  const weft_regions_options *options) {
    weft_pool *pool = weft_model_error(model) ? NULL : weft_model_pool(model);
    graph *shape = pool ? compile(pool, def) : NULL;
    options = options ? options : &(const weft_regions_options){0};
    if (!shape || !WEFT_POOL_CHECK_RESERVED(pool, weft_regions_options, options) ||
        !set_bounds(pool, shape, options))
        return WEFT_NONE;
    weft_constraint posted = post(model, shape, &weft_regions_propagator, options->continues);
    ban_loops_if_asked(model, shape);
    return weft_model_error(model) ? WEFT_NONE : posted;
}

uint32_t weft_graph_site(const graph *shape, weft_var var) {
    if (!shape->vars)
        return var - shape->first < shape->site_count ? var - shape->first : WEFT_NONE;
    uint32_t low = 0;
    for (uint32_t end = shape->site_count; low < end;) {
        uint32_t middle = low + (end - low) / 2;
        if (shape->vars[middle] < var)
            low = middle + 1;
        else
            end = middle;
    }
    return low < shape->site_count && shape->vars[low] == var ? low : WEFT_NONE;
}

static bool view_block(graph_view *view) {
    const graph *shape = &view->shape;
    size_t last = shape->site_count - 1;
    weft_view low = weft_view_of(view->store, shape->first);
    weft_view high = weft_view_of(view->store, shape->first + (weft_var)last);
    view->block = low.bits;
    return low.bits && low.words == shape->words && low.base == high.base &&
           high.bits == low.bits + last * low.words;
}

static bool view_each(graph_view *view) {
    const graph *shape = &view->shape;
    int64_t base = weft_view_of(view->store, shape->vars[0]).base;
    view->domains = WEFT_NEW(weft_store_pool(view->store), const uint64_t *, shape->site_count);
    for (uint32_t site = 0; view->domains && site < shape->site_count; site++) {
        weft_view each = weft_view_of(view->store, shape->vars[site]);
        if (!each.bits || each.words != shape->words || each.base != base)
            return false;
        view->domains[site] = each.bits;
    }
    return view->domains != NULL;
}

bool weft_graph_view(graph_view *view, const weft_call *call) {
    *view = (graph_view){.shape = *(const graph *)call->data, .store = call->store};
    return view->shape.site_count == 0 || (view->shape.vars ? view_each(view) : view_block(view)) ||
           weft_pool_fail(weft_store_pool(call->store), WEFT_ERROR_INPUT,
                          "a graph's variables must be narrow, with the same bounds");
}
