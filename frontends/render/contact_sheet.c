// Lays out and draws a contact sheet.
#include "contact_sheet.h"

#include <string.h>

#include "../model/design/art.h"
#include "../model/design/color.h"
#include "letters.h"

enum { PAPER = 0x20242e, INK = 0xf2f2ea, GAP = 8, CAPTION_GAP = 4 };

typedef struct sheet_grid {
    uint64_t columns;
    uint64_t across, down; // from one card to the next
    uint64_t width, height;
} sheet_grid;

// The columns depend on the count alone, so that shorter captions never make a sheet larger.
static sheet_grid lay_out(weft_extent picture, uint64_t count, size_t letters, size_t lines) {
    sheet_grid grid = {.columns = 1,
                       .across = WEFT_MAX(picture.width, letters * WEFT_LETTER_WIDTH) + GAP,
                       .down = picture.height + CAPTION_GAP + lines * WEFT_LETTER_HEIGHT + GAP};
    while (grid.columns * grid.columns < count)
        grid.columns++;
    grid.width = grid.columns * grid.across + GAP;
    grid.height = (count + grid.columns - 1) / grid.columns * grid.down + GAP;
    return grid;
}

bool weft_contact_sheet_fits(weft_extent picture, uint32_t count) {
    sheet_grid grid = lay_out(picture, count, WEFT_CAPTION_LETTERS, WEFT_CAPTION_LINES);
    return grid.width <= WEFT_MAX_SHEET_PIXELS / grid.height;
}

static sheet_grid lay_out_cards(const weft_sheet_card *cards, uint32_t count) {
    size_t letters = 0, lines = 0;
    for (uint32_t k = 0; k < count; k++)
        for (size_t line = 0; line < WEFT_CAPTION_LINES && cards[k].caption[line][0]; line++) {
            letters = WEFT_MAX(letters, strlen(cards[k].caption[line]));
            lines = WEFT_MAX(lines, line + 1);
        }
    return lay_out((weft_extent){cards->picture.width, cards->picture.height}, count, letters,
                   lines);
}

static void draw_card(const weft_image *canvas, const weft_sheet_card *card, weft_spot at) {
    weft_image_lay(canvas, &card->picture, at.x, at.y);
    at.y += card->picture.height + CAPTION_GAP;
    for (size_t line = 0; line < WEFT_CAPTION_LINES; line++, at.y += WEFT_LETTER_HEIGHT)
        weft_draw_text(canvas, at.x, at.y, card->caption[line], WEFT_CAPTION_LETTERS,
                       weft_color_opaque(INK));
}

weft_extent weft_contact_sheet_size(const weft_sheet_card *cards, uint32_t count) {
    sheet_grid grid = lay_out_cards(cards, count);
    return (weft_extent){(uint32_t)grid.width, (uint32_t)grid.height};
}

void weft_contact_sheet_draw(const weft_image *canvas, const weft_sheet_card *cards,
                             uint32_t count) {
    sheet_grid grid = lay_out_cards(cards, count);
    for (size_t pixel = 0; pixel < grid.width * grid.height; pixel++)
        canvas->pixels[pixel] = weft_color_opaque(PAPER);
    for (uint32_t k = 0; k < count; k++)
        draw_card(canvas, &cards[k],
                  (weft_spot){(int64_t)(GAP + k % grid.columns * grid.across),
                              (int64_t)(GAP + k / grid.columns * grid.down)});
}
