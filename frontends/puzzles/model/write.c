// Writes the solution of a model as lines, as tables or as JSON.
#include <inttypes.h>

#include <cJSON.h>

#include "../../model/design/spelling.h"
#include "model.h"

typedef struct table {
    WEFT_ARRAY(const char *) cells;
    size_t width;
    bool has_header;
} table;

static const declarations *declared_in(const sheet *out) {
    return out->puzzle->details;
}

static const char *number_text(weft_pool *pool, int64_t number) {
    const char *digits = weft_print_text(pool, "%" PRId64, number);
    return digits ? digits : "";
}

const char *weft_spell_value(const declarations *all, const declaration *of, int64_t value,
                             weft_pool *pool) {
    if (of->type == OF_NUMBERS)
        return number_text(pool, value);
    return of->type == OF_WORDS ? all->words[value] : value ? "true" : "false";
}

static const char *value_text(const sheet *out, const declaration *of, weft_var var) {
    return weft_spell_value(declared_in(out), of, out->values[var], out->pool);
}

// The model's own drawing is an expression, which is evaluated with the solution's values.
static bool put_drawing(const sheet *out) {
    if (!declared_in(out)->has_drawing)
        return false;
    weft_error error;
    weft_puzzles *twin = weft_puzzles_twin(declared_in(out)->origin, &error);
    if (twin) {
        twin->drawing = out;
        weft_puzzles_read_again(twin);
    }
    if (!twin || !weft_puzzles_ok(twin, &error))
        weft_pool_fail(out->pool, error.status, "%s", error.message);
    weft_puzzles_free(twin);
    return true;
}

static void put_objective(const sheet *out) {
    if (out->puzzle->objective != WEFT_NONE)
        weft_put_format(out->sink, "objective = %" PRId64 "\n",
                        out->values[out->puzzle->objective]);
}

static void put_text(const sheet *out, const char *text, bool quoted) {
    char *json =
        quoted ? cJSON_PrintUnformatted(&(cJSON){.type = cJSON_String, .valuestring = (char *)text})
               : NULL;
    if (quoted && !json)
        weft_pool_fail(out->pool, WEFT_ERROR_MEMORY, "out of memory");
    weft_put_text(out->sink, json ? json : text);
    cJSON_free(json);
}

static void put_array(const sheet *out, const declaration *array, uint32_t dimension,
                      weft_var *next, bool as_json) {
    if (dimension == array->dimensions) {
        put_text(out, value_text(out, array, (*next)++), as_json && array->type == OF_WORDS);
        return;
    }
    for (uint32_t k = 0; k < array->shape[dimension]; k++) {
        weft_put_text(out->sink, k == 0 ? "[" : as_json ? "," : ", ");
        put_array(out, array, dimension + 1, next, as_json);
    }
    weft_put_char(out->sink, ']');
}

static void put_line(const sheet *out, const declaration *each) {
    weft_put_format(out->sink, "%s = ", each->name);
    put_array(out, each, 0, &(weft_var){each->first}, false);
    weft_put_char(out->sink, '\n');
}

void weft_model_write_lines(const sheet *out) {
    if (!out->values || declared_in(out)->has_drawing) {
        weft_model_write_tables(out);
        return;
    }
    for (size_t k = 0; k < declared_in(out)->list.count; k++)
        if (declared_in(out)->list.items[k].shown)
            put_line(out, &declared_in(out)->list.items[k]);
}

void weft_model_write_json(const sheet *out) {
    if (!out->values) {
        weft_put_instance(out, true);
        return;
    }
    weft_put_char(out->sink, '{');
    for (size_t k = 0, written = 0; k < declared_in(out)->list.count; k++) {
        const declaration *each = &declared_in(out)->list.items[k];
        if (!each->shown)
            continue;
        weft_put_text(out->sink, written++ ? "," : "");
        put_text(out, each->name, true);
        weft_put_char(out->sink, ':');
        put_array(out, each, 0, &(weft_var){each->first}, true);
    }
    weft_put_text(out->sink, "}\n");
}

// Tables

static void put_ruling(const sheet *out, const size_t *widths, size_t count,
                       const char *const joints[3]) {
    for (size_t x = 0; x < count; x++) {
        weft_put_text(out->sink, joints[x > 0]);
        for (size_t k = 0; k < widths[x] + 2; k++)
            weft_put_text(out->sink, "─");
    }
    weft_put_format(out->sink, "%s\n", joints[2]);
}

static void put_table(const sheet *out, table *held) {
    size_t *widths = WEFT_NEW(out->pool, size_t, held->width), count = held->cells.count;
    held->cells.count = 0;
    if (!widths || count == 0 || held->width == 0)
        return;
    for (size_t k = 0; k < count; k++)
        widths[k % held->width] =
            WEFT_MAX(widths[k % held->width], weft_utf8_count(held->cells.items[k]));
    put_ruling(out, widths, held->width, (const char *[]){"┌", "┬", "┐"});
    for (size_t k = 0; k < count; k++) {
        if (held->has_header && k == held->width)
            put_ruling(out, widths, held->width, (const char *[]){"├", "┼", "┤"});
        weft_put_format(out->sink, "│ %s%*s %s", held->cells.items[k],
                        (int)(widths[k % held->width] - weft_utf8_count(held->cells.items[k])), "",
                        (k + 1) % held->width ? "" : "│\n");
    }
    put_ruling(out, widths, held->width, (const char *[]){"└", "┴", "┘"});
}

// If the names of an entry take each of their values once, as the pets of a zebra puzzle take the
// houses, adds them as a row under those values and returns their number.
static size_t add_permutation(const sheet *out, table *held, const declaration *first) {
    const declaration *end = declared_in(out)->list.items + declared_in(out)->list.count;
    int64_t min = weft_model_min(out->puzzle->model, first->first);
    uint64_t count = (uint64_t)(weft_model_max(out->puzzle->model, first->first) - min) + 1;
    const char **row = count > 1 && count <= (size_t)(end - first)
                           ? WEFT_NEW(out->pool, const char *, (size_t)count)
                           : NULL;
    for (const declaration *each = first; row && each < first + count; each++) {
        if (each->entry != first->entry || !each->shown || each->dimensions > 0 ||
            row[out->values[each->first] - min])
            return 0;
        row[out->values[each->first] - min] = each->name;
    }
    if (!row || first->type != OF_NUMBERS ||
        (first + count < end && first[count].entry == first->entry))
        return 0;
    if (held->cells.count > 0 &&
        (held->width != count || strcmp(*held->cells.items, number_text(out->pool, min)) != 0))
        put_table(out, held);
    held->width = (size_t)count;
    for (size_t k = held->cells.count > 0 ? held->width : 0; k < 2 * count; k++)
        (void)WEFT_PUSH(out->pool, held->cells,
                        k < count ? number_text(out->pool, min + (int64_t)k) : row[k - count]);
    return held->width;
}

static void put_grid(const sheet *out, const declaration *grid) {
    table held = {.width = grid->shape[1]};
    for (uint32_t k = 0; k < grid->count; k++)
        (void)WEFT_PUSH(out->pool, held.cells, value_text(out, grid, grid->first + k));
    weft_put_format(out->sink, "%s\n", grid->name);
    put_table(out, &held);
}

static void put_tables(const sheet *out) {
    const declaration *list = declared_in(out)->list.items;
    table held = {.has_header = true};
    for (size_t k = 0, taken = 0; k < declared_in(out)->list.count; k += WEFT_MAX(taken, 1)) {
        taken = k == 0 || list[k - 1].entry != list[k].entry ? add_permutation(out, &held, &list[k])
                                                             : 0;
        if (taken > 0 || !list[k].shown)
            continue;
        put_table(out, &held);
        (list[k].dimensions == 2 ? put_grid : put_line)(out, &list[k]);
    }
    put_table(out, &held);
}

void weft_model_write_tables(const sheet *out) {
    if (!out->values) {
        weft_put_instance(out, false);
        return;
    }
    if (!put_drawing(out))
        put_tables(out);
    put_objective(out);
}
