// Laying out a label for each cell.
#include "labels.h"

#include "../../model/design/spelling.h"
#include "../../render/rows.h"

static const char *label_at(const weft_writing *writing, const char *const *labels,
                            const weft_punctuation *marks, weft_cell cell) {
    const weft_result *result = writing->result;
    for (size_t k = 0; marks->trouble && k < result->trouble_count; k++)
        if (result->trouble[k] == cell)
            return marks->trouble;
    uint32_t pose = weft_result_pose(result, cell, writing->pool);
    if (pose != WEFT_NONE)
        return labels[pose];
    return marks->hole && weft_topology_is_hole(weft_design_topology(writing->result->design), cell)
               ? marks->hole
               : marks->undecided;
}

static void put_layer(const weft_writing *writing, const char *const *labels,
                      const weft_punctuation *marks, weft_cell cell) {
    for (int32_t y = 0;
         y < writing->size.y && !writing->sink->failed && !weft_pool_error(writing->pool); y++) {
        weft_put_text(writing->sink, y > 0 ? marks->between_rows : NULL);
        weft_put_text(writing->sink, marks->row_start);
        for (int32_t x = 0; x < writing->size.x; x++, cell++) {
            weft_put_text(writing->sink, x > 0 ? marks->between_cells : NULL);
            weft_put_text(writing->sink, label_at(writing, labels, marks, cell));
        }
        weft_put_text(writing->sink, marks->row_end);
    }
}

void weft_put_labels(const weft_writing *writing, const char *const *labels,
                     const weft_punctuation *marks) {
    bool layered = !weft_is_flat(writing->result->design);
    for (int32_t z = 0; z < writing->size.z; z++) {
        if (z > 0)
            weft_put_text(writing->sink, marks->between_layers ? marks->between_layers : "\n");
        weft_put_text(writing->sink, layered ? marks->layer_start : NULL);
        put_layer(writing, labels, marks, (weft_cell)(z * writing->size.y * writing->size.x));
        weft_put_text(writing->sink, layered ? marks->layer_end : NULL);
    }
}

void weft_put_labelled(const weft_writing *writing, weft_labeller *label,
                       const weft_punctuation *marks) {
    size_t count = weft_rules_pose_count(writing->rules);
    const char **labels = WEFT_NEW(writing->pool, const char *, count);
    for (uint32_t pose = 0; labels && pose < count; pose++)
        labels[pose] = label(writing, pose);
    if (labels && !weft_pool_error(writing->pool))
        weft_put_labels(writing, labels, marks);
}

const char *weft_posed_name(const weft_writing *writing, uint32_t index) {
    weft_pose pose = weft_rules_pose(writing->rules, index);
    return weft_name_pose(writing->pool, weft_rules_tile_name(writing->rules, pose.tile),
                          weft_rules_grid(writing->rules), pose);
}
