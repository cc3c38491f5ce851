// The reader of JSON puzzle models, and its parts.
#ifndef WEFT_MODEL_READER_H
#define WEFT_MODEL_READER_H

#include "../../model/json/reader.h"
#include "compiler.h"
#include "model.h"

// JSON numbers are exact up to here.
#define LARGEST_NUMBER (INT64_C(1) << 53)

enum { MOST_VARIABLES = 1 << 20, MOST_NAMES = 10000 };

// Errors go to `json`.
typedef struct reader {
    weft_json json;
    weft_json instance; // the data that adds to the model's; its root is NULL if there is none
    weft_puzzles *puzzles;
    compiler job;
    declarations *declared;
    WEFT_ARRAY(weft_literal) givens;
    WEFT_ARRAY(weft_pool *) kept; // of expressions whose values are still in use
    size_t results_before;        // those of definitions, when the present expression was opened
    uint64_t var_count;
} reader;

// An item of the model or of its instance.
typedef struct datum {
    weft_json *json;
    const cJSON *item;
} datum;

// expressions.c

// Parses an item's text in a new pool, and returns NULL on an error. Close it in any case.
const node *weft_open_expression(reader *in, const cJSON *item);
void weft_close_expression(reader *in, const cJSON *item);

// A whole number from `min` to `max`, or an expression that gives one.
int64_t weft_read_known(reader *in, const cJSON *item, int64_t min, int64_t max);

void weft_read_definitions(reader *in, const cJSON *object);

// Copies a name or a word, which will end up on a terminal.
const char *weft_read_word(reader *in, datum at, const char *text);
void weft_add_name(reader *in, datum at, const char *name, value named);

// data.c

// Binds the names of the data, but for those of variables.
void weft_read_data(reader *in);

// What the instance, or else the model, has under a name. Its item is NULL if neither has.
datum weft_find_datum(reader *in, const char *name);

// Reads the values that the data gives an array, with WEFT_NO_VALUE for none. NULL on an error.
const int64_t *weft_read_givens(reader *in, datum given, const declaration *array);

// Passes an error of the instance on to the model's.
void weft_check_instance(reader *in);

// variables.c

void weft_read_variables(reader *in, const cJSON *list);
void weft_read_output(reader *in, const cJSON *item);

#endif
