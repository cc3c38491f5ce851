// Makes the moves of a side-scroller from the height and the reach of a jump.
#include <inttypes.h>
#include <stdio.h>

#include "moves.h"

enum { MOST_TAGS = 2 * WEFT_MAX_MOVES + 4 };

static const weft_point below = {0, 1, 0};

// Whether the falling half of the longest jump, a parabola, is at least that high so far across.
static bool is_under_arc(weft_jump jump, int64_t across, int64_t up) {
    int64_t past_top = 2 * across - jump.reach, reach = jump.reach;
    return across <= 1 || past_top <= 0 ||
           past_top * past_top * jump.height <= reach * reach * (jump.height - up);
}

// At one speed of running, the height of an arc goes with the square of its length.
static int32_t top_of_arc(weft_jump jump, int32_t across, int32_t up) {
    uint32_t square = jump.reach * jump.reach;
    uint32_t top = (jump.height * (uint32_t)(across * across) + square - 1) / square;
    return across <= 1 ? up : WEFT_MAX(up, (int32_t)top);
}

static const char *numbered(weft_pool *pool, const char *word, uint32_t number) {
    char tag[24];
    snprintf(tag, sizeof tag, "%s-%" PRIu32, word, number);
    return weft_copy_text(pool, tag);
}

static weft_names tags_of(weft_pool *pool, weft_jump jump, uint32_t across, uint32_t up) {
    const char *tags[MOST_TAGS] = {"jump"};
    size_t count = 1;
    if (across == jump.reach)
        tags[count++] = "long";
    if (up == jump.height)
        tags[count++] = "high";
    for (uint32_t least = 1; least <= across; least++)
        tags[count++] = numbered(pool, "across", least);
    for (uint32_t least = 1; least <= up; least++)
        tags[count++] = numbered(pool, "up", least);
    return weft_copy(pool, tags, count + 1, sizeof *tags);
}

// The player needs room straight up to the top of the arc, across, and down to where they land.
static void add_jump(weft_pool *pool, weft_jump jump, int32_t east, int32_t up, move_list *moves) {
    int32_t sign = east < 0 ? -1 : 1, top = top_of_arc(jump, sign * east, up);
    weft_point *clear = WEFT_NEW(pool, weft_point, (size_t)(2 * top + sign * east));
    size_t count = 0;
    for (weft_point at = {0}; clear && (at.x != east || at.y != -up); clear[count++] = at)
        if (at.x == 0 && at.y > -top)
            at.y--;
        else if (at.x != east)
            at.x += sign;
        else
            at.y++;
    weft_move move = {{east, -up, 0}, clear, &below, count - (count > 0), 1};
    (void)WEFT_PUSH(
        pool, *moves,
        (tagged_move){move, tags_of(pool, jump, (uint32_t)(sign * east), (uint32_t)up)});
}

static bool refuse_size(weft_pool *pool, weft_jump jump) {
    return weft_pool_fail(pool, WEFT_ERROR_LIMIT,
                          "a jump of height %" PRIu32 " and reach %" PRIu32
                          " makes too many moves: the limit is %d",
                          jump.height, jump.reach, WEFT_MAX_MOVES);
}

bool weft_add_jump_moves(weft_pool *pool, weft_jump jump, move_list *moves) {
    static const char *const walk[] = {"walk", NULL}, *const fall[] = {"fall", NULL};
    if (jump.height == 0 || jump.reach == 0)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "the height and the reach of a jump must be at least 1");
    if (jump.height > WEFT_MAX_MOVES || jump.reach > WEFT_MAX_MOVES)
        return refuse_size(pool, jump);
    size_t before = moves->count;
    (void)WEFT_PUSH(pool, *moves, (tagged_move){{.step = below}, fall});
    for (int32_t east = 1; east >= -1; east -= 2)
        (void)WEFT_PUSH(pool, *moves, (tagged_move){{{east, 0, 0}, NULL, &below, 0, 1}, walk});
    for (int32_t up = 0; up <= (int32_t)jump.height; up++)
        for (int32_t across = up == 0 ? 2 : 0;
             across <= (int32_t)jump.reach && is_under_arc(jump, across, up); across++) {
            add_jump(pool, jump, across, up, moves);
            if (across > 0)
                add_jump(pool, jump, -across, up, moves);
            if (moves->count - before > WEFT_MAX_MOVES)
                return refuse_size(pool, jump);
        }
    return weft_pool_ok(pool, NULL);
}
