// A result: one map of a design, as it is drawn and written.
#ifndef WEFT_RESULT_H
#define WEFT_RESULT_H

#include <weft/design.h>

WEFT_BEGIN_DECLS

// Gives one row of a finished map, valid until the next call, or fills `error` and returns NULL.
// Rows are asked for in order, each any number of times.
typedef const uint32_t *weft_row_reader(void *user, uint32_t y, weft_error *error);

// A map of a design, finished or not.
typedef struct weft_result {
    const weft_design *design;
    const uint32_t *poses; // as weft_map_read fills them: WEFT_NONE where a cell is undecided
    uint64_t seed;
    // With the solver, a picture shows an undecided cell as a blend of what it could still be.
    // Without, the cell is transparent.
    const weft_solver *solver;
    // A GIF repeats the solver's search, and so needs it and the options that it was made with,
    // which may be NULL. Pins and decisions that were given to it while it ran are not repeated.
    const weft_options *search;
    const weft_cell *trouble; // cells to mark, in every format but CSV and .vox
    size_t trouble_count;
    // In place of `poses`, for a map that is too large to keep; see weft_write_streams.
    weft_row_reader *read_row;
    void *user;
    uint64_t reserved[4];
} weft_result;

WEFT_END_DECLS

#endif
