// A rectangle of variables as a graph.
#include <weft/constraints.h>
#include <weft/graph.h>
#include <weft/refs.h>

enum { SIDES = 4, ROWS = 1 << SIDES };

// A row of links for each set of sides that lead somewhere.
static void fill_links(weft_graph_link links[ROWS][SIDES], uint32_t width) {
    const uint32_t offsets[SIDES] = {-width, 1, width, UINT32_MAX};
    for (uint32_t row = 0; row < ROWS; row++)
        for (uint32_t side = 0; side < SIDES; side++)
            links[row][side] =
                (weft_graph_link){offsets[side], row >> side & 1 ? side ^ 2 : WEFT_NONE};
}

weft_constraint weft_post_connected_grid(weft_model *model, const weft_connected_grid_def *def,
                                         const weft_connected_options *options) {
    weft_pool *pool = weft_model_error(model) ? NULL : weft_model_pool(model);
    if (!pool || !WEFT_POOL_CHECK_RESERVED(pool, weft_connected_grid_def, def) ||
        (options && !WEFT_POOL_CHECK_RESERVED(pool, weft_connected_options, options)))
        return WEFT_NONE;
    size_t count = (size_t)WEFT_MIN((uint64_t)def->width * def->height, WEFT_MAX_VARS + 1);
    if (count == 0)
        return weft_post_linear(model, NULL, NULL, 0, WEFT_EQ, 0);
    const weft_ref *first = weft_refs_of(model, def->vars ? def->vars : &def->first, 1);
    if (!first)
        return WEFT_NONE;
    uint8_t *row_of = WEFT_NEW(pool, uint8_t, count), *row = row_of;
    uint64_t *present = WEFT_NEW(pool, uint64_t, first->words);
    if (!row_of || !present)
        return WEFT_NONE;
    for (uint32_t y = 0; y < def->height && count <= WEFT_MAX_VARS; y++)
        for (uint32_t x = 0; x < def->width; x++)
            *row++ = (uint8_t)((y > 0) | (x + 1 < def->width) << 1 | (y + 1 < def->height) << 2 |
                               (x > 0) << 3);
    for (size_t k = 0; first->words > 0 && k < def->value_count; k++)
        if (def->values[k] >= first->base && def->values[k] <= weft_model_max(model, first->var))
            weft_bits_add(present, (size_t)(def->values[k] - first->base));
    weft_graph_link links[ROWS][SIDES];
    fill_links(links, def->width);
    weft_graph_def graph = {def->vars,
                            count,
                            def->first,
                            *links,
                            row_of,
                            SIDES,
                            .words = first->words,
                            .present = (const uint64_t *[]){present}};
    return weft_post_connected(model, &graph, options);
}
