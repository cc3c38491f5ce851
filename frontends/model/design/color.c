// Arithmetic on colours.
#include "color.h"

#include <stdlib.h>

#include <weft/support.h>

weft_color weft_color_opaque(uint32_t rgb) {
    return (weft_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

enum { HUES = 360 };

// One channel of a hue: full within a sixth of the wheel from `peak`, and none beyond a third.
static uint8_t channel(uint32_t hue, uint32_t peak, uint32_t least) {
    uint32_t away = (hue + HUES - peak) % HUES;
    away = WEFT_MIN(away, HUES - away);
    uint32_t strength = HUES / 3 - WEFT_MIN(WEFT_MAX(away, HUES / 6), HUES / 3);
    return (uint8_t)(least + strength * 100 / (HUES / 6));
}

weft_color weft_color_invent(const char *word, uint32_t attempt) {
    weft_random hash = {0};
    for (const char *at = word; *at; at++)
        hash.state = weft_random_next(&hash) ^ (uint8_t)*at;
    // Steps of the golden angle stay apart the longest.
    uint32_t hue = ((uint32_t)weft_random_below(&hash, HUES) + attempt * 137) % HUES;
    uint32_t least = 60 + ((uint32_t)weft_random_below(&hash, 80) + attempt * 33) % 80;
    return (weft_color){channel(hue, 0, least), channel(hue, HUES / 3, least),
                        channel(hue, HUES * 2 / 3, least), 255};
}

bool weft_color_near(weft_color a, weft_color b) {
    return abs(a.red - b.red) + abs(a.green - b.green) + abs(a.blue - b.blue) < 60;
}

uint32_t weft_color_brightness(weft_color color) {
    return (color.red * 30U + color.green * 59U + color.blue * 11U) * color.alpha / (100 * 255);
}

static uint8_t shade(uint8_t level, int percent) {
    return (uint8_t)(level + (percent < 0 ? level : 255 - level) * percent / 100);
}

weft_color weft_color_shade(weft_color color, int percent) {
    return (weft_color){shade(color.red, percent), shade(color.green, percent),
                        shade(color.blue, percent), color.alpha};
}

static uint8_t rounded(uint64_t sum, uint64_t count) {
    return (uint8_t)(count ? (sum + count / 2) / count : 0);
}

weft_color weft_blend_mean(const weft_blend *blend) {
    return (weft_color){rounded(blend->red, blend->alpha), rounded(blend->green, blend->alpha),
                        rounded(blend->blue, blend->alpha), rounded(blend->alpha, blend->weight)};
}

uint32_t weft_color_distance(weft_color a, weft_color b) {
    a = a.alpha ? a : (weft_color){0};
    b = b.alpha ? b : (weft_color){0};
    return (uint32_t)WEFT_MAX(WEFT_MAX(abs(a.red - b.red), abs(a.green - b.green)),
                              WEFT_MAX(abs(a.blue - b.blue), abs(a.alpha - b.alpha)));
}
