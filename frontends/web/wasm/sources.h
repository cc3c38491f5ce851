// The files that a model names, which the host hands over.
#ifndef WEFT_WASM_SOURCES_H
#define WEFT_WASM_SOURCES_H

#include "../../formats/loader.h"

extern const weft_file_system wasm_files;

#endif
