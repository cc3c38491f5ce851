// Writes a map as a classic batch does: "corner 1, line 0, ".
#include "../common/labels.h"
#include "classic.h"

static const char *classic_name(const weft_writing *writing, uint32_t pose) {
    const char *variant = weft_design_look(writing->result->design, pose)->variant;
    return variant ? variant : weft_posed_name(writing, pose);
}

static void write_map(const weft_writing *writing) {
    weft_put_labelled(
        writing, classic_name,
        &(weft_punctuation){
            .between_cells = ", ", .row_end = ", \n", .undecided = "?", .trouble = "!"});
}

const weft_file_format weft_classic_list_format = {
    .extension = ".txt",
    .name = "classic",
    .id = WEFT_FORMAT_CLASSIC,
    .write = write_map,
    .streams = weft_is_flat,
};
