// Adjacency's inner loop for large sets. It works from the classes of the values that a cell has
// just lost, or of those that it has left if they are fewer.
#include "adjacency.h"

// Looking up a value's classes takes about as long as uniting a row with this many words a side.
enum { WORDS_PER_CLASS = 48 };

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

static bool is_alive(const adjacency *rule, const value_class *kind, const uint64_t *domain) {
    if (kind->member_set)
        return weft_bits_meet(domain, rule->sets + kind->member_set, rule->words);
    bool alive = has_any(domain, &kind->members.first);
    for (uint32_t more = kind->members.more; (more < kind->members.end) & !alive; more++)
        alive = has_any(domain, &rule->fours[more]);
    return alive;
}

// Keeps in the list the classes that have no member left in the domain.
static size_t keep_extinct(const adjacency *rule, const uint64_t *domain, uint32_t *classes,
                           size_t count) {
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        classes[kept] = classes[k];
        kept += !is_alive(rule, &rule->classes[classes[k]], domain);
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
        const value_class *kind = &rule->classes[classes[k]];
        if (kind->partner_set) {
            weft_bits_or(set, rule->sets + kind->partner_set, rule->words);
            continue;
        }
        four_list partners = kind->partners;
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
    size_t lost = rule->rules->matched ? weft_bits_count(earlier, words) - left : left;
    if (rule->value_rows && left * words < WEFT_MIN(lost, left) * WORDS_PER_CLASS) {
        unite_rows(rule, state->values, list_values(domain, NULL, words, state->values),
                   state->supports);
        return state->supports;
    }
    bool by_loss = lost < left;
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
    if (state->horizon != UINT32_MAX) {
        if (weft_bits_count(domains + cell * words, words) > state->horizon)
            return true;
        // The neighbours may not have heard of what was lost before.
        earlier = weft_bits_count(earlier, words) > state->horizon ? rule->all_values : earlier;
    }
    weft_spend(call->store, 1 + words / 8);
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
    const cell_queue *queue = &((adjacency_state *)call->state)->queue;
    const uint64_t *domains = cell_domains(call);
    for (bool in_budget = true; queue->head != queue->tail;) {
        if (!in_budget)
            return weft_pause(call->store);
        if (!revise_next(call, domains))
            return false;
        in_budget = weft_spend(call->store, 0);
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
