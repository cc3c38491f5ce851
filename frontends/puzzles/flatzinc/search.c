// Search annotations, as a constraint that steers.
#include "flatzinc.h"

typedef enum pick { INPUT_ORDER, FIRST_FAIL, ANTI_FIRST_FAIL, SMALLEST, LARGEST, MAX_REGRET } pick;
typedef enum branch {
    AT_MIN,
    AT_MAX,
    LOWER_HALF,
    UPPER_HALF,
    AT_MEDIAN,
    AT_MIDDLE,
    AT_RANDOM,
    NOT_MIN,
    NOT_MAX
} branch;

typedef struct named {
    const char *name;
    int meaning;
} named;

// Any other stands for the first.
static const named picks[] = {{"first_fail", FIRST_FAIL},
                              {"input_order", INPUT_ORDER},
                              {"anti_first_fail", ANTI_FIRST_FAIL},
                              {"smallest", SMALLEST},
                              {"largest", LARGEST},
                              {"max_regret", MAX_REGRET},
                              {0}};
static const named branches[] = {{"indomain_min", AT_MIN},
                                 {"indomain_max", AT_MAX},
                                 {"indomain_split", LOWER_HALF},
                                 {"indomain_interval", LOWER_HALF},
                                 {"indomain_reverse_split", UPPER_HALF},
                                 {"indomain_median", AT_MEDIAN},
                                 {"indomain_middle", AT_MIDDLE},
                                 {"indomain_random", AT_RANDOM},
                                 {"outdomain_min", NOT_MIN},
                                 {"outdomain_max", NOT_MAX},
                                 {0}};

typedef struct choice_point {
    weft_ref ref;
    uint32_t end; // of its phase
    uint8_t pick, branch;
} choice_point;

typedef struct strategy {
    WEFT_ARRAY(choice_point) points;
    bool is_advice; // it takes turns with the solver's own choices
} strategy;

typedef struct progress {
    uint64_t decided; // the points before this are
} progress;

static void *create(const weft_call *call) {
    return WEFT_NEW(weft_store_pool(call->store), progress, 1);
}

static void rebuild(const weft_call *call) {
    *(progress *)call->state = (progress){0};
}

// The least is chosen.
static int64_t rank_of(const weft_call *call, const choice_point *point) {
    weft_ref ref = point->ref;
    if (point->pick == SMALLEST || point->pick == LARGEST)
        return point->pick == SMALLEST ? weft_ref_min(call, ref) : -weft_ref_max(call, ref);
    if (point->pick == MAX_REGRET)
        return weft_ref_min(call, ref) - weft_next(call->store, ref.var, weft_ref_min(call, ref));
    int64_t size = (int64_t)weft_size(call->store, ref.var);
    return point->pick == FIRST_FAIL ? size : -size;
}

static const choice_point *best_in_phase(const weft_call *call, const choice_point *first) {
    const choice_point *best = first,
                       *end = ((const strategy *)call->data)->points.items + first->end;
    int64_t least = first->pick == INPUT_ORDER ? 0 : rank_of(call, first);
    for (const choice_point *point = first + 1; first->pick != INPUT_ORDER && point < end;
         point++) {
        int64_t rank = weft_ref_is_decided(call, point->ref) ? least : rank_of(call, point);
        best = rank < least ? point : best;
        least = WEFT_MIN(least, rank);
    }
    return best;
}

static int64_t inner_value(const weft_call *call, const choice_point *point, int64_t min,
                           int64_t middle) {
    weft_var var = point->ref.var;
    if (point->branch == AT_MIDDLE)
        return weft_next(call->store, var, middle - 1);
    uint64_t size = weft_size(call->store, var);
    uint64_t skipped = point->branch == AT_MEDIAN
                           ? (size - 1) / 2
                           : weft_random_below(weft_store_random(call->store), size);
    for (; skipped > 0; skipped--)
        min = weft_next(call->store, var, min);
    return min;
}

static weft_literal decision_at(const weft_call *call, const choice_point *point) {
    weft_var var = point->ref.var;
    int64_t min = weft_ref_min(call, point->ref), max = weft_ref_max(call, point->ref),
            middle = min + (max - min) / 2;
    const weft_literal bounds[] = {
        [AT_MIN] = {var, WEFT_LE, min},        [AT_MAX] = {var, WEFT_GE, max},
        [LOWER_HALF] = {var, WEFT_LE, middle}, [UPPER_HALF] = {var, WEFT_GE, middle + 1},
        [NOT_MIN] = {var, WEFT_GE, min + 1},   [NOT_MAX] = {var, WEFT_LE, max - 1}};
    if (point->branch < AT_MEDIAN || point->branch > AT_RANDOM)
        return bounds[point->branch];
    return point->ref.words == 0
               ? bounds[LOWER_HALF]
               : (weft_literal){var, WEFT_EQ, inner_value(call, point, min, middle)};
}

static bool steer(const weft_call *call) {
    const strategy *plan = call->data;
    progress *made = call->state;
    size_t next = (size_t)made->decided;
    while (next < plan->points.count && weft_ref_is_decided(call, plan->points.items[next].ref))
        next++;
    if (made->decided != next) {
        weft_save(call->store, &made->decided);
        made->decided = next;
    }
    if (next < plan->points.count && !(plan->is_advice && weft_store_restarts(call->store) % 2))
        weft_propose_literal(call->store,
                             decision_at(call, best_in_phase(call, &plan->points.items[next])));
    return true;
}

static bool check(const weft_call *call) {
    (void)call;
    return true;
}

static const weft_propagator propagator = {"search", check, .create = create, .rebuild = rebuild,
                                           .steer = steer};

static uint8_t meaning_of(const named *known, term given) {
    for (const named *each = known; given.kind == TERM_ANNOTATION && each->name; each++)
        if (strcmp(each->name, given.name) == 0)
            return (uint8_t)each->meaning;
    return (uint8_t)known->meaning;
}

static void add_phase(flatzinc *model, strategy *plan, const term *arguments) {
    size_t first = plan->points.count;
    for (uint32_t k = 0; arguments->kind == TERM_ARRAY && k < arguments->count; k++) {
        weft_var var = arguments->items[k].kind == TERM_VAR
                           ? weft_term_var(model, arguments->items[k])
                           : WEFT_NONE;
        if (var != WEFT_NONE)
            (void)WEFT_PUSH(model->maker.pool, plan->points,
                            (choice_point){weft_ref_of(model->maker.model, var), 0,
                                           meaning_of(picks, arguments[1]),
                                           meaning_of(branches, arguments[2])});
    }
    for (size_t k = first; k < plan->points.count; k++)
        plan->points.items[k].end = (uint32_t)plan->points.count;
}

static void add_phases(flatzinc *model, strategy *plan, term annotations) {
    for (uint32_t k = 0; annotations.kind == TERM_ARRAY && k < annotations.count; k++) {
        term each = annotations.items[k];
        const char *name = each.kind == TERM_ANNOTATION ? each.name : "";
        if (strcmp(name, "seq_search") == 0 && each.count == 1)
            add_phases(model, plan, *each.items);
        else if ((strcmp(name, "int_search") == 0 || strcmp(name, "bool_search") == 0) &&
                 each.count >= 3)
            add_phase(model, plan, each.items);
    }
}

void weft_flatzinc_post_search(flatzinc *model) {
    strategy plan = {.is_advice = model->puzzles->options.free_search};
    add_phases(model, &plan, model->annotations);
    if (plan.points.count > 0)
        weft_post(model->maker.model,
                  &(weft_constraint_def){
                      &propagator, .data = weft_copy(model->maker.pool, &plan, 1, sizeof plan)});
}
