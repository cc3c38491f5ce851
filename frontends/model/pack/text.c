// Building the JSON of a packed model, and printing it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "packer.h"

enum { NUMBER_SIZE = 32 };

typedef struct page {
    weft_pool *pool;
    WEFT_ARRAY(char) bytes; // followed by a NUL
} page;

static void run_out(weft_pool *pool) {
    weft_pool_fail(pool, WEFT_ERROR_MEMORY, "out of memory");
}

static void append(page *out, const char *text) {
    size_t length = strlen(text), total = out->bytes.count + length;
    if (total > WEFT_MAX_FILE_BYTES)
        weft_pool_fail(out->pool, WEFT_ERROR_LIMIT,
                       "the packed model would be larger than the limit of %u MiB; use smaller "
                       "samples, masks and pictures of weights",
                       WEFT_MAX_FILE_BYTES >> 20);
    if (weft_pool_error(out->pool) || !WEFT_RESERVE(out->pool, out->bytes, total + 1))
        return;
    memcpy(out->bytes.items + out->bytes.count, text, length + 1);
    out->bytes.count = total;
}

// cJSON's own spelling may be off in the last bit, and a weight that is off gives other maps.
static const char *spell_exactly(double number, char digits[NUMBER_SIZE]) {
    (void)snprintf(digits, NUMBER_SIZE, "%.15g", number);
    if (strtod(digits, NULL) != number)
        (void)snprintf(digits, NUMBER_SIZE, "%.17g", number);
    char *comma = strchr(digits, ','); // as some locales have it
    if (comma)
        *comma = '.';
    return digits;
}

cJSON *weft_pack_add(const weft_packer *packer, cJSON *parent, const char *key, cJSON *item) {
    if (key ? cJSON_AddItemToObject(parent, key, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    run_out(packer->pool);
    return NULL;
}

void weft_pack_word(const weft_packer *packer, cJSON *parent, const char *key, const char *word) {
    weft_pack_add(packer, parent, key, cJSON_CreateString(word));
}

void weft_pack_number(const weft_packer *packer, cJSON *parent, const char *key, double number) {
    weft_pack_add(packer, parent, key, cJSON_CreateNumber(number));
}

void weft_pack_flag(const weft_packer *packer, cJSON *object, const char *key, bool flag) {
    if (flag)
        weft_pack_add(packer, object, key, cJSON_CreateTrue());
}

void weft_pack_names(const weft_packer *packer, cJSON *object, const char *key, weft_names names) {
    cJSON *list = names ? weft_pack_add(packer, object, key, cJSON_CreateArray()) : NULL;
    for (; list && *names; names++)
        weft_pack_word(packer, list, NULL, *names);
}

cJSON *weft_pack_copy(const weft_packer *packer, cJSON *model, const char *key) {
    const cJSON *item = weft_json_get(packer->source, key);
    return item ? weft_pack_add(packer, model, key, cJSON_Duplicate(item, true)) : NULL;
}

typedef const char *speller(const void *values, size_t index, char digits[NUMBER_SIZE]);

static const char *spell_cell(const void *values, size_t index, char digits[NUMBER_SIZE]) {
    uint32_t number = ((const uint32_t *)values)[index];
    (void)snprintf(digits, NUMBER_SIZE, "%u", number);
    return number == WEFT_NONE ? "null" : digits;
}

static const char *spell_factor(const void *values, size_t index, char digits[NUMBER_SIZE]) {
    return spell_exactly(((const double *)values)[index], digits);
}

// The rows are spelt at once, since an item for each cell would take forty times the memory.
static cJSON *spell_rows(weft_pool *pool, speller *spell, const void *values, weft_point size) {
    page out = {.pool = pool};
    size_t width = (size_t)size.x, area = width * (size_t)size.y, count = area * (size_t)size.z;
    bool layered = size.z > 1;
    append(&out, layered ? "[[\n      [" : "[\n      [");
    for (size_t index = 0; index < count && !weft_pool_error(pool); index++) {
        char digits[NUMBER_SIZE];
        if (index > 0 && index % width == 0)
            append(&out, index % area == 0 ? "]\n    ], [\n      [" : "],\n      [");
        else if (index > 0)
            append(&out, ",");
        append(&out, spell(values, index, digits));
    }
    append(&out, layered ? "]\n    ]]" : "]\n    ]");
    cJSON *rows = weft_pool_error(pool) ? NULL : cJSON_CreateRaw(out.bytes.items);
    weft_release(pool, out.bytes.items);
    return rows;
}

void weft_pack_cells(const weft_packer *packer, cJSON *object, const uint32_t *cells,
                     weft_point size) {
    weft_pack_add(packer, object, "cells", spell_rows(packer->pool, spell_cell, cells, size));
}

void weft_pack_grid(const weft_packer *packer, cJSON *object, const char *key,
                    const double *numbers, weft_point size) {
    weft_pack_add(packer, object, key,
                  spell_rows(packer->pool, spell_factor, numbers, (weft_point){size.x, size.y, 1}));
}

// Replaces every number by its spelling, which the pool owns.
static void spell_numbers(weft_pool *pool, cJSON *model) {
    WEFT_ARRAY(cJSON *) open = {0};
    (void)WEFT_PUSH(pool, open, model);
    while (open.count > 0) {
        for (cJSON *item = open.items[--open.count]->child; item; item = item->next) {
            char digits[NUMBER_SIZE];
            if (item->child)
                (void)WEFT_PUSH(pool, open, item);
            if (cJSON_IsNumber(item)) {
                item->valuestring = weft_copy_text(pool, spell_exactly(item->valuedouble, digits));
                item->type = cJSON_Raw | cJSON_IsReference;
            }
        }
    }
}

static void append_item(page *out, const cJSON *item) {
    char *text = weft_pool_error(out->pool) ? NULL : cJSON_PrintUnformatted(item);
    if (text)
        append(out, text);
    else
        run_out(out->pool);
    cJSON_free(text);
}

static void append_value(page *out, const cJSON *value) {
    if (!cJSON_IsArray(value) || !cJSON_IsObject(value->child)) {
        append_item(out, value);
        return;
    }
    for (const cJSON *entry = value->child; entry; entry = entry->next) {
        append(out, entry == value->child ? "[\n    " : ",\n    ");
        append_item(out, entry);
    }
    append(out, "\n  ]");
}

weft_text weft_pack_print(const weft_packer *packer, cJSON *model) {
    page out = {.pool = packer->pool};
    spell_numbers(packer->pool, model);
    for (const cJSON *member = model->child; member; member = member->next) {
        append(&out, member == model->child ? "{\n  \"" : ",\n  \"");
        append(&out, member->string);
        append(&out, "\": ");
        append_value(&out, member);
    }
    append(&out, "\n}\n");
    return (weft_text){out.bytes.items, out.bytes.count};
}
