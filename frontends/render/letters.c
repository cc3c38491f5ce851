// Writes labels on pictures, in capitals of three by five dots.
#include "letters.h"

#include "../model/design/art.h"

// From the space to the underscore. Each octal digit is a row, from the top.
static const uint16_t shapes[] = {
    000000, 022202, 055000, 057575, 036236, 051245, 025253, 022000, 012221, 042224, 052500,
    002720, 000024, 000700, 000002, 011244, 075557, 026227, 061247, 061216, 055711, 074616,
    034757, 071222, 075757, 075716, 002020, 002024, 012421, 007070, 042124, 061202, 025743,
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655,
    044447, 057755, 065555, 025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552,
    055775, 055255, 055222, 071247, 032223, 044211, 062226, 025000, 000007,
};

static uint32_t shape_of(char letter) {
    int code = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : (unsigned char)letter;
    return shapes[(code >= ' ' && code <= '_' ? code : '?') - ' '];
}

void weft_draw_text(const weft_image *canvas, int64_t left, int64_t top, const char *text,
                    size_t room, weft_color color) {
    weft_image dot = {2, 2, (weft_color[]){color, color, color, color}};
    for (; *text && room > 0; text++) {
        if ((*text & 0xc0) == 0x80) // the rest of a UTF-8 character
            continue;
        for (int k = 0; k < 15; k++)
            if ((shape_of(*text) >> (14 - k)) & 1)
                weft_image_lay(canvas, &dot, left + k % 3 * 2, top + k / 3 * 2);
        left += WEFT_LETTER_WIDTH;
        room--;
    }
}
