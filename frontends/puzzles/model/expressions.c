// Reads the expressions of a model: where a number may be one, and as named definitions.
#include <inttypes.h>

#include "reader.h"

const char *weft_read_word(reader *in, datum at, const char *text) {
    for (const char *letter = text; letter && *letter; letter++)
        if (weft_utf8_is_control(letter))
            weft_json_fail(at.json, at.item, "there is a control character in it");
    if (in->job.bindings.count + in->job.words.count + in->job.definitions.count > MOST_NAMES)
        weft_json_fail(at.json, at.item, "a model can have at most %d names and words; use arrays",
                       MOST_NAMES);
    const char *copy = text ? weft_copy_text(in->puzzles->pool, text) : NULL;
    return copy ? copy : "";
}

static void check_unused(reader *in, datum at, const char *name) {
    bool is_used = weft_find_definition(&in->job, name) != NULL;
    for (size_t k = 0; k < in->job.bindings.count; k++)
        is_used |= strcmp(in->job.bindings.items[k].name, name) == 0;
    if (is_used)
        weft_json_fail(at.json, at.item, "the name \"%s\" is used twice", name);
}

void weft_add_name(reader *in, datum at, const char *name, value named) {
    check_unused(in, at, name);
    (void)WEFT_PUSH(in->json.pool, in->job.bindings, (binding){name, named});
}

static const node *open_text(reader *in, const char *text) {
    compiler *job = &in->job;
    job->in = (source){.text = text, .pool = weft_pool_new(weft_pool_allocator(in->json.pool))};
    in->results_before = job->results.count;
    return text && job->in.pool && weft_json_ok(&in->json) ? weft_parse_expression(&job->in) : NULL;
}

const node *weft_open_expression(reader *in, const cJSON *item) {
    return open_text(in, weft_json_text(&in->json, item));
}

static void close_text(reader *in, const cJSON *item, bool is_in_use) {
    weft_pool *pool = in->job.in.pool;
    weft_error error;
    if (!weft_pool_ok(pool, &error))
        weft_json_blame(&in->json, item, &error);
    if (!is_in_use || !pool || !WEFT_PUSH(in->json.pool, in->kept, pool))
        weft_pool_free(pool);
    in->job.in = (source){.pool = in->json.pool};
}

void weft_close_expression(reader *in, const cJSON *item) {
    close_text(in, item, in->job.results.count > in->results_before);
}

int64_t weft_read_known(reader *in, const cJSON *item, int64_t min, int64_t max) {
    if (!cJSON_IsString(item))
        return weft_json_integer(&in->json, item, min, max, WEFT_MAX(min, 0));
    const node *tree = weft_open_expression(in, item);
    compiler *job = &in->job;
    int64_t number =
        tree ? weft_as_known(job, tree->at,
                             weft_as_sum(job, tree->at, weft_evaluate(job, tree, false)))
             : 0;
    weft_close_expression(in, item);
    if (number < min || number > max)
        weft_json_fail(&in->json, item,
                       "it comes to %" PRId64 ", but must be from %" PRId64 " to %" PRId64, number,
                       min, max);
    return weft_json_ok(&in->json) ? number : WEFT_MAX(min, 0);
}

// The key of a definition looks like a use of it.
static void read_heading(compiler *job, const node *heading, definition *made) {
    made->name = heading->text;
    bool is_plain = heading->kind == NODE_NAME || heading->kind == NODE_CALL;
    for (const node *each = heading->first; each; each = each->next, made->parameter_count++)
        is_plain &= each->kind == NODE_NAME;
    if (!is_plain)
        weft_source_fail(&job->in, heading->at,
                         "expected a name, or one with parameters as in near(a, b)");
    node *list =
        weft_copy(job->in.pool, &(node){NODE_LIST, .first = heading->first}, 1, sizeof(node));
    if (heading->kind == NODE_CALL)
        made->parameters =
            weft_copy(job->in.pool, &(node){NODE_FOR, .first = list}, 1, sizeof(node));
}

void weft_read_definitions(reader *in, const cJSON *object) {
    weft_json *json = &in->json;
    if (object && !cJSON_IsObject(object))
        weft_json_fail(json, object, "expected an object");
    for (const cJSON *item = object ? object->child : NULL; item && weft_json_ok(json);
         item = item->next) {
        definition made = {0};
        const node *heading = open_text(in, weft_read_word(in, (datum){json, item}, item->string));
        if (heading)
            read_heading(&in->job, heading, &made);
        close_text(in, item, true);
        made.body = weft_open_expression(in, item);
        made.text = in->job.in.text;
        close_text(in, item, true);
        if (!weft_json_ok(json) || !made.name)
            return;
        check_unused(in, (datum){json, item}, made.name);
        (void)WEFT_PUSH(json->pool, in->job.definitions, made);
    }
}
