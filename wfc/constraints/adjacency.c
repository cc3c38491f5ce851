// The adjacency propagator: its tables, its state and its hooks.
#include "adjacency.h"

enum { MOST_TABLE_WORDS = 8, SUPPORT_MEMO_BYTES = 512 << 10 };

static const adjacency_kernels *best_kernels(const weft_store *store) {
#ifdef WEFT_BUILD_AVX2
    if (weft_store_has_avx2(store))
        return &weft_adjacency_kernels_avx2;
#endif
    (void)store;
    return &weft_adjacency_kernels;
}

static void *create(const weft_call *call) {
    const adjacency *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    uint32_t last = UINT32_MAX >> __builtin_clz(rule->cell_count);
    size_t room = rule->nibble_table ? 0 : rule->rules->value_count + 1;
    adjacency_state state = {
        .kernels = best_kernels(call->store),
        .queue.ring = weft_resize(pool, NULL, (size_t)last + 1, sizeof(weft_cell)),
        .queue.last = last,
        .queue.queued = WEFT_NEW(pool, uint8_t, rule->cell_count),
        .values = WEFT_NEW(pool, uint16_t, room),
        .classes = WEFT_NEW(pool, uint16_t, room),
        .tally = WEFT_NEW(pool, uint16_t, room),
    };
    weft_memo_init(&state.supports, pool, rule->words, rule->support_words, SUPPORT_MEMO_BYTES);
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

// Starting from the front again keeps a short queue in the processor's cache.
static void empty_queue(const weft_call *call) {
    cell_queue *queue = &((adjacency_state *)call->state)->queue;
    while (queue->head != queue->tail)
        dequeue(queue);
    queue->head = queue->tail = 0;
}

// Below full propagation only decided cells count, and at the lowest level only against each other.
static bool revise_from_decided(const weft_call *call, weft_cell cell, bool forward) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    weft_store *store = call->store;
    weft_spend(store, 1);
    if (!weft_is_decided(store, cell))
        return true;
    const uint64_t *mask = state->kernels->supports(rule, state, weft_view_of(store, cell).bits);
    for (uint32_t side = 0; side < rule->links.side_count; side++, mask += rule->words) {
        weft_cell other = link_at(&rule->links, cell, side);
        if (other == WEFT_NONE)
            continue;
        bool open = !weft_is_decided(store, other);
        if ((forward || !open) && !weft_narrow(store, other, mask, cell))
            return false;
        if (open && forward)
            enqueue(&state->queue, other);
    }
    return true;
}

static bool revise_weakly(const weft_call *call, bool forward) {
    cell_queue *queue = &((adjacency_state *)call->state)->queue;
    while (queue->head != queue->tail)
        if (!revise_from_decided(call, dequeue(queue), forward))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    size_t count = call->resumed ? 0 : call->from_scratch ? rule->cell_count : call->changed_count;
    for (size_t k = 0; k < count; k++)
        enqueue(&state->queue, call->from_scratch ? (weft_cell)k : call->changed[k]);
    weft_propagation level = weft_store_options(call->store)->propagation;
    bool consistent = level == WEFT_PROPAGATE_FULL
                          ? state->kernels->revise(call)
                          : revise_weakly(call, level == WEFT_PROPAGATE_FORWARD);
    if (!consistent || state->queue.head == state->queue.tail)
        empty_queue(call);
    return consistent;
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

static bool check(const weft_call *call) {
    return ((adjacency_state *)call->state)->kernels->check(call);
}

static const weft_propagator propagator = {
    .name = "the rules of what fits",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = empty_queue,
    .retract = retract,
    .wants_changes = true,
    .idempotent = true,
    .knows_levels = true,
};

static void add_partners(const adjacency *rule, uint32_t value, uint64_t *supports) {
    for (uint32_t side = 0; side < rule->links.side_count; side++, supports += rule->words) {
        const side_rules *beyond = &rule->rules->sides[side];
        const uint32_t *bounds = &beyond->partners.starts[beyond->class_of[value]];
        for (uint32_t k = bounds[0]; k < bounds[1]; k++)
            weft_bits_add(supports, beyond->partners.items[k]);
    }
}

static const uint64_t *make_nibble_table(const adjacency *rule, weft_pool *pool) {
    size_t value_count = rule->rules->value_count, row_words = rule->support_words;
    uint64_t *table = weft_alloc_words(pool, (value_count + 3) / 4 * 16 * row_words);
    for (uint32_t value = 0; table && value < value_count; value++) {
        uint64_t *rows = table + (size_t)value / 4 * 16 * row_words;
        size_t single = (size_t)1 << (value % 4);
        memset(rows + single * row_words, 0, row_words * sizeof *rows);
        add_partners(rule, value, rows + single * row_words);
        for (size_t lower = 1; lower < single; lower++) {
            weft_bits_copy(rows + (single + lower) * row_words, rows + single * row_words,
                           row_words);
            weft_bits_or(rows + (single + lower) * row_words, rows + lower * row_words, row_words);
        }
    }
    return table;
}

static const uint64_t *make_all_supports(const adjacency *rule, weft_pool *pool) {
    uint64_t *supports = WEFT_NEW(pool, uint64_t, rule->support_words);
    for (uint32_t side = 0; supports && side < rule->links.side_count; side++) {
        const side_rules *beyond = &rule->rules->sides[side];
        for (uint32_t k = 0; k < beyond->partners.starts[beyond->class_count]; k++)
            weft_bits_add(supports + side * rule->words, beyond->partners.items[k]);
    }
    return supports;
}

void weft_post_adjacency(weft_map *map) {
    uint32_t side_count = map->rules->side_count;
    adjacency rule = {
        .rules = map->rules,
        .cell_count = map->cell_count,
        .words = map->words,
        .support_words = (side_count * map->words + 3) / 4 * 4,
    };
    weft_links_build(&rule.links, map->pool, map->topology, side_count, map->anchors);
    if (map->words <= MOST_TABLE_WORDS)
        rule.nibble_table = make_nibble_table(&rule, map->pool);
    else
        rule.all_supports = make_all_supports(&rule, map->pool);
    weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}
