// The picture of --sheet. Without that option these functions have nothing to do.
#ifndef WEFT_CLI_SHEET_H
#define WEFT_CLI_SHEET_H

#include "run.h"

// Starts zeroed.
struct sheet {
    weft_sheet *picture;
    bool has_maps;
};

// Fails if that many maps would make too large a picture.
bool sheet_open(struct sheet *sheet, struct run *run, const weft_generator *generator,
                uint32_t maps, weft_error *error);

bool sheet_add(struct sheet *sheet, const weft_wave *wave, weft_error *error);

// Writes the file, unless every map has failed.
bool sheet_write(const struct sheet *sheet, const struct run *run, weft_error *error);

void sheet_close(struct sheet *sheet);

#endif
