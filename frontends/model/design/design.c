// What a loaded design tells its users.
#include <stdlib.h>
#include <string.h>

#include "builder.h"
#include "painting.h"

static void free_own_parts(weft_design *design) {
    weft_map_free(design->map);
    weft_topology_free(design->topology);
    if (!design->borrows) {
        weft_painting_discard(design->fill);
        weft_rules_free(design->rules);
    }
    weft_pool_free(design->pool);
}

void weft_design_free(weft_design *design) {
    if (!design)
        return;
    for (size_t k = 0; !design->borrows && k < design->lower_rules.count; k++)
        weft_rules_free(design->lower_rules.items[k]);
    for (size_t k = 1; !design->borrows && k < design->stacked.count; k++)
        free_own_parts(design->stacked.items[k]);
    free_own_parts(design);
}

const weft_rules *weft_design_rules(const weft_design *design) {
    return design->rules;
}

const weft_look *weft_design_look(const weft_design *design, uint32_t pose) {
    return &design->looks[pose];
}

weft_tile weft_find_tile(const weft_rules *rules, const char *name) {
    for (weft_tile tile = 0; name && tile < weft_rules_tile_count(rules); tile++)
        if (strcmp(weft_rules_tile_name(rules, tile), name) == 0)
            return tile;
    return WEFT_NONE;
}

int weft_compare_word_colors(const void *a, const void *b) {
    return strcmp(((const weft_word_color *)a)->word, ((const weft_word_color *)b)->word);
}

const weft_word_color *weft_find_word_color(const weft_design *design, const char *word) {
    if (design->colors.count == 0)
        return NULL;
    return bsearch(&(weft_word_color){.word = word}, design->colors.items, design->colors.count,
                   sizeof *design->colors.items, weft_compare_word_colors);
}

const weft_color *weft_design_socket_color(const weft_design *design, const char *word) {
    const weft_word_color *found = weft_find_word_color(design, word);
    return found ? &found->color : NULL;
}

const weft_map *weft_design_map(const weft_design *design) {
    return design->map;
}

const weft_topology *weft_design_topology(const weft_design *design) {
    return design->topology;
}

weft_names weft_design_inputs(const weft_design *design) {
    return design->inputs.items;
}
