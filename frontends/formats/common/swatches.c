// The colours of a picture, numbered while they are few enough to take one byte a pixel.
#include "swatches.h"

#include <string.h>

#include <weft/support.h>

// The slot that has the colour, or else the free one where it belongs. This runs for every pixel
// written, which is too often for a general hash table.
static inline size_t find_slot(const weft_swatches *swatches, const weft_color *color) {
    uint32_t bits = 0;
    memcpy(&bits, color, sizeof bits);
    size_t slot = (bits * UINT32_C(0x9e3779b1)) >> (32 - WEFT_SWATCH_SLOT_BITS);
    while (swatches->slots[slot] &&
           memcmp(&swatches->colors[swatches->slots[slot] - 1], color, sizeof *color) != 0)
        slot = (slot + 1) % WEFT_LENGTH(swatches->slots);
    return slot;
}

void weft_swatches_add(weft_swatches *swatches, const weft_color *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        swatches->translucent |= pixels[i].alpha != UINT8_MAX;
        size_t slot = find_slot(swatches, &pixels[i]);
        if (swatches->slots[slot])
            continue;
        if (swatches->count == WEFT_MAX_SWATCHES) {
            swatches->overflowed = true;
        } else {
            swatches->colors[swatches->count++] = pixels[i];
            swatches->slots[slot] = (uint16_t)swatches->count;
        }
    }
}

void weft_swatches_index(const weft_swatches *swatches, const weft_color *pixels, size_t count,
                         uint8_t *indices) {
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint8_t)(swatches->slots[find_slot(swatches, &pixels[i])] - 1);
}
