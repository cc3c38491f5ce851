// Draws a walk as a coloured line in a dark casing, from a ring to a dot.
#include "walks.h"

#include "../model/design/color.h"

enum { CASING = 0x20142c, MARK = 0xff0000 };
enum { BAND = 64 }; // the lines for which strokes are sorted out at once

// Of two ways round a map that wraps, a step has taken the shorter.
static int64_t shortest(int32_t step, int32_t length, bool wraps) {
    if (!wraps || (2 * step <= length && -2 * step <= length))
        return step;
    return step > 0 ? step - length : step + length;
}

static weft_spot centre_of(const weft_overlay *overlay, weft_point at) {
    int64_t width = overlay->cell.width, height = overlay->cell.height;
    if (!overlay->layout)
        return (weft_spot){at.x * width + width / 2, at.y * height + height / 2};
    weft_spot corner = weft_layout_corner(overlay->layout, at);
    return (weft_spot){corner.x * overlay->scale + width / 2,
                       corner.y * overlay->scale + height / 2};
}

static void add_stroke(weft_overlay *overlay, weft_cell from, weft_cell to, weft_stroke stroke) {
    weft_point a = weft_topology_point(overlay->topology, from);
    weft_point b = weft_topology_point(overlay->topology, to);
    weft_point size = weft_topology_size(overlay->topology);
    uint32_t wrap = weft_topology_wrap(overlay->topology);
    b.x = a.x + (int32_t)shortest(b.x - a.x, size.x, wrap & WEFT_WRAP_X);
    b.y = a.y + (int32_t)shortest(b.y - a.y, size.y, wrap & WEFT_WRAP_Y);
    weft_spot start = centre_of(overlay, a), end = centre_of(overlay, b);
    stroke.x = start.x;
    stroke.y = start.y;
    stroke.across = end.x - start.x;
    stroke.down = end.y - start.y;
    (void)WEFT_PUSH(overlay->pool, overlay->strokes, stroke);
}

// Each step is drawn from both its ends, for the sake of those that leave the map on one side.
static void add_line(weft_overlay *overlay, const weft_walk *walk, weft_stroke pen, int64_t knob) {
    for (const weft_cell *cell = walk->cells; cell + 1 < walk->cells + walk->count; cell++) {
        add_stroke(overlay, cell[0], cell[1], pen);
        if (weft_topology_wrap(overlay->topology))
            add_stroke(overlay, cell[1], cell[0], pen);
    }
    pen.radius += knob;
    add_stroke(overlay, walk->cells[0], walk->cells[0], pen);
    add_stroke(overlay, walk->cells[walk->count - 1], walk->cells[walk->count - 1], pen);
}

void weft_overlay_add(weft_overlay *overlay, const weft_walk *walk, size_t number) {
    static const uint32_t colors[] = {0xffd83d, 0xff5fb0, 0x4fe3ff, 0x9dff57};
    int64_t radius = WEFT_MIN(overlay->cell.width, overlay->cell.height) / 10;
    weft_stroke casing = {.radius = radius + (radius + 1) / 2, .color = weft_color_opaque(CASING)};
    weft_stroke core = {.radius = radius,
                        .color = weft_color_opaque(colors[number % WEFT_LENGTH(colors)])};
    add_line(overlay, walk, casing, 3 * radius);
    add_line(overlay, walk, core, 3 * radius);
    if (radius > 0)
        add_stroke(overlay, walk->cells[0], walk->cells[0], casing);
}

void weft_overlay_mark(weft_overlay *overlay, weft_cell cell) {
    weft_spot centre = centre_of(overlay, weft_topology_point(overlay->topology, cell));
    int64_t arm = WEFT_MIN(overlay->cell.width, overlay->cell.height) / 3;
    for (int64_t rise = -1; rise <= 1; rise += 2) {
        weft_stroke stroke = {centre.x - arm, centre.y - rise * arm,  2 * arm, 2 * rise * arm,
                              arm / 4,        weft_color_opaque(MARK)};
        (void)WEFT_PUSH(overlay->pool, overlay->strokes, stroke);
    }
}

static bool covers(const weft_stroke *stroke, int64_t x, int64_t y) {
    int64_t length = stroke->across * stroke->across + stroke->down * stroke->down;
    int64_t along = (x - stroke->x) * stroke->across + (y - stroke->y) * stroke->down;
    along = WEFT_MAX(WEFT_MIN(along, length), 0);
    x -= stroke->x + (length ? stroke->across * along / length : 0);
    y -= stroke->y + (length ? stroke->down * along / length : 0);
    return x * x + y * y <= stroke->radius * (stroke->radius + 1);
}

static void gather_near(weft_overlay *overlay, int64_t y) {
    overlay->near.count = 0;
    overlay->near_until = y + BAND;
    for (size_t k = 0; k < overlay->strokes.count; k++) {
        weft_stroke stroke = overlay->strokes.items[k];
        if (stroke.y + WEFT_MAX(stroke.down, 0) + stroke.radius >= y &&
            stroke.y + WEFT_MIN(stroke.down, 0) - stroke.radius < y + BAND)
            (void)WEFT_PUSH(overlay->pool, overlay->near, stroke);
    }
}

void weft_overlay_draw(weft_overlay *overlay, uint32_t y, weft_color *line, uint32_t width) {
    if (y >= overlay->near_until)
        gather_near(overlay, y);
    for (size_t k = 0; k < overlay->near.count; k++) {
        const weft_stroke *stroke = &overlay->near.items[k];
        int64_t first = stroke->x + WEFT_MIN(stroke->across, 0) - stroke->radius;
        int64_t last = stroke->x + WEFT_MAX(stroke->across, 0) + stroke->radius;
        for (int64_t x = WEFT_MAX(first, 0); x <= last && x < width; x++)
            if (covers(stroke, x, y))
                line[x] = stroke->color;
    }
}
