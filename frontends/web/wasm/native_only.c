// The shared tables of formats name some that need libraries which the module lacks.
#include "../../formats/write/writers.h"

static void refuse_to_write(const weft_writing *writing) {
    weft_pool_fail(writing->pool, WEFT_ERROR_INPUT, "only the weft command writes this format");
}

void weft_write_png(const weft_writing *writing) {
    refuse_to_write(writing);
}
