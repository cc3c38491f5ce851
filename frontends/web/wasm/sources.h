// The files that a model names, which the host hands over.
#ifndef WEFT_WASM_SOURCES_H
#define WEFT_WASM_SOURCES_H

#include "../../model/design/sources.h"

extern const weft_sources wasm_sources;

#endif
