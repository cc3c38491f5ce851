// Parsing a JSON document, and naming places in it.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <weft/design.h>

#include "json.h"

static bool fail_at(weft_text text, const char *place, weft_status status, const char *cause,
                    weft_error *error) {
    weft_error_set(error, status, "%s", cause);
    return weft_text_locate(text, place, error);
}

// cJSON would recurse through deep nesting, and cut a string short at an escaped NUL.
static bool check_structure(weft_text text, weft_error *error) {
    int depth = 0;
    bool quoted = false;
    for (const char *at = text.bytes; *at; at++) {
        if (*at == '"') {
            quoted = !quoted;
        } else if (quoted && *at == '\\' && at[1]) {
            if (strncmp(at, "\\u0000", 6) == 0)
                return fail_at(text, at, WEFT_ERROR_INPUT, "a string cannot hold \\u0000", error);
            at++;
        } else if (!quoted && (*at == ']' || *at == '}')) {
            depth--;
        } else if (!quoted && (*at == '[' || *at == '{') && ++depth > WEFT_MAX_NESTING) {
            weft_error_set(error, WEFT_ERROR_LIMIT, "lists and objects may nest only %d deep",
                           WEFT_MAX_NESTING);
            return weft_text_locate(text, at, error);
        }
    }
    return true;
}

static bool parse(weft_json *json, weft_text text, weft_error *error) {
    if (!weft_text_check(&text, error) || !check_structure(text, error))
        return false;
    const char *end = text.bytes;
    json->root = cJSON_ParseWithLengthOpts(text.bytes, text.size + 1, &end, true);
    if (json->root)
        return true;
    return fail_at(text, end, WEFT_ERROR_INPUT,
                   *end ? "this is not valid JSON; look for a missing or extra comma, quote or "
                          "bracket, or a comment"
                        : "the JSON ends too soon",
                   error);
}

bool weft_json_open(weft_json *json, weft_text text, const weft_allocator *allocator) {
    *json = (weft_json){.pool = weft_pool_new(allocator)};
    weft_error error;
    return json->pool && (parse(json, text, &error) || weft_json_blame(json, NULL, &error));
}

bool weft_json_close(weft_json *json, weft_error *error) {
    bool ok = weft_pool_ok(json->pool, error);
    cJSON_Delete(json->root);
    weft_pool_free(json->pool);
    return ok;
}

bool weft_json_ok(const weft_json *json) {
    return json->pool && !weft_pool_error(json->pool);
}

typedef struct step {
    const cJSON *item;
    size_t index;
} step;

// cJSON's items do not know their parents, so this searches from the root. Returns how many steps
// lead to the item.
static size_t find_item(const cJSON *root, const cJSON *wanted, step *steps) {
    size_t depth = 0;
    for (const cJSON *item = root; item != wanted; item = steps[depth - 1].item) {
        if (item->child) {
            steps[depth++] = (step){item->child, 0};
            continue;
        }
        while (depth > 0 && !steps[depth - 1].item->next)
            depth--;
        if (depth == 0)
            break;
        steps[depth - 1] = (step){steps[depth - 1].item->next, steps[depth - 1].index + 1};
    }
    return depth;
}

void weft_json_path(const weft_json *json, const cJSON *item, char path[WEFT_JSON_PATH_SIZE]) {
    step steps[WEFT_MAX_NESTING];
    size_t depth = find_item(json->root, item, steps);
    snprintf(path, WEFT_JSON_PATH_SIZE, "%s", json->name ? json->name : "");
    for (size_t i = 0; i < depth; i++) {
        size_t used = strlen(path);
        const char *key = steps[i].item->string;
        if (key)
            snprintf(path + used, WEFT_JSON_PATH_SIZE - used, "%s%s", used > 0 ? "." : "", key);
        else
            snprintf(path + used, WEFT_JSON_PATH_SIZE - used, "[%zu]", steps[i].index);
    }
}

bool weft_json_blame(weft_json *json, const cJSON *item, const weft_error *error) {
    if (error && weft_json_ok(json)) {
        weft_error placed = *error;
        char path[WEFT_JSON_PATH_SIZE] = "";
        if (item)
            weft_json_path(json, item, path);
        if (*path)
            weft_error_prefix(&placed, "%s", path);
        weft_pool_fail(json->pool, placed.status, "%s", placed.message);
    }
    return weft_json_ok(json);
}

bool weft_json_fail(weft_json *json, const cJSON *item, const char *format, ...) {
    weft_error error = {.status = WEFT_ERROR_INPUT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    weft_json_blame(json, item, &error);
    return false;
}
