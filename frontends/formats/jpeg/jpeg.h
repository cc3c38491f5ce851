// JPEG pictures, which weft reads and does not write.
#ifndef WEFT_JPEG_JPEG_H
#define WEFT_JPEG_JPEG_H

#include "../common/format.h"

extern const weft_file_format weft_jpg_format, weft_jpeg_format;

#endif
