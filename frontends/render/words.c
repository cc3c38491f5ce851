// Gives each socket word and tile name of a design its own colour and letter.
#include "words.h"

#include "../model/design/builder.h"

enum { UNKNOWN_HEIGHT = 50, COLOR_ATTEMPTS = 24 };
enum { MOST_DISTINCT = 32 }; // more words than these cannot all have colours far apart

// What a word means. A name such as "red key" has the colour of one part and the rest of another.
typedef struct reading {
    const weft_meaning *meaning, *tint;
} reading;

// Finds the next part of a name such as "red_key" that has a meaning, and moves `text` past it.
static const weft_meaning *next_meaning(const char **text) {
    static const char separators[] = " _-.:/";
    while (**text) {
        const char *part = *text + strspn(*text, separators);
        size_t length = strcspn(part, separators);
        *text = part + length;
        // The 1 of "room 1" only counts.
        const weft_meaning *meaning = length > 1 ? weft_meaning_of(part, length) : NULL;
        if (meaning)
            return meaning;
    }
    return NULL;
}

static reading read_word(const char *text) {
    const weft_meaning *whole = weft_meaning_of(text, strlen(text));
    if (whole)
        return (reading){whole, whole};
    const weft_meaning *first = next_meaning(&text);
    const weft_meaning *second = next_meaning(&text);
    if (second && second->role == WEFT_ROLE_OBJECT)
        return (reading){second, first};
    return (reading){first, second && first->role == WEFT_ROLE_OBJECT ? second : first};
}

// Whether an earlier word looks the same or, unless `exactly`, has a colour near this word's.
static bool look_taken(const weft_words *words, weft_motif motif, weft_color color, bool exactly) {
    for (size_t i = 0; i < WEFT_MIN(words->list.count, MOST_DISTINCT); i++) {
        const weft_word *other = words->list.items[i];
        if (exactly ? other->motif == motif && memcmp(&other->color, &color, sizeof color) == 0
                    : weft_color_near(other->color, color))
            return true;
    }
    return false;
}

static weft_color choose_color(const weft_words *words, const weft_word *word,
                               const weft_meaning *meaning) {
    const weft_color *given = weft_design_socket_color(words->design, word->text);
    if (given)
        return *given;
    if (words->design->is_layer && word->role == WEFT_ROLE_NOTHING)
        return (weft_color){0};
    if (meaning) {
        // Synonyms get shades of one colour.
        static const int shades[] = {0, -22, 28, -42, 52};
        for (size_t i = 0; i < WEFT_LENGTH(shades); i++) {
            weft_color color = weft_color_shade(weft_color_opaque(meaning->rgb), shades[i]);
            if (!look_taken(words, word->motif, color, true))
                return color;
        }
    }
    for (uint32_t attempt = 0; attempt < COLOR_ATTEMPTS; attempt++)
        if (!look_taken(words, word->motif, weft_color_invent(word->text, attempt), false))
            return weft_color_invent(word->text, attempt);
    return weft_color_invent(word->text, 0);
}

static bool take_glyph(weft_words *words, weft_word *word, int glyph) {
    if (glyph < ' ' || glyph > '~' || words->glyph_taken[glyph])
        return false;
    words->glyph_taken[glyph] = true;
    word->glyph = (char)glyph;
    return true;
}

// The usual glyph, else the first of the word's own letters that is free, else any.
static void choose_glyph(weft_words *words, weft_word *word, const weft_meaning *meaning) {
    if (meaning && take_glyph(words, word, meaning->glyph))
        return;
    for (const uint8_t *at = (const uint8_t *)word->text; *at; at++) {
        bool letter = (*at | ' ') >= 'a' && (*at | ' ') <= 'z';
        if (*at != ' ' &&
            (take_glyph(words, word, *at) || (letter && take_glyph(words, word, *at ^ ' '))))
            return;
    }
    for (int glyph = '0'; glyph <= '~'; glyph++)
        if (take_glyph(words, word, glyph))
            return;
    word->glyph = '*';
}

static void describe(weft_words *words, weft_word *word) {
    reading read = read_word(word->text);
    const weft_meaning *meaning = read.meaning;
    word->motif = meaning ? meaning->motif : WEFT_MOTIF_NONE;
    word->role = meaning ? meaning->role : WEFT_ROLE_UNKNOWN;
    word->height = (meaning ? meaning->height : UNKNOWN_HEIGHT) << 24 | (uint32_t)words->list.count;
    word->color = choose_color(words, word, read.tint);
    choose_glyph(words, word, meaning);
}

bool weft_names_an_object(const char *text) {
    const weft_meaning *meaning = read_word(text).meaning;
    return meaning && meaning->role == WEFT_ROLE_OBJECT;
}

weft_word *weft_words_get(weft_words *words, const char *text) {
    uint32_t *place = weft_catalog_at(&words->places, text, strlen(text));
    if (!place)
        return NULL;
    if (*place != WEFT_NONE)
        return words->list.items[*place];
    weft_word *word = WEFT_NEW(words->pool, weft_word, 1);
    if (!word)
        return NULL;
    word->text = text;
    describe(words, word);
    if (!WEFT_PUSH(words->pool, words->list, word))
        return NULL;
    *place = (uint32_t)words->list.count - 1;
    return word;
}
