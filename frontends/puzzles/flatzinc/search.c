// Search annotations, as a constraint that steers: their phases, and the choice of a variable.
#include "search.h"

typedef enum pick {
    FIRST_FAIL, // an unknown name stands for this
    INPUT_ORDER,
    ANTI_FIRST_FAIL,
    SMALLEST,
    LARGEST,
    MAX_REGRET,
    OCCURRENCE,
    MOST_CONSTRAINED,
    DOM_W_DEG,
    IMPACT,
} pick;

static const char *const pick_names[] = {
    "first_fail", "input_order", "anti_first_fail",  "smallest",  "largest",
    "max_regret", "occurrence",  "most_constrained", "dom_w_deg", "impact"};

// Fractions are whole numbers of these parts, so that every machine ranks alike.
#define WHOLE (UINT64_C(1) << 30)

typedef struct strategy {
    WEFT_ARRAY(choice_point) points;
    bool is_advice; // it takes turns with the solver's own choices
} strategy;

// The impact of a decision is the share of its phase's search space that it cuts off.
typedef struct impact {
    uint64_t total, decisions;
    uint64_t size; // before the latest decision
} impact;

typedef struct progress {
    uint64_t decided;           // the points before this are
    const choice_point *latest; // or NULL
    weft_literal decision;      // on that point
    size_t first_measured;      // the first point of the phase that was open then
    impact *impacts;            // by point
} progress;

static const choice_point *points_of(const weft_call *call) {
    return ((const strategy *)call->data)->points.items;
}

static void *create(const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    progress made = {.impacts =
                         WEFT_NEW(pool, impact, ((const strategy *)call->data)->points.count)};
    return made.impacts ? weft_copy(pool, &made, 1, sizeof made) : NULL;
}

static void rebuild(const weft_call *call) {
    progress *made = call->state;
    *made = (progress){.impacts = made->impacts};
    memset(made->impacts, 0, ((const strategy *)call->data)->points.count * sizeof(impact));
}

// Impact

static uint64_t capped_size(const weft_call *call, const choice_point *point) {
    uint64_t size = weft_point_size(call, point);
    return WEFT_MIN(size, UINT32_MAX);
}

static void note_sizes(const weft_call *call, size_t first, size_t end) {
    progress *made = call->state;
    made->first_measured = first;
    for (size_t k = first; k < end; k++)
        made->impacts[k].size = capped_size(call, &points_of(call)[k]);
}

static bool holds(const weft_call *call, weft_literal literal) {
    if (literal.relation == WEFT_NE)
        return !weft_has(call->store, literal.var, literal.value);
    return (literal.relation == WEFT_LE || weft_min(call->store, literal.var) >= literal.value) &&
           (literal.relation == WEFT_GE || weft_max(call->store, literal.var) <= literal.value);
}

// A decision that no longer holds has failed, and so has cut off everything.
static void measure_impact(const weft_call *call) {
    progress *made = call->state;
    uint64_t left = holds(call, made->decision) ? WHOLE : 0;
    for (size_t k = made->first_measured; left > 0 && k < made->latest->end; k++) {
        uint64_t before = made->impacts[k].size, after = capped_size(call, &points_of(call)[k]);
        left = left * WEFT_MIN(after, before) / before;
    }
    impact *measured = &made->impacts[made->latest - points_of(call)];
    measured->total += WHOLE - left;
    measured->decisions++;
}

// Choosing

static int64_t size_per_weight(const weft_call *call, const choice_point *point) {
    uint64_t weight =
        (uint64_t)point->degree + (call->failures ? call->failures[point->ref.var] : 0);
    return weight ? (int64_t)(capped_size(call, point) * WHOLE / weight) : INT64_MAX;
}

// The least is chosen.
static int64_t rank_of(const weft_call *call, const choice_point *point) {
    const impact *measured = &((const progress *)call->state)->impacts[point - points_of(call)];
    switch ((pick)point->pick) {
    case ANTI_FIRST_FAIL:
        return -(int64_t)weft_point_size(call, point);
    case SMALLEST:
        return weft_ref_min(call, point->ref);
    case LARGEST:
        return -weft_ref_max(call, point->ref);
    case MAX_REGRET:
        return weft_ref_min(call, point->ref) - weft_point_value(call, point, 1);
    case OCCURRENCE:
        return -(int64_t)point->degree;
    case DOM_W_DEG:
        return size_per_weight(call, point);
    case IMPACT:
        return measured->decisions ? -(int64_t)(measured->total / measured->decisions) : 0;
    default:
        return (int64_t)weft_point_size(call, point);
    }
}

static const choice_point *best_in_phase(const weft_call *call, const choice_point *first) {
    if (first->pick == INPUT_ORDER)
        return first;
    const choice_point *best = first, *end = points_of(call) + first->end;
    int64_t least = rank_of(call, first);
    for (const choice_point *point = first + 1; point < end; point++) {
        if (weft_ref_is_decided(call, point->ref))
            continue;
        int64_t rank = rank_of(call, point);
        if (rank < least ||
            (rank == least && point->pick == MOST_CONSTRAINED && point->degree > best->degree)) {
            best = point;
            least = rank;
        }
    }
    return best;
}

// A wide variable gets an inner value in two decisions, first from below and then from above.
static void propose(const weft_call *call, const choice_point *point, weft_literal decision) {
    progress *made = call->state;
    made->latest = point;
    made->decision = decision;
    if (decision.relation == WEFT_EQ && point->ref.words == 0)
        decision.relation = WEFT_GE;
    weft_propose_literal(call->store, decision);
}

static bool finish_equation(const weft_call *call) {
    const progress *made = call->state;
    weft_literal wanted = made->decision;
    return wanted.relation == WEFT_EQ && made->latest->ref.words == 0 &&
           weft_ref_min(call, made->latest->ref) == wanted.value &&
           weft_propose_literal(call->store, (weft_literal){wanted.var, WEFT_LE, wanted.value});
}

static bool steer(const weft_call *call) {
    const strategy *plan = call->data;
    progress *made = call->state;
    if (made->latest && finish_equation(call))
        return true;
    if (made->latest && made->latest->pick == IMPACT)
        measure_impact(call);
    made->latest = NULL;
    size_t next = (size_t)made->decided;
    while (next < plan->points.count && weft_ref_is_decided(call, plan->points.items[next].ref))
        next++;
    if (made->decided != next) {
        weft_save(call->store, &made->decided);
        made->decided = next;
    }
    if (next == plan->points.count || (plan->is_advice && weft_store_restarts(call->store) % 2))
        return true;
    const choice_point *best = best_in_phase(call, &plan->points.items[next]);
    if (best->pick == IMPACT)
        note_sizes(call, next, best->end);
    propose(call, best, weft_point_decision(call, best));
    return true;
}

static bool check(const weft_call *call) {
    (void)call;
    return true;
}

static const weft_propagator propagator = {"search", check, .create = create, .rebuild = rebuild,
                                           .steer = steer};

// Reading

static const char *name_of(term given) {
    return given.kind == TERM_ANNOTATION ? given.name : "";
}

static uint8_t pick_of(term given) {
    for (size_t k = 0; k < WEFT_LENGTH(pick_names); k++)
        if (strcmp(pick_names[k], name_of(given)) == 0)
            return (uint8_t)k;
    return FIRST_FAIL;
}

// Only a bitset can lose an inner value, or take one in a single decision.
static void mark_phase(flatzinc *model, strategy *plan, const term *arguments) {
    (void)plan;
    pivot wanted = weft_find_value_choice(name_of(arguments[2]))->pivot;
    bool inner = wanted == AT_MEDIAN || wanted == AT_MIDDLE || wanted == AT_RANDOM;
    for (uint32_t k = 0; inner && k < arguments->count; k++)
        if (arguments->items[k].kind == TERM_VAR)
            model->variables.items[arguments->items[k].number].by_values = true;
}

static void add_point(flatzinc *model, strategy *plan, term given, choice_point point) {
    const variable *declared = &model->variables.items[given.number];
    weft_var var = weft_term_var(model, given);
    if (weft_model_error(model->encoder.model))
        return;
    point.ref = weft_ref_of(model->encoder.model, var);
    point.degree = declared->degree;
    if (point.ref.words == 0 && declared->holes.kind == TERM_SET) {
        point.ranges = weft_copy(model->encoder.pool, declared->holes.ranges, declared->holes.count,
                                 sizeof(weft_range));
        point.range_count = declared->holes.count;
    }
    (void)WEFT_PUSH(model->encoder.pool, plan->points, point);
}

static void add_phase(flatzinc *model, strategy *plan, const term *arguments) {
    size_t first = plan->points.count;
    choice_point point = {.pick = pick_of(arguments[1]),
                          .values = weft_find_value_choice(name_of(arguments[2]))};
    for (uint32_t k = 0; k < arguments->count; k++)
        if (arguments->items[k].kind == TERM_VAR)
            add_point(model, plan, arguments->items[k], point);
    for (size_t k = first; k < plan->points.count; k++)
        plan->points.items[k].end = (uint32_t)plan->points.count;
}

static void visit_phases(flatzinc *model, strategy *plan, term annotations,
                         void (*visit)(flatzinc *, strategy *, const term *arguments)) {
    for (uint32_t k = 0; annotations.kind == TERM_ARRAY && k < annotations.count; k++) {
        term each = annotations.items[k];
        const char *name = name_of(each);
        if (strcmp(name, "seq_search") == 0 && each.count == 1)
            visit_phases(model, plan, *each.items, visit);
        else if ((strcmp(name, "int_search") == 0 || strcmp(name, "bool_search") == 0) &&
                 each.count >= 3 && each.items->kind == TERM_ARRAY)
            visit(model, plan, each.items);
    }
}

void weft_flatzinc_mark_search(flatzinc *model) {
    visit_phases(model, NULL, model->annotations, mark_phase);
}

void weft_flatzinc_post_search(flatzinc *model) {
    strategy plan = {.is_advice = model->puzzles->options.free_search};
    visit_phases(model, &plan, model->annotations, add_phase);
    if (plan.points.count == 0)
        return;
    weft_options defaults = weft_puzzle_defaults;
    defaults.branch_and_bound = !plan.is_advice;
    weft_model_defaults(model->encoder.model, &defaults);
    weft_post(model->encoder.model,
              &(weft_constraint_def){
                  &propagator, .data = weft_copy(model->encoder.pool, &plan, 1, sizeof plan)});
}
