// Draws a card for every pose: its art, its name, and its sockets side by side.
#include <string.h>

#include "../model/design/art.h"
#include "../model/design/color.h"
#include "../model/design/stacking.h"
#include "../render/letters.h"
#include "../render/painter.h"
#include "checker.h"

enum { PAPER = 0x20242e, CARD = 0x303644, INK = 0xf2f2ea, FAINT = 0x93a0b8, ALARM = 0xff6b5e };
enum { GAP = 6, ART_SIZE = 64, MOST_LETTERS = 36, SIDE_LETTERS = 3 };

typedef struct sheet {
    weft_image image; // first, so that the caller's pointer leads back here
    weft_pool *pool;
    const weft_rules *rules; // of the layer at hand
    weft_extent art, card;
    uint32_t zoom, letters, sides;
    uint64_t count, columns, drawn; // of cards
} sheet;

static void fill_box(const weft_image *canvas, weft_spot corner, weft_extent size,
                     weft_color color) {
    for (int64_t y = corner.y; y < corner.y + size.height; y++)
        for (int64_t x = corner.x; x < corner.x + size.width; x++)
            canvas->pixels[y * canvas->width + x] =
                weft_color_over(color, canvas->pixels[y * canvas->width + x]);
}

static void measure_layer(sheet *page, const weft_design *design) {
    size_t letters = page->letters;
    page->rules = design->rules;
    page->count += weft_rules_pose_count(page->rules);
    for (uint32_t pose = 0; pose < weft_rules_pose_count(page->rules); pose++) {
        letters = WEFT_MAX(letters, strlen(weft_pose_label(page->pool, page->rules, pose)));
        for (uint32_t side = 0; weft_rules_socket(page->rules, pose, side); side++) {
            const char *text =
                weft_socket_text(page->pool, weft_rules_socket(page->rules, pose, side), false);
            letters = WEFT_MAX(letters, SIDE_LETTERS + strlen(text));
            page->sides = WEFT_MAX(page->sides, side + 1);
        }
    }
    page->letters = (uint32_t)WEFT_MIN(letters, MOST_LETTERS);
}

static void measure(sheet *page, const weft_design *design) {
    for (size_t layer = 0; layer < weft_rules_layer_count(design->rules); layer++) {
        weft_design view = weft_layer_view(design, layer);
        weft_extent art = weft_cell_extent(&view);
        page->art = (weft_extent){WEFT_MAX(page->art.width, art.width),
                                  WEFT_MAX(page->art.height, art.height)};
        measure_layer(page, &view);
    }
    uint32_t longest = WEFT_MAX(page->art.width, page->art.height);
    page->zoom = WEFT_MAX(ART_SIZE / WEFT_MAX(longest, 1), 1);
    page->card = (weft_extent){
        WEFT_MAX(page->art.width * page->zoom, page->letters * WEFT_LETTER_WIDTH) + 2 * GAP,
        page->art.height * page->zoom + (page->sides + 1) * WEFT_LETTER_HEIGHT + 3 * GAP};
}

static void draw_socket(const sheet *page, uint32_t pose, uint32_t side, weft_spot at) {
    weft_names socket = weft_rules_socket(page->rules, pose, side);
    const char *name = weft_grid_side_name(weft_rules_grid(page->rules), side),
               *second = strchr(name, '-');
    char initials[3] = {name[0]};
    if (second)
        initials[1] = second[1];
    weft_draw_text(&page->image, at.x, at.y, initials, SIDE_LETTERS, weft_color_opaque(FAINT));
    if (socket)
        weft_draw_text(&page->image, at.x + SIDE_LETTERS * WEFT_LETTER_WIDTH, at.y,
                       weft_socket_text(page->pool, socket, false), page->letters - SIDE_LETTERS,
                       weft_color_opaque(weft_has_partner(page->rules, pose, side) ? INK : ALARM));
}

static void draw_card(const sheet *page, uint32_t pose, const weft_image *art, weft_spot at) {
    uint32_t zoom = page->zoom;
    fill_box(&page->image, at, page->card, weft_color_opaque(CARD));
    at = (weft_spot){at.x + GAP, at.y + GAP};
    for (uint32_t k = 0; k < art->width * art->height; k++)
        fill_box(&page->image,
                 (weft_spot){at.x + k % art->width * zoom, at.y + k / art->width * zoom},
                 (weft_extent){zoom, zoom}, art->pixels[k]);
    at.y += page->art.height * zoom + GAP;
    weft_draw_text(&page->image, at.x, at.y, weft_pose_label(page->pool, page->rules, pose),
                   page->letters, weft_color_opaque(INK));
    for (uint32_t side = 0; side < page->sides; side++)
        draw_socket(page, pose, side, (weft_spot){at.x, at.y + (side + 1) * WEFT_LETTER_HEIGHT});
}

static void draw_layer(sheet *page, const weft_design *design) {
    uint64_t across = page->card.width + GAP, down = page->card.height + GAP;
    weft_result result = {.design = design};
    weft_painter *painter =
        weft_painter_new(&result, (weft_painter_options){.scale = 1}, page->pool);
    weft_extent size = weft_cell_extent(design);
    page->rules = design->rules;
    for (uint32_t pose = 0; painter && pose < weft_rules_pose_count(page->rules); pose++) {
        const weft_color *art = design->projection.layered ? design->looks[pose].image->pixels
                                                           : weft_painter_tile(painter, pose);
        uint64_t place = page->drawn++;
        if (art)
            draw_card(page, pose, &(weft_image){size.width, size.height, (weft_color *)art},
                      (weft_spot){(int64_t)(GAP + place % page->columns * across),
                                  (int64_t)(GAP + place / page->columns * down)});
    }
}

static void draw(sheet *page, const weft_design *design) {
    uint64_t count = page->count, columns = 1;
    uint64_t across = page->card.width + GAP, down = page->card.height + GAP;
    while (columns * columns * across < count * down && columns < count)
        columns++;
    uint64_t width = columns * across + GAP, height = (count + columns - 1) / columns * down + GAP;
    if (width * height > WEFT_MAX_ART_PIXELS) {
        weft_pool_fail(page->pool, WEFT_ERROR_LIMIT,
                       "a sheet of all %u poses would have more than %u pixels", (unsigned)count,
                       WEFT_MAX_ART_PIXELS);
        return;
    }
    const weft_image *image = weft_image_clear(page->pool, (uint32_t)width, (uint32_t)height);
    if (!image)
        return;
    page->image = *image;
    page->columns = columns;
    fill_box(image, (weft_spot){0}, (weft_extent){image->width, image->height},
             weft_color_opaque(PAPER));
    for (size_t layer = 0; layer < weft_rules_layer_count(design->rules); layer++) {
        weft_design view = weft_layer_view(design, layer);
        draw_layer(page, &view);
    }
}

weft_image *weft_design_draw_poses(const weft_design *design, weft_error *error) {
    weft_pool *pool = weft_pool_new(weft_pool_allocator(design->pool));
    sheet *page = pool ? WEFT_NEW(pool, sheet, 1) : NULL;
    if (page) {
        *page = (sheet){.pool = pool};
        measure(page, design);
        draw(page, design);
    }
    if (weft_pool_ok(pool, error) && page)
        return &page->image;
    weft_pool_free(pool);
    return NULL;
}

void weft_image_free(weft_image *image) {
    if (image)
        weft_pool_free(((sheet *)image)->pool);
}
