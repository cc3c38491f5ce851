// Writing a wave, or a region of a world, in any format.
#include <inttypes.h>

#include <weft/excerpt.h>

#include "endless.h"
#include "output.h"
#include "wave.h"

static const uint32_t *poses_to_show(const weft_wave *wave, bool trouble, weft_pool *pool) {
    const weft_near_miss *miss = trouble ? weft_wave_near_miss(wave, pool) : NULL;
    uint32_t *poses = weft_wave_poses(wave, pool);
    if (miss && poses)
        weft_map_read(wave->generator->map, miss->solver, poses);
    return poses;
}

bool weft_wave_result(const weft_wave *wave, bool trouble, weft_result *result, weft_pool *pool,
                      weft_error *error) {
    *result = (weft_result){.design = wave->generator->design,
                            .poses = poses_to_show(wave, trouble, pool),
                            .seed = wave->search.options.seed,
                            .solver = wave->search.solver,
                            .search = &wave->search.options};
    weft_marks *marks = trouble ? WEFT_NEW(pool, weft_marks, 1) : NULL;
    if (marks && weft_wave_marks(wave, marks, pool)) {
        result->trouble = marks->cells;
        result->trouble_count = marks->count;
    }
    return weft_pool_ok(pool, error);
}

bool weft_wave_write(const weft_wave *wave, weft_output *output, const char *name,
                     const char *options, weft_error *error) {
    weft_write_request request;
    if (!weft_wave_ok(wave, error) ||
        !weft_write_request_read(&request, &wave->search.handle, name, options, error))
        return false;
    weft_result result;
    weft_pool *scratch = weft_handle_scratch(&wave->search.handle, error);
    bool written =
        scratch && weft_wave_result(wave, request.trouble, &result, scratch, error) &&
        weft_output_write_map(output, name, &result, request.format, request.options, error);
    weft_pool_free(scratch);
    return written;
}

static bool lies_within(int64_t start, uint32_t length) {
    return start >= -WEFT_MAX_COORDINATE && start <= WEFT_MAX_COORDINATE - length + 1;
}

// The design at the size of the region, if that can be written as requested.
static weft_excerpt *cut_out(const weft_generator *generator, weft_rect region,
                             const weft_write_request *request, weft_error *error) {
    if (request->format == WEFT_FORMAT_GIF) {
        weft_error_set(error, WEFT_ERROR_INPUT,
                       "a GIF shows one search, and a world takes many; write a PNG");
        return NULL;
    }
    if (WEFT_MAX(region.width, region.height) > WEFT_MAX_REGION_SIDE ||
        !lies_within(region.x, region.width) || !lies_within(region.y, region.height)) {
        weft_error_set(error, WEFT_ERROR_LIMIT,
                       "a region can have %d cells a side, all within %" PRId64 " of the origin",
                       WEFT_MAX_REGION_SIDE, WEFT_MAX_COORDINATE);
        return NULL;
    }
    weft_excerpt *excerpt = weft_excerpt_new(generator->design, region, error);
    if (!excerpt ||
        weft_write_check(weft_excerpt_design(excerpt), request->format, &request->options, error))
        return excerpt;
    weft_excerpt_free(excerpt);
    return NULL;
}

bool weft_generator_can_write(const weft_generator *generator, uint32_t width, uint32_t height,
                              const char *name, const char *options, weft_error *error) {
    weft_write_request request;
    if (!weft_given(generator, "generator", error) ||
        !weft_write_request_read(&request, &generator->handle, name, options, error))
        return false;
    if (width == 0 && height == 0)
        return weft_write_check(generator->design, request.format, &request.options, error);
    weft_excerpt *excerpt = cut_out(generator, (weft_rect){0, 0, width, height}, &request, error);
    bool possible = excerpt != NULL;
    weft_excerpt_free(excerpt);
    return possible;
}

// Makes the first band, and has the result give the rows.
static bool start_rows(weft_endless *world, weft_rect region, weft_format format,
                       weft_result *result, weft_error *error) {
    bool streamed = weft_write_streams(result->design, format);
    if (!weft_bands_suit(world->bands, region, streamed)) {
        weft_bands_free(world->bands);
        world->bands = weft_bands_new(world, region, streamed, error);
    }
    const uint32_t *first_row = world->bands ? weft_bands_row(world->bands, 0, error) : NULL;
    if (!first_row)
        return false;
    if (weft_bands_are_one(world->bands)) {
        result->poses = first_row;
    } else {
        result->read_row = weft_bands_row;
        result->user = world->bands;
    }
    return true;
}

bool weft_endless_write(weft_endless *world, int64_t x, int64_t y, uint32_t width, uint32_t height,
                        weft_output *output, const char *name, const char *options,
                        weft_error *error) {
    weft_write_request request;
    weft_rect region = {x, y, width, height};
    if (!weft_given(world, "world", error) || !weft_given(output, "output", error) ||
        !weft_write_request_read(&request, &world->handle, name, options, error))
        return false;
    weft_excerpt *excerpt = cut_out(world->generator, region, &request, error);
    if (!excerpt)
        return false;
    weft_result result = {.design = weft_excerpt_design(excerpt), .seed = world->seed};
    bool written =
        start_rows(world, region, request.format, &result, error) &&
        weft_output_write_map(output, name, &result, request.format, request.options, error);
    weft_excerpt_free(excerpt);
    return written;
}
