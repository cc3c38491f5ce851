// A contact sheet: pictures of one size in rows, each with a caption beneath.
#ifndef WEFT_RENDER_CONTACT_SHEET_H
#define WEFT_RENDER_CONTACT_SHEET_H

#include "layout.h"

enum { WEFT_MAX_SHEET_PIXELS = 1 << 26, WEFT_CAPTION_LINES = 2, WEFT_CAPTION_LETTERS = 25 };

typedef struct weft_sheet_card {
    weft_image picture;
    char caption[WEFT_CAPTION_LINES][WEFT_CAPTION_LETTERS + 1]; // the last lines may be empty
} weft_sheet_card;

// Whether a sheet of that many pictures is within the limit, whatever their captions.
bool weft_contact_sheet_fits(weft_extent picture, uint32_t count);

// The size of the sheet of one or more cards that fit, and drawing it on a canvas of that size.
weft_extent weft_contact_sheet_size(const weft_sheet_card *cards, uint32_t count);
void weft_contact_sheet_draw(const weft_image *canvas, const weft_sheet_card *cards,
                             uint32_t count);

#endif
