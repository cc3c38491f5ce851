// The functions about the sizes of a grid's regions.
//
// Each region has one *anchor*. A cell that may be one gets a window of Booleans, as far round it
// as its region could reach, which say what belongs to that region. They are connected and counted,
// so the solver can learn from each step, as it could not from one constraint on the whole grid.
#include <stdlib.h>

#include "compiler.h"

enum { EAST, SOUTH, WAYS };
enum { MOST_STEPPED = 16 }; // cells of a region that post_steps is worth its clauses for

typedef WEFT_ARRAY(weft_literal) literal_list;

typedef struct division {
    compiler *job;
    const char *at;
    uint32_t width, height;
    weft_literal *is_in;     // by cell: whether it is in any region
    weft_literal *is_joined; // by cell and way: whether the next cell is in the same
    literal_list *places;    // by cell: that it is in each of the regions that could have it
    bool anchors_come_first; // in reading order, of their regions' cells
} division;

typedef struct window {
    uint32_t anchor, reach, left, top, width, height;
    weft_var first;
} window;

static uint32_t row_of(const division *grid, uint32_t cell) {
    return cell / WEFT_MAX(grid->width, 1);
}

static uint32_t column_of(const division *grid, uint32_t cell) {
    return cell - row_of(grid, cell) * grid->width;
}

static uint32_t distance(const division *grid, uint32_t one, uint32_t other) {
    return (uint32_t)(abs((int)column_of(grid, one) - (int)column_of(grid, other)) +
                      abs((int)row_of(grid, one) - (int)row_of(grid, other)));
}

static weft_literal belongs(const division *grid, const window *near, uint32_t cell) {
    if (distance(grid, near->anchor, cell) > near->reach ||
        (grid->anchors_come_first && cell < near->anchor))
        return grid->job->encoder.no;
    uint32_t x = column_of(grid, cell) - near->left, y = row_of(grid, cell) - near->top;
    return (weft_literal){near->first + y * near->width + x, WEFT_GE, 1};
}

// The cell beyond, or WEFT_NONE.
static uint32_t next_cell(const division *grid, uint32_t cell, uint32_t way) {
    if (way == EAST)
        return column_of(grid, cell) + 1 < grid->width ? cell + 1 : WEFT_NONE;
    return row_of(grid, cell) + 1 < grid->height ? cell + grid->width : WEFT_NONE;
}

// Two neighbours are both in the region or neither if they are joined, and not both if they are
// not.
static void post_border(const division *grid, const window *near, uint32_t cell, uint32_t way) {
    uint32_t other = next_cell(grid, cell, way);
    if (other == WEFT_NONE)
        return;
    logic *encoder = &grid->job->encoder;
    weft_literal a = belongs(grid, near, cell), b = belongs(grid, near, other),
                 joined = grid->is_joined[cell * WAYS + way];
    weft_logic_clause(encoder, (weft_literal[]){weft_negated(joined), weft_negated(a), b}, 3);
    weft_logic_clause(encoder, (weft_literal[]){weft_negated(joined), a, weft_negated(b)}, 3);
    weft_logic_clause(encoder, (weft_literal[]){joined, weft_negated(a), weft_negated(b)}, 3);
}

static window window_of(const division *grid, uint32_t anchor, int64_t largest) {
    uint32_t reach = (uint32_t)WEFT_MIN(largest, (int64_t)grid->width * grid->height) - 1;
    uint32_t x = column_of(grid, anchor), y = row_of(grid, anchor);
    window near = {anchor, reach, x - WEFT_MIN(x, reach + 1), y - WEFT_MIN(y, reach + 1), 0, 0, 0};
    near.width = WEFT_MIN(x + reach + 1, grid->width) - near.left;
    near.height = WEFT_MIN(y + reach + 1, grid->height) - near.top;
    return near;
}

static uint32_t cell_at(const division *grid, const window *near, uint32_t place) {
    return (near->top + place / near->width) * grid->width + near->left + place % near->width;
}

// The members at each distance from the anchor are counted apart, so that one far away pays at once
// for those that must lead to it.
static void post_rings(const division *grid, const window *near, weft_var size) {
    compiler *job = grid->job;
    weft_model *model = job->encoder.model;
    uint32_t count = WEFT_MIN(near->reach + 1, near->width + near->height);
    literal_list *rings = WEFT_NEW(job->in.pool, literal_list, count);
    weft_var *vars = WEFT_NEW(job->in.pool, weft_var, count + 1);
    int64_t *signs = WEFT_NEW(job->in.pool, int64_t, count + 1);
    if (!rings || !vars || !signs)
        return;
    for (uint32_t place = 0; place < near->width * near->height; place++) {
        uint32_t cell = cell_at(grid, near, place), ring = distance(grid, near->anchor, cell);
        if (ring < count)
            (void)WEFT_PUSH(job->in.pool, rings[ring], belongs(grid, near, cell));
    }
    for (uint32_t ring = 0; ring < count; ring++) {
        vars[ring] = weft_logic_new_var(&job->encoder, (weft_range){0, near->reach + 1 - ring});
        signs[ring] = 1;
        weft_post_count(model, rings[ring].items, rings[ring].count, vars[ring]);
        if (ring > 0)
            weft_post_clause(
                model, (weft_literal[]){{vars[ring], WEFT_LE, 0}, {vars[ring - 1], WEFT_GE, 1}}, 2);
    }
    vars[count] = size;
    signs[count] = -1;
    weft_post_linear(model, signs, vars, count + 1, WEFT_EQ, 0);
}

// A member is within so many steps of the anchor just if a neighbour is within one less. On a grid
// the steps to a cell are all odd or all even.
static void post_steps_to(logic *encoder, const window *near, weft_var steps, uint32_t place,
                          uint32_t least) {
    uint32_t x = place % near->width, y = place / near->width;
    weft_var own = steps + place;
    weft_var beside[] = {x > 0 ? own - 1 : WEFT_NONE, x + 1 < near->width ? own + 1 : WEFT_NONE,
                         y > 0 ? own - near->width : WEFT_NONE,
                         y + 1 < near->height ? own + near->width : WEFT_NONE};
    weft_literal is_out = {near->first + place, WEFT_LE, 0};
    for (uint32_t within = least; within <= near->reach; within += 2) {
        weft_literal ways[WEFT_LENGTH(beside) + 1] = {{own, WEFT_GE, within + 1}};
        size_t count = 1;
        for (size_t k = 0; k < WEFT_LENGTH(beside); k++)
            if (beside[k] != WEFT_NONE)
                ways[count++] = (weft_literal){beside[k], WEFT_LE, within - 1};
        weft_logic_clause(encoder, ways, count);
        for (size_t k = 1; k < count; k++)
            weft_logic_clause(
                encoder, (weft_literal[]){weft_negated(ways[k]), is_out, weft_negated(*ways)}, 3);
        if (within < near->reach)
            weft_logic_clause(encoder, &(weft_literal){own, WEFT_NE, within + 1}, 1);
    }
}

// Connects a region by each member's steps from the anchor. That also shows which cells are too far
// by the ways that are left, but takes many clauses.
static void post_steps(const division *grid, const window *near) {
    logic *encoder = &grid->job->encoder;
    uint32_t count = near->width * near->height, beyond = near->reach + 1;
    weft_var steps = weft_model_block(encoder->model, count, 0, beyond);
    for (uint32_t place = 0; place < count; place++) {
        uint32_t least = WEFT_MIN(distance(grid, near->anchor, cell_at(grid, near, place)), beyond);
        weft_model_auxiliary(encoder->model, steps + place);
        weft_logic_all(encoder, &(weft_literal){steps + place, WEFT_LE, near->reach}, 1,
                       (weft_literal){near->first + place, WEFT_GE, 1});
        weft_logic_clause(encoder, &(weft_literal){steps + place, least ? WEFT_GE : WEFT_LE, least},
                          1);
        if (least > 0)
            post_steps_to(encoder, near, steps, place, least);
    }
}

static void post_member(division *grid, const window *near, uint32_t place) {
    logic *encoder = &grid->job->encoder;
    uint32_t cell = cell_at(grid, near, place);
    weft_literal member = belongs(grid, near, cell), site = {near->first + place, WEFT_GE, 1};
    weft_model_auxiliary(encoder->model, site.var);
    post_border(grid, near, cell, EAST);
    post_border(grid, near, cell, SOUTH);
    if (member.var != site.var) {
        weft_logic_clause(encoder, (weft_literal[]){weft_negated(site)}, 1);
        return;
    }
    weft_logic_clause(encoder, (weft_literal[]){weft_negated(member), grid->is_in[cell]}, 2);
    (void)WEFT_PUSH(grid->job->in.pool, grid->places[cell], member);
}

// The region round a cell has `size` cells. With 0, the cell is no anchor.
static void post_region(division *grid, uint32_t anchor, weft_var size) {
    logic *encoder = &grid->job->encoder;
    weft_range sizes = weft_logic_range(encoder, size);
    window near = window_of(grid, anchor, sizes.max);
    uint32_t count = near.width * near.height;
    if (!weft_take_steps(grid->job, grid->at, 16 * (uint64_t)count))
        return;
    near.first = weft_model_block(encoder->model, count, 0, 1);
    if (sizes.min == 0)
        weft_model_weights(encoder->model, near.first, (double[]){1, 0});
    for (uint32_t place = 0; place < count; place++)
        post_member(grid, &near, place);
    weft_logic_clause(encoder, (weft_literal[]){{size, WEFT_LE, 0}, belongs(grid, &near, anchor)},
                      2);
    post_rings(grid, &near, size);
    if (sizes.min > 0 && sizes.max <= MOST_STEPPED)
        post_steps(grid, &near);
    else
        weft_post_connected_grid(
            encoder->model,
            &(weft_connected_grid_def){
                NULL, near.first, near.width, near.height, &(int64_t){1}, 1, {0}},
            NULL);
}

static void post_partition(division *grid) {
    logic *encoder = &grid->job->encoder;
    for (uint32_t cell = 0; cell < grid->width * grid->height && !has_failed(grid->job); cell++)
        weft_post_count(encoder->model, grid->places[cell].items, grid->places[cell].count,
                        weft_logic_var_of(encoder, grid->is_in[cell]));
}

static bool open_division(division *grid, const function_call *call, grid_value given) {
    weft_pool *pool = call->job->in.pool;
    size_t count = given.cells.count;
    // The turns of plain backtracking that a puzzle usually gets are wasted on regions.
    weft_options learning = weft_puzzle_defaults;
    learning.recovery = WEFT_RECOVER_LEARN;
    weft_model_defaults(call->job->encoder.model, &learning);
    *grid = (division){call->job,
                       call->at,
                       given.width,
                       given.height,
                       WEFT_NEW(pool, weft_literal, count),
                       WEFT_NEW(pool, weft_literal, count * WAYS),
                       WEFT_NEW(pool, literal_list, count),
                       false};
    return !has_failed(call->job) && grid->is_in && grid->is_joined && grid->places;
}

static void post_islands(division *grid, const weft_var *sizes) {
    compiler *job = grid->job;
    uint32_t count = grid->width * grid->height;
    for (uint32_t k = 0; k < count * WAYS; k++) {
        uint32_t other = next_cell(grid, k / WAYS, k % WAYS);
        if (other != WEFT_NONE)
            grid->is_joined[k] = weft_all(
                job, (weft_literal[]){grid->is_in[k / WAYS], grid->is_in[other]}, 2, false);
    }
    for (uint32_t cell = 0; cell < count && !has_failed(job); cell++)
        if (weft_logic_range(&job->encoder, sizes[cell]).max > 0)
            post_region(grid, cell, sizes[cell]);
    post_partition(grid);
}

// Each island has one cell with a size above 0, which is its anchor.
static value call_islands(const function_call *call) {
    compiler *job = call->job;
    grid_value land = weft_grid_argument(call, 0), given = weft_grid_argument(call, 1);
    weft_var *sizes = WEFT_NEW(job->in.pool, weft_var, given.cells.count);
    uint32_t anchors = 0;
    division grid;
    if (land.width != given.width || land.height != given.height)
        weft_source_fail(&job->in, call->at, "the two grids must have the same shape");
    if (!open_division(&grid, call, land) || !sizes)
        return truth_value(job->encoder.yes);
    for (uint32_t cell = 0; cell < land.cells.count && !has_failed(job); cell++) {
        grid.is_in[cell] = weft_as_truth(job, call->at, land.cells.items[cell]);
        sizes[cell] =
            weft_as_var(job, call->at, weft_as_sum(job, call->at, given.cells.items[cell]));
        weft_logic_clause(&job->encoder, &(weft_literal){sizes[cell], WEFT_GE, 0}, 1);
        anchors += weft_logic_range(&job->encoder, sizes[cell]).max > 0;
    }
    if (!has_failed(job) && anchors > (land.cells.count + 1) / 2)
        weft_post_loose_islands(job, grid.is_in, sizes, grid.width, grid.height);
    else if (!has_failed(job))
        post_islands(&grid, sizes);
    return truth_value(job->encoder.yes);
}

static value rows_of(compiler *job, const value *cells, uint32_t width, uint32_t height) {
    value *rows = WEFT_NEW(job->in.pool, value, height);
    for (uint32_t y = 0; rows && y < height; y++)
        rows[y] = list_value(cells + y * width, width);
    return list_value(rows, height);
}

// Cells that are joined have the same size, and an anchor's is that of its region.
static void post_sizes(division *grid, weft_var first, int64_t largest) {
    logic *encoder = &grid->job->encoder;
    for (uint32_t cell = 0; cell < grid->width * grid->height && !has_failed(grid->job); cell++) {
        weft_var size = weft_logic_new_var(encoder, (weft_range){0, largest});
        post_region(grid, cell, size);
        weft_post_linear_if(encoder->model, (weft_literal){size, WEFT_GE, 1}, (int64_t[]){1, -1},
                            (weft_var[]){size, first + cell}, 2, WEFT_EQ, 0);
        for (uint32_t way = EAST; way < WAYS; way++)
            if (next_cell(grid, cell, way) != WEFT_NONE)
                weft_post_linear_if(
                    encoder->model, grid->is_joined[cell * WAYS + way], (int64_t[]){1, -1},
                    (weft_var[]){first + cell, first + next_cell(grid, cell, way)}, 2, WEFT_EQ, 0);
    }
    post_partition(grid);
}

// A region is of cells that touch and are equal, and its anchor is the first of them.
static value call_region_sizes(const function_call *call) {
    compiler *job = call->job;
    grid_value given = weft_grid_argument(call, 0);
    uint32_t count = given.cells.count;
    int64_t largest = call->count > 1 ? weft_as_known(job, call->at, call->arguments[1]) : count;
    value *sizes = WEFT_NEW(job->in.pool, value, count);
    division grid;
    if (largest < 1 && count > 0)
        weft_source_fail(&job->in, call->at, "a region has at least one cell");
    if (!open_division(&grid, call, given) || !sizes)
        return list_value(NULL, 0);
    grid.anchors_come_first = true;
    largest = WEFT_MIN(largest, count);
    for (uint32_t k = 0; k < count * WAYS; k++) {
        uint32_t other = next_cell(&grid, k / WAYS, k % WAYS);
        grid.is_in[k / WAYS] = job->encoder.yes;
        if (other != WEFT_NONE)
            grid.is_joined[k] = weft_compare(job, call->at, given.cells.items[k / WAYS],
                                             "==", given.cells.items[other], false);
    }
    weft_var first = (weft_var)weft_model_var_count(job->encoder.model);
    for (uint32_t cell = 0; cell < count; cell++)
        sizes[cell] =
            weft_var_value(job, weft_logic_new_var(&job->encoder, (weft_range){1, largest}));
    post_sizes(&grid, first, largest);
    return rows_of(job, sizes, given.width, given.height);
}

const function weft_region_functions[] = {
    {"islands", 2, 2, call_islands, FUNCTION_REQUIRED},
    {"region_sizes", 1, 2, call_region_sizes, FUNCTION_PLAIN},
    {0},
};
