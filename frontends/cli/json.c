// Building options for the library, and reading its results.
#include "json.h"

#include <weft/weft.h>

static bool out_of_memory(weft_error *error) {
    return weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
}

bool json_set(cJSON **object, const char *key, cJSON *item, weft_error *error) {
    if (!*object)
        *object = cJSON_CreateObject();
    cJSON_DeleteItemFromObjectCaseSensitive(*object, key);
    if (cJSON_AddItemToObject(*object, key, item))
        return true;
    cJSON_Delete(item);
    return out_of_memory(error);
}

bool json_set_all(cJSON **object, const cJSON *other, weft_error *error) {
    for (const cJSON *item = other ? other->child : NULL; item; item = item->next)
        if (!json_set(object, item->string, cJSON_Duplicate(item, true), error))
            return false;
    return true;
}

const char *json_print(weft_pool *pool, const cJSON *object, weft_error *error) {
    if (!object)
        return "{}";
    char *text = cJSON_PrintUnformatted(object);
    const char *kept = text ? weft_copy_text(pool, text) : NULL;
    cJSON_free(text);
    if (!kept)
        out_of_memory(error);
    return kept;
}

cJSON *json_take(char *result, weft_error *error) {
    cJSON *parsed = result ? cJSON_Parse(result) : NULL;
    if (result && !parsed)
        out_of_memory(error);
    weft_free(result);
    return parsed;
}

const cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *json_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_get(object, key));
}

uint64_t json_count(const cJSON *object, const char *key) {
    const cJSON *item = json_get(object, key);
    return cJSON_IsNumber(item) ? (uint64_t)item->valuedouble : 0;
}

bool json_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(json_get(object, key));
}
