// The limits by name, for callers that cannot read a macro.
#include <weft/write.h>

#include "../render/contact_sheet.h"
#include "endless.h"

int64_t weft_limit(const char *name) {
    static const struct {
        const char *name;
        int64_t value;
    } limits[] = {
        {"block_size", WEFT_MAX_BLOCK_SIZE},
        {"cells", WEFT_MAX_CELLS},
        {"coordinate", WEFT_MAX_COORDINATE},
        {"fps", WEFT_MAX_FPS},
        {"max_period", WEFT_MAX_PERIOD},
        {"pattern", WEFT_MAX_PATTERN_SIZE},
        {"pixel_size", UINT16_MAX},
        {"probes", UINT16_MAX},
        {"region_side", WEFT_MAX_REGION_SIDE},
        {"scale", WEFT_MAX_SCALE},
        {"effort", WEFT_MAX_EFFORT},
        {"sheet_pixels", WEFT_MAX_SHEET_PIXELS},
        {"tiles", WEFT_MAX_TILES},
        {"tolerance", UINT8_MAX},
    };
    for (size_t k = 0; name && k < WEFT_LENGTH(limits); k++)
        if (strcmp(name, limits[k].name) == 0)
            return limits[k].value;
    return 0;
}
