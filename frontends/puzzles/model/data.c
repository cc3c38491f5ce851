// Reads a model's data, and that of its instance: constants, and values that are given to
// variables.
#include <stdlib.h>

#include "../../model/design/spelling.h"
#include "reader.h"

#define BLANKS ".-_? "
#define GAPS " \t,"

static value read_value(reader *in, datum at) {
    const cJSON *item = at.item;
    if (cJSON_IsString(item))
        return (value){VALUE_TEXT, .text = item->valuestring};
    if (cJSON_IsBool(item))
        return truth_value(cJSON_IsTrue(item) ? in->job.encoder.yes : in->job.encoder.no);
    if (!cJSON_IsArray(item))
        return number_value(weft_json_integer(at.json, item, -LARGEST_NUMBER, LARGEST_NUMBER, 0));
    size_t count = 0;
    value *items = WEFT_NEW(in->json.pool, value, (size_t)cJSON_GetArraySize(item));
    for (const cJSON *each = item->child; items && each; each = each->next)
        items[count++] = read_value(in, (datum){at.json, each});
    return list_value(items, count);
}

static bool is_variable(const reader *in, const char *name) {
    const cJSON *entry = NULL, *each = NULL;
    cJSON_ArrayForEach (entry, weft_json_get(in->json.root, "variables")) {
        const cJSON *names = weft_json_get(entry, "names");
        if (cJSON_IsString(names) && strcmp(names->valuestring, name) == 0)
            return true;
        cJSON_ArrayForEach (each, names) {
            if (cJSON_IsString(each) && strcmp(each->valuestring, name) == 0)
                return true;
        }
    }
    return false;
}

datum weft_find_datum(reader *in, const char *name) {
    const cJSON *item = weft_json_get(in->instance.root, name);
    if (item)
        return (datum){&in->instance, item};
    return (datum){&in->json, weft_json_get(weft_json_get(in->json.root, "data"), name)};
}

void weft_check_instance(reader *in) {
    weft_error error;
    if (in->puzzles->data.bytes && !weft_pool_ok(in->instance.pool, &error))
        weft_pool_fail(in->json.pool, error.status, "%s: %s", in->puzzles->data_name,
                       error.message);
}

// Whether any key or text of the model has the name in it.
static bool mentions(const cJSON *item, const char *name) {
    for (; item; item = item->next)
        if ((item->string && strstr(item->string, name)) ||
            (cJSON_IsString(item) && strstr(item->valuestring, name)) ||
            mentions(item->child, name))
            return true;
    return false;
}

// A misspelt name would otherwise leave its clues out, and nobody would know.
static void check_is_wanted(reader *in, const cJSON *item) {
    if (!mentions(in->json.root, item->string))
        weft_json_fail(&in->instance, item, "the model has no use for this name");
}

static void read_object(reader *in, weft_json *json, const cJSON *object) {
    size_t count = 0;
    if (object && !cJSON_IsObject(object))
        weft_json_fail(json, object, "expected an object");
    for (const cJSON *item = object ? object->child : NULL; item && weft_json_ok(json);
         item = item->next) {
        datum at = {json, item};
        bool is_own = json == &in->instance;
        if (++count > MOST_NAMES || weft_json_get(object, item->string) != item)
            weft_json_fail(json, item,
                           count > MOST_NAMES ? "there are too many names; use arrays"
                                              : "this name is used twice");
        if (is_own && weft_is_among(item->string, WEFT_NAMES("description", "$schema")))
            continue;
        if (is_own)
            check_is_wanted(in, item);
        if (weft_find_datum(in, item->string).item == item && !is_variable(in, item->string))
            weft_add_name(in, at, weft_read_word(in, at, item->string), read_value(in, at));
    }
}

void weft_read_data(reader *in) {
    if (in->puzzles->data.bytes &&
        weft_json_open(&in->instance, in->puzzles->data, weft_pool_allocator(in->json.pool)))
        read_object(in, &in->instance, in->instance.root);
    read_object(in, &in->json, weft_json_get(in->json.root, "data"));
    weft_check_instance(in);
}

// Givens

typedef struct giver {
    reader *in;
    weft_json *json;
    const declaration *array;
    int64_t *next;
} giver;

static bool has_value(const declaration *array, int64_t number) {
    for (size_t k = 0; k < array->value_count; k++)
        if (array->values[k] == number)
            return true;
    return !array->values && number >= array->range.min && number <= array->range.max;
}

static int64_t value_of_word(const giver *job, const char *word) {
    const declaration *array = job->array;
    if (array->type == OF_TRUTHS)
        return weft_is_among(word, WEFT_NAMES("#", "1", "true")) ? 1
               : weft_is_among(word, WEFT_NAMES("0", "false"))   ? 0
                                                                 : WEFT_NO_VALUE;
    for (size_t k = 0; array->type == OF_WORDS && k < array->value_count; k++)
        if (strcmp(job->in->job.words.items[array->values[k]], word) == 0)
            return array->values[k];
    char *end = NULL;
    long long number = strtoll(word, &end, 10);
    return array->type == OF_NUMBERS && end > word && !*end ? number : WEFT_NO_VALUE;
}

static void give_word(giver *job, const cJSON *item, const char *word) {
    int64_t number = *job->next++ = value_of_word(job, word);
    bool is_blank = !*word || (is_among(*word, BLANKS) && !word[1]);
    if (number == WEFT_NO_VALUE ? !is_blank : !has_value(job->array, number))
        weft_json_fail(job->json, item, "\"%.40s\" is not a value of %s", word, job->array->name);
}

static void give_item(giver *job, const cJSON *item) {
    char digits[24] = "";
    if (cJSON_IsBool(item))
        snprintf(digits, sizeof digits, "%s", cJSON_IsTrue(item) ? "true" : "false");
    else if (!cJSON_IsNull(item) && !cJSON_IsString(item))
        snprintf(digits, sizeof digits, "%lld",
                 (long long)weft_json_integer(job->json, item, -LARGEST_NUMBER, LARGEST_NUMBER, 0));
    give_word(job, item, cJSON_IsString(item) ? item->valuestring : digits);
}

// The length of the next value of a row, or 0 at its end. It moves past any gap before that.
static size_t next_word(const char **at, bool by_character) {
    *at += by_character ? 0 : strspn(*at, GAPS);
    return by_character ? weft_utf8_length(*at) : strcspn(*at, GAPS);
}

static uint32_t count_words(const char *text, bool by_character) {
    uint32_t count = 0;
    for (size_t length = 0; (length = next_word(&text, by_character)); text += length)
        count++;
    return count;
}

// A row has a character for each value or, failing that, values with gaps between them.
static void give_row(giver *job, const cJSON *item, uint32_t count) {
    const char *at = item->valuestring;
    bool by_character = count_words(at, true) == count;
    char *word = WEFT_NEW(job->json->pool, char, strlen(at) + 1);
    if (!by_character && count_words(at, false) != count)
        weft_json_fail(job->json, item, "expected %u values, but the row has %u", count,
                       count_words(at, !strpbrk(at, GAPS)));
    for (size_t length = 0;
         word && weft_json_ok(job->json) && (length = next_word(&at, by_character)); at += length) {
        word[length] = '\0';
        give_word(job, item, memcpy(word, at, length));
    }
    weft_release(job->json->pool, word);
}

static void give(giver *job, const cJSON *item, uint32_t dimension) {
    const declaration *array = job->array;
    if (dimension == array->dimensions) {
        give_item(job, item);
    } else if (dimension + 1 == array->dimensions && cJSON_IsString(item)) {
        give_row(job, item, array->shape[dimension]);
    } else if (cJSON_IsArray(item) &&
               (uint32_t)cJSON_GetArraySize(item) == array->shape[dimension]) {
        WEFT_EACH_ITEM (job->json, each, item)
            give(job, each, dimension + 1);
    } else {
        weft_json_fail(job->json, item, "expected a list of %u, as the shape of %s says",
                       array->shape[dimension], array->name);
    }
}

const int64_t *weft_read_givens(reader *in, datum given, const declaration *array) {
    int64_t *values = WEFT_NEW(in->json.pool, int64_t, array->count);
    if (values)
        give(&(giver){in, given.json, array, values}, given.item, 0);
    weft_check_instance(in);
    return weft_json_ok(&in->json) ? values : NULL;
}
