// Writes a model's instance: the data file that gives its clues.
#include <cJSON.h>

#include "model.h"

typedef struct speller {
    const declarations *all;
    const declaration *array;
    const int64_t *values;
    const bool *is_given;
    weft_pool *pool;
} speller;

static bool is_blank(const speller *job, weft_var var) {
    return job->array->has_blank ? job->values[var] == job->array->blank : !job->is_given[var];
}

// How a row of text has the value, or NULL if a reader would take it for something else.
static const char *word_at(const speller *job, weft_var var) {
    const declaration *array = job->array;
    if (is_blank(job, var) && (array->type != OF_WORDS || !array->has_blank)) {
        for (size_t k = 0; array->type == OF_WORDS && k < array->value_count; k++)
            if (strcmp(job->all->words[array->values[k]], ".") == 0)
                return NULL;
        return ".";
    }
    if (array->type == OF_TRUTHS)
        return job->values[var] ? "#" : "0";
    const char *word = weft_spell_value(job->all, array, job->values[var], job->pool);
    return *word && !strpbrk(word, " ,") ? word : NULL;
}

// The characters of the longest value, or 0 if the array cannot be written as rows of text.
static size_t widest_word(const speller *job) {
    size_t widest = 0;
    for (uint32_t k = 0; k < job->array->count; k++) {
        const char *word = word_at(job, job->array->first + k);
        if (!word)
            return 0;
        widest = WEFT_MAX(widest, weft_utf8_count(word));
    }
    return widest;
}

static cJSON *spell_row(const speller *job, weft_var *next, uint32_t count, size_t width) {
    weft_buffer text = {.pool = job->pool};
    weft_sink sink = weft_buffer_sink(&text);
    for (uint32_t k = 0; k < count; k++) {
        const char *word = word_at(job, (*next)++);
        size_t padding = width - weft_utf8_count(word ? word : "") + (k > 0 && width > 1);
        weft_put_format(&sink, "%*s%s", (int)padding, "", word ? word : "");
    }
    return weft_put_char(&sink, '\0') ? cJSON_CreateString(text.bytes.items) : NULL;
}

static cJSON *spell_one(const speller *job, weft_var var) {
    if (!job->is_given[var])
        return cJSON_CreateNull();
    if (job->array->type == OF_WORDS)
        return cJSON_CreateString(job->all->words[job->values[var]]);
    return job->array->type == OF_TRUTHS ? cJSON_CreateBool(job->values[var] != 0)
                                         : cJSON_CreateNumber((double)job->values[var]);
}

static cJSON *spell(const speller *job, uint32_t dimension, weft_var *next, size_t width) {
    const declaration *array = job->array;
    if (dimension == array->dimensions)
        return spell_one(job, (*next)++);
    if (dimension + 1 == array->dimensions && width > 0)
        return spell_row(job, next, array->shape[dimension], width);
    cJSON *list = cJSON_CreateArray();
    for (uint32_t k = 0; list && k < array->shape[dimension]; k++)
        if (!cJSON_AddItemToArray(list, spell(job, dimension + 1, next, width))) {
            cJSON_Delete(list);
            return NULL;
        }
    return list;
}

// It has been read before, and so is sound.
static cJSON *parse_data(const weft_puzzles *origin) {
    weft_text text = origin->data;
    return text.bytes && weft_text_check(&text, NULL) ? cJSON_ParseWithLength(text.bytes, text.size)
                                                      : cJSON_CreateObject();
}

const char *weft_write_instance(const declarations *all, const bool *is_clue, const int64_t *values,
                                const bool *is_given, weft_pool *pool) {
    cJSON *data = parse_data(all->origin);
    bool is_whole = data != NULL;
    for (size_t k = 0; is_whole && k < all->list.count; k++) {
        speller job = {all, &all->list.items[k], values, is_given, pool};
        cJSON *item =
            is_clue[k] ? spell(&job, 0, &(weft_var){job.array->first}, widest_word(&job)) : NULL;
        is_whole = !is_clue[k] || cJSON_AddItemToObject(data, job.array->name, item);
        if (!is_whole)
            cJSON_Delete(item);
    }
    char *text = is_whole ? cJSON_PrintUnformatted(data) : NULL;
    const char *copy = text ? weft_copy_text(pool, text) : NULL;
    if (!text)
        weft_pool_fail(pool, WEFT_ERROR_MEMORY, "out of memory");
    cJSON_free(text);
    cJSON_Delete(data);
    return weft_pool_error(pool) ? NULL : copy;
}

static void put_item(const sheet *out, const char *before, const cJSON *item) {
    char *text = cJSON_PrintUnformatted(item);
    if (!text)
        weft_pool_fail(out->pool, WEFT_ERROR_MEMORY, "out of memory");
    weft_put_text(out->sink, before);
    weft_put_text(out->sink, text);
    cJSON_free(text);
}

static void put_member(const sheet *out, const cJSON *member, bool is_first) {
    put_item(out, is_first ? "\n  " : ",\n  ",
             &(cJSON){.type = cJSON_String, .valuestring = member->string});
    if (!cJSON_IsArray(member) ||
        !(cJSON_IsArray(member->child) || cJSON_IsString(member->child))) {
        put_item(out, ": ", member);
        return;
    }
    for (const cJSON *row = member->child; row; row = row->next)
        put_item(out, row == member->child ? ": [\n    " : ",\n    ", row);
    weft_put_text(out->sink, "\n  ]");
}

void weft_put_instance(const sheet *out, bool on_one_line) {
    cJSON *data = parse_data(((const declarations *)out->puzzle->details)->origin);
    if (on_one_line || !data) {
        put_item(out, "", data);
    } else {
        weft_put_char(out->sink, '{');
        for (const cJSON *member = data->child; member; member = member->next)
            put_member(out, member, member == data->child);
        weft_put_text(out->sink, "\n}");
    }
    weft_put_char(out->sink, '\n');
    cJSON_Delete(data);
}
