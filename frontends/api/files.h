// Where a handle reads files from.
#ifndef WEFT_API_FILES_H
#define WEFT_API_FILES_H

#include "../formats/io/file_system.h"
#include "handle.h"

// The context's reader, or else the default. It lasts as long as the handle.
weft_file_system weft_files_of(const weft_handle *handle);

// A library links either disk.c or no_disk.c for this.
const weft_file_system *weft_default_files(void);

#endif
