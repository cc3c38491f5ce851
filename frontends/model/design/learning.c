// Works out how a sample is to be learnt, and learns it.
#include "painting.h"
#include "sources.h"
#include "spelling.h"

// Replaces what `later` sets. A pattern and neighbours exclude each other, so they go together.
static void amend(weft_sample_options *options, weft_sample_options later) {
    if (later.pattern || later.neighbors) {
        options->pattern = later.pattern;
        options->neighbors = later.neighbors;
    }
    options->images = later.images ? later.images : options->images;
    options->wrap = later.wrap ? later.wrap : options->wrap;
    options->ground = later.ground ? later.ground : options->ground;
}

bool weft_complete_sample_options(weft_builder *builder, weft_sample_options usual,
                                  weft_sample_options *options) {
    const weft_overrides *overrides = &builder->overrides;
    weft_sample_options forced = {overrides->pattern,     overrides->neighbors, 0,
                                  overrides->sample_wrap, overrides->ground,    NULL};
    if (overrides->symmetry &&
        !weft_parse_symmetry(overrides->symmetry, &forced.images, &builder->error))
        return false;
    if (weft_grid_is_hex(builder->grid))
        usual = (weft_sample_options){.neighbors = 6, .images = 1};
    amend(&usual, *options);
    amend(&usual, forced);
    *options = usual;
    return true;
}

static bool keep_sample(weft_design *design, weft_sample_def sample) {
    sample.depth = WEFT_MAX(sample.depth, 1);
    size_t count = (size_t)sample.width * sample.height * sample.depth;
    sample.cells = weft_copy(design->pool, sample.cells, count, sizeof *sample.cells);
    return sample.cells && WEFT_PUSH(design->pool, design->samples, sample);
}

bool weft_learn_sample(weft_builder *builder, weft_sample_def sample, weft_sample_options options) {
    sample.pattern = options.pattern;
    sample.neighbors = options.neighbors;
    sample.images = options.images;
    sample.wrap = options.wrap == WEFT_ON;
    sample.ground = options.ground == WEFT_ON;
    builder->design->from_sample = true;
    weft_tileset_learn(builder->tileset, &sample);
    return weft_builder_tileset_ok(builder) && keep_sample(builder->design, sample);
}

weft_pose weft_move_of_image(uint32_t image) {
    weft_pose turned = {.turns = (uint8_t)((4 - image / 2) % 4)};
    return weft_grid_move_pose(WEFT_GRID_SQUARE, turned, (weft_pose){.mirrored = image % 2});
}

weft_sample_options weft_options_of_image(weft_sample_options options, uint32_t image) {
    options.images = 1;
    options.ground = image < 2 ? options.ground : WEFT_OFF;
    return options;
}

const char *weft_name_stack(weft_pool *pool, const char *const *posed_names, size_t count) {
    const char *name = WEFT_EMPTY_TILE, *so_far = "";
    for (size_t k = 0; k < count && so_far; k++) {
        so_far = weft_print_text(pool, "%s%s%s", so_far, k > 0 ? "+" : "",
                                 posed_names[k] ? posed_names[k] : "");
        name = posed_names[k] ? so_far : name;
    }
    return weft_pool_error(pool) ? NULL : name;
}
