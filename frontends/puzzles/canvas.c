// A picture of smooth strokes, and the digits that are drawn with them.
#include "canvas.h"

#include <inttypes.h>
#include <math.h>

#include "../formats/png/pngs.h"

enum { CELL_PIXELS = 40, LEAST_CELL_PIXELS = 12, ROOMY_SIDE = 1400 };

#define MARGIN 0.5

canvas weft_canvas_new(const sheet *out, uint32_t columns, uint32_t rows) {
    uint32_t fitting = ROOMY_SIDE / WEFT_MAX(columns, rows) / 2 * 2;
    uint32_t cell = WEFT_MAX(WEFT_MIN(fitting, CELL_PIXELS), LEAST_CELL_PIXELS);
    canvas page = {out, (columns + 1) * cell, (rows + 1) * cell, cell, NULL};
    size_t size = 3 * (size_t)page.width * page.height;
    page.pixels = WEFT_NEW(out->pool, uint8_t, size);
    for (size_t k = 0; page.pixels && k < size; k++)
        page.pixels[k] = (uint8_t)(PAPER >> (16 - k % 3 * 8));
    return page;
}

static void tint(const canvas *page, int64_t x, int64_t y, uint32_t color, double cover) {
    if (!page->pixels || x < 0 || y < 0 || x >= page->width || y >= page->height || cover <= 0)
        return;
    uint8_t *pixel = page->pixels + 3 * (y * page->width + x);
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)lround(
            pixel[channel] +
            fmin(cover, 1) * ((int)(color >> (16 - 8 * channel) & 0xff) - pixel[channel]));
}

static spot in_pixels(const canvas *page, spot at) {
    return (spot){(at.x + MARGIN) * page->cell, (at.y + MARGIN) * page->cell};
}

void weft_canvas_fill(const canvas *page, spot cell, uint32_t color) {
    spot corner = in_pixels(page, cell);
    for (int64_t y = 0; y < (int64_t)page->cell; y++)
        for (int64_t x = 0; x < (int64_t)page->cell; x++)
            tint(page, (int64_t)corner.x + x, (int64_t)corner.y + y, color, 1);
}

void weft_canvas_line(const canvas *page, spot from, spot to, double width, uint32_t color) {
    spot a = in_pixels(page, from), b = in_pixels(page, to), along = {b.x - a.x, b.y - a.y};
    double reach = fmax(width * page->cell, 1) / 2 + 0.5,
           length = fmax(along.x * along.x + along.y * along.y, 1e-9);
    for (int64_t y = (int64_t)(fmin(a.y, b.y) - reach); y <= (int64_t)(fmax(a.y, b.y) + reach); y++)
        for (int64_t x = (int64_t)(fmin(a.x, b.x) - reach); x <= (int64_t)(fmax(a.x, b.x) + reach);
             x++) {
            spot off = {(double)x - a.x, (double)y - a.y};
            double part = fmin(fmax((off.x * along.x + off.y * along.y) / length, 0), 1);
            tint(page, x, y, color, reach - hypot(off.x - part * along.x, off.y - part * along.y));
        }
}

// Each is a stroke through points that are two digits: x from 0 to 6, and y from 0 to 9.
static const char *const digit_strokes[] = {"20 40 51 63 66 58 49 29 18 06 03 11 20",
                                            "12 30 39",
                                            "02 11 20 40 51 62 63 54 09 69",
                                            "01 20 40 61 63 44 24 44 65 67 58 49 29 08",
                                            "59 50 06 66",
                                            "60 10 04 23 43 54 65 67 58 49 29 08",
                                            "50 30 11 03 07 18 29 49 58 67 65 54 43 23 05",
                                            "00 60 29",
                                            "24 13 11 20 40 51 53 44 24 06 07 18 29 49 58 67 66 44",
                                            "19 39 58 66 62 51 40 20 11 02 04 15 26 46 64"};

void weft_canvas_number(const canvas *page, spot cell, uint32_t number, uint32_t color) {
    char digits[12];
    int count = snprintf(digits, sizeof digits, "%" PRIu32, number);
    double unit = count > 2 ? 0.032 : count > 1 ? 0.044 : 0.054;
    for (int k = 0; k < count; k++) {
        spot origin = {cell.x + 0.5 + (9 * k - 4.5 * count + 1.5) * unit,
                       cell.y + 0.5 - 4.5 * unit};
        for (const char *at = digit_strokes[digits[k] - '0']; at[2]; at += 3)
            weft_canvas_line(
                page, (spot){origin.x + (at[0] - '0') * unit, origin.y + (at[1] - '0') * unit},
                (spot){origin.x + (at[3] - '0') * unit, origin.y + (at[4] - '0') * unit},
                1.15 * unit, color);
    }
}

void weft_canvas_write(const canvas *page) {
    if (page->pixels)
        weft_encode_rgb_png(page->out->sink, (weft_extent){page->width, page->height}, page->pixels,
                            page->out->pool);
}
