// A new source lowers the distances round it. When one goes, the cells that had no other as near
// are reset, and get their distances back from the cells round them.
#include "distances.h"

void weft_distances_init(distances *made, weft_store *store, const links *all, uint32_t cell_count,
                         uint8_t far) {
    *made = (distances){.links = all,
                        .store = store,
                        .steps = WEFT_NEW(weft_store_pool(store), uint8_t, cell_count),
                        .far = far};
    if (made->steps)
        memset(made->steps, far, cell_count);
}

static void touch(distances *field, weft_cell cell, uint32_t steps) {
    field->steps[cell] = (uint8_t)steps;
    (void)WEFT_PUSH(weft_store_pool(field->store), field->touched, cell);
}

static uint32_t least_beside(const distances *field, weft_cell cell) {
    const link_row *row = links_of(field->links, cell);
    uint32_t least = field->far;
    for (uint32_t side = 0; side < field->links->side_count; side++)
        if (row->offsets[side] != 0)
            least = WEFT_MIN(least, field->steps[cell + row->offsets[side]]);
    return least;
}

static void lower_around_touched(distances *field) {
    for (size_t done = 0; done < field->touched.count; done++) {
        weft_cell cell = field->touched.items[done];
        const link_row *row = links_of(field->links, cell);
        for (uint32_t side = 0; side < field->links->side_count; side++)
            if (field->steps[cell + row->offsets[side]] > field->steps[cell] + 1)
                touch(field, cell + row->offsets[side], field->steps[cell] + 1U);
    }
    weft_spend(field->store, field->touched.count / 2);
}

// The cells are reset in the order of their old distances, one ring after another.
static void remove_source(distances *field, weft_cell source) {
    touch(field, source, field->far);
    size_t done = 0;
    for (uint32_t ring = 1; ring < field->far && done < field->touched.count; ring++)
        for (size_t end = field->touched.count; done < end; done++) {
            weft_cell cell = field->touched.items[done];
            const link_row *row = links_of(field->links, cell);
            for (uint32_t side = 0; side < field->links->side_count; side++) {
                weft_cell next = cell + row->offsets[side];
                if (field->steps[next] == ring && least_beside(field, next) >= ring)
                    touch(field, next, field->far);
            }
        }
    for (size_t k = 0; k < field->touched.count; k++) {
        weft_cell cell = field->touched.items[k];
        field->steps[cell] = (uint8_t)WEFT_MIN(least_beside(field, cell) + 1, field->far);
    }
}

void weft_distances_set(distances *field, weft_cell cell, bool is_source) {
    field->touched.count = 0;
    if (is_source == (field->steps[cell] == 0))
        return;
    if (is_source)
        touch(field, cell, 0);
    else
        remove_source(field, cell);
    lower_around_touched(field);
}

void weft_distances_spread(distances *field, uint32_t cell_count) {
    field->touched.count = 0;
    for (weft_cell cell = 0; cell < cell_count; cell++)
        if (field->steps[cell] == 0)
            touch(field, cell, 0);
    lower_around_touched(field);
}
