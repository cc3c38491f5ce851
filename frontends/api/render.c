// Drawing a wave, or a generator's tiles, as pixels in the caller's buffer.
#include "../formats/common/writing.h"
#include "wave.h"

static void draw_tiles(const weft_generator *generator, uint8_t *pixels, size_t tile_bytes,
                       weft_pool *scratch) {
    weft_result blank = {.design = generator->design};
    weft_painter_options options = {.scale = 1};
    weft_painter *painter = weft_painter_new(&blank, options, scratch);
    for (uint32_t pose = 0; painter && pose < weft_generator_pose_count(generator); pose++) {
        const weft_color *tile = weft_painter_tile(painter, pose);
        if (!tile)
            return;
        memcpy(pixels + pose * tile_bytes, tile, tile_bytes);
    }
}

bool weft_generator_render_tiles(const weft_generator *generator, uint8_t *pixels, size_t size,
                                 weft_error *error) {
    if (!weft_given(generator, "generator", error))
        return false;
    weft_extent tile = weft_cell_extent(generator->design);
    uint64_t tile_bytes = (uint64_t)tile.width * tile.height * sizeof(weft_color);
    if (!weft_has_room(pixels, size, tile_bytes * weft_generator_pose_count(generator), error))
        return false;
    weft_pool *scratch = weft_handle_scratch(&generator->handle, error);
    if (scratch)
        draw_tiles(generator, pixels, (size_t)tile_bytes, scratch);
    bool drawn = weft_pool_ok(scratch, error);
    weft_pool_free(scratch);
    return drawn;
}

static void draw_lines(const weft_writing *writing, weft_extent picture, uint8_t *pixels) {
    weft_layout layout = weft_layout_of(writing->result->design);
    weft_overlay overlay = weft_writing_overlay(writing, &layout);
    weft_painter *painter = weft_writing_painter(writing, writing->result);
    for (uint32_t y = 0; painter && y < picture.height; y++) {
        const weft_color *painted = weft_painter_line(painter, y);
        if (!painted)
            return;
        weft_color *line = (weft_color *)pixels + (size_t)y * picture.width;
        memcpy(line, painted, picture.width * sizeof *line);
        weft_overlay_draw(&overlay, y, line, picture.width);
    }
}

bool weft_draw_map(const weft_wave *wave, const weft_write_request *request, weft_extent picture,
                   uint8_t *pixels, weft_error *error) {
    weft_result result;
    weft_pool *scratch = weft_handle_scratch(&wave->search.handle, error);
    if (scratch && weft_wave_result(wave, request->trouble, &result, scratch, error))
        draw_lines(&(weft_writing){.result = &result, .options = request->options, .pool = scratch},
                   picture, pixels);
    bool drawn = weft_pool_ok(scratch, error);
    weft_pool_free(scratch);
    return drawn;
}

bool weft_measure_picture(const weft_generator *generator, const weft_write_request *request,
                          weft_extent *picture, weft_error *error) {
    if (!weft_check_picture(generator->design, &request->options, error))
        return false;
    weft_spot end = weft_layout_of(generator->design).end;
    *picture = (weft_extent){(uint32_t)end.x * request->options.scale,
                             (uint32_t)end.y * request->options.scale};
    return true;
}

bool weft_wave_render(const weft_wave *wave, const char *options, uint8_t *pixels, size_t size,
                      uint32_t *width, uint32_t *height, weft_error *error) {
    weft_write_request request;
    weft_extent picture;
    if (!weft_wave_ok(wave, error) ||
        !weft_picture_request_read(&request, &wave->search.handle, options, error) ||
        !weft_measure_picture(wave->generator, &request, &picture, error))
        return false;
    if (width)
        *width = picture.width;
    if (height)
        *height = picture.height;
    uint64_t needed = (uint64_t)picture.width * picture.height * sizeof(weft_color);
    return !pixels || (weft_has_room(pixels, size, needed, error) &&
                       weft_draw_map(wave, &request, picture, pixels, error));
}
