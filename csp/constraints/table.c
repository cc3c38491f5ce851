// Table: the variables take the values of one of some rows.
//
// Each value of each column has the set of the rows that hold it, and a solver keeps the set of
// those that are still possible.
#include "table.h"

typedef struct table_state {
    uint64_t *live, *spare, *checked;
    bool *revised; // by column
} table_state;

static void *create(const weft_call *call) {
    const table_data *data = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    table_state state = {WEFT_NEW(pool, uint64_t, data->words),
                         WEFT_NEW(pool, uint64_t, data->words),
                         WEFT_NEW(pool, uint64_t, data->words), WEFT_NEW(pool, bool, data->count)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static void gather_rows(const weft_call *call, const column *from, uint64_t *rows) {
    size_t words = ((const table_data *)call->data)->words;
    memset(rows, 0, words * sizeof *rows);
    for (size_t k = 0; k < from->count; k++)
        if (weft_ref_has(call, from->ref, from->values[k]))
            weft_bits_or(rows, from->rows + k * words, words);
    weft_spend(call->store, from->count * words / 16);
}

static void find_live(const weft_call *call, uint64_t *live) {
    const table_data *data = call->data;
    const table_state *state = call->state;
    weft_bits_range(live, data->words, 0, data->row_count);
    for (size_t k = 0; k < data->count; k++) {
        gather_rows(call, &data->columns[k], state->spare);
        weft_bits_and(live, state->spare, data->words);
    }
}

static void rebuild(const weft_call *call) {
    find_live(call, ((table_state *)call->state)->live);
}

// It leaves the state alone, which may lag behind.
static bool check(const weft_call *call) {
    const table_state *state = call->state;
    find_live(call, state->checked);
    return weft_bits_meet(state->checked, state->checked, ((const table_data *)call->data)->words);
}

// Returns whether any row has gone.
static bool drop_rows(const weft_call *call, size_t index) {
    const table_data *data = call->data;
    const table_state *state = call->state;
    bool dropped = false;
    gather_rows(call, &data->columns[index], state->spare);
    for (size_t word = 0; word < data->words; word++)
        if (state->live[word] & ~state->spare[word]) {
            weft_save(call->store, &state->live[word]);
            state->live[word] &= state->spare[word];
            dropped = true;
        }
    return dropped;
}

static bool is_supported(const weft_call *call, const column *in, size_t k) {
    size_t words = ((const table_data *)call->data)->words;
    return weft_bits_meet(((const table_state *)call->state)->live, in->rows + k * words, words);
}

// Values between those of the column have no row at all, and are met only from scratch.
static bool remove_gaps(const weft_call *call, const column *in, uint32_t index) {
    size_t k = 0;
    for (int64_t value = weft_ref_min(call, in->ref); value != WEFT_NO_VALUE;
         value = weft_next(call->store, in->ref.var, value)) {
        while (k + 1 < in->count && in->values[k] < value)
            k++;
        if (in->values[k] != value && !weft_remove(call->store, in->ref.var, value, index))
            return false;
    }
    return true;
}

// There must be a live row.
static bool prune_column(const weft_call *call, uint32_t index) {
    const column *in = &((const table_data *)call->data)->columns[index];
    size_t first = 0, last = in->count - 1;
    while (!is_supported(call, in, first))
        first++;
    while (!is_supported(call, in, last))
        last--;
    if (!weft_set_min(call->store, in->ref.var, in->values[first], index) ||
        !weft_set_max(call->store, in->ref.var, in->values[last], index))
        return false;
    if (in->ref.words == 0)
        return true;
    for (size_t k = first + 1; k < last; k++)
        if (weft_ref_has(call, in->ref, in->values[k]) && !is_supported(call, in, k) &&
            !weft_remove(call->store, in->ref.var, in->values[k], index))
            return false;
    return !call->from_scratch || remove_gaps(call, in, index);
}

static bool propagate(const weft_call *call) {
    const table_data *data = call->data;
    const table_state *state = call->state;
    size_t count = call->from_scratch ? data->count : call->changed_count;
    bool dropped = call->from_scratch;
    memset(state->revised, 0, data->count);
    for (size_t k = 0; k < count; k++) {
        size_t index = call->from_scratch ? k : call->changed[k];
        // A wide variable's bound may have moved to a value that has no row.
        dropped |= (!state->revised[index] && drop_rows(call, index)) ||
                   data->columns[index].ref.words == 0;
        state->revised[index] = true;
    }
    if (!weft_bits_meet(state->live, state->live, data->words))
        return weft_fail(call->store, WEFT_NONE);
    for (uint32_t index = 0; dropped && index < data->count; index++)
        if (!prune_column(call, index))
            return false;
    return true;
}

static void gather_lost_rows(const weft_call *call, const weft_deduction *deduction,
                             uint64_t *rows) {
    const table_data *data = call->data;
    weft_bits_range(rows, data->words, 0, deduction->var == WEFT_NONE ? data->row_count : 0);
    if (deduction->var == WEFT_NONE)
        return;
    const column *in = &data->columns[deduction->cause];
    for (size_t k = 0; k < in->count && in->values[k] <= deduction->high; k++)
        if (window_lost(deduction, in->ref, in->values[k]) & 1)
            weft_bits_or(rows, in->rows + k * data->words, data->words);
}

// Names lost values until they account for all the rows in question. The deduction's own column
// comes last, and is needed only for a bound that has passed values which were gone already.
static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const table_data *data = call->data;
    uint64_t *rows = ((table_state *)call->state)->spare;
    gather_lost_rows(call, deduction, rows);
    for (size_t turn = 1; turn <= data->count; turn++) {
        const column *in = &data->columns[((size_t)deduction->cause + turn) % data->count];
        for (size_t k = 0; k < in->count; k++)
            if (!weft_ref_has(call, in->ref, in->values[k]) &&
                weft_bits_meet(rows, in->rows + k * data->words, data->words)) {
                weft_because_not(call->store, in->ref.var, in->values[k]);
                weft_bits_minus(rows, rows, in->rows + k * data->words, data->words);
            }
    }
    return true;
}

const weft_propagator weft_table_propagator = {
    .name = "table",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .explain = explain,
    .wants_changes = true,
    .idempotent = true,
};
