// Arithmetic on colours, and what common words such as "grass" look like.
#ifndef WEFT_DRAW_COLOR_H
#define WEFT_DRAW_COLOR_H

#include <weft/image.h>

#include "motifs.h"

// How likely a word on a tile's side is to be the background, least first.
typedef enum weft_role {
    WEFT_ROLE_THING, // stands on the ground, as a house does
    WEFT_ROLE_ROAD,  // a way with a dashed line down the middle
    WEFT_ROLE_WAY,
    WEFT_ROLE_UNKNOWN,
    WEFT_ROLE_GROUND,
    WEFT_ROLE_NOTHING,
} weft_role;

typedef struct weft_meaning {
    const char *words; // synonyms, between spaces
    uint32_t rgb;
    uint32_t height; // the higher terrain is drawn over the lower
    weft_role role;
    int glyph; // or 0
    weft_motif motif;
} weft_meaning;

// What the first `length` bytes of `word` mean, in any letter case, or NULL.
const weft_meaning *weft_meaning_of(const char *word, size_t length);

weft_color weft_color_opaque(uint32_t rgb);

// A muted colour that depends only on the word. Each further attempt gives a distant one.
weft_color weft_color_invent(const char *word, uint32_t attempt);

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
