// Text with one character for each cell.
#ifndef WEFT_TEXT_TEXT_H
#define WEFT_TEXT_TEXT_H

#include "../common/format.h"

extern const weft_file_format weft_text_format;

bool weft_read_text_sample(weft_builder *builder, const char *path, weft_sample_options options);

#endif
