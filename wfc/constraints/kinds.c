// The table of the kinds of constraint. Each is described beside its propagator.
#include <weft/spec.h>

#define EACH_KIND(ROW)       \
    ROW(weft_pin_kind)       \
    ROW(weft_ban_kind)       \
    ROW(weft_edge_kind)      \
    ROW(weft_classes_kind)   \
    ROW(weft_paint_kind)     \
    ROW(weft_stamp_kind)     \
    ROW(weft_count_kind)     \
    ROW(weft_apart_kind)     \
    ROW(weft_near_kind)      \
    ROW(weft_run_kind)       \
    ROW(weft_symmetry_kind)  \
    ROW(weft_weights_kind)   \
    ROW(weft_biomes_kind)    \
    ROW(weft_downhill_kind)  \
    ROW(weft_connected_kind) \
    ROW(weft_regions_kind)   \
    ROW(weft_path_kind)      \
    ROW(weft_no_path_kind)

#define DECLARE(kind) extern const weft_kind kind;
#define POINT_AT(kind) &(kind),

EACH_KIND(DECLARE)

const weft_kind *const *weft_constraint_kinds(void) {
    static const weft_kind *const kinds[] = {EACH_KIND(POINT_AT) NULL};
    return kinds;
}
