// The global constraints that weft's MiniZinc library passes on.
#include "flatzinc.h"

// Whether all is well, and else an error says that the arguments do not go together.
static bool sound(flatzinc *model, const statement *given, bool agree) {
    return (agree || weft_pool_fail(model->pool, WEFT_ERROR_INPUT,
                                    "line %u: the arguments of %s do not fit together", given->line,
                                    given->builtin->name)) &&
           !weft_pool_error(model->pool);
}

// Matching pays where there are hardly more values than variables.
static bool is_tight(const flatzinc *model, term array) {
    weft_range hull = {WEFT_MAX_VALUE, -WEFT_MAX_VALUE};
    for (uint32_t k = 0; k < array.count; k++) {
        weft_range range = weft_term_range(model, array.items[k]);
        hull = (weft_range){WEFT_MIN(hull.min, range.min), WEFT_MAX(hull.max, range.max)};
    }
    return hull.max - hull.min < (int64_t)array.count + array.count / 4;
}

static void post_all_different(flatzinc *model, const statement *given) {
    const weft_var *vars = weft_term_vars(model, *given->arguments);
    if (vars && given->wants_domain)
        weft_post_all_different(model->encoder.model, vars, given->arguments->count,
                                WEFT_BY_DOMAIN);
    else if (vars)
        weft_logic_all_different(&model->encoder, vars, given->arguments->count,
                                 is_tight(model, *given->arguments) ? WEFT_BY_DOMAIN
                                                                    : WEFT_BY_VALUE);
}

static void post_table(flatzinc *model, const statement *given) {
    const term *arguments = given->arguments;
    const weft_var *vars = weft_term_vars(model, arguments[0]);
    int64_t *rows = weft_term_numbers(model, arguments[1]);
    if (sound(model, given,
              arguments[0].count > 0 && arguments[1].count % arguments[0].count == 0) &&
        arguments[0].count > 0)
        weft_post_table(model->encoder.model, vars, arguments[0].count, rows,
                        arguments[1].count / arguments[0].count);
    weft_release(model->pool, rows);
}

// MiniZinc numbers states and symbols from 1, and rejects with state 0.
static void post_regular(flatzinc *model, const statement *given) {
    const term *arguments = given->arguments, *targets = &arguments[2], *ends = &arguments[4];
    int64_t symbols = arguments[1].number, states = symbols > 0 ? targets->count / symbols : 0,
            start = arguments[3].number;
    const weft_var *vars = weft_term_vars(model, arguments[0]);
    uint32_t *next = WEFT_NEW(model->pool, uint32_t, targets->count);
    bool *accepting = WEFT_NEW(model->pool, bool, (size_t)states);
    if (!sound(model, given, start >= 1 && start <= states && states * symbols == targets->count))
        return;
    for (uint32_t k = 0;
         k < targets->count &&
         sound(model, given, targets->items[k].number >= 0 && targets->items[k].number <= states);
         k++)
        next[k] = (uint32_t)targets->items[k].number - 1;
    for (uint32_t k = 0; k < ends->count; k++)
        for (int64_t state = WEFT_MAX(ends->ranges[k].min, 1);
             state <= WEFT_MIN(ends->ranges[k].max, states); state++)
            accepting[state - 1] = true;
    weft_post_regular(model->encoder.model, vars, arguments->count,
                      &(weft_automaton){(uint32_t)states, (uint32_t)symbols, 1, next,
                                        (uint32_t)start - 1, accepting});
}

static void post_inverse(flatzinc *model, const statement *given) {
    const term *arguments = given->arguments;
    const weft_var *vars = weft_term_vars(model, arguments[0]),
                   *others = weft_term_vars(model, arguments[2]);
    if (sound(model, given, arguments[0].count == arguments[2].count))
        weft_post_inverse(model->encoder.model, vars, arguments[1].number, others,
                          arguments[3].number, arguments[0].count);
}

static void post_circuit(flatzinc *model, const statement *given) {
    const weft_var *next = weft_term_vars(model, *given->arguments);
    if (next)
        weft_post_circuit(model->encoder.model, next, given->arguments->count,
                          given->arguments[1].number);
}

static void post_cumulative(flatzinc *model, const statement *given) {
    const term *arguments = given->arguments;
    weft_task *tasks = WEFT_NEW(model->pool, weft_task, arguments->count);
    if (!sound(model, given,
               arguments[1].count == arguments->count && arguments[2].count == arguments->count))
        return;
    for (uint32_t k = 0; k < arguments->count; k++) {
        tasks[k].start = weft_term_var(model, arguments[0].items[k]);
        tasks[k].duration = weft_term_var(model, arguments[1].items[k]);
        tasks[k].demand = weft_term_var(model, arguments[2].items[k]);
    }
    weft_post_cumulative(model->encoder.model, tasks, arguments->count,
                         weft_term_var(model, arguments[3]));
}

static void post_cardinality(flatzinc *model, const statement *given) {
    const term *arguments = given->arguments;
    const weft_var *vars = weft_term_vars(model, arguments[0]),
                   *totals = weft_term_vars(model, arguments[2]);
    const int64_t *values = weft_term_numbers(model, arguments[1]);
    if (sound(model, given, arguments[1].count == arguments[2].count))
        weft_post_cardinality(model->encoder.model, vars, arguments[0].count, values, totals,
                              arguments[1].count);
}

const builtin weft_global_builtins[] = {
    {"weft_all_different", "V", post_all_different, 0, BOUNDS_NOTHING},
    {"weft_table", "VN", post_table, 0, BOUNDS_NOTHING},
    {"weft_regular", "VnNns", post_regular, 0, BOUNDS_NOTHING},
    {"weft_inverse", "VnVn", post_inverse, 0, BOUNDS_NOTHING},
    {"weft_circuit", "Vn", post_circuit, 0, BOUNDS_NOTHING},
    {"weft_cumulative", "IIIi", post_cumulative, 0, BOUNDS_NOTHING},
    {"weft_cardinality", "VNI", post_cardinality, 0, BOUNDS_NOTHING},
    {0},
};
