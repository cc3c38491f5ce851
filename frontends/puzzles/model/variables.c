// Reads a model's variables, and gives them what the data has for them.
#include "reader.h"

typedef WEFT_ARRAY(weft_range) range_list;

static size_t find_word(const compiler *job, const char *word) {
    size_t k = 0;
    while (k < job->words.count && strcmp(job->words.items[k], word) != 0)
        k++;
    return k;
}

// A new word goes just before the next one of its list, so that the numbers keep the order of every
// list where that can be. A list's first item has its last as `prev`.
static void add_words(reader *in, const cJSON *list) {
    compiler *job = &in->job;
    size_t place = job->words.count;
    const cJSON *item = list->child;
    for (int left = cJSON_GetArraySize(list); left > 0; left--) {
        const char *word = weft_json_text(&in->json, item = item->prev);
        if (!word || !weft_json_ok(&in->json))
            return;
        size_t known = find_word(job, word);
        place = known < job->words.count ? known : place;
        if (known < job->words.count)
            continue;
        word = weft_read_word(in, (datum){&in->json, item}, word);
        if (!WEFT_PUSH(in->puzzles->pool, job->words, word))
            return;
        memmove(job->words.items + place + 1, job->words.items + place,
                (job->words.count - 1 - place) * sizeof word);
        job->words.items[place] = word;
    }
}

static int64_t read_value(reader *in, const cJSON *item, value_type type) {
    if (type == OF_TRUTHS)
        return weft_json_flag(&in->json, item, false);
    if (type == OF_NUMBERS)
        return weft_json_integer(&in->json, item, -LARGEST_NUMBER, LARGEST_NUMBER, 0);
    const char *word = weft_json_text(&in->json, item);
    return word ? (int64_t)find_word(&in->job, word) : 0;
}

static range_list read_domain(reader *in, const cJSON *entry, declaration *made) {
    weft_json *json = &in->json;
    const cJSON *values = weft_json_get(entry, "values"), *first = weft_json_first(json, values);
    WEFT_ARRAY(int64_t) listed = {0};
    range_list ranges = {0};
    weft_json_one_of(json, entry, WEFT_NAMES("values", "min"));
    weft_json_one_of(json, entry, WEFT_NAMES("values", "max"));
    made->type = cJSON_IsString(first) ? OF_WORDS : cJSON_IsBool(first) ? OF_TRUTHS : OF_NUMBERS;
    WEFT_EACH_ITEM (json, item, values) {
        int64_t number = read_value(in, item, made->type);
        if (made->type == OF_WORDS && listed.count > 0 && number < listed.items[listed.count - 1])
            in->job.are_words_in_order = false;
        (void)WEFT_PUSH(in->puzzles->pool, listed, number);
        (void)WEFT_PUSH(json->pool, ranges, (weft_range){number, number});
    }
    if (!values) {
        int64_t min = weft_read_known(in, weft_json_need(json, entry, "min"), -LARGEST_NUMBER,
                                      LARGEST_NUMBER);
        int64_t max = weft_read_known(in, weft_json_need(json, entry, "max"), -LARGEST_NUMBER,
                                      LARGEST_NUMBER);
        (void)WEFT_PUSH(json->pool, ranges, (weft_range){min, max});
    }
    ranges.count = weft_merge_ranges(ranges.items, ranges.count);
    if (!ranges.items || ranges.items->min > ranges.items->max)
        weft_json_fail(json, entry, "these variables have no values");
    else
        made->range = (weft_range){ranges.items->min, ranges.items[ranges.count - 1].max};
    made->values = listed.items;
    made->value_count = listed.count;
    return ranges;
}

static void read_blank(reader *in, const cJSON *item, range_list domain, declaration *made) {
    bool is_a_value = false;
    made->has_blank = item != NULL;
    made->blank = read_value(in, item, made->type);
    for (size_t k = 0; domain.items && k < domain.count; k++)
        is_a_value |= made->blank >= domain.items[k].min && made->blank <= domain.items[k].max;
    if (item && !is_a_value)
        weft_json_fail(&in->json, item, "the blank must be one of the values");
}

static void read_shape(reader *in, const cJSON *list, declaration *made) {
    uint64_t count = 1;
    WEFT_EACH_ITEM (&in->json, item, list) {
        uint32_t length = (uint32_t)weft_read_known(in, item, 1, MOST_VARIABLES);
        if (made->dimensions == MOST_DIMENSIONS)
            weft_json_fail(&in->json, list, "a shape can have at most %d dimensions",
                           MOST_DIMENSIONS);
        else
            made->shape[made->dimensions++] = length;
        count = WEFT_MIN(count * length, MOST_VARIABLES + 1);
    }
    made->count = (uint32_t)count;
}

// With `is_fixed` each variable has one value, and expressions see that value.
static value array_value(reader *in, const declaration *array, uint32_t dimension, weft_var *next,
                         bool is_fixed) {
    if (dimension == array->dimensions) {
        weft_var var = (*next)++;
        if (array->type == OF_TRUTHS)
            return truth_value((weft_literal){var, WEFT_GE, 1});
        value item = is_fixed ? number_value(weft_logic_range(&in->job.encoder, var).min)
                              : weft_var_value(&in->job, var);
        item.kind = array->type == OF_WORDS ? VALUE_WORD : VALUE_SUM;
        return item;
    }
    value *items = WEFT_NEW(in->json.pool, value, array->shape[dimension]);
    for (uint32_t k = 0; items && k < array->shape[dimension]; k++)
        items[k] = array_value(in, array, dimension + 1, next, is_fixed);
    return list_value(items, array->shape[dimension]);
}

// The values of the solution that is being drawn, or those that the data gives, or NULL.
static const int64_t *find_values(reader *in, const declaration *array) {
    const sheet *drawing = in->puzzles->drawing;
    if (drawing) {
        const declarations *solved = drawing->puzzle->details;
        return drawing->values + solved->list.items[in->declared->list.count].first;
    }
    datum given = weft_find_datum(in, array->name);
    return given.item ? weft_read_givens(in, given, array) : NULL;
}

// An instance settles an array that has a blank, which is then data like any other. What it gives
// of another array is pinned, so that a hint or a clash can name it.
static void declare(reader *in, const cJSON *entry, declaration made, range_list domain) {
    weft_model *model = in->job.encoder.model;
    if ((in->var_count += made.count) > MOST_VARIABLES)
        weft_json_fail(&in->json, entry, "a model can have at most %d variables", MOST_VARIABLES);
    const int64_t *given = weft_json_ok(&in->json) ? find_values(in, &made) : NULL;
    if (!weft_json_ok(&in->json))
        return;
    bool is_fixed = given && (made.has_blank || in->puzzles->drawing);
    made.is_given = given != NULL;
    made.first = (weft_var)weft_model_var_count(model);
    for (uint32_t k = 0; k < made.count; k++) {
        int64_t number = given && given[k] != WEFT_NO_VALUE ? given[k] : made.blank;
        weft_var var = is_fixed ? weft_model_int(model, number, number)
                                : weft_model_int(model, made.range.min, made.range.max);
        if (!is_fixed && domain.count > 1)
            weft_logic_member(&in->job.encoder, var, domain.items, domain.count,
                              in->job.encoder.yes);
        if (!is_fixed && given && given[k] != WEFT_NO_VALUE)
            (void)WEFT_PUSH(in->json.pool, in->givens, (weft_literal){var, WEFT_EQ, number});
    }
    weft_add_name(in, (datum){&in->json, entry}, made.name,
                  array_value(in, &made, 0, &(weft_var){made.first}, is_fixed));
    (void)WEFT_PUSH(in->puzzles->pool, in->declared->list, made);
}

static void read_words(reader *in, const cJSON *list) {
    in->job.are_words_in_order = true;
    WEFT_EACH_ITEM (&in->json, entry, list) {
        const cJSON *values = weft_json_get(entry, "values");
        if (cJSON_IsArray(values) && cJSON_IsString(values->child))
            add_words(in, values);
    }
    in->declared->words = in->job.words.items;
}

void weft_read_variables(reader *in, const cJSON *list) {
    weft_json *json = &in->json;
    uint32_t index = 0;
    read_words(in, list);
    WEFT_EACH_ITEM (json, entry, list) {
        declaration made = {.entry = index++};
        weft_json_object(
            json, entry,
            WEFT_NAMES("names", "shape", "min", "max", "values", "blank", "description"));
        read_shape(in, weft_json_get(entry, "shape"), &made);
        range_list domain = read_domain(in, entry, &made);
        read_blank(in, weft_json_get(entry, "blank"), domain, &made);
        for (weft_names name = weft_json_names(json, weft_json_need(json, entry, "names"));
             name && *name; name++) {
            made.name = weft_read_word(in, (datum){json, entry}, *name);
            declare(in, entry, made, domain);
        }
    }
}

static void show(reader *in, const cJSON *item, const char *name) {
    weft_error error;
    declaration *found = (declaration *)weft_find_declaration(in->declared, name, &error);
    if (found)
        found->shown = true;
    else
        weft_json_blame(&in->json, item, &error);
}

const declaration *weft_find_declaration(const declarations *all, const char *name,
                                         weft_error *error) {
    weft_suggestion suggestion = {.word = name};
    for (size_t k = 0; k < all->list.count; k++)
        if (strcmp(all->list.items[k].name, name) == 0)
            return &all->list.items[k];
    for (size_t k = 0; k < all->list.count; k++)
        weft_suggest(&suggestion, all->list.items[k].name);
    weft_error_unknown(error, "variable", &suggestion);
    return NULL;
}

void weft_read_output(reader *in, const cJSON *item) {
    for (weft_names name = weft_json_names(&in->json, item); name && *name; name++)
        show(in, item, *name);
    for (size_t k = 0; k < in->declared->list.count; k++) {
        declaration *each = &in->declared->list.items[k];
        each->shown |= !item;
        for (weft_var var = 0; !each->shown && var < each->count; var++)
            weft_model_auxiliary(in->job.encoder.model, each->first + var);
    }
}
