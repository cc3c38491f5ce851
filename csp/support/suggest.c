// Suggestions for misspelt words.
#include <string.h>

#include <weft/support.h>

enum {
    LONGEST_WORD = 63, // longer ones are compared by their beginnings
    SHORTEST_STEM = 3, // that can stand for a longer word
};

static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// Insertions, deletions, replacements and swaps of neighbours, whatever the letter case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int best = cost[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            best = WEFT_MIN(best, WEFT_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = WEFT_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    return cost[a_length][b_length];
}

// About one letter in three may be wrong, or one in two after the right initial. More may be
// missing or extra, if none is wrong.
static bool is_close(size_t distance, size_t shorter, size_t longer, bool same_initial) {
    return 3 * distance <= longer + 1 || (same_initial && 2 * distance <= longer) ||
           (distance == longer - shorter && shorter >= SHORTEST_STEM && longer <= 3 * shorter);
}

void weft_suggest(weft_suggestion *suggestion, const char *known) {
    size_t typed_length = WEFT_MIN(strlen(suggestion->word), LONGEST_WORD);
    size_t known_length = WEFT_MIN(strlen(known), LONGEST_WORD);
    size_t distance = edit_distance(suggestion->word, typed_length, known, known_length);
    bool close =
        is_close(distance, WEFT_MIN(typed_length, known_length),
                 WEFT_MAX(typed_length, known_length), folded(*suggestion->word) == folded(*known));
    if (close && (!suggestion->nearest || distance < suggestion->distance)) {
        suggestion->nearest = known;
        suggestion->distance = distance;
    }
}

bool weft_error_unknown(weft_error *error, const char *kind, const weft_suggestion *suggestion) {
    if (!suggestion->nearest)
        return weft_error_set(error, WEFT_ERROR_INPUT, "unknown %s \"%.100s\"", kind,
                              suggestion->word);
    return weft_error_set(error, WEFT_ERROR_INPUT,
                          "unknown %s \"%.100s\"; did you mean \"%.100s\"?", kind, suggestion->word,
                          suggestion->nearest);
}
