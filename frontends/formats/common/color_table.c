// The colours of a picture, numbered while they are few enough to take one byte a pixel.
#include "color_table.h"

#include <string.h>

#include <weft/support.h>

// The slot that has the colour, or else the free one where it belongs. This runs for every pixel
// written, which is too often for a general hash table.
static inline size_t find_slot(const weft_color_table *table, const weft_color *color) {
    uint32_t bits = 0;
    memcpy(&bits, color, sizeof bits);
    size_t slot = (bits * UINT32_C(0x9e3779b1)) >> (32 - WEFT_COLOR_SLOT_BITS);
    while (table->slots[slot] &&
           memcmp(&table->colors[table->slots[slot] - 1], color, sizeof *color) != 0)
        slot = (slot + 1) % WEFT_LENGTH(table->slots);
    return slot;
}

void weft_color_table_add(weft_color_table *table, const weft_color *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        table->translucent |= pixels[i].alpha != UINT8_MAX;
        size_t slot = find_slot(table, &pixels[i]);
        if (table->slots[slot])
            continue;
        if (table->count == WEFT_MAX_TABLE_COLORS) {
            table->overflowed = true;
        } else {
            table->colors[table->count++] = pixels[i];
            table->slots[slot] = (uint16_t)table->count;
        }
    }
}

void weft_color_table_index(const weft_color_table *table, const weft_color *pixels, size_t count,
                            uint8_t *indices) {
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint8_t)(table->slots[find_slot(table, &pixels[i])] - 1);
}
