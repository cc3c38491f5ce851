// Finds what would bring a finished map nearer to obeying a path: steps to block, and tokens to
// move.
#include "repair.h"

enum { NARROW_TRIES = 2, LEAST_BLOCKS = 16 };

static bool spans_a_door(const repair *state, path_step bypass) {
    const cuts *found = &state->found;
    for (uint32_t lock = 0; lock < found->net.rule->lock_count; lock++) {
        uint32_t at = state->door_at[lock];
        at += at != WEFT_NONE && found->spans.items[at + 1] < found->spans.items[at];
        if (found->bearings[bypass.from].along < at && found->bearings[bypass.to].along >= at)
            return true;
    }
    return found->net.rule->forbidden;
}

// Blocking the walk is likeliest to lengthen it where it has few bypasses.
static uint32_t draw_narrow_step(const repair *state) {
    const cuts *found = &state->found;
    uint32_t best = 1 + draw(state, found->walk.count - 1);
    for (int tries = 0; tries < NARROW_TRIES; tries++) {
        uint32_t at = 1 + draw(state, found->walk.count - 1);
        best = found->spans.items[at] > 0 && found->spans.items[at] < found->spans.items[best]
                   ? at
                   : best;
    }
    return best;
}

static void list_steps_to_block(repair *state, weft_pool *pool) {
    const cuts *found = &state->found;
    state->to_block.count = 0;
    for (size_t k = 0; k < found->bypasses.count; k++)
        if (spans_a_door(state, found->bypasses.items[k]))
            (void)WEFT_PUSH(pool, state->to_block, found->bypasses.items[k]);
}

// Of the nodes on which a token fits, one of those that score most. A key is best far from the walk
// and shortly before its door, and an end far from the other.
static way_node find_spot(const repair_rule *rule, const repair *state, uint32_t index) {
    const cuts *found = &state->found;
    uint32_t last = (uint32_t)found->walk.count - 1;
    uint32_t limit = index < FIRST_DOOR ? WEFT_NONE : state->door_at[(index - FIRST_DOOR) / 2];
    way_node best = WEFT_NONE;
    uint64_t most = 0;
    for (const way_node *node = found->reached.items;
         node < found->reached.items + found->reached.count; node++) {
        bearing at = found->bearings[*node];
        uint64_t score = 1 + (index == START ? last - at.along : at.along) +
                         (uint64_t)at.away * (index < FIRST_DOOR ? 1 : 2);
        score *= 256 + draw(state, 128);
        bool one_way = found->net.rule->moves && index >= FIRST_DOOR && at.away > 0;
        if (score > most && at.along < limit && !one_way &&
            token_fits(rule, &found->net, index, *node)) {
            most = score;
            best = *node;
        }
    }
    weft_spend(found->net.store, found->reached.count / 8);
    return best;
}

static void add_move(repair *state, uint32_t index, way_node to) {
    if (to != WEFT_NONE)
        (void)WEFT_PUSH(weft_store_pool(state->found.net.store), state->moves,
                        (token_move){index, to});
}

void weft_repair_advise(const repair_rule *rule, repair *state, weft_pool *pool) {
    const cuts *found = &state->found;
    list_steps_to_block(state, pool);
    state->moves.count = 0;
    if (found->walk.count < 2)
        return;
    size_t blocks = steps_short(state) > 0 ? WEFT_MAX(state->to_block.count, LEAST_BLOCKS) : 0;
    for (size_t k = 0; k < blocks; k++) {
        uint32_t at = draw_narrow_step(state);
        (void)WEFT_PUSH(pool, state->to_block,
                        (path_step){found->walk.items[at - 1], found->walk.items[at], OF_THE_WALK});
    }
    for (uint32_t lock = 0; lock < rule->path->lock_count; lock++) {
        uint32_t at = state->door_at[lock];
        if (at != WEFT_NONE && state->misplaced[0] >> lock & 1)
            add_move(state, door_token(lock), found->walk.items[at]);
        if (at != WEFT_NONE && state->misplaced[1] >> lock & 1)
            add_move(state, key_token(lock), find_spot(rule, state, key_token(lock)));
    }
    uint32_t end = draw(state, 2);
    if (rule->path->from.cells.cell_count + rule->path->to.cells.cell_count > 2)
        add_move(state, end, find_spot(rule, state, end));
}
