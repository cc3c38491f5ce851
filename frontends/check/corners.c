// Finds the ways in which two terrains could share a tile's corners, and no tile has them.
#include <string.h>

#include <weft/catalog.h>

#include "checker.h"

enum { MOST_SHOWN = 4 };

// Two terrains, and a bit for each mix of them that some pose has. A mix has a bit for each corner
// that is the second.
typedef struct border {
    const char *words[2];
    uint64_t mixes;
} border;

typedef WEFT_ARRAY(border) border_list;

static bool read_corners(const weft_checker *checker, uint32_t pose, const char **corners) {
    for (uint32_t side = 0; side < checker->side_count; side++) {
        weft_names socket = weft_rules_socket(checker->rules, pose, side);
        if (!socket || !socket[1] || socket[2])
            return false;
        corners[side] = socket[0];
    }
    return true;
}

static void note_pose(const weft_checker *checker, uint32_t pose, border_list *borders,
                      weft_catalog *numbers) {
    const char *corners[WEFT_MAX_SIDES] = {""};
    if (!read_corners(checker, pose, corners))
        return;
    border own = {{corners[0], corners[0]}, 0};
    for (uint32_t k = 1; k < checker->side_count; k++) {
        own.words[0] = strcmp(corners[k], own.words[0]) < 0 ? corners[k] : own.words[0];
        own.words[1] = strcmp(corners[k], own.words[1]) > 0 ? corners[k] : own.words[1];
    }
    uint32_t mix = 0;
    for (uint32_t k = 0; k < checker->side_count; k++) {
        if (strcmp(corners[k], own.words[0]) != 0 && strcmp(corners[k], own.words[1]) != 0)
            return;
        mix |= (uint32_t)(strcmp(corners[k], own.words[0]) != 0) << k;
    }
    const char *key = WEFT_SAY(checker, "%s %s", own.words[0], own.words[1]);
    uint32_t *number = key ? weft_catalog_at(numbers, key, strlen(key)) : NULL;
    if (number && *number == WEFT_NONE && WEFT_PUSH(checker->pool, *borders, own))
        *number = (uint32_t)borders->count - 1;
    if (number && *number != WEFT_NONE && borders->items)
        borders->items[*number].mixes |= UINT64_C(1) << mix;
}

static bool has_plain(const weft_checker *checker, const weft_catalog *numbers, const char *word) {
    const char *key = WEFT_SAY(checker, "%s %s", word, word);
    return key && weft_catalog_value(numbers, key, strlen(key));
}

static const char *spell(const weft_checker *checker, const border *pair, uint32_t mix) {
    const char *text = "";
    for (uint32_t k = 0; text && k < checker->side_count; k++)
        text = WEFT_SAY(checker, "%s%s%s", text, k ? " " : "", pair->words[(mix >> k) & 1]);
    return text ? text : "";
}

// Few sets of hexagons have all 64 mixes, so only those with a single border count.
static bool is_wanted(const weft_checker *checker, uint32_t mix) {
    uint32_t turned = (mix >> 1 | mix << 5) & 0x3f;
    return checker->grid == WEFT_GRID_SQUARE || __builtin_popcount(mix ^ turned) <= 2;
}

static void report(weft_checker *checker, border pair, const weft_catalog *numbers) {
    uint32_t count = UINT32_C(1) << checker->side_count, missing = 0;
    pair.mixes |= (uint64_t)has_plain(checker, numbers, pair.words[0]) |
                  (uint64_t)has_plain(checker, numbers, pair.words[1]) << (count - 1);
    const char *list = "";
    for (uint32_t mix = 0; list && mix < count; mix++)
        if (is_wanted(checker, mix) && !((pair.mixes >> mix) & 1) && missing++ < MOST_SHOWN)
            list =
                WEFT_SAY(checker, "%s%s[%s]", list, *list ? ", " : "", spell(checker, &pair, mix));
    if (missing == 0 || !list)
        return;
    weft_add_finding(
        checker,
        (weft_finding){WEFT_FINDING_MISSING_CORNERS, false, WEFT_NONE,
                       WEFT_SAY(checker,
                                "\"%s\" and \"%s\" lack %u corner combination%s, which "
                                "makes some shapes impossible",
                                pair.words[0], pair.words[1], missing, missing == 1 ? "" : "s"),
                       WEFT_SAY(checker,
                                "add or rotate tiles to get these corners, clockwise from %s: %s%s",
                                checker->grid == WEFT_GRID_HEX_POINTY ? "north" : "north-west",
                                list, missing > MOST_SHOWN ? " and more" : "")});
}

void weft_check_corners(weft_checker *checker) {
    border_list borders = {0};
    weft_catalog numbers = {.pool = checker->pool};
    for (uint32_t pose = 0; pose < checker->pose_count && checker->grid != WEFT_GRID_CUBE &&
                            !checker->design->sockets_from_art;
         pose++)
        note_pose(checker, pose, &borders, &numbers);
    for (size_t k = 0; k < borders.count; k++)
        if (strcmp(borders.items[k].words[0], borders.items[k].words[1]) != 0)
            report(checker, borders.items[k], &numbers);
}
