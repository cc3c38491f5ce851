// What common words such as "grass" look like.
#include "meanings.h"

#include <string.h>

#include <weft/support.h>

// The single characters are those of text samples.
static const weft_meaning meanings[] = {
    {"none empty void blank nothing no off 0 _", 0x1f2433, 0, WEFT_ROLE_NOTHING, ' ',
     WEFT_MOTIF_NONE},
    {"air sky", 0xa9d6f0, 0, WEFT_ROLE_NOTHING, ' ', WEFT_MOTIF_NONE},
    {"deep ocean", 0x3777b8, 10, WEFT_ROLE_UNKNOWN, '=', WEFT_MOTIF_RIPPLE},
    {"water sea lake pond ~", 0x4690cc, 12, WEFT_ROLE_UNKNOWN, '~', WEFT_MOTIF_RIPPLE},
    {"river stream canal", 0x4f9fd8, 14, WEFT_ROLE_WAY, '~', WEFT_MOTIF_NONE},
    {"shallow shallows", 0x74bfdf, 16, WEFT_ROLE_UNKNOWN, '-', WEFT_MOTIF_NONE},
    {"lava fire", 0xe8632c, 18, WEFT_ROLE_UNKNOWN, '&', WEFT_MOTIF_RIPPLE},
    {"ice", 0xc5e6ee, 20, WEFT_ROLE_GROUND, '_', WEFT_MOTIF_NONE},
    {"swamp marsh", 0x5f7f5a, 22, WEFT_ROLE_GROUND, ';', WEFT_MOTIF_TUFT},
    {"sand beach shore coast desert :", 0xe9d7a0, 24, WEFT_ROLE_GROUND, '.', WEFT_MOTIF_NONE},
    {"floor room .", 0xdccfb4, 26, WEFT_ROLE_GROUND, '.', WEFT_MOTIF_NONE},
    {"dirt earth ground soil mud", 0x96704b, 28, WEFT_ROLE_GROUND, '%', WEFT_MOTIF_NONE},
    {"grass field land meadow plain plains lawn , \"", 0x82b95c, 30, WEFT_ROLE_GROUND, '"',
     WEFT_MOTIF_TUFT},
    {"forest trees wood woods hedge t", 0x43894b, 34, WEFT_ROLE_GROUND, 'T', WEFT_MOTIF_TREE},
    {"hill hills", 0xa3a468, 60, WEFT_ROLE_GROUND, 'n', WEFT_MOTIF_NONE},
    {"rock stone cliff", 0x6b6872, 62, WEFT_ROLE_GROUND, '#', WEFT_MOTIF_NONE},
    {"mountain mountains ^", 0x948c88, 64, WEFT_ROLE_GROUND, '^', WEFT_MOTIF_PEAK},
    {"wall solid #", 0x434658, 66, WEFT_ROLE_GROUND, '#', WEFT_MOTIF_NONE},
    {"snow cloud", 0xf2f5f8, 68, WEFT_ROLE_GROUND, '*', WEFT_MOTIF_NONE},
    {"path trail track", 0xcfb07c, 70, WEFT_ROLE_WAY, 0, WEFT_MOTIF_NONE},
    {"hall corridor passage tunnel open", 0xe6d9bc, 72, WEFT_ROLE_WAY, 0, WEFT_MOTIF_NONE},
    {"road street highway", 0x666a76, 74, WEFT_ROLE_ROAD, 0, WEFT_MOTIF_NONE},
    {"rail railway bridge fence", 0x8a6240, 76, WEFT_ROLE_WAY, 0, WEFT_MOTIF_NONE},
    {"pipe tube line yes on 1", 0x45b3a8, 78, WEFT_ROLE_WAY, 0, WEFT_MOTIF_NONE},
    {"wire cable copper", 0xdb9350, 80, WEFT_ROLE_WAY, 0, WEFT_MOTIF_NONE},
    {"tree bush", 0x43894b, 36, WEFT_ROLE_OBJECT, 'T', WEFT_MOTIF_TREE},
    {"town city village house", 0xc8553d, 50, WEFT_ROLE_OBJECT, 0, WEFT_MOTIF_HOUSE},
    {"door gate +", 0x9a6435, 50, WEFT_ROLE_OBJECT, '+', WEFT_MOTIF_DOOR},
    {"key", 0xf6c945, 50, WEFT_ROLE_OBJECT, 0, WEFT_MOTIF_KEY},
    {"coin treasure $", 0xf6c945, 50, WEFT_ROLE_OBJECT, '$', WEFT_MOTIF_COIN},
    {"start entrance player @", 0x35c46f, 50, WEFT_ROLE_OBJECT, '@', WEFT_MOTIF_FLAG},
    {"exit goal finish >", 0xc957d6, 50, WEFT_ROLE_OBJECT, '>', WEFT_MOTIF_FLAG},
    {"red", 0xd9534a, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"orange", 0xec9440, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"yellow gold", 0xf0d45a, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"green", 0x5aad62, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"cyan", 0x56c4d0, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"blue", 0x4478cf, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"purple violet", 0x8d62c0, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"pink", 0xec9ab8, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"brown", 0x87593a, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"white", 0xf3efe6, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"grey gray", 0x8e9099, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
    {"black", 0x22232b, 50, WEFT_ROLE_UNKNOWN, 0, WEFT_MOTIF_NONE},
};

// strncasecmp would depend on the locale.
static bool spells(const char *lower, const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (lower[i] != (word[i] >= 'A' && word[i] <= 'Z' ? word[i] - 'A' + 'a' : word[i]))
            return false;
    return true;
}

const weft_meaning *weft_meaning_of(const char *word, size_t length) {
    if (length == 1 && word[0] == ' ')
        return &meanings[0];
    for (size_t i = 0; i < WEFT_LENGTH(meanings); i++)
        for (const char *known = meanings[i].words; *known; known += strspn(known, " ")) {
            size_t known_length = strcspn(known, " ");
            if (known_length == length && spells(known, word, length))
                return &meanings[i];
            known += known_length;
        }
    return NULL;
}
