// What common words such as "grass" look like.
#ifndef WEFT_RENDER_MEANINGS_H
#define WEFT_RENDER_MEANINGS_H

#include "motifs.h"

// How likely a word on a tile's side is to be the background, least first.
typedef enum weft_role {
    WEFT_ROLE_OBJECT, // stands on the ground, as a house does
    WEFT_ROLE_ROAD,   // a way with a dashed line down the middle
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

#endif
