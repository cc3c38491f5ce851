// Drops a table's impossible rows, and lists the rest by the values of each column.
#include <stdlib.h>

#include "table.h"

enum { MOST_WORDS = 1 << 27 }; // in all the sets of rows

typedef struct table_def {
    const weft_var *vars;
    size_t count;
    const int64_t *rows;
    size_t row_count;
} table_def;

// `earlier` has, for each column, the first that has the same variable.
static bool row_is_possible(const weft_model *model, const table_def *def, const size_t *earlier,
                            const int64_t *row) {
    for (size_t k = 0; k < def->count; k++)
        if (row[k] != row[earlier[k]] || row[k] < weft_model_min(model, def->vars[k]) ||
            row[k] > weft_model_max(model, def->vars[k]))
            return false;
    return true;
}

static const int64_t **possible_rows(weft_model *model, const table_def *def, size_t *kept) {
    weft_pool *pool = weft_model_pool(model);
    size_t *earlier = WEFT_NEW(pool, size_t, def->count);
    const int64_t **rows = WEFT_NEW(pool, const int64_t *, def->row_count);
    if (!earlier || !rows)
        return NULL;
    for (size_t k = 0; k < def->count; k++)
        while (def->vars[earlier[k]] != def->vars[k])
            earlier[k]++;
    for (size_t k = 0; k < def->row_count; k++)
        if (row_is_possible(model, def, earlier, def->rows + k * def->count))
            rows[(*kept)++] = def->rows + k * def->count;
    weft_release(pool, earlier);
    return rows;
}

static int by_value(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static bool fill_column(weft_pool *pool, const table_data *data, const int64_t **rows, size_t index,
                        column *made) {
    int64_t *values = WEFT_NEW(pool, int64_t, data->row_count);
    if (!values)
        return false;
    for (size_t row = 0; row < data->row_count; row++)
        values[row] = rows[row][index];
    qsort(values, data->row_count, sizeof *values, by_value);
    for (size_t row = 0; row < data->row_count; row++)
        if (made->count == 0 || values[made->count - 1] != values[row])
            values[made->count++] = values[row];
    if ((uint64_t)made->count * data->words > MOST_WORDS / data->count)
        return weft_pool_fail(pool, WEFT_ERROR_LIMIT, "a table has too many rows and values");
    made->values = weft_copy(pool, values, made->count, sizeof *values);
    uint64_t *sets = WEFT_NEW(pool, uint64_t, made->count * data->words);
    for (size_t row = 0; sets && row < data->row_count; row++) {
        const int64_t *found =
            bsearch(&rows[row][index], values, made->count, sizeof *values, by_value);
        weft_bits_add(sets + (size_t)(found - values) * data->words, row);
    }
    made->rows = sets;
    weft_release(pool, values);
    return weft_pool_ok(pool, NULL);
}

static weft_constraint post_table(weft_model *model, table_def def, bool continues) {
    if (!weft_model_has_vars(model, def.vars, def.count))
        return WEFT_NONE;
    weft_pool *pool = weft_model_pool(model);
    column *columns = WEFT_NEW(pool, column, def.count);
    table_data data = {.columns = columns, .count = def.count};
    const int64_t **rows = possible_rows(model, &def, &data.row_count);
    data.words = weft_bits_words(WEFT_MAX(data.row_count, 1));
    posting post = {model, .def = {.propagator = &weft_table_propagator, .continues = continues}};
    for (size_t k = 0;
         columns && rows && k < def.count && fill_column(pool, &data, rows, k, &columns[k]); k++) {
        columns[k].ref = weft_ref_of(model, def.vars[k]);
        weft_posting_add(&post, &columns[k].ref, 1);
    }
    weft_release(pool, (void *)rows);
    return weft_posting_finish(&post, &data, sizeof data);
}

weft_constraint weft_post_table(weft_model *model, const weft_var *vars, size_t count,
                                const int64_t *rows, size_t row_count) {
    return post_table(model, (table_def){vars, count, rows, row_count}, false);
}

void weft_post_table_part(weft_model *model, const weft_var *vars, size_t count,
                          const int64_t *rows, size_t row_count) {
    post_table(model, (table_def){vars, count, rows, row_count}, true);
}
