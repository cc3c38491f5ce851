// Keeping the maps that cost least, in order.
#include "shortlist.h"

bool shortlist_offer(struct shortlist *best, weft_wave **wave, uint64_t seed, weft_error *error) {
    struct candidate offered = {.wave = *wave, .seed = seed};
    if (!weft_wave_cost(*wave, &offered.cost, error))
        return false;
    if (!WEFT_PUSH(best->pool, best->list, offered))
        return weft_pool_ok(best->pool, error);
    struct candidate *items = best->list.items;
    size_t place = best->list.count - 1;
    for (; place > 0 && items[place - 1].cost > offered.cost; place--)
        items[place] = items[place - 1];
    items[place] = offered;
    *wave = best->list.count > best->room ? items[--best->list.count].wave : NULL;
    return true;
}

void shortlist_free(struct shortlist *best) {
    for (size_t k = 0; k < best->list.count; k++)
        weft_wave_free(best->list.items[k].wave);
    weft_release(best->pool, best->list.items);
}
