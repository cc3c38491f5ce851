// A constraint for islands whose anchors could be anywhere, as while a puzzle is invented. It looks
// only at the land that is certain, which is weak but cheap.
#include "compiler.h"

typedef struct chart {
    weft_var land; // the first of a Boolean for each cell
    const weft_var *sizes;
    uint32_t width, height;
    int64_t largest;
} chart;

// The island that was surveyed last.
typedef struct island {
    uint32_t *cells, *shore; // the second are the cells beside it
    uint32_t *seen;          // by cell: the survey that met it last
    bool *is_charted;        // by cell
    uint32_t count, shore_count, survey, anchor;
    bool is_closed;
} island;

// What a deduction rests on, besides the island's cells. A cause is one of these and a cell.
enum { BY_AREA, BY_ANCHOR, BY_SHORE, GROUNDS };

static void *create(const weft_call *call) {
    const chart *map = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    size_t count = (size_t)map->width * map->height;
    island state = {WEFT_NEW(pool, uint32_t, count), WEFT_NEW(pool, uint32_t, count),
                    WEFT_NEW(pool, uint32_t, count), .is_charted = WEFT_NEW(pool, bool, count)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static void meet(const weft_call *call, uint32_t cell) {
    const chart *map = call->data;
    island *found = call->state;
    if (found->seen[cell] == found->survey)
        return;
    found->seen[cell] = found->survey;
    if (weft_min(call->store, map->land + cell) == 0) {
        found->shore[found->shore_count++] = cell;
        found->is_closed &= weft_max(call->store, map->land + cell) == 0;
        return;
    }
    found->cells[found->count++] = cell;
    found->is_charted[cell] = true;
    if (found->anchor == WEFT_NONE && weft_min(call->store, map->sizes[cell]) > 0)
        found->anchor = cell;
}

static const island *survey(const weft_call *call, uint32_t start) {
    const chart *map = call->data;
    island *found = call->state;
    uint32_t width = WEFT_MAX(map->width, 1);
    if (++found->survey == 0) {
        memset(found->seen, 0, (size_t)map->width * map->height * sizeof *found->seen);
        found->survey = 1;
    }
    found->count = found->shore_count = 0;
    found->anchor = WEFT_NONE;
    found->is_closed = true;
    meet(call, start);
    for (uint32_t done = 0; done < found->count; done++) {
        uint32_t cell = found->cells[done], x = cell % width, y = cell / width;
        meet(call, cell - (x > 0));
        meet(call, cell + (x + 1 < map->width));
        meet(call, y > 0 ? cell - map->width : cell);
        meet(call, y + 1 < map->height ? cell + map->width : cell);
    }
    return found;
}

static bool limit_area(const weft_call *call, const island *found, int64_t most, uint32_t cause) {
    const chart *map = call->data;
    if (found->count > most)
        return weft_fail(call->store, cause);
    for (uint32_t k = 0; found->count == most && k < found->shore_count; k++)
        if (!weft_set_max(call->store, map->land + found->shore[k], 0, cause))
            return false;
    return true;
}

static bool follow_anchor(const weft_call *call, const island *found, uint32_t cause) {
    const chart *map = call->data;
    weft_var size = map->sizes[found->anchor];
    for (uint32_t k = 0; k < found->count; k++)
        if (found->cells[k] != found->anchor &&
            !weft_set_max(call->store, map->sizes[found->cells[k]], 0, cause + BY_ANCHOR))
            return false;
    return weft_set_min(call->store, size, found->count, cause + BY_ANCHOR) &&
           (found->is_closed
                ? weft_set_max(call->store, size, found->count, cause + BY_SHORE)
                : limit_area(call, found, weft_max(call->store, size), cause + BY_ANCHOR));
}

static bool find_anchor(const weft_call *call, const island *found, uint32_t cause) {
    const chart *map = call->data;
    weft_var last = WEFT_NONE;
    uint32_t count = 0;
    for (const uint32_t *cell = found->cells; cell < found->cells + found->count; cell++)
        if (weft_has(call->store, map->sizes[*cell], found->count)) {
            last = map->sizes[*cell];
            count++;
        }
    return count == 0 ? weft_fail(call->store, cause)
                      : count > 1 || weft_set_min(call->store, last, 1, cause);
}

static bool propagate(const weft_call *call) {
    const chart *map = call->data;
    bool *is_charted = ((island *)call->state)->is_charted;
    uint32_t count = map->width * map->height;
    memset(is_charted, 0, count);
    weft_spend(call->store, count / 4);
    for (uint32_t cell = 0; cell < count; cell++) {
        if (is_charted[cell] || weft_min(call->store, map->land + cell) == 0)
            continue;
        const island *found = survey(call, cell);
        uint32_t cause = cell * GROUNDS;
        if (found->anchor != WEFT_NONE ? !follow_anchor(call, found, cause)
            : found->is_closed         ? !find_anchor(call, found, cause + BY_SHORE)
                                       : !limit_area(call, found, map->largest, cause + BY_AREA))
            return false;
    }
    return true;
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const chart *map = call->data;
    const island *found = survey(call, deduction->cause / GROUNDS);
    uint32_t grounds = deduction->cause % GROUNDS;
    for (const uint32_t *cell = found->cells; cell < found->cells + found->count; cell++) {
        weft_because_at_least(call->store, map->land + *cell, 1);
        if (grounds == BY_SHORE || (grounds == BY_ANCHOR && *cell == found->anchor))
            weft_because_domain(call->store, map->sizes[*cell]);
    }
    for (uint32_t k = 0; grounds == BY_SHORE && k < found->shore_count; k++)
        weft_because_at_most(call->store, map->land + found->shore[k], 0);
    return true;
}

static const weft_propagator propagator = {
    .name = "islands",
    .check = propagate,
    .propagate = propagate,
    .create = create,
    .explain = explain,
    .priority = WEFT_PRIORITY_LATE,
};

void weft_post_loose_islands(compiler *job, const weft_literal *is_land, const weft_var *sizes,
                             uint32_t width, uint32_t height) {
    weft_model *model = job->encoder.model;
    weft_pool *pool = weft_model_pool(model);
    uint32_t count = width * height;
    job->is_loose = true;
    weft_var *scope = WEFT_NEW(pool, weft_var, 2 * (size_t)count);
    chart map = {weft_model_block(model, count, 0, 1), scope, width, height, 0};
    for (uint32_t cell = 0; scope && cell < count; cell++) {
        scope[cell] = sizes[cell];
        scope[count + cell] = map.land + cell;
        map.largest = WEFT_MAX(map.largest, weft_logic_range(&job->encoder, sizes[cell]).max);
        weft_tie_site(job, map.land + cell, is_land[cell]);
        weft_logic_clause(&job->encoder, (weft_literal[]){is_land[cell], {sizes[cell], WEFT_LE, 0}},
                          2);
    }
    const chart *data = weft_copy(pool, &map, 1, sizeof map);
    if (data && scope)
        weft_post(model, &(weft_constraint_def){.propagator = &propagator,
                                                .data = data,
                                                .vars = scope,
                                                .count = 2 * (size_t)count});
}
