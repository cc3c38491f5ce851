// The colours of a picture, numbered while they are few enough to take one byte a pixel.
#ifndef WEFT_WRITE_SWATCHES_H
#define WEFT_WRITE_SWATCHES_H

#include <weft/image.h>

enum { WEFT_MAX_SWATCHES = 256, WEFT_SWATCH_SLOT_BITS = 12 };

// It starts zeroed.
typedef struct weft_swatches {
    weft_color colors[WEFT_MAX_SWATCHES];
    uint32_t count;
    bool overflowed, translucent;
    uint16_t slots[1 << WEFT_SWATCH_SLOT_BITS]; // a hash table of indices plus 1
} weft_swatches;

void weft_swatches_add(weft_swatches *swatches, const weft_color *pixels, size_t count);

// Fills `indices` for the pixels. A colour that has not been added gets 255.
void weft_swatches_index(const weft_swatches *swatches, const weft_color *pixels, size_t count,
                         uint8_t *indices);

#endif
