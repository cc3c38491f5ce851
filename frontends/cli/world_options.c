// The options of weft world.
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "setters.h"
#include "values.h"

bool set_block_size(struct settings *settings, const char *text, weft_error *error) {
    return put_count(&settings->world, "block_size", text, error);
}

bool set_max_period(struct settings *settings, const char *text, weft_error *error) {
    return put_count(&settings->world, "max_period", text, error);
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
    int64_t most = weft_limit("coordinate");
    return start < -most || start > most - length + 1;
}

bool read_region(const char *text, struct region *region, int32_t *depth, weft_error *error) {
    const char *rest = scan_origin(scan_origin(text, &region->x), &region->y);
    struct point size;
    if (!rest || !read_size(rest, &size, NULL))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--region: expected X,Y,WxH, such as -100,40,64x48, not \"%.60s\"",
                              text);
    *region = (struct region){region->x, region->y, (uint32_t)size.x, (uint32_t)size.y};
    *depth = size.z;
    if (is_beyond(region->x, region->width) || is_beyond(region->y, region->height))
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "--region: it must lie within %" PRId64 " cells of the origin",
                              weft_limit("coordinate"));
    int64_t side = weft_limit("region_side"), cells = weft_limit("cells");
    return (WEFT_MAX(size.x, size.y) <= side && (int64_t)size.x * size.y <= cells) ||
           weft_error_set(error, WEFT_ERROR_LIMIT,
                          "--region: %.60s is beyond the limit of %" PRId64
                          " cells a side and %" PRId64 " in all; take it in parts",
                          rest, side, cells);
}
