// The options of weft world.
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "setters.h"
#include "values.h"
#include "world.h"

bool set_block_size(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, WEFT_MAX_BLOCK_SIZE, &settings->block_size, error);
}

bool set_max_period(struct settings *settings, const char *text, weft_error *error) {
    return read_count(text, WEFT_MAX_PERIOD, &settings->max_period, error);
}

bool set_region(struct settings *settings, const char *text, weft_error *error) {
    (void)error;
    return (settings->region = text);
}

// A whole number and the comma after it. One that overflows comes out beyond any world.
static const char *scan_origin(const char *text, int64_t *coordinate) {
    char *rest = NULL;
    if (!text || !isdigit((unsigned char)text[*text == '-' || *text == '+']))
        return NULL;
    *coordinate = strtoll(text, &rest, 10);
    return *rest == ',' ? rest + 1 : NULL;
}

static bool is_beyond(int64_t start, uint32_t length) {
    return start < -WEFT_MAX_COORDINATE || start > WEFT_MAX_COORDINATE - length + 1;
}

bool read_region(const char *text, weft_rect *region, int32_t *depth, weft_error *error) {
    const char *rest = scan_origin(scan_origin(text, &region->x), &region->y);
    weft_point size;
    if (!rest || !read_size(rest, &size, NULL))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--region: expected X,Y,WxH, such as -100,40,64x48, not \"%.60s\"",
                              text);
    *region = (weft_rect){region->x, region->y, (uint32_t)size.x, (uint32_t)size.y};
    *depth = size.z;
    if (is_beyond(region->x, region->width) || is_beyond(region->y, region->height))
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "--region: it must lie within %" PRId64 " cells of the origin",
                              WEFT_MAX_COORDINATE);
    return (WEFT_MAX(size.x, size.y) <= MAX_REGION_SIDE &&
            (int64_t)size.x * size.y <= WEFT_MAX_CELLS) ||
           weft_error_set(error, WEFT_ERROR_LIMIT,
                          "--region: %.60s is beyond the limit of %d cells a side and %" PRIu32
                          " in all; take it in parts",
                          rest, MAX_REGION_SIDE, WEFT_MAX_CELLS);
}
