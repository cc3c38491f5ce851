// The files of the original WaveFunctionCollapse program.
#ifndef WEFT_CLASSIC_CLASSIC_H
#define WEFT_CLASSIC_CLASSIC_H

#include "../common/format.h"

extern const weft_file_format weft_classic_tileset_format, weft_classic_list_format;

#endif
