// The adjacency propagator: its state and its hooks.
#include "adjacency.h"

// A pass over the whole map queues this many cells at a time, and so leaves the queue's memory
// alone.
enum { SWEPT_AT_ONCE = 1 << 14 };

// With this many cells to revise, their consequences overlap enough for a sweep to pay.
enum { LEAST_SWEPT = 96 };

static const adjacency_kernels *best_kernels(const adjacency *rule, const weft_store *store) {
#ifdef WEFT_BUILD_AVX2
    if (weft_store_has_avx2(store))
        return rule->table.rows ? &weft_table_kernels_avx2 : &weft_class_kernels_avx2;
#endif
    (void)store;
    return rule->table.rows ? &weft_table_kernels : &weft_class_kernels;
}

static revision *best_near_kernel(const weft_store *store) {
#ifdef WEFT_BUILD_AVX2
    if (weft_store_has_avx2(store))
        return weft_revise_near_avx2;
#endif
    (void)store;
    return weft_revise_near;
}

static void *create(const weft_call *call) {
    const adjacency *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    uint32_t last = UINT32_MAX >> __builtin_clz(rule->cell_count);
    adjacency_state state = {
        .kernels = best_kernels(rule, call->store),
        .revise_near = best_near_kernel(call->store),
        .horizon = UINT32_MAX,
        .level = weft_store_options(call->store)->propagation,
        .queue.ring = weft_resize(pool, NULL, (size_t)last + 1, sizeof(weft_cell)),
        .queue.last = last,
        .queue.queued = weft_resize(pool, NULL, rule->cell_count, sizeof(uint8_t)),
        .supports = weft_alloc_words(pool, chunked(rule->support_words)),
        .values = WEFT_NEW(pool, uint16_t, rule->rules->value_count + 4),
    };
    if (!rule->table.rows) {
        state.earlier = weft_alloc_words(pool, KEPT_DOMAINS * rule->words);
        state.classes = WEFT_NEW(pool, uint32_t, rule->class_count + 1);
        state.intricate = WEFT_NEW(pool, uint16_t, rule->rules->value_count + 1);
        state.listed = WEFT_NEW(pool, uint8_t, rule->class_count);
    }
    if (rule->words > 2 && state.level == WEFT_PROPAGATE_FULL)
        weft_sweeper_init(&state.sweep, rule, pool);
    if (weft_pool_error(pool))
        return NULL;
    memset(state.queue.queued, IDLE, rule->cell_count);
    return weft_copy(pool, &state, 1, sizeof state);
}

static void drop_work(const weft_call *call) {
    adjacency_state *state = call->state;
    while (state->queue.head != state->queue.tail)
        dequeue(&state->queue);
    state->unswept = 0;
    weft_sweeper_clear(&state->sweep, call->data);
}

bool weft_revise_plainly(const weft_call *call) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    const uint64_t *domains = cell_domains(call);
    weft_cell cell = dequeue(&state->queue);
    const uint64_t *masks = state->kernels->supports(rule, state, domains + cell * rule->words);
    weft_narrowing list[WEFT_MAX_SIDES];
    const weft_narrowing *end =
        list_unsupported(list, domains, call->first, cell, links_of(&rule->links, cell), masks,
                         rule->links.side_count, rule->words);
    for (const weft_narrowing *next = list; next < end; next++)
        enqueue(&state->queue, next->var - call->first);
    state->revised = 1;
    return weft_narrow_all(call->store, list, (size_t)(end - list));
}

// Below full propagation only decided cells count, and at the lowest level only against each other.
static bool revise_from_decided(const weft_call *call, weft_cell cell, bool forward) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    weft_store *store = call->store;
    weft_spend(store, 1);
    if (!weft_is_decided(store, call->first + cell))
        return true;
    const uint64_t *mask =
        state->kernels->supports(rule, state, cell_domains(call) + cell * rule->words);
    for (uint32_t side = 0; side < rule->links.side_count; side++, mask += rule->words) {
        weft_cell other = link_at(&rule->links, cell, side);
        if (other == WEFT_NONE)
            continue;
        bool open = !weft_is_decided(store, call->first + other);
        if ((forward || !open) && !narrow_cell(call, other, mask, cell))
            return false;
        if (open && forward)
            enqueue(&state->queue, other);
    }
    return true;
}

WEFT_OUTLINE bool revise_weakly(const weft_call *call, bool forward) {
    cell_queue *queue = &((adjacency_state *)call->state)->queue;
    while (queue->head != queue->tail)
        if (!revise_from_decided(call, dequeue(queue), forward))
            return false;
    return true;
}

WEFT_OUTLINE void sweep_on(const adjacency *rule, adjacency_state *state) {
    for (size_t k = 0; k < SWEPT_AT_ONCE && state->unswept > 0; k++)
        enqueue(&state->queue, rule->cell_count - state->unswept--);
}

WEFT_INLINE bool revise(const weft_call *call) {
    const adjacency *rule = call->data;
    const adjacency_state *state = call->state;
    if (state->level != WEFT_PROPAGATE_FULL)
        return revise_weakly(call, state->level == WEFT_PROPAGATE_FORWARD);
    return state->horizon != UINT32_MAX && rule->value_rows ? state->revise_near(call)
                                                            : state->kernels->revise(call);
}

static bool is_for_sweeper(const adjacency_state *state, bool resumed) {
    if (resumed || !state->sweep.waiting)
        return state->sweep.count > 0;
    return state->horizon == UINT32_MAX &&
           state->unswept + state->queue.tail - state->queue.head >= LEAST_SWEPT;
}

static bool propagate(const weft_call *call) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    cell_queue *queue = &state->queue;
    if (!call->resumed && call->from_scratch)
        state->unswept = rule->cell_count;
    else if (!call->resumed)
        for (size_t k = 0; k < call->changed_count; k++)
            enqueue(queue, call->changed[k]);
    if (!call->resumed)
        state->horizon = weft_horizon(call->store);
    if (is_for_sweeper(state, call->resumed)) {
        bool consistent = weft_sweep(call);
        if (!consistent)
            drop_work(call);
        return consistent;
    }
    for (;; sweep_on(rule, state)) {
        if (!revise(call)) {
            drop_work(call);
            return false;
        }
        if (queue->head != queue->tail)
            return true; // paused
        // Starting from the front again keeps a short queue in the processor's cache.
        queue->head = queue->tail = 0;
        if (state->unswept == 0)
            return true;
    }
}

// The rim around a patch narrows it again.
static void retract(const weft_call *call) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    for (size_t k = 0; k < call->changed_count; k++) {
        const link_row *row = links_of(&rule->links, call->changed[k]);
        for (uint32_t side = 0; side < rule->links.side_count; side++)
            enqueue(&state->queue, call->changed[k] + row->offsets[side]);
    }
}

// The neighbour that is the cause has nothing left that the lost values would fit.
static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    if (deduction->var == WEFT_NONE || deduction->cause >= rule->cell_count)
        return false;
    const uint64_t *fitting = state->kernels->supports(rule, state, deduction->lost);
    for (uint32_t side = 0; side < rule->links.side_count; side++, fitting += rule->words)
        if (link_at(&rule->links, deduction->var - call->first, side) == deduction->cause &&
            !weft_bits_meet(cell_domains(call) + deduction->cause * rule->words, fitting,
                            rule->words)) {
            weft_because_lost(call->store, call->first + deduction->cause, fitting);
            return true;
        }
    return false;
}

static bool check(const weft_call *call) {
    return ((adjacency_state *)call->state)->kernels->check(call);
}

static const weft_propagator propagator = {
    .name = "the rules for neighbouring tiles",
    .reason = "these tiles cannot be neighbours",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = drop_work,
    .retract = retract,
    .explain = explain,
    .wants_changes = true,
    .exact = true,
    .idempotent = true,
    .knows_levels = true,
};

void weft_post_adjacency(weft_map *map) {
    uint32_t side_count = WEFT_MIN(
        map->rules->side_count, map->topology->graph ? map->topology->side_count : WEFT_MAX_SIDES);
    adjacency rule = {
        .rules = has_loose_adjacency(map) ? map->rules->loose : map->rules,
        .cell_count = map->cell_count,
        .words = map->words,
        .support_words = (side_count * map->words + 3) / 4 * 4,
    };
    weft_links_build(&rule.links, map->pool, map->topology, side_count, map->anchors);
    weft_adjacency_tables(&rule, map->pool);
    weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}
