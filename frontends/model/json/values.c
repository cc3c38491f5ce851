// Typed values out of a JSON document.
#include <inttypes.h>
#include <string.h>

#include "../design/spelling.h"
#include "json.h"

// Beyond this, a JSON number may not be the whole number that was written.
#define EXACT_LIMIT 9007199254740991.0

static const char *kind_of(const cJSON *item) {
    if (cJSON_IsString(item))
        return "a string";
    if (cJSON_IsNumber(item))
        return "a number";
    if (cJSON_IsArray(item))
        return "a list";
    if (cJSON_IsObject(item))
        return "an object";
    if (cJSON_IsBool(item))
        return cJSON_IsTrue(item) ? "true" : "false";
    return "null";
}

// Whether the item is there and `fits`.
static bool expect(weft_json *json, const cJSON *item, bool fits, const char *wanted) {
    if (item && !fits)
        weft_json_fail(json, item, "expected %s, but found %s", wanted, kind_of(item));
    return item && fits;
}

const cJSON *weft_json_get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const cJSON *weft_json_need(weft_json *json, const cJSON *object, const char *key) {
    const cJSON *item = weft_json_get(object, key);
    if (!item && expect(json, object, cJSON_IsObject(object), "an object"))
        weft_json_fail(json, object, "\"%s\" is missing", key);
    return item;
}

static bool check_key(weft_json *json, const cJSON *object, const char *key, weft_names keys) {
    for (weft_names known = keys; *known; known++)
        if (strcmp(key, *known) == 0)
            return true;
    weft_suggestion suggestion = {.word = key};
    for (weft_names known = keys; *known; known++)
        weft_suggest(&suggestion, *known);
    weft_error error;
    weft_error_unknown(&error, "key", &suggestion);
    return weft_json_blame(json, object, &error);
}

bool weft_json_object(weft_json *json, const cJSON *item, weft_names keys) {
    if (!expect(json, item, cJSON_IsObject(item), "an object"))
        return false;
    for (const cJSON *member = item->child; member; member = member->next) {
        if (!check_key(json, item, member->string, keys))
            return false;
        if (weft_json_get(item, member->string) != member)
            return weft_json_fail(json, item, "\"%s\" is given twice", member->string);
    }
    return weft_json_ok(json);
}

const char *weft_json_one_of(weft_json *json, const cJSON *object, weft_names keys) {
    const char *found = NULL;
    for (; *keys; keys++) {
        if (!weft_json_get(object, *keys))
            continue;
        if (found)
            weft_json_fail(json, object, "give \"%s\" or \"%s\", not both", found, *keys);
        found = *keys;
    }
    return found;
}

const cJSON *weft_json_first(weft_json *json, const cJSON *list) {
    return expect(json, list, cJSON_IsArray(list), "a list") ? list->child : NULL;
}

const char *weft_json_text(weft_json *json, const cJSON *item) {
    return expect(json, item, cJSON_IsString(item), "a string") ? item->valuestring : NULL;
}

bool weft_json_flag(weft_json *json, const cJSON *item, bool fallback) {
    return expect(json, item, cJSON_IsBool(item), "true or false") ? cJSON_IsTrue(item) : fallback;
}

double weft_json_number(weft_json *json, const cJSON *item, double min, double max,
                        double fallback) {
    if (!expect(json, item, cJSON_IsNumber(item), "a number"))
        return fallback;
    if (item->valuedouble >= min && item->valuedouble <= max)
        return item->valuedouble;
    weft_json_fail(json, item, "expected a number from %g to %g, but found %.15g", min, max,
                   item->valuedouble);
    return fallback;
}

int64_t weft_json_integer(weft_json *json, const cJSON *item, int64_t min, int64_t max,
                          int64_t fallback) {
    if (!expect(json, item, cJSON_IsNumber(item), "a whole number"))
        return fallback;
    double number = item->valuedouble;
    int64_t whole = number >= -EXACT_LIMIT && number <= EXACT_LIMIT ? (int64_t)number : 0;
    if ((double)whole == number && whole >= min && whole <= max)
        return whole;
    weft_json_fail(json, item,
                   "expected a whole number from %" PRId64 " to %" PRId64 ", but found %.15g", min,
                   max, number);
    return fallback;
}

bool weft_json_integers(weft_json *json, const cJSON *item, const char *shape, int32_t *numbers,
                        size_t count) {
    if (!expect(json, item, cJSON_IsArray(item), shape))
        return false;
    int length = cJSON_GetArraySize(item);
    if ((size_t)length != count)
        return weft_json_fail(json, item, "expected %s, but found a list of %d", shape, length);
    WEFT_EACH_ITEM (json, number, item)
        *numbers++ = (int32_t)weft_json_integer(json, number, -INT32_MAX, INT32_MAX, 0);
    return weft_json_ok(json);
}

const char **weft_json_names(weft_json *json, const cJSON *item) {
    bool single = cJSON_IsString(item);
    if (!expect(json, item, single || cJSON_IsArray(item), "a string or a list of strings"))
        return NULL;
    size_t count = single ? 1 : (size_t)cJSON_GetArraySize(item);
    const char **names = WEFT_NEW(json->pool, const char *, count + 1);
    const cJSON *name = single ? item : item->child;
    for (size_t i = 0; names && i < count; i++, name = name->next)
        names[i] = weft_json_text(json, name);
    return names;
}

uint32_t weft_json_choice(weft_json *json, const cJSON *item, const char *kind, weft_names words) {
    const char *word = weft_json_text(json, item);
    uint32_t index = WEFT_NONE;
    weft_error error;
    if (word && !weft_parse_choice(word, kind, words, &index, &error))
        weft_json_blame(json, item, &error);
    return index;
}
