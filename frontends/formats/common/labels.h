// Writing the formats that spell out each cell. Each has one label for each palette entry, and lays
// the labels out in rows.
#ifndef WEFT_COMMON_LABELS_H
#define WEFT_COMMON_LABELS_H

#include "writing.h"

// What goes around the labels, and stands for cells that have none. NULL is nothing.
typedef struct weft_punctuation {
    const char *row_start, *between_cells, *row_end, *between_rows;
    const char *undecided, *hole;
    const char *layer_start, *layer_end, *between_layers; // of a map of cubes
    const char *trouble; // NULL if it is not marked among the cells
} weft_punctuation;

// Returns NULL if out of memory.
typedef const char *weft_labeller(const weft_writing *writing, uint32_t pose);

// These write every cell, given the labels by palette entry or a function that makes them.
void weft_put_labels(const weft_writing *writing, const char *const *labels,
                     const weft_punctuation *marks);
void weft_put_labelled(const weft_writing *writing, weft_labeller *label,
                       const weft_punctuation *marks);

// The label such as "bend@90".
const char *weft_posed_name(const weft_writing *writing, uint32_t index);

#endif
