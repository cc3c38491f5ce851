// Gives each socket word and tile name of a design its own colour and letter.
#ifndef WEFT_RENDER_WORDS_H
#define WEFT_RENDER_WORDS_H

#include "legend.h"

// It starts zeroed but for the first two fields.
typedef struct weft_words {
    const weft_design *design;
    weft_pool *pool;
    struct weft_word_entry *table;
    uint32_t count;
    const weft_word *earliest[32]; // more than these cannot all have colours far apart
    bool glyph_taken[128];
} weft_words;

// The same text gives the same word, and must outlive it. Returns NULL if out of memory.
weft_word *weft_words_get(weft_words *words, const char *text);

// Whether a tile's name speaks of something that stands on the ground, such as "red door".
bool weft_names_a_thing(const char *text);

#endif
