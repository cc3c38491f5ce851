// Reading the files that a model names, in whichever format the table has for them.
#ifndef WEFT_FORMATS_LOADER_H
#define WEFT_FORMATS_LOADER_H

#include "formats.h"
#include "table.h"

// The loader and the file system must outlive the builder whose `sources` it is.
weft_loader weft_loader_for(const weft_file_system *files);

#endif
