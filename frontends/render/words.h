// Gives each socket word and tile name of a design its own colour and letter.
#ifndef WEFT_RENDER_WORDS_H
#define WEFT_RENDER_WORDS_H

#include <weft/catalog.h>

#include "legend.h"

typedef struct weft_words {
    const weft_design *design;
    weft_pool *pool;
    weft_catalog places; // by text: its place in `list`
    WEFT_ARRAY(weft_word *) list;
    bool glyph_taken[128];
} weft_words;

static inline weft_words weft_words_start(const weft_design *design, weft_pool *pool) {
    return (weft_words){.design = design, .pool = pool, .places = {.pool = pool}};
}

// The same text gives the same word, and must outlive it. Returns NULL if out of memory.
weft_word *weft_words_get(weft_words *words, const char *text);

// Whether a tile's name speaks of something that stands on the ground, such as "red door".
bool weft_names_an_object(const char *text);

#endif
