// A JSON puzzle model, as far as its solutions and its instances need it.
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
    const int64_t *values; // as they are listed, or NULL for a range
    size_t value_count;
    weft_range range;
    int64_t blank;  // what an instance means where it gives nothing, if `has_blank`
    uint32_t entry; // its place in the model's "variables"
    bool has_blank, is_given, shown;
} declaration;

typedef struct declarations {
    WEFT_ARRAY(declaration) list;
    const char *const *words;
    const weft_puzzles *origin; // which has the source
    bool has_drawing;
    bool is_loose; // it deduces much less than it would if its clues were data
} declarations;

// variables.c

const declaration *weft_find_declaration(const declarations *all, const char *name,
                                         weft_error *error);

// write.c

// A value as a model spells it, in the pool. It is "" if out of memory.
const char *weft_spell_value(const declarations *all, const declaration *of, int64_t value,
                             weft_pool *pool);

// Without values these write the instance's data.
void weft_model_write_lines(const sheet *out);
void weft_model_write_tables(const sheet *out);
void weft_model_write_json(const sheet *out);

// instance.c

// The data file that adds these clues to what was loaded: a value for each variable that
// `is_given`. It is in the pool, or NULL on failure.
const char *weft_write_instance(const declarations *all, const bool *is_clue, const int64_t *values,
                                const bool *is_given, weft_pool *pool);

// Writes the data that the model was loaded with, on one line or with a line for each row.
void weft_put_instance(const sheet *out, bool on_one_line);

#endif
