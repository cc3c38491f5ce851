// An animated GIF of a search.
#ifndef WEFT_GIF_GIF_H
#define WEFT_GIF_GIF_H

#include "../common/format.h"

extern const weft_file_format weft_gif_format;

#endif
