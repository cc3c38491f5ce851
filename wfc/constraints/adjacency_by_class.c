// Adjacency's inner loop for large sets. It works from the classes of the values that a cell has
// just lost, or of those that it has left if they are fewer.
#include "adjacency.h"

// Lists the values that are in `set` and not in `except`, which may be NULL.
static size_t list_values(const uint64_t *set, const uint64_t *except, size_t words,
                          uint16_t *values) {
    uint16_t *end = values;
    for (size_t word = 0; word < words; word++) {
        uint64_t bits = set[word] & ~(except ? except[word] : 0);
        uint16_t *next = end;
        end += __builtin_popcountll(bits);
        // Most words have two members at most, and then take no branch that could be mispredicted.
        do {
            for (int k = 0; k < 2; k++, bits &= bits - 1)
                *next++ = (uint16_t)(word * 64 + (size_t)__builtin_ctzll(bits | UINT64_C(1) << 63));
        } while (bits);
    }
    return (size_t)(end - values);
}

// Lists the classes that the listed values have on a side, each once.
static size_t list_classes(const adjacency *rule, adjacency_state *state, uint32_t side,
                           const uint16_t *values, size_t value_count) {
    const uint32_t *class_of = rule->class_of + (size_t)side * rule->rules->value_count;
    uint32_t *classes = state->classes;
    uint8_t *listed = state->listed;
    size_t count = 0;
    listed[0] = true;
    for (size_t k = 0; k < value_count; k++) {
        uint32_t index = class_of[values[k]];
        classes[count] = index;
        count += !listed[index];
        listed[index] = true;
    }
    for (size_t k = 0; k < count; k++)
        listed[classes[k]] = false;
    return count;
}

WEFT_INLINE bool has_any(const uint64_t *domain, const value_four *four) {
    uint64_t any = 0;
    for (int k = 0; k < 4; k++)
        any |= domain[four->values[k] / 64] >> (four->values[k] % 64);
    return any & 1;
}

// Keeps in the list the classes that have no member left in the domain.
static size_t keep_extinct(const adjacency *rule, const uint64_t *domain, uint32_t *classes,
                           size_t count) {
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        const four_list *members = &rule->classes[classes[k]].members;
        bool alive = has_any(domain, &members->first);
        for (uint32_t more = members->more; (more < members->end) & !alive; more++)
            alive = has_any(domain, &rule->fours[more]);
        classes[kept] = classes[k];
        kept += !alive;
    }
    return kept;
}

WEFT_INLINE void add_four(uint64_t *set, value_four four) {
    for (int k = 0; k < 4; k++)
        weft_bits_add(set, four.values[k]);
}

static void add_partners(const adjacency *rule, const uint32_t *classes, size_t count,
                         uint64_t *set) {
    for (size_t k = 0; k < count; k++) {
        four_list partners = rule->classes[classes[k]].partners;
        add_four(set, partners.first);
        for (uint32_t more = partners.more; more < partners.end; more++)
            add_four(set, rule->fours[more]);
    }
}

// Adds to `set` the partners of the lost values' small classes that have died out, and lists the
// values whose classes need a closer look. It takes no branch.
static size_t add_plain_losses(const loss *losses, const uint64_t *domain, const uint16_t *lost,
                               size_t lost_count, uint64_t *set, uint16_t *intricate) {
    size_t count = 0;
    for (size_t k = 0; k < lost_count; k++) {
        const loss *of = &losses[lost[k]];
        uint64_t alone = !weft_bits_has(domain, of->sibling), plain = alone & ~of->intricate;
        set[of->partners[0] / 64] |= plain << of->partners[0] % 64;
        set[of->partners[1] / 64] |= plain << of->partners[1] % 64;
        intricate[count] = lost[k];
        count += alone & of->intricate;
    }
    return count;
}

static void add_unsupported(const adjacency *rule, adjacency_state *state, const uint64_t *domain,
                            uint32_t side, size_t lost_count) {
    uint64_t *set = state->supports + side * rule->words;
    size_t count = add_plain_losses(rule->losses + (size_t)side * rule->rules->value_count, domain,
                                    state->values, lost_count, set, state->intricate);
    count = list_classes(rule, state, side, state->intricate, count);
    add_partners(rule, state->classes, keep_extinct(rule, domain, state->classes, count), set);
}

// The supports of a domain, for neighbours that are within those of `earlier` already. What is lost
// tells what loses its support only where no two classes share a partner.
static const uint64_t *supports_since(const adjacency *rule, adjacency_state *state,
                                      const uint64_t *domain, const uint64_t *earlier) {
    size_t words = rule->words, left = weft_bits_count(domain, words);
    bool by_loss = rule->rules->matched && weft_bits_count(earlier, words) - left < left;
    size_t value_count = by_loss ? list_values(earlier, domain, words, state->values)
                                 : list_values(domain, NULL, words, state->values);
    memset(state->supports, 0, rule->support_words * sizeof(uint64_t));
    for (uint32_t side = 0; side < rule->links.side_count; side++) {
        if (by_loss)
            add_unsupported(rule, state, domain, side, value_count);
        else
            add_partners(rule, state->classes,
                         list_classes(rule, state, side, state->values, value_count),
                         state->supports + side * words);
    }
    if (by_loss)
        weft_bits_minus(state->supports, rule->all_supports, state->supports, rule->support_words);
    return state->supports;
}

static const uint64_t *supports(const adjacency *rule, adjacency_state *state,
                                const uint64_t *domain) {
    return supports_since(rule, state, domain, rule->all_values);
}

static uint64_t *earlier_at(const adjacency *rule, const adjacency_state *state, uint32_t place) {
    return state->earlier + place % KEPT_DOMAINS * rule->words;
}

static void enqueue_with_domain(const adjacency *rule, adjacency_state *state, weft_cell cell,
                                const uint64_t *domain) {
    cell_queue *queue = &state->queue;
    if (queue->queued[cell] != IDLE)
        return;
    enqueue(queue, cell);
    if (queue->tail - queue->head <= KEPT_DOMAINS) {
        weft_bits_copy(earlier_at(rule, state, queue->tail - 1), domain, rule->words);
        queue->queued[cell] = QUEUED_WITH_DOMAIN;
    }
}

static bool revise_next(const weft_call *call, const uint64_t *domains) {
    const adjacency *rule = call->data;
    adjacency_state *state = call->state;
    cell_queue *queue = &state->queue;
    size_t words = rule->words;
    bool kept = queue->queued[queue->ring[queue->head & queue->last]] == QUEUED_WITH_DOMAIN;
    const uint64_t *earlier = kept ? earlier_at(rule, state, queue->head) : rule->all_values;
    weft_cell cell = dequeue(queue);
    const uint64_t *mask = supports_since(rule, state, domains + cell * words, earlier);
    weft_narrowing list[WEFT_MAX_SIDES];
    const weft_narrowing *end =
        list_unsupported(list, domains, call->first, cell, links_of(&rule->links, cell), mask,
                         rule->links.side_count, words);
    for (const weft_narrowing *next = list; next < end; next++) {
        weft_cell other = next->var - call->first;
        enqueue_with_domain(rule, state, other, domains + other * words);
    }
    return weft_narrow_all(call->store, list, (size_t)(end - list));
}

static bool revise(const weft_call *call) {
    const adjacency *rule = call->data;
    const cell_queue *queue = &((adjacency_state *)call->state)->queue;
    const uint64_t *domains = cell_domains(call);
    for (bool in_budget = true; queue->head != queue->tail;) {
        if (!in_budget)
            return weft_pause(call->store);
        in_budget = weft_spend(call->store, 1 + rule->words / 8);
        if (!revise_next(call, domains))
            return false;
    }
    return true;
}

static bool check(const weft_call *call) {
    const adjacency *rule = call->data;
    for (weft_cell cell = 0; cell < rule->cell_count; cell++) {
        uint32_t value = value_at(call, cell);
        for (uint32_t side = 0; side < rule->links.side_count; side++) {
            weft_cell other = link_at(&rule->links, cell, side);
            if (other != WEFT_NONE && other >= cell &&
                !weft_rules_fit(rule->rules, value, side, value_at(call, other)))
                return conflict_at(call, other, NULL);
        }
    }
    return true;
}

const adjacency_kernels WEFT_VARIANT(weft_class_kernels) = {supports, revise, check};
