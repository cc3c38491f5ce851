// Adds the constraints and preferences that a builder's overrides ask for.
#include <stdio.h>
#include <string.h>

#include <weft/bits.h>
#include <weft/preferences.h>
#include <weft/ways.h>

#include "builder.h"
#include "spelling.h"

static bool is_known(weft_builder *builder, const char *word) {
    const weft_rules *rules = builder->design->rules;
    uint64_t *values =
        WEFT_NEW(builder->scratch, uint64_t, weft_bits_words(weft_rules_value_count(rules)));
    return values && weft_rules_select(rules, WEFT_NAMES(word), values, NULL);
}

const char *weft_builder_usual_name(weft_builder *builder, const char *name) {
    weft_color color;
    char usual[WEFT_COLOR_NAME_SIZE];
    if (!name || !builder->named_by_color || !weft_parse_color(name, &color, NULL))
        return name;
    weft_name_color(color, usual);
    weft_tile tile = weft_tileset_find(builder->tileset, usual);
    return tile == WEFT_NONE ? name : builder->names.items[tile];
}

// A shell takes an unquoted # for a comment, so a colour may come without it.
static const char *name_meant(weft_builder *builder, const char *word) {
    char marked[WEFT_COLOR_NAME_SIZE + 1];
    weft_color color;
    snprintf(marked, sizeof marked, "#%s", word);
    if (builder->named_by_color && !is_known(builder, word) &&
        weft_parse_color(marked, &color, NULL))
        word = weft_copy_text(builder->scratch, marked);
    return weft_builder_usual_name(builder, word);
}

// Returns NULL if out of memory.
static weft_names split_names(weft_builder *builder, const char *list) {
    const char **names = WEFT_NEW(builder->scratch, const char *, strlen(list) + 2);
    char *rest = weft_copy_text(builder->scratch, list);
    const char *separators = is_known(builder, list) ? "" : ",";
    for (size_t count = 0; names && rest && *rest; count++) {
        char *word = rest;
        rest += strcspn(rest, separators);
        if (*rest) {
            *rest++ = '\0';
            rest += strspn(rest, " ");
        }
        names[count] = name_meant(builder, word);
    }
    return weft_pool_error(builder->scratch) ? NULL : names;
}

static bool add_connected(weft_builder *builder) {
    if (!builder->overrides.connected)
        return true;
    weft_map *map = builder->design->map;
    weft_connected_def def = {.way.tiles = split_names(builder, builder->overrides.connected)};
    if (!def.way.tiles)
        return false;
    weft_map_connected(map, &def);
    return weft_builder_map_ok(builder) || weft_error_prefix(&builder->error, "connected");
}

static bool add_resemble(weft_builder *builder) {
    if (!builder->overrides.resemble)
        return true;
    weft_map *map = builder->design->map;
    for (size_t k = 0; k < weft_map_spec_count(map); k++)
        if (weft_map_spec(map, k).kind == weft_preference_kinds()[WEFT_PREFER_RESEMBLE])
            return true;
    weft_map_prefer(map, WEFT_PREFER_RESEMBLE, &(weft_preference_def){0});
    return weft_builder_map_ok(builder);
}

bool weft_builder_add_shorthands(weft_builder *builder) {
    return weft_builder_add_fill(builder) && weft_builder_add_classes(builder) &&
           add_connected(builder) && add_resemble(builder);
}
