// The file system of the machine itself.
#ifndef WEFT_IO_DISK_H
#define WEFT_IO_DISK_H

#include "file_system.h"

// Its path "-" is standard input.
extern const weft_file_system weft_disk;

#endif
