// Adds the constraints that a draft's overrides ask for.
#include <stdio.h>
#include <string.h>

#include <weft/bits.h>
#include <weft/ways.h>

#include "draft.h"
#include "spelling.h"

static bool is_known(weft_draft *draft, const char *word) {
    const weft_rules *rules = draft->design->rules;
    uint64_t *values =
        WEFT_NEW(draft->scratch, uint64_t, weft_bits_words(weft_rules_value_count(rules)));
    return values && weft_rules_select(rules, WEFT_NAMES(word), values, NULL);
}

const char *weft_draft_usual_name(weft_draft *draft, const char *name) {
    weft_color color;
    char usual[WEFT_COLOR_NAME_SIZE];
    if (!name || !draft->named_by_color || !weft_parse_color(name, &color, NULL))
        return name;
    weft_name_color(color, usual);
    weft_tile tile = weft_tileset_find(draft->tileset, usual);
    return tile == WEFT_NONE ? name : draft->names.items[tile];
}

// A shell takes an unquoted # for a comment, so a colour may come without it.
static const char *name_meant(weft_draft *draft, const char *word) {
    char marked[WEFT_COLOR_NAME_SIZE + 1];
    weft_color color;
    snprintf(marked, sizeof marked, "#%s", word);
    if (draft->named_by_color && !is_known(draft, word) && weft_parse_color(marked, &color, NULL))
        word = weft_copy_text(draft->scratch, marked);
    return weft_draft_usual_name(draft, word);
}

// Returns NULL if out of memory.
static weft_names split_names(weft_draft *draft, const char *list) {
    const char **names = WEFT_NEW(draft->scratch, const char *, strlen(list) + 2);
    char *rest = weft_copy_text(draft->scratch, list);
    const char *separators = is_known(draft, list) ? "" : ",";
    for (size_t count = 0; names && rest && *rest; count++) {
        char *word = rest;
        rest += strcspn(rest, separators);
        if (*rest) {
            *rest++ = '\0';
            rest += strspn(rest, " ");
        }
        names[count] = name_meant(draft, word);
    }
    return weft_pool_error(draft->scratch) ? NULL : names;
}

static bool add_connected(weft_draft *draft) {
    if (!draft->overrides.connected)
        return true;
    weft_map *map = draft->design->map;
    weft_connected_def def = {.way.tiles = split_names(draft, draft->overrides.connected)};
    if (!def.way.tiles)
        return false;
    weft_map_connected(map, &def);
    return weft_draft_map_ok(draft) || weft_error_prefix(&draft->error, "connected");
}

bool weft_draft_add_shorthands(weft_draft *draft) {
    return weft_draft_add_fill(draft) && weft_draft_add_classes(draft) && add_connected(draft);
}
