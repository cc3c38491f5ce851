// Results that come a row at a time.
#include "rows.h"

#include <inttypes.h>

uint32_t weft_streamed_pose(const weft_result *result, weft_cell cell, weft_pool *pool) {
    if (weft_pool_error(pool))
        return WEFT_NONE;
    uint32_t width = (uint32_t)weft_topology_size(weft_design_topology(result->design)).x;
    weft_error error;
    const uint32_t *row = result->read_row(result->user, cell / width, &error);
    if (!row)
        weft_pool_fail(pool, error.status, "%s", error.message);
    else if (row[cell % width] >= weft_rules_pose_count(weft_design_rules(result->design)))
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "cell %" PRIu32 " holds no palette entry", cell);
    else
        return row[cell % width];
    return WEFT_NONE;
}
