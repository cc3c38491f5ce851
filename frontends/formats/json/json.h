// weft's own JSON: a model, or a map.
#ifndef WEFT_FORMATS_JSON_H
#define WEFT_FORMATS_JSON_H

#include "../common/format.h"

extern const weft_file_format weft_json_format;

void weft_write_json(const weft_writing *writing);

// For the parts of the writer.
void weft_put_json_string(const weft_writing *writing, const char *text);
void weft_put_json_point(const weft_writing *writing, weft_point at, const char *comma);

// Adds the key "objects", if the design has large tiles.
void weft_put_json_objects(const weft_writing *writing);

#endif
