// Mends the blank rows and columns of a painting in lines, which editors and spreadsheets trim and
// add to as they please.
#include <string.h>

#include <weft/design.h>

#include "painting.h"

// Moves the cells into a blank painting of that size, with `gap` rows after each layer.
static bool reshape(weft_painting *painting, weft_point size, int32_t gap) {
    weft_point old = painting->size;
    size_t count = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    uint32_t *cells = WEFT_NEW(painting->pool, uint32_t, count);
    if (!cells)
        return false;
    memset(cells, 0xff, count * sizeof *cells);
    for (int32_t z = 0; z < old.z; z++)
        for (int32_t y = 0; y < WEFT_MIN(old.y, size.y); y++)
            memcpy(cells + (z * (old.y + gap) + y) * size.x,
                   painting->cells.items + (z * old.y + y) * old.x,
                   (size_t)WEFT_MIN(old.x, size.x) * sizeof *cells);
    painting->cells.items = cells;
    painting->cells.count = painting->cells.capacity = count;
    painting->size = size;
    return true;
}

bool weft_painting_flatten(weft_painting *painting) {
    weft_point size = painting->size;
    if (painting->empty_line)
        return weft_pool_fail(
            painting->pool, WEFT_ERROR_INPUT,
            "%s: row %zu is an empty line; delete it, or write a blank row as commas",
            painting->origin, painting->empty_line);
    return !painting->in_lines || size.z == 1 ||
           reshape(painting, (weft_point){size.x, (size.y + 1) * size.z - 1, 1}, 1);
}

static bool is_blank(const weft_painting *painting, uint32_t entry) {
    return entry == WEFT_NONE || (painting->palette.items[entry].is_glyph &&
                                  strchr(" ?", painting->palette.items[entry].name[0]));
}

static bool is_blank_beyond(const weft_painting *painting, weft_point size) {
    const uint32_t *cell = painting->cells.items;
    for (int32_t row = 0; row < painting->size.y * painting->size.z; row++)
        for (int32_t x = 0; x < painting->size.x; x++, cell++)
            if ((x >= size.x || row % painting->size.y >= size.y) && !is_blank(painting, *cell))
                return false;
    return true;
}

bool weft_painting_fit(weft_painting *painting, weft_point size) {
    size.z = painting->size.z;
    bool in_range = size.x > 0 && size.y > 0 &&
                    (int64_t)size.x * size.y <= WEFT_MAX_PAINTED_CELLS / (uint32_t)size.z;
    return !painting->in_lines || !in_range || !is_blank_beyond(painting, size) ||
           reshape(painting, size, size.y - painting->size.y);
}
