// Small drawings, such as a tree or a key, that are stamped on sketched tiles.
#include "motifs.h"

#include "../model/design/color.h"

// clang-format off
static const char scenery[WEFT_MOTIF_SIZE][4][WEFT_MOTIF_SIZE + 1] = {
    {"            ", "            ", "    ====    ", "     ==     "},
    {"            ", "            ", "  ==+++#==  ", "    =ww=    "},
    {"            ", "            ", " =++++####= ", "    =ww=    "},
    {"            ", "            ", " =+++#####= ", "   =wwc-=   "},
    {"   ''       ", "       ,    ", "=#++###+##-=", "   =+w--=   "},
    {"  '  ''     ", "     , ,    ", "=########--=", "  =++#---=  "},
    {"            ", "     ,      ", "=###+####--=", "  =+#+#--=  "},
    {"            ", "            ", " =-#####--= ", " =++##----= "},
    {"            ", "            ", " =--------= ", " =+###-#--= "},
    {"            ", "            ", "  ==----==. ", "=++#+##----="},
    {"            ", "            ", "   .=bb=... ", "=+####-#---="},
    {"            ", "            ", "    .bb...  ", " .......... "},
};

static const char things[WEFT_MOTIF_SIZE][5][WEFT_MOTIF_SIZE + 1] = {
    {"       ==   ", "   ======   ", "            ", "            ", "  k==       "},
    {"  ========  ", "  =++++++=  ", "            ", "    ====    ", "  k++====   "},
    {" =++++++++= ", " =+#-##-##= ", " ====       ", "   =++##=   ", "  k#++++#== "},
    {" =########= ", " =+#-##-##= ", "=++##=      ", "  =+w####=  ", "  k########="},
    {"=##########=", " =+#-##-##= ", "=+==#=======", "  =+#+-##=  ", "  k####--== "},
    {"=----------=", " =+#-##-##= ", "=#= #+++++#=", "  =+#+-#-=  ", "  k--====   "},
    {" bccccccccb.", " =+#-##-w#= ", "=#==#===#=#=", "  =##+-#-=  ", "  k==       "},
    {" bwkkwwbbwb.", " =+#-##-c#= ", "=###-=.=-=-=", "  =####--=  ", "  k         "},
    {" bwkkwwbbwb.", " =+#-##-##= ", " ====. =====", "   =#---=   ", "  k         "},
    {" bwwwwwbbwb.", " =+#-##-##= ", "  ...   ....", "    ====    ", "  k         "},
    {" bbbbbbbbbb.", " =--------= ", "            ", "    ....    ", " kkk..      "},
    {"  ..........", " ========== ", "            ", "            ", "  ....      "},
};
// clang-format on

weft_color weft_motif_pixel(weft_motif motif, int x, int y, weft_color paint, weft_color ground) {
    if (motif == WEFT_MOTIF_NONE || x < 0 || y < 0 || x >= WEFT_MOTIF_SIZE || y >= WEFT_MOTIF_SIZE)
        return ground;
    const char *row = motif < WEFT_MOTIF_HOUSE ? scenery[y][motif - WEFT_MOTIF_RIPPLE]
                                               : things[y][motif - WEFT_MOTIF_HOUSE];
    switch (row[x]) {
    case '+':
        return weft_color_shade(paint, 22);
    case '#':
        return paint;
    case '-':
        return weft_color_shade(paint, -20);
    case '=':
        return weft_color_shade(paint, -45);
    case '\'':
        return weft_color_shade(ground, 14);
    case ',':
        return weft_color_shade(ground, -8);
    case '.':
        return weft_color_shade(ground, -20);
    case 'w':
        return weft_color_opaque(0xf7f1e3);
    case 'c':
        return weft_color_opaque(0xcfc6b8);
    case 'b':
        return weft_color_opaque(0x664630);
    case 'k':
        return weft_color_opaque(0x39435a);
    default:
        return ground;
    }
}
