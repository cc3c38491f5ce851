// The colours of a picture, numbered while they are few enough to take one byte a pixel.
#ifndef WEFT_COMMON_COLOR_TABLE_H
#define WEFT_COMMON_COLOR_TABLE_H

#include <weft/image.h>

enum { WEFT_MAX_TABLE_COLORS = 256, WEFT_COLOR_SLOT_BITS = 12 };

// It starts zeroed.
typedef struct weft_color_table {
    weft_color colors[WEFT_MAX_TABLE_COLORS];
    uint32_t count;
    bool overflowed, translucent;
    uint16_t slots[1 << WEFT_COLOR_SLOT_BITS]; // a hash table of indices plus 1
} weft_color_table;

void weft_color_table_add(weft_color_table *table, const weft_color *pixels, size_t count);

// Fills `indices` for the pixels. A colour that has not been added gets 255.
void weft_color_table_index(const weft_color_table *table, const weft_color *pixels, size_t count,
                            uint8_t *indices);

#endif
