// The buckets' memory.
#include "buckets.h"

enum { FIRST_ROOM = 8 };

bool weft_buckets_init(buckets *all, weft_pool *pool, size_t var_count) {
    size_t arena_size = 3 * var_count + (size_t)FIRST_ROOM * WEFT_MIN(8 * var_count, RANKS);
    *all = (buckets){
        .rank_of = weft_resize(pool, NULL, var_count, sizeof(uint16_t)),
        .place_of = weft_resize(pool, NULL, var_count, sizeof(uint32_t)),
        .arena = weft_resize(pool, NULL, arena_size, sizeof(weft_var)),
        .var_count = var_count,
        .arena_size = arena_size,
        .by_rank = WEFT_NEW(pool, bucket, RANKS),
        .opened = weft_resize(pool, NULL, RANKS, sizeof(uint16_t)),
    };
    return weft_pool_ok(pool, NULL);
}

static void close_all(buckets *all) {
    for (size_t k = 0; k < all->opened_count; k++) {
        all->by_rank[all->opened[k]] = (bucket){0};
        all->occupied[all->opened[k] / 64] = 0;
    }
    all->opened_count = all->arena_used = 0;
    all->occupied_words = 0;
}

// Until a bucket is placed, its stretch starts at 0.
static void add_room(buckets *all, uint32_t rank, uint32_t room) {
    if (all->by_rank[rank].limit == 0)
        all->opened[all->opened_count++] = (uint16_t)rank;
    all->by_rank[rank].limit += room;
}

static void place_at_end(buckets *all, bucket *placed) {
    uint32_t shift = (uint32_t)all->arena_used - placed->start;
    for (uint32_t place = placed->start; place < placed->end; place++) {
        all->arena[place + shift] = all->arena[place];
        all->place_of[all->arena[place]] = place + shift;
    }
    *placed = (bucket){placed->start + shift, placed->end + shift, placed->limit + shift};
    all->arena_used = placed->limit;
}

// Neighbours tend to have the same rank, so they are taken a run at a time.
static weft_var end_of_run(const buckets *all, weft_var first) {
    weft_var end = first + 1;
    while (end < all->var_count && all->rank_of[end] == all->rank_of[first])
        end++;
    return end;
}

static void append_run(buckets *all, weft_var first, weft_var end) {
    bucket *to = &all->by_rank[all->rank_of[first]];
    buckets_append(all, first, all->rank_of[first]);
    uint32_t place = to->end;
    for (weft_var var = first + 1; var < end; var++, place++) {
        all->place_of[var] = place;
        all->arena[place] = var;
    }
    to->end = place;
}

void weft_buckets_sort(buckets *all) {
    close_all(all);
    for (weft_var first = 0, end = 0; first < all->var_count; first = end) {
        end = end_of_run(all, first);
        if (all->rank_of[first] < UNRANKED)
            add_room(all, all->rank_of[first], end - first);
    }
    for (size_t k = 0; k < all->opened_count; k++)
        place_at_end(all, &all->by_rank[all->opened[k]]);
    for (weft_var first = 0, end = 0; first < all->var_count; first = end) {
        end = end_of_run(all, first);
        if (all->rank_of[first] < UNRANKED)
            append_run(all, first, end);
    }
}

void weft_buckets_overflow(buckets *all, weft_var var) {
    uint32_t rank = all->rank_of[var];
    bucket *full = &all->by_rank[rank];
    uint32_t count = full->end - full->start, extra = WEFT_MAX(count, FIRST_ROOM);
    if (count + extra > all->arena_size - all->arena_used) {
        weft_buckets_sort(all);
        return;
    }
    add_room(all, rank, extra);
    place_at_end(all, full);
    buckets_append(all, var, rank);
}
