// Reads a JSON puzzle model: for solving, for a rulebook, for inventing, or to draw a solution.
#include "../../model/design/spelling.h"
#include "reader.h"

static void read_constraint(reader *in, const cJSON *entry) {
    compiler *job = &in->job;
    const cJSON *rule = entry, *description = NULL;
    if (cJSON_IsObject(entry) &&
        weft_json_object(&in->json, entry, WEFT_NAMES("rule", "description"))) {
        rule = weft_json_need(&in->json, entry, "rule");
        description = weft_json_get(entry, "description");
    }
    job->description = description ? weft_read_word(in, (datum){&in->json, description},
                                                    weft_json_text(&in->json, description))
                                   : NULL;
    const node *tree = weft_open_expression(in, rule);
    job->whole = job->in.text;
    if (tree && job->description)
        weft_check_description(job, job->description);
    if (tree)
        weft_require_clue(job, tree, false);
    weft_close_expression(in, rule);
}

// A rulebook has no use for the objective, which says nothing of what is allowed.
static weft_var read_objective(reader *in, const cJSON *root) {
    compiler *job = &in->job;
    const char *goal = weft_json_one_of(&in->json, root, WEFT_NAMES("minimize", "maximize"));
    if (!goal || job->encoder.book)
        return WEFT_NONE;
    const node *tree = weft_open_expression(in, weft_json_get(root, goal));
    weft_var var = tree ? weft_as_var(job, tree->at,
                                      weft_as_sum(job, tree->at, weft_evaluate(job, tree, false)))
                        : WEFT_NONE;
    weft_close_expression(in, weft_json_get(root, goal));
    if (weft_json_ok(&in->json))
        (strcmp(goal, "minimize") == 0 ? weft_model_minimize
                                       : weft_model_maximize)(job->encoder.model, var);
    return var;
}

// Without a solution the expression is only parsed.
static void read_drawing(reader *in, const cJSON *item) {
    compiler *job = &in->job;
    const sheet *out = in->puzzles->drawing;
    in->declared->has_drawing = item != NULL;
    if (!item)
        return;
    const node *tree = weft_open_expression(in, item);
    value rows = tree && out ? weft_as_list(job, tree->at, weft_evaluate(job, tree, false))
                             : list_value(NULL, 0);
    for (uint32_t y = 0; y < rows.count; y++) {
        weft_buffer line = {.pool = job->in.pool};
        weft_sink sink = weft_buffer_sink(&line);
        value parts = weft_flattened(job, tree->at, list_value(&rows.items[y], 1));
        for (uint32_t k = 0; k < parts.count; k++)
            weft_put_known(job, &sink, parts.items[k]);
        while (line.bytes.count > 0 && line.bytes.items[line.bytes.count - 1] == ' ')
            line.bytes.count--;
        weft_put_char(&sink, '\0');
        weft_put_text(out->sink, weft_read_word(in, (datum){&in->json, item}, line.bytes.items));
        weft_put_char(out->sink, '\n');
    }
    weft_close_expression(in, item);
}

// The array that has a variable, or NULL.
static const declaration *array_of(const rulebook *book, weft_var var) {
    const declarations *all = book->details;
    WEFT_EACH (each, all->list)
        if (var >= each->first && var - each->first < each->count)
            return each;
    return NULL;
}

static const char *name_var(const rulebook *book, weft_var var) {
    const declaration *array = array_of(book, var);
    const char *name = array->name;
    for (uint32_t k = 0, stride = array->count; name && k < array->dimensions; k++) {
        stride /= array->shape[k];
        name = weft_print_text(book->pool, "%s%s%u%s", name, k == 0 ? "[" : ", ",
                               (var - array->first) / stride % array->shape[k],
                               k + 1 == array->dimensions ? "]" : "");
    }
    return name;
}

static const char *spell_value(const rulebook *book, weft_var var, int64_t number) {
    return weft_spell_value(book->details, array_of(book, var), number, book->pool);
}

static void list_unknowns(rulebook *book, const declarations *all) {
    WEFT_EACH (each, all->list)
        for (uint32_t k = 0; each->shown && k < each->count; k++)
            (void)WEFT_PUSH(book->pool, book->unknowns, each->first + k);
    book->name = name_var;
    book->spell = spell_value;
}

static void read_model(reader *in, const cJSON *root) {
    weft_json *json = &in->json;
    weft_puzzles *puzzles = in->puzzles;
    weft_read_data(in);
    weft_read_definitions(in, weft_json_get(root, "define"));
    weft_read_variables(in, weft_json_need(json, root, "variables"));
    weft_read_output(in, weft_json_get(root, "output"));
    read_drawing(in, weft_json_get(root, "draw"));
    if (puzzles->drawing)
        return;
    WEFT_EACH_ITEM (json, item, weft_json_get(root, "constraints"))
        read_constraint(in, item);
    WEFT_EACH_ITEM (json, item, weft_json_get(root, "invent"))
        if (puzzles->is_inventing)
            read_constraint(in, item);
    weft_var objective = read_objective(in, root);
    in->declared->is_loose = in->job.is_loose;
    if (puzzles->book && weft_json_ok(json))
        list_unknowns(puzzles->book, in->declared);
    weft_puzzles_add(puzzles,
                     (weft_puzzle){in->job.encoder.model, in->givens.items, in->givens.count,
                                   .line = 1, .objective = objective, .details = in->declared});
}

static bool read_header(weft_json *json) {
    if (weft_json_get(json->root, "tiles") || weft_json_get(json->root, "sample") ||
        weft_json_get(json->root, "tileset"))
        return weft_json_fail(json, NULL, "this is a map model, for weft generate");
    return weft_read_version(json) &&
           weft_json_object(json, json->root,
                            WEFT_NAMES("weft", "$schema", "description", "data", "define",
                                       "variables", "constraints", "invent", "minimize", "maximize",
                                       "output", "draw"));
}

static void read_text(weft_puzzles *puzzles, weft_text text) {
    reader in = {.puzzles = puzzles, .declared = WEFT_NEW(puzzles->pool, declarations, 1)};
    weft_model *model = weft_puzzles_model(puzzles, 0, 0, NULL);
    if (!model || !in.declared)
        return;
    in.declared->origin = puzzles;
    if (weft_json_open(&in.json, text, weft_pool_allocator(puzzles->pool)) &&
        read_header(&in.json)) {
        in.job.in.pool = in.job.uses.pool = in.json.pool;
        in.job.hosted = puzzles->functions;
        weft_logic_open(&in.job.encoder, model);
        in.job.encoder.book = puzzles->book;
        read_model(&in, in.json.root);
        weft_logic_close(&in.job.encoder);
    }
    for (size_t k = 0; k < in.kept.count; k++)
        weft_pool_free(in.kept.items[k]);
    weft_json_close(&in.instance, NULL);
    weft_error error;
    if (!weft_json_close(&in.json, &error))
        weft_pool_fail(puzzles->pool, error.status, "%s", error.message);
}

const weft_puzzle_kind weft_model_kind = {
    .read = read_text,
    .write = {weft_model_write_lines, weft_model_write_tables, weft_model_write_json, NULL},
};
