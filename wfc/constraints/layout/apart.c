// Apart: cells that hold some tiles keep their distance from cells that hold some others.
#include <weft/layout.h>

#include "../../map/large_tiles.h"
#include "../../map/way.h"

// Each of the two groups of tiles keeps the other away. If they are the same, there is one.
enum { MOST_GROUPS = 2 };

typedef struct apart_rule {
    links links;
    value_split groups[MOST_GROUPS];
    uint32_t group_count, cell_count, reach;
    size_t words;
    const weft_topology *topology;
    const large_piece *const *pieces; // by value, or NULL if none of the tiles is large
} apart_rule;

// What a cell is known to hold: nothing of a group, an ordinary tile of it, or else a piece of a
// large one, as FIRST_PIECE plus a value that shows it.
typedef uint16_t holding;
enum { NOTHING, ORDINARY, FIRST_PIECE };

typedef struct group_state {
    holding *holds;   // by cell
    uint32_t *nearby; // by cell: how many others within reach are
} group_state;

typedef struct apart_state {
    group_state groups[MOST_GROUPS];
    weft_cell *around;
    uint8_t *listed; // by cell; all 0 between uses
} apart_state;

static const char too_close[] = "this tile is too close to another";

static void *create(const weft_call *call) {
    const apart_rule *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    apart_state state = {.around = WEFT_NEW(pool, weft_cell, rule->cell_count),
                         .listed = WEFT_NEW(pool, uint8_t, rule->cell_count)};
    for (uint32_t group = 0; group < rule->group_count; group++)
        state.groups[group] = (group_state){WEFT_NEW(pool, holding, rule->cell_count),
                                            WEFT_NEW(pool, uint32_t, rule->cell_count)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

// A large tile need not keep away from itself. Returns how many of the listed cells are left.
static size_t drop_own_cells(const weft_call *call, const large_piece *piece, size_t count) {
    const apart_rule *rule = call->data;
    const apart_state *state = call->state;
    weft_point centre = weft_topology_point(rule->topology, state->around[0]);
    for (uint32_t k = 0; k < piece->part.count; k++) {
        weft_point offset = point_minus(fellow_of(piece, k)->offset, piece->offset);
        weft_cell own =
            weft_topology_cell(rule->topology, point_at_offset(rule->topology, centre, offset));
        if (own != WEFT_NONE)
            state->listed[own] = false;
    }
    size_t kept = 1;
    for (size_t k = 1; k < count; k++)
        if (state->listed[state->around[k]])
            state->around[kept++] = state->around[k];
    return kept;
}

// Lists in `around` the centre and then the other cells within reach, and returns their number.
static size_t list_around(const weft_call *call, weft_cell centre, holding held) {
    const apart_rule *rule = call->data;
    const apart_state *state = call->state;
    size_t count = 1, next = 0;
    state->around[0] = centre;
    state->listed[centre] = true;
    for (uint32_t step = 0; step < rule->reach && next < count; step++)
        for (size_t end = count; next < end; next++) {
            const link_row *row = links_of(&rule->links, state->around[next]);
            for (uint32_t side = 0; side < rule->links.side_count; side++) {
                weft_cell cell = state->around[next] + row->offsets[side];
                if (!state->listed[cell])
                    state->around[count++] = cell;
                state->listed[cell] = true;
            }
        }
    if (held >= FIRST_PIECE)
        count = drop_own_cells(call, rule->pieces[held - FIRST_PIECE], count);
    for (size_t k = 0; k < count; k++)
        state->listed[state->around[k]] = false;
    return count;
}

static bool holds(const apart_rule *rule, const uint64_t *domains, uint32_t group, weft_cell cell) {
    return weft_bits_within(domains + cell * rule->words, rule->groups[group].yes, rule->words);
}

// Until a cell's piece is known, so is not which cells are its tile's own.
static holding holding_of(const apart_rule *rule, const uint64_t *domains, uint32_t group,
                          weft_cell cell) {
    bool held = holds(rule, domains, group, cell);
    if (!held || !rule->pieces)
        return held ? ORDINARY : NOTHING;
    uint32_t first = weft_bits_next(domains + cell * rule->words, rule->words, 0);
    WEFT_EACH_BIT (value, domains + cell * rule->words, rule->words)
        if (rule->pieces[value] != rule->pieces[first])
            return NOTHING;
    return rule->pieces[first] ? (holding)(FIRST_PIECE + first) : ORDINARY;
}

static uint32_t rival_of(const apart_rule *rule, uint32_t group) {
    return rule->group_count - 1 - group;
}

static size_t add_nearby(const weft_call *call, const group_state *known, weft_cell cell,
                         holding held, uint32_t change) {
    const apart_state *state = call->state;
    size_t count = list_around(call, cell, held);
    for (size_t k = 1; k < count; k++)
        known->nearby[state->around[k]] += change;
    return count;
}

// Brings a cell up to date. If it has changed, returns the number of cells listed around it.
static size_t recount(const weft_call *call, const uint64_t *domains, uint32_t group,
                      weft_cell cell) {
    const apart_state *state = call->state;
    const group_state *known = &state->groups[group];
    holding now = holding_of(call->data, domains, group, cell), before = known->holds[cell];
    size_t count = 0;
    known->holds[cell] = now;
    if (now != before && before != NOTHING)
        count = add_nearby(call, known, cell, before, UINT32_MAX);
    if (now != before && now != NOTHING)
        count = add_nearby(call, known, cell, now, 1);
    return count;
}

static void rebuild(const weft_call *call) {
    const apart_rule *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    for (uint32_t group = 0; group < rule->group_count; group++)
        for (weft_cell cell = 0; cell < rule->cell_count; cell++)
            recount(call, domains, group, cell);
}

static void catch_up(const weft_call *call) {
    const apart_rule *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    for (uint32_t group = 0; group < rule->group_count; group++)
        for (size_t k = 0; k < call->changed_count; k++)
            recount(call, domains, group, call->changed[k]);
}

// Keeps a group's rival out of a cell, if the group is nearby.
static bool keep_clear(const weft_call *call, const uint64_t *domains, uint32_t group,
                       weft_cell cell) {
    const apart_rule *rule = call->data;
    const apart_state *state = call->state;
    const value_split *rival = &rule->groups[rival_of(rule, group)];
    if (state->groups[group].nearby[cell] == 0 ||
        !weft_bits_meet(domains + cell * rule->words, rival->yes, rule->words))
        return true;
    return narrow_cell(call, cell, rival->no, WEFT_NONE) || conflict_at(call, cell, too_close);
}

static bool propagate(const weft_call *call) {
    const apart_rule *rule = call->data;
    const apart_state *state = call->state;
    const uint64_t *domains = cell_domains(call);
    size_t count = call->from_scratch ? rule->cell_count : call->changed_count;
    for (uint32_t group = 0; group < rule->group_count; group++)
        for (size_t k = 0; k < count; k++) {
            weft_cell cell = call->from_scratch ? (weft_cell)k : call->changed[k];
            if (!keep_clear(call, domains, group, cell))
                return false;
            size_t near = recount(call, domains, group, cell);
            weft_spend(call->store, near / 8);
            while (near-- > 1)
                if (!keep_clear(call, domains, group, state->around[near]))
                    return false;
        }
    return true;
}

static uint32_t rarer_group(const apart_rule *rule, const uint64_t *domains) {
    int64_t lead = 0;
    for (weft_cell cell = 0; cell < rule->cell_count; cell++)
        lead += holds(rule, domains, 0, cell) - holds(rule, domains, rival_of(rule, 0), cell);
    return lead > 0 ? rival_of(rule, 0) : 0;
}

static bool check_group(const weft_call *call, uint32_t group) {
    const apart_rule *rule = call->data;
    const apart_state *state = call->state;
    const uint64_t *domains = cell_domains(call);
    for (weft_cell cell = 0; cell < rule->cell_count; cell++) {
        holding held = holding_of(rule, domains, group, cell);
        size_t count = held != NOTHING ? list_around(call, cell, held) : 0;
        for (size_t k = 1; k < count; k++)
            if (holds(rule, domains, rival_of(rule, group), state->around[k]))
                return conflict_at(call, cell, too_close);
    }
    return true;
}

// Where large tiles lie on each other, two cells may differ on whether they are of one tile.
static bool check(const weft_call *call) {
    const apart_rule *rule = call->data;
    uint32_t group = rarer_group(rule, cell_domains(call)), rival = rival_of(rule, group);
    return check_group(call, group) &&
           (!rule->pieces || rival == group || check_group(call, rival));
}

static const weft_propagator propagator = {
    .name = "apart",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .undo = catch_up,
    .retract = catch_up,
    .wants_changes = true,
    .exact = true,
};

static weft_constraint post(weft_map *map, const void *given) {
    const weft_apart_def *def = given;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_apart_def, def))
        return WEFT_NONE;
    const uint64_t *tiles = weft_map_values(map, def->tiles);
    const uint64_t *others = def->others ? weft_map_values(map, def->others) : tiles;
    apart_rule rule = {.cell_count = map->cell_count,
                       .reach = WEFT_MAX(def->min_distance, 1) - 1,
                       .words = map->words,
                       .topology = map->topology,
                       .pieces = weft_pieces_by_value(map, def->tiles, def->others)};
    if (!tiles || !others || !weft_links_of_all(&rule.links, map->pool, map->topology))
        return WEFT_NONE;
    rule.groups[rule.group_count++] = weft_split_values(map, tiles);
    if (!weft_bits_equal(tiles, others, map->words))
        rule.groups[rule.group_count++] = weft_split_values(map, others);
    (void)WEFT_PUSH(map->pool, map->aparts, (apart_note){tiles, others, def->min_distance});
    return weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}

static weft_reach reach(const void *given) {
    const weft_apart_def *def = given;
    // On a wrapped map a cell is never too near to itself, but it can be to its next copy.
    return (weft_reach){.cells = WEFT_MAX(def->min_distance, 1) - 1,
                        .least_period = def->min_distance};
}

static const weft_field fields[] = {
    {.key = "tiles",
     .type = WEFT_FIELD_TILES,
     .offset = offsetof(weft_apart_def, tiles),
     .presence = WEFT_REQUIRED},
    {.key = "others", .type = WEFT_FIELD_TILES, .offset = offsetof(weft_apart_def, others)},
    {.key = "min_distance",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_apart_def, min_distance),
     .presence = WEFT_REQUIRED},
    {0},
};

const weft_kind weft_apart_kind = {
    .name = "apart",
    .fields = fields,
    .size = sizeof(weft_apart_def),
    .post = post,
    .reach = reach,
};

weft_constraint weft_map_apart(weft_map *map, const weft_apart_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_apart_kind, .def = def});
}
