// Models and helpers for the tests of the high-level API.
#include "api_support.h"

enum { KEPT_TEXTS = 8, LONGEST_TEXT = 1024 };

const char roads_model[] =
    "{'size': [8, 6], 'tiles': ["
    "{'name': 'field', 'sockets': ['grass', 'grass', 'grass', 'grass'], 'weight': 3},"
    "{'name': 'straight', 'sockets': ['road', 'grass', 'road', 'grass'], 'rotate': true,"
    " 'tags': ['paved']},"
    "{'name': 'bend', 'sockets': ['road', 'road', 'grass', 'grass'], 'rotate': true,"
    " 'tags': ['paved']},"
    "{'name': 'lake', 'sockets': ['water', 'water', 'water', 'water'], 'weight': 0}]}";

const char endless_model[] =
    "{'size': [41, 41], 'tiles': [{'name': 'half', 'sockets': ['in', 'out', 'out', 'out'],"
    " 'rotate': true}], 'constraints': [{'type': 'edge', 'side': 'all', 'socket': 'out'}]}";

const char *json(const char *text) {
    static char kept[KEPT_TEXTS][LONGEST_TEXT];
    static size_t next;
    if (!text)
        return NULL;
    ck_assert_uint_lt(strlen(text), LONGEST_TEXT);
    char *copy = memcpy(kept[next++ % KEPT_TEXTS], text, strlen(text) + 1);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

weft_generator *generator_of(const char *model, const char *options) {
    weft_error error = {0};
    weft_generator *generator =
        weft_generator_parse(NULL, json(model), strlen(model), json(options), &error);
    ck_assert_msg(generator, "%s", error.message);
    return generator;
}

weft_wave *solved_roads(uint64_t seed, const char *options) {
    weft_generator *generator = generator_of(roads_model, options);
    weft_wave *wave = weft_wave_new(generator, seed, NULL, NULL);
    weft_generator_free(generator);
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    return wave;
}

cJSON *take(char *result) {
    ck_assert_ptr_nonnull(result);
    cJSON *parsed = cJSON_Parse(result);
    ck_assert_msg(parsed, "no JSON: %s", result);
    weft_free(result);
    return parsed;
}

void assert_json(const cJSON *object, const char *key, const char *expected) {
    const cJSON *item = key ? cJSON_GetObjectItem(object, key) : object;
    cJSON *wanted = cJSON_Parse(json(expected));
    char *found = cJSON_PrintUnformatted(item);
    ck_assert_msg(cJSON_Compare(item, wanted, true), "%s is not %s", found ? found : "nothing",
                  expected);
    cJSON_free(found);
    cJSON_Delete(wanted);
}

const char *text_at(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    ck_assert_msg(text, "there is no %s", key);
    return text;
}

const void *read_hosted(void *user, const char *path, size_t *size) {
    for (const hosted_file *file = user; file->path; file++)
        if (strcmp(path, file->path) == 0) {
            *size = file->size ? file->size : strlen(file->bytes);
            return file->bytes;
        }
    return NULL;
}
