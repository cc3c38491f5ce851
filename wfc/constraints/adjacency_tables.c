// Lays the rules out as adjacency's inner loops read them.
#include "adjacency.h"

// The rows of single values take memory by the square of their number.
enum { MOST_ROW_WORDS = 64 };

static void add_partners(const adjacency *rule, uint32_t value, uint64_t *row, size_t side_words) {
    for (uint32_t side = 0; side < rule->links.side_count; side++, row += side_words) {
        const side_rules *beyond = &rule->rules->sides[side];
        const uint32_t *bounds = &beyond->partners.starts[beyond->class_of[value]];
        for (uint32_t k = bounds[0]; k < bounds[1]; k++)
            weft_bits_add(row, beyond->partners.items[k]);
    }
}

// A value's row is followed by those that add it to each set of the digit's lower values.
static void fill_rows(const adjacency *rule, uint64_t *rows, size_t row_words) {
    size_t used_words = rule->table.used_words, bits = table_digit_bits(used_words);
    for (uint32_t value = 0; value < rule->rules->value_count; value++) {
        uint64_t *own = rows + table_row_of(value, used_words) * row_words;
        size_t lower_words = row_words << value % bits;
        const uint64_t *lower = own - lower_words;
        memset(own, 0, row_words * sizeof *own);
        add_partners(rule, value, own, used_words);
        for (size_t row = row_words; row < lower_words; row += row_words)
            for (size_t word = 0; word < row_words; word += 4)
                *(weft_quad *)(own + row + word) =
                    WEFT_QUAD(own, word) | WEFT_QUAD(lower, row + word);
    }
}

static void fill_absent(const adjacency *rule, uint64_t *rows, size_t row_words) {
    for (size_t present = 0; present >> rule->links.side_count == 0; present++)
        for (size_t word = 0; word < row_words; word++)
            *rows++ = (present >> word / rule->table.used_words) & 1 ? 0 : UINT64_MAX;
}

static void make_table(adjacency *rule, weft_pool *pool) {
    support_table *table = &rule->table;
    table->used_words = (rule->rules->value_count + 63) / 64;
    size_t bits = table_digit_bits(table->used_words);
    size_t digits = (rule->rules->value_count + 2 * bits - 1) / (2 * bits) * 2;
    size_t row_words = table_row_words(rule->links.side_count, table->used_words);
    uint64_t *rows = weft_alloc_words(pool, (digits << bits) * row_words);
    uint64_t *absent = weft_alloc_words(pool, row_words << rule->links.side_count);
    if (!rows || !absent)
        return;
    for (size_t digit = 0; digit < digits; digit++)
        memset(rows + (digit << bits) * row_words, 0, row_words * sizeof *rows);
    fill_rows(rule, rows, row_words);
    fill_absent(rule, absent, row_words);
    table->rows = rows;
    table->absent = absent;
    table->last_digits = digits - (table->used_words - 1) * 64 / bits;
}

typedef struct class_builder {
    weft_pool *pool;
    WEFT_ARRAY(value_class) classes;
    WEFT_ARRAY(value_four) fours;
    WEFT_ARRAY(uint64_t) sets; // the first is unused, so that 0 can mean none
    size_t words;
} class_builder;

static value_four four_from(const uint16_t *items, uint32_t first, uint32_t end) {
    value_four four = {0};
    for (uint32_t k = 0; k < 4; k++)
        four.values[k] = items[WEFT_MIN(first + k, end - 1)];
    return four;
}

static four_list list_in_fours(class_builder *built, const value_lists *lists, uint32_t index) {
    uint32_t first = lists->starts[index], end = lists->starts[index + 1];
    four_list list = {four_from(lists->items, first, end), (uint32_t)built->fours.count, 0};
    while ((first += 4) < end)
        (void)WEFT_PUSH(built->pool, built->fours, four_from(lists->items, first, end));
    list.end = (uint32_t)built->fours.count;
    return list;
}

// A set is read a vector at a time, so it beats a list that has more values than it has vectors.
static uint32_t keep_as_set(class_builder *built, const value_lists *lists, uint32_t index) {
    uint32_t first = lists->starts[index], end = lists->starts[index + 1];
    size_t place = WEFT_MAX(built->sets.count, built->words);
    if (end - first <= WEFT_MAX(built->words / 4, 4) || place > UINT32_MAX ||
        !WEFT_RESERVE(built->pool, built->sets, place + built->words))
        return 0;
    uint64_t *set = memset(built->sets.items + place, 0, built->words * sizeof *set);
    built->sets.count = place + built->words;
    for (uint32_t k = first; k < end; k++)
        weft_bits_add(set, lists->items[k]);
    return (uint32_t)place;
}

static void add_side(const adjacency *rule, class_builder *built, uint32_t side, uint32_t *class_of,
                     uint64_t *all_supports) {
    const side_rules *beyond = &rule->rules->sides[side];
    for (uint32_t index = 0; index < beyond->class_count; index++) {
        const uint32_t *members = &beyond->members.starts[index];
        const uint32_t *partners = &beyond->partners.starts[index];
        if (members[0] == members[1] || partners[0] == partners[1])
            continue;
        for (uint32_t k = members[0]; k < members[1]; k++)
            class_of[side * rule->rules->value_count + beyond->members.items[k]] =
                (uint32_t)built->classes.count;
        for (uint32_t k = partners[0]; k < partners[1]; k++)
            weft_bits_add(all_supports + side * rule->words, beyond->partners.items[k]);
        value_class added = {.members = list_in_fours(built, &beyond->members, index)};
        added.partners = list_in_fours(built, &beyond->partners, index);
        added.member_set = keep_as_set(built, &beyond->members, index);
        added.partner_set = keep_as_set(built, &beyond->partners, index);
        (void)WEFT_PUSH(built->pool, built->classes, added);
    }
}

static loss loss_of(const side_rules *beyond, uint32_t value) {
    const uint32_t *members = &beyond->members.starts[beyond->class_of[value]];
    const uint32_t *partners = &beyond->partners.starts[beyond->class_of[value]];
    if (members[0] == members[1] || partners[0] == partners[1])
        return (loss){.sibling = (uint16_t)value, .intricate = 1};
    uint16_t first = beyond->members.items[members[0]];
    return (loss){
        .sibling = first != value ? first : beyond->members.items[members[1] - 1],
        .partners = {beyond->partners.items[partners[0]], beyond->partners.items[partners[1] - 1]},
        .intricate = members[1] - members[0] > 2 || partners[1] - partners[0] > 2,
    };
}

static const loss *make_losses(const adjacency *rule, weft_pool *pool) {
    uint32_t value_count = rule->rules->value_count;
    loss *losses = WEFT_NEW(pool, loss, (size_t)value_count * rule->links.side_count);
    for (size_t side = 0; losses && side < rule->links.side_count; side++)
        for (uint32_t value = 0; value < value_count; value++)
            losses[side * value_count + value] = loss_of(&rule->rules->sides[side], value);
    return losses;
}

static void make_classes(adjacency *rule, weft_pool *pool) {
    uint32_t value_count = rule->rules->value_count, side_count = rule->links.side_count;
    uint64_t *all_values = WEFT_NEW(pool, uint64_t, rule->words);
    uint64_t *all_supports = WEFT_NEW(pool, uint64_t, rule->support_words);
    uint32_t *class_of = WEFT_NEW(pool, uint32_t, (size_t)value_count * side_count);
    class_builder built = {.pool = pool, .words = rule->words};
    if (!WEFT_PUSH(pool, built.classes, (value_class){0}) || weft_pool_error(pool))
        return;
    weft_bits_range(all_values, rule->words, 0, value_count);
    for (uint32_t side = 0; side < side_count; side++)
        add_side(rule, &built, side, class_of, all_supports);
    rule->all_values = all_values;
    rule->all_supports = all_supports;
    rule->class_of = class_of;
    rule->losses = make_losses(rule, pool);
    rule->classes = built.classes.items;
    rule->class_count = built.classes.count;
    rule->fours = built.fours.items;
    rule->sets = built.sets.items;
}

static void make_value_rows(adjacency *rule, weft_pool *pool) {
    size_t count = rule->rules->value_count, row_words = chunked(rule->support_words);
    uint64_t *rows = weft_alloc_words(pool, count * row_words);
    for (uint32_t value = 0; rows && value < count; value++)
        add_partners(rule, value, memset(rows + value * row_words, 0, row_words * sizeof *rows),
                     rule->words);
    rule->value_rows = rows;
}

void weft_adjacency_tables(adjacency *rule, weft_pool *pool) {
    if (rule->words > 2 && rule->words <= MOST_ROW_WORDS)
        make_value_rows(rule, pool);
    if (rule->words <= MOST_TABLE_WORDS)
        make_table(rule, pool);
    else if (!weft_pool_error(pool))
        make_classes(rule, pool);
}
