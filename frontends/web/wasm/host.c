// What passes between the module and its host: memory, names and errors.
#include <stdlib.h>
#include <string.h>

#include "module.h"

void *wasm_allocate(size_t size) {
    void *block = malloc(WEFT_MAX(size, 1));
    if (!block)
        wasm_out_of_memory();
    return block;
}

void wasm_release(void *block) {
    free(block);
}

weft_error *wasm_error(void) {
    static weft_error latest;
    return &latest;
}

const char *wasm_version(void) {
    return weft_version();
}

bool wasm_out_of_memory(void) {
    return weft_error_set(wasm_error(), WEFT_ERROR_MEMORY, "out of memory");
}

weft_names wasm_split_names(weft_pool *pool, const char *list) {
    WEFT_ARRAY(const char *) names = {0};
    for (; *list; list += strlen(list) + 1)
        if (!WEFT_PUSH(pool, names, list))
            return NULL;
    return WEFT_PUSH(pool, names, NULL) ? names.items : NULL;
}
