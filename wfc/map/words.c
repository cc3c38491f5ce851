// Socket words as users write them in constraints.
#include <string.h>

#include "map_data.h"

static bool has_word(const weft_rules *rules, weft_suggestion *suggestion, bool *any_socket) {
    for (uint32_t pose = 0; pose < rules->pose_count; pose++)
        for (uint32_t side = 0; side < rules->side_count; side++)
            for (weft_names known = rules->poses[pose].sockets[side]; known && *known; known++) {
                if (strcmp(*known, suggestion->word) == 0)
                    return true;
                weft_suggest(suggestion, *known);
                *any_socket = true;
            }
    return false;
}

static bool check_word(weft_map *map, const char *word) {
    weft_suggestion suggestion = {.word = word};
    bool any_socket = false;
    for (uint32_t layer = 0; layer < count_layers(map->rules); layer++)
        if (has_word(rules_of_layer(map->rules, layer), &suggestion, &any_socket))
            return true;
    if (!any_socket)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "these tiles have no sockets, so none has the word \"%s\"", word);
    weft_error error = {0};
    weft_error_unknown(&error, "socket word", &suggestion);
    return weft_pool_fail(map->pool, error.status, "%s", error.message);
}

weft_names weft_map_socket_words(weft_map *map, const char *text) {
    static const char blanks[] = " \t\r\n";
    WEFT_ARRAY(const char *) words = {0};
    char *rest = weft_copy_text(map->pool, text ? text : "");
    while (rest && *(rest += strspn(rest, blanks))) {
        const char *word = rest;
        rest += strcspn(rest, blanks);
        if (*rest)
            *rest++ = '\0';
        if (!check_word(map, word) || !WEFT_PUSH(map->pool, words, word))
            return NULL;
    }
    if (words.count == 0)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a socket needs at least one word");
    return WEFT_PUSH(map->pool, words, NULL) && !weft_pool_error(map->pool) ? words.items : NULL;
}
