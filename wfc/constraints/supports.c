// Works out the supports of a domain that the memo does not have.
#include "adjacency.h"

enum { MOST_NIBBLES = 8 * 16 };

// Sets `to` to the union of the rows, `quads` vectors of them from word `first`.
WEFT_INLINE void unite(uint64_t *to, const uint64_t *const *rows, size_t count, size_t first,
                       size_t quads) {
    weft_quad sums[8] = {0};
    for (size_t row = 0; row < count; row++)
        for (size_t k = 0; k < quads; k++)
            sums[k] |= WEFT_QUAD(rows[row], first + 4 * k);
    for (size_t k = 0; k < quads; k++)
        *(weft_quad *)(to + first + 4 * k) = sums[k];
}

static void supports_by_table(const adjacency *rule, const uint64_t *domain, uint64_t *supports) {
    const uint64_t *rows[MOST_NIBBLES];
    size_t count = 0, row_words = rule->support_words;
    for (size_t word = 0; word < rule->words; word++) {
        uint64_t bits = domain[word], used = bits | bits >> 1;
        for (used = (used | used >> 2) & UINT64_C(0x1111111111111111); used; used &= used - 1) {
            size_t shift = (size_t)__builtin_ctzll(used);
            size_t row = word * 256 + shift * 4 + ((bits >> shift) & 15);
            rows[count++] = rule->nibble_table + row * row_words;
        }
    }
    size_t first = 0;
    for (; first + 32 <= row_words; first += 32)
        unite(supports, rows, count, first, 8);
    for (; first + 16 <= row_words; first += 16)
        unite(supports, rows, count, first, 4);
    for (; first < row_words; first += 4)
        unite(supports, rows, count, first, 1);
}

// Lists the values that are in the domain, or with `flip` all ones, those that are not.
static size_t list_values(const adjacency *rule, const uint64_t *domain, uint64_t flip,
                          uint16_t *values) {
    size_t count = 0, value_count = rule->rules->value_count;
    for (size_t word = 0; word * 64 < value_count; word++) {
        uint64_t real =
            value_count - word * 64 < 64 ? ~(UINT64_MAX << value_count % 64) : UINT64_MAX;
        for (uint64_t bits = (domain[word] ^ flip) & real; bits; bits &= bits - 1)
            values[count++] = (uint16_t)(word * 64 + (size_t)__builtin_ctzll(bits));
    }
    return count;
}

// Lists the classes of the values, and tallies how many of them each has.
static size_t list_classes(const side_rules *side, adjacency_state *state, size_t value_count) {
    size_t count = 0;
    for (size_t k = 0; k < value_count; k++) {
        uint16_t class = side->class_of[state->values[k]];
        state->classes[count] = class;
        count += state->tally[class]++ == 0;
    }
    return count;
}

static void add_partners(const side_rules *side, adjacency_state *state, size_t class_count,
                         uint64_t *support) {
    for (size_t k = 0; k < class_count; k++) {
        uint16_t class = state->classes[k];
        state->tally[class] = 0;
        for (uint32_t p = side->partners.starts[class]; p < side->partners.starts[class + 1]; p++)
            weft_bits_add(support, side->partners.items[p]);
    }
}

static void remove_orphans(const side_rules *side, adjacency_state *state, size_t class_count,
                           uint64_t *support) {
    for (size_t k = 0; k < class_count; k++) {
        uint16_t class = state->classes[k];
        bool gone =
            state->tally[class] == side->members.starts[class + 1] - side->members.starts[class];
        state->tally[class] = 0;
        if (gone)
            for (uint32_t p = side->partners.starts[class]; p < side->partners.starts[class + 1];
                 p++)
                weft_bits_remove(support, side->partners.items[p]);
    }
}

// Where no two classes share a partner, a nearly full domain is quicker told by what it lacks.
static void supports_by_class(const adjacency *rule, adjacency_state *state, const uint64_t *domain,
                              uint64_t *supports) {
    const weft_rules *rules = rule->rules;
    bool by_absence =
        rules->matched && weft_bits_count(domain, rule->words) > rules->value_count / 3;
    size_t value_count = list_values(rule, domain, by_absence ? UINT64_MAX : 0, state->values);
    if (by_absence)
        weft_bits_copy(supports, rule->all_supports, rule->support_words);
    else
        memset(supports, 0, rule->support_words * sizeof *supports);
    for (uint32_t side = 0; side < rules->side_count; side++, supports += rule->words) {
        size_t class_count = list_classes(&rules->sides[side], state, value_count);
        if (by_absence)
            remove_orphans(&rules->sides[side], state, class_count, supports);
        else
            add_partners(&rules->sides[side], state, class_count, supports);
    }
}

void WEFT_VARIANT(weft_find_supports)(const adjacency *rule, adjacency_state *state,
                                      const uint64_t *domain, uint64_t *supports) {
    if (rule->nibble_table)
        supports_by_table(rule, domain, supports);
    else
        supports_by_class(rule, state, domain, supports);
}
