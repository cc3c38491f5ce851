// A model and its variables.
#include <inttypes.h>

#include <weft/refs.h>

#include "model_data.h"

weft_model *weft_model_new(const weft_allocator *allocator) {
    weft_pool *pool = weft_pool_new(allocator);
    weft_model *model = pool ? WEFT_NEW(pool, weft_model, 1) : NULL;
    if (model)
        model->pool = pool;
    else
        weft_pool_free(pool);
    return model;
}

void weft_model_free(weft_model *model) {
    if (model)
        weft_pool_free(model->pool);
}

const weft_error *weft_model_error(const weft_model *model) {
    static const weft_error no_model = {WEFT_ERROR_MEMORY, "out of memory"};
    return model ? weft_pool_error(model->pool) : &no_model;
}

weft_pool *weft_model_pool(weft_model *model) {
    return model->pool;
}

void weft_model_defaults(weft_model *model, const weft_options *defaults) {
    if (model && (!defaults || WEFT_POOL_CHECK_RESERVED(model->pool, weft_options, defaults)))
        model->defaults = defaults ? *defaults : (weft_options){0};
}

void weft_model_neighborhood(weft_model *model, weft_neighborhood *list, const void *data) {
    if (!model)
        return;
    model->neighborhood = list;
    model->neighborhood_data = data;
}

void weft_model_row_length(weft_model *model, uint32_t length) {
    if (model)
        model->row_length = length;
}

void weft_model_depend_on_seed(weft_model *model) {
    if (model)
        model->seeded = true;
}

static bool can_add(weft_model *model, size_t count, int64_t min, int64_t max) {
    if (weft_model_error(model))
        return false;
    if (min > max)
        return weft_pool_fail(model->pool, WEFT_ERROR_INPUT,
                              "a variable from %" PRId64 " to %" PRId64 " has no values", min, max);
    if (min < -WEFT_MAX_VALUE || max > WEFT_MAX_VALUE)
        return weft_pool_fail(model->pool, WEFT_ERROR_LIMIT,
                              "a variable's values must lie within plus and minus %" PRId64,
                              WEFT_MAX_VALUE);
    if (count > WEFT_MAX_VARS - model->var_count)
        return weft_pool_fail(model->pool, WEFT_ERROR_LIMIT,
                              "too many variables: the limit is %" PRIu32, WEFT_MAX_VARS);
    return true;
}

// Enters the variables of the next block in the page table.
static bool index_block(weft_model *model, const var_block *block) {
    weft_var end = block->first + block->count;
    for (weft_var var = block->first; var < end;) {
        bool opens = var % PAGE_VARS == 0;
        bool shares = opens && var - block->first >= PAGE_VARS && end - var >= PAGE_VARS;
        uint32_t start = (uint32_t)model->block_indices.count - (shares ? PAGE_VARS : 0);
        if ((opens && !WEFT_PUSH(model->pool, model->pages, start)) ||
            (!shares &&
             !WEFT_PUSH(model->pool, model->block_indices, (uint32_t)model->blocks.count)))
            return false;
        var += shares ? PAGE_VARS : 1;
    }
    return true;
}

static weft_var add_block(weft_model *model, var_block block) {
    // Whole vectors start on a multiple of their size.
    size_t alignment = WEFT_MIN(block.words, 4);
    block.first = model->var_count;
    block.offset = (model->word_count + alignment - 1) / alignment * alignment;
    uint64_t end = block.offset + (uint64_t)block.count * block.words;
    if (end > PTRDIFF_MAX / sizeof(uint64_t)) {
        weft_pool_fail(model->pool, WEFT_ERROR_LIMIT, "the domains do not fit in memory");
        return WEFT_NONE;
    }
    if (!index_block(model, &block) || !WEFT_PUSH(model->pool, model->blocks, block))
        return WEFT_NONE;
    model->var_count += block.count;
    model->word_count = (size_t)end;
    model->most_words = WEFT_MAX(model->most_words, block.words);
    return block.first;
}

weft_var weft_model_block(weft_model *model, size_t count, int64_t min, int64_t max) {
    if (!can_add(model, count, min, max))
        return WEFT_NONE;
    if (max - min >= WEFT_MAX_BLOCK_VALUES) {
        weft_pool_fail(model->pool, WEFT_ERROR_LIMIT,
                       "a block's variables can have at most %d values", WEFT_MAX_BLOCK_VALUES);
        return WEFT_NONE;
    }
    if (count == 0)
        return model->var_count;
    uint32_t words = (uint32_t)weft_bits_words((size_t)(max - min) + 1);
    return add_block(model,
                     (var_block){.count = (uint32_t)count, .words = words, .min = min, .max = max});
}

weft_var weft_model_wide(weft_model *model, int64_t min, int64_t max) {
    var_block block = {.count = 1, .words = 2, .wide = true, .min = min, .max = max};
    return can_add(model, 1, min, max) ? add_block(model, block) : WEFT_NONE;
}

weft_var weft_model_int(weft_model *model, int64_t min, int64_t max) {
    return (uint64_t)max - (uint64_t)min < WEFT_NARROW_VALUES ? weft_model_block(model, 1, min, max)
                                                              : weft_model_wide(model, min, max);
}

bool weft_model_has_vars(weft_model *model, const weft_var *vars, size_t count) {
    if (weft_model_error(model))
        return false;
    for (size_t k = 0; k < count; k++)
        if (vars[k] >= model->var_count)
            return weft_pool_fail(model->pool, WEFT_ERROR_INPUT,
                                  "there is no variable %" PRIu32 "; the model has %" PRIu32,
                                  vars[k], model->var_count);
    return true;
}

void weft_model_minimize(weft_model *model, weft_var var) {
    if (weft_model_has_vars(model, &var, 1))
        model->objective = (weft_literal){var, WEFT_LE, -1};
}

void weft_model_maximize(weft_model *model, weft_var var) {
    if (weft_model_has_vars(model, &var, 1))
        model->objective = (weft_literal){var, WEFT_GE, 1};
}

static void add_var(weft_model *model, var_set *set, weft_var var) {
    if (!weft_model_has_vars(model, &var, 1))
        return;
    while (set->count <= var / 64)
        if (!WEFT_PUSH(model->pool, *set, 0))
            return;
    weft_bits_add(set->items, var);
}

void weft_model_defer(weft_model *model, weft_var var) {
    add_var(model, &model->deferred, var);
}

void weft_model_auxiliary(weft_model *model, weft_var var) {
    add_var(model, &model->deferred, var);
    add_var(model, &model->auxiliary, var);
}

size_t weft_model_var_count(const weft_model *model) {
    return model->var_count;
}

int64_t weft_model_min(const weft_model *model, weft_var var) {
    return block_of(model, var)->min;
}

int64_t weft_model_max(const weft_model *model, weft_var var) {
    return block_of(model, var)->max;
}

weft_ref weft_ref_of(weft_model *model, weft_var var) {
    const var_block *block = block_of(model, var);
    if (offset_of(block, var) + block->words >= UINT32_MAX)
        weft_pool_fail(model->pool, WEFT_ERROR_LIMIT,
                       "the domains are too large for this constraint");
    return (weft_ref){block->min, var, (uint32_t)offset_of(block, var),
                      block->wide ? 0 : block->words};
}

const weft_ref *weft_refs_of(weft_model *model, const weft_var *vars, size_t count) {
    weft_ref *refs =
        weft_model_has_vars(model, vars, count) ? WEFT_NEW(model->pool, weft_ref, count) : NULL;
    for (size_t k = 0; refs && k < count; k++)
        refs[k] = weft_ref_of(model, vars[k]);
    return refs;
}
