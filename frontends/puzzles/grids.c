// Writes grids as text and as JSON.
#include "grids.h"

#include <inttypes.h>

void weft_write_marks(const sheet *out, value_grid grid) {
    for (size_t y = 0; y < grid.height; y++) {
        for (size_t x = 0; x < grid.width; x++)
            weft_put_char(out->sink, grid.values[y * grid.stride + x] ? '#' : '.');
        weft_put_char(out->sink, '\n');
    }
}

void weft_write_grid_json(const sheet *out, value_grid grid) {
    weft_put_text(out->sink, "{\"grid\":[");
    for (size_t y = 0; y < grid.height; y++)
        for (size_t x = 0; x < grid.width; x++)
            weft_put_format(out->sink, "%s%" PRId64,
                            x > 0   ? ","
                            : y > 0 ? "],["
                                    : "[",
                            grid.values[y * grid.stride + x]);
    weft_put_text(out->sink, "]]}\n");
}

const int64_t *weft_clue_values(const sheet *out, int64_t blank) {
    size_t count = weft_model_var_count(out->puzzle->model);
    int64_t *values = WEFT_NEW(out->pool, int64_t, count);
    for (size_t k = 0; values && k < count; k++)
        values[k] = blank;
    for (size_t k = 0; values && k < out->puzzle->clue_count; k++)
        values[out->puzzle->clues[k].var] = out->puzzle->clues[k].value;
    return values;
}
