// Compares the art of square tiles with what their sockets and their symmetry claim.
//
// Art has texture and shading, so both tests compare the mean colours of stretches of edge, and
// only a plain difference counts.
#include <stdlib.h>

#include <weft/large.h>

#include "../model/design/art.h"
#include "../model/design/color.h"
#include "../render/layout.h"
#include "checker.h"

enum { PARTS = 3, STRIP_SHARE = 6, PLAIN_DIFFERENCE = 72 };

// An outline on the last pixels is no seam, and neither is a thing that stands near the edge, so a
// stretch is seen both ways.
typedef struct stretch {
    weft_color line, strip;
} stretch;

typedef struct edges {
    stretch parts[4][PARTS]; // by side, clockwise
} edges;

static bool differ(weft_color a, weft_color b) {
    int hue = WEFT_MAX(WEFT_MAX(abs(a.red - b.red), abs(a.green - b.green)), abs(a.blue - b.blue));
    return abs(a.alpha - b.alpha) > PLAIN_DIFFERENCE ||
           hue * WEFT_MIN(a.alpha, b.alpha) > PLAIN_DIFFERENCE * UINT8_MAX;
}

// The stretches lie symmetrically, and overlap where the length does not divide.
static weft_color mean_of(const weft_image *image, uint32_t side, uint32_t part, uint32_t depth) {
    uint32_t length = side % 2 ? image->height : image->width;
    weft_blend blend = {0};
    for (uint32_t place = part * length / PARTS; place < ((part + 1) * length + PARTS - 1) / PARTS;
         place++)
        for (uint32_t inward = 0; inward < depth; inward++)
            weft_blend_add(&blend, weft_edge_pixel(image, side, place, inward), 1);
    return weft_blend_mean(&blend);
}

static edges edges_of(const weft_image *image) {
    edges found;
    uint32_t depth = WEFT_MAX(WEFT_MIN(image->width, image->height) / STRIP_SHARE, 1);
    for (uint32_t side = 0; side < 4; side++)
        for (uint32_t part = 0; part < PARTS; part++)
            found.parts[side][part] =
                (stretch){mean_of(image, side, part, 1), mean_of(image, side, part, depth)};
    return found;
}

static bool edges_differ(const stretch *own, const stretch *other, bool reversed) {
    for (uint32_t part = 0; part < PARTS; part++) {
        stretch facing = other[reversed ? PARTS - 1 - part : part];
        if (differ(own[part].line, facing.line) && differ(own[part].strip, facing.strip))
            return true;
    }
    return false;
}

// Of two tiles that clash, the one to blame is that which also clashes with most other partners.
static void check_side(weft_checker *checker, const edges *all, uint32_t pose, uint32_t side) {
    weft_tile tile = weft_rules_pose(checker->rules, pose).tile;
    uint32_t partners = 0, clashes = 0, example = 0;
    // The pieces of a large tile were cut from one picture, and have no seam between them.
    if ((weft_rules_piece(checker->rules, pose).joints >> side) & 1)
        return;
    for (uint32_t other = 0; other < checker->pose_count; other++) {
        if (!checker->design->looks[other].image ||
            !weft_rules_fit(checker->rules, pose, side, other))
            continue;
        partners++;
        if (edges_differ(all[pose].parts[side],
                         all[other].parts[weft_grid_opposite(checker->grid, side)], true) &&
            clashes++ == 0)
            example = other;
    }
    if (2 * clashes < partners + (partners > 2) || clashes == 0 ||
        weft_has_finding(checker, WEFT_FINDING_SEAM, tile))
        return;
    const char *where = weft_grid_side_name(checker->grid, side);
    weft_add_finding(
        checker, (weft_finding){
                     WEFT_FINDING_SEAM, false, tile,
                     WEFT_SAY(checker,
                              "tile \"%s\": the art along its %s side does not match %u of the %u "
                              "poses that its socket fits, such as \"%s\"",
                              weft_pose_label(checker->pool, checker->rules, pose), where, clashes,
                              partners, weft_pose_label(checker->pool, checker->rules, example)),
                     "unless the seam is meant, check that the sockets are listed north, east, "
                     "south, west, and that the picture lies the same way"});
}

// A transform that leaves the pose as it is claims that the art is unchanged too.
static void check_symmetry(weft_checker *checker, const edges *own, uint32_t pose) {
    weft_tile tile = weft_rules_pose(checker->rules, pose).tile;
    for (uint8_t k = 1; k < 8; k++) {
        weft_pose move = {tile, k / 2, k % 2};
        for (uint32_t side = 0; side < 4 && weft_rules_find_pose(checker->rules, move) == pose;
             side++) {
            if (!edges_differ(own->parts[side],
                              own->parts[weft_grid_posed_side(checker->grid, move, side)],
                              move.mirrored))
                continue;
            weft_add_finding(
                checker,
                (weft_finding){WEFT_FINDING_FALSE_SYMMETRY, false, tile,
                               WEFT_SAY(checker,
                                        "tile \"%s\": its symmetry says that it looks the same "
                                        "%sturned by %d degrees, but its art does not",
                                        weft_rules_tile_name(checker->rules, tile),
                                        move.mirrored ? "mirrored and " : "", move.turns * 90),
                               "give it a symmetry letter with more poses (F has all eight), or "
                               "turn its picture to lie as the letter expects"});
            return;
        }
    }
}

void weft_check_art(weft_checker *checker) {
    if (checker->from_sample || !weft_layout_of(checker->design).plain)
        return;
    edges *all = WEFT_NEW(checker->pool, edges, checker->pose_count);
    const weft_look *looks = checker->design->looks;
    for (uint32_t pose = 0; all && pose < checker->pose_count; pose++)
        if (looks[pose].image)
            all[pose] = edges_of(looks[pose].image);
    for (uint32_t pose = 0; all && pose < checker->pose_count; pose++) {
        weft_pose lying = weft_rules_pose(checker->rules, pose);
        if (looks[pose].image && !lying.turns && !lying.mirrored)
            check_symmetry(checker, &all[pose], pose);
        for (uint32_t side = 0; looks[pose].image && side < 4; side++)
            if (weft_rules_socket(checker->rules, pose, side))
                check_side(checker, all, pose, side);
    }
}
