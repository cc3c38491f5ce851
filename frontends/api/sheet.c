// A sheet: the pictures of several maps, which are written as one.
#include <inttypes.h>

#include "../formats/table.h"
#include "../model/design/art.h"
#include "../render/contact_sheet.h"
#include "output.h"
#include "wave.h"

struct weft_sheet {
    weft_handle handle;
    weft_generator *generator;
    weft_write_request request;
    weft_extent picture; // of one map
    bool costs;
    weft_sheet_card *cards;
    uint32_t count, room;
};

static bool read_options(weft_sheet *sheet, const char *options, weft_error *error) {
    weft_json json;
    weft_options_open(&json, &sheet->handle, options, WEFT_NAMES("scale", "walks", "costs"));
    sheet->request = weft_option_picture(&json, &sheet->handle);
    sheet->costs = weft_option_flag(&json, "costs");
    return weft_options_close(&json, error);
}

static bool make_room(weft_sheet *sheet, uint32_t count, weft_error *error) {
    if (count == 0)
        return weft_error_set(error, WEFT_ERROR_INPUT, "a sheet needs room for at least one map");
    if (!weft_measure_picture(sheet->generator, &sheet->request, &sheet->picture, error))
        return false;
    if (!weft_contact_sheet_fits(sheet->picture, count))
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "a sheet of %" PRIu32 " maps of %" PRIu32 "x%" PRIu32
                              " pixels is beyond the limit of %d pixels; choose fewer maps, or a "
                              "smaller size or scale",
                              count, sheet->picture.width, sheet->picture.height,
                              WEFT_MAX_SHEET_PIXELS);
    sheet->room = count;
    sheet->cards = WEFT_NEW(sheet->handle.pool, weft_sheet_card, count);
    return weft_pool_ok(sheet->handle.pool, error);
}

weft_sheet *weft_sheet_new(const weft_generator *generator, uint32_t count, const char *options,
                           weft_error *error) {
    if (!weft_given(generator, "generator", error))
        return NULL;
    weft_sheet *sheet = weft_handle_new(&generator->handle.context, sizeof *sheet, error);
    if (!sheet)
        return NULL;
    sheet->generator = weft_handle_retain(generator);
    if (read_options(sheet, options, error) && make_room(sheet, count, error))
        return sheet;
    weft_sheet_free(sheet);
    return NULL;
}

void weft_sheet_free(weft_sheet *sheet) {
    if (!sheet)
        return;
    weft_generator_free(sheet->generator);
    weft_pool_free(sheet->handle.pool);
}

static bool may_add(const weft_sheet *sheet, const weft_wave *wave, weft_error *error) {
    if (!weft_given(sheet, "sheet", error) || !weft_wave_is_solved(wave, error))
        return false;
    if (wave->generator != sheet->generator)
        return weft_error_set(error, WEFT_ERROR_INPUT, "the wave is of another generator");
    return sheet->count < sheet->room ||
           weft_error_set(error, WEFT_ERROR_INPUT, "the sheet is full");
}

bool weft_sheet_add(weft_sheet *sheet, const weft_wave *wave, weft_error *error) {
    if (!may_add(sheet, wave, error))
        return false;
    weft_extent size = sheet->picture;
    weft_color *pixels = WEFT_NEW(sheet->handle.pool, weft_color, (size_t)size.width * size.height);
    if (!weft_pool_ok(sheet->handle.pool, error) ||
        !weft_draw_map(wave, &sheet->request, size, (uint8_t *)pixels, error))
        return false;
    weft_sheet_card *card = &sheet->cards[sheet->count++];
    card->picture = (weft_image){size.width, size.height, pixels};
    (void)snprintf(card->caption[0], sizeof *card->caption, "seed %" PRIu64,
                   wave->search.options.seed);
    double cost = 0;
    if (sheet->costs && weft_wave_cost(wave, &cost, NULL))
        (void)snprintf(card->caption[1], sizeof *card->caption, "cost %.7g", cost);
    return true;
}

static bool has_maps(const weft_sheet *sheet, weft_error *error) {
    return weft_given(sheet, "sheet", error) &&
           (sheet->count > 0 || weft_error_set(error, WEFT_ERROR_INPUT, "the sheet has no maps"));
}

bool weft_sheet_render(const weft_sheet *sheet, uint8_t *pixels, size_t size, uint32_t *width,
                       uint32_t *height, weft_error *error) {
    if (!has_maps(sheet, error))
        return false;
    weft_extent whole = weft_contact_sheet_size(sheet->cards, sheet->count);
    if (width)
        *width = whole.width;
    if (height)
        *height = whole.height;
    if (!pixels)
        return true;
    if (!weft_has_room(pixels, size, (uint64_t)whole.width * whole.height * sizeof(weft_color),
                       error))
        return false;
    weft_contact_sheet_draw(&(weft_image){whole.width, whole.height, (weft_color *)pixels},
                            sheet->cards, sheet->count);
    return true;
}

bool weft_sheet_write(const weft_sheet *sheet, weft_output *output, const char *name,
                      weft_error *error) {
    if (!has_maps(sheet, error))
        return false;
    const weft_file_format *png = weft_format_for("sheet.png", WEFT_AS_OUTPUT);
    if (!png)
        return weft_error_set(error, WEFT_ERROR_INPUT, "a sheet is a PNG%s", weft_formats.advice);
    weft_extent whole = weft_contact_sheet_size(sheet->cards, sheet->count);
    weft_pool *scratch = weft_handle_scratch(&sheet->handle, error);
    const weft_image *canvas = scratch ? weft_image_new(scratch, whole.width, whole.height) : NULL;
    weft_sink sink;
    bool written = weft_pool_ok(scratch, error) && weft_output_start(output, name, &sink, error);
    if (written) {
        weft_contact_sheet_draw(canvas, sheet->cards, sheet->count);
        png->encode_image(&sink, canvas, scratch);
        written = weft_output_finish(output, name, weft_pool_ok(scratch, error), error);
    }
    weft_pool_free(scratch);
    return written;
}
