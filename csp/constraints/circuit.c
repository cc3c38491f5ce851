// Circuit: each variable names the next, and together they make one tour.
//
// The successors all differ. Besides, a chain of decided ones must not close early, and every node
// must stay in reach of the first.
#include "window.h"

typedef struct circuit_data {
    const weft_ref *next;
    uint32_t count;
    int64_t first;
} circuit_data;

typedef struct circuit_state {
    bool *marked;
    uint32_t *members; // of the set that is marked
} circuit_state;

// Other causes are the node that a chain starts at.
enum { OUT_OF_REACH = INT32_MAX };

static void *create(const weft_call *call) {
    const circuit_data *data = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    circuit_state state = {WEFT_NEW(pool, bool, data->count),
                           WEFT_NEW(pool, uint32_t, data->count)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static uint32_t successor(const weft_call *call, uint32_t node) {
    const circuit_data *data = call->data;
    if (!weft_ref_is_decided(call, data->next[node]))
        return WEFT_NONE;
    return (uint32_t)(weft_ref_min(call, data->next[node]) - data->first);
}

// Marks all that the first node may lead to, and returns their number.
static uint32_t flood(const weft_call *call) {
    const circuit_data *data = call->data;
    const circuit_state *state = call->state;
    uint32_t count = 1;
    memset(state->marked, 0, data->count);
    state->marked[state->members[0] = 0] = true;
    for (uint32_t done = 0; done < count && count < data->count; done++)
        for (uint32_t base = 0; base < data->count; base += 64)
            EACH_IN_WORD (bit,
                          window_of(call, data->next[state->members[done]], data->first + base))
                if (!state->marked[base + bit])
                    state->marked[state->members[count++] = base + (uint32_t)bit] = true;
    return count;
}

static bool keep_chains_open(const weft_call *call) {
    const circuit_data *data = call->data;
    bool *entered = ((circuit_state *)call->state)->marked;
    memset(entered, 0, data->count);
    for (uint32_t node = 0; node < data->count; node++)
        if (successor(call, node) != WEFT_NONE)
            entered[successor(call, node)] = true;
    for (uint32_t start = 0; start < data->count; start++) {
        uint32_t end = start, length = 1;
        for (; !entered[start] && length < data->count && successor(call, end) != WEFT_NONE;
             length++)
            end = successor(call, end);
        if (!entered[start] && length < data->count &&
            !weft_remove(call->store, data->next[end].var, data->first + start, start))
            return false;
    }
    return true;
}

static bool propagate(const weft_call *call) {
    const circuit_data *data = call->data;
    for (uint32_t node = 0; node < data->count; node++)
        if (!confine(call, data->next[node], data->first, data->first + data->count - 1))
            return false;
    weft_spend(call->store, data->count);
    return data->count == 0 || (keep_chains_open(call) && (flood(call) == data->count ||
                                                           weft_fail(call->store, OUT_OF_REACH)));
}

static void explain_out_of_reach(const weft_call *call) {
    const circuit_data *data = call->data;
    const circuit_state *state = call->state;
    for (uint32_t k = flood(call); k-- > 0;)
        for (uint32_t node = 0; node < data->count; node++)
            if (!state->marked[node])
                weft_because_not(call->store, data->next[state->members[k]].var,
                                 data->first + node);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const circuit_data *data = call->data;
    if (deduction->cause == OUT_OF_REACH)
        explain_out_of_reach(call);
    else if (deduction->cause != CONFINED)
        for (uint32_t node = deduction->cause; successor(call, node) != WEFT_NONE;
             node = successor(call, node))
            weft_because_domain(call->store, data->next[node].var);
    return true;
}

static const weft_propagator propagator = {
    .name = "circuit",
    .check = propagate,
    .propagate = propagate,
    .create = create,
    .explain = explain,
    .priority = WEFT_PRIORITY_LATE,
};

weft_constraint weft_post_circuit(weft_model *model, const weft_var *next, size_t count,
                                  int64_t first) {
    const weft_ref *refs = weft_refs_of(model, next, count);
    weft_check_indices(model, first, count);
    posting post = {model, .def.propagator = &propagator};
    weft_posting_add(&post, refs, count);
    weft_constraint posted = weft_posting_finish(
        &post, &(circuit_data){refs, (uint32_t)count, first}, sizeof(circuit_data));
    weft_post_distinct_part(model, refs, count);
    return weft_model_error(model) ? WEFT_NONE : posted;
}
