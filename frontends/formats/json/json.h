// weft's own JSON: a model, or a map.
#ifndef WEFT_FORMATS_JSON_H
#define WEFT_FORMATS_JSON_H

#include "../common/format.h"

extern const weft_file_format weft_json_format;

void weft_write_json(const weft_writing *writing);

#endif
