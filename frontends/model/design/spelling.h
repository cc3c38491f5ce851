// How settings are spelt, the same in a model, in a classic file and on the command line.
#ifndef WEFT_DESIGN_SPELLING_H
#define WEFT_DESIGN_SPELLING_H

#include <weft/image.h>
#include <weft/support.h>
#include <weft/tileset.h>
#include <weft/topology.h>

enum { WEFT_COLOR_NAME_SIZE = sizeof "#rrggbbaa" };

// As sprintf, into the pool. Returns NULL if out of memory.
char *weft_print_text(weft_pool *pool, const char *format, ...) WEFT_PRINTF(2, 3);

// "bend" as drawn, "bend@90" turned clockwise, and "bend@m90" mirrored first. NULL if out of
// memory.
const char *weft_name_pose(weft_pool *pool, const char *name, weft_grid grid, weft_pose pose);

enum { WEFT_POINT_NAME_SIZE = 48 };

// "[3, 4]" and "48x32", with a third number where there are layers. Both return `name`.
const char *weft_name_point(weft_point at, bool layered, char name[WEFT_POINT_NAME_SIZE]);
const char *weft_name_size(weft_point size, char name[WEFT_POINT_NAME_SIZE]);

// Whether two words differ at most in the case of their ASCII letters.
bool weft_same_word(const char *a, const char *b);

bool weft_is_among(const char *word, weft_names words);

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
