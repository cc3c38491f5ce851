// Settles how a sample is to be learnt, and learns it.
#include "sources.h"
#include "spelling.h"

// Replaces what `later` sets. A pattern and neighbours exclude each other, so they go together.
static void amend(weft_lesson *lesson, weft_lesson later) {
    if (later.pattern || later.neighbors) {
        lesson->pattern = later.pattern;
        lesson->neighbors = later.neighbors;
    }
    lesson->images = later.images ? later.images : lesson->images;
    lesson->wrap = later.wrap ? later.wrap : lesson->wrap;
    lesson->ground = later.ground ? later.ground : lesson->ground;
}

bool weft_settle_lesson(weft_draft *draft, weft_lesson usual, weft_lesson *lesson) {
    const weft_overrides *overrides = &draft->overrides;
    weft_lesson forced = {overrides->pattern,     overrides->neighbors, 0,
                          overrides->sample_wrap, overrides->ground,    NULL};
    if (overrides->symmetry &&
        !weft_parse_symmetry(overrides->symmetry, &forced.images, &draft->error))
        return false;
    if (weft_grid_is_hex(draft->grid))
        usual = (weft_lesson){.neighbors = 6, .images = 1};
    amend(&usual, *lesson);
    amend(&usual, forced);
    *lesson = usual;
    return true;
}

static bool keep_sample(weft_design *design, weft_sample_def sample) {
    sample.depth = WEFT_MAX(sample.depth, 1);
    size_t count = (size_t)sample.width * sample.height * sample.depth;
    sample.cells = weft_copy(design->pool, sample.cells, count, sizeof *sample.cells);
    return sample.cells && WEFT_PUSH(design->pool, design->samples, sample);
}

bool weft_learn_sample(weft_draft *draft, weft_sample_def sample, weft_lesson lesson) {
    sample.pattern = lesson.pattern;
    sample.neighbors = lesson.neighbors;
    sample.images = lesson.images;
    sample.wrap = lesson.wrap == WEFT_ON;
    sample.ground = lesson.ground == WEFT_ON;
    draft->design->from_sample = true;
    weft_tileset_learn(draft->tileset, &sample);
    return weft_draft_tileset_ok(draft) && keep_sample(draft->design, sample);
}

weft_pose weft_move_of_image(uint32_t image) {
    weft_pose turned = {.turns = (uint8_t)((4 - image / 2) % 4)};
    return weft_grid_move_pose(WEFT_GRID_SQUARE, turned, (weft_pose){.mirrored = image % 2});
}

weft_lesson weft_lesson_of_image(weft_lesson lesson, uint32_t image) {
    lesson.images = 1;
    lesson.ground = image < 2 ? lesson.ground : WEFT_OFF;
    return lesson;
}
