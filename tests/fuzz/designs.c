// Saves the input under each extension in the working folder, and loads it as rules for a map.
#include <stdio.h>
#include <stdlib.h>

#include <weft/load.h>
#include <weft/support.h>

#include "fuzz.h"

static const char *const paths[] = {
    "input.json", "input.tmj", "input.tmx", "input.tsj",
    "input.tsx",  "input.txt", "input.vox", "input.xml",
};

static void save(const char *path, const uint8_t *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t k = 0; k < WEFT_LENGTH(paths); k++) {
        save(paths[k], data, size);
        weft_design_free(weft_design_load(paths[k], NULL, NULL, NULL));
    }
    weft_batch_free(weft_batch_load("input.xml", NULL, NULL));
    return 0;
}
