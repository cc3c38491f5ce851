// CSV with the name of a tile in each field.
#ifndef WEFT_CSV_CSV_H
#define WEFT_CSV_CSV_H

#include "../common/format.h"

extern const weft_file_format weft_csv_format;

#endif
