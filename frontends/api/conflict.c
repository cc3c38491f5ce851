// One conflict in the terms of a designer: which tiles met, and where.
#include <weft/propagator.h>

#include "../model/design/spelling.h"
#include "wave.h"

// A map posts the rules for neighbours before any other constraint.
enum { ADJACENCY = 0, MOST_NAMED = 5 };

typedef WEFT_ARRAY(const char *) name_list;

static weft_view domain_of(const weft_wave *wave, weft_cell cell) {
    return weft_view_of(weft_solver_store(wave->search.solver),
                        weft_map_var(wave->generator->map, cell));
}

// Names a tile alone if it can still lie in every way, and otherwise each pose: "bend@90".
static name_list name_candidates(const weft_wave *wave, weft_cell cell, weft_pool *pool) {
    const weft_rules *rules = wave->generator->rules;
    uint32_t count = (uint32_t)weft_rules_pose_count(rules);
    name_list names = {0};
    bool *possible = WEFT_NEW(pool, bool, count);
    if (!possible)
        return names;
    weft_view domain = domain_of(wave, cell);
    WEFT_EACH_BIT (value, domain.bits, domain.words)
        possible[weft_rules_value_pose(rules, (uint32_t)value)] = true;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        weft_tile tile = weft_rules_pose(rules, first).tile;
        const char *name = weft_rules_tile_name(rules, tile);
        bool all = true;
        for (; end < count && weft_rules_pose(rules, end).tile == tile; end++)
            all = all && possible[end];
        for (uint32_t pose = first; pose < (all ? first + 1 : end); pose++) {
            const char *posed = all || !possible[pose]
                                    ? name
                                    : weft_name_pose(pool, name, weft_rules_grid(rules),
                                                     weft_rules_pose(rules, pose));
            if (possible[pose] && posed)
                (void)WEFT_PUSH(pool, names, posed);
        }
    }
    weft_release(pool, possible);
    return names;
}

// "road", "road or bend@90", or the first few and how many more. It is empty if out of memory.
static const char *list_candidates(const weft_wave *wave, weft_cell cell, weft_pool *pool) {
    name_list names = name_candidates(wave, cell, pool);
    size_t shown = names.count > MOST_NAMED ? MOST_NAMED - 1 : names.count;
    const char *list = shown ? names.items[0] : "nothing";
    for (size_t k = 1; list && k < shown; k++)
        list = weft_print_text(pool, "%s%s%s", list, k + 1 == names.count ? " or " : ", ",
                               names.items[k]);
    if (list && shown < names.count)
        list = weft_print_text(pool, "%s or one of %zu more", list, names.count - shown);
    return list ? list : "";
}

static uint32_t side_count(const weft_wave *wave) {
    return WEFT_MIN(weft_topology_side_count(wave->generator->topology),
                    weft_rules_side_count(wave->generator->rules));
}

static weft_cell beyond(const weft_wave *wave, weft_cell cell, uint32_t side) {
    return weft_topology_neighbor(wave->generator->topology, cell, side);
}

static const char *side_name(const weft_wave *wave, uint32_t side) {
    const char *name = weft_grid_side_name(weft_rules_grid(wave->generator->rules), side);
    return name ? name : "side";
}

// Whether any candidate of the cell can lie beside any of its neighbour's.
static bool fits(const weft_wave *wave, weft_cell cell, uint32_t side) {
    weft_view own = domain_of(wave, cell), others = domain_of(wave, beyond(wave, cell, side));
    WEFT_EACH_BIT (value, own.bits, own.words)
        WEFT_EACH_BIT (other, others.bits, others.words)
            if (weft_rules_fit(wave->generator->rules, (uint32_t)value, side, (uint32_t)other))
                return true;
    return false;
}

const char *weft_surroundings_sentence(const weft_wave *wave, weft_cell cell, weft_pool *pool) {
    const char *sentence = weft_print_text(pool, "%s%s", list_candidates(wave, cell, pool),
                                           weft_at_cell(wave->generator->topology, cell).text);
    for (uint32_t side = 0; sentence && side < side_count(wave); side++)
        if (beyond(wave, cell, side) != WEFT_NONE)
            sentence = weft_print_text(pool, "%s; %s: %s", sentence, side_name(wave, side),
                                       list_candidates(wave, beyond(wave, cell, side), pool));
    return sentence;
}

// The two sets of tiles that do not fit or, if no one neighbour is at fault, all that lie around.
static const char *name_misfits(const weft_wave *wave, weft_cell cell, weft_pool *pool) {
    const weft_topology *topology = wave->generator->topology;
    for (uint32_t side = 0; side < side_count(wave); side++) {
        weft_cell other = beyond(wave, cell, side);
        if (other != WEFT_NONE && !fits(wave, cell, side))
            return weft_print_text(pool, "%s%s, and %s%s", list_candidates(wave, cell, pool),
                                   weft_at_cell(topology, cell).text,
                                   list_candidates(wave, other, pool),
                                   weft_at_cell(topology, other).text);
    }
    return weft_surroundings_sentence(wave, cell, pool);
}

const char *weft_conflict_sentence(const weft_wave *wave, weft_pool *pool) {
    weft_fault fault = weft_wave_fault(wave);
    if (fault.constraint == ADJACENCY && fault.cell != WEFT_NONE && fault.reason) {
        // A pattern is larger than the tile that it shows, so the same two tiles may fit elsewhere.
        bool patterns = weft_rules_pattern_size(wave->generator->rules) > 0;
        const char *misfits = name_misfits(wave, fault.cell, pool);
        return misfits ? weft_print_text(pool, "%s%s: %s", fault.reason,
                                         patterns ? " amid the tiles around them" : "", misfits)
                       : NULL;
    }
    const char *label = weft_wave_label(wave, fault.constraint);
    return weft_print_text(pool, "%s cannot hold%s%s%s", label ? label : "the rules",
                           weft_at_cell(wave->generator->topology, fault.cell).text,
                           fault.reason ? ": " : "", fault.reason ? fault.reason : "");
}

static void add_tiles(weft_reply *reply, const weft_wave *wave, weft_cell cell) {
    name_list names = name_candidates(wave, cell, reply->pool);
    weft_reply_cell(reply, "cell", wave->generator->topology, cell);
    weft_reply_begin(reply, "tiles", '[');
    for (size_t k = 0; k < names.count; k++)
        weft_reply_text(reply, NULL, names.items[k]);
    weft_reply_end(reply, ']');
}

static void add_surroundings(weft_reply *reply, const weft_wave *wave, weft_cell cell) {
    add_tiles(reply, wave, cell);
    weft_reply_begin(reply, "neighbors", '[');
    for (uint32_t side = 0; side < side_count(wave); side++) {
        if (beyond(wave, cell, side) == WEFT_NONE)
            continue;
        weft_reply_begin(reply, NULL, '{');
        weft_reply_text(reply, "side", side_name(wave, side));
        add_tiles(reply, wave, beyond(wave, cell, side));
        weft_reply_flag(reply, "fits", fits(wave, cell, side));
        weft_reply_end(reply, '}');
    }
    weft_reply_end(reply, ']');
}

void weft_add_conflict(weft_reply *reply, const char *key, const weft_wave *wave) {
    weft_fault fault = weft_wave_fault(wave);
    weft_reply_begin(reply, key, '{');
    weft_reply_text(reply, "constraint", weft_wave_label(wave, fault.constraint));
    weft_reply_text(reply, "reason", fault.reason);
    if (fault.cell != WEFT_NONE || fault.constraint != WEFT_NONE)
        weft_reply_text(reply, "message", weft_conflict_sentence(wave, reply->pool));
    if (fault.cell != WEFT_NONE)
        add_surroundings(reply, wave, fault.cell);
    weft_reply_end(reply, '}');
}

char *weft_wave_conflict(const weft_wave *wave, weft_error *error) {
    weft_reply reply;
    if (!weft_wave_ok(wave, error) || !weft_reply_open(&reply, &wave->search.handle, error))
        return NULL;
    weft_add_conflict(&reply, NULL, wave);
    return weft_reply_close(&reply, error);
}
