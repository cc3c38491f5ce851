// The cells of a result, whether they are all in memory or come a row at a time.
#ifndef WEFT_RENDER_ROWS_H
#define WEFT_RENDER_ROWS_H

#include <weft/result.h>
#include <weft/support.h>

uint32_t weft_streamed_pose(const weft_result *result, weft_cell cell, weft_pool *pool);

// If the cell's row cannot be had, this leaves an error in the pool and returns WEFT_NONE.
static inline uint32_t weft_result_pose(const weft_result *result, weft_cell cell,
                                        weft_pool *pool) {
    return result->poses ? result->poses[cell] : weft_streamed_pose(result, cell, pool);
}

#endif
