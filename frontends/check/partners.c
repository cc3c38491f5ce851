// Finds the sides of tiles beyond which nothing fits.
#include <string.h>

#include "checker.h"

bool weft_has_partner(const weft_rules *rules, uint32_t pose, uint32_t side) {
    for (uint32_t other = 0; other < weft_rules_pose_count(rules); other++)
        if (weft_rules_fit(rules, pose, side, other))
            return true;
    return false;
}

static bool is_level(const weft_checker *checker, uint32_t side) {
    return checker->grid == WEFT_GRID_CUBE && side >= WEFT_UP;
}

static bool is_meant_for_edge(const weft_checker *checker, weft_names socket) {
    const char *text = weft_socket_text(checker->pool, socket, false);
    bool repeated = true;
    for (weft_names word = socket; *word; word++)
        repeated = repeated && strcmp(*word, *socket) == 0;
    for (size_t k = 0; k < checker->design->edge_sockets.count; k++) {
        const char *wanted = checker->design->edge_sockets.items[k];
        if (strcmp(wanted, text) == 0 || (repeated && *socket && strcmp(wanted, *socket) == 0))
            return true;
    }
    return false;
}

// Looks among the other tiles' sockets for the one that is `wanted`, or for one like it.
static const char *find_remedy(const weft_checker *checker, uint32_t pose, uint32_t side,
                               const char *wanted) {
    uint32_t back = weft_grid_opposite(checker->grid, side);
    weft_suggestion suggestion = {.word = wanted};
    const char *elsewhere = NULL;
    for (uint32_t k = 0;
         k < checker->pose_count * checker->side_count && !checker->design->sockets_from_art; k++) {
        uint32_t other = k / checker->side_count, own = k % checker->side_count;
        weft_names socket = weft_rules_socket(checker->rules, other, own);
        const char *text = socket ? weft_socket_text(checker->pool, socket, false) : "";
        if (strcmp(text, wanted) != 0 && own == back)
            weft_suggest(&suggestion, text);
        else if (strcmp(text, wanted) == 0 && own == back)
            return "its partners are all forbidden; allow one of them";
        else if (strcmp(text, wanted) == 0 && !is_level(checker, own) && !is_level(checker, back) &&
                 (other != pose || own != side))
            elsewhere =
                weft_rules_tile_name(checker->rules, weft_rules_pose(checker->rules, other).tile);
    }
    const char *where = weft_grid_side_name(checker->grid, back);
    if (checker->design->sockets_from_art)
        return WEFT_SAY(checker,
                        "draw a tile whose %s edge has the same pixels, or loosen the match with "
                        "\"probes\" and \"tolerance\"",
                        where);
    if (suggestion.nearest && !elsewhere)
        return WEFT_SAY(
            checker, "did you mean it to meet \"%s\"? If not, add a tile whose %s socket is \"%s\"",
            suggestion.nearest, where, wanted);
    if (elsewhere)
        return WEFT_SAY(checker, "let \"%s\" rotate, or add a tile whose %s socket is \"%s\"",
                        elsewhere, where, wanted);
    return WEFT_SAY(checker, "add a tile whose %s socket is \"%s\"", where, wanted);
}

static void report(weft_checker *checker, uint32_t pose, uint32_t side) {
    weft_names socket = weft_rules_socket(checker->rules, pose, side);
    const char *label = weft_pose_label(checker->pool, checker->rules, pose),
               *where = weft_grid_side_name(checker->grid, side);
    weft_finding finding = {WEFT_FINDING_LONE_SOCKET, !is_level(checker, side),
                            weft_rules_pose(checker->rules, pose).tile, NULL,
                            "allow a neighbour on that side"};
    if (socket) {
        finding.message = WEFT_SAY(checker, "tile \"%s\": its %s socket \"%s\" has no partner",
                                   label, where, weft_socket_text(checker->pool, socket, false));
        finding.remedy = find_remedy(
            checker, pose, side, weft_socket_text(checker->pool, socket, !is_level(checker, side)));
    } else {
        finding.message =
            WEFT_SAY(checker, "tile \"%s\": nothing may lie beyond its %s side", label, where);
    }
    weft_add_finding(checker, finding);
}

// A sample's tiles are bound to lack partners along its edges. A side of a tile as drawn is
// reported once, however many poses it has.
void weft_check_partners(weft_checker *checker) {
    uint32_t reported = 0;
    for (uint32_t pose = 0; pose < checker->pose_count && !checker->from_sample; pose++) {
        weft_pose lying = weft_rules_pose(checker->rules, pose);
        reported = lying.turns || lying.mirrored ? reported : 0;
        for (uint32_t drawn = 0; drawn < checker->side_count &&
                                 weft_rules_tile_base(checker->rules, lying.tile) == lying.tile;
             drawn++) {
            uint32_t side = weft_grid_posed_side(checker->grid, lying, drawn);
            weft_names socket = weft_rules_socket(checker->rules, pose, side);
            if ((reported >> drawn) & 1 || weft_has_partner(checker->rules, pose, side) ||
                (socket && is_meant_for_edge(checker, socket)))
                continue;
            reported |= UINT32_C(1) << drawn;
            report(checker, pose, side);
        }
    }
}
