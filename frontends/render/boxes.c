// Box-drawing characters and arrows: finding one by its arms, and turning one with its tile.
#include "boxes.h"

#include <string.h>

#include <weft/support.h>

static const struct {
    char arms[5], glyph[4];
} boxes[] = {
    {"-l-l", "─"}, {"-h-h", "━"}, {"l-l-", "│"}, {"h-h-", "┃"}, {"-ll-", "┌"}, {"-hl-", "┍"},
    {"-lh-", "┎"}, {"-hh-", "┏"}, {"--ll", "┐"}, {"--lh", "┑"}, {"--hl", "┒"}, {"--hh", "┓"},
    {"ll--", "└"}, {"lh--", "┕"}, {"hl--", "┖"}, {"hh--", "┗"}, {"l--l", "┘"}, {"l--h", "┙"},
    {"h--l", "┚"}, {"h--h", "┛"}, {"lll-", "├"}, {"lhl-", "┝"}, {"hll-", "┞"}, {"llh-", "┟"},
    {"hlh-", "┠"}, {"hhl-", "┡"}, {"lhh-", "┢"}, {"hhh-", "┣"}, {"l-ll", "┤"}, {"l-lh", "┥"},
    {"h-ll", "┦"}, {"l-hl", "┧"}, {"h-hl", "┨"}, {"h-lh", "┩"}, {"l-hh", "┪"}, {"h-hh", "┫"},
    {"-lll", "┬"}, {"-llh", "┭"}, {"-hll", "┮"}, {"-hlh", "┯"}, {"-lhl", "┰"}, {"-lhh", "┱"},
    {"-hhl", "┲"}, {"-hhh", "┳"}, {"ll-l", "┴"}, {"ll-h", "┵"}, {"lh-l", "┶"}, {"lh-h", "┷"},
    {"hl-l", "┸"}, {"hl-h", "┹"}, {"hh-l", "┺"}, {"hh-h", "┻"}, {"llll", "┼"}, {"lllh", "┽"},
    {"lhll", "┾"}, {"lhlh", "┿"}, {"hlll", "╀"}, {"llhl", "╁"}, {"hlhl", "╂"}, {"hllh", "╃"},
    {"hhll", "╄"}, {"llhh", "╅"}, {"lhhl", "╆"}, {"hhlh", "╇"}, {"lhhh", "╈"}, {"hlhh", "╉"},
    {"hhhl", "╊"}, {"hhhh", "╋"}, {"-d-d", "═"}, {"d-d-", "║"}, {"-dl-", "╒"}, {"-ld-", "╓"},
    {"-dd-", "╔"}, {"--ld", "╕"}, {"--dl", "╖"}, {"--dd", "╗"}, {"ld--", "╘"}, {"dl--", "╙"},
    {"dd--", "╚"}, {"l--d", "╛"}, {"d--l", "╜"}, {"d--d", "╝"}, {"ldl-", "╞"}, {"dld-", "╟"},
    {"ddd-", "╠"}, {"l-ld", "╡"}, {"d-dl", "╢"}, {"d-dd", "╣"}, {"-dld", "╤"}, {"-ldl", "╥"},
    {"-ddd", "╦"}, {"ld-d", "╧"}, {"dl-l", "╨"}, {"dd-d", "╩"}, {"ldld", "╪"}, {"dldl", "╫"},
    {"dddd", "╬"}, {"-rr-", "╭"}, {"--rr", "╮"}, {"r--r", "╯"}, {"rr--", "╰"}, {"---l", "╴"},
    {"l---", "╵"}, {"-l--", "╶"}, {"--l-", "╷"}, {"---h", "╸"}, {"h---", "╹"}, {"-h--", "╺"},
    {"--h-", "╻"}, {"-h-l", "╼"}, {"l-h-", "╽"}, {"-l-h", "╾"}, {"h-l-", "╿"},
};

// Glyphs that turn clockwise into one another, starting from north or, if diagonal, north-west.
static const struct {
    const char *glyphs[4];
    bool diagonal;
} rings[] = {
    {{"↑", "→", "↓", "←"}, false}, {{"⇑", "⇒", "⇓", "⇐"}, false}, {{"▲", "▶", "▼", "◀"}, false},
    {{"△", "▷", "▽", "◁"}, false}, {{"^", ">", "v", "<"}, false}, {{"▀", "▐", "▄", "▌"}, false},
    {{"↕", "↔", "↕", "↔"}, false}, {{"|", "-", "|", "-"}, false}, {{"╎", "╌", "╎", "╌"}, false},
    {{"┆", "┄", "┆", "┄"}, false}, {{"┊", "┈", "┊", "┈"}, false}, {{"╏", "╍", "╏", "╍"}, false},
    {{"┇", "┅", "┇", "┅"}, false}, {{"┋", "┉", "┋", "┉"}, false}, {{"↖", "↗", "↘", "↙"}, true},
    {{"▘", "▝", "▗", "▖"}, true},  {{"▛", "▜", "▟", "▙"}, true},  {{"◤", "◥", "◢", "◣"}, true},
    {{"▚", "▞", "▚", "▞"}, true},  {{"╲", "╱", "╲", "╱"}, true},  {{"\\", "/", "\\", "/"}, true},
};

const char *weft_box_with_arms(const char *arms) {
    for (size_t i = 0; i < WEFT_LENGTH(boxes); i++)
        if (strcmp(boxes[i].arms, arms) == 0)
            return boxes[i].glyph;
    return NULL;
}

// Where a side, or a corner, ends up.
static size_t posed(size_t place, bool corner, weft_pose pose) {
    if (pose.mirrored)
        place = corner ? place ^ 1 : 4 - place;
    return (place + pose.turns) % 4;
}

const char *weft_glyph_posed(const char *glyph, weft_pose pose) {
    for (size_t i = 0; i < WEFT_LENGTH(boxes); i++)
        if (strcmp(boxes[i].glyph, glyph) == 0) {
            char arms[5] = "";
            for (size_t side = 0; side < 4; side++)
                arms[posed(side, false, pose)] = boxes[i].arms[side];
            const char *turned = weft_box_with_arms(arms);
            return turned ? turned : glyph;
        }
    for (size_t i = 0; i < WEFT_LENGTH(rings); i++)
        for (size_t place = 0; place < 4; place++)
            if (strcmp(rings[i].glyphs[place], glyph) == 0)
                return rings[i].glyphs[posed(place, rings[i].diagonal, pose)];
    return glyph;
}
