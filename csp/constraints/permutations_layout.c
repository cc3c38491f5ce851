// Works out the masks of a board.
#include "permutations_board.h"

static size_t plane_words(const board_layout *layout) {
    return (size_t)layout->vectors * LANES;
}

static size_t slot_of(const permutations *data, uint32_t group, uint32_t place) {
    uint32_t fields = 64 / data->size;
    return (size_t)(group / fields) * 64 + (size_t)(group % fields) * data->size + place;
}

static void add_slots(const permutations *data, board_layout *layout) {
    size_t words = plane_words(layout);
    uint32_t indexed = 0;
    for (uint32_t group = 0; group < data->group_count; group++) {
        weft_bits_add(layout->lowest, slot_of(data, group, 0));
        weft_bits_add(layout->highest, slot_of(data, group, data->size - 1));
        for (uint32_t place = 0; place < data->size; place++) {
            uint32_t position = members_of(data, group)[place],
                     *index = &layout->index_of[position];
            size_t slot = slot_of(data, group, place);
            if (*index == 0) {
                *index = ++indexed;
                weft_bits_add(layout->homes, slot);
            }
            weft_bits_add(layout->slots, slot);
            weft_bits_add(layout->own + *index * words, slot);
            layout->position_at[slot] = position;
            layout->index_at[slot] = (uint16_t)*index;
        }
    }
}

static void add_peers(const permutations *data, board_layout *layout, uint32_t group) {
    size_t words = plane_words(layout);
    const uint32_t *members = members_of(data, group);
    uint64_t all[MOST_PLANE_WORDS] = {0};
    for (uint32_t place = 0; place < data->size; place++)
        weft_bits_or(all, layout->own + layout->index_of[members[place]] * words, words);
    for (uint32_t place = 0; place < data->size; place++) {
        size_t at = layout->index_of[members[place]] * words;
        for (size_t word = 0; word < words; word++)
            layout->peers[at + word] |= all[word] & ~layout->own[at + word];
    }
}

static void add_side(const permutations *data, board_layout *layout, uint32_t side,
                     uint32_t layer) {
    size_t words = plane_words(layout);
    const overlap *both = &data->overlaps.items[side / 2];
    uint32_t group = both->groups[side % 2];
    uint64_t outside[MOST_PLANE_WORDS] = {0};
    for (uint32_t k = 0; k < both->count; k++) {
        weft_bits_or(outside, layout->own + layout->index_of[both->outside[side % 2][k]] * words,
                     words);
        weft_bits_or(layout->locked_out + side * words,
                     layout->own + layout->index_of[both->outside[1 - side % 2][k]] * words, words);
    }
    for (uint32_t place = 0; place < data->size; place++)
        if (!weft_bits_has(outside, slot_of(data, group, place)))
            weft_bits_remove(layout->outside + layer * words, slot_of(data, group, place));
    layout->side_at[slot_of(data, group, data->size - 1 - layer)] = (uint16_t)side;
    layout->layers = WEFT_MAX(layout->layers, layer + 1);
}

// Returns false if some group has more overlaps than slots.
static bool add_overlaps(const permutations *data, board_layout *layout) {
    size_t words = plane_words(layout);
    uint8_t counts[MOST_PLANE_WORDS * 64] = {0};
    for (uint32_t layer = 0; layer < data->size; layer++)
        weft_bits_copy(layout->outside + layer * words, layout->slots, words);
    for (uint32_t side = 0; side < 2 * data->overlaps.count; side++) {
        uint32_t layer = counts[data->overlaps.items[side / 2].groups[side % 2]]++;
        if (layer == data->size)
            return false;
        add_side(data, layout, side, layer);
    }
    return true;
}

const board_layout *weft_lay_out_board(weft_pool *pool, const permutations *data) {
    size_t slots = (size_t)data->group_count * data->size, sides = 2 * data->overlaps.count;
    size_t vectors = slot_of(data, data->group_count - 1, 0) / 64 / LANES + 1,
           words = vectors * LANES;
    if (data->size > MOST_BOARD_VALUES || vectors > MOST_VECTORS || sides > slots)
        return NULL;
    size_t indices = WEFT_MIN(slots, data->cell_count) + 1;
    size_t total = (4 + data->size + 2 * indices + sides) * words;
    board_layout *layout = WEFT_NEW(pool, board_layout, 1);
    uint32_t *index_of = WEFT_NEW(pool, uint32_t, data->cell_count);
    uint64_t *masks = weft_alloc_words(pool, total);
    if (!layout || !index_of || !masks)
        return NULL;
    memset(masks, 0, total * sizeof *masks);
    layout->vectors = (uint32_t)vectors;
    layout->index_of = index_of;
    layout->slots = masks;
    layout->lowest = masks + words;
    layout->highest = masks + 2 * words;
    layout->homes = masks + 3 * words;
    layout->outside = masks + 4 * words;
    layout->own = layout->outside + data->size * words;
    layout->peers = layout->own + indices * words;
    layout->locked_out = layout->peers + indices * words;
    add_slots(data, layout);
    for (uint32_t group = 0; group < data->group_count; group++)
        add_peers(data, layout, group);
    return add_overlaps(data, layout) ? layout : NULL;
}
