// How settings are spelt, the same in a model, in a classic file and on the command line.
#ifndef WEFT_DESIGN_SPELLING_H
#define WEFT_DESIGN_SPELLING_H

#include <weft/image.h>
#include <weft/support.h>
#include <weft/tileset.h>

enum { WEFT_COLOR_NAME_SIZE = sizeof "#rrggbbaa" };

// Whether two words differ at most in the case of their ASCII letters.
bool weft_same_word(const char *a, const char *b);

// Finds `word` among `words`, in any letter case. `kind` says what it is, for the error.
bool weft_parse_choice(const char *word, const char *kind, weft_names words, uint32_t *index,
                       weft_error *error);

// Gives WEFT_WRAP_X and WEFT_WRAP_Y.
bool weft_parse_wrap(const char *word, uint32_t *wrap, weft_error *error);

// Gives the `images` of a weft_sample_def.
bool weft_parse_symmetry(const char *word, uint32_t *images, weft_error *error);

// Reads "#rgb", "#rrggbb" or "#rrggbbaa".
bool weft_parse_color(const char *text, weft_color *color, weft_error *error);

// The name of the tile that a picture sample has for this colour.
void weft_name_color(weft_color color, char name[WEFT_COLOR_NAME_SIZE]);

#endif
