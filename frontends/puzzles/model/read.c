// Reads a JSON puzzle model: its data, its variables, and the expressions that it compiles.
#include "../../model/json/reader.h"
#include "compiler.h"
#include "model.h"

// JSON numbers are exact up to here.
#define LARGEST_NUMBER (INT64_C(1) << 53)

enum { MOST_VARIABLES = 1 << 20, MOST_NAMES = 10000 };

typedef struct reader {
    weft_json json;
    weft_puzzles *puzzles;
    compiler job;
    declarations *declared;
    uint64_t var_count;
} reader;

static int64_t read_number(reader *in, const cJSON *item) {
    return weft_json_integer(&in->json, item, -LARGEST_NUMBER, LARGEST_NUMBER, 0);
}

// Names and words end up on a terminal.
static const char *read_word(reader *in, const cJSON *item, const char *text) {
    for (const char *at = text; at && *at; at++)
        if (weft_utf8_is_control(at))
            weft_json_fail(&in->json, item, "there is a control character in it");
    if (in->job.bindings.count + in->job.words.count > MOST_NAMES)
        weft_json_fail(&in->json, item, "a model can have at most %d names and words; use arrays",
                       MOST_NAMES);
    const char *copy = text ? weft_copy_text(in->puzzles->pool, text) : NULL;
    return copy ? copy : "";
}

static void add_name(reader *in, const cJSON *item, const char *name, value named) {
    for (size_t k = 0; k < in->job.bindings.count; k++)
        if (strcmp(in->job.bindings.items[k].name, name) == 0)
            weft_json_fail(&in->json, item, "the name \"%s\" is used twice", name);
    (void)WEFT_PUSH(in->json.pool, in->job.bindings, (binding){name, named});
}

static value read_data(reader *in, const cJSON *item) {
    if (cJSON_IsString(item))
        return (value){VALUE_TEXT, .text = item->valuestring};
    if (cJSON_IsBool(item))
        return truth_value(cJSON_IsTrue(item) ? in->job.encoder.yes : in->job.encoder.no);
    if (!cJSON_IsArray(item))
        return number_value(read_number(in, item));
    size_t count = 0;
    value *items = WEFT_NEW(in->json.pool, value, (size_t)cJSON_GetArraySize(item));
    for (const cJSON *each = item->child; items && each; each = each->next)
        items[count++] = read_data(in, each);
    return list_value(items, count);
}

static int64_t number_word(reader *in, const cJSON *item) {
    const char *word = read_word(in, item, weft_json_text(&in->json, item));
    size_t k = 0;
    while (k < in->job.words.count && strcmp(in->job.words.items[k], word) != 0)
        k++;
    if (k == in->job.words.count)
        (void)WEFT_PUSH(in->puzzles->pool, in->job.words, word);
    return (int64_t)k;
}

typedef WEFT_ARRAY(weft_range) range_list;

static range_list read_domain(reader *in, const cJSON *entry, value_type *type) {
    weft_json *json = &in->json;
    const cJSON *values = weft_json_get(entry, "values"), *first = weft_json_first(json, values);
    range_list ranges = {0};
    weft_json_one_of(json, entry, WEFT_NAMES("values", "min"));
    weft_json_one_of(json, entry, WEFT_NAMES("values", "max"));
    *type = cJSON_IsString(first) ? OF_WORDS : cJSON_IsBool(first) ? OF_TRUTHS : OF_NUMBERS;
    WEFT_EACH_ITEM (json, item, values) {
        int64_t number = *type == OF_WORDS    ? number_word(in, item)
                         : *type == OF_TRUTHS ? weft_json_flag(json, item, false)
                                              : read_number(in, item);
        (void)WEFT_PUSH(json->pool, ranges, (weft_range){number, number});
    }
    if (!values)
        (void)WEFT_PUSH(json->pool, ranges,
                        (weft_range){read_number(in, weft_json_need(json, entry, "min")),
                                     read_number(in, weft_json_need(json, entry, "max"))});
    ranges.count = weft_merge_ranges(ranges.items, ranges.count);
    if (!ranges.items || ranges.items->min > ranges.items->max)
        weft_json_fail(json, entry, "these variables have no values");
    return ranges;
}

static void read_shape(reader *in, const cJSON *list, declaration *made) {
    uint64_t count = 1;
    WEFT_EACH_ITEM (&in->json, item, list) {
        uint32_t length = (uint32_t)weft_json_integer(&in->json, item, 1, MOST_VARIABLES, 1);
        if (made->dimensions == MOST_DIMENSIONS)
            weft_json_fail(&in->json, list, "a shape can have at most %d dimensions",
                           MOST_DIMENSIONS);
        else
            made->shape[made->dimensions++] = length;
        count = WEFT_MIN(count * length, MOST_VARIABLES + 1);
    }
    made->count = (uint32_t)count;
}

static value array_value(reader *in, const declaration *array, uint32_t dimension, weft_var *next) {
    if (dimension == array->dimensions && array->type == OF_TRUTHS)
        return truth_value((weft_literal){(*next)++, WEFT_GE, 1});
    if (dimension == array->dimensions) {
        value item = weft_var_value(&in->job, (*next)++);
        item.kind = array->type == OF_WORDS ? VALUE_WORD : VALUE_SUM;
        return item;
    }
    value *items = WEFT_NEW(in->json.pool, value, array->shape[dimension]);
    for (uint32_t k = 0; items && k < array->shape[dimension]; k++)
        items[k] = array_value(in, array, dimension + 1, next);
    return list_value(items, array->shape[dimension]);
}

static void declare(reader *in, const cJSON *entry, declaration made, range_list domain) {
    weft_model *model = in->job.encoder.model;
    if ((in->var_count += made.count) > MOST_VARIABLES)
        weft_json_fail(&in->json, entry, "a model can have at most %d variables", MOST_VARIABLES);
    if (!weft_json_ok(&in->json) || !domain.items)
        return;
    made.first = (weft_var)weft_model_var_count(model);
    for (uint32_t k = 0; k < made.count; k++) {
        weft_var var = weft_model_int(model, domain.items->min, domain.items[domain.count - 1].max);
        if (domain.count > 1)
            weft_logic_member(&in->job.encoder, var, domain.items, domain.count,
                              in->job.encoder.yes);
    }
    add_name(in, entry, made.name, array_value(in, &made, 0, &(weft_var){made.first}));
    (void)WEFT_PUSH(in->puzzles->pool, in->declared->list, made);
}

static void read_variables(reader *in, const cJSON *list) {
    weft_json *json = &in->json;
    uint32_t index = 0;
    WEFT_EACH_ITEM (json, entry, list) {
        declaration made = {.entry = index++};
        weft_json_object(json, entry,
                         WEFT_NAMES("names", "shape", "min", "max", "values", "description"));
        read_shape(in, weft_json_get(entry, "shape"), &made);
        range_list domain = read_domain(in, entry, &made.type);
        for (weft_names name = weft_json_names(json, weft_json_need(json, entry, "names"));
             name && *name; name++) {
            made.name = read_word(in, entry, *name);
            declare(in, entry, made, domain);
        }
    }
}

static void show(reader *in, const cJSON *item, const char *name) {
    weft_suggestion suggestion = {.word = name};
    for (size_t k = 0; k < in->declared->list.count; k++)
        if (strcmp(in->declared->list.items[k].name, name) == 0) {
            in->declared->list.items[k].shown = true;
            return;
        }
    for (size_t k = 0; k < in->declared->list.count; k++)
        weft_suggest(&suggestion, in->declared->list.items[k].name);
    weft_error error;
    weft_error_unknown(&error, "variable", &suggestion);
    weft_json_blame(&in->json, item, &error);
}

static void read_output(reader *in, const cJSON *item) {
    for (weft_names name = weft_json_names(&in->json, item); name && *name; name++)
        show(in, item, *name);
    for (size_t k = 0; k < in->declared->list.count; k++) {
        declaration *each = &in->declared->list.items[k];
        each->shown |= !item;
        for (weft_var var = 0; !each->shown && var < each->count; var++)
            weft_model_auxiliary(in->job.encoder.model, each->first + var);
    }
}

// Posts a constraint, or returns the variable of an objective.
static weft_var compile(reader *in, const cJSON *item, bool required) {
    compiler *job = &in->job;
    weft_var var = WEFT_NONE;
    weft_error error;
    job->in = (source){weft_json_text(&in->json, item),
                       weft_pool_new(weft_pool_allocator(in->json.pool)), false};
    const node *tree = job->in.text && job->in.pool && weft_json_ok(&in->json)
                           ? weft_parse_expression(&job->in)
                           : NULL;
    if (tree && required)
        weft_evaluate(job, tree, true);
    else if (tree)
        var =
            weft_as_var(job, tree->at, weft_as_sum(job, tree->at, weft_evaluate(job, tree, false)));
    if (!weft_pool_ok(job->in.pool, &error))
        weft_json_blame(&in->json, item, &error);
    weft_pool_free(job->in.pool);
    return var;
}

static void read_model(reader *in, const cJSON *root) {
    weft_json *json = &in->json;
    weft_model *model = in->job.encoder.model;
    const cJSON *data = weft_json_get(root, "data");
    if (data && !cJSON_IsObject(data))
        weft_json_fail(json, data, "expected an object");
    for (const cJSON *item = data ? data->child : NULL; item && weft_json_ok(json);
         item = item->next)
        add_name(in, item, read_word(in, item, item->string), read_data(in, item));
    read_variables(in, weft_json_need(json, root, "variables"));
    read_output(in, weft_json_get(root, "output"));
    in->declared->words = in->job.words.items;
    WEFT_EACH_ITEM (json, item, weft_json_get(root, "constraints"))
        compile(in, item, true);
    const char *goal = weft_json_one_of(json, root, WEFT_NAMES("minimize", "maximize"));
    weft_var objective = goal ? compile(in, weft_json_get(root, goal), false) : WEFT_NONE;
    if (goal && weft_json_ok(json))
        (strcmp(goal, "minimize") == 0 ? weft_model_minimize : weft_model_maximize)(model,
                                                                                    objective);
    weft_puzzles_add(in->puzzles, (weft_puzzle){model, .line = 1, .objective = objective,
                                                .details = in->declared});
}

static bool read_header(weft_json *json) {
    if (weft_json_get(json->root, "tiles") || weft_json_get(json->root, "sample") ||
        weft_json_get(json->root, "tileset"))
        return weft_json_fail(json, NULL, "this is a map model, for weft generate");
    return weft_read_version(json) &&
           weft_json_object(json, json->root,
                            WEFT_NAMES("weft", "$schema", "description", "data", "variables",
                                       "constraints", "minimize", "maximize", "output"));
}

static void read_text(weft_puzzles *puzzles, weft_text text) {
    reader in = {.puzzles = puzzles, .declared = WEFT_NEW(puzzles->pool, declarations, 1)};
    weft_model *model = weft_puzzles_model(puzzles, 0, 0, NULL);
    if (!model || !in.declared)
        return;
    if (weft_json_open(&in.json, text, weft_pool_allocator(puzzles->pool)) &&
        read_header(&in.json)) {
        in.job.in.pool = in.json.pool;
        in.job.hosted = puzzles->functions;
        weft_logic_open(&in.job.encoder, model);
        read_model(&in, in.json.root);
        weft_logic_close(&in.job.encoder);
    }
    weft_error error;
    if (!weft_json_close(&in.json, &error))
        weft_pool_fail(puzzles->pool, error.status, "%s", error.message);
}

const weft_puzzle_kind weft_model_kind = {
    .read = read_text,
    .write = {weft_model_write_lines, weft_model_write_tables, weft_model_write_json, NULL},
};
