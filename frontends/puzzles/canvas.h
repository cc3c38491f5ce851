// Drawing a grid puzzle as a picture.
#ifndef WEFT_PUZZLES_CANVAS_H
#define WEFT_PUZZLES_CANVAS_H

#include "puzzles.h"

enum { PAPER = 0xfffdf7, INK = 0x23262e, PENCIL = 0x2463c4, FAINT = 0xc9c6bd, WASH = 0xe3edfb };

// Positions are in cells from the north-west corner, within a margin.
typedef struct spot {
    double x, y;
} spot;

typedef struct canvas {
    const sheet *out;
    uint32_t width, height;
    double cell;     // in pixels
    uint8_t *pixels; // NULL if out of memory; drawing then does nothing
} canvas;

canvas weft_canvas_new(const sheet *out, uint32_t columns, uint32_t rows);
void weft_canvas_fill(const canvas *page, spot cell, uint32_t color);
void weft_canvas_line(const canvas *page, spot from, spot to, double width, uint32_t color);
void weft_canvas_number(const canvas *page, spot cell, uint32_t number, uint32_t color);
void weft_canvas_write(const canvas *page);

#endif
