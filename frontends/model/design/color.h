// Arithmetic on colours.
#ifndef WEFT_DESIGN_COLOR_H
#define WEFT_DESIGN_COLOR_H

#include <weft/image.h>

weft_color weft_color_opaque(uint32_t rgb);

// A muted colour that depends only on the word. Each further attempt gives a distant one.
weft_color weft_color_invent(const char *word, uint32_t attempt);

// The most by which any channel differs. All clear pixels are alike.
uint32_t weft_color_distance(weft_color a, weft_color b);

bool weft_color_near(weft_color a, weft_color b);

// From 0 to 255, as seen over black.
uint32_t weft_color_brightness(weft_color color);

// Moves a colour that many hundredths of the way to white or, if negative, to black.
weft_color weft_color_shade(weft_color color, int percent);

// A weighted mean of colours, in which a transparent one adds no tint. It starts zeroed.
typedef struct weft_blend {
    uint64_t red, green, blue, alpha, weight;
} weft_blend;

static inline void weft_blend_add(weft_blend *blend, weft_color color, uint32_t weight) {
    uint64_t cover = (uint64_t)color.alpha * weight;
    blend->red += color.red * cover;
    blend->green += color.green * cover;
    blend->blue += color.blue * cover;
    blend->alpha += cover;
    blend->weight += weight;
}

weft_color weft_blend_mean(const weft_blend *blend);

#endif
