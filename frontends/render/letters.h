// Writes labels on pictures, in small capitals.
#ifndef WEFT_RENDER_LETTERS_H
#define WEFT_RENDER_LETTERS_H

#include <weft/image.h>

// Each character takes this many pixels, with its spacing.
enum { WEFT_LETTER_WIDTH = 8, WEFT_LETTER_HEIGHT = 12 };

// Writes at most `room` characters, as far as they lie on the canvas. One that is not ASCII is "?".
void weft_draw_text(const weft_image *canvas, int64_t left, int64_t top, const char *text,
                    size_t room, weft_color color);

#endif
