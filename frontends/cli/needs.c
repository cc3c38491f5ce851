// Refuses an option that would have no effect, because the run lacks what it acts on.
#include "settings.h"

static const struct {
    unsigned need;
    const char *complaint;
} complaints[] = {
    {NEEDS_PICTURE, "pictures, and no PNG or GIF is written; name one with -o"},
    {NEEDS_GIF, "a GIF, and none is written; name one with -o"},
    {NEEDS_PATH, "a model with a \"path\" constraint, and this has none"},
    {NEEDS_SAMPLE_JOB, "samples, and no job to run is <overlapping>"},
    {NEEDS_TILED_JOB, "tilesets, and no job to run is <simpletiled>"},
    {NEEDS_FLATZINC, "FlatZinc models, and this is none"},
    {NEEDS_TEXT, "text and JSON, and a picture cannot show it"},
    {NEEDS_MAPS, "several maps; say how many to make with --maps"},
    {NEEDS_PREFERENCE, "a model with \"preferences\", or --resemble, and this has neither"},
    {NEEDS_RULES, "a JSON model, and this is none"},
    {NEEDS_GRID, "Sudoku and Slitherlink; a model takes its size from --data"},
    {NEEDS_SEARCH, "solving, and has no effect on --hint or --grade"},
};

bool settings_check_needs(const struct settings *settings, unsigned lacking, weft_error *error) {
    for (size_t i = 0; i < settings->given.count; i++) {
        const struct option *option = settings->given.items[i].option;
        for (size_t k = 0; k < WEFT_LENGTH(complaints); k++)
            if (option->needs & lacking & complaints[k].need)
                return weft_error_set(error, WEFT_ERROR_INPUT, "%s is for %s", option->name,
                                      complaints[k].complaint);
    }
    return true;
}
