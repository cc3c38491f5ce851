// Finds what would bring a finished map nearer to obeying a path: steps to block, and tokens to
// move.
#include "repair.h"

enum { NARROW_TRIES = 2, LEAST_BLOCKS = 16 };

static bool spans_a_door(const repair *state, path_step bypass) {
    const cuts *found = &state->found;
    for (size_t k = 0; state->is_staged && k < state->gates.count; k++) {
        uint32_t at = state->gates.items[k].at;
        at += found->spans.items[at + 1] < found->spans.items[at];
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

// Of the nodes in the lands of a stretch on which a token may lie, one of those that score most. A
// key is best far from the walk and shortly before its door, and an end far from the other. A door
// or key goes where it needs another tile under it only for want of a better place.
static way_node find_spot(const repair_rule *rule, repair *state, uint32_t index, stretch within) {
    const cuts *found = &state->found;
    uint32_t last = (uint32_t)found->walk.count - 1;
    way_node best = WEFT_NONE;
    uint64_t most = 0;
    weft_repair_note_distances(rule, state, index);
    // Now and then any place will do, since another constraint may keep the token off the best.
    bool anywhere = index >= FIRST_DOOR && draw(state, 4) == 0;
    WEFT_EACH (node, found->reached) {
        bearing at = found->bearings[*node];
        bool one_way = found->net.rule->moves && index >= FIRST_DOOR && at.away > 0;
        if (at.along < within.first || at.along >= within.end || one_way)
            continue;
        uint64_t score = 1 + (index == START ? last - at.along : at.along - within.first) +
                         (uint64_t)at.away * (index < FIRST_DOOR ? 1 : 2);
        score = anywhere ? 1 + draw(state, UINT32_MAX) : score * (256 + draw(state, 128));
        if (token_fits(rule, &found->net, index, *node))
            score += UINT64_C(1) << 48;
        else if (index < FIRST_DOOR || !weft_token_allowed(rule, &found->net, index, *node))
            continue;
        if (score > most && (index < FIRST_DOOR || weft_repair_has_room(state, index, *node))) {
            most = score;
            best = *node;
        }
    }
    weft_spend(found->net.store, found->reached.count / 8);
    return best;
}

static void add_move(repair *state, token_move move) {
    if (move.to != WEFT_NONE)
        (void)WEFT_PUSH(weft_store_pool(state->found.net.store), state->moves, move);
}

static void add_gate_moves(const repair_rule *rule, repair *state) {
    EACH_GATE (each, state) {
        uint32_t door = door_token(each->lock), key = key_token(each->lock);
        way_node post = state->found.walk.items[each->at];
        if (!each->is_there) {
            weft_repair_note_distances(rule, state, door);
            add_move(state, (token_move){door, post, weft_repair_draw_spare(state, door, post)});
        }
        if (!state->has_doors || each->missing == 0)
            continue;
        way_node spot = find_spot(rule, state, key, (stretch){each->keys_from, each->at});
        add_move(state, (token_move){key, spot, weft_repair_draw_spare(state, key, spot)});
    }
}

// One stray at a time: a key goes behind the lock before its own, and a door behind the last gate.
static void add_stray_move(const repair_rule *rule, repair *state) {
    const piece *drawn = NULL;
    uint32_t count = 0;
    EACH_PIECE (each, state)
        if (each->strays && draw(state, ++count) == 0)
            drawn = each;
    if (!drawn || !state->has_doors)
        return;
    uint32_t lock = lock_of_token(drawn->token);
    stretch behind_gates = {state->gates.items[state->gates.count - 1].at + 1, WEFT_NONE};
    way_node spot = find_spot(rule, state, drawn->token,
                              drawn->token == key_token(lock) ? room_for_spare_keys(state, lock)
                                                              : behind_gates);
    add_move(state, (token_move){drawn->token, spot, drawn->cell});
}

void weft_repair_advise(const repair_rule *rule, repair *state, weft_pool *pool) {
    const cuts *found = &state->found;
    list_steps_to_block(state, pool);
    state->moves.count = 0;
    if (found->walk.count < 2)
        return;
    bool too_short = steps_short(state) > 0 || (rule->path->lock_count > 0 && !state->is_staged);
    size_t blocks = too_short ? WEFT_MAX(state->to_block.count, LEAST_BLOCKS) : 0;
    for (size_t k = 0; k < blocks; k++) {
        uint32_t at = draw_narrow_step(state);
        (void)WEFT_PUSH(pool, state->to_block,
                        (path_step){found->walk.items[at - 1], found->walk.items[at], OF_THE_WALK});
    }
    if (state->is_staged) {
        add_gate_moves(rule, state);
        add_stray_move(rule, state);
    }
    state->waits = state->moves.count > 0;
    uint32_t end = draw(state, 2);
    if (rule->path->from.cells.cell_count + rule->path->to.cells.cell_count > 2)
        add_move(state, (token_move){end, find_spot(rule, state, end, (stretch){0, WEFT_NONE}),
                                     WEFT_NONE});
}
