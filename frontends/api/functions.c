// Constraints on a map that a function of the host's judges, by the poses of some cells.
//
// It is forward-checked like a predicate. But it is one constraint however many cells it lies
// around, and the host is asked once for each pose, not for each pattern that shows it.
#include <inttypes.h>

#include <weft/propagator.h>

#include "../model/design/spelling.h"
#include "generator.h"

enum { HERE = WEFT_MAX_SIDES, LONGEST_ARGUMENT = sizeof "[16383" };

// A call into another language takes about as long as this much of the solver's own work.
enum { CALL_WORK = 16 };

typedef struct function_rule {
    const weft_generator *generator;
    size_t index;
    // Either the cells of its one scope, or the sides that give a scope around each cell.
    const uint32_t *places;
    size_t count;
    bool is_around;
} function_rule;

typedef struct function_state {
    weft_var *scope;
    uint64_t *asked, *rejected; // by pose
    char *arguments;
} function_state;

static size_t pose_words(const function_rule *rule) {
    return weft_bits_words(weft_rules_pose_count(rule->generator->rules));
}

static void *create(const weft_call *call) {
    const function_rule *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    function_state state = {WEFT_NEW(pool, weft_var, rule->count),
                            WEFT_NEW(pool, uint64_t, pose_words(rule)),
                            WEFT_NEW(pool, uint64_t, pose_words(rule)),
                            WEFT_NEW(pool, char, rule->count *LONGEST_ARGUMENT + 1)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static weft_cell beyond(const function_rule *rule, weft_cell cell, uint32_t side) {
    return side == HERE ? cell : weft_topology_neighbor(rule->generator->topology, cell, side);
}

// Puts the variables around a cell into the state. Returns false if one of them is off the map.
static bool find_scope(const weft_call *call, weft_cell centre) {
    const function_rule *rule = call->data;
    const function_state *state = call->state;
    if (rule->is_around &&
        (centre == WEFT_NONE || weft_topology_is_hole(rule->generator->topology, centre)))
        return false;
    for (size_t k = 0; k < rule->count; k++) {
        weft_cell cell = rule->is_around ? beyond(rule, centre, rule->places[k]) : rule->places[k];
        if (cell == WEFT_NONE)
            return false;
        state->scope[k] = weft_map_var(rule->generator->map, cell);
    }
    return true;
}

static uint32_t pose_of(const function_rule *rule, int64_t value) {
    return weft_rules_value_pose(rule->generator->rules, (uint32_t)value);
}

// Asks the host about the scope, with `value` for the variable that is still open.
static bool accepts(const weft_call *call, weft_var open, int64_t value) {
    const function_rule *rule = call->data;
    const function_state *state = call->state;
    char *end = state->arguments;
    for (size_t k = 0; k < rule->count; k++) {
        weft_var var = state->scope[k];
        end += snprintf(end, LONGEST_ARGUMENT, "%c%" PRIu32, k == 0 ? '[' : ',',
                        pose_of(rule, var == open ? value : weft_min(call->store, var)));
    }
    memcpy(end, "]", sizeof "]");
    weft_spend(call->store, CALL_WORK + rule->count);
    const weft_context *host = &rule->generator->handle.context;
    return host->function(host->function_user, rule->index, state->arguments);
}

static bool filter(const weft_call *call, weft_var open) {
    const function_rule *rule = call->data;
    const function_state *state = call->state;
    memset(state->asked, 0, pose_words(rule) * sizeof *state->asked);
    memset(state->rejected, 0, pose_words(rule) * sizeof *state->rejected);
    for (int64_t value = weft_min(call->store, open); value != WEFT_NO_VALUE;
         value = weft_next(call->store, open, value)) {
        uint32_t pose = pose_of(rule, value);
        if (!weft_bits_has(state->asked, pose) && !accepts(call, open, value))
            weft_bits_add(state->rejected, pose);
        weft_bits_add(state->asked, pose);
        if (weft_bits_has(state->rejected, pose) &&
            !weft_remove(call->store, open, value, WEFT_NONE))
            return weft_conflict(call->store, open);
    }
    return true;
}

static bool revise(const weft_call *call, weft_cell centre) {
    const function_rule *rule = call->data;
    const function_state *state = call->state;
    if (!find_scope(call, centre))
        return true;
    weft_var open = WEFT_NONE;
    for (const weft_var *var = state->scope; var < state->scope + rule->count; var++) {
        if (*var == open || weft_is_decided(call->store, *var))
            continue;
        if (open != WEFT_NONE)
            return true;
        open = *var;
    }
    return filter(call, open == WEFT_NONE ? state->scope[0] : open);
}

static bool revise_all(const weft_call *call) {
    const function_rule *rule = call->data;
    size_t centres = rule->is_around ? weft_generator_cell_count(rule->generator) : 1;
    for (weft_cell centre = 0; centre < centres; centre++)
        if (!revise(call, centre))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const function_rule *rule = call->data;
    if (call->from_scratch || !rule->is_around)
        return revise_all(call);
    for (size_t k = 0; k < call->changed_count; k++)
        for (const uint32_t *side = rule->places; side < rule->places + rule->count; side++) {
            uint32_t back =
                *side == HERE ? HERE : weft_topology_opposite(rule->generator->topology, *side);
            if (!revise(call, beyond(rule, call->changed[k], back)))
                return false;
        }
    return true;
}

// Nothing is kept between calls, so revising around the cells that were reset is enough.
static void retract(const weft_call *call) {
    (void)call;
}

static const weft_propagator propagator = {
    .name = "function",
    .check = revise_all,
    .propagate = propagate,
    .create = create,
    .retract = retract,
    .wants_changes = true,
    .exact = true,
    .reason = "the function rejects these tiles",
};

static uint32_t read_side(weft_json *json, const cJSON *item, const weft_topology *topology) {
    weft_grid grid = weft_topology_grid(topology);
    uint32_t count = weft_grid_socket_count(grid);
    const char *words[WEFT_MAX_SIDES] = {[0] = "here"};
    for (uint32_t side = 0; side < count; side++)
        words[side + 1] = weft_grid_side_name(grid, side);
    uint32_t word = weft_json_choice(json, item, "side", words);
    return word == 0 ? HERE : word - 1;
}

static weft_cell read_cell(weft_json *json, const cJSON *item, const weft_topology *topology) {
    weft_point at = weft_option_point(json, item, -INT32_MAX), size = weft_topology_size(topology);
    at = (weft_point){at.x + (at.x < 0 ? size.x : 0), at.y + (at.y < 0 ? size.y : 0),
                      at.z + (at.z < 0 ? size.z : 0)};
    weft_cell cell = weft_topology_cell(topology, at);
    if (cell == WEFT_NONE)
        weft_json_fail(json, item, "the map has no such cell");
    return cell;
}

static void read_places(weft_json *json, const cJSON *entry, function_rule *rule, weft_pool *pool) {
    const weft_topology *topology = rule->generator->topology;
    const char *key = weft_json_one_of(json, entry, WEFT_NAMES("cells", "around"));
    const cJSON *list = weft_json_need(json, entry, key ? key : "cells");
    WEFT_ARRAY(uint32_t) places = {0};
    rule->is_around = weft_json_get(entry, "around") != NULL;
    WEFT_EACH_ITEM (json, item, list)
        (void)WEFT_PUSH(pool, places,
                        (rule->is_around ? read_side : read_cell)(json, item, topology));
    if (places.count == 0 && !weft_pool_error(pool))
        weft_json_fail(json, list, "a function needs at least one cell");
    rule->places = places.items;
    rule->count = places.count;
}

static void post(const function_rule *rule, const char *name) {
    const weft_map *map = rule->generator->map;
    weft_model *model = weft_map_model(map);
    weft_pool *pool = weft_model_pool(model);
    weft_var *vars = rule->is_around ? NULL : WEFT_NEW(pool, weft_var, rule->count);
    for (size_t k = 0; vars && k < rule->count; k++)
        vars[k] = weft_map_var(map, rule->places[k]);
    weft_constraint_def def = {
        .propagator = &propagator,
        .data = weft_copy(pool, rule, 1, sizeof *rule),
        .vars = vars,
        .count = vars ? rule->count : weft_generator_cell_count(rule->generator),
        .first = weft_map_var(map, 0),
    };
    const char *label = weft_print_text(pool, "the function %s", name);
    if (label)
        weft_model_set_label(model, weft_post(model, &def), label);
}

void weft_add_functions(weft_loading *loading) {
    weft_json *json = &loading->options;
    weft_generator *generator = loading->generator;
    weft_model *model = weft_map_model(generator->map);
    size_t index = 0;
    WEFT_EACH_ITEM (json, entry, weft_option_functions(json, &generator->handle)) {
        function_rule rule = {generator, index++, NULL, 0, false};
        weft_json_object(json, entry, WEFT_NAMES("name", "cells", "around"));
        const char *name = weft_json_text(json, weft_json_need(json, entry, "name"));
        read_places(json, entry, &rule, weft_model_pool(model));
        if (weft_json_ok(json))
            post(&rule, name);
        weft_json_blame(json, entry, weft_model_error(model));
        generator->has_functions = true;
    }
}
