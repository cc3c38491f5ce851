// A JSON puzzle model, as far as its solutions need it.
#ifndef WEFT_MODEL_MODEL_H
#define WEFT_MODEL_MODEL_H

#include "../puzzles.h"

enum { MOST_DIMENSIONS = 8 };

typedef enum value_type { OF_NUMBERS, OF_WORDS, OF_TRUTHS } value_type;

// One name: a variable, or consecutive ones that make an array.
typedef struct declaration {
    const char *name;
    weft_var first;
    uint32_t shape[MOST_DIMENSIONS], dimensions, count;
    value_type type;
    uint32_t entry; // its place in the model's "variables"
    bool shown;
} declaration;

typedef struct declarations {
    WEFT_ARRAY(declaration) list;
    const char *const *words;
} declarations;

void weft_model_write_lines(const sheet *out);
void weft_model_write_tables(const sheet *out);
void weft_model_write_json(const sheet *out);

#endif
