// Builds the model of a FlatZinc file, and writes its solutions.
#include <inttypes.h>

#include "../../model/design/spelling.h"
#include "flatzinc.h"

// A single term, or an array's.
static const term *items_of(const term *given, uint32_t *count) {
    *count = given->kind == TERM_ARRAY ? given->count : 1;
    return given->kind == TERM_ARRAY ? given->items : given;
}

static void mark(flatzinc *model, const term *given, bool as_shown) {
    uint32_t count = 0;
    for (const term *item = items_of(given, &count); count > 0; count--, item++)
        if (item->kind == TERM_VAR)
            *(as_shown ? &model->variables.items[item->number].is_shown
                       : &model->variables.items[item->number].by_values) = true;
}

static void count_use(flatzinc *model, const statement *given, const term *argument) {
    uint32_t count = 0;
    for (const term *item = items_of(argument, &count); count > 0; count--, item++) {
        variable *used = item->kind == TERM_VAR ? &model->variables.items[item->number] : NULL;
        if (used && used->counted != given) {
            used->counted = given;
            used->degree++;
        }
    }
}

static bool is_domain(const statement *given) {
    return strcmp(given->builtin->name, "set_in") == 0;
}

static void mark_uses(flatzinc *model) {
    for (size_t k = 0; k < model->outputs.count; k++)
        mark(model, &model->outputs.items[k].value, true);
    for (size_t k = 0; k < model->statements.count; k++) {
        const statement *given = &model->statements.items[k];
        bool restricts = is_domain(given),
             by_values = given->wants_domain || (restricts && given->arguments[1].count > 1);
        for (size_t index = 0; given->builtin->signature[index]; index++) {
            if (by_values || (given->builtin->signature[index] | ' ') == 'v')
                mark(model, &given->arguments[index], false);
            if (!restricts)
                count_use(model, given, &given->arguments[index]);
        }
    }
    weft_flatzinc_mark_search(model);
}

// A choice from an empty domain, set or array has no solution, whatever the bounds of the rest.
static bool chooses_from_nothing(const flatzinc *model) {
    for (size_t k = 0; k < model->variables.count; k++)
        if (model->variables.items[k].holes.kind == TERM_SET &&
            model->variables.items[k].holes.count == 0)
            return true;
    for (size_t k = 0; k < model->statements.count; k++) {
        const statement *given = &model->statements.items[k];
        bool chooses = given->builtin->bounds == BOUNDS_HULL || is_domain(given);
        for (size_t index = 0; chooses && given->builtin->signature[index]; index++) {
            term argument = given->arguments[index];
            if ((argument.kind == TERM_SET || argument.kind == TERM_ARRAY) && argument.count == 0)
                return true;
        }
    }
    return false;
}

// Once there is a solution, a clamp on the worse side of the objective has cut off no better one.
static void clamp(flatzinc *model, weft_puzzle *puzzle) {
    for (size_t k = 0; k < model->variables.count; k++) {
        weft_range *range = &model->variables.items[k].range;
        bool low = range->min<-WEFT_MAX_VALUE, high = range->max> WEFT_MAX_VALUE;
        int direction = model->objective.kind == TERM_VAR && (size_t)model->objective.number == k
                            ? model->direction
                            : 0;
        puzzle->clamped |= low || high;
        puzzle->solutions_cut |= (low && direction <= 0) || (high && direction >= 0);
        if (low)
            range->min = WEFT_MIN(-CLAMP, range->max);
        if (high)
            range->max = WEFT_MAX(CLAMP, range->min);
    }
}

static void post_statements(flatzinc *model) {
    for (size_t k = 0; k < model->statements.count && !weft_pool_error(model->pool); k++) {
        const statement *given = &model->statements.items[k];
        if (!given->posted) {
            weft_rulebook_begin(model->encoder.book, "%s on line %u", given->builtin->name,
                                given->line);
            given->builtin->post(model, given);
            weft_rulebook_own(model->encoder.book, WEFT_NONE);
        }
        const weft_error *fault = weft_model_error(model->encoder.model);
        if (fault)
            weft_pool_fail(model->pool, fault->status, "line %u: %s", given->line, fault->message);
    }
}

static const term *keep_sets(weft_pool *pool, const term *sets, uint32_t count) {
    term *kept = weft_copy(pool, sets, count, sizeof *sets);
    for (uint32_t k = 0; kept && k < count; k++)
        kept[k].ranges = weft_copy(pool, sets[k].ranges, sets[k].count, sizeof(weft_range));
    return kept;
}

// What is kept of an output must not point into the parser's pool.
static void keep_output(flatzinc *model, shown *output) {
    weft_pool *pool = model->puzzles->pool;
    uint32_t count = 0;
    const term *items = items_of(&output->value, &count);
    bool of_sets = count > 0 && items->kind == TERM_SET;
    const weft_var *vars =
        of_sets ? NULL : weft_term_vars(model, (term){TERM_ARRAY, count, .items = items});
    output->sets = of_sets ? keep_sets(pool, items, count) : NULL;
    weft_range *ranges = WEFT_NEW(pool, weft_range, output->index_sets.count);
    for (uint32_t k = 0; ranges && k < output->index_sets.count; k++)
        ranges[k] = output->index_sets.items[k].count ? *output->index_sets.items[k].ranges
                                                      : (weft_range){1, 0};
    output->vars = vars ? weft_copy(pool, vars, count, sizeof *vars) : NULL;
    output->index_sets.ranges = ranges;
    output->value = (term){output->value.kind, count, .number = 0};
}

// The output that has the variable, and its place there.
static const shown *find_output(const rulebook *book, weft_var var, uint32_t *place) {
    const shown_list *outputs = book->details;
    WEFT_EACH (each, *outputs)
        for (*place = 0; each->vars && *place < each->value.count; ++*place)
            if (each->vars[*place] == var)
                return each;
    return NULL;
}

static const char *name_var(const rulebook *book, weft_var var) {
    uint32_t place = 0;
    const shown *output = find_output(book, var, &place);
    return output->value.kind == TERM_ARRAY
               ? weft_print_text(book->pool, "item %u of %s", place + 1, output->name)
               : output->name;
}

static const char *spell_value(const rulebook *book, weft_var var, int64_t value) {
    if (!find_output(book, var, &(uint32_t){0})->is_bool)
        return NULL;
    return value ? "true" : "false";
}

static void list_unknowns(flatzinc *model) {
    rulebook *book = model->encoder.book;
    for (size_t index = 0; index < model->outputs.count; index++) {
        const shown *output = &model->outputs.items[index];
        for (uint32_t k = 0; output->vars && k < output->value.count; k++)
            (void)WEFT_PUSH(book->pool, book->unknowns, output->vars[k]);
    }
    book->name = name_var;
    book->spell = spell_value;
}

static void build(flatzinc *model, weft_puzzle *puzzle) {
    mark_uses(model);
    weft_flatzinc_infer_bounds(model);
    puzzle->proved_within = weft_flatzinc_safe_optimum(model);
    clamp(model, puzzle);
    puzzle->clamped = puzzle->clamped && !chooses_from_nothing(model);
    // Made in the order of their declaration, they are also decided in it.
    for (size_t k = 0; k < model->variables.count; k++)
        if (model->variables.items[k].is_shown ||
            model->variables.items[k].range.max - model->variables.items[k].range.min > 1 ||
            model->variables.items[k].holes.kind == TERM_SET)
            weft_term_var(model, (term){TERM_VAR, .number = (int64_t)k});
    weft_flatzinc_find_aliases(model);
    post_statements(model);
    if (!model->encoder.book)
        weft_flatzinc_post_search(model);
    for (size_t k = 0; k < model->outputs.count; k++)
        keep_output(model, &model->outputs.items[k]);
    if (model->encoder.book)
        list_unknowns(model);
    else if (model->direction != 0)
        (model->direction > 0 ? weft_model_maximize : weft_model_minimize)(
            model->encoder.model, puzzle->objective = weft_term_var(model, model->objective));
    puzzle->details = weft_copy(model->puzzles->pool, &model->outputs, 1, sizeof model->outputs);
}

static void read_text(weft_puzzles *puzzles, weft_text text) {
    flatzinc model = {puzzles, .pool = weft_pool_new(weft_pool_allocator(puzzles->pool))};
    weft_model *built = weft_puzzles_model(puzzles, 0, 0, NULL);
    weft_puzzle puzzle = {built, .line = 1, .objective = WEFT_NONE};
    if (model.pool && built)
        weft_flatzinc_parse(&model, text);
    if (built && weft_pool_ok(model.pool, NULL)) {
        weft_logic_open(&model.encoder, built);
        model.encoder.book = puzzles->book;
        build(&model, &puzzle);
        weft_logic_close(&model.encoder);
    }
    weft_error error;
    if (weft_pool_ok(model.pool, &error))
        weft_puzzles_add(puzzles, puzzle);
    else
        weft_pool_fail(puzzles->pool, error.status, "%s", error.message);
    weft_pool_free(model.pool);
}

// JSON gets a set as MiniZinc writes it there: as a list of ranges.
static void put_set(const sheet *out, term set, bool as_json) {
    if (set.count == 1 && !as_json) {
        weft_put_format(out->sink, "%" PRId64 "..%" PRId64, set.ranges->min, set.ranges->max);
        return;
    }
    weft_put_text(out->sink, as_json ? "{\"set\": [" : "{");
    for (uint32_t k = 0; k < set.count; k++) {
        weft_range range = set.ranges[k];
        weft_put_text(out->sink, k > 0 ? ", " : "");
        if (as_json)
            weft_put_format(out->sink, "[%" PRId64 ", %" PRId64 "]", range.min, range.max);
        for (int64_t value = range.min; !as_json && value <= range.max; value++)
            weft_put_format(out->sink, "%s%" PRId64, value > range.min ? ", " : "", value);
    }
    weft_put_text(out->sink, as_json ? "]}" : "}");
}

static void put_values(const sheet *out, const shown *output, bool as_json) {
    weft_put_text(out->sink, output->value.kind == TERM_ARRAY ? "[" : "");
    for (uint32_t k = 0; k < output->value.count; k++) {
        weft_put_text(out->sink, k > 0 ? ", " : "");
        if (output->sets)
            put_set(out, output->sets[k], as_json);
        else if (output->is_bool)
            weft_put_text(out->sink, out->values[output->vars[k]] ? "true" : "false");
        else
            weft_put_format(out->sink, "%" PRId64, out->values[output->vars[k]]);
    }
    weft_put_text(out->sink, output->value.kind == TERM_ARRAY ? "]" : "");
}

static void write_assignments(const sheet *out) {
    const shown_list *outputs = out->puzzle->details;
    for (size_t index = 0; index < outputs->count; index++) {
        const shown *output = &outputs->items[index];
        const term *sets = &output->index_sets;
        weft_put_format(out->sink, "%s = ", output->name);
        if (sets->count > 0)
            weft_put_format(out->sink, "array%ud(", sets->count);
        for (uint32_t k = 0; k < sets->count; k++)
            weft_put_format(out->sink, "%" PRId64 "..%" PRId64 ", ", sets->ranges[k].min,
                            sets->ranges[k].max);
        put_values(out, output, false);
        weft_put_text(out->sink, sets->count > 0 ? ");\n" : ";\n");
    }
}

// A name is letters, digits and underscores, so it needs no escaping.
static void write_json(const sheet *out) {
    const shown_list *outputs = out->puzzle->details;
    weft_put_char(out->sink, '{');
    for (size_t k = 0; k < outputs->count; k++) {
        weft_put_format(out->sink, "%s\"%s\": ", k > 0 ? ", " : "", outputs->items[k].name);
        put_values(out, &outputs->items[k], true);
    }
    weft_put_text(out->sink, "}\n");
}

const weft_puzzle_kind weft_flatzinc_kind = {
    .read = read_text,
    .write = {write_assignments, write_assignments, write_json, NULL},
};
