// Regular: the variables spell a word that an automaton accepts.
//
// The automaton's state between each two variables is a variable too. So a change is propagated
// only as far as it matters, and nogoods can speak of states.
#include "window.h"

// The symbols that lead from one state to another, as a window.
typedef struct arc {
    uint64_t symbols;
    uint32_t to;
} arc;

typedef struct arcs {
    const arc *items;
    const uint32_t *starts; // by state
    uint32_t state_count;
    int64_t first_symbol;
} arcs;

typedef struct step_data {
    const arcs *machine;
    weft_ref before, symbol, after;
} step_data;

enum { RULES_OUT_BEFORE, RULES_OUT_SYMBOL, RULES_OUT_AFTER };

#define EACH_ARC(way, machine, state)                                    \
    for (const arc *(way) = (machine)->items + (machine)->starts[state]; \
         (way) < (machine)->items + (machine)->starts[(state) + 1]; (way)++)

// A solver's state is room for two sets of states.
static void *create(const weft_call *call) {
    const step_data *data = call->data;
    return WEFT_NEW(weft_store_pool(call->store), uint64_t, 2 * (size_t)data->before.words);
}

static bool propagate(const weft_call *call) {
    const step_data *data = call->data;
    const arcs *machine = data->machine;
    size_t words = data->before.words;
    uint64_t *left = call->state, *entered = left + words, used = 0;
    const uint64_t *before = call->domains + data->before.at,
                   *after = call->domains + data->after.at;
    uint64_t symbols = window_of(call, data->symbol, machine->first_symbol);
    memset(left, 0, 2 * words * sizeof *left);
    WEFT_EACH_BIT (state, before, words)
        EACH_ARC (way, machine, state)
            if (way->symbols & symbols && weft_bits_has(after, way->to)) {
                weft_bits_add(left, state);
                weft_bits_add(entered, way->to);
                used |= way->symbols;
            }
    return weft_narrow(call->store, data->before.var, left, RULES_OUT_BEFORE) &&
           weft_narrow(call->store, data->after.var, entered, RULES_OUT_AFTER) &&
           (!call->from_scratch ||
            confine(call, data->symbol, machine->first_symbol, machine->first_symbol + 63)) &&
           remove_window(call, data->symbol, machine->first_symbol, symbols & ~used,
                         RULES_OUT_SYMBOL);
}

static bool is_in_question(const weft_deduction *deduction, uint32_t state, const arc *way,
                           uint64_t symbols) {
    if (deduction->cause == RULES_OUT_SYMBOL)
        return way->symbols & symbols;
    return weft_bits_has(deduction->lost, deduction->cause == RULES_OUT_BEFORE ? state : way->to);
}

// Each arc in question has lost an end, or else its symbols.
static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const step_data *data = call->data;
    const arcs *machine = data->machine;
    size_t words = data->before.words;
    uint64_t *not_left = call->state, *not_entered = not_left + words, unused = 0;
    const uint64_t *before = call->domains + data->before.at,
                   *after = call->domains + data->after.at;
    uint64_t symbols = deduction->cause == RULES_OUT_SYMBOL
                           ? window_lost(deduction, data->symbol, machine->first_symbol)
                           : 0;
    memset(not_left, 0, 2 * words * sizeof *not_left);
    for (uint32_t state = 0; deduction->cause != CONFINED && state < machine->state_count; state++)
        EACH_ARC (way, machine, state) {
            if (!is_in_question(deduction, state, way, symbols))
                continue;
            if (deduction->cause != RULES_OUT_BEFORE && !weft_bits_has(before, state))
                weft_bits_add(not_left, state);
            else if (deduction->cause != RULES_OUT_AFTER && !weft_bits_has(after, way->to))
                weft_bits_add(not_entered, way->to);
            else if (way->symbols & window_of(call, data->symbol, machine->first_symbol))
                return false;
            else
                unused |= way->symbols;
        }
    weft_because_lost(call->store, data->before.var, not_left);
    weft_because_lost(call->store, data->after.var, not_entered);
    because_window_lost(call, data->symbol, machine->first_symbol, unused);
    return true;
}

static const weft_propagator propagator = {
    .name = "regular",
    .check = propagate,
    .propagate = propagate,
    .create = create,
    .explain = explain,
    .idempotent = true,
};

// Posting

static const arcs *group_arcs(weft_pool *pool, const weft_automaton *def) {
    WEFT_ARRAY(arc) all = {0};
    uint32_t *starts = WEFT_NEW(pool, uint32_t, def->state_count + 1);
    for (uint32_t state = 0; starts && state < def->state_count; state++) {
        for (uint32_t symbol = 0; symbol < def->symbol_count; symbol++) {
            uint32_t to = def->next[state * def->symbol_count + symbol], at = starts[state];
            while (at < all.count && all.items[at].to != to)
                at++;
            if (to != WEFT_NONE && (at < all.count || WEFT_PUSH(pool, all, (arc){0, to})))
                all.items[at].symbols |= UINT64_C(1) << symbol;
        }
        starts[state + 1] = (uint32_t)all.count;
    }
    return weft_copy(pool, &(arcs){all.items, starts, def->state_count, def->first_symbol}, 1,
                     sizeof(arcs));
}

static void post_steps(weft_model *model, const weft_ref *symbols, size_t count, weft_var states,
                       const weft_automaton *def) {
    const arcs *machine = group_arcs(weft_model_pool(model), def);
    for (weft_var k = 0; k < count; k++) {
        step_data data = {machine, weft_ref_of(model, states + k), symbols[k],
                          weft_ref_of(model, states + k + 1)};
        posting post = {model, .def = {.propagator = &propagator, .continues = true}};
        weft_posting_add(&post, (weft_ref[]){data.before, data.symbol, data.after}, 3);
        weft_posting_finish(&post, &data, sizeof data);
    }
}

// More symbols than a window holds are left to tables.
static void post_step_tables(weft_model *model, const weft_ref *symbols, size_t count,
                             weft_var states, const weft_automaton *def) {
    size_t size = (size_t)def->state_count * def->symbol_count, kept = 0;
    int64_t(*rows)[3] = weft_alloc(weft_model_pool(model), size, sizeof *rows);
    for (size_t k = 0; rows && k < size; k++)
        if (def->next[k] != WEFT_NONE)
            memcpy(rows[kept++],
                   (int64_t[]){(int64_t)(k / def->symbol_count),
                               def->first_symbol + (int64_t)(k % def->symbol_count), def->next[k]},
                   sizeof *rows);
    for (weft_var k = 0; rows && k < count; k++)
        weft_post_table_part(model, (weft_var[]){states + k, symbols[k].var, states + k + 1}, 3,
                             *rows, kept);
    weft_release(weft_model_pool(model), rows);
}

static weft_constraint post_ends(weft_model *model, weft_var first, weft_var last,
                                 const weft_automaton *def) {
    int64_t(*rows)[2] = weft_alloc(weft_model_pool(model), def->state_count, sizeof *rows);
    size_t kept = 0;
    for (uint32_t state = 0; rows && state < def->state_count; state++)
        if (def->accepting[state])
            memcpy(rows[kept++], (int64_t[]){def->start, state}, sizeof *rows);
    weft_constraint posted =
        rows ? weft_post_table(model, (weft_var[]){first, last}, 2, *rows, kept) : WEFT_NONE;
    weft_release(weft_model_pool(model), rows);
    weft_model_set_label(model, posted, "regular");
    return posted;
}

static bool check_automaton(weft_model *model, const weft_automaton *def) {
    bool sound = def->start < def->state_count;
    for (size_t k = 0; k < (size_t)def->state_count * def->symbol_count; k++)
        sound &= def->next[k] < def->state_count || def->next[k] == WEFT_NONE;
    return weft_check_indices(model, def->first_symbol, WEFT_MAX(def->symbol_count, 64)) &&
           (sound || weft_pool_fail(weft_model_pool(model), WEFT_ERROR_INPUT,
                                    "an automaton names a state that it lacks"));
}

weft_constraint weft_post_regular(weft_model *model, const weft_var *vars, size_t count,
                                  const weft_automaton *automaton) {
    const weft_ref *symbols = weft_refs_of(model, vars, count);
    if (!check_automaton(model, automaton))
        return WEFT_NONE;
    weft_var states = weft_model_block(model, count + 1, 0, automaton->state_count - 1);
    if (states == WEFT_NONE)
        return WEFT_NONE;
    for (weft_var k = 0; k <= count; k++)
        weft_model_auxiliary(model, states + k);
    weft_constraint posted = post_ends(model, states, states + (weft_var)count, automaton);
    (automaton->symbol_count <= 64 ? post_steps : post_step_tables)(model, symbols, count, states,
                                                                    automaton);
    return weft_model_error(model) ? WEFT_NONE : posted;
}
